// Package trip runs one awscc resource through the whole round trip, from refresh to the next plan,
// and keeps every document on the way.
package trip

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/aws/service"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
	"github.com/ccplay/ccplay/core/internal/terraform/consistency"
	"github.com/ccplay/ccplay/core/internal/terraform/plan"
)

// Input is a scenario, read.
type Input struct {
	Provider *awscc.Resource
	Service  *service.Service
	Address  string
	// Config is nil when there is only a patch to step through. Before may be nil.
	Config, Before *config.Decoded
	// State is null, and Live and Result are nil, when the scenario does not give them.
	State        cty.Value
	Live, Result map[string]any
	Identifier   string
	// Patch, if not nil, goes in place of the provider's. PatchIsLogged says that a provider made it.
	Patch         []report.Operation
	PatchIsLogged bool
	// LoggedDesired is a real create's desired state, which is checked when there is no Config.
	LoggedDesired map[string]any
}

// Trip is a finished round trip. It has the fields of the stages that it reached; State and Live
// are filled in where they could be derived.
type Trip struct {
	Input
	// Errors is what Terraform would print, and FailedAt the stage that raised it.
	Errors   []report.Error
	FailedAt string

	Invalid   []awscc.Invalid
	Refreshed cty.Value
	Change    *plan.Change
	// Wanted is the plan as desired state.
	Wanted map[string]any

	// ProviderPatch is set for an update, unless computing it ended in Crash.
	ProviderPatch []report.Operation
	Crash         error
	// Update and Outcome are set when a patch was stepped through.
	Update  service.Update
	Outcome *service.Outcome
	// Violations are those of the request, less what only a placeholder causes.
	Violations []service.Violation
	CloudError *report.CloudError

	// Model is what a read returns after the write.
	Model        map[string]any
	NewState     cty.Value
	Inconsistent []consistency.Violation
	// Next is the second plan. Its action is ActionError when its refresh fails too.
	Next *plan.Change

	index *index
}

// Run makes the trip. It stops at the first stage that fails.
func Run(in Input) *Trip {
	t := &Trip{Input: in, Refreshed: cty.NullVal(in.Provider.Schema.Type)}
	t.NewState = t.Refreshed
	t.derivePast()
	if t.Config == nil {
		if t.stepAlone(); t.Creates() {
			t.Wanted = t.LoggedDesired
			t.judge(t.Service.Create(t.Wanted), t.Wanted)
		}
		return t
	}
	for _, stage := range []struct {
		name string
		run  func() []report.Error
	}{
		{report.StageConfig, t.validate},
		{report.StageRefresh, t.refresh},
		{report.StagePlan, t.plan},
		{report.StagePatch, t.send},
		{report.StageResult, t.readBack},
	} {
		if t.Errors = stage.run(); len(t.Errors) > 0 {
			t.FailedAt = stage.name
			return t
		}
	}
	t.planAgain()
	return t
}

// Action is the plan's action, or ActionError when there is a config but no plan.
func (t *Trip) Action() report.Action {
	switch {
	case t.Change != nil:
		return t.Change.Action
	case t.Config != nil:
		return report.ActionError
	}
	return ""
}

// Creates reports whether the request makes a new resource.
func (t *Trip) Creates() bool {
	if t.Config == nil {
		return t.LoggedDesired != nil && t.Patch == nil
	}
	return t.Action() == report.ActionCreate || t.Action() == report.ActionReplace
}

// Accepted reports whether the scenario says that the service took the request.
func (t *Trip) Accepted() bool { return t.Result != nil }

func (t *Trip) validate() []report.Error {
	if len(t.Config.Errors) > 0 {
		return t.Config.Errors
	}
	var errs []report.Error
	for _, invalid := range t.Provider.Validate(t.Config.Value) {
		if invalid.Keyword == "" || !t.Config.IsPlaceholder(invalid.Path) {
			t.Invalid = append(t.Invalid, invalid)
			errs = append(errs, report.Error{Summary: invalid.Summary, Detail: invalid.Detail, Range: t.Config.Range(invalid.Path)})
		}
	}
	return errs
}

func (t *Trip) refresh() []report.Error {
	if t.State.IsNull() {
		return nil
	}
	state, errs := t.Provider.Refresh(t.State, t.Live)
	if len(errs) == 0 {
		t.Refreshed = state
	}
	return errs
}

func (t *Trip) plan() []report.Error {
	t.Change = t.planFrom(t.Refreshed)
	t.Wanted = t.Provider.Desired(t.Change.Planned)
	return t.Change.Errors
}

func (t *Trip) planFrom(prior cty.Value) *plan.Change {
	return plan.Make(plan.Request{
		Schema: t.Provider.Schema, Planner: plan.Framework(t.Provider.Schema), Prior: prior, Config: t.Config.Value, Ignore: t.Config.Ignore,
	})
}

func (t *Trip) readBack() []report.Error {
	var errs []report.Error
	switch {
	case t.Creates():
		t.NewState, errs = t.Provider.Created(t.Change.Planned, t.identify(t.Model), t.Model)
	case t.Action() == report.ActionUpdate:
		t.NewState, errs = t.Provider.Updated(t.Change.Planned, t.Model)
	default:
		t.NewState = t.Refreshed
	}
	// After a provider's error Terraform still looks for unknown values, but compares nothing.
	if len(errs) > 0 && t.NewState.IsWhollyKnown() {
		return errs
	}
	t.Inconsistent = consistency.Check(t.Provider.Schema, t.Address, t.Change.Planned, t.NewState)
	return append(errs, consistency.Errors(t.Inconsistent)...)
}

func (t *Trip) planAgain() {
	state, errs := t.Provider.Refresh(t.NewState, t.Model)
	if len(errs) > 0 {
		t.Next = &plan.Change{Action: report.ActionError, Errors: errs}
		return
	}
	t.Next = t.planFrom(state)
}
