package plan

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// node is a value as the framework holds it. Unlike in cty, a set keeps the order in which it
// arrived while its elements change, and several of the framework's faults come from that.
type node struct {
	// arrived is the value that the node was made from. It is all there is to a node that is not nested:
	// a plain attribute, or a nested one that is null or unknown.
	arrived cty.Value
	nested  bool
	// closed is the schema of a nested node's objects, until something looks inside and children is set.
	closed *schema.Object
	// settled marks a nested value inside which no default or modifier has anything to do.
	settled bool
	// altered is true once one of the children has been replaced.
	altered bool
	// children are an object's attributes, in schema order, or a collection's elements.
	children []*node
	// steps are set for a collection: indexes, map keys, or the set's elements as they arrived.
	steps []cty.PathStep
}

func leaf(v cty.Value) *node { return &node{arrived: v} }

// newNode takes the schema of the objects in v, which is nil for a plain attribute.
func newNode(s *schema.Object, v cty.Value) *node { return new(nodeOf(s, v)) }

func nodeOf(s *schema.Object, v cty.Value) node {
	if s == nil || !values.Present(v) {
		return node{arrived: v}
	}
	return node{arrived: v, nested: true, closed: s}
}

// open makes the children of a node, which may be nil, and returns them.
func (n *node) open() []*node {
	if n == nil {
		return nil
	}
	s := n.closed
	if s == nil {
		return n.children
	}
	var block []node
	if n.closed = nil; n.arrived.Type().IsObjectType() {
		block = make([]node, 0, len(s.Attributes))
		for _, a := range s.Attributes {
			block = append(block, nodeOf(a.Nested, n.arrived.GetAttr(a.Name)))
		}
	} else {
		block, n.steps = make([]node, 0, n.arrived.LengthInt()), make([]cty.PathStep, 0, n.arrived.LengthInt())
		values.Each(n.arrived, func(step cty.PathStep, element cty.Value) {
			block, n.steps = append(block, nodeOf(s, element)), append(n.steps, step)
		})
	}
	n.children = make([]*node, len(block))
	for i := range block {
		n.children[i] = &block[i]
	}
	return n.children
}

func (n *node) replace(i int, child *node) {
	n.altered = n.altered || child != n.children[i]
	n.children[i] = child
}

func (n *node) isAltered() bool {
	return n.altered || slices.ContainsFunc(n.children, (*node).isAltered)
}

// value converts back. s is the schema of the node's objects.
func (n *node) value(s *schema.Object) cty.Value {
	t := n.arrived.Type()
	switch {
	case !n.isAltered():
		return n.arrived
	case t.IsObjectType():
		attributes := make(map[string]cty.Value, len(s.Attributes))
		for i, a := range s.Attributes {
			attributes[a.Name] = n.children[i].value(a.Nested)
		}
		return cty.ObjectVal(attributes)
	case t.IsMapType():
		entries := make(map[string]cty.Value, len(n.children))
		for i, child := range n.children {
			entries[values.Name(n.steps[i])] = child.value(s)
		}
		return values.CollectMap(t, entries)
	}
	elements := make([]cty.Value, len(n.children))
	for i, child := range n.children {
		elements[i] = child.value(s)
	}
	return values.Collect(t, elements)
}

// A nil node is a value under a parent that is missing, which counts as null.
func (n *node) isNull() bool { return n == nil || !n.nested && n.arrived.IsNull() }

func (n *node) isUnknown() bool { return n != nil && !n.nested && !n.arrived.IsKnown() }

func (n *node) child(i int) *node {
	if i < 0 || i >= len(n.open()) {
		return nil
	}
	return n.children[i]
}

// partner returns the element that the framework pairs with another collection's element i: the
// one with its key in a map, and the one at its position otherwise.
func (n *node) partner(other *node, i int) *node {
	if n.open() != nil && other.arrived.Type().IsMapType() {
		return n.child(slices.IndexFunc(n.steps, func(step cty.PathStep) bool { return sameKey(step, other.steps[i]) }))
	}
	return n.child(i)
}

func sameKey(a, b cty.PathStep) bool { return values.Name(a) == values.Name(b) }

// elements returns a collection's elements, whether or not they are nested objects.
func (n *node) elements() []*node {
	if n.nested {
		return n.open()
	}
	var elements []*node
	for _, v := range values.Elements(n.arrived) {
		elements = append(elements, leaf(v))
	}
	return elements
}

func (n *node) equal(other *node) bool {
	switch {
	case n.isNull() || other.isNull():
		return n.isNull() == other.isNull()
	case !n.nested || !other.nested:
		return n.nested == other.nested && values.Equal(n.arrived, other.arrived)
	case n.closed != nil && other.closed != nil && values.Same(n.arrived, other.arrived):
		return true
	case len(n.open()) != len(other.open()):
		return false
	case n.arrived.Type().IsSetType():
		return sameElements(n.children, other.children)
	case n.arrived.Type().IsMapType() && !slices.EqualFunc(n.steps, other.steps, sameKey):
		return false
	}
	return slices.EqualFunc(n.children, other.children, (*node).equal)
}

// sameElements compares two collections in any order.
func sameElements(a, b []*node) bool {
	if len(a) != len(b) {
		return false
	}
	unused := slices.Clone(b)
	for _, element := range a {
		i := slices.IndexFunc(unused, element.equal)
		if i < 0 {
			return false
		}
		unused = values.Without(unused, i)
	}
	return true
}
