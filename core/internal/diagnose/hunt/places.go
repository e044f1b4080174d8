package hunt

import (
	"fmt"
	"slices"

	"github.com/ccplay/ccplay/core/internal/aws/cfn"
	"github.com/ccplay/ccplay/core/internal/aws/model"
	"github.com/ccplay/ccplay/core/internal/aws/sample"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// The outermost mostPlaces of a type are tried, and up to mostListed where the schema singles some out.
const (
	mostPlaces = 120
	mostListed = 400
)

// place is an attribute, or the resource itself.
type place struct {
	// path is in the model and name in the configuration, both with every index left open.
	path      jsonv.Path
	name      string
	attribute *schema.Attribute
	shape     *awscc.Shape
	// within spells the collections on the way, and kind all that the provider and the service go by.
	within, kind string
}

// places lists the resource and then its attributes, outermost first. Strings, numbers and bools that
// the schema says nothing special of all behave alike, so one of each kind stands for the rest.
func (h *hunter) places() []place {
	s := h.service.Schema
	listed := slices.Concat(s.WriteOnly, s.CreateOnly, s.ConditionalCreateOnly)
	all, seen := []place{{shape: &awscc.Shape{Object: h.provider.Schema}}}, map[string]bool{}
	for i := 0; i < len(all); i++ {
		for _, p := range h.inside(all[i]) {
			p.kind = h.kindOf(p, all[i])
			isRepeat := seen[p.kind] && p.shape.Type.IsPrimitiveType() && !p.shape.JSON
			switch seen[p.kind] = true; {
			case isRepeat:
			case len(all) < mostPlaces, len(all) < mostListed && leadsTo(listed, p.path):
				all = append(all, p)
			default:
				h.Cut = true
			}
		}
	}
	return all
}

// inside lists the attributes that a user may set in a place's object, or in those that it holds.
func (h *hunter) inside(p place) []place {
	for ; p.shape.Element != nil; p.shape = p.shape.Element {
		p.path, p.name, p.within = p.path.Child(model.AnyIndex), p.name+"[*]", p.within+collection(p.shape)
	}
	if p.shape.Object == nil {
		return nil
	}
	if p.name != "" {
		p.name += "."
	}
	var found []place
	for _, a := range p.shape.Object.Attributes {
		if path := p.path.Child(a.Property); !a.ReadOnly() && !sample.IsListed(h.service.Schema.ReadOnly, path) {
			found = append(found, place{path: path, name: p.name + a.Name, attribute: a, shape: h.provider.Field(a).Shape, within: p.within})
		}
	}
	return found
}

func collection(s *awscc.Shape) string {
	switch {
	case s.Element == nil:
		return ""
	case s.Type.IsMapType():
		return "map "
	case s.Type.IsSetType():
		return "set "
	case s.Unordered():
		return "multiset "
	}
	return "list "
}

// kindOf is the same for places at which the same trials go the same way. One that the schema singles
// out is a kind of its own, but for create-only, which is common and which the provider heeds.
func (h *hunter) kindOf(p, parent place) string {
	s, a := h.service.Schema, p.attribute
	isWriteOnly := sample.IsListed(s.WriteOnly, p.path)
	if isWriteOnly && !sample.IsListed(s.WriteOnly, parent.path) || sample.IsListed(s.ConditionalCreateOnly, p.path) || a.HasDefault() {
		return p.name
	}
	// The provider treats a list by what its elements are.
	elements := ""
	switch {
	case a.Nested != nil:
		elements = fmt.Sprint(a.Nested.Get("key") != nil, slices.ContainsFunc(a.Nested.Attributes, (*schema.Attribute).HasDefault),
			slices.ContainsFunc(a.Nested.Attributes, func(inner *schema.Attribute) bool { return !inner.Required && !inner.NotNull }))
	case p.shape.Element != nil:
		elements = p.shape.Element.Type.FriendlyName()
	}
	return fmt.Sprint(p.within, "/", collection(p.shape), elements, p.shape.JSON, len(p.path) > 1, a.Required || a.NotNull, isWriteOnly,
		sample.IsListed(s.CreateOnly, p.path), a.Has(schema.RequiresReplace), leadsTo(s.WriteOnly, p.path), leadsTo(s.CreateOnly, p.path))
}

// leadsTo reports whether a listed path is this one, or lies under it.
func leadsTo(listed cfn.Paths, path jsonv.Path) bool {
	return slices.ContainsFunc(listed, func(l jsonv.Path) bool { return l.HasPrefix(path) })
}
