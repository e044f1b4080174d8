package main

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/survey"
	"github.com/ccplay/ccplay/core/internal/terraform"
)

// checkFlags are those of the check command.
type checkFlags struct {
	release, upgradeTo      string
	before, state           string
	assignments             *[]assignment
	live                    []string
	format, failOn          string
	baseline, writeBaseline string
}

// formats holds the writer of each --format.
var formats = map[string]func(*terminal, *checked){
	"text": (*terminal).checkedText, "json": (*terminal).checkedJSON, "sarif": (*terminal).checkedSARIF,
	"github": (*terminal).checkedGitHub, "markdown": (*terminal).checkedMarkdown,
}

// thresholds holds, for each --fail-on, the standings that give exitFault.
var thresholds = map[string][]survey.Standing{
	"error":   {survey.Fails},
	"risk":    {survey.Fails, survey.AtRisk},
	"warning": {survey.Fails, survey.AtRisk, survey.Warns},
	"never":   nil,
}

func checkCommand(a *app, flags *flag.FlagSet) action {
	f := checkFlags{assignments: declareVariables(flags)}
	flags.StringVar(&f.release, "release", "", "the awscc `VERSION`; by default the one in "+survey.LockFile)
	flags.StringVar(&f.upgradeTo, "upgrade-to", "", "compare the release with this `VERSION`")
	flags.StringVar(&f.before, "before", "", "check the change from the configuration in this `DIR`")
	flags.StringVar(&f.state, "state", "", "check the change from this state `FILE`")
	flags.StringVar(&f.format, "format", "text", "the `FORMAT`: text, json, sarif, github or markdown")
	flags.StringVar(&f.failOn, "fail-on", "", "the `LEVEL` that exits with 1: error, risk, warning or never; by default risk, or warning with --upgrade-to")
	flags.StringVar(&f.baseline, "baseline", "", "a `FILE` of findings that are accepted")
	flags.StringVar(&f.writeBaseline, "write-baseline", "", "accept today's findings by writing them to this `FILE`")
	flags.Func("live", "one `FILE` or more of what `aws cloudcontrol get-resource` printed", func(path string) error {
		f.live = append(f.live, path)
		return nil
	})
	return func(operands []string) (int, error) {
		if err := f.validate(); err != nil {
			return 0, err
		}
		c := &checked{app: a, input: &input{files: map[string]string{}}, flags: f, pool: engine.NewPool(a.catalog)}
		if problems := c.run(operands); problems != nil {
			a.stderr.progress("")
			for _, problem := range problems {
				a.stderr.problem(problem, c.input)
			}
			return exitUnusable, nil
		}
		formats[f.format](a.stdout, c)
		return c.status(), nil
	}
}

func (f *checkFlags) validate() error {
	if f.upgradeTo != "" {
		f.failOn = cmp.Or(f.failOn, "warning")
	}
	f.failOn = cmp.Or(f.failOn, "risk")
	_, isLevel := thresholds[f.failOn]
	switch {
	case formats[f.format] == nil:
		return misuse("check", fmt.Sprintf("There is no format %q, only %s.", f.format, strings.Join(jsonv.Keys(formats), ", ")))
	case !isLevel:
		return misuse("check", fmt.Sprintf("`--fail-on` takes error, risk, warning or never, not %q.", f.failOn))
	case f.before != "" && f.state != "":
		return misuse("check", "Give `--before` or `--state`, not both.")
	case f.upgradeTo != "":
		release, problem := awscc.FindRelease(f.upgradeTo)
		f.upgradeTo = release.Version
		return asError(problem)
	}
	return nil
}

// checked is one run of the command: what it read, and what came of each instance.
type checked struct {
	*app
	*input
	flags checkFlags
	pool  engine.Pool
	// plan is the file that was checked, or "" for a directory.
	plan string
	// release is the one that ran, and origin says where that came from.
	release, origin string
	survey.Listing
	baseline survey.Baseline
	secrets  survey.Secrets

	// results are worst first.
	results []result
	// newest is the newest release in which nothing gets worse.
	newest string
}

// result is what came of one instance. Under --upgrade-to, the outcome is that of the other release,
// and only what gets worse is open.
type result struct {
	survey.Outcome
	instance survey.Instance
	upgrade  *survey.Upgrade
}

func (c *checked) run(operands []string) []source.Problem {
	defer debug.SetGCPercent(debug.SetGCPercent(manyRunsGarbage))
	if problems := c.read(operands); problems != nil {
		return problems
	}
	work := c.runOne
	if c.flags.upgradeTo != "" {
		work = c.compareOne
	}
	for r := range engine.EachIn(c.pool, slices.Values(c.Instances), work) {
		c.results = append(c.results, r)
		c.stderr.progress(fmt.Sprintf("Checked %d of %d", len(c.results), len(c.Instances)))
	}
	if c.flags.upgradeTo != "" {
		c.searchReleases()
	}
	c.stderr.progress("")
	slices.SortStableFunc(c.results, func(a, b result) int { return survey.WorstFirst(a.Row, b.Row) })
	if c.flags.writeBaseline != "" {
		return source.Problems(source.AsProblem(c.saveBaseline()))
	}
	return nil
}

func (c *checked) runOne(e *engine.Engine, in survey.Instance) result {
	isBrief := c.flags.format != "json"
	return result{Outcome: survey.RunWith(e, in, engine.Options{NoDocuments: isBrief, NoNeedlessPatch: isBrief}, c.baseline), instance: in}
}

// saveBaseline leaves out notes, which fail nothing, and what ignore comments cover.
func (c *checked) saveBaseline() error {
	accepted := survey.Baseline{}
	for _, r := range c.results {
		for _, f := range slices.Concat(r.Open, r.Accepted) {
			if f.Severity != report.SeverityNote && !survey.Waives(r.instance.Site, f) {
				accepted[survey.EntryOf(r.Address, f)] = true
			}
		}
	}
	if err := os.WriteFile(c.flags.writeBaseline, []byte(accepted.Text()), 0o644); err != nil { //nolint:gosec // It is meant to be committed.
		return fmt.Errorf("the baseline cannot be written: %w", err)
	}
	c.stderr.line("Wrote ", prose.Count(len(accepted), "finding"), " to ", c.flags.writeBaseline, ".")
	return nil
}

func (c *checked) count(standings ...survey.Standing) (n int) {
	for _, r := range c.results {
		if slices.Contains(standings, r.Standing) {
			n++
		}
	}
	return n
}

func (c *checked) unchecked() int { return c.count(survey.Unchecked) + len(c.Skipped) }

func (c *checked) status() int {
	switch {
	case c.flags.writeBaseline != "" || c.flags.failOn == "never":
	case c.count(thresholds[c.flags.failOn]...) > 0:
		return exitFault
	case c.unchecked() > 0:
		return exitUnusable
	}
	return exitOK
}

// summary counts the outcomes in a line.
func (c *checked) summary() string {
	if c.flags.upgradeTo != "" {
		return c.upgradeSummary()
	}
	what, total, accepted := "instances", len(c.results), 0
	for _, r := range c.results {
		if accepted += len(r.Accepted); r.instance.Planned == terraform.ActionNone {
			total--
		}
	}
	if c.plan != "" {
		what = "changes"
	}
	text := fmt.Sprintf("awscc %s: %d. Would or could go wrong: %d. Not checked: %d.", what, total, c.count(survey.Fails, survey.AtRisk), c.unchecked())
	if n := c.count(survey.Warns); n > 0 {
		text += fmt.Sprintf(" With a warning: %d.", n)
	}
	if accepted > 0 {
		text += fmt.Sprintf(" Accepted findings: %d.", accepted)
	}
	return text
}

// caveats says what the whole check rests on.
func (c *checked) caveats() (all []string) {
	var standIns, madeUp int
	var exprs []string
	for _, r := range c.results {
		if s := r.Report.SchemaSource; s != nil && s.StandIn && r.instance.Planned != terraform.ActionNone {
			standIns++
		}
		before := len(exprs)
		for _, a := range r.Report.Assumptions {
			if a.Origin == report.OriginMadeUp {
				exprs = append(exprs, prose.Code(a.Expression))
			}
		}
		madeUp += min(1, len(exprs)-before)
	}
	if standIns > 0 {
		all = append(all, fmt.Sprintf("%s ran on a schema that is not the release's own. To get those: `%s`.", prose.Count(standIns, "instance"), engine.AddSchemas))
	}
	if madeUp > 0 {
		// Variables come first, since the user can set those.
		slices.SortStableFunc(exprs, func(a, b string) int {
			return strings.Count(b[:min(5, len(b))], "`var.") - strings.Count(a[:min(5, len(a))], "`var.")
		})
		all = append(all, fmt.Sprintf("%s ran with placeholders, for %s.", prose.Count(madeUp, "instance"), prose.List(exprs)))
	}
	if c.plan == "" && c.flags.before == "" && c.flags.state == "" && len(c.results) > 0 {
		all = append(all, "Each instance was checked as a create. A plan, `--state` or `--before` checks a change.")
	}
	return all
}
