// Package leftover finds the inputs that an edit leaves behind: those of a resource that the config no
// longer is, and a patch that was made for another plan. Left in place, they would decide the verdict.
package leftover

import (
	"maps"
	"slices"

	"github.com/ccplay/ccplay/core/internal/base/jsonpatch"
	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/page/protocol"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

var (
	// ofOneResource are the fields that tell of a single resource.
	ofOneResource = []string{
		"state", "live", "result", "patch", "identifier", "planned", "sensitive",
		"loggedPatch", "loggedDesiredState", "loggedError", "loggedPlan",
	}
	// ofOneType are those that tell of a resource type, and ofTheProvider those that hold for any.
	ofOneType     = []string{"type", "schema", "providerSchema", "behaviors"}
	ofTheProvider = []string{"release", "catalog"}
)

// edit is a scenario before and after a change.
type edit struct {
	engine *engine.Engine
	protocol.Edit
	now scenario.Scenario
}

// Find returns what should step aside now that from.Earlier has become now.
func Find(e *engine.Engine, from protocol.Edit, now scenario.Scenario) *protocol.Leftovers {
	x := edit{e, from, now}
	was, is := resourceOf(e, from.Earlier), resourceOf(e, now)
	if is == nil && now.Resource != "" {
		// The config that the address was picked in may be gone.
		is = resourceOf(e, now.With(map[string]string{"resource": ""}))
	}
	switch {
	case is == nil:
		return &protocol.Leftovers{IsUnfinished: true}
	case was == nil:
		return &protocol.Leftovers{}
	case was.turnsInto(is):
		return x.afterAnother(was, is)
	case !is.isKnown:
		return &protocol.Leftovers{IsUnfinished: true}
	}
	changed := !maps.Equal(was.leaves, is.leaves) || now.State != from.Earlier.State
	if now.Before != from.Earlier.Before && now.Before != "" {
		was, is := earlierResourceOf(e, from.Earlier), earlierResourceOf(e, now)
		if is == nil {
			return &protocol.Leftovers{IsUnfinished: true}
		}
		if was != nil && (was.isRewrittenAs(is) || was.identifier != is.identifier) {
			if fields := x.left(x.isTheExamples, ofOneResource, ofTheProvider); fields != nil {
				return &protocol.Leftovers{Fields: fields, Reason: "Before is no longer the example's resource."}
			}
		}
		changed = changed || was == nil || !maps.Equal(was.leaves, is.leaves)
	}
	if changed {
		if fields := x.left(x.isMadeForEarlierPlan, []string{"patch"}); fields != nil {
			return &protocol.Leftovers{Fields: fields, Reason: "The patch was made for the plan as it was."}
		}
	}
	return &protocol.Leftovers{}
}

func (x edit) afterAnother(was, is *resource) *protocol.Leftovers {
	// The user may have brought the new resource's documents before its config.
	isTheOldOnes := func(f scenario.Field) bool {
		return x.isTheExamples(f) || is.echoes(*f.Text) <= was.echoes(*f.Text)
	}
	found := &protocol.Leftovers{
		Fields:    x.left(isTheOldOnes, ofOneResource),
		Reason:    prose.Code(is.address()) + " is another resource.",
		IsAnother: was.address() == is.address() || !was.isAmong(is),
	}
	if !found.IsAnother {
		return found
	}
	// A pasted before that names the new resource is its own, however much has changed since.
	if x.now.Before != "" && (was.address() == is.address() || !x.beforeDeclares(is)) {
		found.Fields = append(x.left(isTheOldOnes, []string{"before"}), found.Fields...)
	}
	found.Fields = append(found.Fields, x.left(x.isTheExamples, ofTheProvider)...)
	found.Fields = append(found.Fields, x.left(func(f scenario.Field) bool { return !is.Instance.Matches(*f.Text) }, []string{"resource"})...)
	if was.Instance.Type != is.Instance.Type {
		found.Fields = append(found.Fields, x.left(func(f scenario.Field) bool { return !is.isKnown || x.isTheExamples(f) }, ofOneType)...)
	}
	if awscc.IsType(is.Instance.Type) && slices.Contains(found.Fields, "providerSchema") {
		found.Fields = append(found.Fields, "sdk")
	}
	return found
}

func (x edit) beforeDeclares(r *resource) bool {
	return earlierResourceOf(x.engine, x.now.With(map[string]string{"resource": r.address()})) != nil
}

// left lists those of the named fields that hold text, that the edit did not touch, and that pass a test.
func (x edit) left(test func(scenario.Field) bool, names ...[]string) (fields []string) {
	wanted, touched := slices.Concat(names...), x.Earlier.Changes(x.now)
	for _, f := range x.now.Fields() {
		if _, isNew := touched[f.Name]; *f.Text != "" && !isNew && slices.Contains(wanted, f.Name) && test(f) {
			fields = append(fields, f.Name)
		}
	}
	return fields
}

func (x edit) isTheExamples(f scenario.Field) bool {
	_, differs := x.Example.Changes(x.now)[f.Name]
	return !differs
}

// isMadeForEarlierPlan reports whether a patch is the example's, the safe one, or the provider's in
// another order. Any other is the user's own, and stays.
func (x edit) isMadeForEarlierPlan(f scenario.Field) bool {
	sorted := func(patch []jsonpatch.Operation) (texts []string) {
		for i := range patch {
			texts = append(texts, jsonpatch.Compact(patch[i:i+1]))
		}
		slices.Sort(texts)
		return texts
	}
	patch, _ := jsonpatch.Read(source.New(f.Name, *f.Text))
	r := x.engine.Run(x.Earlier.With(map[string]string{f.Name: ""}), engine.Options{Quick: true, NoSchema: true})
	return x.isTheExamples(f) || len(patch) > 0 && (slices.Equal(sorted(patch), sorted(r.SafePatch)) || slices.Equal(sorted(patch), sorted(r.Patch)))
}
