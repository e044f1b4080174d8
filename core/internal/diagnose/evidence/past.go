package evidence

import (
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/aws/model"
	"github.com/ccplay/ccplay/core/internal/aws/service"
	"github.com/ccplay/ccplay/core/internal/base/jsonpatch"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/diagnose/symptom"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
	"github.com/ccplay/ccplay/core/internal/terraform/plan"
)

// historian makes up the config of the last apply, by editing the desired state of this one.
type historian struct {
	node
	maker
	run   Run
	now   map[string]any
	moves []move
	// deleted lists what every past sets, and the config no longer does.
	deleted []jsonv.Path
}

// pasts returns the least changes after which the error could arise.
func pasts(n node, run Run) []move {
	h := &historian{node: n, maker: newMaker(run), run: run, now: run.AWSCC.Desired(run.Config.Value)}
	all := run.Evidence.Error.Claims
	if len(claims(run, symptom.Identity)) > 0 {
		return []move{h.identified()}
	}
	h.undone(string(n.LoggedPatch))
	if run.Evidence.Error.IsNotUpdatable() {
		h.conditional()
	}
	for _, c := range all[:min(len(all), 2)] {
		switch c.Kind {
		case symptom.PastEnd:
			h.longer(c)
		case symptom.NoPath, symptom.WriteOnly:
			h.differed(c.Path, c.Op, free)
		case symptom.CreateOnly, symptom.ReadOnly:
			h.around(c.Path)
		}
	}
	if len(claims(run, symptom.PastEnd, symptom.NoPath, symptom.WriteOnly)) > 0 {
		return h.moves
	}
	// A refresh can fail, and a false difference can be sent, with no change at all.
	if len(all) == 0 {
		h.moves = append(h.moves, h.unchanged(likely))
	} else if run.Evidence.Error.IsOfRefresh() {
		h.moves = append(h.moves, h.unchanged(free))
	}
	if run.Evidence.Error.Operation == terraform.ActionUpdate || len(claims(run, symptom.Invalid, symptom.CreateOnly, symptom.ReadOnly)) > 0 {
		h.anyUpdate()
	}
	return h.moves
}

// before returns the move that gives an earlier config this value.
func (h *historian) before(v cty.Value, cost int, clause, tried string) move {
	var edits []config.Edit
	for _, a := range h.run.Schema.Attributes {
		if was := v.GetAttr(a.Name); !values.Equal(was, h.run.Config.Value.GetAttr(a.Name)) {
			edit := config.Edit{Path: cty.GetAttrPath(a.Name), Remove: was.IsNull()}
			if !edit.Remove {
				edit.Expr = config.Expr(was)
			}
			edits = append(edits, edit)
		}
	}
	text, ok := h.run.Config.Apply(edits...)
	if !ok || len(h.Files) > 0 {
		text = config.Write(h.run.Address.Type, h.run.Address.Name, h.run.Schema, v)
	}
	return move{
		step: stepPast, set: map[string]string{"before": text}, cost: cost, gist: clause, tried: tried,
		guesses: []scenario.Guess{{Input: "before", Text: sentence(clause), Confirm: "terraform plan"}},
	}
}

func (h *historian) unchanged(cost int) move {
	return h.before(h.run.Config.Value, cost, "the config has not changed since the last apply", "an unchanged config")
}

// try adds the past in which the desired state had v at a path.
func (h *historian) try(path jsonv.Path, v any, cost int, clause, tried string) bool {
	return h.tryModel(h.with(h.now, path, v), cost, clause, tried)
}

// tryModel adds the past that had this desired state, if that was valid and makes this apply an update.
func (h *historian) tryModel(was map[string]any, cost int, clause, tried string) bool {
	for _, at := range h.deleted {
		was = h.with(was, at, h.sample(at))
		clause += ", and the config once set " + prose.Code(at.String())
	}
	value := withModel(h.run.AWSCC.Resource, h.run.Config.Value, h.now, was)
	invalid := slices.ContainsFunc(h.run.AWSCC.Validate(value), func(i plan.Invalid) bool { return !h.run.Config.IsPlaceholder(i.Path) })
	if invalid || len(h.moves) == mostOfAKind || values.Equal(value, h.run.Config.Value) {
		return false
	}
	create := plan.Make(plan.Request{Schema: h.run.Schema, Planner: h.run.AWSCC.Plan, Prior: cty.NullVal(h.run.Schema.Type), Config: value})
	change := h.run.PlanFrom(cty.UnknownAsNull(create.Planned))
	// Where the replacement is over values that only AWS knows, the real plan was an update all the same.
	if change.Action != terraform.ActionUpdate && (change.Action != terraform.ActionReplace || slices.ContainsFunc(change.Replace, func(p cty.Path) bool {
		return values.At(change.InPlace, p).IsKnown()
	})) {
		return false
	}
	h.moves = append(h.moves, h.before(value, cost, clause, tried))
	return true
}

// undone tries the past that a logged patch starts from. Its removes count in that past's lists, so they
// are put back lowest first.
func (h *historian) undone(logged string) {
	patch, _ := jsonpatch.Read(source.New("", logged)) // The run has read it, if there is one.
	if len(patch) == 0 || len(patch) > mostGrowth {
		return
	}
	was, removed := h.now, []jsonv.Path(nil)
	for _, op := range slices.Backward(patch) {
		path := jsonv.ParsePath(op.Path)
		switch v, _ := jsonv.Get(was, path); {
		case len(path) == 0, op.Op == jsonpatch.Add && h.run.Remote.Schema.WriteOnly.Covers(path):
		case op.Op == jsonpatch.Remove:
			removed = append(removed, path)
		case op.Op == jsonpatch.Add:
			was = h.with(was, path, nil)
		case v != nil:
			was = h.with(was, path, h.another(path, v, nil))
		}
	}
	index := func(path jsonv.Path) int {
		i, _ := strconv.Atoi(path[len(path)-1]) // A member has no index, and needs none.
		return max(i, 0)
	}
	slices.SortStableFunc(removed, func(a, b jsonv.Path) int { return index(a) - index(b) })
	for _, path := range removed {
		parent := path[:len(path)-1]
		held, _ := jsonv.Get(was, parent)
		if list := elements(held); list != nil {
			i := min(index(path), len(list))
			was = h.with(was, parent, slices.Insert(slices.Clone(list), i, h.another(parent.Child(model.AnyIndex), list[max(i-1, 0)], list)))
		} else {
			was = h.with(was, path, h.sample(path))
		}
	}
	h.tryModel(was, free, "the config was what the logged patch starts from, with made-up values for those that it takes away", "the logged patch undone")
}

// conditional changes each configured property that a handler may refuse to change.
func (h *historian) conditional() {
	for _, path := range h.run.Remote.Schema.ConditionalCreateOnly {
		at := h.instances(path)[0]
		if _, configured := jsonv.Get(h.now, at); configured {
			h.differed(at, "", free)
		}
	}
}

// anyUpdate changes one value that has nothing to do with the error, a plain and optional one if it can.
func (h *historian) anyUpdate() {
	s := h.run.Remote.Schema
	var paths []jsonv.Path
	jsonv.Walk(h.now, func(path jsonv.Path, _ any) bool {
		if s.CreateOnly.Covers(path) || s.WriteOnly.Covers(path) || s.ConditionalCreateOnly.Covers(path) || s.PrimaryIdentifier.Covers(path) {
			return false
		}
		if len(path) > 0 && !slices.ContainsFunc(h.run.Evidence.Error.Claims, func(c symptom.Claim) bool {
			return len(c.Path) > 0 && (c.Path.HasPrefix(path) || path.HasPrefix(c.Path))
		}) {
			paths = append(paths, slices.Clone(path))
		}
		return true
	})
	rank := func(path jsonv.Path) int {
		v, _ := jsonv.Get(h.now, path)
		if _, isText := v.(string); isText && strings.Contains(path[0], "Description") {
			return 0
		}
		if isContainer(v) {
			return 2*len(path) + 3
		}
		return len(path) + 2*strings.Count(path.Indexes("*").String(), "*")
	}
	slices.SortStableFunc(paths, func(a, b jsonv.Path) int { return rank(a) - rank(b) })
	for _, path := range paths[:min(len(paths), 2*mostOfAKind)] {
		if h.changed(path, free, "this apply was an update, here of "+prose.Code(path.String()), "an update of something else") {
			return
		}
	}
}

func isContainer(v any) bool {
	switch v.(type) {
	case map[string]any, []any:
		return true
	}
	return false
}

// changed tries other earlier values at a path until one will do.
func (h *historian) changed(path jsonv.Path, cost int, clause, tried string) bool {
	v, found := jsonv.Get(h.now, path)
	others := h.variants(path, v)
	if !found {
		others = []any{h.sample(path)}
	}
	return slices.ContainsFunc(others[:min(len(others), 3)], func(other any) bool { return h.try(path, other, cost, clause, tried) })
}

// differed tries the pasts after which the patch has an operation at a path. Its indexes may count in
// the order of an earlier set, so each element is tried.
func (h *historian) differed(path jsonv.Path, op string, cost int) {
	for _, at := range h.instances(path) {
		name, tried := prose.Code(at.String()), "an update of "+prose.Code(path.String())
		parent := at[:max(0, len(at)-1)]
		held, _ := jsonv.Get(h.now, parent)
		switch list := elements(held); {
		case op == jsonpatch.Add:
			h.try(at, nil, cost, "this apply added "+name, tried)
		case op == jsonpatch.Remove && list != nil:
			i, _ := strconv.Atoi(at[len(parent)])
			more := h.grown(parent, list, len(list)+1)[len(list):]
			h.try(parent, slices.Insert(slices.Clone(list), max(0, min(i, len(list))), more...), cost, "this apply removed "+name, tried)
		default:
			h.changed(at, cost, "this apply changed "+name, tried)
		}
	}
}

// instances lists the places in the desired state that a path names if its indexes are left open, its
// own first.
func (h *historian) instances(path jsonv.Path) (found []jsonv.Path) {
	open := path.Indexes("*")
	jsonv.Walk(h.now, func(at jsonv.Path, _ any) bool {
		if slices.Equal(at, path) {
			found = slices.Insert(found, 0, path)
		} else if slices.Equal(at.Indexes("*"), open) {
			found = append(found, slices.Clone(at))
		}
		return open.HasPrefix(at.Indexes("*"))
	})
	if found == nil {
		return []jsonv.Path{path}
	}
	return found[:min(len(found), 3)]
}

// around tries the pasts after which the patch touches a property that it must not.
func (h *historian) around(path jsonv.Path) {
	if h.run.Remote.Schema.WriteOnly.Covers(path) {
		// The state keeps such a value after its argument is deleted.
		if _, configured := jsonv.Get(h.now, path); !configured {
			h.deleted = append(h.deleted, path)
		}
		return
	}
	h.differed(path, "", likely)
	for end := len(path) - 1; end > 0; end-- {
		for _, at := range h.instances(path[:end]) {
			v, _ := jsonv.Get(h.now, at)
			name, tried := prose.Code(at.String()), "an update of what holds "+prose.Code(path.String())
			if list, ok := v.([]any); ok {
				h.try(at, h.grown(at, list, len(list)+1), likely, "this apply removed an element of "+name, tried)
			}
			if isContainer(v) {
				h.changed(at, likely, "this apply changed something in "+name, tried)
			}
		}
	}
}

// longer tries the pasts in which a list had further elements, so many that one remove shifts another
// past the end as the claim says.
func (h *historian) longer(c symptom.Claim) {
	lists := 0
	jsonv.Walk(h.now, func(path jsonv.Path, v any) bool {
		if list := elements(v); list != nil && c.Count >= 0 && c.Count < mostGrowth/2 && lists < mostOfAKind {
			lists++
			for _, was := range h.withMore(path, list, c.Count) {
				clause := "this apply removed several elements of " + prose.Code(path.String())
				if h.overruns(path, was, c) && h.try(path, was, free, clause, "an update that removes several elements of a list") {
					break
				}
			}
		}
		return len(h.moves) < mostOfAKind/2
	})
}

// withMore lists earlier forms of a list. Of k elements that go lowest first from behind n that stay,
// the one that fails meets a last index of n + k/2 - 1.
func (h *historian) withMore(path jsonv.Path, list []any, last int) (found [][]any) {
	for kept := min(len(list), last); kept >= max(0, min(len(list), last)-1); kept-- {
		for _, more := range []int{2 * (last - kept + 1), 2*(last-kept+1) + 1} {
			extra := h.grown(path, list, len(list)+more)[len(list):]
			found = append(found, slices.Concat(list[:kept], extra))
			// Sorted as text, a remove at 2 goes before one at 10.
			if kept > 2 && len(extra) > 0 {
				early := h.another(path.Child(model.AnyIndex), list[1], list)
				found = append(found, slices.Concat(list[:2], []any{early}, list[2:kept], extra[1:]))
			}
		}
	}
	return found
}

// overruns reports whether the patch from an earlier list fails as the claim says. It takes no rerun.
func (h *historian) overruns(path jsonv.Path, list []any, c symptom.Claim) bool {
	p := h.run.AWSCC
	was := p.Desired(withModel(p.Resource, h.run.Config.Value, h.now, h.with(h.now, path, list)))
	patch, _ := p.Patch(was, h.now) // A crash gives no patch, which does not fail.
	applied := service.NewPatch(patch).Apply(was, nil)
	return applied.Failed >= 0 && applied.Steps[applied.Failed].Failure.Text == c.Text
}

// identified is the past of a resource whose stored identity the error gives.
func (h *historian) identified() move {
	state := h.run.Config.Value
	for _, c := range claims(h.run, symptom.Identity) {
		if a := h.run.Schema.Get(c.Name); a != nil && a.Type == cty.String {
			state = values.With(state, c.Name, cty.StringVal(c.Was))
		}
	}
	m := h.unchanged(free)
	if !values.Equal(state, h.run.Config.Value) {
		m.set = map[string]string{"state": stateText(state)}
		m.guesses = []scenario.Guess{{Input: "state", Text: "The state has the config's values, and the identity that the error gives.", Confirm: showState(h.run)}}
	}
	return m
}
