package survey

import (
	"cmp"
	"slices"

	"github.com/ccplay/ccplay/core/internal/aws/catalog"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/base/version"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform"
)

// Upgrade is what another release changes for one instance.
type Upgrade struct {
	Address string        `json:"address"`
	Range   *source.Range `json:"range,omitempty"`
	// Better holds the errors and warnings that go or get milder, and Worse those that come or get graver.
	Better []report.Finding `json:"better,omitempty"`
	Worse  []report.Finding `json:"worse,omitempty"`
	// Sent is set when the two releases send different requests.
	Sent *Sent `json:"sent,omitempty"`
	// Unchecked says why the two could not be compared.
	Unchecked string `json:"unchecked,omitempty"`

	// From and To are the two runs.
	From, To Outcome `json:"-"`
}

// Sent holds the action and the request of each release. A request is empty when nothing is sent.
type Sent struct {
	FromAction terraform.Action `json:"fromAction"`
	ToAction   terraform.Action `json:"toAction"`
	From       string           `json:"from"`
	To         string           `json:"to"`
}

// Rank sorts upgrades: worse, not compared, sent differently, better, and then the same.
func (u Upgrade) Rank() int {
	return slices.Index([]bool{u.Worse != nil, u.Unchecked != "", u.Sent != nil && u.Better == nil, u.Better != nil, true}, true)
}

// IsSame reports whether the instance fares just as before.
func (u Upgrade) IsSame() bool {
	return u.Worse == nil && u.Better == nil && u.Sent == nil && u.Unchecked == ""
}

// RulesOut reports whether something gets worse, or can be checked no longer.
func (u Upgrade) RulesOut() bool {
	return u.Worse != nil || u.To.Standing == Unchecked && u.From.Standing != Unchecked
}

// Outcome is that of the other release, with only what gets worse left open.
func (u Upgrade) Outcome(baseline Baseline) Outcome {
	o := u.To
	o.Open, o.Accepted, o.Codes = nil, nil, nil
	found := u.Worse
	if u.Unchecked != "" {
		found = []report.Finding{NotCheckedFor(source.Problem{Message: u.Unchecked})}
	}
	o.grade(found, func(f report.Finding) bool { return baseline[EntryOf(u.Address, f)] })
	return o
}

// Compare runs an instance under its scenario's release and under another. A plan's values are one
// release's work, so both plan the configuration that was rebuilt from it.
func Compare(e *engine.Engine, in Instance, release string) Upgrade {
	in.Scenario, in.Planned = in.Scenario.WithoutEvidence(), ""
	from := Run(e, in, false)
	in.Scenario.Release = release
	to := Run(e, in, false)
	u := Upgrade{Address: in.Address, Range: in.Range, From: from, To: to}
	for _, o := range []Outcome{from, to} {
		if o.Standing == Unchecked {
			u.Unchecked = o.Headline
		}
		if len(o.Report.Problems) > 0 {
			return u
		}
	}
	// A release that cannot plan gets no further, which cures nothing.
	if u.Worse = graver(to, from); to.Action != terraform.ActionError || from.Action == terraform.ActionError {
		u.Better = graver(from, to)
	}
	if from.Action == terraform.ActionError && to.Action != terraform.ActionError {
		u.Worse = nil // What only now comes to light was behind a failure before.
	}
	if from.Action != terraform.ActionError && to.Action != terraform.ActionError && (from.request != to.request || from.Action != to.Action) {
		u.Sent = &Sent{FromAction: from.Action, ToAction: to.Action, From: from.request, To: to.request}
	}
	return u
}

// graver lists the errors and warnings of a that b lacks, or has in a milder form.
func graver(a, b Outcome) (found []report.Finding) {
	for _, f := range a.Open {
		if f.Severity != report.SeverityNote && !slices.ContainsFunc(b.Open, func(other report.Finding) bool {
			return other.Code == f.Code && TopAttribute(other) == TopAttribute(f) && (other.Severity == f.Severity || other.Severity == report.SeverityError)
		}) {
			found = append(found, f)
		}
	}
	return found
}

// Search looks for the newest release in which nothing gets worse. Its zero value is the start, and it
// can be kept as JSON between steps.
type Search struct {
	// Release is the one being tried. Once Done it is the answer, and empty if every later one is worse.
	Release string `json:"release"`
	Done    bool   `json:"done"`
	// Passed counts the instances that are no worse in Release, from the one at First onwards.
	Passed int `json:"passed"`
	First  int `json:"first"`
}

// Next compares one more instance. The one that ruled out a release is the first to try the release
// before it, so most releases take a single step.
func (s Search) Next(e *engine.Engine, instances []Instance) Search {
	if len(instances) == 0 {
		return Search{Done: true}
	}
	current := cmp.Or(instances[0].Scenario.Release, awscc.Newest)
	if s.Release == "" {
		s.Release = releaseBefore(e.Catalog(), awscc.Main, current)
	} else if at := (s.First + s.Passed) % len(instances); Compare(e, instances[at], s.Release).RulesOut() {
		s = Search{Release: releaseBefore(e.Catalog(), s.Release, current), First: at}
	} else {
		s.Passed++
	}
	s.Done = s.Release == "" || s.Passed == len(instances)
	return s
}

// releaseBefore returns the newest release between two others that is worth trying, or "". Without
// each release's own schemas, that is the last of each range of behaviour.
func releaseBefore(c *catalog.Catalog, release, current string) string {
	known := c.Releases()
	if len(known) == 0 {
		for _, r := range awscc.Ranges()[1:] {
			known = append(known, awscc.Previous(r.Version))
		}
		known[len(known)-1] = awscc.Newest
	}
	from, _ := awscc.FindRelease(current) // With one that is no release, nothing can be compared.
	for _, v := range slices.Backward(known) {
		if version.Compare(v, awscc.Newest) <= 0 && version.Compare(v, release) < 0 && version.Compare(v, from.Version) > 0 {
			return v
		}
	}
	return ""
}
