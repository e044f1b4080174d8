package schemaform

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
)

// object is a JSON object that keeps the order of its members, so that an edit changes only what it
// is about. A member that is an object is an *object too. A nil one has no members.
type object struct{ members []member }

type member struct {
	name  string
	value any
}

// ordered converts a value that stands at path in an outline's text.
func ordered(v any, outline *jsonv.Outline, path jsonv.Path) any {
	members, ok := v.(map[string]any)
	if !ok {
		return v
	}
	o, places := &object{}, make(map[string]int, len(members))
	for name, value := range members {
		places[name], _, _, _ = outline.Bytes(path.Child(name))
		o.members = append(o.members, member{name, ordered(value, outline, path.Child(name))})
	}
	slices.SortFunc(o.members, func(a, b member) int { return cmp.Compare(places[a.name], places[b.name]) })
	return o
}

func (o *object) all() []member {
	if o == nil {
		return nil
	}
	return o.members
}

func (o *object) index(name string) int {
	return slices.IndexFunc(o.all(), func(m member) bool { return m.name == name })
}

func (o *object) get(name string) any {
	if i := o.index(name); i >= 0 {
		return o.members[i].value
	}
	return nil
}

// child returns a member that is an object, or nil.
func (o *object) child(name string) *object {
	child, _ := o.get(name).(*object)
	return child
}

// set gives a member its value where it stands, or removes it if value is nil.
func (o *object) set(name string, value any) *object {
	switch i := o.index(name); {
	case i >= 0 && value == nil:
		o.members = slices.Delete(o.members, i, i+1)
	case i >= 0:
		o.members[i].value = value
	case value != nil:
		o.members = append(o.members, member{name, value})
	}
	return o
}

// setIn sets a member of the object called group, which exists only while it has any.
func (o *object) setIn(group, name string, value any) {
	inner := cmp.Or(o.child(group), &object{}).set(name, value)
	if o.set(group, inner); len(inner.members) == 0 {
		o.set(group, nil)
	}
}

// plain converts back to a jsonv value.
func plain(v any) any {
	o, ok := v.(*object)
	if !ok {
		return v
	}
	members := map[string]any{}
	for _, m := range o.all() {
		members[m.name] = plain(m.value)
	}
	return members
}

// write indents v. An object with no object inside takes one line, as an attribute does by hand.
func write(b *strings.Builder, v any, indent string) {
	o, ok := v.(*object)
	if !ok || len(o.members) == 0 {
		b.WriteString(jsonv.Compact(plain(v)))
		return
	}
	gap, end := " ", " "
	if slices.ContainsFunc(o.members, func(m member) bool { return o.child(m.name) != nil }) {
		gap, end = "\n  "+indent, "\n"+indent
	}
	separator := "{"
	for _, m := range o.members {
		b.WriteString(separator + gap + jsonv.Compact(m.name) + ": ")
		write(b, m.value, indent+"  ")
		separator = ","
	}
	b.WriteString(end + "}")
}
