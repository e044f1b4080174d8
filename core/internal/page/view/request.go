package view

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/aws/service"
	"github.com/ccplay/ccplay/core/internal/base/jsonpatch"
	"github.com/ccplay/ccplay/core/internal/base/values"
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
		stages = append(stages, v.patch(r))
	} else if v.Creates() {
		stages = append(stages, v.desired(r))
	}
	if v.Schema != nil {
		stages = append(stages, hazardsStage)
	}
	return stages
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

func (v *viewer) desired(r *report.Report) report.Stage {
	s := v.begin(report.StageDesired, "Desired state")
	if v.Action() == terraform.ActionError {
		return skipped(s.ID, s.Title, notReached)
	}
	document := report.Section{
		Title: "The plan in CloudFormation's names", Certainty: report.Exact,
		Text: "An update does not send this. The provider diffs it against the refreshed state, translated likewise, to get the patch.",
	}
	if v.Creates() {
		document.Title, document.Text = "DesiredState", "What the provider sends with `CreateResource`."
		s.Sections = v.refusal(&s)
	}
	if s.Pending {
		return s
	}
	s.Translation, document.Document = v.translation(r.Findings), jsonDocument(v.Translation.Desired, v.inRequest)
	s.Sections = append(s.Sections, document)
	s.Sections = appendNotes(s.Sections, "What only the service can judge", report.Unknown,
		"The schema lists no allowed values for these, so compare each with its description.", v.judgedByHandler())
	if omissions := v.omissions(); len(omissions) > 0 {
		s.Sections = append(s.Sections, report.Section{Title: "Left out", Certainty: report.Exact, Notes: omissions, Folded: true})
	}
	return s
}

// judgedByHandler describes each configured string, once for all the elements of a list.
func (v *viewer) judgedByHandler() (notes []report.Note) {
	seen := map[*schema.Attribute]bool{}
	for i := range v.Translation.Values {
		p := &v.Translation.Values[i]
		if seen[p.Attribute] || p.Configured.IsNull() || p.Shape.Type != cty.String || len(p.Attribute.Enum) > 0 {
			continue
		}
		if seen[p.Attribute] = true; p.Attribute.Summary() != "" {
			notes = append(notes, report.Note{Path: schema.PathText(p.Path), Value: values.Brief(p.Value), Text: p.Attribute.Summary(), Link: v.link(p)})
		}
	}
	return notes
}

// omissions says why each value that is not in the desired state is left out.
func (v *viewer) omissions() []report.Note {
	if v.Change == nil {
		return nil
	}
	var notes []report.Note
	v.AWSCC.Walk(v.Change.Planned, func(p awscc.Translated) bool {
		if !p.Sent && len(notes) < mostOmissions {
			note := report.Note{Path: schema.PathText(p.Path), Value: values.Brief(p.Value), Text: whyLeftOut(&p)}
			if !p.Value.IsNull() {
				note.Link = v.inPlan(p.Path)
			}
			notes = append(notes, note)
		}
		return p.Sent
	})
	return notes
}

// mostOmissions bounds the values that are listed as left out.
const mostOmissions = 1000

func whyLeftOut(p *awscc.Translated) string {
	switch {
	case !p.Value.IsKnown() && !p.Attribute.Optional:
		return "Read-only, and unknown until after the apply."
	case !p.Value.IsKnown():
		return "Not configured, so unknown until after the apply."
	case p.Value.IsNull():
		return "Null."
	}
	return "Empty, or holding only what is left out."
}

func (v *viewer) patch(r *report.Report) report.Stage {
	s := v.begin(report.StagePatch, "Patch")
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
	if v.Remote.Applies() && !s.Pending {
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
