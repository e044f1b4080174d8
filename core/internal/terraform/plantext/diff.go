package plantext

import (
	"maps"
	"reflect"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// action is the symbol in front of a line.
type action byte

const (
	kept    action = ' '
	added   action = '+'
	removed action = '-'
	changed action = '~'
)

type shape int

const (
	primitiveShape shape = iota
	sensitiveShape
	// unknownShape has the old value as its only child, if there was one.
	unknownShape
	// retypedShape has the old and the new value as its children.
	retypedShape
	objectShape
	mapShape
	listShape
	setShape
	blockShape
	// blocksShape is all the blocks of one type.
	blocksShape
)

// diff is one value before and after.
type diff struct {
	shape  shape
	action action
	// name is the attribute name or map key that leads here.
	name          string
	before, after any
	children      []*diff
	// nested marks a nested attribute, which is drawn a little differently from a plain value.
	nested, replaces bool
}

func (d *diff) add(name string, child *diff) {
	child.name = name
	d.children = append(d.children, child)
	if child.action != kept && child.action != d.action {
		d.action = changed
	}
}

// scope is what a comparison knows of its place in the resource.
type scope struct {
	// replace holds what is left of each path that forces replacement.
	replace []cty.Path
	// blurEmpty makes "" count as null, as Terraform does while a schema could be the legacy SDK's.
	blurEmpty bool
}

func (s scope) enter(key cty.Value) scope {
	inner := scope{blurEmpty: s.blurEmpty}
	for _, path := range s.replace {
		if len(path) == 0 {
			continue
		}
		switch step := path[0].(type) {
		case cty.GetAttrStep:
			if key.RawEquals(cty.StringVal(step.Name)) {
				inner.replace = append(inner.replace, path[1:])
			}
		case cty.IndexStep:
			if key.RawEquals(step.Key) {
				inner.replace = append(inner.replace, path[1:])
			}
		}
	}
	return inner
}

// start begins a diff with the action that holds unless a child says otherwise.
func (s scope) start(shape shape, before, after any) *diff {
	d := &diff{shape: shape, action: kept, replaces: slices.ContainsFunc(s.replace, func(p cty.Path) bool { return len(p) == 0 })}
	switch {
	case isMissing(before) && !isMissing(after):
		d.action = added
	case !isMissing(before) && isMissing(after):
		d.action = removed
	}
	return d
}

// beyondLegacy reports whether an attribute is of a kind that the legacy SDK cannot declare.
func beyondLegacy(a *schema.Attribute) bool {
	t := a.Type
	if a.Block {
		return a.Nesting == schema.Map
	}
	if t.IsCollectionType() && t.ElementType().IsCollectionType() && !t.ElementType().ElementType().IsPrimitiveType() {
		return true
	}
	return a.Nested != nil || t.HasDynamicTypes() || t.IsObjectType() || t.IsTupleType()
}

func (s scope) block(o *schema.Object, before, after any) *diff {
	s.blurEmpty = s.blurEmpty && !slices.ContainsFunc(o.Attributes, beyondLegacy)
	return s.attributes(s.start(blockShape, before, after), o, before, after)
}

// attributes fills in an object that has a schema. When it becomes unknown, so does each attribute.
func (s scope) attributes(d *diff, o *schema.Object, before, after any) *diff {
	for _, a := range o.Attributes {
		was, now := membersOf(before)[a.Name], membersOf(after)[a.Name]
		if after == (unknown{}) {
			now = after
		}
		if was != nil || now != nil {
			d.add(a.Name, s.enter(cty.StringVal(a.Name)).attribute(a, orAbsent(was), orAbsent(now)))
		}
	}
	return d
}

func orAbsent(v any) any {
	if v == nil {
		return absent{}
	}
	return v
}

func (s scope) attribute(a *schema.Attribute, before, after any) *diff {
	var d *diff
	switch {
	case a.Block:
		return s.blocks(a, before, after)
	case a.Nested == nil:
		d = s.value(before, after)
	case after == unknown{}:
		d = s.unknown(before, func() *diff { return scope{}.nested(a, before, after) })
	default:
		d = s.nested(a, before, after)
	}
	if a.Sensitive {
		d.shape, d.children = sensitiveShape, nil
	}
	return d
}

func (s scope) unknown(before any, old func() *diff) *diff {
	d := s.start(unknownShape, before, unknown{})
	if !isMissing(before) {
		d.action, d.children = changed, []*diff{old()}
	}
	return d
}

func (s scope) nested(a *schema.Attribute, before, after any) *diff {
	object := func(s scope, before, after any) *diff {
		d := s.attributes(s.start(objectShape, before, after), a.Nested, before, after)
		d.nested = true
		return d
	}
	var d *diff
	switch a.Nesting {
	case schema.List:
		d = s.elements(listShape, before, after, byPosition, object)
	case schema.Set:
		d = s.elements(setShape, before, after, byValue, object)
	case schema.Map:
		d = s.members(mapShape, before, after, object)
	default:
		return object(s, before, after)
	}
	d.nested = true
	return d
}

func (s scope) blocks(a *schema.Attribute, before, after any) *diff {
	body := func(s scope, before, after any) *diff {
		if after == (unknown{}) {
			return s.start(unknownShape, absent{}, after)
		}
		return s.block(a.Nested, before, after)
	}
	var d *diff
	switch a.Nesting {
	case schema.List:
		d = s.elements(blocksShape, before, after, byPosition, body)
	case schema.Set:
		d = s.elements(blocksShape, before, after, byValue, body)
	case schema.Map:
		d = s.members(blocksShape, before, after, body)
	default:
		d = s.start(blocksShape, before, after)
		d.add("", body(s, before, after))
		return d
	}
	if after == (unknown{}) {
		marker := scope{}.start(unknownShape, before, after)
		if len(d.children) > 0 || marker.action == kept {
			marker.action, d.action = changed, changed
		}
		d.children = append([]*diff{marker}, d.children...)
	}
	return d
}

type comparison func(s scope, before, after any) *diff

func (s scope) elements(shape shape, before, after any, pairUp func(before, after []any) []pair, compare comparison) *diff {
	d := s.start(shape, before, after)
	was, now := elementsOf(before), elementsOf(after)
	for _, p := range pairUp(was, now) {
		inner := s
		if len(s.replace) > 0 {
			inner = s.enter(cty.NumberIntVal(int64(max(p.before, p.after))))
		}
		d.add("", compare(inner, at(was, p.before), at(now, p.after)))
	}
	return d
}

func (s scope) members(shape shape, before, after any, compare comparison) *diff {
	d := s.start(shape, before, after)
	all := map[string]any{}
	maps.Copy(all, membersOf(before))
	maps.Copy(all, membersOf(after))
	side := func(v any, key string) any {
		if member, ok := membersOf(v)[key]; ok && (member != nil || shape != objectShape) {
			return member
		}
		return absent{}
	}
	for _, key := range jsonv.Keys(all) {
		if was, now := side(before, key), side(after, key); was != (absent{}) || now != (absent{}) {
			d.add(key, compare(s.enter(cty.StringVal(key)), was, now))
		}
	}
	return d
}

// value compares values that have no schema of their own.
func (s scope) value(before, after any) *diff {
	if s.blurEmpty && before == "" {
		before = absent{}
	}
	if s.blurEmpty && after == "" {
		after = absent{}
	}
	if after == (unknown{}) {
		return s.unknown(before, func() *diff { return scope{blurEmpty: s.blurEmpty}.value(before, absent{}) })
	}
	sample := after
	if isMissing(after) {
		sample = before
	} else if !isMissing(before) && reflect.TypeOf(before) != reflect.TypeOf(after) {
		d := s.start(retypedShape, before, after)
		d.action, d.children = changed, []*diff{scope{}.value(before, absent{}), scope{}.value(absent{}, after)}
		return d
	}
	switch sample.(type) {
	case map[string]any:
		return s.members(objectShape, before, after, scope.value)
	case mapValue:
		return s.members(mapShape, before, after, scope.value)
	case []any:
		return s.elements(listShape, before, after, bySequence, scope.value)
	case setValue:
		return s.elements(setShape, before, after, byValue, scope.value)
	}
	d := s.start(primitiveShape, before, after)
	switch d.before, d.after = before, after; {
	case before == after:
	case before == absent{}:
		d.action = added
	case after == absent{}:
		d.action = removed
	default:
		d.action = changed
	}
	return d
}
