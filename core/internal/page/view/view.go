// Package view lays an awscc round trip out as the stages that the page draws.
package view

import (
	"slices"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/stage"
	"github.com/ccplay/ccplay/core/internal/terraform/plantext"
	"github.com/ccplay/ccplay/core/internal/trip"
)

var (
	namesStage    = report.Stage{ID: report.StageNames, Title: "Names", Status: report.StatusOK}
	releasesStage = report.Stage{ID: report.StageReleases, Title: "Releases", Status: report.StatusOK}
)

// Ungenerated returns the stages for a type that the release lacks.
func Ungenerated(r *report.Report) []report.Stage {
	names := namesStage
	names.Status = report.StatusError
	names.Sections = []report.Section{{Title: "No provider schema", Certainty: report.Exact, Text: r.Findings[0].Cause, Errors: r.Errors}}
	return []report.Stage{names, releasesStage}
}

// Draw lays out a trip whose report is otherwise complete, and links the report's steps.
func Draw(t *trip.Trip, r *report.Report, s scenario.Scenario) *report.View {
	l := newLinker(t)
	v := &report.View{Derived: derived(t, s)}
	if r.CloudType != "" {
		v.Stages = append(v.Stages, namesStage)
	}
	switch {
	case t.Config != nil:
		v.Stages = append(v.Stages, stage.Config(t.Config, errorsAt(t, report.StageConfig), l.inConfig),
			l.refresh(), l.plan(r), l.desired(), l.patch(r), l.result(), next(t), releasesStage)
	case t.Patch != nil:
		v.Stages = append(v.Stages, l.patch(r))
	case t.Creates():
		v.Stages = append(v.Stages, l.desired())
	}
	if t.Live != nil && !t.Creates() {
		v.Live, v.Reorderable = t.Live, reorderable(t.Live)
	}
	if len(r.SafePatch) > 0 {
		safe := t.Update
		safe.Patch, safe.Diffed = r.SafePatch, false
		v.SafeSteps = t.Service.Update(safe).Steps
	}
	for _, steps := range [][]report.Step{r.Steps, v.SafeSteps} {
		for i := range steps {
			steps[i].Link = l.ofStep(steps[i].Operation)
		}
	}
	v.Links = l.links
	markFindings(v.Stages, r.Findings)
	return v
}

// markFindings gives a stage that passed the status of the gravest finding that it shows.
func markFindings(stages []report.Stage, findings []report.Finding) {
	for _, f := range findings {
		i := slices.IndexFunc(stages, func(s report.Stage) bool { return s.ID == f.Place.Stage })
		switch {
		case i < 0 || stages[i].Status != report.StatusOK && stages[i].Status != report.StatusWarning:
		case f.Severity == report.SeverityError:
			stages[i].Status = report.StatusError
		case f.Severity == report.SeverityWarning:
			stages[i].Status = report.StatusWarning
		}
	}
}

func derived(t *trip.Trip, s scenario.Scenario) map[string]string {
	texts := map[string]string{}
	if s.State == "" && !t.State.IsNull() {
		texts["state"] = stage.Value("", "", t.State, unlinked).Document.Text
	}
	if s.Live == "" && t.Live != nil {
		texts["live"] = jsonv.Pretty(t.Live)
	}
	if s.Result == "" && t.Model != nil {
		texts["result"] = jsonv.Pretty(t.Model)
	}
	if s.Patch == "" && t.Outcome != nil {
		texts["patch"] = trip.PatchText(t.Update.Patch)
	}
	return texts
}

func reorderable(live any) []string {
	var pointers []string
	jsonv.Walk(live, func(path jsonv.Path, v any) bool {
		if array, _ := v.([]any); len(array) > 1 {
			pointers = append(pointers, path.String())
		}
		return true
	})
	return pointers
}

func errorsAt(t *trip.Trip, id string) []report.Error {
	if t.FailedAt == id {
		return t.Errors
	}
	return nil
}

func skipped(id, title, why string) report.Stage {
	return report.Stage{ID: id, Title: title, Status: report.StatusSkipped, Sections: []report.Section{{Title: "Skipped", Text: why}}}
}

const notReached = "An earlier stage fails, so this one is not reached."

func (l *linker) plan(r *report.Report) report.Stage {
	if l.Change == nil {
		return skipped(report.StagePlan, "Plan", notReached)
	}
	return stage.Plan(l.Change, r.PlanText, l.inPlan)
}

func next(t *trip.Trip) report.Stage {
	if t.Next == nil || t.Next.Action == report.ActionError {
		return stage.Next(t.Next, "")
	}
	return stage.Next(t.Next, plantext.Render(t.Address, t.Provider.TypeName, t.Provider.Schema, t.Next))
}

func (l *linker) refresh() report.Stage {
	const title = "Refresh"
	s := report.Stage{ID: report.StageRefresh, Title: title, Status: report.StatusOK}
	switch {
	case l.FailedAt == report.StageConfig:
		return skipped(s.ID, title, notReached)
	case l.State.IsNull():
		return skipped(s.ID, title, "There is no earlier state, so the resource is created. Give `before` or `state` to see an update.")
	case l.FailedAt == s.ID:
		s.Status, s.Sections = report.StatusError, []report.Section{{Title: "The read fails", Certainty: report.Exact, Errors: l.Errors}}
		return s
	}
	drift := report.Section{Title: "What the refresh changes", Certainty: report.Exact, Text: "Nothing: the state already is what the provider reads from the live model."}
	changes := &report.Comparison{Left: "State", Right: "Refreshed"}
	for _, a := range l.Provider.Schema.Attributes {
		if was, now := l.State.GetAttr(a.Name), l.Refreshed.GetAttr(a.Name); !values.Equal(was, now) {
			changes.Rows = append(changes.Rows, report.Difference{Path: a.Name, Left: values.Text(was), Right: values.Text(now)})
			drift.Text, drift.Comparison = "The provider reads the live model into the state before it plans.", changes
		}
	}
	if l.Provider.ReordersOnRead {
		drift.Text += " This release first puts the live lists into the state's order, so the state does not show AWS's order."
	}
	s.Sections = []report.Section{drift, stage.Value("Refreshed state", "The plan, and the patch, start from this.", l.Refreshed, unlinked)}
	return s
}

func (l *linker) result() report.Stage {
	s := report.Stage{ID: report.StageResult, Title: "Result", Status: report.StatusOK}
	if l.Model == nil {
		return skipped(s.ID, s.Title, notReached)
	}
	read := report.Section{
		Title: "Read back", Certainty: report.Modelled, Document: jsonv.Document(l.Model, nil),
		Text: "What was written, less its write-only values. What the service would add or rewrite is not known; edit `result` to say.",
	}
	if l.Accepted() {
		read.Certainty, read.Text = "", "What the scenario's `result` says that the service holds."
	}
	check := stage.Check(l.Inconsistent)
	if l.FailedAt == s.ID {
		if s.Status = report.StatusError; len(l.Inconsistent) == 0 {
			check = report.Section{Title: "The read fails", Certainty: report.Exact, Errors: l.Errors}
		}
	}
	s.Sections = []report.Section{read, check, stage.Value("New state",
		"The plan, with each unknown value taken from the read. Known values are never checked against it.", l.NewState, unlinked)}
	return s
}
