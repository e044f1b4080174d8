package survey

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/diagnose/finding"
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

// StandingOf is that of an instance whose only finding this is.
func StandingOf(f report.Finding) Standing {
	switch {
	case f.Code == NotChecked:
		return Unchecked
	case f.Severity == report.SeverityError:
		return Fails
	case f.Severity == report.SeverityNote:
		return Passes
	case f.Code == string(finding.WrongElement):
		return AtRisk
	}
	return Warns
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
	// Open holds the findings that count, worst first, and Accepted those that an ignore comment or a
	// baseline covers. Both may have one with the code NotChecked, which the report has as a problem.
	Open, Accepted []report.Finding
	// request is the patch or the desired state as text.
	request string
}

// Run runs one instance. With full, the report has proven remedies and the comparison of releases.
func Run(e *engine.Engine, in Instance, full bool) Outcome {
	return RunWith(e, in, engine.Options{Full: full, NoDocuments: true}, nil)
}

// RunWith is Run with other options and a baseline. A live model that is given settles the order.
func RunWith(e *engine.Engine, in Instance, options engine.Options, baseline Baseline) Outcome {
	options.NoSchema, options.NoChoices, options.Quick = true, true, in.Scenario.Live != ""
	r := e.Run(in.Scenario, options)
	r.Resource = in.Address
	o := Outcome{Row: Row{Address: in.Address, Type: in.Type, Range: in.Range, Action: cmp.Or(in.Planned, r.Action)}, Report: r.Report, request: r.RequestText()}
	o.grade(findings(in, r), func(f report.Finding) bool { return Waives(in.Site, f) || baseline[EntryOf(in.Address, f)] })
	return o
}

// NotCheckedFor words a problem as a finding, so that it can be shown and accepted like one.
func NotCheckedFor(why source.Problem) report.Finding {
	return report.Finding{
		Code: NotChecked, Severity: report.SeverityWarning, Certainty: report.Unknown,
		Title: "Not checked", Cause: why.Message, Fix: why.Suggestion, Place: report.Place{Config: why.Range},
	}
}

// findings lists a result's, or the reason why there is none to trust.
func findings(in Instance, r *engine.Result) []report.Finding {
	isPlanned := in.Scenario.Planned != ""
	switch {
	case isPlanned && in.Planned == terraform.ActionNone:
		// Nothing is sent, and the plan shows that it has settled.
		return nil
	case len(r.Problems) > 0:
		return []report.Finding{NotCheckedFor(r.Problems[0])}
	case isPlanned && r.Subject.Schema == nil:
		// The plan proves that the provider has the type, so the fault lies with the schema in use.
		why := source.Problem{Message: "This release could not have been built from the catalog's schema of the type.", Suggestion: "Run `" + engine.AddSchemas + "`."}
		if !r.SchemaSource.StandIn {
			why = source.Problem{Message: r.Release.Version + " lacks the type, so another release made the plan.", Suggestion: "Give that one with `--release`."}
		}
		return []report.Finding{NotCheckedFor(why)}
	}
	return r.Findings
}

// grade sorts findings into open and accepted, and fills in what follows from that.
func (o *Outcome) grade(found []report.Finding, accepts func(report.Finding) bool) {
	for _, f := range found {
		if accepts(f) {
			o.Accepted = append(o.Accepted, f)
		} else {
			o.Open = append(o.Open, f)
		}
	}
	slices.SortStableFunc(o.Open, func(a, b report.Finding) int { return StandingOf(a).Rank() - StandingOf(b).Rank() })
	o.Standing, o.Headline = Passes, o.Report.Verdict.Headline
	for _, f := range o.Open {
		if !slices.Contains(o.Codes, f.Code) {
			o.Codes = append(o.Codes, f.Code)
		}
	}
	if len(o.Open) > 0 {
		o.Standing = StandingOf(o.Open[0])
	}
	switch {
	case o.Standing == Unchecked:
		o.Headline = strings.TrimSpace(o.Open[0].Cause + " " + o.Open[0].Fix)
	case o.Standing == AtRisk:
		o.Headline = "The outcome depends on the live order, which only AWS can tell"
	case o.Accepted != nil && o.Standing == Passes:
		o.Headline = "Its findings are accepted"
	case o.Accepted != nil:
		o.Headline = o.Open[0].Title
	case o.Standing == Passes && o.Action == terraform.ActionNone && o.Report.Verdict.Status != report.StatusOK:
		o.Headline = "The plan leaves it as it is"
	}
	o.Rank = o.Standing.Rank()
}

// ReadCommand returns the command that prints the live model, where that was assumed.
func (o Outcome) ReadCommand() string {
	for _, a := range o.Report.Assumptions {
		if a.Input == "live" {
			return a.Confirm
		}
	}
	return ""
}

// WorstFirst orders rows. A stable sort keeps those of one standing in the order of the files.
func WorstFirst(a, b Row) int { return cmp.Compare(a.Rank, b.Rank) }

// TopAttribute is the resource's own attribute that a finding lies in, or "".
func TopAttribute(f report.Finding) string {
	return f.Place.Attribute[:strings.IndexAny(f.Place.Attribute+".", ".[")]
}
