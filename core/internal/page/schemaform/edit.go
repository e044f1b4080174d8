package schemaform

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/page/protocol"
)

func refuse(format string, args ...any) *source.Problem {
	return &source.Problem{Message: fmt.Sprintf(format, args...)}
}

// apply makes an edit, and returns a message if that took something away.
func (d *documents) apply(edit protocol.FormEdit) (message string, problem *source.Problem) {
	e, found := d.root().find(edit.Path)
	switch adds := edit.Action == protocol.FormAddAttribute || edit.Action == protocol.FormAddBlock; {
	case !found, adds && e.body() == nil, !adds && e.parent == nil:
		return "", refuse("The schema has changed, and %s is no longer as the form showed it.", prose.Code(edit.Path))
	}
	switch edit.Action {
	case protocol.FormAddAttribute:
		e.add("attribute", false, new(object).set("type", "string").set("optional", true))
	case protocol.FormAddBlock:
		e.add("block", true, new(object).set("nesting_mode", "list").set("block", &object{}))
	case protocol.FormRemove:
		e.parent.setIn(group(e.isBlock), e.name, nil)
		d.moveBehaviors(e.path, "")
		message = "Removed " + prose.Code(e.path) + "."
	case protocol.FormRename:
		problem = d.rename(e, edit.Value)
	case protocol.FormSetType:
		message, problem = d.setType(e, edit.Value)
	case protocol.FormSetMode:
		for _, flag := range flags {
			if e.definition.set(flag, nil); strings.Contains(edit.Value, flag) {
				e.definition.set(flag, true)
			}
		}
	case protocol.FormSetOption:
		problem = d.setOption(e, edit.Option, edit.Value)
	}
	return message, problem
}

func (e entry) find(path string) (entry, bool) {
	if path == e.path {
		return e, true
	}
	for _, child := range e.entries() {
		if isAtOrBelow(path, child.path) {
			if found, ok := child.find(path); ok {
				return found, true
			}
		}
	}
	return entry{}, false
}

func isAtOrBelow(path, above string) bool { return strings.HasPrefix(path+".", above+".") }

func declares(body *object, name string) bool {
	return body.child(group(false)).index(name) >= 0 || body.child(group(true)).index(name) >= 0
}

func (e entry) add(stem string, isBlock bool, definition *object) {
	name := stem + "_1"
	for n := 2; declares(e.body(), name); n++ {
		name = fmt.Sprint(stem, "_", n)
	}
	e.body().setIn(group(isBlock), name, definition)
}

func (d *documents) rename(e entry, name string) *source.Problem {
	switch {
	case name == e.name:
		return nil
	case name == "" || name[0] < 'a' || strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789_") != "":
		return refuse("Use lower-case letters, digits and _, and start with a letter.")
	case declares(e.parent, name):
		return refuse("That name is taken.")
	}
	siblings := e.parent.child(group(e.isBlock))
	siblings.members[siblings.index(e.name)].name = name
	d.moveBehaviors(e.path, strings.TrimSuffix(e.path, e.name)+name)
	// A set's hash function names the attributes inside it.
	above := d.behaviors.child(strings.TrimSuffix(e.path, "."+e.name))
	if keys, _ := above.get("hashKeys").([]any); slices.Contains(keys, any(e.name)) {
		keys[slices.Index(keys, any(e.name))] = name
	}
	return nil
}

// moveBehaviors gives the behaviours at and below a path a new one, or with none drops them.
func (d *documents) moveBehaviors(from, to string) {
	var kept []member
	for _, m := range d.behaviors.members {
		switch {
		case isAtOrBelow(m.name, from) && to != "":
			kept = append(kept, member{to + m.name[len(from):], m.value})
		case !isAtOrBelow(m.name, from) && (to == "" || !isAtOrBelow(m.name, to)):
			kept = append(kept, m)
		}
	}
	d.behaviors.members = kept
}

// setOption takes JSON, or an empty text to take the option off.
func (d *documents) setOption(e entry, name, text string) *source.Problem {
	named := func(o protocol.FormOption) bool { return o.Name == name }
	options := d.options(e)
	i := slices.IndexFunc(options, named)
	if i < 0 {
		return refuse("%s cannot have %s.", prose.Code(e.path), prose.Code(name))
	}
	var value any
	if text != "" {
		decoded, ok := jsonv.Decode(text)
		if !ok {
			return refuse("Write JSON, such as %s.", options[i].Sample)
		}
		value = ordered(decoded, jsonv.NewOutline(source.New("", text)), nil)
	}
	if slices.ContainsFunc(fields(e.isBlock), named) {
		e.definition.set(name, value)
	} else {
		d.behaviors.setIn(e.path, name, value)
	}
	return nil
}
