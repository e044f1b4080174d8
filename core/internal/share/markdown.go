package share

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"github.com/ccplay/ccplay/core/internal/base/jsonpatch"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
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
	var m markdown
	m.paragraph("## " + markup(r.Verdict.Headline))
	m.paragraph(markup(r.Verdict.Detail))
	if link != "" {
		m.paragraph("[Step through this in ccplay](<" + strings.NewReplacer("<", "%3C", ">", "%3E", `\`, "%5C", "\n", "", "\r", "").Replace(link) + ">)")
	}
	m.list("Versions", "- ", versions(s, r))
	m.block("Configuration before", "hcl", s.Before)
	m.block("Configuration", "hcl", s.Config)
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
		steps = append(steps, fmt.Sprintf("%s (%s): %s", codeSpan(step.Operation.Op+" "+step.Operation.Path), step.Status, markup(step.Summary)))
	}
	m.list("Steps", "1. ", steps)
	m.block("Error", "text", errorText(r))
	m.block("Error in the real run", "text", s.LoggedError)
	for _, f := range r.Findings {
		findings = append(findings, fmt.Sprintf("%s (%s, %s): %s %s", codeSpan(f.Code), f.Severity, f.Certainty, markup(f.Cause), markup(f.Fix)))
	}
	m.list("Findings", "- ", findings)
	if s.SDK == "" {
		m.paragraph("Worked out by ccplay, with no call to AWS. What Cloud Control does is modelled on its documentation and on public reports.")
	} else {
		m.paragraph("Worked out by ccplay from the provider's schema, without running the provider.")
	}
	return strings.TrimSuffix(m.String(), "\n")
}

func versions(s scenario.Scenario, r *report.Report) []string {
	var items []string
	if r.Release != nil {
		items = append(items, fmt.Sprintf("Provider: hashicorp/awscc %s (%s)", plain(r.Release.Version), r.Release.Basis))
	}
	if s.SDK != "" {
		items = append(items, "SDK: "+codeSpan(s.SDK))
	}
	if name := cmp.Or(r.Resource, r.ResourceType); name != "" {
		items = append(items, "Resource: "+codeSpan(name))
	}
	if r.SchemaSource != nil {
		items = append(items, "Schema: "+codeSpan(r.CloudType)+". "+markup(r.SchemaSource.Note))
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

type markdown struct{ strings.Builder }

func (m *markdown) paragraph(text string) {
	if text != "" {
		m.WriteString(text + "\n\n")
	}
}

func (m *markdown) list(title, marker string, items []string) {
	if len(items) == 0 {
		return
	}
	m.paragraph("### " + title)
	m.paragraph(marker + strings.Join(items[:min(len(items), maxItems)], "\n"+marker))
	if len(items) > maxItems {
		m.paragraph(fmt.Sprintf("%d more are not shown.", len(items)-maxItems))
	}
}

func (m *markdown) block(title, language, text string) {
	if text = strings.Trim(text, "\n"); text == "" {
		return
	}
	shown := strings.ToValidUTF8(text[:min(len(text), maxBlock)], "")
	fence := delimiter(shown, 3)
	m.paragraph("### " + title)
	m.paragraph(fence + language + "\n" + shown + "\n" + fence)
	if len(text) > maxBlock {
		m.paragraph(fmt.Sprintf("The last %d bytes are not shown.", len(text)-len(shown)))
	}
}

// delimiter returns a run of backticks that is longer than any in text.
func delimiter(text string, least int) string {
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return r != '`' }) {
		least = max(least, len(run)+1)
	}
	return strings.Repeat("`", least)
}

func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// codeSpan writes a code span.
func codeSpan(text string) string {
	marks := delimiter(text, 1)
	if len(marks) > 1 || text == "" {
		text = " " + text + " "
	}
	return marks + oneLine(text) + marks
}

// plain escapes markup. A word that GitHub would turn into a mention or a link, whatever its
// escapes, becomes code.
func plain(text string) string {
	words := strings.Split(oneLine(text), " ")
	for i, word := range words {
		if strings.ContainsAny(word, "@#") || strings.Contains(word, "://") || strings.Contains(word, "www.") {
			words[i] = " " + codeSpan(word) + " "
			continue
		}
		var b strings.Builder
		for at, r := range word {
			if strings.ContainsRune("\\`*_[]<>&|~$", r) || i == 0 && at == 0 && strings.ContainsRune("+-=", r) {
				b.WriteByte('\\')
			}
			b.WriteRune(r)
		}
		words[i] = b.String()
	}
	return strings.Join(words, " ")
}

// markup writes a report's sentence, in which backticks enclose code.
func markup(text string) string {
	var b strings.Builder
	parts := strings.Split(text, "`")
	for i, part := range parts {
		switch {
		case i%2 == 0 && part == "" && i > 0 && i < len(parts)-1:
			// Two spans that touched would read as one longer delimiter.
			b.WriteByte(' ')
		case i%2 == 0:
			b.WriteString(plain(part))
		case i == len(parts)-1:
			b.WriteString("\\`" + plain(part))
		default:
			b.WriteString(codeSpan(part))
		}
	}
	return strings.TrimSpace(b.String())
}
