// Package source holds the text of an input: cleaning it, and naming places in it.
package source

import (
	"sort"
	"strings"
	"unicode/utf16"

	"github.com/agext/levenshtein"
)

// Text is one input. Input is the scenario field that holds it.
type Text struct {
	Input string
	// File is set where that field holds several files.
	File string
	Body string
	// checkpoints are known positions at regular distances, made on first use.
	checkpoints []position
}

type position struct{ byte, unit, line, column int }

const checkpointEvery = 128

// New wraps the text of a scenario field.
func New(input, body string) *Text { return &Text{Input: input, Body: body} }

// Range converts byte offsets to a range that an editor can use.
func (t *Text) Range(from, to int) *Range {
	start := t.locate(from)
	return &Range{Input: t.Input, File: t.File, From: start.unit, To: t.locate(to).unit, Line: start.line, Column: start.column}
}

// Byte converts an editor's offset, in UTF-16 units, to a byte offset.
func (t *Text) Byte(unit int) int {
	for i, r := range t.Body {
		if unit <= 0 {
			return i
		}
		unit -= utf16.RuneLen(r)
	}
	return len(t.Body)
}

// Problem reports unusable input between two byte offsets.
func (t *Text) Problem(from, to int, message, suggestion string) *Problem {
	return &Problem{Message: message, Suggestion: suggestion, Range: t.Range(from, to)}
}

func (t *Text) locate(offset int) position {
	if t.checkpoints == nil {
		at := position{line: 1, column: 1}
		t.checkpoints = []position{at}
		for i, r := range t.Body {
			if at.byte = i; i-t.checkpoints[len(t.checkpoints)-1].byte >= checkpointEvery {
				t.checkpoints = append(t.checkpoints, at)
			}
			at.advance(r)
		}
	}
	offset = max(0, min(offset, len(t.Body)))
	at := t.checkpoints[sort.Search(len(t.checkpoints), func(i int) bool { return t.checkpoints[i].byte > offset })-1]
	for _, r := range t.Body[at.byte:offset] {
		at.advance(r)
	}
	return at
}

func (p *position) advance(r rune) {
	p.unit += utf16.RuneLen(r)
	p.column++
	if r == '\n' {
		p.line, p.column = p.line+1, 1
	}
}

// Clean removes what saving and pasting add to text: a byte order mark, CR and colour codes.
func Clean(text string) string {
	text = strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\r\n", "\n")
	text = strings.ReplaceAll(text, "\r", "\n")
	const colourCode = "\x1b["
	before, after, found := strings.Cut(text, colourCode)
	if !found {
		return text
	}
	// A regular expression takes seconds on a large coloured log.
	var clean strings.Builder
	clean.Grow(len(text))
	for ; found; before, after, found = strings.Cut(after, colourCode) {
		clean.WriteString(before)
		if after = strings.TrimLeft(after, "0123456789;?"); after != "" && '@' <= after[0] && after[0] <= '~' {
			after = after[1:]
		}
	}
	clean.WriteString(before)
	return clean.String()
}

// Nearest returns the candidate that name is most likely a misspelling of, or "". Case and
// underscores do not count as differences.
func Nearest(name string, candidates []string) string {
	fold := func(s string) string { return strings.ToLower(strings.ReplaceAll(s, "_", "")) }
	name = fold(name)
	best, limit := "", min(len(name)/3, 3)+1
	for _, candidate := range candidates {
		folded := fold(candidate)
		if len(folded)-len(name) >= limit || len(name)-len(folded) >= limit {
			continue
		}
		if distance := slips(name, folded); distance < limit {
			best, limit = candidate, distance
		}
	}
	return best
}

// slips is the edit distance, except that swapping two neighbours is one slip.
func slips(a, b string) int {
	for i := 0; len(a) == len(b) && i+1 < len(a); i++ {
		if a[i] != b[i] {
			if a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:] {
				return 1
			}
			break
		}
	}
	return levenshtein.Distance(a, b, nil)
}
