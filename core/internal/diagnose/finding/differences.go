package finding

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
	"github.com/ccplay/ccplay/core/internal/terraform/plan"
	"github.com/ccplay/ccplay/core/internal/trip"
)

// difference is a known value that a plan changes.
type difference struct {
	trip.Place
	prior cty.Value
	kind  differenceKind
}

type differenceKind int

const (
	otherDifference differenceKind = iota
	ofOrder                        // the list has the same elements
	ofSpelling                     // a string, number or bool has another value
	ofEmptiness                    // the planned value is empty, so it is never sent
	ofWriteOnly                    // the state lacks a value that no read returns
)

// differences lists what a plan changes in place, each as deep as it can be told.
func (d *diagnosis) differences(c *plan.Change) []difference {
	if c == nil || c.Action != report.ActionUpdate && c.Action != report.ActionReplace {
		return nil
	}
	var found []difference
	skipBelow := -1
	places := d.Places()
	if c != d.Change || c.Action == report.ActionReplace {
		places = d.Pair(c.InPlace, d.Config)
	}
	for i, p := range places {
		if skipBelow >= 0 && len(p.Path) > skipBelow {
			continue
		}
		skipBelow = len(p.Path)
		diff := difference{Place: p, prior: values.At(c.Prior, p.Path)}
		switch t := p.Shape.Type; {
		case !p.Value.IsKnown() || values.Equal(diff.prior, p.Value):
			continue
		case diff.prior.IsNull() && !p.Sent:
			diff.kind = ofEmptiness
		case diff.prior.IsNull() && d.Provider.Cloud.WriteOnly.Covers(p.Pointer):
			diff.kind = ofWriteOnly
		case diff.prior.IsNull() || t.IsSetType():
		case p.Shape.JSON && equalInAnyOrder(p.Value.AsString(), diff.prior.AsString()):
			diff.kind = ofOrder
		case t.IsPrimitiveType():
			// In a list, another value may only be another element's.
			if !slices.ContainsFunc(p.Path, isIndex) || d.howRewritten(diff) != "" {
				diff.kind = ofSpelling
			}
		case t.IsListType() && isReordering(p.Configured, diff.prior):
			diff.kind = ofOrder
		case t.IsObjectType() || diff.prior.LengthInt() == p.Value.LengthInt():
			skipBelow = -1
			continue
		}
		if diff.kind == otherDifference && holdsUnsent(places[i+1:], len(p.Path)) {
			diff.kind = ofEmptiness
		}
		found = append(found, diff)
	}
	if len(found) > 0 {
		return found
	}
	// The plan takes the state's order back, but only after that order has made others unknown.
	for _, p := range places {
		if p.Shape.Type.IsListType() && isReordering(p.Configured, p.Value) {
			diff := difference{Place: p, prior: p.Value, kind: ofOrder}
			diff.Value = p.Configured
			found = append(found, diff)
		}
	}
	return found
}

func isIndex(step cty.PathStep) bool {
	index, ok := step.(cty.IndexStep)
	return ok && index.Key.Type() == cty.Number
}

// holdsUnsent reports whether the places that lead a list, down from depth, have a configured
// element that is never sent.
func holdsUnsent(places []trip.Place, depth int) bool {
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

// isReordering reports whether a list has the configured elements, but not in their positions.
func isReordering(configured, list cty.Value) bool {
	inPlace := true
	values.Each(configured, func(step cty.PathStep, element cty.Value) {
		inPlace = inPlace && trip.Fits(element, values.At(list, cty.Path{step}))
	})
	return !inPlace && trip.Fits(configured, list)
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
	for _, diff := range ofKind(d.planned, kind) {
		again := slices.ContainsFunc(found, func(other stagedDifference) bool { return other.Path.Equals(diff.Path) })
		if !again && d.isDrift(diff) {
			found = append(found, stagedDifference{diff, report.StagePlan})
		}
	}
	return found
}

// isDrift reports whether the state agreed with the config until it was refreshed.
func (d *diagnosis) isDrift(diff difference) bool {
	was := values.At(d.State, diff.Path)
	return !diff.Configured.IsNull() && trip.Fits(diff.Configured, was) && (diff.kind != ofOrder || !isReordering(diff.Configured, was))
}

// adopt offers to write into the config what AWS returned.
func (d *diagnosis) adopt(label string, diff difference) []report.Remedy {
	if d.Config.IsPlaceholder(diff.ConfigPath) {
		return nil
	}
	expr := config.Expr(diff.prior)
	if diff.Shape.JSON {
		if document, ok := jsonv.Decode(diff.prior.AsString()); ok {
			expr = config.JSONExpr(document)
		}
	}
	return config.Remedy(label)(d.Config.Set(diff.ConfigPath, expr))
}

func (d *diagnosis) ignore(path cty.Path) []report.Remedy {
	return config.Remedy("Ignore changes to " + code(path))(d.Config.IgnoreChanges(path))
}
