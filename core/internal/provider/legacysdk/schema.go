//go:build !nosdk

package legacysdk

import (
	"time"

	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// version turns schemas into the SDK's own, with that version's set hash.
type version struct{ v1 bool }

// resource declares what the SDK would print as s.
func (v version) resource(s *schema.Object) *sdk.Resource {
	r := v.body(s)
	if id := s.Get("id"); id != nil && id.Optional && id.Computed && id.Type == cty.String {
		delete(r.Schema, "id") // The SDK adds this one itself.
	}
	if timeouts := s.Get("timeouts"); timeouts != nil && timeouts.Nesting == schema.Single {
		delete(r.Schema, "timeouts")
		limit := func(name string) *time.Duration {
			if timeouts.Nested.Get(name) == nil {
				return nil
			}
			return sdk.DefaultTimeout(time.Minute)
		}
		r.Timeouts = &sdk.ResourceTimeout{Create: limit("create"), Read: limit("read"), Update: limit("update"), Delete: limit("delete"), Default: limit("default")}
	}
	return r
}

func (v version) body(s *schema.Object) *sdk.Resource {
	r := &sdk.Resource{Schema: map[string]*sdk.Schema{}}
	for _, a := range s.Attributes {
		r.Schema[a.Name] = v.attribute(a)
	}
	return r
}

func (v version) attribute(a *schema.Attribute) *sdk.Schema {
	var field *sdk.Schema
	if a.Block {
		field = &sdk.Schema{Type: sdk.TypeList, Elem: v.body(a.Nested), MinItems: a.MinItems, MaxItems: a.MaxItems}
		if a.Nesting == schema.Set {
			field.Type = sdk.TypeSet
		}
		field.Required, field.Optional = a.MinItems > 0, a.MinItems == 0
	} else {
		field = v.typed(a.Type, a)
		field.Required, field.Optional = a.Required, a.Optional
	}
	field.Computed, field.Sensitive, field.ForceNew = a.Computed, a.Sensitive, a.Has(schema.RequiresReplace)
	if a.HasDefault() {
		field.Default = native(a.Default, field)
	}
	if a.Equivalence != "" {
		field.DiffSuppressFunc = func(_, was, now string, _ *sdk.ResourceData) bool { return a.Equivalence.Holds(was, now) }
	}
	v.giveHash(field, a.HashKeys)
	return field
}

// typed declares a value of type t, which is or lies in the plain attribute a.
func (v version) typed(t cty.Type, a *schema.Attribute) *sdk.Schema {
	switch {
	case t == cty.String:
		return &sdk.Schema{Type: sdk.TypeString}
	case t == cty.Bool:
		return &sdk.Schema{Type: sdk.TypeBool}
	case t == cty.Number && a.Float:
		return &sdk.Schema{Type: sdk.TypeFloat}
	case t == cty.Number:
		return &sdk.Schema{Type: sdk.TypeInt}
	}
	field := &sdk.Schema{Type: sdk.TypeList}
	if t.IsSetType() {
		field.Type = sdk.TypeSet
	} else if t.IsMapType() {
		field.Type = sdk.TypeMap
	}
	if element := t.ElementType(); element.IsObjectType() {
		// A printed schema has no flags inside an object, so they follow those of the whole.
		body := &sdk.Resource{Schema: map[string]*sdk.Schema{}}
		for name, member := range element.AttributeTypes() {
			inner := v.typed(member, a)
			inner.Optional = a.Optional || a.Required
			inner.Computed = !inner.Optional
			body.Schema[name] = inner
		}
		field.Elem, field.ConfigMode = body, sdk.SchemaConfigModeAttr
	} else {
		field.Elem = v.typed(element, a)
	}
	v.giveHash(field, nil)
	return field
}

// native converts a known value to what provider code passes to d.Set. A set becomes a slice.
func native(v cty.Value, field *sdk.Schema) any {
	switch {
	case v.IsNull():
		return nil
	case field.Type == sdk.TypeString:
		return v.AsString()
	case field.Type == sdk.TypeBool:
		return v.True()
	case field.Type == sdk.TypeFloat:
		number, _ := v.AsBigFloat().Float64()
		return number
	case field.Type == sdk.TypeInt:
		number, _ := v.AsBigFloat().Int64()
		return int(number)
	case field.Type == sdk.TypeMap:
		entries := map[string]any{}
		for key, entry := range v.Elements() {
			entries[key.AsString()] = nativeElement(entry, field)
		}
		return entries
	}
	elements := []any{}
	for _, element := range v.Elements() {
		elements = append(elements, nativeElement(element, field))
	}
	return elements
}

func nativeElement(v cty.Value, collection *sdk.Schema) any {
	switch element := collection.Elem.(type) {
	case *sdk.Schema:
		return native(v, element)
	case *sdk.Resource:
		if !v.IsNull() {
			members := map[string]any{}
			for name, field := range element.Schema {
				members[name] = native(v.GetAttr(name), field)
			}
			return members
		}
	}
	return nil
}
