package declared

import (
	"fmt"
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// The documents from which the legacy SDK builds sets.
const (
	fromResult = "result"
	fromConfig = "config"
	fromState  = "state"
)

// tracedSet is one set as the legacy SDK builds it from one document.
type tracedSet struct {
	source    string
	path      cty.Path
	attribute *schema.Attribute
	// nested is true when the set lies in another one.
	nested   bool
	elements []cty.Value
	trace    report.SetTrace
	// current is the version of trace that the scenario runs, and lost the indexes of the elements
	// that it drops although they differ from the one that it keeps.
	current report.SetVersion
	lost    []int
}

// traceSets hashes every set that the legacy SDK meets on the trip.
func (r *run) traceSets() []*tracedSet {
	if !r.legacy || r.change == nil {
		return nil
	}
	var sets []*tracedSet
	var visit func(source string, path cty.Path, a *schema.Attribute, v cty.Value, nested bool)
	visit = func(source string, path cty.Path, a *schema.Attribute, v cty.Value, nested bool) {
		if a.Type.IsSetType() && values.Present(v) && v.LengthInt() > 0 && v.IsWhollyKnown() {
			set := &tracedSet{source: source, path: path, attribute: a, nested: nested, elements: v.AsValueSlice()}
			if set.hash(r.scenario.SDK) {
				sets = append(sets, set)
			}
		}
		values.Each(v, func(step cty.PathStep, child cty.Value) {
			if !child.Type().IsPrimitiveType() {
				visit(source, values.Extend(path, step), inside(a, step), child, nested || a.Type.IsSetType())
			}
		})
	}
	root := &schema.Attribute{Type: r.schema.Type, Nested: r.schema}
	if r.result != nil && !r.derivedResult {
		visit(fromResult, nil, root, r.result.listed, false)
	}
	// The SDK takes the proposed state for its config.
	for _, a := range r.schema.Attributes {
		path, proposed, prior := cty.GetAttrPath(a.Name), r.change.Proposed.GetAttr(a.Name), values.Attr(r.change.Prior, a.Name)
		if !values.Equal(proposed, prior) {
			visit(fromConfig, path, a, proposed, false)
		}
		visit(fromState, path, a, prior, false)
	}
	return sets
}

// inside describes the part of a's value that step leads to. Within a plain attribute, where the
// schema has no entry, that part inherits a's flags.
func inside(a *schema.Attribute, step cty.PathStep) *schema.Attribute {
	inner := &schema.Attribute{Nested: a.Nested, Required: a.Required, Optional: a.Optional, Computed: a.Computed, Float: a.Float}
	switch {
	case !a.Type.IsObjectType():
		inner.Type = a.Type.ElementType()
	case a.Nested != nil:
		return a.Nested.Get(values.Name(step))
	default:
		inner.Type = a.Type.AttributeType(values.Name(step))
	}
	return inner
}

// typed returns v, in which lists may stand for sets, as a value of type t.
func typed(v cty.Value, t cty.Type) cty.Value {
	if converted, err := convert.Convert(v, t); err == nil {
		return converted
	}
	return v
}

// identity is text that two elements share when the SDK loses nothing by keeping only one.
func (s *tracedSet) identity(i int) string {
	return blurred(typed(s.elements[i], s.attribute.Type.ElementType()))
}

// hash fills in the trace, and reports whether the version that runs can hash the set at all.
func (s *tracedSet) hash(sdk string) bool {
	s.trace.Path = schema.PathText(s.path)
	for _, element := range s.elements {
		s.trace.Elements = append(s.trace.Elements, values.Text(element))
	}
	for _, name := range []string{scenario.SDKv1, scenario.SDKv2} {
		version := report.SetVersion{SDK: name, Current: name == sdk, Insertions: insert(s.attribute, s.elements, name == scenario.SDKv1)}
		for i := range version.Insertions {
			switch in := &version.Insertions[i]; {
			case in.Collides < 0:
				version.Kept++
				in.Summary = fmt.Sprintf("Element %d has a new hash, so it is kept.", i+1)
			case s.identity(i) == s.identity(in.Collides):
				in.Summary = fmt.Sprintf("Element %d is the same as element %d to the SDK, so they merge.", i+1, in.Collides+1)
			default:
				in.Summary = fmt.Sprintf("Element %d has the hash of element %d, so it is lost.", i+1, in.Collides+1)
				if version.Current {
					s.lost = append(s.lost, i)
				}
			}
		}
		if version.Current {
			s.current = version
		}
		if version.Insertions != nil {
			s.trace.Versions = append(s.trace.Versions, version)
		}
	}
	return s.current.Insertions != nil
}

// differing names the attributes in which two elements differ to the SDK.
func (s *tracedSet) differing(i, j int) []string {
	t := s.attribute.Type.ElementType()
	if !t.IsObjectType() {
		return nil
	}
	a, b := typed(s.elements[i], t), typed(s.elements[j], t)
	return slices.DeleteFunc(jsonv.Keys(t.AttributeTypes()), func(name string) bool {
		return blurred(values.Attr(a, name)) == blurred(values.Attr(b, name))
	})
}

// overruled reports whether the SDK stores the planned set in place of this one from the result.
func (r *run) overruled(s *tracedSet) bool {
	if s.source != fromResult || s.nested {
		return false
	}
	planned := values.At(r.change.Planned, s.path)
	return values.Present(planned) && planned.IsWhollyKnown()
}
