package awscc

import (
	"strings"
	"sync"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// hclLiteral keeps a JSON scalar from being read as a template.
var hclLiteral = strings.NewReplacer("${", "$${", "%{", "%%{")

var primitives = map[string]cty.Type{"boolean": cty.Bool, "integer": cty.Number, "number": cty.Number, "string": cty.String}

// shape gives a property its Terraform type, or fails where the provider has none for it.
func (g *generator) shape(chain jsonv.Path, p subschema, above parent) *Shape {
	s := g.anyShape(chain, p, above, 0)
	if g.failure == nil && !g.supports(s) {
		return g.unsupported(chain, p.Path, "is a "+s.text()+", a shape that the provider cannot express")
	}
	return s
}

func (g *generator) anyShape(chain jsonv.Path, p subschema, above parent, depth int) *Shape {
	const deepestCollection = 4
	patterns := p.Members("patternProperties")
	collection := func(of func(cty.Type) cty.Type, element subschema) *Shape {
		e := g.anyShape(chain, element, above, depth+1)
		return &Shape{Type: of(e.Type), Element: e, source: p, size: e.size, equivalents: e.equivalents}
	}
	if t, ok := primitives[p.kind]; ok {
		isTime := g.TimeType && p.Text("format") == "date-time" && t == cty.String
		return &Shape{Type: t, source: p, time: isTime, equivalents: isTime, pattern: sync.OnceValue(p.pattern)}
	}
	switch items, hasItems := p.Child("items"); {
	case depth > deepestCollection:
		return g.unsupported(chain, p.Path, "nests arrays or maps deeper than the provider can express")
	case p.kind == "array" && !hasItems:
		return g.unsupported(chain, p.Path, "is an array that does not say what its items are")
	case p.isSet():
		return collection(cty.Set, g.read(items))
	case p.kind == "array":
		element := g.read(items)
		if _, ok := g.arrayOfObjects(element); ok && g.DeepCollections && element.isSet() {
			// The provider looks for the objects' properties on the set itself, and finds none.
			e := g.object(chain, subschema{Node: element.Node}, above)
			return &Shape{Type: cty.List(e.Type), Element: e, source: p}
		}
		s := collection(cty.List, element)
		if e := s.Element; g.MapsAsLists && e.Type.IsMapType() && e.object() == nil {
			e.Type, e.mistyped = cty.List(e.Element.Type), true
			s.Type = cty.List(e.Type)
		}
		s.equivalents = s.equivalents || g.MultisetType && s.Unordered()
		return s
	case p.kind != "object" && p.kind != "":
		return g.unsupported(chain, p.Path, "has the type `"+p.kind+"`, which the provider does not know")
	case p.kind == "" && len(p.properties) == 0 && !g.UntypedIsJSON:
		return g.unsupported(chain, p.Path, "has no type")
	case len(patterns) > 0 && len(p.properties) > 0:
		return g.unsupported(chain, p.Path, "has both `properties` and `patternProperties`")
	case len(patterns) > 0:
		value := g.read(patterns[0])
		if inner, ok := g.arrayOfObjects(value); ok && g.DeepCollections {
			// The provider loses the array, and makes a map of its objects.
			value = inner
		}
		value.inMap = true
		return collection(cty.Map, value)
	case len(p.properties) > 0:
		return g.object(chain, p, above)
	case g.JSONStrings:
		return &Shape{Type: cty.String, JSON: true, Schemaless: true, equivalents: true}
	}
	return &Shape{Type: cty.Map(cty.String), Element: &Shape{Type: cty.String}, Schemaless: true}
}

// arrayOfObjects returns the items of an array that holds objects.
func (g *generator) arrayOfObjects(p subschema) (subschema, bool) {
	items, ok := p.Child("items")
	element := g.read(items)
	return element, ok && p.kind == "array" && len(element.properties) > 0
}

// supports reports whether the provider's generator has a case for this mix of collections.
func (g *generator) supports(s *Shape) bool {
	e := s.Element
	switch {
	case e == nil || s.Schemaless:
		return true
	case e.Schemaless:
		return g.DeepCollections && s.Type.IsListType()
	case e.Element == nil:
		return true
	case e.object() != nil || e.Element.Schemaless:
		return false
	case s.Type.IsMapType() && !e.Type.IsMapType():
		return e.Element.Element == nil
	case e.mistyped:
		return e.Element.Element == nil
	case s.Type.IsSetType() || e.Type.IsListType(), s.Type.IsListType() && e.Type.IsMapType() && !g.ListsOfMaps:
		return false
	}
	return g.DeepCollections && g.supports(e)
}

// object returns the object that the shape is or holds, or nil.
func (s *Shape) object() *schema.Object {
	if s.Element != nil {
		return s.Element.object()
	}
	return s.Object
}

func (s *Shape) text() string {
	switch {
	case s.Schemaless:
		return "schemaless object"
	case s.Type.IsListType():
		return "list of " + s.Element.text()
	case s.Type.IsSetType():
		return "set of " + s.Element.text()
	case s.Type.IsMapType():
		return "map of " + s.Element.text()
	}
	return s.Type.FriendlyName()
}

// describe gives an attribute its type.
func (s *Shape) describe(a *schema.Attribute) {
	a.Type, a.JSON, a.Nested = s.Type, s.JSON, s.object()
	switch {
	case a.Nested == nil:
		if s.Element != nil {
			s = s.Element
		}
		allowed, _ := s.source.Keys["enum"].([]any)
		for _, v := range allowed {
			a.Enum = append(a.Enum, hclLiteral.Replace(jsonv.Compact(v)))
		}
	case s.Type.IsListType():
		a.Nesting = schema.List
	case s.Type.IsSetType():
		a.Nesting = schema.Set
	case s.Type.IsMapType():
		a.Nesting = schema.Map
	default:
		a.Nesting = schema.Single
	}
}
