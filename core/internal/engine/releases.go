package engine

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/ccplay/ccplay/core/internal/aws/catalog"
	"github.com/ccplay/ccplay/core/internal/base/jsonpatch"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/base/version"
	"github.com/ccplay/ccplay/core/internal/diagnose/finding"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

// boundary is a release at which the provider or the type's schema changes.
type boundary struct {
	from, change string
	// ofSchema is true when only the schema changes.
	ofSchema bool
}

// boundaries lists those of a subject, oldest first.
func (e *Engine) boundaries(sub *Subject) []boundary {
	var all []boundary
	for _, listed := range awscc.Ranges() {
		all = append(all, boundary{from: listed.Version, change: listed.Change})
	}
	if sub.Source == nil || !strings.HasPrefix(sub.Source.Catalog, catalog.ByRelease) {
		return all
	}
	had := false
	for _, span := range e.catalog.Spans(sub.Type) {
		change, has := "The type's schema changes.", span.Presence == catalog.Present
		switch {
		case !has && !had:
			continue
		case !has:
			change = "The type is taken out."
		case !had:
			change = "The type is added."
		}
		had = has
		switch i, found := slices.BinarySearchFunc(all, span.From, func(b boundary, from string) int { return version.Compare(b.from, from) }); {
		case !found:
			all = slices.Insert(all, i, boundary{span.From, change, true})
		case i > 0:
			all[i].change += " " + change
		}
	}
	return all
}

// compareReleases runs s at every boundary. It also returns the outcomes of the releases after the
// current one.
func (e *Engine) compareReleases(s scenario.Scenario, current *Result, thorough bool) (*report.Releases, []*outcome) {
	sub, isRepeatable := current.Subject, s.Planned == "" && len(s.Changes(s.WithoutEvidence())) == 0
	s = s.WithoutEvidence()
	if current.Doubtful() {
		return &report.Releases{Summary: "Other releases cannot be compared without their own schemas.", Ranges: []report.ReleaseRange{}}, nil
	}
	onOneSchema := sub.Source.Catalog == "" || !strings.HasPrefix(sub.Source.Catalog, catalog.ByRelease) || len(e.catalog.Releases()) == 0
	if onOneSchema && strings.HasPrefix(sub.Source.Catalog, catalog.ByRelease) {
		s.Schema = scenario.Doc(sub.SchemaText) // It was fetched, and is nearer to the others than any set.
	}
	// A plan's values are one release's work.
	s.Planned = ""
	all := e.boundaries(sub)
	now := sort.Search(len(all), func(i int) bool { return version.Compare(all[i].from, sub.Release.Version) > 0 }) - 1
	strip := &report.Releases{}
	var later []*outcome
	runs, own := releaseRuns{Engine: e, scenario: s, thorough: thorough}, current.releaseRun()
	if isRepeatable && (thorough || current.Orders == nil || current.Orders.Wrong == 0) {
		runs.done = append(runs.done, own)
	}
	for i, b := range all {
		run := own
		if i != now {
			run = runs.under(b.from)
		}
		if i > now && b.from != awscc.Main {
			later = append(later, &run.outcome)
		}
		row := run.row
		row.From, row.Change, row.Current = b.from, b.change, i == now
		if last := len(strip.Ranges) - 1; b.ofSchema && sameOutcome(strip.Ranges[last], row) {
			strip.Ranges[last].Current = strip.Ranges[last].Current || row.Current
		} else {
			strip.Ranges = append(strip.Ranges, row)
		}
	}
	if strip.Summary = summariseReleases(strip.Ranges); onOneSchema {
		strip.Summary += " (One schema stood in for all.)"
	}
	return strip, later
}

func (r *Result) row() report.ReleaseRange {
	row := report.ReleaseRange{Status: r.Verdict.Status, Headline: r.Verdict.Headline, Request: r.RequestText()}
	if len(r.findings) > 0 && r.findings[0].IsError() && (r.findings[0].Code == finding.NotInRelease || r.Subject.lacking != nil) {
		row.Lacks, row.Headline = true, "Has no "+prose.Code(cmp.Or(r.findings[0].Place.Attribute, r.Subject.Type))
	}
	return row
}

// RequestText writes the patch or the desired state, or returns "" if nothing is sent.
func (r *Result) RequestText() string {
	switch {
	case r.Patch != nil:
		return jsonpatch.Pretty(r.Patch)
	case r.DesiredState != nil:
		return jsonv.Pretty(r.DesiredState)
	}
	return ""
}

func sameOutcome(a, b report.ReleaseRange) bool {
	return a.Status == b.Status && a.Headline == b.Headline && a.Request == b.Request
}

func fails(row report.ReleaseRange) bool {
	return !row.Lacks && (row.Status == report.StatusError || row.Status == report.StatusDamage)
}

func runs(row report.ReleaseRange) bool { return !row.Lacks && row.Status != report.StatusUnusable }

// summariseReleases names the stretches of releases that go wrong or, if none does, that warn.
func summariseReleases(ranges []report.ReleaseRange) string {
	released, main := ranges[:len(ranges)-1], ranges[len(ranges)-1]
	usable := slices.DeleteFunc(slices.Clone(released), func(row report.ReleaseRange) bool { return !runs(row) })
	scope := "every release"
	if len(usable) < len(released) {
		scope = "every release that can run it"
	}
	var sentences []string
	failing := stretches(usable, scope, fails)
	warning := stretches(usable, scope, func(row report.ReleaseRange) bool { return row.Status == report.StatusWarning })
	switch last := len(failing) - 1; {
	case len(usable) == 0:
	case last == 0 && failing[0] == "in "+scope:
		sentences = append(sentences, "As it is written, it fails whichever release runs it.")
	case last >= 0:
		since, broken := strings.CutPrefix(failing[last], "since ")
		if broken {
			failing = failing[:last]
			sentences = append(sentences, regression(usable, since))
		}
		if len(failing) > 0 {
			sentences = slices.Insert(sentences, 0, "Fails "+strings.Join(failing, ", and ")+".")
		}
		if usable[len(usable)-1].Status == report.StatusWarning {
			sentences = append(sentences, "Applies, with a warning, "+warning[len(warning)-1]+".")
		}
	case len(warning) > 0:
		sentences = append(sentences, "Applies, with a warning, "+strings.Join(warning, ", and ")+".")
	default:
		sentences = append(sentences, "Works in "+scope+".")
	}
	if len(usable) > 0 && usable[len(usable)-1].Status != report.StatusOK && main.Status == report.StatusOK {
		sentences = append(sentences, "A fix is merged, and not released.")
	}
	if lacking := stretches(released, "every release", func(row report.ReleaseRange) bool { return row.Lacks }); lacking != nil {
		sentences = append(sentences, "The type or an attribute is missing "+strings.Join(lacking, ", and ")+".")
	}
	if unusable := stretches(released, "every release", func(row report.ReleaseRange) bool { return row.Status == report.StatusUnusable }); unusable != nil {
		sentences = append(sentences, "It cannot be run "+strings.Join(unusable, ", and ")+".")
	}
	return strings.Join(sentences, " ")
}

// regression names the last release that worked beside the first that does not.
func regression(usable []report.ReleaseRange, since string) string {
	worked := "Worked"
	if i := slices.IndexFunc(usable, func(row report.ReleaseRange) bool { return row.From == since }); usable[i-1].Status == report.StatusWarning {
		worked = "Applied, with a warning,"
	}
	return fmt.Sprintf("%s in %s, broken since %s.", worked, awscc.Previous(since), since)
}

func stretches(ranges []report.ReleaseRange, scope string, matches func(report.ReleaseRange) bool) []string {
	var found []string
	for start := 0; start < len(ranges); start++ {
		end := start
		for end < len(ranges) && matches(ranges[end]) {
			end++
		}
		switch {
		case end == start:
		case start == 0 && end == len(ranges):
			found = append(found, "in "+scope)
		case start == 0:
			found = append(found, "before "+ranges[end].From)
		case end == len(ranges):
			found = append(found, "since "+ranges[start].From)
		default:
			found = append(found, fmt.Sprintf("from %s until %s", ranges[start].From, ranges[end].From))
		}
		start = end
	}
	return found
}

// doubtRelease withholds a green verdict on a real run whose release is not known, if others fail.
func (r *Result) doubtRelease(s scenario.Scenario) {
	if s.Release == "" && s.IsFromRealRun() && r.Verdict.Status == report.StatusOK && slices.ContainsFunc(r.Releases.Ranges, fails) {
		r.Verdict.Status, r.Verdict.Stage = report.StatusWarning, report.StageReleases
		r.Verdict.Headline = "It works on " + r.Release.Version + ", but that release is a guess and older ones fail"
		r.Verdict.Detail = r.Releases.Summary + " `terraform version` prints the release in use."
	}
}
