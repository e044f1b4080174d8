// Package names lists a schema's attributes beside their CloudFormation properties, with the known
// ways for each to go wrong.
package names

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// mostRows bounds one answer. The largest schemas have tens of thousands of attributes.
const mostRows = 1000

// Search returns the attributes in whose names every word of the query occurs. provider is nil for
// a schema that is not awscc's.
func Search(s *schema.Object, provider *awscc.Resource, query string, hazardsOnly bool) *report.Names {
	t := table{provider: provider, words: strings.Fields(strings.ToLower(query)), hazardsOnly: hazardsOnly}
	t.Rows = []report.NameRow{}
	t.add(s, "", "", nil)
	return &t.Names
}

type table struct {
	report.Names
	provider    *awscc.Resource
	words       []string
	hazardsOnly bool
}

func (t *table) add(s *schema.Object, path, property string, pointer jsonv.Path) {
	for _, a := range s.Attributes {
		row := report.NameRow{Path: path + a.Name, Property: property + a.Property}
		at := pointer.Child(a.Property)
		if text := strings.ToLower(row.Path + " " + row.Property); !slices.ContainsFunc(t.words, func(word string) bool { return !strings.Contains(text, word) }) {
			t.keep(row, a, at)
		}
		if a.Nested != nil {
			if a.Nesting != schema.Single {
				at = at.Child("*")
			}
			if t.provider != nil {
				row.Property += "."
			}
			t.add(a.Nested, row.Path+".", row.Property, at)
		}
	}
}

func (t *table) keep(row report.NameRow, a *schema.Attribute, pointer jsonv.Path) {
	fromCloud, full := t.provider != nil && a.Property != "", len(t.Rows) == mostRows
	if fromCloud && (t.hazardsOnly || !full) {
		row.Hazards = t.hazards(a, pointer)
	}
	if t.hazardsOnly && len(row.Hazards) == 0 {
		return
	}
	if t.Total++; full {
		return
	}
	row.Type, row.Flags, row.Description = a.TypeText(), a.Flags(), a.Summary()
	if fromCloud {
		cloud := t.provider.Cloud
		row.Schema = cloud.Outline.Name(t.provider.Field(a).Declared.Path)
		for _, class := range []struct {
			is   bool
			flag string
		}{
			{cloud.ReadOnly.Covers(pointer), "read-only"},
			{cloud.CreateOnly.Covers(pointer), "create-only"},
			{cloud.ConditionalCreateOnly.Covers(pointer), "conditionally create-only"},
			{cloud.WriteOnly.Covers(pointer), "write-only"},
		} {
			if class.is {
				row.Flags = append(row.Flags, class.flag)
			}
		}
	}
	t.Rows = append(t.Rows, row)
}

func (t *table) hazards(a *schema.Attribute, pointer jsonv.Path) []report.Hazard {
	var found []report.Hazard
	add := func(label, text string) { found = append(found, report.Hazard{Label: label, Text: text}) }
	cloud, shape := t.provider.Cloud, t.provider.Field(a).Shape
	if guess := awscc.Pascal(a.Name); guess != a.Property {
		add("does not convert back", fmt.Sprintf("The property is `%s`, not `%s`. Spell it so in a patch or inside JSON.", a.Property, guess))
	}
	switch {
	case shape.Schemaless || shape.Element != nil && shape.Element.Schemaless:
		add("translation stops", "The names inside are sent as typed, so they need CloudFormation's spelling.")
	case a.Type.IsMapType():
		add("translation stops", "A map's keys are sent as typed.")
	case shape.Unordered():
		add("order may change", "AWS may hold the elements in any order, and a patch's indexes count in that order.")
	}
	if listed, writeOnly := cloud.WriteOnly.Find(pointer); writeOnly && cloud.CreateOnly.Covers(pointer) {
		add("write-only and create-only", "If it is set and sent again, Cloud Control takes every update for a change to it.")
	} else if writeOnly && !t.provider.TracksWriteOnly(listed) {
		add("write-only, not kept", "It lies under an array, so the refresh drops it from the state.")
	}
	return found
}
