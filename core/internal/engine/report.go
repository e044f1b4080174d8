package engine

import (
	"slices"

	"github.com/ccplay/ccplay/core/internal/aws/service"
	"github.com/ccplay/ccplay/core/internal/base/jsonpatch"
	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/diagnose/finding"
	"github.com/ccplay/ccplay/core/internal/diagnose/intent"
	"github.com/ccplay/ccplay/core/internal/diagnose/trace"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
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
	if !o.NoChoices && len(r.Subject.Choices) > 0 {
		r.Resources = config.Addresses(r.Subject.Choices)
	}
	t := r.Trace
	if t == nil {
		return
	}
	if !o.NoSchema && r.Subject.printed != nil {
		r.ProviderSchema = r.Subject.printed()
	}
	if !o.NoDocuments {
		r.printValues()
	}
	isFaulty := slices.ContainsFunc(r.findings, func(f finding.Finding) bool { return f.Place.Stage == report.StagePatch })
	if t.Intent != nil && (isFaulty || !o.NoNeedlessPatch) {
		t.Explain()
		r.SafePatch, r.NoSafePatch = t.SafePatch()
		if r.SafeCommand, r.NoSafeCommand = r.command(s, r.SafePatch); t.Author == trace.Person {
			r.PatchCommand, r.NoPatchCommand = r.command(s, r.Patch)
		}
	}
}

func (r *Result) printValues() {
	t := r.Trace
	if !t.IsRefreshed {
		r.Refreshed = values.ToJSON(t.Refreshed)
	}
	if r.PlanText = t.PlanText(t.Change); t.Change != nil && r.Action != terraform.ActionError {
		r.After, r.Unknown = values.ToJSON(t.Change.Planned), values.Unknowns(t.Change.Planned)
	}
	if t.Next != nil {
		r.NewState = values.ToJSON(t.NewState)
	}
}

// command returns the command that sends a patch, or else what must be given first. One that holds a
// made-up value would write that over the real one.
func (r *Result) command(s scenario.Scenario, patch []jsonpatch.Operation) (command, whyNone string) {
	if len(patch) == 0 {
		return "", ""
	}
	identifier := r.Trace.Identifier(s.Identifier)
	missing := r.Trace.PlaceholdersIn(patch, identifier)
	for i, expr := range missing {
		missing[i] = prose.Code(expr)
	}
	if identifier == service.UnknownIdentifier {
		missing = append(missing, "the resource's identifier")
	}
	if r.CloudType == "" {
		missing = append(missing, "the resource's type")
	}
	if len(missing) > 0 {
		return "", "There is no command until you give " + prose.List(missing) + "."
	}
	return intent.UpdateCommand(r.CloudType, identifier, patch), ""
}
