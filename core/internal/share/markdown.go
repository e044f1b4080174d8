package share

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/jsonpatch"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/markdown"
	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

// An issue on GitHub holds 65,536 characters, so long parts are cut and left to the link.
const (
	maxBlock = 6000
	maxItems = 30
)

// Markdown writes a report for an upstream issue. link is the scenario's permalink, or "". Nothing
// that the user wrote can become markup.
func Markdown(s scenario.Scenario, r *report.Report, link string) string {
	var m writer
	m.paragraph("## " + markdown.Prose(r.Verdict.Headline))
	m.paragraph(markdown.Prose(r.Verdict.Detail))
	if r.Verdict.Certainty != "" {
		m.paragraph("Certainty: " + string(r.Verdict.Certainty) + ".")
	}
	if link != "" {
		m.paragraph("[Step through this in ccplay](<" + strings.NewReplacer("<", "%3C", ">", "%3E", `\`, "%5C", "\n", "", "\r", "").Replace(link) + ">)")
	}
	m.list("Versions", "- ", versions(s, r))
	m.block("Configuration before", "hcl", s.Before)
	m.block("Configuration", "hcl", s.Config)
	if len(s.Files) > 0 {
		m.paragraph("The configuration is a directory of " + prose.Count(len(s.Files), "file") + ", which only the link holds.")
	}
	m.block("Values", "json", string(s.Values))
	m.block("State", "json", string(s.State))
	m.block("Live resource", "json", string(s.Live))
	m.block("Result of the write", "json", string(s.Result))
	if r.DesiredState != nil {
		m.block("Desired state", "json", jsonv.Pretty(r.DesiredState))
	}
	if r.Patch != nil {
		m.block("Patch", "json", jsonpatch.Pretty(r.Patch))
	}
	var steps, findings []string
	for _, step := range r.Steps {
		steps = append(steps, fmt.Sprintf("%s (%s): %s", markdown.Code(step.Operation.Op+" "+step.Operation.Path), step.Status, markdown.Prose(step.Summary)))
	}
	m.list("Steps", "1. ", steps)
	m.block("Plan in the real run", "text", s.LoggedPlan)
	m.block("Error", "text", errorText(r))
	m.block("Error in the real run", "text", s.LoggedError)
	for _, f := range r.Findings {
		findings = append(findings, fmt.Sprintf("%s (%s, %s): %s %s", markdown.Code(f.Code), f.Severity, f.Certainty, markdown.Prose(f.Cause), markdown.Prose(f.Fix))+remedies(f))
	}
	m.list("Findings", "- ", findings)
	m.command("Sending this patch by hand", r.PatchCommand, r.NoPatchCommand)
	if r.Verdict.Status != report.StatusOK {
		m.command("Sending a safe patch by hand", r.SafeCommand, r.NoSafeCommand)
	}
	m.list("What this rests on", "- ", assumptions(r))
	if s.SDK == "" {
		m.paragraph("Worked out by ccplay, with no call to AWS. What Cloud Control does is modelled on its documentation and on public reports.")
	} else {
		m.paragraph("Worked out by ccplay from the provider's schema, without running the provider.")
	}
	return strings.TrimSuffix(m.String(), "\n")
}

// remedies writes a finding's proven fixes as a list under it.
func remedies(f report.Finding) string {
	var b strings.Builder
	for _, remedy := range f.Remedies {
		b.WriteString(strings.TrimRight("\n  - "+markdown.Prose(remedy.Label)+". "+markdown.Prose(remedy.Note), " "))
	}
	return b.String()
}

func assumptions(r *report.Report) (items []string) {
	for _, a := range r.Assumptions {
		item := fmt.Sprintf("(%s) %s", a.Origin, markdown.Prose(a.Text))
		if a.Decisive {
			item += " The verdict depends on it."
		}
		if a.Confirm != "" {
			item += " To confirm: " + markdown.Code(a.Confirm)
		}
		items = append(items, item)
	}
	return items
}

func versions(s scenario.Scenario, r *report.Report) []string {
	var items []string
	if r.Release != nil {
		items = append(items, fmt.Sprintf("Provider: hashicorp/awscc %s (%s)", markdown.Plain(r.Release.Version), r.Release.Basis))
	}
	if s.SDK != "" {
		items = append(items, "SDK: "+markdown.Code(s.SDK))
	}
	if name := cmp.Or(r.Resource, r.ResourceType); name != "" {
		items = append(items, "Resource: "+markdown.Code(name))
	}
	if r.SchemaSource != nil {
		items = append(items, "Schema: "+markdown.Code(r.CloudType)+". "+markdown.Prose(r.SchemaSource.Note))
	}
	return items
}

func errorText(r *report.Report) string {
	var parts []string
	for _, e := range r.Errors {
		parts = append(parts, "Error: "+e.Summary+"\n\n"+e.Detail)
	}
	if r.CloudError != nil && len(parts) == 0 {
		parts = append(parts, r.CloudError.Exception+": "+r.CloudError.Message)
	}
	for _, p := range r.Problems {
		parts = append(parts, p.Error())
	}
	return strings.Join(parts, "\n\n")
}

type writer struct{ strings.Builder }

func (m *writer) paragraph(text string) {
	if text != "" {
		m.WriteString(text + "\n\n")
	}
}

func (m *writer) list(title, marker string, items []string) {
	if len(items) == 0 {
		return
	}
	m.paragraph("### " + title)
	m.paragraph(marker + strings.Join(items[:min(len(items), maxItems)], "\n"+marker))
	if len(items) > maxItems {
		m.paragraph(fmt.Sprintf("%d more are not shown.", len(items)-maxItems))
	}
}

func (m *writer) block(title, language, text string) {
	if text = strings.Trim(text, "\n"); text == "" {
		return
	}
	shown := strings.ToValidUTF8(text[:min(len(text), maxBlock)], "")
	fence := markdown.Fence(shown, 3)
	m.paragraph("### " + title)
	m.paragraph(fence + language + "\n" + shown + "\n" + fence)
	if len(text) > maxBlock {
		m.paragraph(fmt.Sprintf("The last %d bytes are not shown.", len(text)-len(shown)))
	}
}

// command writes a shell command, or why there is none. One that would be cut is left to the link.
func (m *writer) command(title, command, whyNone string) {
	if whyNone != "" {
		m.paragraph("### " + title)
		m.paragraph(markdown.Prose(whyNone))
	} else if len(command) <= maxBlock {
		m.block(title, "sh", command)
	}
}
