package source

import (
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode turns a file's bytes into clean text: UTF-8, or UTF-16 where a byte order mark says so.
func Decode(data []byte) (string, error) {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return Clean(string(decoded)), err
}

// CheckUTF8 refuses text in another encoding, in which ccplay would show other letters than were
// meant. subject names the text at the start of a sentence.
func CheckUTF8(subject, text string) *Problem {
	if utf8.ValidString(text) {
		return nil
	}
	at := 0
	for r, size := utf8.DecodeRuneInString(text); r != utf8.RuneError || size > 1; r, size = utf8.DecodeRuneInString(text[at:]) {
		at += size
	}
	return &Problem{
		Message:    fmt.Sprintf("%s is not UTF-8: line %d has the byte 0x%X.", subject, 1+strings.Count(text[:at], "\n"), text[at]),
		Suggestion: "Save it as UTF-8. For a file from Windows, `iconv -f cp1252 -t utf-8` usually does that.",
	}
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
