package declared

import (
	"fmt"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
	"github.com/ccplay/ccplay/core/internal/terraform/consistency"
	"github.com/ccplay/ccplay/core/internal/terraform/plan"
	"github.com/ccplay/ccplay/core/internal/terraform/plantext"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// trip is one config's way through Terraform. The fields of a step that is not reached stay unset.
type trip struct {
	instance *config.Resource
	decoded  *config.Decoded
	invalid  []plan.Invalid
	change   *plan.Change
	// result is nil when nothing was applied. It is made up when derivedResult is true.
	result        *result
	derivedResult bool
	// applyErrors are the provider's own, and violations what Terraform's check finds. For the
	// legacy SDK, Terraform only logs most of those.
	applyErrors []report.Error
	violations  []consistency.Violation
	newState    cty.Value
	// refreshed is newState as the next plan reads it.
	refreshed cty.Value
	next      *plan.Change
	// errors are those that Terraform prints before it stops.
	errors []report.Error
}

// travel runs the scenario's config, after its before when that has to give the state.
func (r *run) travel(instance *config.Resource) []report.Problem {
	prior, problem := readState(r.schema, r.scenario.State, r.legacy)
	if problem != nil {
		return one(problem)
	}
	given, problem := readResult(r.schema, r.scenario.Result)
	if problem != nil {
		return one(problem)
	}
	hint := cty.NullVal(r.schema.Type)
	if given != nil {
		hint = given.listed
	}
	if r.derivedState = r.scenario.State == "" && r.scenario.Before != ""; r.derivedState {
		var problems []report.Problem
		if prior, problems = r.stateAfterBefore(instance, hint); len(problems) > 0 {
			return problems
		}
	}
	if r.trip = r.planAndApply(instance, prior, given, cty.NullVal(r.schema.Type)); r.change != nil && len(r.errors) == 0 {
		r.next = r.plan(r.trip, r.refreshed)
	}
	return r.decoded.Problems
}

// stateAfterBefore creates the earlier config. Its computed values come from hint where they can,
// so that a made-up id never contradicts the scenario's result.
func (r *run) stateAfterBefore(instance *config.Resource, hint cty.Value) (cty.Value, []report.Problem) {
	text := source.New("before", r.scenario.Before)
	sameType := func(resourceType string) bool { return resourceType == instance.Type }
	earlier, problems := selectResource(text, instance.Address, sameType)
	if len(problems) > 0 {
		// The resource may have had another name.
		if earlier, problems = selectResource(text, "", sameType); len(problems) > 0 {
			return cty.NilVal, problems
		}
	}
	if earlier.Type != instance.Type {
		return cty.NilVal, []report.Problem{{
			Message: fmt.Sprintf("`before` has no `%s` resource.", instance.Type), Suggestion: "Add one, or clear `before` to plan a create.", Range: earlier.TypeRange,
		}}
	}
	t := r.planAndApply(earlier, cty.NullVal(r.schema.Type), nil, hint)
	problems = t.decoded.Problems
	for _, e := range t.errors {
		if message := r.provider.Crash(); message != "" {
			e.Detail = "the legacy SDK panics with `" + message + "`."
		}
		problems = append(problems, report.Problem{
			Message:    fmt.Sprintf("`before` cannot be applied. %s: %s", e.Summary, strings.SplitN(e.Detail, "\n", 2)[0]),
			Suggestion: "Correct it, or give the `state` that it left.", Range: e.Range,
		})
	}
	return t.refreshed, problems
}

// planAndApply goes as far as the refresh. Without a given result, unknowns are filled from
// hint, or else keep the value that Terraform proposed.
func (r *run) planAndApply(instance *config.Resource, prior cty.Value, given *result, hint cty.Value) *trip {
	t := &trip{instance: instance, decoded: instance.Decode(r.schema)}
	if t.errors = t.decoded.Errors; len(t.errors) > 0 || len(t.decoded.Problems) > 0 {
		return t
	}
	t.invalid = r.provider.Validate(t.decoded.Value)
	for _, invalid := range t.invalid {
		t.errors = append(t.errors, report.Error{Summary: invalid.Summary, Detail: invalid.Detail, Range: t.decoded.Range(invalid.Path)})
	}
	if len(t.errors) > 0 {
		return t
	}
	t.change = r.plan(t, prior)
	if t.errors = t.change.Errors; len(t.errors) > 0 {
		return t
	}
	if t.newState = prior; t.change.Action != report.ActionNone {
		if t.result, t.derivedResult = given, given == nil; t.derivedResult {
			if hint.IsNull() {
				hint = t.change.Proposed
			}
			t.result = wellBehaved(t.change.Planned, hint, r.legacy)
		}
		if r.apply(t); len(t.errors) > 0 {
			return t
		}
	}
	t.refreshed, t.errors = r.provider.Refresh(t.newState)
	t.refreshed = withEmptyBlocks(r.schema, t.refreshed)
	return t
}

func (r *run) plan(t *trip, prior cty.Value) *plan.Change {
	planner := func(prior, proposed, config cty.Value) plan.Response {
		response := r.provider.Plan(prior, proposed, config)
		if response.Legacy {
			response.Planned = withEmptyBlocks(r.schema, response.Planned)
		}
		return response
	}
	c := plan.Make(plan.Request{Schema: r.schema, Planner: planner, Prior: prior, Config: t.decoded.Value, Ignore: t.decoded.Ignore})
	for i, flaw := range c.Flaws {
		c.Errors[i].Range = t.decoded.Range(flaw.Path)
		c.Errors[i].Detail = fmt.Sprintf("%s.%s: %s.", t.instance.Address, schema.PathText(flaw.Path), flaw.Text)
	}
	return c
}

func (r *run) apply(t *trip) {
	c := t.change
	prior := c.Prior
	if c.Action == report.ActionReplace {
		prior = cty.NullVal(r.schema.Type)
	}
	var returned cty.Value
	if returned, t.applyErrors = r.provider.apply(prior, c.Planned, c.Config, t.result); len(t.applyErrors) > 0 {
		t.errors = t.applyErrors
		return
	}
	t.violations = consistency.Check(r.schema, t.instance.Address, c.Planned, returned)
	t.newState = withEmptyBlocks(r.schema, returned)
	if r.legacy && !returned.IsNull() {
		return
	}
	t.errors = consistency.Errors(t.violations)
	for i, v := range t.violations {
		t.errors[i].Range = t.decoded.Range(v.Path)
	}
}

func (r *run) planText(c *plan.Change) string {
	return plantext.Render(r.instance.Address, r.instance.Type, r.schema, c)
}
