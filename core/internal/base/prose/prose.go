// Package prose holds the small pieces of wording that several kinds of message share.
package prose

import "strconv"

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
