package schemaform

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/page/protocol"
	"github.com/ccplay/ccplay/core/internal/terraform/providerschema"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// A type in the menu is one as HCL writes it, or one of these with a nesting mode after it.
const nestedType, blockType = "nested:", "block:"

const sampleType = "set(object({ name = string }))"

func types() (all []protocol.FormType) {
	scalars, collections := []string{"string", "number", "bool"}, []string{"list", "set", "map"}
	for _, scalar := range scalars {
		all = append(all, protocol.FormType{Group: "Value", Value: scalar, Label: scalar})
	}
	for _, collection := range collections {
		for _, scalar := range scalars {
			name := collection + "(" + scalar + ")"
			all = append(all, protocol.FormType{Group: "Collection", Value: name, Label: name})
		}
	}
	for _, family := range []struct{ group, prefix, one, many string }{
		{"Nested attribute", nestedType, "object", "objects"},
		{"Block", blockType, "single block", "blocks"},
	} {
		all = append(all, protocol.FormType{Group: family.group, Value: family.prefix + "single", Label: family.one})
		for _, collection := range collections {
			all = append(all, protocol.FormType{Group: family.group, Value: family.prefix + collection, Label: collection + " of " + family.many})
		}
	}
	return append(all, protocol.FormType{Value: protocol.FormOtherType, Label: "other type"})
}

func (e entry) nesting() schema.Nesting {
	mode, _ := cmp.Or(e.definition.child("nested_type"), e.definition).get("nesting_mode").(string)
	return schema.Nesting(mode)
}

// valueType is the type of the entry's value, with string for any that cannot be read.
func (e entry) valueType() cty.Type {
	if e.body() == nil {
		if t, ok := providerschema.ParseType(plain(e.definition.get("type"))); ok {
			return t
		}
		return cty.String
	}
	members := map[string]cty.Type{}
	for _, child := range e.entries() {
		members[child.name] = child.valueType()
	}
	return e.nesting().Of(cty.Object(members))
}

// attribute has as much of the entry as decides which behaviours fit it.
func (e entry) attribute() *schema.Attribute {
	if e.body() == nil {
		return &schema.Attribute{Type: e.valueType(), Block: e.isBlock}
	}
	return &schema.Attribute{Type: e.nesting().Of(cty.EmptyObject), Nesting: e.nesting(), Block: e.isBlock}
}

func (e entry) typeName() string {
	switch written := plain(e.definition.get("type")); {
	case e.isBlock:
		return blockType + string(e.nesting())
	case e.body() != nil:
		return nestedType + string(e.nesting())
	default:
		if text, ok := written.(string); ok {
			return text
		}
		if t, ok := providerschema.ParseType(written); ok {
			return typeText(t)
		}
		return jsonv.Compact(written)
	}
}

func typeText(t cty.Type) string {
	var parts []string
	switch {
	case t.IsListType():
		return "list(" + typeText(t.ElementType()) + ")"
	case t.IsSetType():
		return "set(" + typeText(t.ElementType()) + ")"
	case t.IsMapType():
		return "map(" + typeText(t.ElementType()) + ")"
	case t.IsTupleType():
		for _, element := range t.TupleElementTypes() {
			parts = append(parts, typeText(element))
		}
		return "tuple([" + strings.Join(parts, ", ") + "])"
	case t.IsObjectType():
		for _, name := range jsonv.Keys(t.AttributeTypes()) {
			parts = append(parts, name+" = "+typeText(t.AttributeType(name)))
		}
		return "object({ " + strings.Join(parts, ", ") + " })"
	case t == cty.DynamicPseudoType:
		return "any"
	}
	return t.FriendlyName()
}

// members returns the attributes of an object type, or of the objects in a collection.
func members(t cty.Type) map[string]cty.Type {
	for t.IsCollectionType() {
		t = t.ElementType()
	}
	if !t.IsObjectType() {
		return nil
	}
	return t.AttributeTypes()
}

// setType changes an entry's type. Its members stay wherever the new type can hold them.
func (d *documents) setType(e entry, name string) (message string, problem *source.Problem) {
	had := members(e.valueType())
	if mode, ok := strings.CutPrefix(name, blockType); ok {
		e.asBlock(mode)
		return "", nil
	}
	if mode, ok := strings.CutPrefix(name, nestedType); ok {
		e.asNested(mode)
		return "", nil
	}
	if name == protocol.FormOtherType {
		if name = sampleType; len(had) > 0 {
			name = typeText(e.valueType())
		}
	}
	t, ok := providerschema.ParseType(name)
	if !ok {
		return "", refuse("Write a type, such as %s.", sampleType)
	}
	for _, child := range e.entries() {
		d.moveBehaviors(child.path, "")
	}
	lost := slices.DeleteFunc(jsonv.Keys(had), func(member string) bool { _, kept := members(t)[member]; return kept })
	if len(lost) > 0 {
		message = fmt.Sprintf("%s is now %s, and loses %s.", prose.Code(e.path), prose.Code(name), prose.Count(len(lost), "member"))
	}
	e.redefine(false, "type", name)
	return message, nil
}

// ownBody returns the entry's body, which for a plain attribute is made from its type.
func (e entry) ownBody() *object {
	if body := e.body(); body != nil {
		return body
	}
	body, types := &object{}, members(e.valueType())
	for _, name := range jsonv.Keys(types) {
		body.setIn("attributes", name, new(object).set("type", typeText(types[name])).set("optional", true))
	}
	return body
}

func (e entry) asBlock(mode string) {
	if e.isBlock {
		e.definition.set("nesting_mode", mode)
		return
	}
	body := e.ownBody().set("nesting_mode", nil)
	e.redefine(true, "nesting_mode", mode).set("block", body)
}

// asNested turns the blocks inside into nested attributes too, since an attribute cannot hold blocks.
func (e entry) asNested(mode string) {
	for _, child := range e.entries() {
		if child.isBlock {
			child.asNested(string(child.nesting()))
		}
	}
	e.redefine(false, "nested_type", e.ownBody().set("nesting_mode", mode))
}

// redefine starts the entry's definition anew with one field, and keeps those that still apply.
func (e entry) redefine(isBlock bool, field string, value any) *object {
	definition := new(object).set(field, value)
	switch {
	case e.isBlock && !isBlock:
		definition.set("optional", true)
	case !isBlock:
		for _, m := range e.definition.members {
			if m.name != "type" && m.name != "nested_type" {
				definition.set(m.name, m.value)
			}
		}
	}
	if isBlock != e.isBlock {
		e.parent.setIn(group(e.isBlock), e.name, nil)
	}
	e.parent.setIn(group(isBlock), e.name, definition)
	return definition
}
