package mask

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/report"
)

// differs masks all values but those kept and runs the result. It says what differs from the original's
// run, or returns "".
func (m *masker) differs(kept map[string]bool) string {
	m.assign(kept)
	s := m.write()
	m.runs++
	for _, f := range s.Fields() {
		if !f.IsSchema() {
			m.bytes += len(*f.Text)
		}
	}
	rerun := m.run(s).Report
	if len(rerun.Problems) > 0 {
		return prose.Uncapitalised(strings.TrimSuffix(rerun.Problems[0].Message, "."))
	}
	want := outcome(m.first.Report, func(pointer string) string { masked, _ := m.root.pointer(pointer); return masked })
	got := outcome(rerun, func(pointer string) string { return pointer })
	for i, part := range want {
		if !slices.Equal(part.lines, got[i].lines) {
			return "it gives " + part.other
		}
	}
	return ""
}

// aspect is one part of an outcome. other names a difference in it.
type aspect struct {
	other string
	lines []string
}

var quotedInProse = regexp.MustCompile("`[^`]*`")

// outcome reduces a report to what masking must keep. masked spells a JSON pointer as the rerun would.
func outcome(r *report.Report, masked func(pointer string) string) []aspect {
	var findings, errors, operations, sent []string
	for _, f := range r.Findings {
		// The wording of the fix tells a near miss, which it can correct, from a value that is merely wrong.
		findings = append(findings, fmt.Sprint(f.Code, f.Severity, quotedInProse.ReplaceAllString(f.Fix, "")))
	}
	for _, e := range r.Errors {
		errors = append(errors, e.Summary)
	}
	if r.CloudError != nil {
		errors = append(errors, r.CloudError.Exception)
	}
	for i, op := range r.Patch {
		line := op.Op + " " + masked(op.Path)
		if op.From != nil {
			line += " from " + masked(*op.From)
		}
		if i < len(r.Steps) {
			step := r.Steps[i]
			if line += " " + string(step.Status); step.Meant != nil && step.Hit != nil {
				line += fmt.Sprint(" ", step.Meant.Index, step.Hit.Index)
			}
		}
		operations = append(operations, line)
	}
	jsonv.Walk(r.DesiredState, func(path jsonv.Path, _ any) bool {
		sent = append(sent, masked(path.String()))
		return true
	})
	for _, unordered := range [][]string{findings, errors, sent} {
		slices.Sort(unordered)
	}
	return []aspect{
		{"other findings", findings},
		{"other errors", errors},
		{"another plan", []string{string(r.Action), string(r.NextAction)}},
		{"other operations", operations},
		{"another desired state", sent},
		{"another verdict", []string{string(r.Verdict.Status)}},
	}
}
