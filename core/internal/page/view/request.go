package view

import (
	"slices"
	"strconv"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/aws/service"
	"github.com/ccplay/ccplay/core/internal/base/jsonpatch"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/diagnose/intent"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// requestStages are those of a run with no config.
func (v *viewer) requestStages(r *report.Report) (stages []report.Stage) {
	if v.Schema != nil {
		stages = append(stages, namesStage)
	}
	if v.Patch() != nil {
		return append(stages, v.patch(r))
	} else if v.Creates() {
		return append(stages, v.desired())
	}
	return stages
}

// drawSteps adds what the stepper needs.
func (v *viewer) drawSteps(r *report.Report) {
	if v.Remote.Live != nil && !v.Creates() {
		v.Live, v.Reorderable = v.Remote.Live, reorderable(v.Remote.Live)
	}
	if len(r.SafePatch) > 0 {
		safe := v.Intent.Exchange
		safe.Patch, safe.Diffed = service.NewPatch(r.SafePatch), false
		v.SafeSteps, _ = intent.Of(v.Remote.Service, safe).Steps()
	}
	for _, steps := range [][]report.Step{r.Steps, v.SafeSteps} {
		for i := range steps {
			steps[i].Link = v.ofStep(steps[i].Operation)
		}
	}
}

func (v *viewer) readBack() report.Section {
	read := report.Section{
		Title: "Read back", Certainty: report.Modelled, Document: jsonDocument(v.AWSCC.Model, nil),
		Text: "What was written, less its write-only values. What the service would add or rewrite is not known; edit `result` to say.",
	}
	if v.Remote.Accepted() {
		read.Certainty, read.Text = "", "What the scenario's `result` says that the service holds."
	}
	return read
}

func (v *viewer) desired() report.Stage {
	s := report.Stage{ID: report.StageDesired, Title: "Desired state", Status: report.StatusOK}
	if v.Action() == terraform.ActionError {
		return skipped(s.ID, s.Title, notReached)
	}
	document := report.Section{
		Title: "The plan in CloudFormation's names", Certainty: report.Exact, Document: jsonDocument(v.Translation.Desired, v.inDesired),
		Text: "An update does not send this. The provider diffs it against the refreshed state, translated likewise, to get the patch.",
	}
	if v.Creates() {
		document.Title, document.Text = "DesiredState", "What the provider sends with `CreateResource`."
		s.Sections = v.refusal(&s)
	}
	s.Sections = append(s.Sections, document)
	for _, section := range []report.Section{
		{Title: "Where translation stops", Certainty: report.Exact, Notes: v.notes(untranslated)},
		{
			Title: "What only the service can judge", Certainty: report.Unknown, Notes: v.notes(judgedByHandler),
			Text: "The schema lists no allowed values for these, so compare each with its description.",
		},
		{Title: "Left out", Certainty: report.Exact, Notes: v.omissions(), Folded: true},
	} {
		if len(section.Notes) > 0 {
			s.Sections = append(s.Sections, section)
		}
	}
	return s
}

// notes remarks on each planned value for which remark has something to say.
func (v *viewer) notes(remark func(awscc.Translated) string) []report.Note {
	const most = 200
	var notes []report.Note
	for _, p := range v.Translation.Values {
		if text := remark(p); text != "" && len(notes) < most {
			notes = append(notes, report.Note{Path: schema.PathText(p.Path), Value: values.Brief(p.Value), Text: text, Link: v.inPlan(p.Path)})
		}
	}
	return notes
}

func untranslated(p awscc.Translated) string {
	switch {
	case !p.Sent:
	case p.Shape.JSON:
		return "A JSON string: it is parsed, and the names inside go as typed."
	case p.Shape.Type.IsMapType():
		return "A map: its keys go as typed."
	}
	return ""
}

// judgedByHandler describes a configured string, once for all the elements of a list.
func judgedByHandler(p awscc.Translated) string {
	isLaterElement := slices.ContainsFunc(p.Pointer, func(segment string) bool { n, err := strconv.Atoi(segment); return err == nil && n > 0 })
	if isLaterElement || p.Configured.IsNull() || p.Shape.Type != cty.String || len(p.Attribute.Enum) > 0 {
		return ""
	}
	return p.Attribute.Summary()
}

// omissions says why each value that is not in the desired state is left out.
func (v *viewer) omissions() []report.Note {
	if v.Change == nil {
		return nil
	}
	var notes []report.Note
	v.AWSCC.Walk(v.Change.Planned, func(p awscc.Translated) bool {
		note := report.Note{Path: schema.PathText(p.Path), Value: values.Brief(p.Value), Link: v.inPlan(p.Path)}
		switch {
		case p.Sent:
			return true
		case !p.Value.IsKnown() && !p.Attribute.Optional:
			note.Text = "Read-only, and unknown until after the apply."
		case !p.Value.IsKnown():
			note.Text = "Not configured, so unknown until after the apply."
		case p.Value.IsNull():
			note.Text = "Null."
		default:
			note.Text = "Empty, or holding only what is left out."
		}
		notes = append(notes, note)
		return false
	})
	return notes
}

func (v *viewer) patch(r *report.Report) report.Stage {
	s := report.Stage{ID: report.StagePatch, Title: "Patch", Status: report.StatusOK}
	switch {
	case v.Intent != nil:
	case v.AWSCC != nil && v.AWSCC.Crash != nil:
		s.Status, s.Sections = report.StatusError, []report.Section{{Title: "No patch", Certainty: report.Exact, Errors: v.Errors}}
		return s
	case v.Config == nil:
		s.Status = report.StatusSkipped
		s.Sections = []report.Section{{
			Title: "The patch", Text: "Give `live`, the model that it applies to, to step through it.",
			Document: &report.Document{Format: "json", Text: jsonpatch.Pretty(v.Patch())},
		}}
		return s
	case v.Creates():
		return skipped(s.ID, s.Title, "A create sends the desired state and no patch.")
	case v.Action() == terraform.ActionNone:
		return skipped(s.ID, s.Title, "The plan is empty, so nothing is sent.")
	default:
		return skipped(s.ID, s.Title, notReached)
	}
	s.Sections = v.refusal(&s)
	if len(v.Damage) > 0 && r.CloudError == nil {
		s.Status = report.StatusDamage
	}
	if v.Remote.Applies() {
		s.Sections = append(s.Sections, report.Section{
			Title: "Patched model", Certainty: report.Modelled, Document: jsonDocument(v.Remote.Written(), nil), Folded: true,
		})
	}
	return s
}

// refusal shows Cloud Control's answer, if it objects, and marks the stage.
func (v *viewer) refusal(s *report.Stage) []report.Section {
	e := service.Refuse(v.Remote.Violations)
	if e == nil {
		return nil
	}
	section := report.Section{Title: "Cloud Control's answer", Certainty: report.Modelled}
	for _, each := range append([]service.Refusal{*e}, e.Others...) {
		section.Errors = append(section.Errors, terraform.Error{Summary: each.Exception, Detail: each.Message})
	}
	if len(e.Others) > 0 {
		section.Text = "The service names only one of these, and which is not known."
	}
	if s.Status = report.StatusError; v.Remote.Accepted() {
		s.Status, section.Text = report.StatusWarning, "The model would refuse, but the scenario's `result` says that the service accepted."
	}
	return []report.Section{section}
}
