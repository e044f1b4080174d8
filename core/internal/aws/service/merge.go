package service

import (
	"maps"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
)

// absent stands for a member that an object does not have, which differs from null.
type absent struct{}

func member(object any, name string) any {
	members, _ := object.(map[string]any)
	if v, ok := members[name]; ok {
		return v
	}
	return absent{}
}

func isAbsent(v any) bool { return v == absent{} }

// names lists the members of all the values that are objects, in order.
func names(objects ...any) []string {
	all := map[string]any{}
	for _, object := range objects {
		members, _ := object.(map[string]any)
		maps.Copy(all, members)
	}
	return jsonv.Keys(all)
}

// merger makes the planned change to a live model, keeping what the provider does not see.
type merger struct {
	// lawful makes the result respect the property rules as far as the plan allows.
	lawful bool
}

func (m merger) merge(at *place, live, believed, wanted any) any {
	r := at.resource
	if m.lawful {
		switch createOnly := r.CreateOnly.Covers(at.path); {
		case r.WriteOnly.Covers(at.path) && !createOnly && !isAbsent(wanted):
			return m.withoutCreateOnly(at, wanted)
		case r.WriteOnly.Covers(at.path), r.ReadOnly.Covers(at.path):
			return live
		case createOnly && (isAbsent(wanted) || at.alike(live, wanted, asProvider)):
			return live
		}
	}
	if jsonv.Equal(believed, wanted) && (!m.lawful || !at.above(r.WriteOnly)) {
		return live
	}
	switch w := wanted.(type) {
	case map[string]any:
		return m.mergeObject(at, live, believed, wanted)
	case []any:
		liveElements, _ := live.([]any)
		believedElements, _ := believed.([]any)
		return m.mergeArray(at, liveElements, believedElements, w)
	case absent:
		if _, isObject := live.(map[string]any); isObject && m.lawful && (at.above(r.ReadOnly) || at.above(r.CreateOnly)) {
			return m.mergeObject(at, live, live, wanted)
		}
	}
	return wanted
}

// withoutCreateOnly returns a write-only value less the parts that may never be sent again.
func (m merger) withoutCreateOnly(at *place, wanted any) any {
	if _, isObject := wanted.(map[string]any); isObject && at.above(at.resource.CreateOnly) {
		return m.mergeObject(at, absent{}, absent{}, wanted)
	}
	return wanted
}

func (m merger) mergeObject(at *place, live, believed, wanted any) any {
	_, liveIsObject := live.(map[string]any)
	if !liveIsObject {
		believed = absent{}
	}
	merged := map[string]any{}
	for _, name := range names(live, wanted) {
		if v := m.merge(at.child(name), member(live, name), member(believed, name), member(wanted, name)); !isAbsent(v) {
			merged[name] = v
		}
	}
	if len(merged) == 0 && (isAbsent(wanted) || isAbsent(live) && len(names(wanted)) > 0) {
		return absent{}
	}
	return merged
}

func (m merger) mergeArray(at *place, live, believed, wanted []any) any {
	element := at.child(anyIndex)
	toLive, toBelieved := at.pair(believed, live).joinRest(), at.pair(wanted, believed)
	if len(wanted) == len(believed) && (at.above(at.resource.ReadOnly) || at.above(at.resource.CreateOnly)) {
		toBelieved.joinRest()
	}
	merged := make([]any, 0, len(wanted))
	for i, j := range toBelieved.partner {
		var l, b any = absent{}, absent{}
		if j >= 0 && toLive.partner[j] >= 0 {
			l, b = live[toLive.partner[j]], believed[j]
		}
		v := m.merge(element, l, b, wanted[i])
		if isAbsent(v) {
			v = wanted[i]
		}
		merged = append(merged, v)
	}
	_, unseen := toLive.leftovers()
	if len(unseen) == 0 {
		return merged
	}
	// A refresh collapses duplicates, so a second copy is not something that only the live model has.
	seen := map[string]bool{}
	for _, list := range [][]any{believed, wanted} {
		for _, v := range list {
			seen[element.fingerprint(v, inAnyOrder)] = true
		}
	}
	for _, j := range unseen {
		if !seen[element.fingerprint(live[j], inAnyOrder)] {
			merged = append(merged, live[j])
		}
	}
	return merged
}
