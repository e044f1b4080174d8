// Package stage builds the tabs of a report's view that awscc and every other provider share.
// Wherever a link function is taken, it gives the Link key of a path, or "" for none.
package stage

import (
	"fmt"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
	"github.com/ccplay/ccplay/core/internal/terraform/consistency"
	"github.com/ccplay/ccplay/core/internal/terraform/plan"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// mostNotes bounds a section's notes, which one long list could otherwise swamp.
const mostNotes = 100

// Config shows the evaluated configuration, or errs, which are all the reasons why it was refused.
func Config(d *config.Decoded, errs []report.Error, link func(cty.Path) string) report.Stage {
	s := report.Stage{ID: report.StageConfig, Title: "Config", Status: report.StatusOK}
	if len(errs) > 0 {
		s.Status = report.StatusError
		s.Sections = append(s.Sections, report.Section{Title: "Terraform refuses the config", Certainty: report.Exact, Errors: errs})
	}
	var dropped, standIns []report.Note
	for _, stray := range d.Strays {
		if stray.Dropped {
			dropped = append(dropped, report.Note{Path: schema.PathText(stray.Parent.GetAttr(stray.Name)), Text: "The schema has no such attribute.", Link: link(stray.Parent)})
		}
	}
	for _, p := range d.Placeholders {
		standIns = append(standIns, report.Note{Path: schema.PathText(p.Path), Value: values.Brief(p.Value), Text: "It stands for `" + p.Expr + "`.", Link: link(p.Path)})
	}
	if len(dropped) > 0 && len(errs) == 0 {
		s.Status = report.StatusWarning
	}
	s.Sections = appendNotes(s.Sections, "Dropped without a word", report.Exact, "Terraform discards unknown names inside an attribute's value.", dropped)
	s.Sections = appendNotes(s.Sections, "Placeholders", report.Unknown, "These values come from outside the config, so ccplay made them up.", standIns)
	if len(d.Errors) == 0 {
		s.Sections = append(s.Sections, Value("Evaluated config", "Each value has the type that the schema wants. Null attributes are left out.", d.Value, link))
	}
	return s
}

func appendNotes(sections []report.Section, title string, certainty report.Certainty, text string, notes []report.Note) []report.Section {
	if len(notes) == 0 {
		return sections
	}
	if len(notes) > mostNotes {
		text += fmt.Sprintf(" The first %d of %d are shown.", mostNotes, len(notes))
		notes = notes[:mostNotes]
	}
	return append(sections, report.Section{Title: title, Certainty: certainty, Text: text, Notes: notes})
}

// Plan shows a plan, what defaults and plan modifiers did to it, and the values on the way there.
func Plan(c *plan.Change, planText string, link func(cty.Path) string) report.Stage {
	s := report.Stage{ID: report.StagePlan, Title: "Plan", Status: report.StatusOK}
	summary := report.Section{Title: "Terraform's plan", Certainty: report.Exact, Errors: c.Errors, Document: planDocument(planText, c, link)}
	switch c.Action {
	case report.ActionError:
		s.Status, summary.Text = report.StatusError, "No plan can be made."
		if len(c.Flaws) > 0 {
			summary.Errors, summary.Comparison = nil, consistency.CompareFlaws(c)
		}
	case report.ActionNone:
		summary.Text = "No changes: the planned values equal the state."
	case report.ActionReplace:
		s.Status, summary.Text = report.StatusWarning, "The resource is destroyed and created again."
	}
	var notes []report.Note
	for _, event := range c.Events {
		notes = append(notes, report.Note{Path: schema.PathText(event.Path), Text: event.Text, Link: link(event.Path)})
	}
	s.Sections = appendNotes([]report.Section{summary}, "Defaults and plan modifiers", report.Exact, "The provider changed these values while planning.", notes)
	folded := func(title, text string, v cty.Value) {
		if !v.IsNull() {
			section := Value(title, text, v, link)
			section.Folded = true
			s.Sections = append(s.Sections, section)
		}
	}
	folded("Prior state", "What Terraform believes before the change.", c.Prior)
	folded("Proposed state", "The config, with the prior value of each computed attribute that it leaves out. The provider plans from this.", c.Proposed)
	folded("Planned state", "What the provider promises to return.", c.Planned)
	return s
}

// Next shows the plan that follows the apply. A nil c means that the apply failed.
func Next(c *plan.Change, planText string) report.Stage {
	s := report.Stage{ID: report.StageNext, Title: "Next plan", Status: report.StatusOK}
	section := report.Section{Title: "The same config, planned again", Text: "No changes. The resource has settled."}
	switch {
	case c == nil:
		s.Status, section.Text = report.StatusSkipped, "The run stops before a second plan."
	case c.Action == report.ActionError:
		s.Status, section.Text, section.Errors = report.StatusError, "No second plan can be made.", c.Errors
	case c.Action != report.ActionNone:
		s.Status, section.Text = report.StatusWarning, "The apply did not settle the resource: Terraform plans a change again."
		section.Document = &report.Document{Format: "plan", Text: planText}
	}
	s.Sections = []report.Section{section}
	return s
}

// Check shows the outcome of Terraform's check after apply.
func Check(vs []consistency.Violation) report.Section {
	section := report.Section{Title: "Consistency check", Certainty: report.Exact, Text: "The provider returned what it planned."}
	if len(vs) > 0 {
		section.Text = "The provider did not return what it planned. Terraform saves the result all the same, and taints a new resource."
		section.Comparison = consistency.Compare(vs)
	}
	return section
}
