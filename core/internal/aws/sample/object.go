package sample

import (
	"cmp"
	"maps"
	"slices"

	"github.com/ccplay/ccplay/core/internal/aws/cfn"
	"github.com/ccplay/ccplay/core/internal/aws/model"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
)

func (m *Maker) object(p place, r reading, n int, g *goal) any {
	names := r.names()
	if entries, ok := r.entries(); ok && len(names) == 0 {
		return m.entries(p, r, entries, n, g)
	}
	members := map[string]any{}
	if g != nil {
		name := g.rest[0]
		if !slices.Contains(names, name) {
			return nil
		}
		if members[name] = m.value(p.child(name, r.member(name)), n, g.next()); members[name] == nil {
			return nil
		}
		g.reached(name)
	}
	if !m.complete(p, r, n, members) {
		return nil
	}
	// An object with no members would not be sent, and an element needs one member to be known by
	// and one to change.
	wanted := min(len(p.path), 1)
	if len(p.path) > 0 && p.path[len(p.path)-1] == model.AnyIndex {
		wanted = 2
	}
	wanted = max(wanted, r.count("minProperties"))
	if len(names) == 0 && len(members) == 0 && r.keyword("additionalProperties") != false {
		return map[string]any{"Name": word("value", n)}
	}
	if len(members) >= wanted {
		return members
	}
	for _, name := range m.optional(p, r, names) {
		// A second member is not worth a whole object.
		if members[name] != nil || len(members) >= max(1, r.count("minProperties")) && m.depthOf(r.member(name)) > 0 {
			continue
		}
		more := maps.Clone(members)
		if more[name] = m.value(p.child(name, r.member(name)), n, nil); more[name] != nil && m.complete(p, r, n, more) && m.allows(p, r, more) {
			if members = more; len(members) >= wanted {
				break
			}
		}
	}
	return members
}

// allows is fits, except that the object may yet be too small.
func (m *Maker) allows(p place, r reading, members map[string]any) bool {
	return len(members) < r.count("minProperties") || m.fits(p.nodes, members)
}

// complete adds the members that the schema asks for, and reports whether it could.
func (m *Maker) complete(p place, r reading, n int, members map[string]any) bool {
	for needs := r.needs(members); len(needs) > 0; needs = r.needs(members) {
		for _, name := range needs {
			if members[name] = m.value(p.child(name, r.member(name)), n, nil); members[name] == nil {
				return false
			}
		}
	}
	return true
}

// optional lists the properties that a client may set, the plainest first.
func (m *Maker) optional(p place, r reading, names []string) []string {
	s := m.service.Schema
	rank := map[string]int{}
	for _, name := range names {
		path := p.path.Child(name)
		if IsListed(s.ReadOnly, path) {
			continue
		}
		if rank[name] = 1 + m.depthOf(r.member(name)); IsListed(s.WriteOnly, path) || IsListed(s.CreateOnly, path) {
			rank[name] += 3
		}
	}
	return slices.SortedStableFunc(slices.Values(jsonv.Keys(rank)), func(a, b string) int { return cmp.Compare(rank[a], rank[b]) })
}

// depthOf is 0 for a scalar, 1 for an array and 2 for an object.
func (m *Maker) depthOf(nodes []cfn.Node) int {
	readings := m.readings(nodes)
	if len(readings) == 0 {
		return 2
	}
	return 1 + slices.Index([]string{"array", "object"}, readings[0].kind())
}

// IsListed reports whether one of a schema's lists covers a path. Schemas write the way into an array's
// elements with model.AnyIndex or with nothing.
func IsListed(list cfn.Paths, path jsonv.Path) bool {
	return list.Covers(path) || list.Covers(slices.DeleteFunc(slices.Clone(path), func(segment string) bool { return segment == model.AnyIndex }))
}

// entries makes a map. Its keys are the same for every n.
func (m *Maker) entries(p place, r reading, values cfn.Node, n int, g *goal) any {
	size := max(1, r.count("minProperties"))
	if size > maxElements || g != nil && g.rest[0] != model.AnyIndex {
		return nil
	}
	keys := cfn.Node{Path: values.Path.Child("keys"), Keys: map[string]any{"type": "string", "pattern": values.Name()}}
	members := map[string]any{}
	for i := range size {
		key, ok := m.value(p.child("key", []cfn.Node{keys}), i, nil).(string)
		if entry := p.child(model.AnyIndex, []cfn.Node{values}); i == 0 && g != nil {
			members[key] = m.value(entry, n, g.next())
			g.reached(key)
		} else {
			members[key] = m.value(entry, n, nil)
		}
		if !ok || members[key] == nil {
			return nil
		}
	}
	return members
}
