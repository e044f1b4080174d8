package trace

import (
	"fmt"
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/provider/declared"
	"github.com/ccplay/ccplay/core/internal/provider/legacysdk"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// The documents from which the legacy SDK builds sets.
const (
	FromResult = "result"
	FromConfig = "config"
	FromState  = "state"
)

// HashedSet is one set as the legacy SDK builds it from one document.
type HashedSet struct {
	Source    string
	Path      cty.Path
	Attribute *schema.Attribute
	// nested is true when the set lies in another one.
	nested   bool
	Elements []cty.Value
	Trace    report.SetTrace
	// Current is the version of Trace that the scenario runs, and Lost the indexes of the elements
	// that it drops although they differ from the one that it keeps.
	Current report.SetVersion
	Lost    []int
}

// hashSets hashes every set that the legacy SDK meets on the trip.
func (t *Trace) hashSets() []*HashedSet {
	if !t.Declared.SDK.IsLegacy() || t.Change == nil {
		return nil
	}
	var sets []*HashedSet
	var visit func(source string, path cty.Path, a *schema.Attribute, v cty.Value, nested bool)
	visit = func(source string, path cty.Path, a *schema.Attribute, v cty.Value, nested bool) {
		if a.Type.IsSetType() && values.Present(v) && v.LengthInt() > 0 && v.IsWhollyKnown() {
			set := &HashedSet{Source: source, Path: path, Attribute: a, nested: nested, Elements: values.Elements(v)}
			if set.hash(t.Declared.SDK) {
				sets = append(sets, set)
			}
		}
		values.Each(v, func(step cty.PathStep, child cty.Value) {
			if !child.Type().IsPrimitiveType() {
				visit(source, values.Extend(path, step), inside(a, step), child, nested || a.Type.IsSetType())
			}
		})
	}
	root := &schema.Attribute{Type: t.Schema.Type, Nested: t.Schema}
	if t.Declared.Returned != nil && t.Declared.Given != nil {
		visit(FromResult, nil, root, t.Declared.Given.Listed, false)
	}
	// The SDK takes the proposed state for its config.
	for _, a := range t.Schema.Attributes {
		path, proposed, prior := cty.GetAttrPath(a.Name), t.Change.Proposed.GetAttr(a.Name), values.Attr(t.Change.Prior, a.Name)
		if !values.Equal(proposed, prior) {
			visit(FromConfig, path, a, proposed, false)
		}
		visit(FromState, path, a, prior, false)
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

// Typed returns v, in which lists may stand for sets, as a value of type t.
func Typed(v cty.Value, t cty.Type) cty.Value {
	if converted, err := convert.Convert(v, t); err == nil {
		return converted
	}
	return v
}

// identity is text that two elements share when the SDK loses nothing by keeping only one.
func (s *HashedSet) identity(i int) string {
	return values.ZeroFilledText(Typed(s.Elements[i], s.Attribute.Type.ElementType()))
}

// hash fills in the trace, and reports whether the version that runs can hash the set at all.
func (s *HashedSet) hash(sdk declared.SDK) bool {
	s.Trace.Path = schema.PathText(s.Path)
	for _, element := range s.Elements {
		s.Trace.Elements = append(s.Trace.Elements, values.Text(element))
	}
	for _, name := range []declared.SDK{declared.SDKv1, declared.SDKv2} {
		version := report.SetVersion{SDK: string(name), Current: name == sdk}
		for _, in := range legacysdk.Insert(s.Attribute, s.Elements, name == declared.SDKv1) {
			version.Insertions = append(version.Insertions, report.Insertion{Text: in.Text, Hash: in.Hash, Collides: in.Collides})
		}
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
					s.Lost = append(s.Lost, i)
				}
			}
		}
		if version.Current {
			s.Current = version
		}
		if version.Insertions != nil {
			s.Trace.Versions = append(s.Trace.Versions, version)
		}
	}
	return s.Current.Insertions != nil
}

// Differing names the attributes in which two elements differ to the SDK.
func (s *HashedSet) Differing(i, j int) []string {
	t := s.Attribute.Type.ElementType()
	if !t.IsObjectType() {
		return nil
	}
	a, b := Typed(s.Elements[i], t), Typed(s.Elements[j], t)
	return slices.DeleteFunc(jsonv.Keys(t.AttributeTypes()), func(name string) bool {
		return values.ZeroFilledText(values.Attr(a, name)) == values.ZeroFilledText(values.Attr(b, name))
	})
}

// Overruled reports whether the SDK stores the planned set in place of this one from the result.
func (t *Trace) Overruled(s *HashedSet) bool {
	if s.Source != FromResult || s.nested {
		return false
	}
	planned := values.At(t.Change.Planned, s.Path)
	return values.Present(planned) && planned.IsWhollyKnown()
}
