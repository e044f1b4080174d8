package survey

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform"
)

// Standing sums up the run of one instance.
type Standing string

// The standings, worst first. AtRisk is a patch that goes wrong in some order of the live arrays, and
// Unchecked an instance that could not be run.
const (
	Fails     Standing = "fails"
	AtRisk    Standing = "at-risk"
	Unchecked Standing = "unchecked"
	Warns     Standing = "warns"
	Passes    Standing = "passes"
)

// Rank is lower for a worse standing.
func (s Standing) Rank() int {
	return slices.Index([]Standing{Fails, AtRisk, Unchecked, Warns, Passes}, s)
}

// Row is one instance's line in a table.
type Row struct {
	Address  string           `json:"address"`
	Type     string           `json:"type"`
	Range    *source.Range    `json:"range,omitempty"`
	Action   terraform.Action `json:"action,omitempty"`
	Standing Standing         `json:"standing"`
	// Rank sorts rows worst first.
	Rank     int    `json:"rank"`
	Headline string `json:"headline"`
	// Codes holds that of each finding once, worst first.
	Codes []string `json:"codes,omitempty"`
}

// Outcome is the run of one instance.
type Outcome struct {
	Row
	Report *report.Report
	// request is the patch or the desired state as text.
	request string
}

// Run runs one instance. With full, the report has proven remedies and the comparison of releases.
func Run(e *engine.Engine, in Instance, full bool) Outcome {
	r := e.Run(in.Scenario, engine.Options{Full: full, NoSchema: true, NoChoices: true})
	r.Resource = in.Address
	o := Outcome{Row: Row{Address: in.Address, Type: in.Type, Range: in.Range, Action: r.Action}, Report: r.Report, request: r.RequestText()}
	o.grade()
	return o
}

// grade fills in what follows from the report.
func (o *Outcome) grade() {
	r := o.Report
	o.Standing, o.Headline, o.Codes = Passes, r.Verdict.Headline, nil
	for _, f := range r.Findings {
		if !slices.Contains(o.Codes, f.Code) {
			o.Codes = append(o.Codes, f.Code)
		}
	}
	has := func(severity report.Severity) bool {
		return slices.ContainsFunc(r.Findings, func(f report.Finding) bool { return f.Severity == severity })
	}
	switch {
	case len(r.Problems) > 0:
		o.Standing, o.Headline = Unchecked, r.Problems[0].Error()
	case has(report.SeverityError) || len(r.Errors) > 0 || r.Verdict.Status == report.StatusDamage:
		o.Standing = Fails
	case r.Orders != nil && r.Orders.Wrong > 0:
		o.Standing, o.Headline = AtRisk, "The outcome depends on the live order, which only AWS can tell"
	case has(report.SeverityWarning):
		o.Standing = Warns
	}
	o.Rank = o.Standing.Rank()
}

// WorstFirst orders rows. A stable sort keeps those of one standing in the order of the files.
func WorstFirst(a, b Row) int { return cmp.Compare(a.Rank, b.Rank) }

// topAttribute is the resource's own attribute that a finding lies in, or "".
func topAttribute(f report.Finding) string {
	return f.Place.Attribute[:strings.IndexAny(f.Place.Attribute+".", ".[")]
}
