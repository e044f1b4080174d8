// Package share prepares a scenario for other people: it minimises it, and writes it as Markdown or as
// an example folder. Package mask under it takes the private values out.
package share

import (
	"fmt"
	"maps"
	"slices"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/page/assist"
	"github.com/ccplay/ccplay/core/internal/page/protocol"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/share/mask"
	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
)

// Minimising stops after maxTrials, or once its trials have read maxBytes of text.
const (
	maxTrials = 400
	maxBytes  = 3 << 20
)

// Minimise removes attributes and elements from every document of s at once, for as long as the
// finding with that code stays and nothing new goes wrong. An empty code means the first finding.
func Minimise(e *engine.Engine, s scenario.Scenario, code string) *protocol.Rewrite {
	first := run(e, s)
	i := slices.IndexFunc(first.Findings, func(f report.Finding) bool { return code == "" || f.Code == code })
	switch {
	case len(first.Problems) > 0:
		return &protocol.Rewrite{Scenario: s, Summary: "The scenario must run before it can be minimised. " + first.Problems[0].Message}
	case i < 0 && code != "":
		return &protocol.Rewrite{Scenario: s, Summary: fmt.Sprintf("The scenario has no finding `%s` to keep.", code)}
	case i < 0:
		return &protocol.Rewrite{Scenario: s, Summary: "The scenario has no finding to keep, so there is nothing to minimise for."}
	}
	m := minimiser{engine: e, best: s, first: first, last: first, goal: first.Findings[i]}
	m.dropSurroundings()
	// One removal can make another possible.
	for m.round() && !m.exhausted() {
		continue
	}

	for _, text := range []*string{&m.best.Config, &m.best.Before} {
		if formatted, problem := assist.Format(*text); problem == nil && m.removed > 0 {
			*text = formatted
		}
	}

	summary := fmt.Sprintf("Nothing can be removed without losing `%s`.", m.goal.Code)
	switch {
	case m.removed > 0:
		summary = fmt.Sprintf("Removed %s in %s, and `%s` is still found.", prose.Count(m.removed, "value"), prose.Count(m.runs, "run"), m.goal.Code)
	case len(m.best.Changes(s)) > 0:
		summary = fmt.Sprintf("Only the resource is left, and `%s` is still found.", m.goal.Code)
	case m.exhausted():
		summary = "Nothing was removed."
	}
	if m.exhausted() {
		summary += " The search stopped at its limit; minimise again to go further."
	}
	return &protocol.Rewrite{Scenario: m.best, Faithful: true, Summary: summary}
}

func run(e *engine.Engine, s scenario.Scenario) *report.Report {
	return e.Run(s, engine.Options{NoSchema: true, NoChoices: true}).Report
}

type minimiser struct {
	engine *engine.Engine
	goal   report.Finding
	// best is the smallest scenario so far that keeps the goal, and last its report.
	best        scenario.Scenario
	first, last *report.Report

	trials, runs, bytes, removed int
	// gone holds what this round has removed. Its paths are those of the round's start.
	gone map[*document][]spot
}

func (m *minimiser) exhausted() bool { return m.trials >= maxTrials || m.bytes >= maxBytes }

// try runs the best scenario with some fields changed, and keeps the change if the goal stays.
func (m *minimiser) try(set map[string]string) bool {
	// With would take a guess that is cut down for a fact that the user gave.
	set["assumed"] = string(m.best.Assumed)
	return m.adopt(m.best.With(set))
}

func (m *minimiser) adopt(s scenario.Scenario) bool {
	if len(s.Changes(m.best)) == 0 {
		return false
	}
	m.runs++
	m.bytes += len(s.Config) + len(s.Before) + len(s.State) + len(s.Live) + len(s.Result) + len(s.Patch)
	r := run(m.engine, s)
	if !m.keepsGoal(r) {
		return false
	}
	m.best, m.last = s, r
	return true
}

func (m *minimiser) keepsGoal(r *report.Report) bool {
	kept := false
	for _, f := range r.Findings {
		kept = kept || f.Code == m.goal.Code && f.Severity == m.goal.Severity
		if !slices.ContainsFunc(m.first.Findings, func(old report.Finding) bool { return old.Code == f.Code }) {
			return false
		}
	}
	for _, e := range r.Errors {
		if !slices.ContainsFunc(m.first.Errors, func(old terraform.Error) bool { return old.Summary == e.Summary }) {
			return false
		}
	}
	return kept && len(r.Problems) == 0 && r.Action == m.first.Action
}

// dropSurroundings removes the log, which describes the scenario as it was, and all HCL but the
// resource. It writes out what the resource computes, so that parts of that can be removed.
func (m *minimiser) dropSurroundings() {
	if !m.adopt(m.best.WithoutEvidence()) {
		m.try(map[string]string{"loggedError": ""})
	}
	if !m.best.HasConfig() {
		return
	}
	if isolated, ok := mask.Isolate(m.engine, m.best); ok && m.adopt(isolated) {
		return
	}
	alone := map[string]string{}
	for _, d := range m.documents() {
		if d.hcl != nil {
			alone[d.field] = d.hcl.Alone()
		}
	}
	m.try(alone)
}

// decode evaluates the resource that ran in one of the HCL fields, or else the first of its type. It
// returns nil if there is none.
func (m *minimiser) decode(text string) *config.Decoded {
	file, _ := config.Parse(source.New("", text))
	sub, _ := m.engine.Subject(m.best)
	if file == nil || sub.Schema == nil {
		return nil
	}
	for _, address := range []string{m.last.Resource, ""} {
		if resource, _, _ := file.Select(address, func(t string) bool { return t == m.last.ResourceType }); resource != nil {
			return resource.Decode(sub.Schema)
		}
	}
	return nil
}

func (m *minimiser) documents() []*document {
	var documents []*document
	for _, f := range m.best.Fields() {
		d := &document{field: f.Name}
		switch f.Name {
		case "config", "before":
			if d.hcl = m.decode(*f.Text); d.hcl != nil {
				d.value = values.ToJSON(d.hcl.Value)
			}
		case "state", "live", "result", "patch", "loggedPatch":
			d.value, _ = jsonv.Decode(*f.Text)
		}
		if d.value != nil {
			documents = append(documents, d)
		}
	}
	return documents
}

// round goes through the documents once, from the top down, and reports whether it removed anything.
func (m *minimiser) round() bool {
	m.gone = map[*document][]spot{}
	var resource part
	for _, d := range m.documents() {
		root := spot{in: d, value: d.value}
		if d.hcl != nil {
			root.typed = d.hcl.Value
		}
		if _, isPatch := d.value.([]any); isPatch {
			m.reduce(part{root}.children())
		} else {
			resource = append(resource, root)
		}
	}
	level := slices.DeleteFunc(resource.children(), func(p part) bool { return p[0].in.field == "state" && p[0].path[0] == "id" })
	for len(level) > 0 && !m.exhausted() {
		var below []part
		for _, kept := range m.reduce(level) {
			below = append(below, kept.children()...)
		}
		level = below
	}
	return len(m.gone) > 0
}

// reduce removes as many of the parts as it can, halving on failure, and returns the rest.
func (m *minimiser) reduce(parts []part) []part {
	switch {
	case len(parts) == 0 || m.exhausted():
		return parts
	case m.remove(parts):
		return nil
	case len(parts) == 1:
		return parts
	}
	half := len(parts) / 2
	return slices.Concat(m.reduce(parts[:half]), m.reduce(parts[half:]))
}

func (m *minimiser) remove(parts []part) bool {
	m.trials++
	more := map[*document][]spot{}
	for _, p := range parts {
		for _, s := range p {
			more[s.in] = append(more[s.in], s)
		}
	}
	set := map[string]string{}
	for d, spots := range more {
		more[d] = slices.Concat(m.gone[d], spots)
		var ok bool
		if set[d.field], ok = d.without(more[d]); !ok {
			return false
		}
	}
	if !m.try(set) {
		return false
	}
	maps.Copy(m.gone, more)
	m.removed += len(parts)
	return true
}
