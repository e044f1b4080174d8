package share

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/page/protocol"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
)

// spelling is one way to write a secret, and its stand-in written the same way.
type spelling struct {
	secret, standIn string
	heredoc         bool
}

// maxQuoting is how many strings deep a value is looked for: a log's JSON holds a patch, which
// holds a policy.
const maxQuoting = 3

func spellings(s protocol.Secret) []spelling {
	forms := []spelling{{secret: s.Value, standIn: s.StandIn}}
	if strings.ContainsFunc(s.Value, func(r rune) bool { return r < ' ' || r > '~' || strings.ContainsRune(`"\/<>&$%`, r) }) {
		for depth, from := 0, 0; depth < maxQuoting; depth++ {
			inner := forms[from:]
			from = len(forms)
			for _, form := range inner {
				for _, quote := range quoters {
					if next := (spelling{secret: quote(form.secret), standIn: quote(form.standIn)}); !slices.Contains(forms, next) {
						forms = append(forms, next)
					}
				}
			}
		}
	}
	// A heredoc may indent each line, and escapes only what would start an interpolation.
	lines, masked := strings.Split(s.Value, "\n"), strings.Split(s.StandIn, "\n")
	for i, line := range lines {
		line = strings.ReplaceAll(strings.ReplaceAll(strings.TrimSpace(line), "${", "$${"), "%{", "%%{")
		if len(line) >= shortestPiece && line != s.Value && len(lines) == len(masked) {
			forms = append(forms, spelling{secret: line, standIn: strings.TrimSpace(masked[i]), heredoc: true})
		}
	}
	return forms
}

// quoters write text as the inside of a string, in the ways of HCL and of common JSON encoders.
var quoters = []func(string) string{
	func(s string) string { return unquoted(config.Expr(cty.StringVal(s))) },
	func(s string) string { return unquoted(jsonv.Compact(s)) },
	func(s string) string { return strings.ReplaceAll(unquoted(jsonv.Compact(s)), "/", `\/`) },
	func(s string) string {
		text, _ := json.Marshal(s) // Any string can be encoded.
		return unquoted(string(text))
	},
	func(s string) string {
		var b strings.Builder
		for _, unit := range utf16.Encode([]rune(unquoted(jsonv.Compact(s)))) {
			if unit < 0x80 {
				b.WriteRune(rune(unit))
			} else {
				fmt.Fprintf(&b, `\u%04x`, unit)
			}
		}
		return b.String()
	},
}

func unquoted(literal string) string { return literal[1 : len(literal)-1] }

// search finds many secrets in one pass. It files each spelling under its last few bytes, as many
// secrets start alike.
type search map[string][]occurrence

// occurrence is a spelling of a secret at a byte offset.
type occurrence struct {
	spelling
	of *protocol.Secret
	at int
}

const tailLength = 4

func newSearch(secrets []protocol.Secret) search {
	s := search{}
	for i := range secrets {
		for _, form := range spellings(secrets[i]) {
			tail := form.secret[max(len(form.secret)-tailLength, 0):]
			s[tail] = append(s[tail], occurrence{spelling: form, of: &secrets[i]})
		}
	}
	return s
}

func (s search) in(field scenario.Field) []occurrence {
	var lengths [tailLength + 1]bool
	for tail := range s {
		lengths[len(tail)] = true
	}
	var found []occurrence
	for text, end := *field.Text, 1; end <= len(text); end++ {
		for length := 1; length <= min(tailLength, end); length++ {
			if !lengths[length] {
				continue
			}
			for _, o := range s[text[end-length:end]] {
				if o.at = end - len(o.secret); strings.HasSuffix(text[:end], o.secret) && o.counts(field, text[:o.at], text[end:]) {
					found = append(found, o)
				}
			}
		}
	}
	return found
}

// counts reports whether a match is the secret, and not something that is spelt like it.
func (o occurrence) counts(field scenario.Field, before, after string) bool {
	// A plain word may be a name or a keyword too, and a schema is made of those.
	word := isWord(o.secret)
	if o.heredoc && field.JSON || field.IsSchema() && (word || o.of.Kind == kindWriteOnly || o.of.Kind == kindName) {
		return false
	}
	return standsAlone(before, o.secret, after) && (!word || !isName(field, before, after))
}

func isLetter(r rune) bool { return r == '_' || r|0x20 >= 'a' && r|0x20 <= 'z' }

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

func isWord(s string) bool { return strings.TrimFunc(s, isLetter) == "" }

// distinctive is the length from which a value is replaced even inside a longer word.
const distinctive = 16

// standsAlone reports whether a match is not just a part of some longer number or word.
func standsAlone(before, match, after string) bool {
	joins := func(inside, outside byte) bool {
		a, b := rune(inside), rune(outside)
		return isDigit(a) && isDigit(b) || isLetter(a) && isLetter(b) && b != '_'
	}
	// The letter of an escape, such as \n, is no part of the word that follows it.
	escaped := len(before) > 1 && before[len(before)-2] == '\\' || len(before) > 5 && before[len(before)-6:len(before)-4] == `\u`
	return len(match) >= distinctive ||
		(before == "" || escaped || !joins(match[0], before[len(before)-1])) && (after == "" || !joins(match[len(match)-1], after[0]))
}

// isName reports whether a word is used as a key, a label or a step of a reference.
func isName(field scenario.Field, before, after string) bool {
	if strings.HasSuffix(before, "_") || strings.HasPrefix(after, "_") || strings.HasSuffix(before, ".") && !field.JSON {
		return true
	}
	rest := strings.TrimLeft(after, `\`)
	rest, quoted := strings.CutPrefix(rest, `"`)
	rest = strings.TrimLeft(rest, " ")
	return strings.HasPrefix(rest, "{") || strings.HasPrefix(rest, "= ") || quoted && strings.HasPrefix(rest, ":") && field.JSON
}
