package service

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ccplay/ccplay/core/internal/aws/cfn"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
)

// checkWriteOnly allows only an add of a whole write-only value.
func (s *Service) checkWriteOnly(r *run) []Violation {
	var vs []Violation
	for i, listed := range s.resource.WriteOnly {
		for step, m := range r.moves {
			at := slices.IndexFunc([]pointer{m.path, m.from}, func(p pointer) bool { return cfn.Paths{listed}.Covers(p.segments) })
			if at < 0 || m.name == opTest || m.name == opAdd && len(m.path.segments) == len(listed) {
				continue
			}
			vs = append(vs, Violation{
				Kind: WriteOnly, Path: []pointer{m.path, m.from}[at].segments[:len(listed)], Step: step + 1, Refuses: true,
				SchemaPath: jsonv.Path{"writeOnlyProperties", strconv.Itoa(i)}, Text: "/" + strings.Join(listed, "/"),
			})
			break
		}
	}
	return vs
}

// checkImmutable finds the read-only and create-only properties that a patch changes or aims at.
func (s *Service) checkImmutable(live any, r *run) []Violation {
	var vs []Violation
	root := &place{resource: s.resource}
	for _, rule := range []struct {
		kind  Kind
		list  string
		paths cfn.Paths
	}{
		{ReadOnly, "readOnlyProperties", s.resource.ReadOnly},
		{CreateOnly, "createOnlyProperties", s.resource.CreateOnly},
		{ConditionalCreateOnly, "conditionalCreateOnlyProperties", s.resource.ConditionalCreateOnly},
	} {
		for i, listed := range rule.paths {
			step, aimedAt := r.firstWrite(listed)
			if step == 0 {
				continue
			}
			path := firstChange(root, nil, listed, live, r.result)
			changed := path != nil
			if !changed {
				if path = aimedAt; path == nil || rule.kind == ConditionalCreateOnly {
					continue
				}
			}
			vs = append(vs, Violation{
				Kind: rule.kind, Path: path, Step: step, Refuses: rule.kind == ReadOnly || rule.kind == CreateOnly && changed,
				SchemaPath: jsonv.Path{rule.list, strconv.Itoa(i)}, Text: "/properties/" + strings.Join(listed, "/"),
			})
		}
	}
	return vs
}

// firstWrite returns the first step that writes at or under a listed path, and that path with its
// indexes. Failing that it returns the first step that writes above it, or 0.
func (r *run) firstWrite(listed jsonv.Path) (step int, aimedAt jsonv.Path) {
	for i, m := range r.moves {
		var paths []jsonv.Path
		if m.name != opTest {
			paths = append(paths, m.path.segments)
		}
		if m.name == opMove {
			paths = append(paths, m.from.segments)
		}
		for _, path := range paths {
			shared := min(len(path), len(listed))
			switch {
			case !(cfn.Paths{listed[:shared]}).Covers(path):
			case shared == len(listed):
				return i + 1, path[:shared]
			case step == 0:
				step = i + 1
			}
		}
	}
	return step, nil
}

// firstChange returns a path under which the rest of a listed path leads to different values before
// and after, or nil. An element that merely comes or goes changes none of its members.
func firstChange(at *place, path, rest jsonv.Path, before, after any) jsonv.Path {
	switch {
	case len(rest) == 0:
		if isAbsent(before) != isAbsent(after) || !at.alike(before, after, exactly) {
			return path
		}
		return nil
	case rest[0] != anyIndex:
		return firstChange(at.child(rest[0]), path.Child(rest[0]), rest[1:], member(before, rest[0]), member(after, rest[0]))
	case len(rest) == 1:
		return firstChange(at, path, nil, before, after)
	}
	old, _ := before.([]any)
	now, _ := after.([]any)
	at.learn(old)
	m := at.pair(now, old)
	if len(old) == len(now) {
		m.joinRest()
	}
	for i, j := range m.partner {
		if j < 0 {
			continue
		}
		if found := firstChange(at.child(anyIndex), path.Child(strconv.Itoa(i)), rest[1:], old[j], now[i]); found != nil {
			return found
		}
	}
	return nil
}
