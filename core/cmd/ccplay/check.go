package main

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/importer"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

const lockFile = ".terraform.lock.hcl"

// checked is the outcome for one resource of a plan.
type checked struct {
	address string
	report  *report.Report
}

// obstacle says why the resource could not be checked, or returns "".
func (c checked) obstacle() string {
	if len(c.report.Problems) > 0 {
		return c.report.Problems[0].Error()
	}
	// The plan proves that the provider has the type, so the fault lies with the schema in use.
	if slices.ContainsFunc(c.report.Findings, func(f report.Finding) bool {
		return f.Code == "cannot-generate" && f.Severity == report.SeverityError
	}) {
		return "This release could not have been built from the catalog's schema of the type."
	}
	return ""
}

func checkCommand(a *app, flags *flag.FlagSet) action {
	version := flags.String("release", "", "the awscc `VERSION`; by default the one in "+lockFile)
	return func(operands []string) (int, error) {
		if len(operands) != 1 {
			return 0, misuse("check", "Give one plan, as `terraform show -json` prints it.")
		}
		plan, err := a.readFile(operands[0], importer.MaxSize)
		if err != nil {
			return 0, err
		}
		release, origin, err := a.planRelease(*version, operands[0])
		if err != nil {
			return 0, err
		}
		e := a.engine()
		changes, problem := importer.Changes(plan, importer.Env{Schema: func(s scenario.Scenario, resourceType string) *schema.Object {
			s.Release = release
			return e.Schema(s, resourceType)
		}})
		if problem != nil {
			return 0, problem
		}
		a.stdout.line(faint.of(fmt.Sprintf("awscc %s, %s", release, origin)))
		return a.checkAll(changes, release, operands[0]), nil
	}
}

// planRelease returns the awscc version to check against, and where that came from.
func (a *app) planRelease(flagged, plan string) (version, origin string, err error) {
	version, origin = flagged, "from --release"
	for _, path := range []string{filepath.Join(filepath.Dir(plan), lockFile), lockFile} {
		if _, err := os.Stat(path); version != "" || err != nil {
			continue
		}
		text, err := a.readText(path)
		if err != nil {
			return "", "", err
		}
		version, origin = importer.LockedRelease(text), "from "+path
	}
	if version == "" {
		origin = "the newest that is modelled: there is no --release, and no " + lockFile + " names awscc"
	}
	release, problem := awscc.FindRelease(version)
	return release.Version, origin, asError(problem)
}

func (a *app) checkAll(changes []importer.Change, release, plan string) int {
	results := engine.Each(a.catalog, slices.Values(changes), func(e *engine.Engine, c importer.Change) checked {
		c.Scenario.Release = release
		return checked{c.Address, e.Run(c.Scenario, engine.Options{}).Report}
	})
	var done, failing, unchecked int
	var firstFailing string
	for c := range results {
		a.stderr.progress("")
		a.stdout.checked(c)
		if c.obstacle() != "" {
			unchecked++
		} else if goesWrong(c.report) || dependsOnOrder(c.report) {
			failing++
			firstFailing = cmp.Or(firstFailing, c.address)
		}
		done++
		a.stderr.progress(fmt.Sprintf("Checked %d of %d", done, len(changes)))
	}
	a.stderr.progress("")
	a.stdout.line()
	a.stdout.line(bold.of(fmt.Sprintf("awscc changes: %d. Would or could go wrong: %d. Not checked: %d.", done, failing, unchecked)))
	switch {
	case failing > 0:
		a.stdout.line("For the steps: ccplay import --resource ", prose.ShellWord(firstFailing), " ", prose.ShellWord(plan), " | ccplay run --release ", release, " -")
		return exitFault
	case unchecked > 0:
		return exitUnusable
	}
	return exitOK
}

// checked writes one resource's outcome, unless there is nothing to say.
func (t *terminal) checked(c checked) {
	r := c.report
	mark, headline, findings := statusMark(r.Verdict.Status), r.Verdict.Headline, r.Findings
	switch {
	case c.obstacle() != "":
		mark, headline, findings = yellow.of("? "), "Not checked. "+c.obstacle(), nil
	case goesWrong(r):
		mark = statusMark(report.StatusError)
	case dependsOnOrder(r):
		mark, headline = statusMark(report.StatusError), "The outcome depends on the live order, which a plan does not show"
	case r.Verdict.Status == report.StatusOK:
		return
	}
	t.line()
	t.line(mark, bold.of(oneLine(c.address)))
	t.paragraph("  ", headline)
	for _, f := range findings {
		if f.Severity != report.SeverityNote {
			t.prose(cyan.of("  "+f.Code+": "), plain.of(f.Cause))
			t.prose(green.of("  Fix: "), plain.of(f.Fix))
		}
	}
}
