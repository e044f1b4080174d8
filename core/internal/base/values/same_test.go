package values

import (
	"testing"

	"github.com/zclconf/go-cty/cty"
)

// Same reads cty's private fields, so this also tells when an upgrade of cty has moved them.
func TestOnlyCopiesAreTheSame(t *testing.T) {
	a := cty.StringVal("a")
	for _, build := range []func() cty.Value{
		func() cty.Value { return cty.ListVal([]cty.Value{a}) },
		func() cty.Value { return cty.SetVal([]cty.Value{a}) },
		func() cty.Value { return cty.MapVal(map[string]cty.Value{"k": a}) },
		func() cty.Value { return cty.ObjectVal(map[string]cty.Value{"k": a}) },
	} {
		v := build()
		if held := cty.ObjectVal(map[string]cty.Value{"v": v}); !Same(v, held.GetAttr("v")) {
			t.Errorf("%#v is not the same as its copy", v)
		}
		for _, other := range []cty.Value{build(), cty.NullVal(v.Type()), cty.UnknownVal(v.Type()), a} {
			if Same(v, other) || Same(other, v) {
				t.Errorf("%#v is the same as %#v", v, other)
			}
		}
	}
}

func TestWhatIsNotChangedStaysTheSame(t *testing.T) {
	tags := tagSet("k")
	v := cty.ObjectVal(map[string]cty.Value{"tags": tags, "size": cty.NumberIntVal(1), "none": cty.NullVal(tags.Type())})
	for name, got := range map[string]cty.Value{
		"Map":           Map(v, func(_ cty.PathStep, child cty.Value) cty.Value { return child }),
		"With":          With(v, "tags", tags),
		"UnknownAsNull": UnknownAsNull(v),
	} {
		if !Same(got, v) {
			t.Errorf("%s made a new value", name)
		}
	}
	for name, changed := range map[string]cty.Value{
		"tags": tagSet("other"), "size": cty.NumberIntVal(2), "none": cty.UnknownVal(tags.Type()),
	} {
		mapped := Map(v, func(step cty.PathStep, child cty.Value) cty.Value {
			if Name(step) == name {
				return changed
			}
			return child
		})
		if !mapped.GetAttr(name).RawEquals(changed) || !mapped.RawEquals(With(v, name, changed)) {
			t.Errorf("a new %s gives %#v", name, mapped)
		}
		if got := UnknownAsNull(mapped); !got.RawEquals(cty.UnknownAsNull(mapped)) {
			t.Errorf("a new %s without unknowns gives %#v", name, got)
		}
	}
}

func TestSamePathAgreesWithCty(t *testing.T) {
	tags := cty.GetAttrPath("tags")
	paths := []cty.Path{
		nil, tags, tags.IndexInt(0), tags.IndexInt(1), Extend(tags, IndexStep(1)), Extend(tags, IndexStep(2)),
		tags.IndexString("1"), tags.GetAttr("1"), tags.Index(tagSet("k")), tags.IndexInt(1).GetAttr("key"),
	}
	for _, a := range paths {
		for _, b := range paths {
			if SamePath(a, b) != a.Equals(b) {
				t.Errorf("%#v and %#v", a, b)
			}
		}
	}
}
