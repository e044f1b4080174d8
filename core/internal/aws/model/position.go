// Package model compares Cloud Control documents, knowing from the schema which arrays have an order.
package model

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/ccplay/ccplay/core/internal/aws/cfn"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
)

// AnyIndex stands for every element of an array, as it does in a schema's property lists.
const AnyIndex = "*"

// Position is a path in the model with its indexes left open. It remembers what was worked out there.
type Position struct {
	Resource *cfn.Resource
	Path     jsonv.Path
	children map[string]*Position
	// known is true when the provider's documents have a value here.
	known bool
	// looked is true once unordered holds what the schema says.
	looked, unordered bool
}

// Root returns the position of the whole model. It is not safe for concurrent use.
func Root(r *cfn.Resource) *Position { return &Position{Resource: r} }

// Element returns the position of an array's elements.
func (p *Position) Element() *Position { return p.Child(AnyIndex) }

// Child returns the position of a member.
func (p *Position) Child(name string) *Position {
	child := p.children[name]
	if child == nil {
		if p.children == nil {
			p.children = map[string]*Position{}
		}
		child = &Position{Resource: p.Resource, Path: p.Path.Child(name)}
		p.children[name] = child
	}
	return child
}

// Learn marks every place at which v has a value as known.
func (p *Position) Learn(v any) {
	p.known = true
	switch v := unwrap(v).(type) {
	case map[string]any:
		for name, member := range v {
			p.Child(name).Learn(member)
		}
	case []any:
		for _, element := range v {
			p.Element().Learn(element)
		}
	}
}

// IsUnordered reports whether the order of an array here means nothing. Lists of tags count
// whatever the schema says, since services reorder those that are marked ordered too.
func (p *Position) IsUnordered(array []any) bool {
	if !p.looked {
		p.looked, p.unordered = true, p.Resource.At(p.Path).Unordered()
	}
	return p.unordered || len(array) > 0 && !slices.ContainsFunc(array, func(v any) bool { return TagKey(v) == "" })
}

// Above reports whether one of the listed paths lies at or under this position.
func (p *Position) Above(list cfn.Paths) bool {
	return slices.ContainsFunc(list, func(listed jsonv.Path) bool { return listed.HasPrefix(p.Path) })
}

// Likeness says how closely two values must agree to have the same fingerprint.
type Likeness int

const (
	// Exactly ignores only the order of unordered arrays.
	Exactly Likeness = iota
	// AsProvider also ignores what the provider cannot see: empty values, members that it does not
	// know, a scalar's type, and whether JSON is held in a string.
	AsProvider
	// InAnyOrder also ignores the order of every array.
	InAnyOrder
)

// Fingerprint is equal for values that are alike. It is "" for a value that counts as absent.
func (p *Position) Fingerprint(v any, like Likeness) string {
	return string(p.appendPrint(make([]byte, 0, 64), v, like))
}

func (p *Position) appendPrint(text []byte, v any, like Likeness) []byte {
	if like != Exactly {
		v = unwrap(v)
	}
	start := len(text)
	switch v := v.(type) {
	case map[string]any:
		text = append(p.appendMembers(append(text, '{'), v, like), '}')
	case []any:
		text = append(p.appendElements(append(text, '['), v, like), ']')
	default:
		return appendScalar(text, v, like)
	}
	if len(text)-start == len("[]") && like != Exactly {
		return text[:start]
	}
	return text
}

func (p *Position) appendMembers(text []byte, object map[string]any, like Likeness) []byte {
	names := make([]string, 0, 8)
	for name := range object {
		names = append(names, name)
	}
	slices.Sort(names)
	for _, name := range names {
		if child := p.Child(name); like == Exactly || child.known {
			named := appendCounted(text, name)
			if whole := child.appendPrint(named, object[name], like); len(whole) > len(named) {
				text = whole
			}
		}
	}
	return text
}

func (p *Position) appendElements(text []byte, array []any, like Likeness) []byte {
	element, parts := p.Element(), make([]string, len(array))
	for i, v := range array {
		parts[i] = string(element.appendPrint(text[len(text):], v, like))
	}
	if len(parts) > 1 && (like == InAnyOrder || p.IsUnordered(array)) {
		slices.Sort(parts)
	}
	for _, part := range parts {
		text = append(text, part...)
	}
	return text
}

// Alike reports whether two values have the same fingerprint.
func (p *Position) Alike(a, b any, like Likeness) bool {
	return jsonv.Equal(a, b) || p.Fingerprint(a, like) == p.Fingerprint(b, like)
}

func appendScalar(text []byte, v any, like Likeness) []byte {
	if like == Exactly {
		return appendCounted(text, jsonv.Key(v))
	}
	switch v := v.(type) {
	case string:
		return appendCounted(text, v)
	case bool:
		return appendCounted(text, strconv.FormatBool(v))
	case json.Number:
		f, _ := v.Float64() // The provider sends every number as a float.
		return appendCounted(text, strconv.FormatFloat(f, 'f', -1, 64))
	}
	return text
}

func appendCounted(text []byte, s string) []byte {
	return append(append(strconv.AppendInt(text, int64(len(s)), 10), ':'), s...)
}

// unwrap returns the object or array that a string holds as JSON, or else v.
func unwrap(v any) any {
	if text, ok := v.(string); ok && (strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[")) {
		if held, ok := jsonv.Decode(text); ok {
			return held
		}
	}
	return v
}
