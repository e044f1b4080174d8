package share

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/config"
	"github.com/ccplay/ccplay/core/internal/example"
	"github.com/ccplay/ccplay/core/internal/jsonv"
	"github.com/ccplay/ccplay/core/internal/protocol"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

// Redact replaces each of the values by its stand-in, in every field, and runs the result to see
// whether the findings are the same. A value need not be one that Secrets listed.
func Redact(s scenario.Scenario, chosen []string, env Env) *protocol.Rewrite {
	before := env.Run(s)
	secrets := slices.DeleteFunc(findSecrets(s, chosen, before, env), func(secret protocol.Secret) bool {
		return !slices.Contains(chosen, secret.Value)
	})
	if len(secrets) == 0 {
		return &protocol.Rewrite{Scenario: s, Faithful: true, Summary: "Nothing was replaced."}
	}
	fields := privateFields(&s)
	found := make([][]occurrence, len(fields))
	for _, secret := range secrets {
		forms := spellings(secret)
		for i, field := range fields {
			found[i] = append(found[i], occurrences(field, secret.Kind, forms)...)
		}
	}
	for i, field := range fields {
		*field.Text = replaceAll(*field.Text, found[i])
	}
	change := whatChanged(before, env.Run(s))
	summary := fmt.Sprintf("Replaced %s. ", count(len(secrets), "value"))
	return &protocol.Rewrite{Scenario: s, Faithful: change == "", Summary: summary + cmp.Or(change, "A rerun gives the same findings.")}
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// whatChanged says how the outcome of a rerun differs, or returns "".
func whatChanged(before, after *report.Report) string {
	was, is := example.Outcome(before), example.Outcome(after)
	lost, gained := missingFrom(was.Findings, is.Findings), missingFrom(is.Findings, was.Findings)
	switch {
	case len(after.Problems) > 0 && len(before.Problems) == 0:
		return "The scenario no longer runs: " + after.Problems[0].Message
	case lost != "" && gained != "":
		return fmt.Sprintf("The findings changed: a rerun gives %s in place of %s.", gained, lost)
	case lost != "":
		return fmt.Sprintf("The findings changed: a rerun no longer gives %s.", lost)
	case gained != "":
		return fmt.Sprintf("The findings changed: a rerun also gives %s.", gained)
	case was.Status != is.Status || was.Action != is.Action:
		return "The outcome changed: " + after.Verdict.Headline
	}
	return ""
}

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

type occurrence struct {
	at int
	spelling
}

func occurrences(field scenario.Field, kind string, forms []spelling) []occurrence {
	var found []occurrence
	for _, form := range forms {
		// A plain word may be a name or a keyword too, and a schema is made of those.
		word := isWord(form.secret)
		if form.heredoc && field.JSON || isSchema(field) && (word || kind == kindWriteOnly || kind == kindName) {
			continue
		}
		for text, from := *field.Text, 0; ; {
			i := strings.Index(text[from:], form.secret)
			if i < 0 {
				break
			}
			at := from + i
			from = at + len(form.secret)
			if standsAlone(text[:at], form.secret, text[from:]) && !(word && isName(field, text[:at], text[from:])) {
				found = append(found, occurrence{at, form})
			}
		}
	}
	return found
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

// replaceAll prefers the longer of two matches that overlap, such as an ARN to its account id.
func replaceAll(text string, found []occurrence) string {
	slices.SortStableFunc(found, func(a, b occurrence) int { return cmp.Or(a.at-b.at, len(b.secret)-len(a.secret)) })
	var b strings.Builder
	done := 0
	for _, o := range found {
		if o.at >= done {
			b.WriteString(text[done:o.at] + o.standIn)
		}
		done = max(done, o.at+len(o.secret))
	}
	return b.String() + text[done:]
}
