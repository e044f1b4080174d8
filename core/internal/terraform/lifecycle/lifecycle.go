// Package lifecycle takes one resource through Terraform, whichever provider it has: validate,
// refresh, plan, apply, check the result, and plan again. It keeps every value on the way.
package lifecycle

import (
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
	"github.com/ccplay/ccplay/core/internal/terraform/consistency"
	"github.com/ccplay/ccplay/core/internal/terraform/plan"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// Provider is a plugin with one resource, together with the API behind it.
type Provider interface {
	Validate(config cty.Value) []plan.Invalid
	Read(state cty.Value) (cty.Value, []terraform.Error)
	Plan(prior, proposed, config cty.Value) plan.Response
	// Apply returns the new state, which for a plan with no changes is the prior one.
	Apply(change *plan.Change) (cty.Value, []terraform.Error)
	// Establish creates the resource as an earlier apply did, and returns the state that it left.
	Establish(create *plan.Change) (cty.Value, []terraform.Error)
}

// Input is what a trip starts from.
type Input struct {
	Provider Provider
	Schema   *schema.Object
	Address  terraform.Address
	// Before, if there is no State, is applied first to give one.
	Config, Before *config.Decoded
	// State is null for a resource that does not exist. IsRefreshed says that it is to be planned
	// from as it is.
	State       cty.Value
	IsRefreshed bool
	// Planned, if set, is the change of a real plan. It is applied as it is, and has passed validation.
	Planned *plan.Change
}

// Phase is a part of a trip that can fail.
type Phase int

// The phases, in order.
const (
	Validate Phase = iota + 1
	Refresh
	Plan
	Apply
	Check
)

// Trip is a finished round trip. The fields of a phase that it did not reach are nil or null.
type Trip struct {
	Input
	// Errors is what Terraform prints, and FailedAt the phase that raised it.
	Errors   []terraform.Error
	FailedAt Phase

	Invalid   []plan.Invalid
	Refreshed cty.Value
	Change    *plan.Change
	NewState  cty.Value
	// Inconsistent is what the check after apply finds. For the legacy SDK most of it is only logged.
	Inconsistent []consistency.Violation
	// Reread is NewState after another refresh, and Next the plan that follows. Its action is
	// ActionError when that refresh fails too.
	Reread cty.Value
	Next   *plan.Change
}

// Run makes the trip, and stops at the first phase that fails. There are problems instead when
// Before cannot have been applied.
func Run(in Input) (*Trip, []source.Problem) {
	t := start(in)
	if in.State.IsNull() && in.Before != nil {
		if problems := t.establish(); problems != nil {
			return nil, problems
		}
	}
	if t.pass(t.validate, t.refresh, t.plan, t.apply, t.check) {
		t.planAgain()
	}
	return t, nil
}

func start(in Input) *Trip {
	none := cty.NullVal(in.Schema.Type)
	return &Trip{Input: in, Refreshed: none, NewState: none, Reread: none}
}

func (t *Trip) pass(phases ...func() []terraform.Error) bool {
	for i, phase := range phases {
		if t.Errors = phase(); len(t.Errors) > 0 {
			t.FailedAt = Validate + Phase(i)
			return false
		}
	}
	return true
}

func (t *Trip) establish() (problems []source.Problem) {
	earlier := start(t.Input)
	earlier.Config = t.Before
	if earlier.pass(earlier.validate, earlier.refresh, earlier.plan) {
		t.State, earlier.Errors = t.Provider.Establish(earlier.Change)
	}
	for _, e := range earlier.Errors {
		detail, _, _ := strings.Cut(e.Detail, "\n")
		problems = append(problems, source.Problem{
			Message:    "`before` cannot have been applied. " + e.Summary + ": " + detail,
			Suggestion: "Correct it, or give `state` in its place.", Range: e.Range,
		})
	}
	return problems
}

// Action is the plan's action, or ActionError when there is no plan.
func (t *Trip) Action() terraform.Action {
	if t.Change == nil {
		return terraform.ActionError
	}
	return t.Change.Action
}

// Settles reports whether the plan after the apply is empty.
func (t *Trip) Settles() bool { return t.Next != nil && t.Next.Action == terraform.ActionNone }

// Tolerated reports whether the result breaks the plan and Terraform only logs that, as it does for
// the legacy SDK.
func (t *Trip) Tolerated() bool {
	return len(t.Inconsistent) > 0 && t.Change.Legacy && !t.NewState.IsNull()
}

func (t *Trip) validate() []terraform.Error {
	if t.Planned != nil {
		return nil
	}
	if len(t.Config.Errors) > 0 {
		return t.Config.Errors
	}
	var errs []terraform.Error
	for _, invalid := range t.Provider.Validate(t.Config.Value) {
		// The real value behind a placeholder may well be within the bounds.
		if invalid.Keyword == "" || !t.Config.IsPlaceholder(invalid.Path) {
			t.Invalid = append(t.Invalid, invalid)
			errs = append(errs, terraform.Error{Summary: invalid.Summary, Detail: invalid.Detail, Range: t.Config.Range(invalid.Path)})
		}
	}
	return errs
}

func (t *Trip) refresh() (errs []terraform.Error) {
	if t.Refreshed = t.State; !t.State.IsNull() && !t.IsRefreshed {
		t.Refreshed, errs = t.read(t.State)
	}
	return errs
}

func (t *Trip) read(state cty.Value) (cty.Value, []terraform.Error) {
	state, errs := t.Provider.Read(state)
	if len(errs) > 0 {
		return cty.NullVal(t.Schema.Type), errs
	}
	return t.Schema.WithEmptyBlocks(state), nil
}

func (t *Trip) plan() []terraform.Error {
	if t.Change = t.Planned; t.Change == nil {
		t.Change = t.PlanFrom(t.Refreshed)
	}
	return t.Change.Errors
}

// PlanFrom plans the trip's config against another prior state.
func (t *Trip) PlanFrom(prior cty.Value) *plan.Change {
	c := plan.Make(plan.Request{Schema: t.Schema, Planner: t.Provider.Plan, Prior: prior, Config: t.Config.Value, Ignore: t.Config.Ignore})
	for i, flaw := range c.Flaws {
		c.Errors[i].Range, c.Errors[i].Detail = t.Config.Range(flaw.Path), t.Address.String()+"."+c.Errors[i].Detail
	}
	return c
}

func (t *Trip) apply() (errs []terraform.Error) {
	t.NewState, errs = t.Provider.Apply(t.Change)
	// After a provider's error Terraform still looks for unknown values, but compares nothing.
	if len(errs) > 0 && !values.WhollyKnown(t.NewState) {
		return append(errs, t.check()...)
	}
	return errs
}

func (t *Trip) check() (errs []terraform.Error) {
	if t.Change.Action == terraform.ActionNone {
		return nil
	}
	t.Inconsistent = consistency.Check(t.Schema, t.Address, t.Change.Planned, t.NewState)
	if t.NewState = t.Schema.WithEmptyBlocks(t.NewState); t.Tolerated() {
		return nil
	}
	for _, v := range t.Inconsistent {
		v.Error.Range = t.Config.Range(v.Path)
		errs = append(errs, v.Error)
	}
	return errs
}

func (t *Trip) planAgain() {
	if t.Planned != nil && t.Planned.Action == terraform.ActionNone {
		t.Reread, t.Next = t.NewState, t.Planned
		return
	}
	var errs []terraform.Error
	if t.Reread, errs = t.read(t.NewState); len(errs) > 0 {
		t.Next = &plan.Change{Action: terraform.ActionError, Errors: errs}
		return
	}
	t.Next = t.PlanFrom(t.Reread)
}
