package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/jsonpatch"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform"
)

// report writes a report for people: the verdict, the request, then each cause and its fix.
func (t *terminal) report(r *report.Report, in *input) {
	t.prose(statusMark(r.Verdict.Status), bold.of(r.Verdict.Headline))
	t.paragraph("  ", r.Verdict.Detail)
	t.prose(plain.of("  "), faint.of(about(r)))
	if r.Fault != nil && len(r.Problems) == 0 {
		t.problem(*r.Fault, nil)
	}
	if r.Unpatched != nil {
		t.heading("With the provider's own patch")
		t.prose(span{statusMark(r.Unpatched.Status).style, "  " + statusMark(r.Unpatched.Status).text}, plain.of(r.Unpatched.Headline))
	}
	if r.DesiredState != nil {
		t.heading("Desired state")
		t.block("  ", jsonv.Pretty(r.DesiredState))
	}
	t.steps(r.Steps)
	if r.CloudError != nil {
		t.heading("Cloud Control answers")
		t.paragraph("  ", r.CloudError.Exception+": "+r.CloudError.Message)
	} else {
		t.errors(r.Errors, in)
	}
	for _, f := range r.Findings {
		if f.Cause == r.Verdict.Detail {
			f.Cause = "" // It stands at the top.
		}
		t.line()
		t.finding(f, in)
	}
	if r.Logged != nil {
		t.heading("Against the log")
		t.paragraph("  ", r.Logged.Summary)
		t.comparison(r.Logged.Comparison)
	}
	if r.Orders != nil {
		t.heading("Other live orders")
		t.paragraph("  ", r.Orders.Summary)
	}
	if r.Releases != nil && r.Releases.Summary != "" {
		t.heading("Other releases")
		t.paragraph("  ", r.Releases.Summary)
	}
	if goesWrong(r) || dependsOnOrder(r) {
		t.command("A patch that is safe in any order", r.SafeCommand, r.NoSafeCommand)
	} else if r.Unpatched != nil {
		t.command("To send this patch", r.PatchCommand, r.NoPatchCommand)
	}
	t.assumptions(r)
}

// command writes a command to copy, or why it is not ready.
func (t *terminal) command(heading, command, whyNot string) {
	if command+whyNot != "" {
		t.heading(heading)
	}
	if t.paragraph("  ", whyNot); command != "" {
		t.block("", command)
	}
}

// assumptions writes what the verdict rests on, starting with what makes it less certain.
func (t *terminal) assumptions(r *report.Report) {
	if len(r.Assumptions) == 0 {
		return
	}
	t.heading("This rests on")
	if len(r.Inputs) > 0 {
		t.prose(faint.of("  given    "), plain.of(strings.Join(r.Inputs, ", ")))
	}
	all := slices.Concat(
		slices.DeleteFunc(slices.Clone(r.Assumptions), func(a report.Assumption) bool { return !a.Decisive }),
		slices.DeleteFunc(slices.Clone(r.Assumptions), func(a report.Assumption) bool { return a.Decisive }),
	)
	for _, a := range all[:min(len(all), mostRows)] {
		colour, text := faint, a.Text
		if a.Decisive {
			colour = yellow
		}
		if a.Confirm != "" {
			text += "\nTo settle it: " + prose.Code(a.Confirm)
		}
		t.prose(colour.of(fmt.Sprintf("  %-8s ", a.Origin)), plain.of(text))
	}
	t.more("  ", len(all)-mostRows)
}

func goesWrong(r *report.Report) bool {
	return exitStatus(r) == exitFault || r.Verdict.Status == report.StatusError || r.Verdict.Status == report.StatusDamage
}

func dependsOnOrder(r *report.Report) bool { return r.Orders != nil && r.Orders.Wrong > 0 }

func statusMark(status report.Status) span {
	switch status {
	case report.StatusOK:
		return green.of("✓ ")
	case report.StatusWarning:
		return yellow.of("! ")
	case report.StatusSkipped:
		return faint.of("- ")
	default:
		return red.of("✗ ")
	}
}

// about names what ran.
func about(r *report.Report) string {
	parts := []string{cmp.Or(r.Resource, r.ResourceType, r.CloudType, "no resource")}
	if r.Action != "" {
		parts = append(parts, "plan: "+string(r.Action))
	}
	if r.Release != nil {
		text := "awscc " + r.Release.Version
		if r.Release.Basis == "newer" {
			text += " (run as " + awscc.Newest + ")"
		}
		parts = append(parts, text)
	}
	if r.SchemaSource != nil && r.SchemaSource.Catalog != "" {
		parts = append(parts, "schema from catalog "+r.SchemaSource.Catalog)
	}
	if r.Verdict.Certainty != "" {
		parts = append(parts, "certainty: "+string(r.Verdict.Certainty))
	}
	text := strings.Join(parts, ", ")
	if len(r.Resources) > 1 {
		text += fmt.Sprintf("\nThe config has %d resources; `--resource ADDRESS` picks another.", len(r.Resources))
	}
	return text
}

func (t *terminal) heading(text string) {
	t.line()
	t.line(bold.of(text))
}

func (t *terminal) paragraph(indent, text string) {
	if text != "" {
		t.prose(plain.of(indent), plain.of(text))
	}
}

// block writes text whose lines must not be wrapped.
func (t *terminal) block(indent, text string) {
	for row := range strings.SplitSeq(text, "\n") {
		t.line(indent, row)
	}
}

// mostRows bounds a list. Steps that go wrong are counted apart from the others.
const mostRows = 20

func (t *terminal) steps(steps []report.Step) {
	if len(steps) == 0 {
		return
	}
	t.heading("Patch")
	marks := map[report.StepStatus]span{
		report.StepOK: green.of("ok     "), report.StepWrong: yellow.of("wrong  "),
		report.StepFailed: red.of("fails  "), report.StepSkipped: faint.of("not run"),
	}
	digits, shown, hidden := len(fmt.Sprint(len(steps))), map[report.StepStatus]int{}, 0
	for i, step := range steps {
		if shown[step.Status]++; shown[step.Status] > mostRows {
			hidden++
			continue
		}
		t.line(fmt.Sprintf("  %*d ", digits, i+1), marks[step.Status], " ", cyan.of(operationText(step.Operation)))
		if step.Status != report.StepSkipped {
			t.paragraph(strings.Repeat(" ", digits+11), step.Summary)
		}
	}
	t.more("  ", hidden)
}

func (t *terminal) more(indent string, hidden int) {
	if hidden > 0 {
		t.line(indent, faint.of(fmt.Sprintf("and %d more; --json lists them all", hidden)))
	}
}

func operationText(op jsonpatch.Operation) string {
	text := op.Op + " " + op.Path
	if op.From != nil {
		text += " from " + *op.From
	}
	if value, ok := jsonv.Decode(string(op.Value)); ok {
		text += " " + jsonv.Brief(value)
	}
	return oneLine(text)
}

// oneLine keeps a name with a line break from passing as a line of the report.
func oneLine(text string) string { return strings.ReplaceAll(text, "\n", `\n`) }

func (t *terminal) errors(errors []terraform.Error, in *input) {
	if len(errors) > 0 {
		t.heading("Terraform prints")
	}
	for _, e := range errors[:min(len(errors), mostRows)] {
		t.prose(red.of("  Error: "), plain.of(e.Summary))
		t.excerpt("    ", e.Range, in)
		t.paragraph("    ", e.Detail)
	}
	t.more("  ", len(errors)-mostRows)
}

func (t *terminal) finding(f report.Finding, in *input) {
	colours := map[report.Severity]style{report.SeverityError: red, report.SeverityWarning: yellow, report.SeverityNote: cyan}
	t.prose(colours[f.Severity].of(fmt.Sprintf("%s[%s] ", f.Severity, f.Code)), bold.of(f.Title))
	t.excerpt("  ", f.Place.Config, in)
	t.paragraph("  ", f.Cause)
	t.comparison(f.Comparison)
	if f.Fix != "" {
		t.prose(green.of("  Fix: "), plain.of(f.Fix))
	}
	for _, remedy := range f.Remedies {
		label := "  Confirmed by a rerun: "
		if remedy.ByHand {
			label = "  To send by hand: "
		}
		t.prose(green.of(label), plain.of(remedy.Label))
		t.paragraph("    ", remedy.Note)
	}
}

func (t *terminal) comparison(c *report.Comparison) {
	if c == nil {
		return
	}
	width := max(len(c.Left), len(c.Right))
	for _, row := range c.Rows[:min(len(c.Rows), mostRows)] {
		t.line("    ", cyan.of(oneLine(row.Path)))
		t.line(faint.of(fmt.Sprintf("      %-*s  ", width, c.Left)), oneLine(cmp.Or(row.Left, "(absent)")))
		t.line(faint.of(fmt.Sprintf("      %-*s  ", width, c.Right)), oneLine(cmp.Or(row.Right, "(absent)")))
		t.paragraph("      ", row.Note)
	}
	t.more("    ", len(c.Rows)-mostRows)
}

// problem writes why the input cannot be used. in may be nil.
func (t *terminal) problem(p source.Problem, in *input) {
	t.prose(red.of("ccplay: "), plain.of(p.Message))
	t.excerpt("  ", p.Range, in)
	t.paragraph("  ", p.Suggestion)
}

// excerpt writes a range's place as file:line:column, then its first line with the range marked.
func (t *terminal) excerpt(indent string, at *source.Range, in *input) {
	if at == nil || in == nil || at.To == 0 {
		return
	}
	t.line(indent, faint.of(fmt.Sprintf("%s:%d:%d", in.path(at), at.Line, at.Column)))
	rows := strings.SplitN(in.textAt(at), "\n", at.Line+1)
	if len(rows) < at.Line {
		return
	}
	const before, after = 40, 60
	row := []rune(strings.ReplaceAll(rows[at.Line-1], "\t", " "))
	column := min(at.Column-1, len(row))
	from, to := max(column-before, 0), min(column+after, len(row))
	lead := len([]rune(neutralise(string(row[from:column]))))
	shown := string(row[from:to])
	if to < len(row) {
		shown += "…"
	}
	t.line(indent, faint.of("| "), shown)
	t.line(indent, faint.of("| "), strings.Repeat(" ", lead), yellow.of(strings.Repeat("^", max(min(at.To-at.From, to-column), 1))))
}
