package service

import (
	"maps"
	"slices"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
)

// Node is a value in the document that a patch is changing. An element stays the same Node however
// far it moves, and a container is opened only when a path enters it.
type Node struct {
	// Initial is the value that the node began with.
	Initial any
	// Parent is nil for the root. Name is a member's name.
	Parent *Node
	Name   string
	// Origin is an element's index in its parent's initial value, and otherwise -1.
	Origin int
	// Live is true for what the live model had, and false for what the patch wrote.
	Live bool
	// Changed is true once the patch has changed something inside.
	Changed bool
	// Elements is what an opened array holds now, and Originals what it held at first.
	Elements, Originals []*Node

	members map[string]*Node
}

// IsArray reports whether the node is an array.
func (n *Node) IsArray() bool {
	_, ok := n.Initial.([]any)
	return ok
}

func (n *Node) open() {
	if n.members != nil || n.Originals != nil {
		return
	}
	switch v := n.Initial.(type) {
	case map[string]any:
		n.members = make(map[string]*Node, len(v))
		for name, member := range v {
			n.members[name] = &Node{Initial: member, Parent: n, Name: name, Origin: -1, Live: n.Live}
		}
	case []any:
		nodes := make([]Node, len(v))
		n.Originals = make([]*Node, len(v))
		for i, element := range v {
			nodes[i] = Node{Initial: element, Parent: n, Origin: i, Live: n.Live}
			n.Originals[i] = &nodes[i]
		}
		n.Elements = slices.Clone(n.Originals)
	}
}

// Value returns the node as it is now, sharing whatever the patch left alone.
func (n *Node) Value() any {
	switch {
	case !n.Changed:
		return n.Initial
	case n.IsArray():
		elements := make([]any, len(n.Elements))
		for i, element := range n.Elements {
			elements[i] = element.Value()
		}
		return elements
	}
	members := make(map[string]any, len(n.members))
	for name, member := range n.members {
		members[name] = member.Value()
	}
	return members
}

// Equals compares without building the node's value, so that its cost is bounded by that of v.
func (n *Node) Equals(v any) bool {
	if !n.Changed {
		return jsonv.Equal(n.Initial, v)
	}
	if n.IsArray() {
		elements, ok := v.([]any)
		return ok && slices.EqualFunc(n.Elements, elements, (*Node).Equals)
	}
	members, ok := v.(map[string]any)
	return ok && maps.EqualFunc(n.members, members, (*Node).Equals)
}
