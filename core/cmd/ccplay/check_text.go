package main

import (
	"fmt"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/survey"
)

func standingMark(s survey.Standing) span {
	switch s {
	case survey.Unchecked:
		return yellow.of("? ")
	case survey.Warns:
		return statusMark(report.StatusWarning)
	case survey.Passes:
		return statusMark(report.StatusOK)
	}
	return statusMark(report.StatusError)
}

// checkedText writes each finding with its place and its fix, and then a summary.
func (t *terminal) checkedText(c *checked) {
	t.line(faint.of(fmt.Sprintf("awscc %s, %s", c.release, c.origin)))
	remarks := grouped(c.remarks())
	c.prove(remarks)
	if c.flags.upgradeTo != "" {
		t.upgradeText(c, remarks)
	} else {
		for _, m := range remarks {
			t.remark(c, m)
		}
	}
	if commands := c.readCommands(); commands != nil {
		t.heading("To settle the live order")
		for _, command := range commands {
			t.line("  ", oneLine(command), " >> live.json")
		}
		t.paragraph("  ", "Then check again with `--live live.json`. To accept the risk, use `--fail-on error`, or write `# ccplay-ignore: wrong-element` above the resource.")
	}
	t.line()
	for _, caveat := range c.caveats() {
		t.prose(plain.of(""), faint.of(caveat))
	}
	t.line(bold.of(c.summary()))
	if c.flags.upgradeTo != "" {
		t.line(bold.of(c.newestText()))
	} else if c.count(survey.Fails, survey.AtRisk) > 0 {
		t.line("For the steps: ", c.runCommand(c.results[0].Address))
	}
}

// runCommand is the one that explains an instance.
func (c *checked) runCommand(address string) string {
	resource := "--resource " + prose.ShellWord(oneLine(address))
	if c.plan != "" {
		return "ccplay import " + resource + " " + prose.ShellWord(c.plan) + " | ccplay run --release " + c.release + " -"
	}
	words := []string{"ccplay run " + resource}
	for _, flag := range [][2]string{{"release", c.flags.release}, {"before", c.flags.before}, {"state", c.flags.state}} {
		if flag[1] != "" {
			words = append(words, "--"+flag[0], prose.ShellWord(flag[1]))
		}
	}
	for _, one := range *c.flags.assignments {
		if one.file != "" {
			words = append(words, "--var-file", prose.ShellWord(one.file))
		} else {
			words = append(words, "--var", prose.ShellWord(c.secrets.Hide(one.text)))
		}
	}
	return strings.Join(append(words, prose.ShellWord(nearby(c.tree.Dir))), " ")
}

func (t *terminal) remark(c *checked, m remark) {
	t.line()
	t.addresses(standingMark(m.standing()), m.of)
	if m.standing() == survey.Unchecked {
		label := plain.of("  ")
		if m.of == nil {
			label = standingMark(survey.Unchecked)
		}
		t.prose(label, plain.of("Not checked. "+m.Cause+" "+m.Fix))
		t.excerpt("  ", m.at, c.input)
		return
	}
	if m.standing() == survey.AtRisk {
		t.paragraph("  ", m.of[0].Headline)
	}
	t.prose(cyan.of(fmt.Sprintf("  %s[%s] ", m.Severity, m.Code)), plain.of(m.Title))
	t.excerpt("  ", m.at, c.input)
	t.paragraph("  ", m.Cause)
	t.comparison(m.Comparison)
	if why := restsOn(m); why != "" {
		t.prose(yellow.of("  Assumed: "), plain.of(why))
	}
	t.prose(green.of("  Fix: "), plain.of(m.Fix))
	for _, made := range c.fixes(m) {
		if t.prose(green.of("  Confirmed by a rerun: "), plain.of(made.label)); made.diff != "" {
			t.diff("    ", made.diff)
		}
	}
	if command := c.safeCommand(m); command != "" {
		t.line(green.of("  The safe patch:"))
		t.block("    ", command)
	}
}

// addresses lists instances, each on a line.
func (t *terminal) addresses(mark span, results []*result) {
	for _, r := range results[:min(len(results), mostRows)] {
		t.line(mark, bold.of(oneLine(r.Address)))
	}
	if more := len(results) - mostRows; more > 0 {
		t.line(faint.of(fmt.Sprintf("  and %d more; --format json lists them all", more)))
	}
}

// restsOn names the first assumption that makes a remark less certain, or returns "".
func restsOn(m remark) string {
	if m.Certainty != report.Assumed {
		return ""
	}
	for _, a := range m.of[0].Report.Assumptions {
		if a.Decisive {
			return a.Text
		}
	}
	return "It rests on a placeholder, or on a schema that is not the release's own."
}
