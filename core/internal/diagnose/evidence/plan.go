package evidence

import (
	"fmt"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/diagnose/finding"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/lifecycle"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

const (
	stepConfig step = "config"
	stepValues step = "values"
	stepPast   step = "past"
	stepHidden step = "hidden"
	stepLive   step = "live"
)

// towardsPlan returns the next assumptions for a run that does not give the drawn plan.
func towardsPlan(n node, run Run) []move {
	if run.Config == nil {
		return configFromPlan(n, run)
	}
	if moves := valuesFromPlan(n, run); moves != nil {
		return moves
	}
	if run.FailedAt == lifecycle.Validate || run.Evidence.Drawn.Action == terraform.ActionCreate {
		return nil
	}
	if n.took(stepPast) {
		return hiddenValues(n, run)
	}
	r := newReading(n, run)
	switch {
	case r == nil:
		return nil
	case n.State != "" || run.Before != nil:
		return r.fromGivenPast()
	case run.AWSCC == nil || n.Live != "":
		return []move{r.edited(free)}
	}
	return r.fromNothing()
}

// reading is a drawn plan held against the config.
type reading struct {
	node
	run Run
	// old is the state that the plan was made from, and wanted the plan of a new resource.
	old, wanted cty.Value
}

func newReading(n node, run Run) *reading {
	create := run.PlanFrom(cty.NullVal(run.Schema.Type))
	if create.Action != terraform.ActionCreate {
		return nil
	}
	planned := create.Planned
	if run.Change.Alters() && run.Action() == run.Evidence.Drawn.Action {
		planned = run.Change.Planned
	}
	old, problem := values.FromJSON(source.New("", "{}"), run.Evidence.Drawn.Prior(run.Schema, planned), run.Schema.Type)
	if problem != nil {
		return nil
	}
	return &reading{n, run, withMovedElements(run.Schema.WithEmptyBlocks(old), create.Planned), create.Planned}
}

// withMovedElements completes each list of objects that looks like the wanted one in another order. A
// plan hides a member that an element takes over from the one that the state has in its position, so
// the old element seems to lack it.
func withMovedElements(old, wanted cty.Value) cty.Value {
	if !values.Present(old) || !values.Present(wanted) || !old.Type().IsObjectType() && !old.Type().IsListType() {
		return old
	}
	if old.Type().IsListType() {
		if !old.Type().ElementType().IsObjectType() || old.LengthInt() != wanted.LengthInt() || old.LengthInt() > mostGrowth {
			return old
		}
		if moved, ok := asMoved(values.Elements(old), values.Elements(cty.UnknownAsNull(wanted))); ok {
			return cty.ListVal(moved)
		}
	}
	return values.Map(old, func(step cty.PathStep, inner cty.Value) cty.Value {
		return withMovedElements(inner, values.At(wanted, cty.Path{step}))
	})
}

// asMoved pairs each old element with a wanted one, whose members then stand in for those that the plan
// may hide: the ones that the wanted element in the old one's position leaves unset.
func asMoved(old, wanted []cty.Value) (moved []cty.Value, ok bool) {
	unused := slices.Clone(wanted)
	for i, element := range old {
		completed := func(other cty.Value) cty.Value {
			whole := element
			values.Each(element, func(step cty.PathStep, member cty.Value) {
				if name := values.Name(step); member.IsNull() && values.Attr(wanted[i], name).IsNull() {
					whole = values.With(whole, name, values.Attr(other, name))
				}
			})
			return whole
		}
		j := slices.IndexFunc(unused, func(other cty.Value) bool { return values.Equal(other, element) })
		if j < 0 {
			j = slices.IndexFunc(unused, func(other cty.Value) bool { return values.Fits(other, completed(other)) })
		}
		if j < 0 {
			return nil, false
		}
		moved, unused = append(moved, completed(unused[j])), slices.Delete(unused, j, j+1)
	}
	return moved, len(moved) > 0
}

// changes lists the known values of an attribute that differ between a state and a plan.
func changes(name string, state, planned cty.Value) []values.Difference {
	isReordered := func(d values.Difference) bool {
		return d.Now.Type().IsListType() && values.IsReordering(cty.UnknownAsNull(d.Now), d.Was)
	}
	return slices.DeleteFunc(values.Differences(state, values.With(state, name, planned.GetAttr(name)), isReordered), func(d values.Difference) bool {
		return !d.Now.IsKnown() || d.Now.Type().IsSetType() && values.Present(d.Now) && values.Fits(cty.UnknownAsNull(d.Now), d.Was)
	})
}

// changed lists the attributes of which the plan changes a known value.
func (r *reading) changed() (names []string) {
	for _, a := range r.run.Schema.Attributes {
		if len(changes(a.Name, r.old, r.wanted)) > 0 {
			names = append(names, a.Name)
		}
	}
	return names
}

// applied returns the old state, with the named attributes as applying the config would have left them.
func (r *reading) applied(names ...[]string) cty.Value {
	state := r.old
	for _, name := range slices.Concat(names...) {
		state = values.With(state, name, cty.UnknownAsNull(r.wanted.GetAttr(name)))
	}
	return state
}

func (r *reading) model(state cty.Value) map[string]any {
	return r.run.Remote.Readable(r.run.AWSCC.Desired(state))
}

// sortChanges tells apart what the provider's own refresh does to the config's value, what looks like
// AWS's spelling of it, and the rest.
func (r *reading) sortChanges() (own, alike, unlike []string) {
	changed := r.changed()
	state := r.applied(changed)
	refreshed, _ := r.run.AWSCC.Refresh(state, r.model(state))
	for _, name := range changed {
		switch {
		case len(changes(name, r.old, refreshed)) == 0:
			own = append(own, name)
		case slices.ContainsFunc(changes(name, r.old, r.wanted), func(d values.Difference) bool {
			return finding.HowRewritten(r.run.AWSCC.Resource, d.Path, cty.UnknownAsNull(d.Now), d.Was) == ""
		}):
			unlike = append(unlike, name)
		default:
			alike = append(alike, name)
		}
	}
	return own, alike, unlike
}

// fromNothing gives the readings of a plan with no past. An old value is either one that the user has
// since changed, or one that AWS or the refresh puts in place of the config's.
func (r *reading) fromNothing() []move {
	own, alike, unlike := r.sortChanges()
	if len(alike)+len(unlike) == 0 {
		return append(r.unseenOrders(own), r.rewritten(free, own, nil, nil))
	}
	edited := r.rewritten(unlikely+likely, own, nil, slices.Concat(alike, unlike))
	if edited.ordinary = true; r.LoggedError != "" {
		edited.cost = free
	}
	moves := []move{edited}
	if alike != nil {
		moves = append(moves, r.rewritten(likely, own, alike, unlike))
	}
	if alike == nil && (len(unlike) == 1 || r.arePlainSwaps(unlike)) {
		moves = append(moves, r.rewritten(unlikely, own, unlike, nil))
	} else if unlike != nil {
		moves = append(moves, r.rewritten(unlikely+known, own, slices.Concat(alike, unlike), nil))
	}
	return moves
}

// arePlainSwaps reports whether the plan changes only a few plain values of some attributes for others,
// and adds or removes none.
func (r *reading) arePlainSwaps(attributes []string) bool {
	const most = 3
	var all []values.Difference
	for _, name := range attributes {
		all = append(all, changes(name, r.old, r.wanted)...)
	}
	return len(all) <= most && !slices.ContainsFunc(all, func(d values.Difference) bool {
		return d.Was.IsNull() || d.Now.IsNull() || !d.Now.Type().IsPrimitiveType()
	})
}

func (r *reading) edited(cost int) move { return r.rewritten(cost, nil, nil, r.changed()) }

// rewritten is the reading in which the user changed only what edits names, AWS holds the old value
// of byAWS, and the refresh makes that of own.
func (r *reading) rewritten(cost int, own, byAWS, edits []string) move {
	m := move{
		step: stepPast, cost: cost, tried: "the plan's old values as the state",
		set:  map[string]string{"state": stateText(r.applied(own, byAWS))},
		gist: "the config has not changed since the last apply",
	}
	text := "The config has not changed since the last apply."
	if edits != nil {
		m.gist = "you changed " + names(edits) + " in the config"
		text = "The config changed in " + names(edits) + ": the state has the logged plan's old values, and the config's for what it hides."
	}
	m.guesses = []scenario.Guess{{Input: "state", Text: text, Confirm: showState(r.run)}}
	if byAWS != nil {
		r.holds(&m, r.model(r.applied(own)), r.returns(byAWS, r.wanted), edits == nil)
	}
	return m
}

// fromGivenPast can only assume that AWS no longer held what the state says.
func (r *reading) fromGivenPast() []move {
	if r.run.AWSCC == nil || r.Live != "" {
		return nil
	}
	var differing []string
	for _, a := range r.run.Schema.Attributes {
		if state := r.run.State; !state.GetAttr(a.Name).IsNull() && a.Name != "id" && len(changes(a.Name, r.old, state)) > 0 {
			differing = append(differing, a.Name)
		}
	}
	m := move{step: stepPast, cost: likely, set: map[string]string{}}
	clause := "AWS holds the logged plan's old values"
	if differing != nil {
		clause = r.returns(differing, r.run.State)
	}
	r.holds(&m, r.model(r.old), clause, differing != nil && slices.Equal(differing, r.changed()))
	return []move{m}
}

// holds adds a live model to a move. Where the config did not change, AWS has kept that model through
// one apply, and so is taken to keep it through the next.
func (r *reading) holds(m *move, live map[string]any, clause string, always bool) {
	m.set["live"], m.gist, m.tried = jsonv.Pretty(live), clause, "the plan's old values as what AWS returns"
	m.guesses = append(m.guesses, scenario.Guess{Input: "live", Text: clause + ".", Confirm: getResource(r.node, r.run, r.old)})
	if always && r.Result == "" && r.LoggedError == "" {
		m.set["result"] = m.set["live"]
		m.guesses = append(m.guesses, scenario.Guess{Input: "result", Text: "It returns the same after this apply.", Confirm: "terraform apply && terraform plan"})
	}
}

// returns says how the old values of some attributes differ from those that were sent.
func (r *reading) returns(attributes []string, sent cty.Value) string {
	var clauses []string
	for _, name := range attributes {
		for _, d := range changes(name, r.old, sent) {
			how := "as " + prose.Code(values.Brief(d.Was))
			switch {
			case d.Was.IsNull():
				how = "as unset"
			case !values.Present(d.Now):
			case values.IsArray(d.Now) && values.IsReordering(cty.UnknownAsNull(d.Now), d.Was):
				how = "in another order"
			case d.Now.Type() == cty.String && awscc.EqualAsJSON(d.Was.AsString(), d.Now.AsString()):
				how = "with other spacing"
			}
			clauses = append(clauses, prose.Code(schema.PathText(d.Path))+" "+how)
		}
	}
	return "AWS returns " + listed(clauses)
}

// unseenOrders is for a plan that changes no known value. A list whose order means nothing shows no
// change when AWS reorders it, and yet turns every unset value unknown.
func (r *reading) unseenOrders(own []string) (moves []move) {
	if own != nil {
		return nil
	}
	r.run.AWSCC.Walk(r.old, func(v awscc.Translated) bool {
		if v.Shape.Unordered() && v.Shape.Type.IsListType() && v.Sent && v.Value.LengthInt() > 1 && len(moves) < mostOfAKind {
			live := jsonv.Clone(r.model(r.old)).(map[string]any)
			held, _ := jsonv.Get(live, v.Pointer)
			slices.Reverse(elements(held))
			m := r.rewritten(known, nil, nil, nil)
			r.holds(&m, live, fmt.Sprintf("AWS returns %s in another order", prose.Code(schema.PathText(v.Path))), true)
			m.tried = "other orders of the lists in AWS"
			moves = append(moves, m)
		}
		return v.Sent && len(moves) < mostOfAKind
	})
	return moves
}

// hiddenValues fills in the computed values that the plan hides, where their lack forces a replacement
// that it does not show.
func hiddenValues(n node, run Run) []move {
	if n.took(stepHidden) || run.AWSCC == nil || run.Action() != terraform.ActionReplace {
		return nil
	}
	var filled []string
	m := move{step: stepHidden, set: map[string]string{}}
	state, live, made := run.State, run.Remote.Live, newMaker(run)
	for _, path := range run.Change.Replace {
		if !values.At(run.Change.InPlace, path).IsKnown() && !slices.Contains(run.Evidence.Drawn.Forcing(), values.Name(path[0])) {
			pointer := run.AWSCC.Pointer(path)
			live = made.with(live, pointer, made.sample(pointer))
			state = withModel(run.AWSCC.Resource, state, run.Remote.Live, live)
			filled = append(filled, schema.PathText(path))
		}
	}
	for _, g := range n.Assumptions() {
		text, isAssumed := map[string]string{"state": stateText(state), "live": jsonv.Pretty(live), "result": jsonv.Pretty(live)}[g.Input]
		if isAssumed && filled != nil {
			if m.set[g.Input] = text; m.guesses == nil {
				m.guesses = []scenario.Guess{{Input: g.Input, Text: "The plan hides the value of " + names(filled) + ", so one is made up."}}
			}
		}
	}
	if m.guesses == nil {
		return nil
	}
	return []move{m}
}

// stateText leaves out null attributes, so that what is left can be read.
func stateText(state cty.Value) string {
	document := values.ToJSON(state)
	jsonv.Walk(document, func(_ jsonv.Path, v any) bool {
		members, _ := v.(map[string]any)
		for name, member := range members {
			if member == nil {
				delete(members, name)
			}
		}
		return true
	})
	return jsonv.Pretty(document)
}
