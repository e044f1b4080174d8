package service

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ccplay/ccplay/core/internal/aws/cfn"
	"github.com/ccplay/ccplay/core/internal/aws/model"
	"github.com/ccplay/ccplay/core/internal/base/jsonpatch"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
)

// checkWriteOnly allows only an add of a whole write-only value.
func (s *Service) checkWriteOnly(r *Applied) []Violation {
	var vs []Violation
	for i, listed := range s.Schema.WriteOnly {
		for step, m := range r.Steps {
			at := slices.IndexFunc([]jsonv.Path{m.Target, m.Source}, func(p jsonv.Path) bool { return cfn.Paths{listed}.Covers(p) })
			if at < 0 || m.Name == jsonpatch.Test || m.Name == jsonpatch.Add && len(m.Target) == len(listed) {
				continue
			}
			vs = append(vs, Violation{
				Kind: WriteOnly, Path: []jsonv.Path{m.Target, m.Source}[at][:len(listed)], Step: step + 1, Refuses: true,
				SchemaPath: jsonv.Path{"writeOnlyProperties", strconv.Itoa(i)}, Text: "/" + strings.Join(listed, "/"),
			})
			break
		}
	}
	return vs
}

// checkImmutable finds the read-only and create-only properties that a patch changes or writes to.
func (s *Service) checkImmutable(live any, r *Applied) []Violation {
	var vs []Violation
	root := model.Root(s.Schema)
	for _, rule := range []struct {
		kind  Kind
		list  string
		paths cfn.Paths
	}{
		{ReadOnly, "readOnlyProperties", s.Schema.ReadOnly},
		{CreateOnly, "createOnlyProperties", s.Schema.CreateOnly},
		{ConditionalCreateOnly, "conditionalCreateOnlyProperties", s.Schema.ConditionalCreateOnly},
	} {
		for i, listed := range rule.paths {
			step, target := r.firstWrite(listed)
			if step == 0 {
				continue
			}
			path := firstChange(root, nil, listed, live, r.Result)
			changed := path != nil
			if !changed {
				if path = target; path == nil || rule.kind == ConditionalCreateOnly {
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
func (r *Applied) firstWrite(listed jsonv.Path) (step int, target jsonv.Path) {
	for i, m := range r.Steps {
		var paths []jsonv.Path
		if m.Name != jsonpatch.Test {
			paths = append(paths, m.Target)
		}
		if m.Name == jsonpatch.Move {
			paths = append(paths, m.Source)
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
func firstChange(at *model.Position, path, rest jsonv.Path, before, after any) jsonv.Path {
	switch {
	case len(rest) == 0:
		if model.IsAbsent(before) != model.IsAbsent(after) || !at.Alike(before, after, model.Exactly) {
			return path
		}
		return nil
	case rest[0] != model.AnyIndex:
		return firstChange(at.Child(rest[0]), path.Child(rest[0]), rest[1:], model.Member(before, rest[0]), model.Member(after, rest[0]))
	case len(rest) == 1:
		return firstChange(at, path, nil, before, after)
	}
	old, _ := before.([]any)
	now, _ := after.([]any)
	at.Learn(old)
	m := at.Pair(now, old)
	if len(old) == len(now) {
		m.JoinRest()
	}
	for i, j := range m.Partner {
		if j < 0 {
			continue
		}
		if found := firstChange(at.Element(), path.Child(strconv.Itoa(i)), rest[1:], old[j], now[i]); found != nil {
			return found
		}
	}
	return nil
}
