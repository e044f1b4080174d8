// Package declared runs the round trip for a provider that is known only by its schema: plan,
// apply, Terraform's consistency check and the next plan, on the framework or the legacy SDK.
package declared

import (
	"cmp"
	"slices"

	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
	"github.com/ccplay/ccplay/core/internal/terraform/providerschema"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// run is one scenario on its way to a report.
type run struct {
	scenario scenario.Scenario
	legacy   bool
	resource *providerschema.Resource
	schema   *schema.Object
	provider provider
	// trip is the config's round trip. It is nil when the scenario has no config.
	*trip
	// derivedState is true when the prior state came from applying the scenario's before.
	derivedState bool
	sets         []*tracedSet
	// noisy holds the sets of the plan whose untouched elements look changed.
	noisy []*noisySet
}

// Run makes the report of a cleaned scenario, all but its Verdict and Remedies.
func Run(s scenario.Scenario, view bool) *report.Report {
	out := &report.Report{Findings: []report.Finding{}}
	r := &run{scenario: s, legacy: isLegacy(s)}
	if out.Problems = r.execute(out); len(out.Problems) > 0 {
		return out
	}
	out.ProviderSchema = schema.Marshal(r.schema)
	if r.trip != nil {
		r.sets, r.noisy = r.traceSets(), r.noise(r.change)
		r.fill(out)
		out.Findings = append(out.Findings, r.findings()...)
	}
	if view {
		out.View = r.view(out)
	}
	return out
}

func one(problem *report.Problem) []report.Problem { return []report.Problem{*problem} }

func (r *run) execute(out *report.Report) []report.Problem {
	s := r.scenario
	if NeedsSDK(s) {
		return []report.Problem{{Message: "This build of ccplay leaves out the legacy SDK.", Suggestion: "Build it without the tag `nosdk`."}}
	}
	file, problem := schemaFile(s)
	if problem != nil {
		return one(problem)
	}
	if s.Config == "" {
		if out.ResourceType = s.Type; s.Type == "" && len(file.Types()) == 1 {
			out.ResourceType = file.Types()[0]
		}
		return r.loadSchema(file, out.ResourceType, nil)
	}
	instance, problems := selectResource(source.New("config", s.Config), s.Resource, file.Has)
	if len(problems) > 0 {
		return problems
	}
	out.Resource, out.Resources, out.ResourceType = instance.Address, instance.Choices, instance.Type
	if problems := r.loadSchema(file, instance.Type, instance.TypeRange); len(problems) > 0 {
		return problems
	}
	if r.provider = provider(framework{r.schema}); r.legacy {
		r.provider = newLegacy(r.schema, s.SDK == scenario.SDKv1)
	}
	return r.travel(instance)
}

// selectResource prefers a resource whose type is accepted. With none it takes any, so that the
// problem can name the type that the schema lacks.
func selectResource(text *source.Text, address string, accept func(string) bool) (*config.Resource, []report.Problem) {
	file, problems := config.Parse(text)
	if len(problems) > 0 {
		return nil, problems
	}
	if !slices.ContainsFunc(file.Types(), accept) {
		accept = func(string) bool { return true }
	}
	return file.Select(address, accept)
}

func (r *run) loadSchema(file *providerschema.File, resourceType string, typeRange *report.Range) []report.Problem {
	resource, problem := file.Resource(resourceType, string(r.scenario.Behaviors), r.legacy)
	if problem != nil {
		problem.Range = cmp.Or(problem.Range, typeRange)
		return one(problem)
	}
	r.resource, r.schema = resource, resource.Object
	return nil
}

func (r *run) fill(out *report.Report) {
	out.Action, out.Errors = report.ActionError, r.errors
	if r.change == nil || r.change.Action == report.ActionError {
		return
	}
	out.Action, out.PlanText = r.change.Action, r.planText(r.change)
	out.After, out.Unknown = values.ToJSON(r.change.Planned), values.Unknowns(r.change.Planned)
	if r.next != nil {
		out.NewState, out.NextAction = values.ToJSON(r.newState), r.next.Action
	}
}
