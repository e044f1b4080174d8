//go:build !nosdk

package legacysdk

import (
	"bytes"
	"slices"
	"strconv"

	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// giveHash sets the hash function of a set, where it is not v2's default.
func (v version) giveHash(field *sdk.Schema, keys []string) {
	if field.Type == sdk.TypeSet && (v.v1 || len(keys) > 0) {
		serialize := v.serializer(field, keys)
		field.Set = func(element any) int { return sdk.HashString(serialize(element)) }
	}
}

// serializer returns the function that gives the text which a set hashes for an element. It always
// runs the SDK's own serialiser. For v1 and for a custom hash, that sees fewer attributes.
func (v version) serializer(set *sdk.Schema, keys []string) func(element any) string {
	element := set.Elem
	if body, ok := element.(*sdk.Resource); ok && len(keys) > 0 {
		chosen := &sdk.Resource{Schema: map[string]*sdk.Schema{}}
		for _, key := range keys {
			field := *body.Schema[key]
			field.Optional = true
			chosen.Schema[key] = &field
		}
		element = chosen
	}
	if v.v1 {
		element = withoutComputed(element)
	}
	return func(value any) string {
		if v.v1 {
			value = spellMapBools(value, element)
		}
		var text bytes.Buffer
		switch element := element.(type) {
		case *sdk.Resource:
			sdk.SerializeResourceForHash(&text, value, element)
		case *sdk.Schema:
			sdk.SerializeValueForHash(&text, value, element)
		}
		return text.String()
	}
}

// withoutComputed drops what v1 never hashes: every attribute that a config cannot set. v2 keeps
// them where a block has nothing else.
func withoutComputed(element any) any {
	switch element := element.(type) {
	case *sdk.Schema:
		field := *element
		field.Elem = withoutComputed(field.Elem)
		return &field
	case *sdk.Resource:
		body := &sdk.Resource{Schema: map[string]*sdk.Schema{}}
		for name, field := range element.Schema {
			if field.Optional || field.Required {
				body.Schema[name], _ = withoutComputed(field).(*sdk.Schema)
			}
		}
		return body
	}
	return nil
}

// spellMapBools writes each bool in a map as a word, as v1 hashes it. v2 panics on one.
func spellMapBools(value, element any) any {
	field, _ := element.(*sdk.Schema)
	each := func(elements []any) []any {
		elements = slices.Clone(elements)
		for i := range elements {
			elements[i] = spellMapBools(elements[i], field.Elem)
		}
		return elements
	}
	switch value := value.(type) {
	case []any:
		return each(value)
	case *sdk.Set:
		return sdk.NewSet(value.F, each(value.List()))
	case map[string]any:
		members := make(map[string]any, len(value))
		for key, member := range value {
			if body, ok := element.(*sdk.Resource); ok {
				if inner := body.Schema[key]; inner != nil {
					member = spellMapBools(member, inner)
				}
			} else if flag, ok := member.(bool); ok {
				member = strconv.FormatBool(flag)
			}
			members[key] = member
		}
		return members
	}
	return value
}

// Insert puts known elements into the set a one by one, as d.Set does, and returns the text and
// hash of each. It returns nil when the SDK panics on them.
func Insert(a *schema.Attribute, elements []cty.Value, v1 bool) (insertions []Insertion) {
	v := version{v1}
	failure := guarded(func() {
		set := v.attribute(a)
		serialize := v.serializer(set, a.HashKeys)
		first := map[uint32]int{}
		for i, element := range elements {
			text := serialize(asStored(set, nativeElement(element, set)))
			insertion := Insertion{Text: text, Hash: uint32(sdk.HashString(text)), Collides: -1} //nolint:gosec // It is a CRC-32.
			if earlier, taken := first[insertion.Hash]; taken {
				insertion.Collides = earlier
			} else {
				first[insertion.Hash] = i
			}
			insertions = append(insertions, insertion)
		}
	})
	if failure != "" {
		return nil
	}
	return insertions
}

// keepFirst drops each set element of a state that collides with an earlier one, and reports whether
// there was any. The SDK does so on reading any state, but in the order of a Go map, and a run must
// always give the same report. element is the *sdk.Resource or *sdk.Schema of v.
func keepFirst(v cty.Value, element any) (_ cty.Value, dropped bool) {
	field, _ := element.(*sdk.Schema)
	body, isBody := element.(*sdk.Resource)
	if field == nil && !isBody || !values.Present(v) || v.Type().IsPrimitiveType() || v.Type().IsMapType() {
		return v, false
	}
	if isBody {
		for name, inner := range body.Schema {
			if member, changed := keepFirst(v.GetAttr(name), inner); changed {
				v, dropped = values.With(v, name, member), true
			}
		}
		return v, dropped
	}
	set, isSet := field.ZeroValue().(*sdk.Set)
	taken := map[int]bool{}
	var kept []cty.Value
	for _, inner := range v.AsValueSlice() {
		inner, changed := keepFirst(inner, field.Elem)
		dropped = dropped || changed
		if isSet {
			hash := set.F(asStored(field, nativeElement(inner, field)))
			if taken[hash] {
				dropped = true
				continue
			}
			taken[hash] = true
		}
		kept = append(kept, inner)
	}
	if !dropped {
		return v, false
	}
	return values.Collect(v.Type(), kept), true
}

// asStored passes an element through the SDK's flat map, which turns its nulls into zero values.
func asStored(set *sdk.Schema, element any) any {
	list := *set
	list.Type = sdk.TypeList
	fields := map[string]*sdk.Schema{"set": &list}
	writer := &sdk.MapFieldWriter{Schema: fields}
	if err := writer.WriteField([]string{"set"}, []any{element}); err != nil {
		panic(err)
	}
	stored, err := (&sdk.MapFieldReader{Schema: fields, Map: sdk.BasicMapReader(writer.Map())}).ReadField([]string{"set", "0"})
	if err != nil {
		panic(err)
	}
	return stored.Value
}
