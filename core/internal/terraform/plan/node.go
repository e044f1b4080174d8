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
	// leaf is the value of a plain attribute, or of a nested one that is null or unknown.
	leaf   cty.Value
	nested bool
	// children are an object's attributes, in schema order, or a collection's elements.
	children []*node
	// keys are set for a collection: indexes, map keys, or the set's elements as they arrived.
	keys []cty.Value
	t    cty.Type
}

func leaf(v cty.Value) *node { return &node{leaf: v, t: v.Type()} }

func objectNode(s *schema.Object, v cty.Value) *node {
	if !values.Present(v) {
		return leaf(v)
	}
	n := &node{nested: true, t: s.Type, children: make([]*node, len(s.Attributes))}
	for i, a := range s.Attributes {
		n.children[i] = attributeNode(a, v.GetAttr(a.Name))
	}
	return n
}

func attributeNode(a *schema.Attribute, v cty.Value) *node {
	switch {
	case a.Nested == nil || !values.Present(v):
		return leaf(v)
	case a.Nesting == schema.Single:
		return objectNode(a.Nested, v)
	}
	n := &node{nested: true, t: a.Type}
	values.Each(v, func(step cty.PathStep, element cty.Value) {
		n.keys, n.children = append(n.keys, stepKey(step)), append(n.children, objectNode(a.Nested, element))
	})
	return n
}

// value converts back. s is the schema of the node's objects.
func (n *node) value(s *schema.Object) cty.Value {
	switch {
	case !n.nested:
		return n.leaf
	case n.t.IsObjectType():
		attributes := make(map[string]cty.Value, len(s.Attributes))
		for i, a := range s.Attributes {
			attributes[a.Name] = n.children[i].value(a.Nested)
		}
		return cty.ObjectVal(attributes)
	case n.t.IsMapType():
		entries := make(map[string]cty.Value, len(n.children))
		for i, child := range n.children {
			entries[n.keys[i].AsString()] = child.value(s)
		}
		return values.CollectMap(n.t, entries)
	}
	elements := make([]cty.Value, len(n.children))
	for i, child := range n.children {
		elements[i] = child.value(s)
	}
	return values.Collect(n.t, elements)
}

// A nil node is a value under a parent that is missing, which counts as null.
func (n *node) isNull() bool { return n == nil || !n.nested && n.leaf.IsNull() }

func (n *node) isUnknown() bool { return n != nil && !n.nested && !n.leaf.IsKnown() }

func (n *node) child(i int) *node {
	if n == nil || i < 0 || i >= len(n.children) {
		return nil
	}
	return n.children[i]
}

// partner returns the element that the framework pairs with another collection's element i: the
// one with its key in a map, and the one at its position otherwise.
func (n *node) partner(other *node, i int) *node {
	if n != nil && other.t.IsMapType() {
		return n.child(slices.IndexFunc(n.keys, other.keys[i].RawEquals))
	}
	return n.child(i)
}

// elements returns a collection's elements, whether or not they are nested objects.
func (n *node) elements() []*node {
	if n.nested {
		return n.children
	}
	var elements []*node
	for _, v := range values.Elements(n.leaf) {
		elements = append(elements, leaf(v))
	}
	return elements
}

func (n *node) equal(other *node) bool {
	switch {
	case n.isNull() || other.isNull():
		return n.isNull() == other.isNull()
	case !n.nested || !other.nested:
		return n.nested == other.nested && values.Equal(n.leaf, other.leaf)
	case n.t.IsSetType():
		return sameElements(n.children, other.children)
	case n.t.IsMapType() && !slices.EqualFunc(n.keys, other.keys, cty.Value.RawEquals):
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
		unused = slices.Delete(unused, i, i+1)
	}
	return true
}
