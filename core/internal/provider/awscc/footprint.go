package awscc

import (
	"reflect"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// ForOneRun returns a copy of r that notes which parts of its behaviour come into play. memory may be
// shared with other runs.
//
// Those listed here start as idle. The first group acts only through the schema that is generated, and
// the code that reads one of the second clears its mark. Any other is taken to matter always.
func (r *Resource) ForOneRun(memory Memory) *Resource {
	if r == nil {
		return nil
	}
	run := *r
	run.memory = memory
	run.idle = Behavior{
		JSONStrings: true, OwnID: true, Defaults: true, ReplaceIfConfigured: true, UntypedIsJSON: true, RelaxRequired: true,
		DeepCollections: true, ListsOfMaps: true, MapsAsLists: true, KeepNullState: true, OTelIsOneWord: true, ReadsAllOf: true,

		SetsReadWhole: true, ChecksTopLevel: true, MultisetType: true, TimeType: true, ResendWriteOnly: true, ArraysAsJSON: true,
		RemovesFirst: true, RemovesByNumber: true, LooksUpIdentifier: true, StringIdentifier: true,
	}
	return &run
}

// Footprint is what a finished run depended on in its release. Most releases differ only elsewhere, and
// need not be run to know what they do.
type Footprint struct {
	resource *Resource
	// used names the top-level attributes that had a value at some time.
	used map[string]bool
}

// Footprint takes every state, config and plan of a run, and every model that it read.
func (r *Resource) Footprint(objects []cty.Value, models []map[string]any, named []cty.Path) *Footprint {
	f := &Footprint{resource: r, used: map[string]bool{}}
	for _, a := range r.Schema.Attributes {
		f.used[a.Name] = slices.ContainsFunc(objects, func(v cty.Value) bool { return values.Present(v) && values.Present(v.GetAttr(a.Name)) }) ||
			slices.ContainsFunc(models, func(model map[string]any) bool { return model[a.Property] != nil }) ||
			slices.ContainsFunc(named, func(path cty.Path) bool { return len(path) > 0 && values.Name(path[0]) == a.Name })
	}
	return f
}

// Fits reports whether the run would have gone the same way with the type as another release has it.
func (f *Footprint) Fits(other *Resource) bool {
	r := f.resource
	if other == nil || other.Cloud != r.Cloud || other.TypeName != r.TypeName || len(other.LeftOut)+len(r.LeftOut) > 0 {
		return false
	}
	mine, theirs, idle := reflect.ValueOf(r.Behavior), reflect.ValueOf(other.Behavior), reflect.ValueOf(r.idle)
	for i := range idle.NumField() {
		if !idle.Field(i).Bool() && mine.Field(i).Bool() != theirs.Field(i).Bool() {
			return false
		}
	}
	return slices.Equal(r.IdentifierNames(), other.IdentifierNames()) &&
		slices.EqualFunc(r.Schema.Attributes, other.Schema.Attributes, func(a, b *schema.Attribute) bool {
			if !f.used[a.Name] {
				return reflect.DeepEqual(whenUnset(*a), whenUnset(*b))
			}
			return reflect.DeepEqual(a, b) && r.sameShape(r.fields[a].Shape, other, other.fields[b].Shape)
		})
}

// whenUnset drops what only a value of the attribute would show.
func whenUnset(a schema.Attribute) schema.Attribute {
	a.Type, a.Nested, a.Nesting, a.JSON, a.Enum = cty.NilType, nil, "", false, nil
	return a
}

// sameShape compares what the attributes of two shapes, which are equal, do not tell.
func (r *Resource) sameShape(a *Shape, other *Resource, b *Shape) bool {
	switch {
	case a.JSON != b.JSON, a.Schemaless != b.Schemaless, a.time != b.time, a.mistyped != b.mistyped, a.equivalents != b.equivalents,
		a.source.kind != b.source.kind, !slices.Equal(a.source.Path, b.source.Path):
		return false
	case a.Element != nil:
		return r.sameShape(a.Element, other, b.Element)
	case a.Object != nil:
		return slices.EqualFunc(a.Object.Attributes, b.Object.Attributes, func(x, y *schema.Attribute) bool {
			return r.sameShape(r.fields[x].Shape, other, other.fields[y].Shape)
		})
	}
	return true
}
