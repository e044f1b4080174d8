package awscc

import (
	"regexp"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/aws/cfn"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// Resource is one resource type as one range of releases has it.
type Resource struct {
	Behavior
	Cloud    *cfn.Resource
	TypeName string
	Schema   *schema.Object
	// LeftOut says why GenerateRest left each property out.
	LeftOut []Failure

	root   *Shape
	fields map[*schema.Attribute]*Field
	// properties is the provider's one flat table from attribute name to property name.
	properties map[string]string
	// idle marks the parts of Behavior that have made no difference to a run so far. See ForOneRun.
	idle   Behavior
	memory Memory
}

// Field ties an attribute to the property that it came from.
type Field struct {
	// Declared is the property as written. It is empty for the provider's own id.
	Declared cfn.Node
	Shape    *Shape
}

// Shape is the type of an attribute or of its elements, with what the provider checks of it.
type Shape struct {
	Type cty.Type
	// Element is set for a list, set or map, and Object for an object.
	Element *Shape
	Object  *schema.Object
	// JSON marks a string that holds JSON. Schemaless marks that, and the map of strings that
	// stood in its place in early releases.
	JSON, Schemaless bool

	source subschema
	time   bool
	// mistyped marks a map that has the type of a list.
	mistyped bool
	pattern  func() *regexp.Regexp
	// equivalents is true when the shape holds strings that can differ and yet count as the same.
	equivalents bool
	// size counts the attributes in the shape, as if none were shared.
	size int
}

// Field returns the origin of one of the resource's attributes.
func (r *Resource) Field(a *schema.Attribute) *Field { return r.fields[a] }

// child returns the shape one step down.
func (r *Resource) child(s *Shape, step cty.PathStep) *Shape {
	if attr, ok := step.(cty.GetAttrStep); ok {
		return r.fields[s.Object.Get(attr.Name)].Shape
	}
	return s.Element
}

// Unordered reports whether the shape is an array whose order the schema calls meaningless.
func (s *Shape) Unordered() bool {
	return s.source.kind == "array" && s.source.Keys["insertionOrder"] == false
}

// attribute returns the one that an object has for a property, or nil.
func (s *Shape) attribute(property string) *schema.Attribute {
	if s.Object == nil {
		return nil
	}
	if i := slices.IndexFunc(s.Object.Attributes, func(a *schema.Attribute) bool { return a.Property == property }); i >= 0 {
		return s.Object.Attributes[i]
	}
	return nil
}
