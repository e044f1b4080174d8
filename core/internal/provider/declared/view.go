package declared

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/stage"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// mostTraces bounds the sets on the tab of hashes.
const mostTraces = 12

// viewer builds a View, and a Link for each value that a tab mentions.
type viewer struct {
	*run
	view   report.View
	linked map[string]bool
}

func (r *run) view(out *report.Report) *report.View {
	v := &viewer{run: r, linked: map[string]bool{}, view: report.View{Derived: map[string]string{}}}
	v.view.SchemaKey = fmt.Sprintf("%s/%s/%08x/%08x", r.scenario.SDK, out.ResourceType,
		crc32.ChecksumIEEE(out.ProviderSchema), crc32.ChecksumIEEE([]byte(r.scenario.Behaviors)))
	v.view.Stages = []report.Stage{v.names(out.ResourceType)}
	if r.trip == nil {
		return &v.view
	}
	v.view.Stages = append(v.view.Stages, v.config(), v.plan(out.PlanText), v.apply())
	if r.legacy {
		v.view.Stages = append(v.view.Stages, v.hashes())
	}
	v.view.Stages = append(v.view.Stages, v.outcome(), v.nextPlan())
	for i := range v.view.Stages {
		v.flag(&v.view.Stages[i], out.Findings)
	}
	if r.derivedState && r.change != nil {
		v.view.Derived["state"] = documentText(values.ToJSON(r.change.Prior))
	}
	if r.derivedResult {
		v.view.Derived["result"] = documentText(r.result.document)
	}
	return &v.view
}

// flag gives a stage the status of the gravest finding that is best seen there.
func (*viewer) flag(s *report.Stage, findings []report.Finding) {
	for _, f := range findings {
		switch {
		case f.Place.Stage != s.ID:
		case f.Severity == report.SeverityError:
			s.Status = report.StatusError
		case f.Severity == report.SeverityWarning && s.Status == report.StatusOK:
			s.Status = report.StatusWarning
		}
	}
}

// link keys a value by its path. A set's elements have no path of their own, so they get no link.
func (v *viewer) link(path cty.Path) string {
	key := schema.PathText(path)
	if len(path) == 0 || strings.Contains(key, "[...]") {
		return ""
	}
	if !v.linked[key] {
		v.linked[key] = true
		link := report.Link{Key: key, Name: schema.NamePath(path)}
		_, link.Schema = v.resource.Place(link.Name)
		if configured, err := path.Apply(v.decoded.Value); err == nil && !configured.IsNull() {
			link.Config = v.decoded.Range(path)
		}
		v.view.Links = append(v.view.Links, link)
	}
	return key
}

func skipped(id, title, why string) report.Stage {
	return report.Stage{ID: id, Title: title, Status: report.StatusSkipped, Sections: []report.Section{{Title: "Not reached", Text: why}}}
}

func (v *viewer) names(resourceType string) report.Stage {
	s := report.Stage{ID: report.StageNames, Title: "Schema", Status: report.StatusOK}
	if len(v.resource.Ignored) > 0 {
		s.Sections = append(s.Sections, report.Section{Title: "Ignored behaviours", Notes: v.resource.Ignored})
	}
	if notes := hazards(v.schema, v.scenario.SDK); len(notes) > 0 {
		s.Sections = append(s.Sections, report.Section{Title: "What can go wrong with this schema", Notes: notes[:min(len(notes), mostRows)], Folded: v.trip != nil})
	}
	if v.trip == nil {
		if resourceType == "" {
			resourceType = "example_thing"
		}
		text := config.Write(resourceType, "example", v.schema, starter(v.schema))
		v.view.Derived["config"] = text
		s.Sections = append(s.Sections, report.Section{
			Title: "A config to start from", Text: "With a config, ccplay plans and applies the resource.", Document: &report.Document{Format: "text", Text: text},
		})
	}
	return s
}

func (v *viewer) config() report.Stage {
	if v.change == nil {
		return stage.Config(v.decoded, v.errors, v.link)
	}
	return stage.Config(v.decoded, nil, v.link)
}

func (v *viewer) plan(text string) report.Stage {
	if v.change == nil {
		return skipped(report.StagePlan, "Plan", "Terraform refuses the config.")
	}
	s := stage.Plan(v.change, text, v.link)
	var hidden []report.Section
	for _, set := range v.noisy {
		hidden = append(hidden, report.Section{
			Title: "What the plan hides in `" + schema.PathText(set.path) + "`", Certainty: report.Exact,
			Text:       "Each removed element is paired with the added one that only looks the same.",
			Comparison: &report.Comparison{Left: "State", Right: "Plan", Rows: set.rows},
		})
	}
	s.Sections = slices.Insert(s.Sections, 1, hidden...)
	return s
}

func (v *viewer) whyNoApply() string {
	if v.change != nil && v.change.Action == report.ActionNone {
		return "The plan has no changes, so nothing is applied."
	}
	return "There is no plan to apply."
}

func (v *viewer) apply() report.Stage {
	if v.result == nil {
		return skipped(report.StageApply, "Apply", v.whyNoApply())
	}
	s := report.Stage{ID: report.StageApply, Title: "Apply", Status: report.StatusOK}
	if len(v.applyErrors) > 0 {
		s.Status = report.StatusError
		s.Sections = append(s.Sections, report.Section{Title: "The apply fails", Errors: v.applyErrors})
	}
	section := report.Section{Title: "What the provider stores", Text: "The scenario's `result`, laid over the plan: a key that it leaves out keeps the planned value."}
	if v.legacy {
		section.Text = "The provider passes each attribute of `result` to `d.Set`, and `id` to `d.SetId`."
	}
	if v.derivedResult {
		section.Certainty, section.Text = report.Unknown, "The scenario has no `result`, so the provider keeps to its plan and ccplay makes up the unknown values. Give `result` to see what a real API's answer does."
	}
	section.Document = jsonv.Document(v.result.document, func(at jsonv.Path) string {
		if len(at) != 1 {
			return ""
		}
		return v.link(cty.GetAttrPath(at[0]))
	})
	s.Sections = append(s.Sections, section)
	return s
}

func (v *viewer) hashes() report.Stage {
	sets := slices.DeleteFunc(slices.Clone(v.sets), func(s *tracedSet) bool {
		return len(s.lost) == 0 && s.attribute.Type.ElementType().IsPrimitiveType()
	})
	if len(sets) == 0 {
		return skipped(report.StageHashes, "Hashes", "No set of blocks or objects is hashed in this run.")
	}
	slices.SortStableFunc(sets, func(a, b *tracedSet) int { return min(len(b.lost), 1) - min(len(a.lost), 1) })
	s := report.Stage{ID: report.StageHashes, Title: "Hashes", Status: report.StatusOK}
	for i, set := range sets[:min(len(sets), mostTraces)] {
		section := report.Section{Title: fmt.Sprintf("`%s` in the %s", set.trace.Path, set.source), Certainty: report.Exact, Set: &set.trace, Folded: i > 0}
		switch {
		case len(set.attribute.HashKeys) > 0:
			section.Certainty, section.Text = report.Modelled, "The set has its own hash function. ccplay runs the SDK's serialiser over the attributes in `hashKeys`."
		case i == 0:
			section.Text = "The SDK writes each element as text, with zero values for nulls, and keeps the first element for each CRC-32 of that text."
		}
		s.Sections = append(s.Sections, section)
	}
	if more := len(sets) - mostTraces; more > 0 {
		s.Sections = append(s.Sections, report.Section{Title: "Further sets", Text: fmt.Sprintf("%d more are not shown.", more)})
	}
	return s
}

func (v *viewer) outcome() report.Stage {
	if v.result == nil {
		return skipped(report.StageResult, "Result", v.whyNoApply())
	}
	if len(v.applyErrors) > 0 {
		return skipped(report.StageResult, "Result", "The apply failed.")
	}
	check := stage.Check(v.violations)
	if v.tolerated() {
		check.Text = "The result differs from the plan. For the legacy SDK, Terraform only writes that to its log."
	}
	s := report.Stage{ID: report.StageResult, Title: "Result", Status: report.StatusOK, Sections: []report.Section{check}}
	for _, f := range v.overruledSets() {
		s.Sections = append(s.Sections, report.Section{Title: f.Title, Certainty: f.Certainty, Text: f.Cause, Comparison: f.Comparison})
	}
	if !v.newState.IsNull() {
		s.Sections = append(s.Sections, stage.Value("New state", "Null attributes are left out.", cty.UnknownAsNull(v.newState), v.link))
	}
	return s
}

func (v *viewer) nextPlan() report.Stage {
	if v.next == nil {
		return stage.Next(nil, "")
	}
	s := stage.Next(v.next, v.planText(v.next))
	if !values.Equal(v.refreshed, v.newState) {
		refreshed := stage.Value("State after refresh", "Even a Read that does nothing passes the state through the SDK's flat map, which rebuilds its sets.", v.refreshed, v.link)
		refreshed.Folded = true
		s.Sections = append(s.Sections, refreshed)
	}
	return s
}
