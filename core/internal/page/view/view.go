// Package view lays a run out as the stages that the page draws.
package view

import (
	"slices"

	"github.com/ccplay/ccplay/core/internal/base/jsonpatch"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/diagnose/trace"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform"
)

const (
	notReached     = "An earlier stage fails, so this one is not reached."
	nothingApplied = "The plan has no changes, so nothing is applied."
)

var releasesStage = report.Stage{ID: report.StageReleases, Title: "Releases", Status: report.StatusOK}

// Draw lays out a run whose report is otherwise complete, and links the report's steps. t is nil for
// a type that the release lacks.
func Draw(t *trace.Trace, r *report.Report, s scenario.Scenario) *report.View {
	if t == nil {
		lacking := report.Section{Title: "No provider schema", Certainty: r.Findings[0].Certainty, Text: r.Findings[0].Cause, Errors: r.Errors}
		return &report.View{Stages: []report.Stage{
			{ID: report.StageNames, Title: "Names", Status: report.StatusError, Sections: []report.Section{lacking}}, releasesStage,
		}}
	}
	v := newViewer(t)
	v.derive(s)
	switch {
	case t.Declared != nil:
		v.Stages = v.declaredStages(r)
	case t.Config != nil:
		v.Stages = []report.Stage{namesStage, v.config(), v.refresh(), v.plan(r.PlanText), v.desired(), v.patch(r), v.result(), v.next(), releasesStage}
	default:
		v.Stages = v.requestStages(r)
	}
	if t.Remote != nil {
		v.drawSteps(r)
	}
	markFindings(v.Stages, r.Findings)
	return v.View
}

var namesStage = report.Stage{ID: report.StageNames, Title: "Names", Status: report.StatusOK}

// derive writes out the inputs that the scenario left to the run.
func (v *viewer) derive(s scenario.Scenario) {
	if s.State == "" && !v.State.IsNull() {
		v.Derived["state"] = valueSection("", "", v.State, unlinked).Document.Text
	}
	switch {
	case s.Result != "":
	case v.AWSCC != nil && v.AWSCC.Model != nil:
		v.Derived["result"] = jsonv.Pretty(v.AWSCC.Model)
	case v.Declared != nil && v.Declared.Returned != nil:
		v.Derived["result"] = jsonv.Pretty(v.Declared.Returned.Document)
	}
	if s.Live == "" && v.Remote != nil && v.Remote.Live != nil {
		v.Derived["live"] = jsonv.Pretty(v.Remote.Live)
	}
	if s.Patch == "" && v.Intent != nil {
		v.Derived["patch"] = jsonpatch.Pretty(v.Patch())
	}
}

func (v *viewer) errorsAt(stage string) []terraform.Error {
	if v.FailedStage() == stage {
		return v.Errors
	}
	return nil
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

func skipped(id, title, why string) report.Stage {
	return report.Stage{ID: id, Title: title, Status: report.StatusSkipped, Sections: []report.Section{{Title: "Skipped", Text: why}}}
}
