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

// small is the number of values up to which a partial view has all links and derived inputs too.
const small = 100

// These stages are no part of the round trip, so they neither pass nor fail.
var (
	namesStage    = report.Stage{ID: report.StageNames, Title: "Names", Status: report.StatusOK}
	releasesStage = report.Stage{ID: report.StageReleases, Title: "Releases", Status: report.StatusOK}
	hazardsStage  = report.Stage{ID: report.StageHazards, Title: "Hazards", Status: report.StatusOK}
)

// Draw lays out a run whose report is otherwise complete, and links the report's steps. t is nil for
// a type that the release lacks.
func Draw(t *trace.Trace, r *report.Report, s scenario.Scenario) *report.View {
	return DrawAt(t, r, s, nil)
}

// DrawAt is Draw for a page that shows one position. Of the other stages it works out only the
// status, which keeps a large resource quick to type in. With no position it draws everything.
func DrawAt(t *trace.Trace, r *report.Report, s scenario.Scenario, at *scenario.Position) *report.View {
	if t == nil {
		lacking := report.Section{Title: "No provider schema", Certainty: r.Findings[0].Certainty, Text: r.Findings[0].Cause, Errors: r.Errors}
		return &report.View{Stages: []report.Stage{
			{ID: report.StageNames, Title: "Names", Status: report.StatusError, Sections: []report.Section{lacking}}, releasesStage,
		}}
	}
	v := newViewer(t)
	if v.Partial = at != nil && t.Config != nil; v.Partial {
		// The page moves to the verdict's stage when the outcome changes.
		v.onShow = []string{at.Stage, r.Verdict.Stage}
	}
	if v.Partial && len(t.Translation.Values) > small {
		v.inPlan, v.inConfig, v.inRequest = unlinked, unlinked, nil
	} else {
		v.linkAll()
		v.derive(s)
	}
	switch {
	case t.Declared != nil:
		v.Stages = v.declaredStages(r)
	case t.Config != nil:
		v.Stages = []report.Stage{namesStage, v.config(), v.refresh(), v.plan(), v.desired(r), v.patch(r), v.result(), v.next(), hazardsStage, releasesStage}
	default:
		v.Stages = v.requestStages(r)
	}
	if t.Remote != nil && v.draws(report.StagePatch) {
		v.drawSteps(r, !v.Partial || at.Safe)
	}
	markFindings(v.Stages, r.Findings)
	v.markUnreached(r.Verdict)
	return v.View
}

func (v *viewer) draws(stage string) bool { return !v.Partial || slices.Contains(v.onShow, stage) }

// begin returns a stage that passes. If it is pending, only its status is wanted.
func (v *viewer) begin(id, title string) report.Stage {
	return report.Stage{ID: id, Title: title, Status: report.StatusOK, Pending: !v.draws(id)}
}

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

// markUnreached takes the ticks from what follows a refused request. The run goes on past a refusal
// that is only modelled, so those stages still show what would happen without it.
func (v *viewer) markUnreached(verdict report.Verdict) {
	isRefused := verdict.Status == report.StatusError && (verdict.Stage == report.StageDesired || verdict.Stage == report.StagePatch)
	if v.Remote == nil || v.Remote.Refusal == nil && !isRefused {
		return
	}
	for i := range v.Stages {
		switch s := &v.Stages[i]; {
		case s.Status == report.StatusSkipped:
		case s.ID == v.RequestStage():
			s.Status = report.StatusError
		case s.ID == report.StageResult || s.ID == report.StageNext:
			s.Status = report.StatusSkipped
			s.Sections = slices.Insert(s.Sections, 0, report.Section{
				Title: "Not reached", Text: "The request is refused, so the apply stops there. Below is what would follow if AWS took it.",
			})
		}
	}
}

func skipped(id, title, why string) report.Stage {
	return report.Stage{ID: id, Title: title, Status: report.StatusSkipped, Sections: []report.Section{{Title: "Skipped", Text: why}}}
}
