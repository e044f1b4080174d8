package finding

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/plan"
)

// difference is a known value that a plan changes.
type difference struct {
	awscc.Translated
	prior cty.Value
	kind  differenceKind
}

type differenceKind int

const (
	otherDifference differenceKind = iota
	ofOrder                        // the list has the same elements
	ofSpelling                     // a string, number or bool has another value
	ofEmptiness                    // the planned value is empty, so it is never sent
	ofRefresh                      // AWS has the planned value, and the provider's refresh changes it
	ofWriteOnly                    // the state lacks a value that no read returns
)

// differences lists what a plan changes in place, each as deep as it can be told. It leaves out those for
// which matters, which may be nil, is false.
func (d *diagnosis) differences(c *plan.Change, matters func(awscc.Translated) bool) []difference {
	if !c.Alters() {
		return nil
	}
	all, live := d.Translation.Values, d.Remote.Live
	if c == d.Next {
		live = d.AWSCC.Model
	}
	if c != d.Change || c.Action == terraform.ActionReplace {
		all = d.AWSCC.Translate(c.InPlace, d.Config.Value).Values
	}
	// The differences come in the order of all, so one pass finds each. A null value is not in it.
	finder := func() func(cty.Path) (int, bool) {
		next := 0
		return func(path cty.Path) (int, bool) {
			i := slices.IndexFunc(all[next:], func(v awscc.Translated) bool { return values.SamePath(v.Path, path) })
			next += i + 1
			return next - 1, i >= 0
		}
	}
	find, findList := finder(), finder()
	var found []difference
	changes := 0
	planned := plannedLists{c.InPlace, map[string]map[string]bool{}}
	for _, change := range values.Differences(c.Prior, c.InPlace, func(change values.Difference) bool {
		if !change.Now.Type().IsListType() {
			return false
		}
		i, ok := findList(change.Path)
		return ok && values.IsReordering(all[i].Configured, change.Was)
	}) {
		if !values.Present(change.Now) {
			continue
		}
		if i, ok := find(change.Path); ok {
			if changes++; matters != nil && !matters(all[i]) {
				continue
			}
			diff := difference{Translated: all[i], prior: change.Was}
			switch diff.kind = d.kindOf(diff, planned); {
			case (diff.kind == otherDifference || diff.kind == ofSpelling) && holdsUnsent(all[i+1:], len(diff.Path)):
				diff.kind = ofEmptiness
			case d.isRewrittenByRefresh(diff, live):
				diff.kind = ofRefresh
			}
			found = append(found, diff)
		}
	}
	if changes > 0 {
		return found
	}
	// The plan takes the state's order back, but only after that order has made others unknown.
	for _, v := range all {
		if v.Shape.Type.IsListType() && values.IsReordering(v.Configured, v.Value) && (matters == nil || matters(v)) {
			diff := difference{Translated: v, prior: v.Value, kind: ofOrder}
			diff.Value = v.Configured
			found = append(found, diff)
		}
	}
	return found
}

func (d *diagnosis) kindOf(diff difference, planned plannedLists) differenceKind {
	switch t := diff.Shape.Type; {
	case diff.prior.IsNull() && !diff.Sent:
		return ofEmptiness
	case diff.prior.IsNull() && d.Remote.Schema.WriteOnly.Covers(diff.Pointer):
		return ofWriteOnly
	case diff.prior.IsNull():
	case diff.Shape.JSON && equalInAnyOrder(diff.Value.AsString(), diff.prior.AsString()):
		return ofOrder
	case t.IsPrimitiveType() && (!planned.isMoved(diff) || d.howRewritten(diff) != ""):
		return ofSpelling
	case t.IsSetType() && diff.Value.LengthInt() == diff.prior.LengthInt() && t.ElementType().IsPrimitiveType():
		return ofSpelling
	case t.IsSetType() && values.Present(diff.Configured) && pairsUp(diff.Configured, diff.prior, func(values.Difference) bool { return true }):
		return ofSpelling
	case t.IsListType() && values.IsReordering(diff.Configured, diff.prior):
		return ofOrder
	}
	return otherDifference
}

// plannedLists remembers what the elements of a plan's lists hold at each place in them.
type plannedLists struct {
	plan cty.Value
	held map[string]map[string]bool
}

// isMoved reports whether a value in a list is only what the plan has in another of its elements.
func (p plannedLists) isMoved(diff difference) bool {
	for i, step := range diff.Path {
		if !isIndex(step) {
			continue
		}
		place := diff.Pointer[:i].String() + "/~" + diff.Pointer[i+1:].String()
		if p.held[place] == nil {
			p.held[place] = map[string]bool{}
			for _, element := range values.Elements(values.At(p.plan, diff.Path[:i])) {
				p.held[place][values.Text(values.At(element, diff.Path[i+1:]))] = true
			}
		}
		if p.held[place][values.Text(diff.prior)] {
			return true
		}
	}
	return false
}

func isIndex(step cty.PathStep) bool {
	index, ok := step.(cty.IndexStep)
	return ok && index.Key.Type() == cty.Number
}

// holdsUnsent reports whether the places that lead a list, down from depth, have a configured
// element that is never sent.
func holdsUnsent(places []awscc.Translated, depth int) bool {
	for _, p := range places {
		if len(p.Path) <= depth {
			break
		}
		if !p.Sent && !p.Configured.IsNull() {
			return true
		}
	}
	return false
}

// equalInAnyOrder compares two JSON texts as if no array had an order.
func equalInAnyOrder(a, b string) bool {
	first, ok := jsonv.Decode(a)
	second, alsoOK := jsonv.Decode(b)
	return ok && alsoOK && jsonv.Equal(sortArrays(first), sortArrays(second))
}

// sortArrays changes v.
func sortArrays(v any) any {
	switch v := v.(type) {
	case map[string]any:
		for _, member := range v {
			sortArrays(member)
		}
	case []any:
		for i, element := range v {
			v[i] = jsonv.Key(sortArrays(element))
		}
		slices.SortFunc(v, func(a, b any) int { return strings.Compare(a.(string), b.(string)) })
	}
	return v
}

func ofKind(differences []difference, kind differenceKind) []difference {
	var found []difference
	for _, diff := range differences {
		if diff.kind == kind {
			found = append(found, diff)
		}
	}
	return found
}

type stagedDifference struct {
	difference
	stage string
}

// recurring lists the differences that the user did not ask for: those of the next plan, and those
// of this one that only the refresh brought about.
func (d *diagnosis) recurring(kind differenceKind) []stagedDifference {
	var found []stagedDifference
	for _, diff := range ofKind(d.unsettled, kind) {
		found = append(found, stagedDifference{diff, report.StageNext})
	}
	for _, diff := range ofKind(d.drifted, kind) {
		again := slices.ContainsFunc(found, func(other stagedDifference) bool { return other.Path.Equals(diff.Path) })
		if !again && (kind != ofOrder || !values.IsReordering(diff.Configured, values.At(d.State, diff.Path))) {
			found = append(found, stagedDifference{diff, report.StagePlan})
		}
	}
	return found
}

// agreedWithState reports whether the state had the configured value, in any order, until it was refreshed.
func (d *diagnosis) agreedWithState(v awscc.Translated) bool {
	return !v.Configured.IsNull() && values.Fits(v.Configured, values.At(d.State, v.Path))
}
