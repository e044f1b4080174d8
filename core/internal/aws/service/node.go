package service

import (
	"slices"
	"strconv"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
)

// node is a value in the document that a patch is changing. An element stays the same node however
// far it moves, and a container is opened only when a path enters it.
type node struct {
	// initial is the value that the node began with, and believed what the patch takes that to be.
	initial, believed any
	place             *place
	// home is the node's path in the live model. It is nil for the root and for what the patch wrote.
	home jsonv.Path
	// origin is an element's index before the patch, or -1.
	origin        int
	live, changed bool
	// label is made on first use, from initial, so that it stays the same through the patch.
	label string

	members map[string]*node
	array   *array
}

// array is an opened array.
type array struct {
	elements []*node
	// aimed holds the element that each index of the patch was worked out for. An element that the
	// live array lacks is a node that never enters elements.
	aimed []*node
	// labelled is true once labelMember holds the member that tells the elements apart.
	labelled    bool
	labelMember string
}

func written(v any, at *place) *node { return &node{initial: v, place: at, origin: -1} }

func (n *node) open() {
	if n.members != nil || n.array != nil {
		return
	}
	child := func(v any, name, segment string) *node {
		c := written(v, n.place.child(name))
		if c.live = n.live; c.live {
			c.home = n.home.Child(segment)
		}
		return c
	}
	switch v := n.initial.(type) {
	case map[string]any:
		believed, _ := n.believed.(map[string]any)
		n.members = make(map[string]*node, len(v))
		for name, member := range v {
			n.members[name] = child(member, name, name)
			n.members[name].believed = believed[name]
		}
	case []any:
		elements := make([]*node, len(v))
		for i, element := range v {
			elements[i] = child(element, anyIndex, strconv.Itoa(i))
			elements[i].origin = i
		}
		n.array = &array{elements: elements, aimed: n.aim(v, elements)}
	}
}

func (n *node) aim(values []any, elements []*node) []*node {
	believed, ok := n.believed.([]any)
	if !ok {
		return slices.Clone(elements)
	}
	aimed := make([]*node, len(believed))
	for i, j := range n.place.pair(believed, values).joinRest().partner {
		if j < 0 {
			aimed[i] = written(believed[i], n.place.child(anyIndex))
		} else {
			aimed[i] = elements[j]
			aimed[i].believed = believed[i]
		}
	}
	return aimed
}

// value returns the node as JSON, sharing whatever the patch left alone.
func (n *node) value() any {
	switch {
	case !n.changed:
		return n.initial
	case n.array != nil:
		elements := make([]any, len(n.array.elements))
		for i, element := range n.array.elements {
			elements[i] = element.value()
		}
		return elements
	default:
		members := make(map[string]any, len(n.members))
		for name, member := range n.members {
			members[name] = member.value()
		}
		return members
	}
}

// measure counts the values in v and how deeply they nest.
func measure(v any) (size, depth int) {
	add := func(child any) {
		s, d := measure(child)
		size, depth = size+s, max(depth, d+1)
	}
	switch v := v.(type) {
	case map[string]any:
		for _, member := range v {
			add(member)
		}
	case []any:
		for _, element := range v {
			add(element)
		}
	}
	return size + 1, depth
}
