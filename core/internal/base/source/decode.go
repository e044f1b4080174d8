package source

import (
	"cmp"
	"fmt"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode turns a file's bytes into clean text: UTF-8, or UTF-16 where a byte order mark says so.
func Decode(data []byte) (string, error) {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return Clean(string(decoded)), err
}

// lookalikes are the characters that word processors and web pages put in place of plain ones.
var lookalikes = map[rune][2]string{
	'\u00a0': {"a no-break space", "a plain space"}, '\u202f': {"a narrow no-break space", "a plain space"}, '\u200b': {"a zero-width space", "nothing"},
	'“': {"a curly quote", "`\"`"}, '”': {"a curly quote", "`\"`"}, '‘': {"a curly quote", "`\"`"}, '’': {"a curly quote", "`\"`"},
	'–': {"an en dash", "`-`"}, '—': {"an em dash", "`-`"},
}

// Lookalike names the character at an offset, if it only looks like one that the syntax allows.
func (t *Text) Lookalike(offset int) *Problem {
	r, size := utf8.DecodeRuneInString(t.Body[max(0, min(offset, len(t.Body))):])
	odd, found := lookalikes[r]
	if !found {
		return nil
	}
	return t.Problem(offset, offset+size, fmt.Sprintf("%s has %s (%U) here, as text copied from a web page or a document often does.", t.Name(), odd[0], r),
		"Replace each with "+odd[1]+".")
}

// Name is what a message calls the text.
func (t *Text) Name() string { return "`" + cmp.Or(t.File, t.Input) + "`" }
