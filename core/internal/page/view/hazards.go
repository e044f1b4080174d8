package view

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/provider/declared"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// hazards lists the known ways for the attributes of s to go wrong on an SDK.
func hazards(s *schema.Object, sdk declared.SDK) []report.Note {
	var notes []report.Note
	var visit func(prefix string, s *schema.Object, repeated bool)
	visit = func(prefix string, s *schema.Object, repeated bool) {
		for _, a := range s.Attributes {
			texts := frameworkHazards(a, repeated)
			if sdk.IsLegacy() {
				texts = legacyHazards(a, sdk == declared.SDKv1)
			}
			for _, text := range texts {
				notes = append(notes, report.Note{Path: prefix + a.Name, Text: text})
			}
			if a.Nested != nil {
				visit(prefix+a.Name+".", a.Nested, repeated || a.Nesting == schema.List || a.Nesting == schema.Set)
			}
		}
	}
	visit("", s, false)
	return notes
}

// frameworkHazards is told whether a lies in a list or set.
func frameworkHazards(a *schema.Attribute, repeated bool) (texts []string) {
	if a.Optional && a.Computed && a.Type.IsMapType() {
		texts = append(texts, "Once this map is configured, any key that the API adds is an inconsistent result.")
	}
	if repeated && a.Has(schema.UseStateForUnknown) {
		texts = append(texts, "`UseStateForUnknown` copies by position here, so it can take another element's value.")
	}
	if a.Computed && a.Has(schema.RequiresReplace) && !a.Has(schema.UseStateForUnknown) && !a.Has(schema.UseNonNullState) && !a.HasDefault() {
		texts = append(texts, "When it is not configured, any other change makes it unknown and forces a replacement.")
	}
	if a.Nesting == schema.Set && slices.ContainsFunc(a.Nested.Attributes, (*schema.Attribute).HasDefault) {
		texts = append(texts, "Defaults inside a set can overwrite configured values, since an element's config is found by its whole value.")
	}
	return texts
}

func legacyHazards(a *schema.Attribute, v1 bool) (texts []string) {
	if !a.Type.IsSetType() || !a.Type.ElementType().IsObjectType() {
		return nil
	}
	has := func(test func(*schema.Attribute) bool) bool {
		if a.Nested == nil {
			return test(a)
		}
		return slices.ContainsFunc(a.Nested.Attributes, test)
	}
	readOnly := func(a *schema.Attribute) bool { return a.Computed && !a.Optional && !a.Block }
	configurable := has(func(a *schema.Attribute) bool { return !readOnly(a) })
	switch {
	case a.Type.ElementType().Equals(cty.EmptyObject):
		return []string{"Its elements have no attributes, so `d.Set` crashes the provider."}
	case len(a.HashKeys) > 0:
	case !configurable && v1:
		texts = append(texts, "Every attribute is computed, so on SDK v1 all elements hash alike and only one is kept.")
	case configurable && has(readOnly):
		texts = append(texts, "Elements that differ only in computed attributes hash alike, and only one is kept.")
	}
	if has(func(a *schema.Attribute) bool {
		return a.Type == cty.String && a.Optional && !a.Computed && !a.HasDefault()
	}) {
		texts = append(texts, "Omitted strings are stored as `\"\"` and planned as null, so untouched elements are shown as removed and added.")
	}
	return texts
}

// starter returns a config's value that sets only what s requires.
func starter(s *schema.Object) cty.Value {
	attributes := map[string]cty.Value{}
	for _, a := range s.Attributes {
		v := values.Zero(a.Type)
		switch {
		case !a.Required && !a.Block:
			v = cty.NullVal(a.Type)
		case a.Nesting == schema.Single && !a.Block:
			v = starter(a.Nested)
		case a.Block && a.MinItems > 0 && (a.Nesting == schema.List || a.Nesting == schema.Set):
			v = values.Collect(a.Type, []cty.Value{starter(a.Nested)})
		case a.Type == cty.String:
			v = cty.StringVal("example")
		}
		attributes[a.Name] = v
	}
	return cty.ObjectVal(attributes)
}
