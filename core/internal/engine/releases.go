package engine

import (
	"fmt"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/jsonpatch"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

// compareReleases runs s under every range. It also returns the outcomes after the current one.
func (e *Engine) compareReleases(s scenario.Scenario, current *Result, tryOrders bool) (*report.Releases, []*outcome) {
	release := current.Subject.Release
	strip := &report.Releases{}
	var later []*outcome
	passed := false
	for _, listed := range awscc.Ranges() {
		r := current
		if listed.Version != release.From {
			s.Release = listed.Version
			r = e.once(s, tryOrders)
		}
		if passed {
			later = append(later, r.outcome())
		}
		passed = passed || r == current
		row := report.ReleaseRange{
			From: listed.Version, Change: listed.Change, Current: r == current, Status: r.Verdict.Status, Headline: r.Verdict.Headline,
		}
		if r.Patch != nil {
			row.Request = jsonpatch.Pretty(r.Patch)
		} else if r.DesiredState != nil {
			row.Request = jsonv.Pretty(r.DesiredState)
		}
		strip.Ranges = append(strip.Ranges, row)
	}
	strip.Summary = summariseReleases(strip.Ranges)
	return strip, later
}

// summariseReleases names the stretches of releases that go wrong or, if none does, that warn.
func summariseReleases(ranges []report.ReleaseRange) string {
	failing := stretches(ranges, func(s report.Status) bool { return s == report.StatusError || s == report.StatusDamage })
	warning := stretches(ranges, func(s report.Status) bool { return s == report.StatusWarning })
	unusable := stretches(ranges, func(s report.Status) bool { return s == report.StatusUnusable })
	var summary string
	switch {
	case len(failing) == 1 && strings.HasPrefix(failing[0], "since"):
		summary = "Broken " + failing[0] + "."
	case len(failing) > 0:
		summary = "Fails " + strings.Join(failing, ", and ") + "."
	case len(warning) > 0:
		summary = "Applies, with a warning " + strings.Join(warning, ", and ") + "."
	case len(unusable) > 0:
		summary = "Works wherever it can be run."
	default:
		summary = "Works in every release."
	}
	if len(unusable) > 0 {
		summary += " The scenario does not fit the provider's schema " + strings.Join(unusable, ", and ") + "."
	}
	return summary
}

func stretches(ranges []report.ReleaseRange, matches func(report.Status) bool) []string {
	var found []string
	for start := 0; start < len(ranges); start++ {
		end := start
		for end < len(ranges) && matches(ranges[end].Status) {
			end++
		}
		switch {
		case end == start:
		case start == 0 && end == len(ranges):
			found = append(found, "in every release")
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
