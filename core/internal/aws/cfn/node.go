package cfn

import (
	"strconv"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
)

// Node is one subschema as written, and its place in the schema document.
type Node struct {
	Path jsonv.Path
	Keys map[string]any
}

// Root is the subschema of the whole model.
func (r *Resource) Root() Node { return Node{Keys: r.Document} }

// Name is the last segment of the node's path: for a property, its name.
func (n Node) Name() string { return n.Path[len(n.Path)-1] }

// Text returns a keyword's string, or "".
func (n Node) Text(keyword string) string {
	text, _ := n.Keys[keyword].(string)
	return text
}

// Child returns the subschema under a keyword such as items.
func (n Node) Child(keyword string) (Node, bool) {
	keys, ok := n.Keys[keyword].(map[string]any)
	return Node{Path: n.Path.Child(keyword), Keys: keys}, ok
}

// Members returns the subschemas under a keyword that holds several: by name for one such as
// properties, and in order for one such as oneOf.
func (n Node) Members(keyword string) []Node {
	var nodes []Node
	add := func(name string, v any) {
		if keys, ok := v.(map[string]any); ok {
			nodes = append(nodes, Node{Path: n.Path.Child(keyword).Child(name), Keys: keys})
		}
	}
	switch members := n.Keys[keyword].(type) {
	case map[string]any:
		for _, name := range jsonv.Keys(members) {
			add(name, members[name])
		}
	case []any:
		for i, member := range members {
			add(strconv.Itoa(i), member)
		}
	}
	return nodes
}

// Strings returns the strings of a keyword's value, which is one string or an array.
func Strings(v any) []string {
	elements, ok := v.([]any)
	if !ok {
		elements = []any{v}
	}
	var texts []string
	for _, element := range elements {
		if text, ok := element.(string); ok {
			texts = append(texts, text)
		}
	}
	return texts
}

// branches returns the other subschemas that describe the same value as n.
func (r *Resource) branches(n Node) []Node {
	var nodes []Node
	if target, ok := r.Resolve(n.Text("$ref")); ok {
		nodes = append(nodes, target)
	}
	for _, keyword := range []string{"allOf", "oneOf", "anyOf"} {
		nodes = append(nodes, n.Members(keyword)...)
	}
	return nodes
}
