package jsonv

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/source"
)

// Outline knows where each value stands in the text of a document that Parse accepted.
type Outline struct {
	text *source.Text
	root *span
}

// span covers a value and, for a member, its name.
type span struct {
	from, nameEnd, to int
	children          map[string]*span
}

// NewOutline prepares an outline. The text is scanned on first use.
func NewOutline(text *source.Text) *Outline { return &Outline{text: text} }

// Range returns the range of the value at path, name included. When the document has no such
// value, it returns that of the nearest one above.
func (o *Outline) Range(path Path) *source.Range {
	at := o.find(path)
	return o.text.Range(at.from, at.to)
}

// Name is like Range, but covers only a member's name, or else the value's first character.
func (o *Outline) Name(path Path) *source.Range {
	at := o.find(path)
	return o.text.Range(at.from, max(at.nameEnd, at.from+1))
}

// Bytes returns the offsets at which the name of the value at path starts and ends, and at which the
// value does. An element's name is empty.
func (o *Outline) Bytes(path Path) (nameFrom, nameTo, from, to int) {
	at := o.find(path)
	if at.nameEnd == 0 {
		return at.from, at.from, at.from, at.to
	}
	return at.from, at.nameEnd, skipSeparators(o.text.Body, at.nameEnd), at.to
}

func (o *Outline) find(path Path) *span {
	if o.root == nil {
		o.root = scan(o.text.Body, skipSeparators(o.text.Body, 0))
	}
	at := o.root
	for _, segment := range path {
		child := at.children[segment]
		if child == nil {
			break
		}
		at = child
	}
	return at
}

func skipSeparators(body string, i int) int {
	return len(body) - len(strings.TrimLeft(body[i:], ",: \t\r\n"))
}

func scan(body string, from int) *span {
	open := body[from]
	switch open {
	case '"':
		return &span{from: from, to: endOfString(body, from)}
	case '[', '{':
	default:
		return &span{from: from, to: endOfScalar(body, from)}
	}
	s := &span{from: from, children: map[string]*span{}}
	i := skipSeparators(body, from+1)
	for body[i] != ']' && body[i] != '}' {
		var child *span
		name := strconv.Itoa(len(s.children))
		if open == '{' {
			end := endOfString(body, i)
			if name = body[i+1 : end-1]; strings.Contains(name, `\`) {
				_ = json.Unmarshal([]byte(body[i:end]), &name) // Parse accepted this string.
			}
			child = scan(body, skipSeparators(body, end))
			child.from, child.nameEnd = i, end
		} else {
			child = scan(body, i)
		}
		s.children[name] = child
		i = skipSeparators(body, child.to)
	}
	s.to = i + 1
	return s
}
