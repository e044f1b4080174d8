// Package prose holds the small pieces of wording that several kinds of message share.
package prose

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// Count writes a number of things, for a noun whose plural adds an s.
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}

// Brief cuts text to a length that fits in a sentence.
func Brief(text string) string {
	const most = 80
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most-1]) + "…"
	}
	return text
}

// Code sets text from the user's documents in backticks, which is how a report marks code.
func Code(text string) string {
	return "`" + strings.ReplaceAll(cmp.Or(text, `""`), "`", "'") + "`"
}

// ShellWord quotes text as one word of a POSIX shell command.
func ShellWord(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

// List joins the first few distinct items as prose does.
func List(items []string) string {
	const most = 3
	var distinct []string
	for _, item := range items {
		if len(distinct) <= most && !slices.Contains(distinct, item) {
			distinct = append(distinct, item)
		}
	}
	last := len(distinct) - 1
	switch last {
	case 0:
		return distinct[0]
	case most:
		distinct[last] = "more"
	}
	return strings.Join(distinct[:last], ", ") + " and " + distinct[last]
}

// FirstLine cuts a message to what fits in a headline.
func FirstLine(text string) string {
	const most = 200
	line, _, more := strings.Cut(text, "\n")
	if runes := []rune(line); more || len(runes) > most {
		return string(runes[:min(most, len(runes))]) + " …"
	}
	return line
}

// Uncapitalised lets a sentence go on from another. A word in capitals, such as AWS, stays.
func Uncapitalised(sentence string) string {
	if word, _, _ := strings.Cut(sentence, " "); word == "" || word[1:] != strings.ToLower(word[1:]) || word == "Terraform" || word == "Cloud" {
		return sentence
	}
	return strings.ToLower(sentence[:1]) + sentence[1:]
}
