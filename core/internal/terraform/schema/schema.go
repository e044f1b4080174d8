// Package schema defines the provider schema that awscc and every other provider share.
package schema

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/values"
)

// Nesting says how an attribute or block holds its nested objects.
type Nesting string

// The nesting modes, named as Terraform prints them. A plain attribute has none.
const (
	Single Nesting = "single"
	List   Nesting = "list"
	Set    Nesting = "set"
	Map    Nesting = "map"
)

// Object is a resource, a block's body or a nested attribute's element. It is immutable once
// built, and may be shared by several attributes.
type Object struct {
	// Attributes holds attributes and blocks alike, sorted by name.
	Attributes []*Attribute
	Type       cty.Type
}

// NewObject builds an Object and derives the Type of each attribute that has Nested.
func NewObject(attributes []*Attribute) *Object {
	slices.SortFunc(attributes, func(a, b *Attribute) int { return strings.Compare(a.Name, b.Name) })
	types := make(map[string]cty.Type, len(attributes))
	for _, a := range attributes {
		if a.Nested != nil {
			a.Type = a.Nesting.Of(a.Nested.Type)
		}
		types[a.Name], a.step = a.Type, cty.GetAttrStep{Name: a.Name}
	}
	return &Object{Attributes: attributes, Type: cty.Object(types)}
}

// Of returns the type of a value that holds elements in this way.
func (n Nesting) Of(element cty.Type) cty.Type {
	switch n {
	case List:
		return cty.List(element)
	case Set:
		return cty.Set(element)
	case Map:
		return cty.Map(element)
	default:
		return element
	}
}

// Get returns the attribute or block of that name, or nil. A nil Object has none.
func (o *Object) Get(name string) *Attribute {
	if o == nil {
		return nil
	}
	i, ok := slices.BinarySearchFunc(o.Attributes, name, func(a *Attribute, name string) int {
		return strings.Compare(a.Name, name)
	})
	if !ok {
		return nil
	}
	return o.Attributes[i]
}

// At returns the innermost attribute that path lies in, or nil when it lies in none.
func (o *Object) At(path cty.Path) *Attribute {
	var found *Attribute
	for _, step := range path {
		if step, ok := step.(cty.GetAttrStep); ok && o != nil {
			if found = o.Get(step.Name); found == nil {
				return nil
			}
			o = found.Nested
		}
	}
	return found
}

// UpToSet cuts a path before its first set element, which neither the plugin protocol nor
// ignore_changes can name.
func (o *Object) UpToSet(path cty.Path) cty.Path {
	for i := range path {
		if a := o.At(path[:i+1]); a != nil && a.Type.IsSetType() {
			return path[:i+1]
		}
	}
	return path
}

// Attribute is a plain attribute, a nested attribute or a block.
type Attribute struct {
	Name string
	Type cty.Type
	// Nested and Nesting are set for a nested attribute and for a block.
	Nested  *Object
	Nesting Nesting
	Block   bool
	// MinItems and MaxItems bound a block's count; 0 means no bound.
	MinItems, MaxItems int

	Required, Optional, Computed, Sensitive bool
	// NotNull marks an optional attribute that must be set wherever its parent is.
	NotNull bool

	Description string
	// Property is the CloudFormation name, and Enum the values that the schema allows, as HCL.
	Property string
	Enum     []string
	// JSON marks a string that holds a JSON document.
	JSON bool

	// Default is the provider's static default, or cty.NilVal.
	Default cty.Value
	// Modifiers are the plan modifiers, in the order in which they run.
	Modifiers []Modifier
	// Equivalence says which strings another provider takes for the same.
	Equivalence Equivalence
	// Float and HashKeys matter to the legacy SDK alone: a number is TypeFloat and not TypeInt,
	// and a set hashes only the attributes named.
	Float    bool
	HashKeys []string

	step cty.PathStep
}

// Step returns the step that leads to the attribute from its object.
func (a *Attribute) Step() cty.PathStep { return a.step }

// HasDefault reports whether the attribute has a static default.
func (a *Attribute) HasDefault() bool { return a.Default.Type() != cty.NilType }

// Has reports whether the attribute has a plan modifier of that kind.
func (a *Attribute) Has(kind ModifierKind) bool {
	return slices.ContainsFunc(a.Modifiers, func(m Modifier) bool { return m.Kind == kind })
}

// Modifier is one plan modifier. Value is its argument, for the kinds that take one.
type Modifier struct {
	Kind  ModifierKind
	Value cty.Value
}

// ModifierKind names a plan modifier's rule.
type ModifierKind int

// The plan modifiers.
const (
	// UseStateForUnknown replaces an unknown with the prior value, even a null one.
	UseStateForUnknown ModifierKind = iota
	// UseNonNullState is UseStateForUnknown, except that a null prior value stays unknown.
	UseNonNullState
	// RequiresReplace replaces the resource when the value changes. It is the SDK's ForceNew too.
	RequiresReplace
	// RequiresReplaceIfConfigured is RequiresReplace, unless the config leaves the value null.
	RequiresReplaceIfConfigured
	// Multiset keeps the prior list when the planned one has the same elements in any order.
	Multiset
	// DefaultForUnknown replaces an unknown with Value.
	DefaultForUnknown
	// AddKeys adds the entries of the map Value to a planned map; a null entry is added as unknown.
	AddKeys
	// MakeUnknown plans the value as unknown.
	MakeUnknown
)

// ReadOnly reports whether only the provider may set the attribute.
func (a *Attribute) ReadOnly() bool { return a.Computed && !a.Optional && !a.Required && !a.Block }

// WithEmptyBlocks stores a null collection of blocks as an empty one, as Terraform does.
func (o *Object) WithEmptyBlocks(object cty.Value) cty.Value {
	if !slices.ContainsFunc(o.Attributes, func(a *Attribute) bool { return a.Block }) {
		return object
	}
	return values.Map(object, func(step cty.PathStep, v cty.Value) cty.Value {
		switch a := o.Get(values.Name(step)); {
		case !a.Block:
			return v
		case a.Nesting == Single:
			return a.Nested.WithEmptyBlocks(v)
		case v.IsNull():
			return values.Zero(a.Type)
		case !slices.ContainsFunc(a.Nested.Attributes, func(inner *Attribute) bool { return inner.Block }):
			return v // Rebuilding a large set is slow.
		default:
			return values.Map(v, func(_ cty.PathStep, block cty.Value) cty.Value { return a.Nested.WithEmptyBlocks(block) })
		}
	})
}
