package intent

import (
	"github.com/ccplay/ccplay/core/internal/aws/model"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
)

// merger makes the planned change to a live model, keeping what the provider does not see.
type merger struct {
	// lawful makes the result respect the property rules as far as the plan allows.
	lawful bool
}

func (m merger) merge(at *model.Position, live, believed, wanted any) any {
	r := at.Resource
	if m.lawful {
		switch createOnly := r.CreateOnly.Covers(at.Path); {
		case r.WriteOnly.Covers(at.Path) && !createOnly && !model.IsAbsent(wanted):
			return m.withoutCreateOnly(at, wanted)
		case r.WriteOnly.Covers(at.Path), r.ReadOnly.Covers(at.Path):
			return live
		case createOnly && (model.IsAbsent(wanted) || at.Alike(live, wanted, model.AsProvider)):
			return live
		}
	}
	if jsonv.Equal(believed, wanted) && (!m.lawful || !at.Above(r.WriteOnly)) {
		return live
	}
	switch w := wanted.(type) {
	case map[string]any:
		return m.mergeObject(at, live, believed, wanted)
	case []any:
		liveElements, _ := live.([]any)
		believedElements, _ := believed.([]any)
		return m.mergeArray(at, liveElements, believedElements, w)
	case model.Absent:
		if _, isObject := live.(map[string]any); isObject && m.lawful && (at.Above(r.ReadOnly) || at.Above(r.CreateOnly)) {
			return m.mergeObject(at, live, live, wanted)
		}
	}
	return wanted
}

// withoutCreateOnly returns a write-only value less the parts that may never be sent again.
func (m merger) withoutCreateOnly(at *model.Position, wanted any) any {
	if _, isObject := wanted.(map[string]any); isObject && at.Above(at.Resource.CreateOnly) {
		return m.mergeObject(at, model.Absent{}, model.Absent{}, wanted)
	}
	return wanted
}

func (m merger) mergeObject(at *model.Position, live, believed, wanted any) any {
	_, liveIsObject := live.(map[string]any)
	if !liveIsObject {
		believed = model.Absent{}
	}
	merged := map[string]any{}
	for _, name := range model.Names(live, wanted) {
		if v := m.merge(at.Child(name), model.Member(live, name), model.Member(believed, name), model.Member(wanted, name)); !model.IsAbsent(v) {
			merged[name] = v
		}
	}
	if len(merged) == 0 && (model.IsAbsent(wanted) || model.IsAbsent(live) && len(model.Names(wanted)) > 0) {
		return model.Absent{}
	}
	return merged
}

func (m merger) mergeArray(at *model.Position, live, believed, wanted []any) any {
	element := at.Element()
	toLive, toBelieved := at.Pair(believed, live).JoinRest(), at.Pair(wanted, believed)
	if len(wanted) == len(believed) && (at.Above(at.Resource.ReadOnly) || at.Above(at.Resource.CreateOnly)) {
		toBelieved.JoinRest()
	}
	merged := make([]any, 0, len(wanted))
	for i, j := range toBelieved.Partner {
		var l, b any = model.Absent{}, model.Absent{}
		if j >= 0 && toLive.Partner[j] >= 0 {
			l, b = live[toLive.Partner[j]], believed[j]
		}
		v := m.merge(element, l, b, wanted[i])
		if model.IsAbsent(v) {
			v = wanted[i]
		}
		merged = append(merged, v)
	}
	_, unseen := toLive.Leftovers()
	if len(unseen) == 0 {
		return merged
	}
	// A refresh collapses duplicates, so a second copy is not something that only the live model has.
	seen := map[string]bool{}
	for _, list := range [][]any{believed, wanted} {
		for _, v := range list {
			seen[element.Fingerprint(v, model.InAnyOrder)] = true
		}
	}
	for _, j := range unseen {
		if !seen[element.Fingerprint(live[j], model.InAnyOrder)] {
			merged = append(merged, live[j])
		}
	}
	return merged
}
