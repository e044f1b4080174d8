package providerschema

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// Resource is one resource's schema with its behaviours. Attributes are named by dotted paths.
type Resource struct {
	Object *schema.Object
	// Ignored lists the behaviours that mean nothing to the chosen SDK, each after its attribute.
	Ignored [][2]string

	file      *File
	block     jsonv.Path
	outline   *jsonv.Outline
	places    map[string]jsonv.Path
	behaviors any
}

// Resource builds the schema of a resource type, which may be "" when there is only one. behaviors
// is the scenario's text. With legacy, the schema must be one that the legacy SDK can declare.
func (f *File) Resource(resourceType, behaviors string, legacy bool) (*Resource, *source.Problem) {
	block, problem := f.Locate(resourceType)
	if problem != nil {
		return nil, problem
	}
	r := &reader{legacy: legacy, Resource: &Resource{
		file: f, block: block, outline: jsonv.NewOutline(source.New("providerSchema", f.Text)), places: map[string]jsonv.Path{},
	}}
	r.Object = r.object(block, "", true)
	if legacy && r.Object.Get("id") == nil {
		// The legacy SDK gives every resource this attribute.
		r.Object = schema.NewObject(append(r.Object.Attributes, &schema.Attribute{Name: "id", Type: cty.String, Optional: true, Computed: true}))
	}
	if r.problem == nil && behaviors != "" {
		r.problem = r.addBehaviors(source.New("behaviors", behaviors))
	}
	if r.problem != nil {
		return nil, r.problem
	}
	return r.Resource, nil
}

// Place returns the JSON pointer and the range of an attribute's declaration, if it has one.
func (r *Resource) Place(name string) (string, *source.Range) {
	path, ok := r.places[name]
	if !ok {
		return "", nil
	}
	return path.String(), r.outline.Name(path)
}

// AsList returns the text of this resource's schema with a list in place of the named set.
func (r *Resource) AsList(name string) (string, bool) {
	path, ok := r.places[name]
	if !ok {
		return "", false
	}
	declared, at := r.file.members(path), path[len(r.block):]
	var replacement any = string(schema.List)
	switch a := r.find(name); {
	case !a.Type.IsSetType():
		return "", false
	case a.Block:
		at = at.Child("nesting_mode")
	case declared["nested_type"] != nil:
		at = at.Child("nested_type").Child("nesting_mode")
	default:
		text, _ := cty.List(a.Type.ElementType()).MarshalJSON() // Only capsule types fail.
		at = at.Child("type")
		replacement, _ = jsonv.Decode(string(text))
	}
	return r.textWith(at, replacement), true
}

// AsComputed returns the text of this resource's schema with the named optional attribute computed too.
func (r *Resource) AsComputed(name string) (string, bool) {
	path, ok := r.places[name]
	if !ok || !r.find(name).Optional || r.find(name).Computed {
		return "", false
	}
	return r.textWith(path[len(r.block):].Child("computed"), true), true
}

func (r *Resource) textWith(at jsonv.Path, replacement any) string {
	return jsonv.Pretty(map[string]any{"block": with(r.file.members(r.block), at, replacement)}) + "\n"
}

// WithBehavior returns the text of the behaviours with one more, on each of the named attributes.
func (r *Resource) WithBehavior(behavior string, value any, names ...string) string {
	all := r.behaviors
	for _, name := range names {
		all = with(all, jsonv.Path{name, behavior}, value)
	}
	return jsonv.Pretty(all) + "\n"
}

func (r *Resource) find(name string) *schema.Attribute {
	found := &schema.Attribute{Nested: r.Object}
	for step := range strings.SplitSeq(name, ".") {
		if found = found.Nested.Get(step); found == nil {
			return nil
		}
	}
	return found
}

// reader builds a Resource and keeps the first problem.
type reader struct {
	*Resource
	legacy  bool
	problem *source.Problem
}

func (r *reader) fail(path jsonv.Path, suggestion, format string, args ...any) {
	if r.problem == nil {
		r.problem = &source.Problem{Message: fmt.Sprintf(format, args...), Suggestion: suggestion, Range: r.outline.Name(path)}
	}
}

// fields returns the object at path. Terraform adds fields over time, so of those that are not
// known only the likely mistakes are refused.
func (r *reader) fields(path jsonv.Path, known ...string) map[string]any {
	v, _ := jsonv.Get(r.file.root, path)
	members, ok := v.(map[string]any)
	if !ok {
		r.fail(path, "A schema looks like `"+Example+"`.", "`providerSchema%s` must be an object.", path)
	}
	for _, name := range jsonv.Keys(members) {
		if len(known) == 0 || slices.Contains(known, name) {
			continue
		}
		if near := source.Nearest(name, known); near != "" {
			r.fail(path.Child(name), "Did you mean `"+near+"`?", "`%s` is not a field of a provider schema.", name)
		} else if behavior := nearestBehavior(name); behavior != "" {
			r.fail(path.Child(name), "Give it in `behaviors`, as `"+behavior+"` under the attribute's dotted path.", "`%s` is a behaviour, which a provider schema does not hold.", name)
		}
	}
	return members
}

func (r *reader) object(path jsonv.Path, prefix string, isBlock bool) *schema.Object {
	members := r.fields(path, "attributes", "block_types", "nesting_mode")
	if !isBlock && members["block_types"] != nil {
		r.fail(path.Child("block_types"), "Use an attribute with `nested_type`.", "A nested attribute cannot hold blocks.")
	}
	var attributes []*schema.Attribute
	for _, kind := range []string{"attributes", "block_types"} {
		if members[kind] == nil {
			continue
		}
		for _, name := range jsonv.Keys(r.fields(path.Child(kind))) {
			at, a := path.Child(kind).Child(name), &schema.Attribute{Name: name, Type: cty.String}
			if _, taken := r.places[prefix+name]; taken {
				r.fail(at, "Rename one of them.", "`%s` is both an attribute and a block.", prefix+name)
			}
			if !isName(name) {
				r.fail(at, "Use letters, digits and underscores.", "`%s` cannot be the name of an attribute or block.", name)
			}
			if r.places[prefix+name] = at; kind == "attributes" {
				r.attribute(at, prefix+name, a)
			} else {
				r.blockType(at, prefix+name, a)
			}
			attributes = append(attributes, a)
		}
	}
	return schema.NewObject(attributes)
}

func isName(name string) bool {
	return name != "" && strings.Trim(strings.ToLower(name), "abcdefghijklmnopqrstuvwxyz0123456789_-") == ""
}

func (r *reader) attribute(path jsonv.Path, name string, a *schema.Attribute) {
	members := r.fields(path, "type", "nested_type", "required", "optional", "computed", "sensitive", "description")
	flag := func(flag string) bool {
		set, ok := members[flag].(bool)
		if !ok && members[flag] != nil {
			r.fail(path.Child(flag), "Write `true` or `false`, without quotes.", "`%s` of `%s` is not a boolean.", flag, name)
		}
		return set
	}
	a.Required, a.Optional, a.Computed, a.Sensitive = flag("required"), flag("optional"), flag("computed"), flag("sensitive")
	a.Description, _ = members["description"].(string)
	switch {
	case (members["type"] == nil) == (members["nested_type"] == nil):
		r.fail(path, "Give one of them, such as `\"type\": \"string\"` or `\"type\": \"map(bool)\"`.", "`%s` needs either `type` or `nested_type`.", name)
	case members["type"] != nil:
		a.Type = r.valueType(path.Child("type"), name, members["type"])
		if r.legacy && !legacyCanHold(a.Type) {
			r.fail(path.Child("type"), "Use a block, or choose the framework.", "The legacy SDK has no type for `%s`, which is %s.", name, a.Type.FriendlyName())
		}
	case r.legacy:
		r.fail(path.Child("nested_type"), "Move it to `block_types`, or choose the framework.", "`%s` is a nested attribute, which the legacy SDK does not have.", name)
	default:
		a.Nested = r.object(path.Child("nested_type"), name+".", false)
		r.nesting(path.Child("nested_type"), name, a)
	}
	if a.Required == (a.Optional || a.Computed) {
		r.fail(path, "Set `required`, `optional`, `computed`, or the last two together.", "`%s` has no valid combination of flags.", name)
	}
}

func (r *reader) blockType(path jsonv.Path, name string, a *schema.Attribute) {
	members := r.fields(path, "nesting_mode", "block", "min_items", "max_items")
	count := func(field string) (n int) {
		if members[field] != nil {
			if _, err := fmt.Sscanf(jsonv.Compact(members[field])+";", "%d;", &n); err != nil || n < 0 {
				r.fail(path.Child(field), "Write a whole number, or leave it out.", "`%s` of `%s` is not a count.", field, name)
			}
		}
		return n
	}
	a.Block, a.MinItems, a.MaxItems = true, count("min_items"), count("max_items")
	if a.MaxItems > 0 && a.MinItems > a.MaxItems {
		r.fail(path.Child("min_items"), "Lower it, or raise `max_items`.", "`min_items` of `%s` is above its `max_items`.", name)
	}
	if members["block"] == nil {
		r.fail(path, "Put its `attributes` inside `\"block\": {...}`.", "The block type `%s` has no `block`.", name)
	}
	a.Nested = r.object(path.Child("block"), name+".", true)
	r.nesting(path, name, a)
	a.Description, _ = r.file.members(path.Child("block"))["description"].(string)
	if r.legacy && (a.Nesting == schema.Map || a.Nesting == schema.Single && name != "timeouts") {
		r.fail(path.Child("nesting_mode"), "Use `list` with `\"max_items\": 1`, or choose the framework.", "`%s` is a %s block, which the legacy SDK does not have.", name, a.Nesting)
	}
}

func (r *reader) nesting(path jsonv.Path, name string, a *schema.Attribute) {
	mode, _ := r.file.members(path)["nesting_mode"].(string)
	if a.Nesting = schema.Nesting(mode); !slices.Contains([]schema.Nesting{schema.Single, schema.List, schema.Set, schema.Map}, a.Nesting) {
		r.fail(path.Child("nesting_mode"), "Use `single`, `list`, `set` or `map`.", "`%s` has no `nesting_mode` that ccplay knows.", name)
	}
	if a.Nesting != schema.Single && a.Nested.Type.HasDynamicTypes() {
		r.fail(path, "Give each attribute inside a definite type.", "`%s` is a %s that holds a dynamic type, which the framework does not allow.", name, mode)
	}
}
