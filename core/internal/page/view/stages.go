package view

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/diagnose/finding"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
	"github.com/ccplay/ccplay/core/internal/terraform/lifecycle"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// mostNotes bounds a section's notes, which one long list could otherwise swamp.
const mostNotes = 100

// config shows the evaluated configuration, or all the reasons why it was refused.
func (v *viewer) config() report.Stage {
	d, errs, link := v.Config, v.errorsAt(report.StageConfig), v.inConfig
	s := v.begin(report.StageConfig, "Config")
	if len(errs) > 0 {
		s.Status = report.StatusError
		s.Sections = append(s.Sections, report.Section{Title: "Terraform refuses the config", Certainty: report.Exact, Errors: errs})
	}
	if len(errs) == 0 && slices.ContainsFunc(d.Strays, func(stray config.Stray) bool { return stray.Dropped }) {
		s.Status = report.StatusWarning
	}
	if s.Pending {
		return s
	}
	var dropped, placeholders []report.Note
	for _, stray := range d.Strays {
		if stray.Dropped {
			dropped = append(dropped, report.Note{Path: schema.PathText(stray.Parent.GetAttr(stray.Name)), Text: "The schema has no such attribute.", Link: link(stray.Parent)})
		}
	}
	for _, p := range d.Placeholders {
		placeholders = append(placeholders, report.Note{Path: schema.PathText(p.Path), Value: values.Brief(p.Value), Text: "It stands for `" + strings.Join(p.Exprs, "`, `") + "`.", Link: link(p.Path)})
	}
	s.Sections = appendNotes(s.Sections, "Dropped without a word", report.Exact, "Terraform discards unknown names inside an attribute's value.", dropped)
	s.Sections = appendNotes(s.Sections, "Placeholders", report.Unknown, "These values come from outside the config, so ccplay made them up.", placeholders)
	if len(d.Errors) == 0 {
		s.Sections = append(s.Sections, valueSection("Evaluated config", "Each value has the type that the schema wants. Null attributes are left out.", d.Value, link))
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

// plan shows a plan, what defaults and plan modifiers did to it, and the values on the way there.
func (v *viewer) plan() report.Stage {
	c, link := v.Change, v.inPlan
	if c == nil {
		return skipped(report.StagePlan, "Plan", notReached)
	}
	s := v.begin(report.StagePlan, "Plan")
	summary := report.Section{Title: "Terraform's plan", Certainty: report.Exact, Errors: c.Errors}
	switch c.Action {
	case terraform.ActionError:
		s.Status, summary.Text = report.StatusError, "No plan can be made."
		if len(c.Flaws) > 0 {
			summary.Errors, summary.Comparison = nil, finding.CompareFlaws(c)
		}
	case terraform.ActionNone:
		summary.Text = "No changes: the planned values equal the state."
	case terraform.ActionReplace:
		s.Status, summary.Text = report.StatusWarning, "The resource is destroyed and created again."
	}
	if s.Pending {
		return s
	}
	summary.Document = planDocument(v.PlanText(c), c, link)
	var notes []report.Note
	for _, event := range c.Events {
		notes = append(notes, report.Note{Path: schema.PathText(event.Path), Text: event.Text, Link: link(event.Path)})
	}
	s.Sections = []report.Section{summary}
	for _, set := range v.Noise {
		s.Sections = append(s.Sections, report.Section{
			Title: "What the plan hides in `" + schema.PathText(set.Path) + "`", Certainty: report.Exact,
			Text:       "Each removed element is paired with the added one that only looks the same.",
			Comparison: &report.Comparison{Left: "State", Right: "Plan", Rows: set.Rows},
		})
	}
	s.Sections = appendNotes(s.Sections, "Defaults and plan modifiers", report.Exact, "The provider changed these values while planning.", notes)
	folded := func(title, text string, v cty.Value) {
		if !v.IsNull() {
			section := valueSection(title, text, v, link)
			section.Folded = true
			s.Sections = append(s.Sections, section)
		}
	}
	folded("Prior state", "What Terraform believes before the change.", c.Prior)
	folded("Proposed state", "The config, with the prior value of each computed attribute that it leaves out. The provider plans from this.", c.Proposed)
	folded("Planned state", "What the provider promises to return.", c.Planned)
	return s
}

// next shows the plan that follows the apply.
func (v *viewer) next() report.Stage {
	c := v.Next
	s := v.begin(report.StageNext, "Next plan")
	section := report.Section{Title: "The same config, planned again", Text: "No changes. The resource has settled."}
	switch {
	case c == nil:
		s.Status, section.Text = report.StatusSkipped, "The run stops before a second plan."
	case c.Action == terraform.ActionError:
		s.Status, section.Text, section.Errors = report.StatusError, "No second plan can be made.", c.Errors
	case c.Action != terraform.ActionNone:
		s.Status, section.Text = report.StatusWarning, "The apply did not settle the resource: Terraform plans a change again."
	}
	if s.Pending {
		return s
	}
	if s.Status == report.StatusWarning {
		section.Document = &report.Document{Format: "plan", Text: v.PlanText(c)}
	}
	s.Sections = []report.Section{section}
	if c != nil && c.Legacy && !values.Equal(v.Reread, v.NewState) {
		reread := valueSection("State after refresh", "Even a Read that does nothing passes the state through the SDK's flat map, which rebuilds its sets.", v.Reread, v.inState)
		reread.Folded = true
		s.Sections = append(s.Sections, reread)
	}
	return s
}

func (v *viewer) refresh() report.Stage {
	const title = "Refresh"
	s := v.begin(report.StageRefresh, title)
	switch {
	case v.FailedAt == lifecycle.Validate:
		return skipped(s.ID, title, notReached)
	case v.State.IsNull():
		return skipped(s.ID, title, "There is no earlier state, so the resource is created. Give `before` or `state` to see an update.")
	case v.FailedAt == lifecycle.Refresh:
		s.Status, s.Sections = report.StatusError, []report.Section{{Title: "The read fails", Certainty: report.Exact, Errors: v.Errors}}
		return s
	case s.Pending:
		return s
	}
	drift := report.Section{Title: "What the refresh changes", Certainty: report.Exact, Text: "Nothing: the state already is what the provider reads from the live model."}
	changes := &report.Comparison{Left: "State", Right: "Refreshed"}
	for _, d := range values.Differences(v.State, v.Refreshed, func(values.Difference) bool { return true }) {
		changes.Rows = append(changes.Rows, report.Difference{Path: schema.PathText(d.Path), Left: values.Text(d.Was), Right: values.Text(d.Now)})
		drift.Text, drift.Comparison = "The provider reads the live model into the state before it plans.", changes
	}
	if v.AWSCC.ReordersOnRead {
		drift.Text += " This release first puts the live lists into the state's order, so the state does not show AWS's order."
	}
	s.Sections = []report.Section{drift, valueSection("Refreshed state", "The plan, and the patch, start from this.", v.Refreshed, v.inState)}
	return s
}

// result shows what the provider returned, and Terraform's check of it.
func (v *viewer) result() report.Stage {
	s := v.begin(report.StageResult, "Result")
	stateText := "Null attributes are left out."
	switch {
	case v.FailedAt != 0 && v.FailedStage() != s.ID:
		return skipped(s.ID, s.Title, notReached)
	case v.AWSCC != nil:
		stateText = "The plan, with each unknown value taken from the read. Known values are never checked against it."
	case v.Action() == terraform.ActionNone:
		return skipped(s.ID, s.Title, nothingApplied)
	}
	check := report.Section{Title: "Consistency check", Certainty: report.Exact, Text: "The provider returned what it planned."}
	switch {
	case v.Tolerated():
		check.Text, check.Comparison = "The result differs from the plan. For the legacy SDK, Terraform only writes that to its log.", finding.Compare(v.Inconsistent)
	case len(v.Inconsistent) > 0:
		check.Text = "The provider did not return what it planned. Terraform saves the result all the same, and taints a new resource."
		s.Status, check.Comparison = report.StatusError, finding.Compare(v.Inconsistent)
	case v.FailedAt != 0:
		s.Status, check = report.StatusError, report.Section{Title: "The read fails", Certainty: report.Exact, Errors: v.Errors}
	}
	if s.Pending {
		return s
	}
	if v.AWSCC != nil {
		s.Sections = []report.Section{v.readBack()}
	}
	if s.Sections = append(s.Sections, check); !v.NewState.IsNull() {
		s.Sections = append(s.Sections, valueSection("New state", stateText, v.NewState, v.inState))
	}
	return s
}
