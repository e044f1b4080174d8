package service

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/ccplay/ccplay/core/internal/aws/cfn"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
)

// anyIndex stands for every element of an array, as it does in a schema's property lists.
const anyIndex = "*"

// place is a path in the model with its indexes left open. It remembers what was worked out there.
type place struct {
	resource *cfn.Resource
	path     jsonv.Path
	children map[string]*place
	// known is true when the provider's documents have a value here.
	known bool
	// looked is true once unordered holds what the schema says.
	looked, unordered bool
}

func (p *place) child(name string) *place {
	child := p.children[name]
	if child == nil {
		if p.children == nil {
			p.children = map[string]*place{}
		}
		child = &place{resource: p.resource, path: p.path.Child(name)}
		p.children[name] = child
	}
	return child
}

// learn marks every place at which v has a value as known.
func (p *place) learn(v any) {
	p.known = true
	switch v := unwrap(v).(type) {
	case map[string]any:
		for name, member := range v {
			p.child(name).learn(member)
		}
	case []any:
		for _, element := range v {
			p.child(anyIndex).learn(element)
		}
	}
}

// isUnordered reports whether the order of an array here means nothing. Lists of tags count
// whatever the schema says, since services reorder those that are marked ordered too.
func (p *place) isUnordered(array []any) bool {
	if !p.looked {
		p.looked, p.unordered = true, p.resource.At(p.path).Unordered()
	}
	return p.unordered || len(array) > 0 && !slices.ContainsFunc(array, func(v any) bool { return !isTag(v) })
}

func isTag(v any) bool {
	members, _ := v.(map[string]any)
	for _, names := range [][2]string{{"Key", "Value"}, {"key", "value"}, {"TagKey", "TagValue"}} {
		_, keyed := members[names[0]].(string)
		if _, valued := members[names[1]]; keyed && (len(members) == 1 || valued && len(members) == 2) {
			return true
		}
	}
	return false
}

// above reports whether one of the listed paths lies at or under this place.
func (p *place) above(list cfn.Paths) bool {
	return slices.ContainsFunc(list, func(listed jsonv.Path) bool { return listed.HasPrefix(p.path) })
}

// likeness says how closely two values must agree to have the same fingerprint.
type likeness int

const (
	// exactly ignores only the order of unordered arrays.
	exactly likeness = iota
	// asProvider also ignores what the provider cannot see: empty values, members that it does not
	// know, a scalar's type, and whether JSON is held in a string.
	asProvider
	// inAnyOrder also ignores the order of every array.
	inAnyOrder
)

// fingerprint is equal for values that are alike. It is "" for a value that counts as absent.
func (p *place) fingerprint(v any, like likeness) string {
	if like != exactly {
		v = unwrap(v)
	}
	var parts []string
	brackets := "[]"
	switch v := v.(type) {
	case map[string]any:
		brackets = "{}"
		for name, member := range v {
			if child := p.child(name); like == exactly || child.known {
				if text := child.fingerprint(member, like); text != "" {
					parts = append(parts, counted(name)+text)
				}
			}
		}
		slices.Sort(parts)
	case []any:
		for _, element := range v {
			if text := p.child(anyIndex).fingerprint(element, like); text != "" {
				parts = append(parts, text)
			}
		}
		if len(parts) > 1 && (like == inAnyOrder || p.isUnordered(v)) {
			slices.Sort(parts)
		}
	default:
		return scalarFingerprint(v, like)
	}
	if parts == nil && like != exactly {
		return ""
	}
	return brackets[:1] + strings.Join(parts, "") + brackets[1:]
}

func (p *place) alike(a, b any, like likeness) bool {
	return jsonv.Equal(a, b) || p.fingerprint(a, like) == p.fingerprint(b, like)
}

func scalarFingerprint(v any, like likeness) string {
	if like == exactly {
		return counted(jsonv.Key(v))
	}
	switch v := v.(type) {
	case string:
		return counted(v)
	case bool:
		return counted(strconv.FormatBool(v))
	case json.Number:
		f, _ := v.Float64() // The provider sends every number as a float.
		return counted(strconv.FormatFloat(f, 'f', -1, 64))
	}
	return ""
}

func counted(text string) string { return strconv.Itoa(len(text)) + ":" + text }

// unwrap returns the object or array that a string holds as JSON, or else v.
func unwrap(v any) any {
	if text, ok := v.(string); ok && (strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[")) {
		if held, ok := jsonv.Decode(text); ok {
			return held
		}
	}
	return v
}
