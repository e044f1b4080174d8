package engine

import (
	"fmt"

	"github.com/ccplay/ccplay/core/internal/aws/service"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/diagnose/finding"
	"github.com/ccplay/ccplay/core/internal/page/view"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform/plantext"
	"github.com/ccplay/ccplay/core/internal/trip"
)

func (e *Engine) runAWSCC(s scenario.Scenario, d depth) *report.Report {
	sub, problems := e.subject(s)
	r := sub.describe()
	if r.Problems = problems; problems != nil {
		return r
	}
	if sub.failure != nil {
		r.Findings = []report.Finding{finding.CannotGenerate(sub.cloud.resource, r.ResourceType, sub.failure)}
		if sub.instance != nil {
			r.Action = report.ActionError
		}
		// With the catalog's schema the release may have the type all the same, from an edited copy.
		if sub.instance != nil && sub.from.Catalog == "" {
			r.Errors = []report.Error{{
				Summary: "Invalid resource type", Range: sub.instance.TypeRange,
				Detail: fmt.Sprintf("The provider hashicorp/awscc does not support resource type %q.", r.ResourceType),
			}}
		}
		if d.view {
			r.View = &report.View{Stages: view.Ungenerated(r), SchemaKey: sub.key()}
		}
		return r
	}
	in, problems := sub.input(s)
	if r.Problems = problems; problems != nil {
		return r
	}
	t := trip.Run(in)
	summarise(r, t)
	if d.orders {
		r.Orders = t.TryOrders()
	}
	r.Findings = finding.All(t, r.Orders)
	r.Problems = compareWithLog(r, s, t)
	matchLoggedError(r, s)
	if d.documents {
		document(r, t)
		if !d.view && !sub.isUnnamed() {
			r.ProviderSchema = sub.printed()
		}
	}
	if d.view {
		r.View = view.Draw(t, r, s)
		r.View.SchemaKey = sub.key()
	}
	return r
}

// describe starts a report with what is known of its subject.
func (sub *subject) describe() *report.Report {
	r := &report.Report{}
	if sub.instance != nil {
		r.Resource, r.Resources, r.ResourceType = sub.instance.Address, sub.instance.Choices, sub.instance.Type
	}
	if sub.cloud != nil && !sub.isUnnamed() {
		r.CloudType, r.SchemaSource = sub.cloud.resource.TypeName, sub.from
		r.ResourceType = sub.release.TypeName(r.CloudType)
	}
	if sub.release.Version != "" {
		r.Release = sub.release.Describe(r.CloudType)
	}
	return r
}

func (sub *subject) key() string {
	return fmt.Sprintf("%s %s %08x %t", sub.release.From, sub.from.Catalog, sub.cloud.checksum, sub.resource != nil)
}

// summarise adds what the verdict and the comparison of releases need.
func summarise(r *report.Report, t *trip.Trip) {
	r.Action, r.Errors, r.CloudError = t.Action(), t.Errors, t.CloudError
	if t.Creates() {
		r.DesiredState = t.Wanted
	}
	if t.Config == nil {
		r.Patch = t.Patch
	}
	if t.Outcome != nil {
		r.Patch, r.PatchApplies, r.Patched, r.Steps = t.Update.Patch, &t.Outcome.Applies, t.Outcome.Patched, t.Outcome.Steps
	}
	if t.Next != nil {
		r.NextAction = t.Next.Action
	}
}

// document adds the documents that cost something to write.
func document(r *report.Report, t *trip.Trip) {
	r.Refreshed = values.ToJSON(t.Refreshed)
	if t.Change != nil && t.Action() != report.ActionError {
		r.After, r.Unknown = values.ToJSON(t.Change.Planned), values.Unknowns(t.Change.Planned)
		r.PlanText = plantext.Render(t.Address, t.Provider.TypeName, t.Provider.Schema, t.Change)
	}
	if t.Next != nil {
		r.NewState = values.ToJSON(t.NewState)
	}
	if t.Outcome != nil {
		t.Explain(r.Steps)
		r.SafePatch, r.NoSafePatch = t.Service.SafePatch(t.Update)
		if r.CloudType != "" {
			r.SafeCommand = service.Command(r.CloudType, t.ExistingIdentifier(), r.SafePatch)
		}
	}
}
