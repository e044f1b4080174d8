package view

import (
	"fmt"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/diagnose/trace"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
	"github.com/ccplay/ccplay/core/internal/terraform/lifecycle"
)

// mostTraces bounds the sets on the tab of hashes.
const mostTraces = 12

func (v *viewer) declaredStages(r *report.Report) []report.Stage {
	stages := []report.Stage{v.declaredSchema(r.ResourceType)}
	if v.Config == nil {
		return stages
	}
	if stages = append(stages, v.config(), v.plan(), v.apply()); v.Declared.SDK.IsLegacy() {
		stages = append(stages, v.hashes())
	}
	return append(stages, v.result(), v.next())
}

func (v *viewer) declaredSchema(resourceType string) report.Stage {
	s := report.Stage{ID: report.StageNames, Title: "Schema", Status: report.StatusOK}
	var ignored []report.Note
	for _, pair := range v.Declared.Ignored {
		ignored = append(ignored, report.Note{Path: pair[0], Value: pair[1], Text: "This kind of provider has no such behaviour, so it is ignored."})
	}
	s.Sections = appendNotes(nil, "Ignored behaviours", "", "", ignored)
	if notes := hazards(v.Schema, v.Declared.SDK); len(notes) > 0 {
		s.Sections = append(s.Sections, report.Section{Title: "What can go wrong with this schema", Notes: notes[:min(len(notes), mostNotes)], Folded: v.Config != nil})
	}
	if v.Config == nil {
		if resourceType == "" {
			resourceType = "example_thing"
		}
		text := config.Write(resourceType, "example", v.Schema, starter(v.Schema))
		v.Derived["config"] = text
		s.Sections = append(s.Sections, report.Section{
			Title: "A config to start from", Text: "With a config, ccplay plans and applies the resource.", Document: &report.Document{Format: "text", Text: text},
		})
	}
	return s
}

func (v *viewer) apply() report.Stage {
	if v.Action() == terraform.ActionNone {
		return skipped(report.StageApply, "Apply", nothingApplied)
	} else if v.Declared.Returned == nil {
		return skipped(report.StageApply, "Apply", notReached)
	}
	s := report.Stage{ID: report.StageApply, Title: "Apply", Status: report.StatusOK}
	if v.FailedAt == lifecycle.Apply {
		s.Status = report.StatusError
		s.Sections = append(s.Sections, report.Section{Title: "The apply fails", Errors: v.Errors})
	}
	section := report.Section{Title: "What the provider stores", Text: "The scenario's `result`, laid over the plan: a key that it leaves out keeps the planned value."}
	if v.Change.Legacy {
		section.Text = "The provider passes each attribute of `result` to `d.Set`, and `id` to `d.SetId`."
	}
	if v.Declared.Given == nil {
		section.Certainty, section.Text = report.Unknown, "The scenario has no `result`, so the provider keeps to its plan and ccplay makes up the unknown values. Give `result` to see what a real API's answer does."
	}
	section.Document = jsonDocument(v.Declared.Returned.Document, func(at jsonv.Path) string {
		if len(at) != 1 {
			return ""
		}
		return v.byPath(cty.GetAttrPath(at[0]))
	})
	s.Sections = append(s.Sections, section)
	return s
}

func (v *viewer) hashes() report.Stage {
	sets := slices.DeleteFunc(slices.Clone(v.Sets), func(s *trace.HashedSet) bool {
		return len(s.Lost) == 0 && s.Attribute.Type.ElementType().IsPrimitiveType()
	})
	if len(sets) == 0 {
		return skipped(report.StageHashes, "Hashes", "No set of blocks or objects is hashed in this run.")
	}
	slices.SortStableFunc(sets, func(a, b *trace.HashedSet) int { return min(len(b.Lost), 1) - min(len(a.Lost), 1) })
	s := report.Stage{ID: report.StageHashes, Title: "Hashes", Status: report.StatusOK}
	for i, set := range sets[:min(len(sets), mostTraces)] {
		section := report.Section{Title: fmt.Sprintf("`%s` in the %s", set.Trace.Path, set.Source), Certainty: report.Exact, Set: &set.Trace, Folded: i > 0}
		switch {
		case len(set.Attribute.HashKeys) > 0:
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
