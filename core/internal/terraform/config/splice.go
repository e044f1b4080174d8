package config

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ccplay/ccplay/core/internal/base/source"
)

const indentUnit = "  "

// splicer gathers changes to a text, by byte offset, and makes them all at once.
type splicer struct {
	text    string
	splices []splice
}

type splice struct {
	from, to int
	with     string
}

func (s *splicer) replace(from, to int, with string) {
	s.splices = append(s.splices, splice{from, to, with})
}

// rewrite is replace for a value that lives on in another form. The comments in it move above the
// line that starts at above.
func (s *splicer) rewrite(at hcl.Range, with string, above int) {
	tokens, _ := hclsyntax.LexConfig([]byte(s.text[at.Start.Byte:at.End.Byte]), "", hcl.InitialPos)
	line := strings.LastIndexByte(s.text[:above], '\n') + 1
	for _, token := range tokens {
		if token.Type == hclsyntax.TokenComment {
			s.replace(line, line, s.indentAt(above)+strings.TrimSuffix(string(token.Bytes), "\n")+"\n")
		}
	}
	if with == "" {
		s.remove(at)
	} else {
		s.replace(at.Start.Byte, at.End.Byte, with)
	}
}

// result makes the changes. One that lies inside another is dropped. ok is false if what comes out
// does not parse.
func (s *splicer) result() (text string, ok bool) {
	slices.SortStableFunc(s.splices, func(a, b splice) int {
		return cmp.Or(a.from-b.from, min(a.to-a.from, 1)-min(b.to-b.from, 1), b.to-a.to)
	})
	var out []byte
	at := 0
	for _, change := range s.splices {
		if change.from >= at {
			out = append(append(out, s.text[at:change.from]...), change.with...)
		} else if change.to > at && s.text[change.from] == ',' {
			// The last item goes with the comma before it, which is now that of an earlier item.
			out = bytes.TrimSuffix(bytes.TrimRight(out, " "), []byte(","))
		}
		at = max(at, change.to)
		// Removing lines leaves no blank one at either end of a block, and none doubled.
		if next := s.text[s.skip(at):]; change.with == "" && next != "" {
			if next[0] == '\n' && (bytes.HasSuffix(out, []byte("{\n")) || bytes.HasSuffix(out, []byte("\n\n"))) {
				at = s.skip(at) + 1
			} else if next[0] == '}' && bytes.HasSuffix(out, []byte("\n\n")) {
				out = out[:len(out)-1]
			}
		}
	}
	text = string(out) + s.text[at:]
	if CheckSyntax(source.New("", text)) != nil {
		return "", false
	}
	return text, true
}

// skipBack returns the start of the run of blanks that ends at offset.
func (s *splicer) skipBack(offset int) int { return len(strings.TrimRight(s.text[:offset], " \t")) }

// skip returns the end of the run of blanks that starts at offset.
func (s *splicer) skip(offset int) int {
	return len(s.text) - len(strings.TrimLeft(s.text[offset:], " \t"))
}

func (s *splicer) startsLine(offset int) bool {
	return strings.HasSuffix(s.text[:s.skipBack(offset)], "\n")
}

// indentAt returns the indentation of the line that holds offset.
func (s *splicer) indentAt(offset int) string {
	start := strings.LastIndexByte(s.text[:offset], '\n') + 1
	return s.text[start:s.skip(start)]
}

// indented indents every line of an expression but the first. A heredoc's lines are its content.
func indented(expr, indent string) string {
	if strings.HasPrefix(expr, "<<") {
		return expr
	}
	return strings.ReplaceAll(expr, "\n", "\n"+indent)
}

// remove deletes an item with its comma, and with its line and comment if it has a line to itself.
func (s *splicer) remove(item hcl.Range) {
	from, to := item.Start.Byte, s.skip(item.End.Byte)
	comma := strings.HasPrefix(s.text[to:], ",")
	if comma {
		to = s.skip(to + 1)
	}
	rest, _, ends := strings.Cut(s.text[to:], "\n")
	switch before := s.skipBack(from); {
	case s.startsLine(from) && ends && (rest == "" || rest[0] == '#' || strings.HasPrefix(rest, "//")):
		from, to = before, to+len(rest)+1
	case !comma && strings.HasSuffix(s.text[:before], ","):
		from, to = before-1, item.End.Byte
	}
	s.replace(from, to, "")
}

// enclosure is a pair of brackets to which items can be added.
type enclosure struct {
	// open is the offset after the opening bracket, and shut that of the closing one.
	open, shut int
	// last is the last item that stays, and is empty when there is none.
	last hcl.Range
	kind enclosureKind
}

type enclosureKind int

const (
	inBody enclosureKind = iota
	inObject
	inTuple
)

// add appends items, in the layout that the brackets already have.
func (s *splicer) add(e enclosure, items []string) {
	outer := s.indentAt(e.open - 1)
	indent := outer + indentUnit
	if !e.last.Empty() && s.startsLine(e.last.Start.Byte) {
		indent = s.indentAt(e.last.Start.Byte)
	}
	var lines strings.Builder
	for _, item := range items {
		if lines.WriteString(indent + indented(item, indent)); e.kind == inTuple {
			lines.WriteByte(',')
		}
		lines.WriteByte('\n')
	}
	inline := indented(strings.Join(items, ", "), outer)
	switch end := e.last.End.Byte; {
	case s.startsLine(e.shut):
		if e.kind == inTuple && !e.last.Empty() && s.text[s.skip(end)] != ',' {
			s.replace(end, end, ",")
		}
		s.replace(s.skipBack(e.shut), s.skipBack(e.shut), lines.String())
	case e.kind == inBody:
		if !e.last.Empty() {
			s.replace(e.open, e.last.Start.Byte, "\n"+indent)
			s.replace(s.skipBack(e.shut), e.shut, "\n"+lines.String()+outer)
		} else {
			s.replace(e.open, e.shut, "\n"+lines.String()+outer)
		}
	case !e.last.Empty():
		s.replace(end, end, ", "+inline)
	case e.kind == inObject:
		s.replace(e.open, e.shut, " "+inline+" ")
	default:
		s.replace(e.open, e.shut, inline)
	}
}
