package anyprovider

import (
	"regexp"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/values"
)

// kind is a type without its parts, by the name that a provider schema gives it.
type kind string

const (
	stringKind  kind = "string"
	numberKind  kind = "number"
	boolKind    kind = "bool"
	listKind    kind = "list"
	setKind     kind = "set"
	mapKind     kind = "map"
	objectKind  kind = "object"
	dynamicKind kind = "dynamic"
)

func (k kind) isPrimitive() bool { return k == stringKind || k == numberKind || k == boolKind }

// shape is as much as is known of one value's place in a schema. Its kind is empty while nothing is.
type shape struct {
	kind    kind
	element *shape
	members map[string]*shape

	block, computed, sensitive bool
	// emptyInside is true for an object's member that an error shows as an empty collection of objects,
	// which is how the blocks that a block lacks are planned.
	emptyInside bool
	// loose is true when only HCL shows the kind, which cannot tell a set from a list, or a map from an object.
	loose bool
}

// child returns the shape of a member or of the elements, and adds it if there is none yet.
func (s *shape) child(name string) *shape {
	if s.kind != objectKind {
		if s.element == nil {
			s.element = &shape{}
		}
		return s.element
	}
	if s.members == nil {
		s.members = map[string]*shape{}
	}
	if s.members[name] == nil {
		s.members[name] = &shape{}
	}
	return s.members[name]
}

// at returns the shape that a path leads to. With inBlocks, every attribute on the way is a block.
func (s *shape) at(p path, inBlocks bool) *shape {
	for i, next := range p {
		s.merge(&shape{kind: next.in})
		s = s.child(next.name)
		s.block = s.block || inBlocks && next.in == objectKind && i < len(p)-1
	}
	return s
}

// named returns the shape of an attribute, by its dotted name.
func (s *shape) named(name string) *shape {
	for part := range strings.SplitSeq(name, ".") {
		if body, _ := s.nested(); body != nil {
			s = body.child(part)
		}
	}
	return s
}

// merge adds what other shows. Where the two disagree, s stays unless both are loose.
func (s *shape) merge(other *shape) {
	s.block, s.computed = s.block || other.block, s.computed || other.computed
	s.emptyInside = (s.emptyInside || other.emptyInside) && !other.loose
	switch {
	case other.kind == "":
		return
	case s.kind == "":
		s.kind, s.loose = other.kind, other.loose
	case s.kind == objectKind && other.block && other.kind == listKind:
		other = other.child("") // HCL writes a single block as it does a list of one.
	case s.kind == other.kind, s.kind == setKind && other.kind == listKind, s.kind == mapKind && other.kind == objectKind:
	case s.loose && s.kind.isPrimitive() && other.kind.isPrimitive():
		s.kind = stringKind
	case s.loose || other.kind == dynamicKind:
		s.kind = dynamicKind
	default:
		return
	}
	if other.element != nil {
		s.child("").merge(other.element)
	}
	for _, name := range jsonv.Keys(other.members) {
		s.child(name).merge(other.members[name])
	}
}

// shapeOfClaims is the part of a resource's schema that its errors show.
func shapeOfClaims(claims []claim) *shape {
	root := &shape{kind: objectKind}
	for _, c := range claims {
		ofBlock := slices.Contains([]symptom{blockAppeared, blockVanished, blockSetGrew, blockCount}, c.symptom)
		// Terraform hides a whole attribute for a sensitive part of it, and looks inside blocks only.
		s := root.at(c.path, ofBlock || c.symptom == hidden)
		s.block = s.block || ofBlock
		switch c.symptom {
		case changed:
			s.merge(c.was.shape)
			s.merge(c.now.shape)
		case wrongType:
			s.kind = dynamicKind
		case hidden:
			s.sensitive = true
		case stillUnknown:
			s.computed = true
		case blockAppeared, blockVanished:
			s.merge(&shape{kind: objectKind})
		case setElementLost, setElementNew:
			s.merge(&shape{kind: setKind, element: c.was.shape})
			s.merge(&shape{kind: setKind, element: c.now.shape})
		case elementVanished, elementAppeared:
			s.merge(&shape{kind: c.key.in})
		case setGrew, blockSetGrew:
			if s.kind == "" {
				// No element is out of place, so several of them fit one that was partly unknown.
				s.merge(&shape{kind: setKind, element: &shape{kind: objectKind}})
				s.element.child("id").computed = true
			}
		case blockCount:
			s.merge(&shape{kind: listKind, element: &shape{kind: objectKind}})
		case rootVanished, noState:
		}
	}
	return root
}

// shapeOfConfig takes a value that was evaluated without a schema. blocks holds dotted names.
func shapeOfConfig(v cty.Value, name string, blocks map[string]bool) *shape {
	s := &shape{loose: true}
	switch t := v.Type(); {
	case !values.Present(v), t == cty.String && strings.HasPrefix(v.AsString(), "⟨") && strings.HasSuffix(v.AsString(), "⟩"):
	case t.IsPrimitiveType():
		s.kind = kind(t.FriendlyName())
	case t.IsObjectType() || t.IsMapType():
		s.kind = objectKind
		for key, member := range v.Elements() {
			inner := strings.TrimPrefix(name+"."+key.AsString(), ".")
			child := shapeOfConfig(member, inner, blocks)
			child.block = blocks[inner]
			s.child(key.AsString()).merge(child)
		}
	default:
		s.kind = listKind
		for _, element := range v.Elements() {
			s.child("").merge(shapeOfConfig(element, name, blocks))
		}
	}
	return s
}

// schema prints an object's shape as the body of a provider schema. Every attribute is optional.
func (s *shape) schema(legacy bool) map[string]any {
	attributes, blocks := map[string]any{}, map[string]any{}
	if !slices.ContainsFunc(jsonv.Keys(s.members), func(name string) bool { return !s.members[name].computed }) && len(s.members) < 2 {
		attributes["name"] = map[string]any{"type": "string", "optional": true} // Something to configure.
	}
	for name, member := range s.members {
		body, nesting := member.nested()
		if member.block {
			if body == nil {
				body = &shape{}
			}
			for _, inner := range body.members {
				inner.block = inner.block || inner.emptyInside
			}
			blocks[name] = map[string]any{"nesting_mode": nesting, "block": body.schema(legacy)}
			continue
		}
		a := map[string]any{"optional": true}
		if body != nil && len(body.members) > 0 && !legacy && !body.isMap(body == member) && !member.holdsDynamic() {
			inner := body.schema(legacy)
			inner["nesting_mode"], a["nested_type"] = nesting, inner
		} else {
			a["type"] = member.typeJSON(legacy)
		}
		for flag, isSet := range map[string]bool{"computed": member.computed, "sensitive": member.sensitive} {
			if isSet {
				a[flag] = true
			}
		}
		attributes[name] = a
	}
	printed := map[string]any{"attributes": attributes}
	if len(blocks) > 0 {
		printed["block_types"] = blocks
	}
	return printed
}

// nested returns the object that s is or holds, or nil, and the nesting mode.
func (s *shape) nested() (*shape, string) {
	switch {
	case s.kind == objectKind:
		return s, "single"
	case s.element != nil && s.element.kind == objectKind:
		return s.element, string(s.kind)
	}
	return nil, string(listKind)
}

var attributeName = regexp.MustCompile(`^[\w-]+$`)

// isMap decides what braces in HCL stand for. Those of an argument that hold values of one kind, as tags
// do, are taken for a map.
func (s *shape) isMap(isArgument bool) bool {
	names := jsonv.Keys(s.members)
	uniform := !slices.ContainsFunc(names, func(name string) bool {
		return !s.members[name].kind.isPrimitive() || s.members[name].kind != s.members[names[0]].kind || s.members[name].computed
	})
	return s.loose && (isArgument && uniform || slices.ContainsFunc(names, func(name string) bool { return !attributeName.MatchString(name) }))
}

func (s *shape) holdsDynamic() bool {
	return s.kind == dynamicKind || s.element != nil && s.element.holdsDynamic() ||
		slices.ContainsFunc(jsonv.Keys(s.members), func(name string) bool { return s.members[name].holdsDynamic() })
}

func (s *shape) typeJSON(legacy bool) any {
	switch {
	case s.kind == "":
		return string(stringKind)
	case s.holdsDynamic():
		return string(dynamicKind)
	case s.kind.isPrimitive():
		return string(s.kind)
	case s.kind != objectKind:
		return []any{string(s.kind), s.child("").typeJSON(legacy)}
	case s.isMap(true) || legacy:
		asMap := &shape{kind: mapKind}
		asMap.merge(s)
		return asMap.typeJSON(legacy)
	}
	members := map[string]any{}
	for name, member := range s.members {
		members[name] = member.typeJSON(legacy)
	}
	return []any{string(objectKind), members}
}
