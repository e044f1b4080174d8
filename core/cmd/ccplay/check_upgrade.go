package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/survey"
)

func (c *checked) compareOne(e *engine.Engine, in survey.Instance) result {
	u := survey.Compare(e, in, c.flags.upgradeTo)
	return result{Outcome: u.Outcome(c.baseline), instance: in, upgrade: &u}
}

func (c *checked) searchReleases() {
	if c.flags.upgradeTo == awscc.Newest && c.release != awscc.Newest && !slices.ContainsFunc(c.results, func(r result) bool { return r.upgrade.RulesOut() }) {
		c.newest = awscc.Newest
		return
	}
	// What gets worse in this release is the likeliest to rule out others.
	search := survey.Search{First: max(0, slices.IndexFunc(c.results, func(r result) bool { return r.upgrade.RulesOut() }))}
	for e := c.pool[0]; !search.Done; {
		search = search.Next(e, c.Instances)
		c.stderr.progress(fmt.Sprintf("Trying %s: %d of %d", search.Release, search.Passed, len(c.Instances)))
	}
	c.newest = search.Release
}

func (c *checked) newestText() string {
	scope := ""
	if c.unchecked() > 0 {
		scope = ", of what could be checked"
	}
	if c.newest == "" {
		return fmt.Sprintf("The newest release in which nothing gets worse is %s, the one in use%s.", c.release, scope)
	}
	return fmt.Sprintf("The newest release in which nothing gets worse is %s%s.", c.newest, scope)
}

func (c *checked) upgradeSummary() string {
	return fmt.Sprintf("awscc %s to %s. Instances: %d. Worse: %d. Better: %d. Sent differently: %d. Not checked: %d.", c.release, c.flags.upgradeTo,
		len(c.results), c.count(survey.Fails, survey.AtRisk, survey.Warns), len(c.where(isBetter)), len(c.where(isSentDifferently)), c.unchecked())
}

func isBetter(r *result) bool          { return r.upgrade.Better != nil }
func isSentDifferently(r *result) bool { return r.upgrade.Sent != nil }

func (c *checked) where(keep func(*result) bool) (kept []*result) {
	for i := range c.results {
		if keep(&c.results[i]) {
			kept = append(kept, &c.results[i])
		}
	}
	return kept
}

// improvements lists the findings that the upgrade ends.
func (c *checked) improvements() (all []remark) {
	for _, r := range c.where(isBetter) {
		for _, f := range r.upgrade.Better {
			all = append(all, c.remarkOn(r, f))
		}
	}
	return grouped(all)
}

// requestChanges lists how the requests differ. Each remark's Cause is a diff.
func (c *checked) requestChanges() (all []remark) {
	for _, r := range c.where(isSentDifferently) {
		sent, title := r.upgrade.Sent, "The request differs"
		if sent.FromAction != sent.ToAction {
			title = fmt.Sprintf("The plan is %s, where it was %s", sent.ToAction, sent.FromAction)
		}
		_, diff, _, _ := changedLines(sent.From, sent.To)
		all = append(all, c.remarkOn(r, report.Finding{Title: title, Cause: diff}))
	}
	return grouped(all)
}

func (t *terminal) upgradeText(c *checked, remarks []remark) {
	heading := ""
	for _, m := range slices.Concat(withStanding(remarks, false), withStanding(remarks, true)) {
		next := "Gets worse in " + c.flags.upgradeTo
		if m.standing() == survey.Unchecked {
			next = "Not compared"
		}
		if next != heading {
			t.heading(next)
		}
		t.remark(c, m)
		heading = next
	}
	for i, m := range c.improvements() {
		if i == 0 {
			t.heading("Gets better in " + c.flags.upgradeTo)
		}
		t.line()
		t.addresses(standingMark(survey.Passes), m.of)
		t.prose(cyan.of(fmt.Sprintf("  no more %s[%s] ", m.Severity, m.Code)), plain.of(m.Title))
	}
	for i, m := range c.requestChanges() {
		if i == 0 {
			t.heading("Is sent differently by " + c.flags.upgradeTo)
		}
		t.line()
		t.addresses(cyan.of("~ "), m.of)
		t.paragraph("  ", m.Title)
		t.diff("    ", clipLines(m.Cause))
	}
}

func withStanding(remarks []remark, unchecked bool) []remark {
	return slices.DeleteFunc(slices.Clone(remarks), func(m remark) bool { return (m.standing() == survey.Unchecked) != unchecked })
}

// clipLines keeps a long diff from burying the rest.
func clipLines(text string) string {
	const most = 2 * mostRows
	if lines := strings.Split(text, "\n"); len(lines) > most {
		return fmt.Sprintf("%s\n and %d more lines; --format json has both requests", strings.Join(lines[:most], "\n"), len(lines)-most)
	}
	return cmp.Or(text, " (the same request)")
}
