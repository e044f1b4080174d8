package engine

import (
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/diagnose/intent"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform"
)

// summarise adds what the verdict and the comparison of releases need.
func (r *Result) summarise() {
	t := r.Trace
	r.Action, r.Errors, r.Patch, r.Steps, r.Orders = t.Action(), t.Errors, t.Patch(), t.Steps, t.Orders
	if t.Next != nil {
		r.NextAction = t.Next.Action
	}
	if t.Remote == nil {
		return
	}
	if r.CloudError = t.Remote.Refusal; t.Creates() {
		r.DesiredState = t.Translation.Desired
	}
	if t.Intent != nil {
		r.PatchApplies, r.Patched = new(t.Remote.Applies()), t.Remote.Written()
	}
}

// document adds the documents that cost something to write.
func (r *Result) document(s scenario.Scenario, o Options) {
	t := r.Trace
	if t == nil {
		return
	}
	if !o.NoSchema && r.Subject.printed != nil {
		r.ProviderSchema = r.Subject.printed()
	}
	if !t.IsRefreshed {
		r.Refreshed = values.ToJSON(t.Refreshed)
	}
	if r.PlanText = t.PlanText(t.Change); t.Change != nil && r.Action != terraform.ActionError {
		r.After, r.Unknown = values.ToJSON(t.Change.Planned), values.Unknowns(t.Change.Planned)
	}
	if t.Next != nil {
		r.NewState = values.ToJSON(t.NewState)
	}
	if t.Intent != nil {
		t.Explain()
		if r.SafePatch, r.NoSafePatch = t.SafePatch(); r.CloudType != "" {
			r.SafeCommand = intent.UpdateCommand(r.CloudType, t.Identifier(s.Identifier), r.SafePatch)
		}
	}
}
