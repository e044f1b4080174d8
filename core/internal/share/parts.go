package share

import (
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
)

// document is a field of the scenario that holds the resource, or a patch for it.
type document struct {
	field string
	// hcl is set for a configuration. Otherwise the field is JSON.
	hcl   *config.Decoded
	value any
}

// spot is a value in one document.
type spot struct {
	in    *document
	value any
	// path leads to it in JSON. In a configuration steps does, and typed is the value until the
	// steps enter a JSON string.
	path  jsonv.Path
	steps cty.Path
	typed cty.Value
	// identifier is the member that names an element, which is kept for as long as the element is.
	identifier string
}

// part is one attribute or element, in each document that has it.
type part []spot

func (s spot) isTyped() bool { return s.typed.Type() != cty.NilType && s.typed.Type() != cty.String }

// isAbsent reports whether s is an attribute that a configuration does not set.
func (s spot) isAbsent() bool {
	list, isList := s.value.([]any)
	return s.in.hcl != nil && (s.value == nil || isList && len(list) == 0) && !s.in.hcl.IsWritten(s.steps)
}

// content is the spot's value, or what it holds if it is a JSON string.
func (s spot) content() any {
	if text, ok := s.value.(string); ok {
		if inner, nested := nestedJSON(text); nested {
			return inner
		}
	}
	return s.value
}

// nestedJSON reads a string that holds an object or an array.
func nestedJSON(text string) (any, bool) {
	if trimmed := strings.TrimSpace(text); !strings.HasPrefix(trimmed, "{") && !strings.HasPrefix(trimmed, "[") {
		return nil, false
	}
	return jsonv.Decode(text)
}

// children lists the members of s in order of name, or its elements.
func (s spot) children() []spot {
	var children []spot
	add := func(segment string, v any, step cty.PathStep) {
		children = append(children, spot{in: s.in, value: v, path: s.path.Child(segment), steps: values.Extend(s.steps, step)})
	}
	switch v := s.content().(type) {
	case map[string]any:
		for _, name := range jsonv.Keys(v) {
			add(name, v[name], cty.GetAttrStep{Name: name})
		}
	case []any:
		for i, element := range v {
			add(strconv.Itoa(i), element, cty.IndexStep{Key: cty.NumberIntVal(int64(i))})
		}
	}
	if s.isTyped() && len(children) > 0 {
		i := 0
		values.Each(s.typed, func(step cty.PathStep, child cty.Value) {
			children[i].typed, children[i].steps[len(s.steps)] = child, step
			i++
		})
	}
	return children
}

// fold gives an attribute and its property one name.
func fold(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

// children pairs the members of p across documents by name, and its elements by identity.
func (p part) children() []part {
	var keys []string
	byKey := map[string]part{}
	identifier := p.identifier()
	for _, parent := range p {
		_, named := parent.content().(map[string]any)
		seen := map[string]int{}
		for _, child := range parent.children() {
			key := "." + fold(child.path[len(child.path)-1])
			if named && key == "."+parent.identifier {
				continue
			}
			if identity, ok := identify(child.value, identifier); ok && !named {
				if key = identity; slices.Contains(usualIdentifiers, identifier) {
					child.identifier = identifier
				}
			}
			seen[key]++
			key += "#" + strconv.Itoa(seen[key])
			if child.isAbsent() {
				continue
			}
			if byKey[key] == nil {
				keys = append(keys, key)
			}
			byKey[key] = append(byKey[key], child)
		}
	}
	parts := make([]part, len(keys))
	for i, key := range keys {
		parts[i] = byKey[key]
	}
	return parts
}

// identify returns what tells an element from its siblings: itself if it is a scalar, and
// otherwise its member of that folded name.
func identify(element any, member string) (string, bool) {
	switch element := element.(type) {
	case map[string]any:
		for _, name := range jsonv.Keys(element) {
			if fold(name) == member {
				return identify(element[name], "")
			}
		}
	case []any, nil:
	default:
		return jsonv.Key(element), true
	}
	return "", false
}

var usualIdentifiers = []string{"key", "name", "id"}

// identifier picks a member whose value differs among the elements of p in every document. Without
// one, objects are paired by position.
func (p part) identifier() string {
	candidates := slices.Clone(usualIdentifiers)
	var lists [][]any
	for _, s := range p {
		if list, _ := s.content().([]any); len(list) > 0 {
			lists = append(lists, list)
			first, _ := list[0].(map[string]any)
			for _, name := range jsonv.Keys(first) {
				candidates = append(candidates, fold(name))
			}
		}
	}
	for _, member := range candidates {
		if !slices.ContainsFunc(lists, func(list []any) bool { return !tellsApart(list, member) }) {
			return member
		}
	}
	return ""
}

func tellsApart(list []any, member string) bool {
	seen := map[string]bool{}
	for _, element := range list {
		identity, ok := identify(element, member)
		if !ok || seen[identity] {
			return false
		}
		seen[identity] = true
	}
	return true
}

// without returns the document's text with some spots removed. ok is false if it cannot be edited so.
func (d *document) without(spots []spot) (text string, ok bool) {
	if d.hcl != nil {
		edits := make([]config.Edit, len(spots))
		for i, s := range spots {
			edits[i] = config.Edit{Path: s.steps, Remove: true}
		}
		return d.hcl.Apply(edits...)
	}
	// A path maps to true if it is removed, and to false if it leads to one that is.
	removed := map[string]bool{}
	for _, s := range spots {
		for i := range s.path {
			if above := s.path[:i].String(); !removed[above] {
				removed[above] = false
			}
		}
		removed[s.path.String()] = true
	}
	return jsonv.Pretty(prune(d.value, nil, removed)) + "\n", true
}

func prune(v any, path jsonv.Path, removed map[string]bool) any {
	if _, touched := removed[path.String()]; !touched {
		return v
	}
	switch v := v.(type) {
	case map[string]any:
		kept := map[string]any{}
		for name, member := range v {
			if at := path.Child(name); !removed[at.String()] {
				kept[name] = prune(member, at, removed)
			}
		}
		return kept
	case []any:
		kept := []any{}
		for i, element := range v {
			if at := path.Child(strconv.Itoa(i)); !removed[at.String()] {
				kept = append(kept, prune(element, at, removed))
			}
		}
		return kept
	case string:
		inner, _ := nestedJSON(v)
		return jsonv.Compact(prune(inner, path, removed))
	}
	return v
}
