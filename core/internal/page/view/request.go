package view

import (
	"slices"
	"strconv"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/aws/service"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
	"github.com/ccplay/ccplay/core/internal/trip"
)

func (l *linker) desired() report.Stage {
	s := report.Stage{ID: report.StageDesired, Title: "Desired state", Status: report.StatusOK}
	if l.Action() == report.ActionError {
		return skipped(s.ID, s.Title, notReached)
	}
	document := report.Section{
		Title: "The plan in CloudFormation's names", Certainty: report.Exact, Document: jsonv.Document(l.Wanted, l.inDesired),
		Text: "An update does not send this. The provider diffs it against the refreshed state, translated likewise, to get the patch.",
	}
	if l.Creates() {
		document.Title, document.Text = "DesiredState", "What the provider sends with `CreateResource`."
		s.Sections = l.refusal(&s)
	}
	s.Sections = append(s.Sections, document)
	for _, section := range []report.Section{
		{Title: "Where translation stops", Certainty: report.Exact, Notes: l.notes(untranslated)},
		{
			Title: "What only the service can judge", Certainty: report.Unknown, Notes: l.notes(judgedByHandler),
			Text: "The schema lists no allowed values for these, so compare each with its description.",
		},
		{Title: "Left out", Certainty: report.Exact, Notes: l.omissions(), Folded: true},
	} {
		if len(section.Notes) > 0 {
			s.Sections = append(s.Sections, section)
		}
	}
	return s
}

// notes remarks on each planned value for which remark has something to say.
func (l *linker) notes(remark func(trip.Place) string) []report.Note {
	const most = 200
	var notes []report.Note
	for _, p := range l.Places() {
		if text := remark(p); text != "" && len(notes) < most {
			notes = append(notes, report.Note{Path: schema.PathText(p.Path), Value: values.Brief(p.Value), Text: text, Link: l.inPlan(p.Path)})
		}
	}
	return notes
}

func untranslated(p trip.Place) string {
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
func judgedByHandler(p trip.Place) string {
	isLaterElement := slices.ContainsFunc(p.Pointer, func(segment string) bool { n, err := strconv.Atoi(segment); return err == nil && n > 0 })
	if isLaterElement || p.Configured.IsNull() || p.Shape.Type != cty.String || len(p.Attribute.Enum) > 0 {
		return ""
	}
	return p.Attribute.Summary()
}

// omissions says why each value that is not in the desired state is left out.
func (l *linker) omissions() []report.Note {
	if l.Change == nil {
		return nil
	}
	var notes []report.Note
	l.Provider.Walk(l.Change.Planned, func(p awscc.Place) bool {
		note := report.Note{Path: schema.PathText(p.Path), Value: values.Brief(p.Value), Link: l.inPlan(p.Path)}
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

func (l *linker) patch(r *report.Report) report.Stage {
	s := report.Stage{ID: report.StagePatch, Title: "Patch", Status: report.StatusOK}
	switch {
	case l.Outcome != nil:
	case l.Crash != nil:
		s.Status, s.Sections = report.StatusError, []report.Section{{Title: "No patch", Certainty: report.Exact, Errors: l.Errors}}
		return s
	case l.Config == nil:
		s.Status = report.StatusSkipped
		s.Sections = []report.Section{{
			Title: "The patch", Text: "Give `live`, the model that it applies to, to step through it.",
			Document: &report.Document{Format: "json", Text: trip.PatchText(l.Patch)},
		}}
		return s
	case l.Creates():
		return skipped(s.ID, s.Title, "A create sends the desired state and no patch.")
	case l.Action() == report.ActionNone:
		return skipped(s.ID, s.Title, "The plan is empty, so nothing is sent.")
	default:
		return skipped(s.ID, s.Title, notReached)
	}
	s.Sections = l.refusal(&s)
	if len(l.Outcome.Damage) > 0 && r.CloudError == nil {
		s.Status = report.StatusDamage
	}
	if l.Outcome.Applies {
		s.Sections = append(s.Sections, report.Section{
			Title: "Patched model", Certainty: report.Modelled, Document: jsonv.Document(l.Outcome.Patched, nil), Folded: true,
		})
	}
	return s
}

// refusal shows Cloud Control's answer, if it objects, and marks the stage.
func (l *linker) refusal(s *report.Stage) []report.Section {
	e := service.Refusal(l.Violations)
	if e == nil {
		return nil
	}
	section := report.Section{Title: "Cloud Control's answer", Certainty: report.Modelled}
	for _, each := range append([]report.CloudError{*e}, e.Others...) {
		section.Errors = append(section.Errors, report.Error{Summary: each.Exception, Detail: each.Message})
	}
	if len(e.Others) > 0 {
		section.Text = "The service names only one of these, and which is not known."
	}
	if s.Status = report.StatusError; l.Accepted() {
		s.Status, section.Text = report.StatusWarning, "The model would refuse, but the scenario's `result` says that the service accepted."
	}
	return []report.Section{section}
}
