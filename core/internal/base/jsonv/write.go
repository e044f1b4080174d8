package jsonv

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/base/source"
)

// Compact writes a value on one line, with sorted keys and no HTML escapes.
func Compact(v any) string {
	var w writer
	w.Grow(48)
	w.value(v, nil, false)
	return w.String()
}

// Key is Compact with one spelling for each number, so equal values have equal keys.
func Key(v any) string {
	w := writer{canonical: true}
	w.value(v, nil, false)
	return w.String()
}

// Brief is Compact cut to a length that fits in a sentence.
func Brief(v any) string { return prose.Brief(Compact(v)) }

// Pretty writes a value indented. A short array or object of scalars stays on one line.
func Pretty(v any) string {
	text, _ := Marked(v, nil)
	return text
}

// Marked is Pretty with a mark on each value for which link returns a key. link may be nil.
func Marked(v any, link func(Path) string) (string, []source.Mark) {
	w := writer{spaced: true, link: link}
	w.value(v, nil, true)
	return w.String(), w.marks
}

type writer struct {
	strings.Builder
	canonical, spaced bool
	link              func(Path) string
	marks             []source.Mark
	// surplus is how many more bytes than UTF-16 units have been written.
	surplus int
}

func (w *writer) value(v any, path Path, breakable bool) {
	switch v := v.(type) {
	case nil:
		w.WriteString("null")
	case bool:
		w.WriteString(strconv.FormatBool(v))
	case string:
		w.quote(v)
	case json.Number:
		if w.canonical {
			v = canonicalNumber(v)
		}
		w.WriteString(string(v))
	case []any:
		w.container("[]", len(v), path, breakable && !fitsLine(v), func(i int) (string, any) { return strconv.Itoa(i), v[i] })
	case map[string]any:
		keys := Keys(v)
		broken := breakable && (len(path) == 0 || !fitsLine(v))
		w.container("{}", len(v), path, broken, func(i int) (string, any) { return keys[i], v[keys[i]] })
	default:
		panic(fmt.Sprintf("jsonv: %T is no JSON value", v))
	}
}

func (w *writer) container(brackets string, size int, path Path, broken bool, child func(int) (string, any)) {
	isObject := brackets == "{}"
	gap := func(depth int, pad bool) {
		if broken {
			w.WriteString("\n" + strings.Repeat("  ", depth))
		} else if w.spaced && pad {
			w.WriteByte(' ')
		}
	}
	w.WriteByte(brackets[0])
	for i := range size {
		if i > 0 {
			w.WriteByte(',')
		}
		gap(len(path)+1, isObject || i > 0)
		from := w.Len() - w.surplus
		segment, v := child(i)
		if isObject {
			w.quote(segment)
			w.WriteByte(':')
			if w.spaced {
				w.WriteByte(' ')
			}
		}
		at := path
		if w.spaced {
			at = path.Child(segment)
		}
		w.value(v, at, broken)
		if w.link != nil {
			if key := w.link(at); key != "" {
				w.marks = append(w.marks, source.Mark{From: from, To: w.Len() - w.surplus, Link: key})
			}
		}
	}
	if size > 0 {
		gap(len(path), isObject)
	}
	w.WriteByte(brackets[1])
}

func (w *writer) quote(s string) {
	w.WriteByte('"')
	plain := plainPrefix(s)
	w.WriteString(s[:plain])
	for _, r := range s[plain:] {
		switch {
		case r == '"' || r == '\\':
			w.WriteString(`\` + string(r))
		case r == '\n':
			w.WriteString(`\n`)
		case r == '\t':
			w.WriteString(`\t`)
		case r < ' ' || r == 0x7f:
			fmt.Fprintf(&w.Builder, `\u%04x`, r)
		default:
			w.WriteRune(r)
			w.surplus += utf8.RuneLen(r) - utf16.RuneLen(r)
		}
	}
	w.WriteByte('"')
}

// fitsLine reports whether an array or object holds only a few short scalars.
func fitsLine(container any) bool {
	room := 64
	fits := func(label string, v any) bool {
		switch v := v.(type) {
		case []any, map[string]any:
			return false
		case string:
			if plainPrefix(v) == len(v) {
				room -= len(label) + len(v) + len(`""`) + 4
				return room >= 0
			}
		}
		room -= len(label) + len(Compact(v)) + 4
		return room >= 0
	}
	elements, _ := container.([]any)
	for i, element := range elements {
		if !fits(strconv.Itoa(i), element) {
			return false
		}
	}
	members, _ := container.(map[string]any)
	for name, member := range members {
		if !fits(name, member) {
			return false
		}
	}
	return true
}

// plainPrefix counts the leading bytes of s that JSON writes as they are.
func plainPrefix(s string) int {
	n := 0
	for n < len(s) && ' ' <= s[n] && s[n] <= '~' && s[n] != '"' && s[n] != '\\' {
		n++
	}
	return n
}
