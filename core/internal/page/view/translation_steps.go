package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/report"
)

// steps gives each kind of row a step, outermost first, and numbers the rows.
func (s *sheet) steps(root *crossing) []report.TranslationStep {
	// What comes from the state has no name to translate, so it takes one step.
	for i, k := range s.kinds {
		if k.fate == report.FateKept && k.note == "" {
			s.kinds[i].name = ""
		}
	}
	var firsts []int
	numbers := map[kind]int{}
	for i, k := range s.kinds {
		if _, ok := numbers[k]; !ok {
			firsts, numbers[k] = append(firsts, i), 0
		}
	}
	slices.SortStableFunc(firsts, func(a, b int) int { return cmp.Compare(s.rows[a].Depth, s.rows[b].Depth) })
	var steps []report.TranslationStep
	for _, i := range firsts {
		steps = append(steps, explain(s.kinds[i], s.rows[i]))
		numbers[s.kinds[i]] = len(steps)
	}
	for i, k := range s.kinds {
		s.rows[i].Step = numbers[k]
	}
	return append(steps, s.summary(root))
}

// explain describes a step by its first row.
func explain(k kind, row report.TranslationRow) report.TranslationStep {
	name, property := prose.Code(k.name), prose.Code(strings.Trim(row.Property, `"`))
	step := report.TranslationStep{Title: name + " becomes " + property, Text: k.note, Severity: k.severity, Link: row.Link}
	switch {
	case row.Omitted > 0:
		step.Title, step.Text = "The rest is translated", "The view has no room for it, but the document below does."
	case k.fate == report.FateDropped:
		if step.Title = name + " is dropped"; row.Attribute == "" {
			step.Title = "An element of " + step.Title
		}
		if k.wanted != "" {
			step.Text += " The schema has " + prose.Code(k.wanted) + "."
		}
	case k.wanted != "":
		step.Title = name + " is sent as " + property
		step.Text = strings.TrimSpace(fmt.Sprintf("Nothing renames it, and the schema wants %s. %s", prose.Code(k.wanted), k.note))
	case k.fate == report.FateAsTyped:
		step.Title, step.Text = "The keys in "+name+" go as typed", cmp.Or(k.note, "None is another spelling of a name that the schema has there.")
	case k.fate == report.FateDefaulted:
		step.Title = property + " gets its default"
	case k.fate == report.FateKept && k.name == "":
		step.Title, step.Text = "The state fills in the rest", "The plan has values that the config does not give, and they are translated too."
	case k.fate == report.FateKept:
		step.Title = name + " keeps the state's value"
	case k.fate == report.FateMadeUp:
		step.Title = name + " is sent with a made-up value"
	case k.fate == "":
		step.Title = "An element of " + name + " is sent"
	case k.note != "":
	case prose.Code(awscc.Pascal(row.Attribute)) != property:
		step.Text = "The provider looks the name up in its table. No rule of capitals gives this spelling, so take care in a patch or inside JSON."
	default:
		step.Text = "The provider looks the name up in the table that it made from the schema."
	}
	return step
}

// summary is the last step. It counts every value, drawn or not.
func (s *sheet) summary(root *crossing) report.TranslationStep {
	counts, misspelt := map[report.Fate]int{}, []string(nil)
	step := report.TranslationStep{Title: "Every name reaches the request as the schema spells it"}
	var fault *crossing
	root.has(func(c *crossing) bool {
		if counts[c.Fate]++; c.Wanted != "" {
			misspelt = append(misspelt, prose.Code(c.name[strings.LastIndex(c.name, ".")+1:])+" should be "+prose.Code(c.Wanted))
		}
		if c.Severity != "" && (fault == nil || c.Severity == report.SeverityError && fault.Severity != c.Severity) {
			fault = c
		}
		return false
	})
	switch {
	case fault == nil && counts[report.FateAsTyped] > 0:
		step.Title = "No name is known to be misspelt"
	case fault == nil:
	case fault.Wanted != "":
		step.Title, step.Severity = prose.List(misspelt), fault.Severity
	case fault.of == nil:
		step.Title, step.Severity = prose.Code(fault.name)+" never reaches the request", fault.Severity
	default:
		step.Title, step.Severity = strings.TrimSuffix(fault.Note, "."), fault.Severity
	}
	var parts []string
	for _, fate := range []struct {
		report.Fate
		words string
	}{
		{report.FateRenamed, "renamed"},
		{report.FateAsTyped, "sent as typed"},
		{report.FateDropped, "dropped"},
		{report.FateDefaulted, "defaulted"},
		{report.FateMadeUp, "made up"},
		{report.FateKept, "from the state"},
	} {
		if n := counts[fate.Fate]; n > 0 {
			parts = append(parts, fmt.Sprint(n, " ", fate.words))
		}
	}
	if step.Text = strings.Join(parts, ", ") + "."; len(parts) == 0 {
		step.Title, step.Text = "There is nothing to translate", "The config sets no attribute."
	}
	if !s.Creates() {
		step.Text += " An update sends only the difference from the state, as a patch."
	}
	return step
}
