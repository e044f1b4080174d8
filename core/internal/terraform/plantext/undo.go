package plantext

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// Prior returns the state that the plan was made from, by taking the drawn changes back from planned.
// What a plan hides is unchanged, so planned fills it in.
func (d *Drawn) Prior(s *schema.Object, planned cty.Value) map[string]any {
	state, _ := resolve(new(undoer).undo(place{object: s}, d.root, plain(planned))).(map[string]any)
	return state
}

// Planned returns the new values that are drawn. A hidden element is nil.
func (d *Drawn) Planned(s *schema.Object) map[string]any {
	planned, _ := resolve(d.root.side(place{object: s}, removed)).(map[string]any)
	return planned
}

// Some old values are drawn only in part. These stand for them, with the likeliest whole value.
type (
	// oldDocument is a string that holds this JSON in any spacing.
	oldDocument struct {
		document any
		oldText
	}
	// oldText is a string whose surrounding space is not drawn. It is not the text unlike.
	oldText struct {
		likely string
		unlike any
	}
	// partial is an object of which only these members are drawn.
	partial map[string]any
	// unshown is a value of which nothing is drawn.
	unshown struct{ likely any }
)

func resolve(v any) any {
	switch v := v.(type) {
	case oldDocument:
		return v.likely
	case oldText:
		return v.likely
	case unshown:
		return resolve(v.likely)
	case partial:
		return resolve(map[string]any(v))
	case unknown, absent:
		return nil
	case map[string]any, mapValue:
		members := map[string]any{}
		for name, member := range membersOf(v) {
			if member != (absent{}) && member != (unknown{}) {
				members[name] = resolve(member)
			}
		}
		return members
	case []any, setValue:
		elements := []any{}
		for _, element := range elementsOf(v) {
			elements = append(elements, resolve(element))
		}
		return elements
	}
	return v
}

// place is where a value lies in the resource.
type place struct {
	path string
	// object is the schema of the value, or of its elements if they are nested objects.
	object *schema.Object
	// nesting is set while the value is the collection of those.
	nesting    schema.Nesting
	set, block bool
	// prior is the value that a run had here, where that is known. It settles what the drawing leaves open.
	prior any
}

func (p place) member(name string) place {
	if p.nesting == schema.Map {
		return place{path: fmt.Sprintf("%s[%q]", p.path, name), object: p.object, prior: membersOf(p.prior)[name]}
	}
	inner := place{path: strings.TrimPrefix(p.path+"."+name, "."), prior: membersOf(p.prior)[name]}
	if a := p.object.Get(name); a != nil {
		if inner.object, inner.set, inner.block = a.Nested, a.Type.IsSetType(), a.Block; a.Nesting != schema.Single {
			inner.nesting = a.Nesting
		}
	}
	return inner
}

func (p place) element(i int) place {
	inner := place{path: fmt.Sprintf("%s[%d]", p.path, i), object: p.object}
	if list, _ := p.prior.([]any); p.nesting != "" && i < len(list) {
		inner.prior = list[i]
	}
	return inner
}

// undoer holds a drawing against planned values.
type undoer struct {
	// wrong has the places at which the drawn new value is not the planned one.
	wrong []Mismatch
	// unknowns counts what only the drawing has as unknown.
	unknowns int
	open     []string
	// work counts the values that were compared in search of an element's place.
	work int
}

func (u *undoer) differs(p place, drawn, planned any) {
	u.wrong = append(u.wrong, Mismatch{Path: p.path, Drawn: drawn, Here: planned})
}

// undo returns the old value of n, whose new value should be planned.
func (u *undoer) undo(p place, n *node, planned any) any {
	if planned == (unknown{}) && n.action != removed && n.becomes == nil && n.form != unknownForm {
		if u.unknowns++; n.action != kept && n.form == scalarForm {
			u.differs(p, n.value, planned)
		}
		return n.side(p, added)
	}
	switch {
	case p.path == "id" || n.becomes != nil && n.becomes.form == unknownForm:
		// The provider computed the old value, so a run that was not given it is no less the same plan.
		if n.becomes != nil {
			u.undo(p, n.becomes, planned)
		}
		return unshown{n.side(p, added)}
	case n.becomes != nil:
		u.undo(p, n.becomes, planned)
		return n.side(p, added)
	case n.action == removed:
		if !isEmpty(planned) && planned != (unknown{}) {
			u.differs(p, nil, planned)
		}
		return n.side(p, added)
	}
	old := u.undoValue(p, n, planned)
	if n.action == added {
		return absent{}
	}
	return old
}

func (u *undoer) undoValue(p place, n *node, planned any) any {
	text, isText := planned.(string)
	switch n.form {
	case unknownForm:
		if planned != (unknown{}) {
			u.unknowns++
		}
		return unshown{}
	case sensitiveForm:
		if n.action == changed && isText {
			return unshown{"(sensitive value)"}
		}
		return unshown{planned}
	case objectForm:
		if membersOf(planned) != nil || isMissing(planned) && len(n.children) > 0 {
			return u.members(p, n, planned)
		}
	case listForm:
		if elementsOf(planned) != nil || isMissing(planned) && len(n.children) > 0 {
			return u.elements(p, n.children, planned)
		}
	case jsonForm:
		if held := document(planned); held != (absent{}) {
			return respelt(u.undo(place{path: p.path}, n.children[0], held), n, text)
		}
	case heredocForm:
		if sides := n.value.([2]string); isText && equalLines(sides[1], text) {
			return retrimmed(sides[0], n, text)
		}
	default:
		if equalScalars(n.value, planned) {
			return n.value
		}
	}
	if now := resolve(n.side(p, removed)); !isEmpty(now) || !isEmpty(planned) {
		u.differs(p, now, planned)
	}
	return n.side(p, added)
}

// respelt is the old value of a JSON string. Where only its spacing changes, AWS most likely compacted it.
func respelt(old any, n *node, planned string) any {
	if n.action == kept {
		return planned
	}
	likely := jsonv.Compact(resolve(old))
	if likely == planned {
		likely = jsonv.Pretty(resolve(old)) + "\n"
	}
	return oldDocument{old, oldText{likely, planned}}
}

// retrimmed is the old value of a text of several lines, which is drawn without its surrounding space.
func retrimmed(old string, n *node, planned string) any {
	if n.action == kept {
		return planned
	}
	trailing := planned[len(strings.TrimRight(planned, " \t\n")):]
	switch {
	case !equalLines(old, planned) && !isMultiline(old) && isMultiline(strings.TrimSpace(planned)):
		return oldText{old, planned}
	case !equalLines(old, planned) && !isMultiline(planned):
		return oldText{old + "\n", planned}
	case !equalLines(old, planned):
		return oldText{old + trailing, planned}
	case trailing == "":
		return oldText{planned + "\n", planned}
	}
	return oldText{strings.TrimSpace(planned), planned}
}

func (u *undoer) members(p place, n *node, planned any) any {
	old := map[string]any{}
	maps.Copy(old, membersOf(planned))
	for _, child := range n.grouped(p) {
		inner, now := p.member(child.name), orAbsent(membersOf(planned)[child.name])
		if p.object != nil && p.nesting == "" && p.object.Get(child.name) == nil {
			// Another release's schema has it. That matters only if the plan is about it.
			if u.unknowns++; child.action != kept && !child.endsUnknown() {
				u.differs(inner, resolve(child.side(inner, removed)), nil)
			}
			continue
		}
		old[child.name] = u.undo(inner, child, now)
	}
	return old
}

func (n *node) endsUnknown() bool {
	return n.form == unknownForm || n.becomes != nil && n.becomes.form == unknownForm
}

// grouped returns an object's members, with the blocks of one type gathered as a list or a map.
func (n *node) grouped(p place) (members []*node) {
	groups := map[string]*node{}
	for _, child := range n.children {
		switch nesting := p.member(child.name).nesting; {
		case child.form == hiddenForm:
		case !child.block || nesting == "" || child.form == unknownForm:
			members = append(members, child)
		default:
			group, block := groups[child.name], *child
			if group == nil {
				group = &node{form: listForm, action: changed, name: child.name}
				groups[child.name], members = group, append(members, group)
			}
			if block.block = false; nesting == schema.Map {
				group.form, block.name = objectForm, child.label
			}
			group.children = append(group.children, &block)
		}
	}
	return members
}

// side returns what is drawn of a value, leaving out what has the action without: added for the old
// value, and removed for the new one.
func (n *node) side(p place, without action) any {
	switch {
	case n.becomes != nil && without == removed:
		return n.becomes.side(p, without)
	case n.action == without && n.becomes == nil:
		return absent{}
	}
	switch n.form {
	case unknownForm:
		return unknown{}
	case sensitiveForm:
		return unshown{}
	case jsonForm:
		held := n.children[0].side(place{}, without)
		return oldDocument{held, oldText{likely: jsonv.Compact(resolve(held))}}
	case heredocForm:
		if without == removed {
			return oldText{likely: n.value.([2]string)[1] + "\n"}
		}
		return oldText{likely: n.value.([2]string)[0] + "\n"}
	case objectForm:
		members := map[string]any{}
		for _, child := range n.grouped(p) {
			members[child.name] = child.side(p.member(child.name), without)
		}
		if slices.ContainsFunc(n.children, isHidden) {
			return partial(members)
		}
		return members
	case listForm:
		elements := []any{}
		for _, child := range n.children {
			if isHidden(child) {
				elements = append(elements, slices.Repeat([]any{unshown{}}, max(0, min(child.value.(int), mostHidden-len(elements))))...)
			} else if child.action != without {
				elements = append(elements, child.side(p.element(len(elements)), without))
			}
		}
		return elements
	}
	return n.value
}

// mostHidden bounds the size of a list whose hidden elements nothing fills in.
const mostHidden = 200

func isHidden(n *node) bool { return n.form == hiddenForm }

// isEmpty reports whether v is one of the values that a plan may draw as none.
func isEmpty(v any) bool {
	switch v.(type) {
	case map[string]any, mapValue, []any, setValue:
		return len(membersOf(v))+len(elementsOf(v)) == 0
	}
	return isMissing(v) || v == ""
}

func equalScalars(a, b any) bool {
	if membersOf(b) != nil || elementsOf(b) != nil {
		return false
	}
	return isEmpty(a) && isEmpty(b) || jsonv.Equal(a, b)
}

// equalLines overlooks the space that copying takes off the end of a line.
func equalLines(a, b string) bool {
	return slices.EqualFunc(strings.Split(strings.TrimSpace(a), "\n"), strings.Split(strings.TrimSpace(b), "\n"), func(x, y string) bool {
		return strings.TrimRight(x, " \t\r") == strings.TrimRight(y, " \t\r")
	})
}
