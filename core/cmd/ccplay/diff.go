package main

import (
	"fmt"
	"slices"
	"strings"
)

// diffContext is the number of unchanged lines on each side of a change.
const diffContext = 2

// unifiedDiff writes an edit to a file as one hunk.
func unifiedDiff(path, before, after string) string {
	start, lines, was, now := changedLines(before, after)
	return fmt.Sprintf("--- %[1]s\n+++ %[1]s\n@@ -%[2]d,%[3]d +%[2]d,%[4]d @@\n%[5]s", path, start+1, was, now, lines)
}

// changedLines marks the lines from the first that differs to the last. It returns where they start,
// and how many of them each text has.
func changedLines(before, after string) (start int, lines string, was, now int) {
	split := func(text string) []string {
		if text != "" && !strings.HasSuffix(text, "\n") {
			text += "\n"
		}
		return slices.Collect(strings.Lines(text))
	}
	a, b := split(before), split(after)
	head, tail := 0, 0
	for head < min(len(a), len(b)) && a[head] == b[head] {
		head++
	}
	for head+tail < min(len(a), len(b)) && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	start, rest := max(0, head-diffContext), tail-min(tail, diffContext)
	var marked strings.Builder
	for i, part := range [][]string{a[start:head], a[head : len(a)-tail], b[head : len(b)-tail], a[len(a)-tail : len(a)-rest]} {
		for _, line := range part {
			marked.WriteString(" -+ "[i:i+1] + line)
		}
	}
	return start, strings.TrimSuffix(marked.String(), "\n"), len(a) - rest - start, len(b) - rest - start
}

// diff writes marked lines in colour.
func (t *terminal) diff(indent, text string) {
	for line := range strings.SplitSeq(text, "\n") {
		colour := plain
		switch {
		case strings.HasPrefix(line, "--- "), strings.HasPrefix(line, "+++ "), strings.HasPrefix(line, "@@ "):
			colour = faint
		case strings.HasPrefix(line, "-"):
			colour = red
		case strings.HasPrefix(line, "+"):
			colour = green
		}
		t.line(indent, colour.of(line))
	}
}
