package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/term"
)

// terminal is an output stream. All text reaches it through neutralise, so that nothing from a
// user's files can steer the terminal. It keeps the first write error.
type terminal struct {
	out                 io.Writer
	interactive, colour bool
	// width is where prose wraps; 0 leaves it on one line, which suits grep.
	width int
	err   error
	// lastMilestone is the first word of the last one.
	lastMilestone string
}

func openTerminal(file *os.File) *terminal {
	t := &terminal{out: file, interactive: term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"}
	t.colour = t.interactive && os.Getenv("NO_COLOR") == ""
	if width, _, err := term.GetSize(int(file.Fd())); err == nil && width >= 40 {
		t.width = min(width, 110)
	}
	return t
}

// style is the parameter of an SGR escape sequence.
type style string

const (
	plain  style = ""
	bold   style = "1"
	faint  style = "2"
	red    style = "1;31"
	green  style = "1;32"
	yellow style = "1;33"
	cyan   style = "36"
)

type span struct {
	style style
	text  string
}

func (s style) of(text string) span { return span{s, text} }

func (t *terminal) write(text string) {
	if t.err == nil {
		_, t.err = io.WriteString(t.out, text)
	}
}

// line writes strings and spans, then a line break.
func (t *terminal) line(parts ...any) {
	var b strings.Builder
	for _, part := range parts {
		s, ok := part.(span)
		if !ok {
			s.text = fmt.Sprint(part)
		}
		if t.colour && s.style != plain && s.text != "" {
			b.WriteString("\x1b[" + string(s.style) + "m" + neutralise(s.text) + "\x1b[0m")
		} else {
			b.WriteString(neutralise(s.text))
		}
	}
	t.write(b.String() + "\n")
}

// prose writes wrapped text after a label, with later lines indented as far.
func (t *terminal) prose(label span, text span) {
	indent := utf8.RuneCountInString(label.text)
	for paragraph := range strings.SplitSeq(strings.TrimSpace(text.text), "\n") {
		for _, row := range wrap(paragraph, t.width-indent) {
			t.line(label, text.style.of(row))
			label = plain.of(strings.Repeat(" ", indent))
		}
	}
}

// wrap breaks text at spaces, but never inside `code`, which may be a command to copy.
func wrap(text string, width int) []string {
	if width <= 0 {
		return []string{text}
	}
	var rows []string
	start, gap, length, inCode := 0, -1, 0, false
	for i, r := range text {
		if r == '`' {
			inCode = !inCode
		} else if r == ' ' && !inCode {
			gap = i
		}
		if length++; length > width && gap > start {
			rows, start = append(rows, text[start:gap]), gap+1
			length = utf8.RuneCountInString(text[gap:i])
		}
	}
	return append(rows, text[start:])
}

// json writes a value and a line break. An empty indent keeps it on one line.
func (t *terminal) json(v any, indent string) {
	text, err := encode(v, indent)
	if err != nil && t.err == nil {
		t.err = err
	}
	t.write(text)
}

func encode(v any, indent string) (string, error) {
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	err := encoder.Encode(v)
	return neutralise(b.String()), err
}

// neutralise spells out control and text-direction characters. The spelling is JSON's, so a JSON
// text keeps its meaning.
func neutralise(text string) string {
	if !strings.ContainsFunc(text, steers) {
		return text
	}
	var b strings.Builder
	for _, r := range text {
		if steers(r) {
			fmt.Fprintf(&b, `\u%04x`, r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

func steers(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' && r != '\n' && r != '\t' || r == 0x7f
	}
	// A byte that is not UTF-8 arrives as RuneError, and may be a C1 control to a terminal.
	return r == utf8.RuneError || unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
}

// progress replaces the last line of a terminal. Other streams get nothing.
func (t *terminal) progress(text string) {
	if t.interactive {
		t.write("\r\x1b[K" + text)
	}
}

// milestone is progress that a log shows too, though only when its first word changes.
func (t *terminal) milestone(text string) {
	word, _, _ := strings.Cut(text, " ")
	switch {
	case t.interactive && !strings.HasSuffix(text, "."):
		t.progress(text)
	case word != t.lastMilestone:
		t.progress("")
		t.line(text)
	}
	t.lastMilestone = word
}
