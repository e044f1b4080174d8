// Package markdown writes text into GitHub's Markdown so that it stays text.
package markdown

import (
	"strings"
	"unicode"
)

// Fence returns a run of backticks that is longer than any in text, and no shorter than least.
func Fence(text string, least int) string {
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return r != '`' }) {
		least = max(least, len(run)+1)
	}
	return strings.Repeat("`", least)
}

func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// Code writes a code span.
func Code(text string) string {
	marks := Fence(text, 1)
	if len(marks) > 1 || text == "" {
		text = " " + text + " "
	}
	return marks + oneLine(text) + marks
}

// Plain escapes markup. A word that GitHub would turn into a mention or a link, whatever its
// escapes, becomes code.
func Plain(text string) string {
	words := strings.Split(oneLine(text), " ")
	for i, word := range words {
		if strings.ContainsAny(word, "@#") || strings.Contains(word, "://") || strings.Contains(word, "www.") {
			words[i] = " " + Code(word) + " "
			continue
		}
		var b strings.Builder
		for at, r := range word {
			if strings.ContainsRune("\\`*_[]<>&|~$", r) || i == 0 && at == 0 && strings.ContainsRune("+-=", r) {
				b.WriteByte('\\')
			}
			b.WriteRune(r)
		}
		words[i] = b.String()
	}
	return strings.Join(words, " ")
}

// Prose writes a report's sentence, in which backticks enclose code.
func Prose(text string) string {
	var b strings.Builder
	parts := strings.Split(text, "`")
	for i, part := range parts {
		switch {
		case i%2 == 0 && part == "" && i > 0 && i < len(parts)-1:
			// Two spans that touched would read as one longer delimiter.
			b.WriteByte(' ')
		case i%2 == 0:
			b.WriteString(Plain(part))
		case i == len(parts)-1:
			b.WriteString("\\`" + Plain(part))
		default:
			b.WriteString(Code(part))
		}
	}
	return strings.TrimSpace(b.String())
}
