package pasted

import (
	"strings"
	"unicode/utf8"
)

// sampled bounds the text that is looked at to learn how a log is laid out.
const sampled = 1 << 20

func isLog(text string) bool {
	for line := range strings.Lines(text[:min(len(text), sampled)]) {
		if entryStart(line) >= 0 {
			return true
		}
	}
	return false
}

// entryStart returns where the time and level of a TF_LOG entry begin in a line, or -1.
func entryStart(line string) int {
	head := line[:min(len(line), reach)]
	if at := strings.Index(head, `{"@`); at >= 0 {
		return at
	}
	for from := 0; ; {
		at := strings.Index(head[from:], " [")
		if at < 0 {
			return -1
		}
		stampEnd := from + at
		from = stampEnd + 2
		level, _, _ := strings.Cut(head[from:], "]")
		if level != "DEBUG" && level != "TRACE" && level != "INFO" && level != "WARN" && level != "ERROR" {
			continue
		}
		stamp := strings.LastIndexAny(head[:stampEnd], " \t") + 1
		if stampEnd-stamp > len("2006-01-02T15:04:05") && isDigit(head[stamp]) && head[stamp+len("2006-01-02")] == 'T' {
			return stamp
		}
	}
}

// Width returns the length at which a log's lines were wrapped or cut, or 0. That is so when several
// lines have the same length and none is longer.
func Width(log string) int {
	const narrowest, fewest = 60, 3
	width, count := 0, 0
	for line := range strings.Lines(log[:min(len(log), sampled)]) {
		switch n := utf8.RuneCountInString(strings.TrimSuffix(line, "\n")); {
		case n > width:
			width, count = n, 1
		case n == width && !strings.HasSuffix(line, "Z\n") && !strings.HasSuffix(line, "}\n"):
			count++ // A whole entry ends in its time or its brace, and the same one often comes again.
		}
	}
	if width < narrowest || count < fewest {
		return 0
	}
	return width
}

// unwrap joins the lines of a log that a terminal broke at its edge. One whose lines were cut stays as
// it is: there, what follows a full line is mostly the start of another.
func unwrap(text string) string {
	width := 0
	if isLog(text) {
		width = Width(text)
	}
	if width == 0 {
		return text
	}
	var b strings.Builder
	b.Grow(len(text))
	full, joined := 0, 0
	for rest := text; rest != ""; {
		var line string
		line, rest, _ = strings.Cut(rest, "\n")
		b.WriteString(line)
		if len(line) == width || utf8.RuneCountInString(line) == width {
			next, _, _ := strings.Cut(rest, "\n")
			if full++; entryStart(next) < 0 && !strings.HasPrefix(next, "  ") {
				joined++
				continue
			}
		}
		b.WriteByte('\n')
	}
	if 2*joined < full {
		return text
	}
	return b.String()
}
