package cfn

import (
	"slices"
	"strconv"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
)

// Property is all that the schema says of one place in the model: the subschema there, then those
// that it refers to or offers as branches. It is empty where the schema says nothing.
type Property struct {
	resource *Resource
	Nodes    []Node
}

// At describes the value at a path in the model. An index may be written * or -.
func (r *Resource) At(path jsonv.Path) Property {
	p := r.gather([]Node{r.Root()})
	for _, segment := range path {
		p = p.Child(segment)
	}
	return p
}

func (r *Resource) gather(nodes []Node) Property {
	p, seen := Property{resource: r}, map[string]bool{}
	for i := 0; i < len(nodes); i++ {
		if key := nodes[i].Path.String(); !seen[key] {
			seen[key] = true
			p.Nodes = append(p.Nodes, nodes[i])
			nodes = append(nodes, r.branches(nodes[i])...)
		}
	}
	return p
}

// Child describes a member or an element. Any name is taken to match patternProperties.
func (p Property) Child(segment string) Property {
	_, err := strconv.Atoi(segment)
	isIndex := err == nil || segment == "*" || segment == "-"
	var nodes []Node
	for _, n := range p.Nodes {
		properties, _ := n.Child("properties")
		if member, ok := properties.Child(segment); ok {
			nodes = append(nodes, member)
		} else if items, ok := n.Child("items"); ok && isIndex {
			nodes = append(nodes, items)
		} else {
			nodes = append(nodes, n.Members("patternProperties")...)
		}
	}
	return p.resource.gather(nodes)
}

// Keyword returns the first value given for a keyword, or nil.
func (p Property) Keyword(keyword string) any {
	for _, n := range p.Nodes {
		if v, ok := n.Keys[keyword]; ok {
			return v
		}
	}
	return nil
}

// Description returns the property's description, or "".
func (p Property) Description() string {
	text, _ := p.Keyword("description").(string)
	return text
}

// Names lists the members that any branch declares.
func (p Property) Names() []string {
	var names []string
	for _, n := range p.Nodes {
		properties, _ := n.Keys["properties"].(map[string]any)
		names = append(names, jsonv.Keys(properties)...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Requires reports whether the value must have a member, whichever branch it follows.
func (p Property) Requires(name string) bool {
	return slices.ContainsFunc(p.Nodes, func(n Node) bool {
		optional := slices.Contains(n.Path, "oneOf") || slices.Contains(n.Path, "anyOf")
		return !optional && slices.Contains(Strings(n.Keys["required"]), name)
	})
}

// Unordered reports whether the schema says that the order of this array means nothing.
func (p Property) Unordered() bool { return p.Keyword("insertionOrder") == false }

// Paths is one of the schema's lists of properties, such as readOnlyProperties, each without its
// leading /properties. A segment * stands for any index.
type Paths []jsonv.Path

// Find returns the listed path that is path or lies above it.
func (l Paths) Find(path jsonv.Path) (jsonv.Path, bool) {
	for _, listed := range l {
		if len(listed) <= len(path) && slices.EqualFunc(listed, path[:len(listed)], func(a, b string) bool { return a == b || a == "*" }) {
			return listed, true
		}
	}
	return nil, false
}

// Covers reports whether path is listed or lies under a listed path.
func (l Paths) Covers(path jsonv.Path) bool {
	_, ok := l.Find(path)
	return ok
}

// Lists reports whether exactly this path is listed, with no meaning given to *.
func (l Paths) Lists(path jsonv.Path) bool {
	return slices.ContainsFunc(l, func(listed jsonv.Path) bool { return slices.Equal(listed, path) })
}
