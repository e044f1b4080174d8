// Package sample makes up values that a resource schema accepts: as small as it allows, readable
// where it allows, and always the same. The service's own validator is the judge of each.
package sample

import (
	"maps"
	"slices"
	"strconv"

	"github.com/ccplay/ccplay/core/internal/aws/cfn"
	"github.com/ccplay/ccplay/core/internal/aws/model"
	"github.com/ccplay/ccplay/core/internal/aws/service"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
)

// A schema can require itself, or thousands of elements. No value is made past these limits.
const (
	maxDepth    = 40
	maxElements = 64
	maxSteps    = 5000
)

// Maker makes values for one resource type. They share parts, so none may be changed. It is not safe
// for concurrent use.
type Maker struct {
	service *service.Service
	// scalars holds the distinct values found so far for each set of subschemas.
	scalars   map[string]*series
	stepsLeft int
}

// New returns a Maker for the service's schema.
func New(s *service.Service) *Maker { return &Maker{service: s, scalars: map[string]*series{}} }

// Spot is one place in a model.
type Spot struct {
	// Model has what the schema requires, and a value at Path.
	Model map[string]any
	Path  jsonv.Path

	maker *Maker
	place place
}

// place is where a value goes: its path, with every index and map key left open, and the
// subschemas that it must satisfy.
type place struct {
	path  jsonv.Path
	nodes []cfn.Node
}

// Reach returns the smallest model that has a value at a path, or nil. In the path, model.AnyIndex
// stands for an element of an array or of a map.
func (m *Maker) Reach(path jsonv.Path) *Spot {
	m.stepsLeft = maxSteps
	spot := &Spot{maker: m}
	v := m.value(place{nodes: []cfn.Node{m.service.Schema.Root()}}, 0, &goal{spot, path})
	if spot.Model, _ = v.(map[string]any); spot.Model == nil {
		return nil
	}
	return spot
}

// At returns the nth value for a path, whatever the rest of a model holds, or nil.
func (m *Maker) At(path jsonv.Path, n int) any {
	nodes := m.service.Schema.At(path).Nodes
	return (&Spot{maker: m, place: place{path, nodes[:min(1, len(nodes))]}}).Value(n)
}

// Value returns the nth value for the spot, or nil. Values differ as far as the schema lets them.
func (s *Spot) Value(n int) any {
	s.maker.stepsLeft = maxSteps
	return s.maker.value(s.place, n, nil)
}

// Element returns the nth element for the array at the spot, or nil.
func (s *Spot) Element(n int) any {
	s.maker.stepsLeft = maxSteps
	for _, r := range s.maker.readings(s.place.nodes) {
		if r.kind() == "array" {
			return s.maker.value(s.place.child(model.AnyIndex, r.items()), n, nil)
		}
	}
	return nil
}

// With returns the model with another value at the spot, or with none for nil.
func (s *Spot) With(v any) map[string]any { return With(s.Model, s.Path, v).(map[string]any) }

// With returns a copy of a document that has v at a path. Missing objects on the way are made, and
// nil removes a member.
func With(document any, path jsonv.Path, v any) any {
	if len(path) == 0 {
		return v
	}
	if elements, ok := document.([]any); ok {
		elements = slices.Clone(elements)
		if i, err := strconv.Atoi(path[0]); err == nil && i >= 0 && i < len(elements) {
			elements[i] = With(elements[i], path[1:], v)
		}
		return elements
	}
	old, _ := document.(map[string]any)
	members := make(map[string]any, len(old)+1)
	maps.Copy(members, old)
	if members[path[0]] = With(members[path[0]], path[1:], v); members[path[0]] == nil {
		delete(members, path[0])
	}
	return members
}

// goal is the rest of the way to a spot.
type goal struct {
	spot *Spot
	rest jsonv.Path
}

func (g *goal) next() *goal { return &goal{g.spot, g.rest[1:]} }

// reached notes one step of the way, from the innermost outwards.
func (g *goal) reached(segment string) { g.spot.Path = append(jsonv.Path{segment}, g.spot.Path...) }

func (p place) child(segment string, nodes []cfn.Node) place {
	return place{p.path.Child(segment), nodes}
}

// name is the nearest property's.
func (p place) name() string {
	for _, segment := range slices.Backward(p.path) {
		if segment != model.AnyIndex {
			return segment
		}
	}
	return ""
}

// value returns the nth value for a place, or nil. g may be nil.
func (m *Maker) value(p place, n int, g *goal) any {
	if m.stepsLeft--; m.stepsLeft < 0 || len(p.path) > maxDepth {
		return nil
	}
	if g != nil && len(g.rest) == 0 {
		g.spot.Path, g.spot.place, g = nil, p, nil
	}
	readings := m.readings(p.nodes)
	for _, r := range readings {
		var v any
		switch kind := r.kind(); {
		case kind == "object":
			v = m.object(p, r, n, g)
		case kind == "array":
			v = m.array(p, r, n, g)
		case g == nil:
			v = m.scalar(p, r, n)
		}
		if v != nil && (len(readings) == 1 || m.fits(p.nodes, v)) {
			return v
		}
	}
	return nil
}

func (m *Maker) fits(nodes []cfn.Node, v any) bool {
	return !slices.ContainsFunc(nodes, func(n cfn.Node) bool { return !m.service.Fits(n, v) })
}

func (m *Maker) array(p place, r reading, n int, g *goal) any {
	size := max(1, r.count("minItems"))
	if size > maxElements || g != nil && g.rest[0] != model.AnyIndex {
		return nil
	}
	p = p.child(model.AnyIndex, r.items())
	elements := make([]any, size)
	for i := range elements {
		if i == 0 && g != nil {
			elements[i] = m.value(p, n, g.next())
			g.reached("0")
		} else {
			elements[i] = m.value(p, n+i, nil)
		}
		if elements[i] == nil {
			return nil
		}
	}
	return elements
}
