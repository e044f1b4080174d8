package main

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"

	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/importer"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/survey"
	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
)

func problemsOf(err error) []source.Problem { return source.Problems(source.AsProblem(err)) }

// read lists the instances, with all that the flags say of them.
func (c *checked) read(operands []string) (problems []source.Problem) {
	models, operands, err := c.readLive(operands)
	switch {
	case err != nil:
		return problemsOf(err)
	case len(operands) != 1:
		return problemsOf(misuse("check", "Give one directory, or one plan as `terraform show -json` prints it."))
	}
	e := c.pool[0]
	if isDirectory(operands[0]) {
		problems = c.readDirectory(e, operands[0])
	} else {
		problems = problemsOf(c.readPlan(e, operands[0]))
	}
	for _, in := range c.Instances {
		if problem := survey.CheckWaivers(in.Site); problem != nil {
			return source.Problems(problem)
		}
	}
	if problems != nil {
		return problems
	}
	if path := c.flags.baseline; path != "" {
		text, err := c.readText(path)
		if err != nil {
			return problemsOf(err)
		}
		var problem *source.Problem
		if c.baseline, problem = survey.ReadBaseline(&source.Text{Input: "baseline", File: path, Body: text}); problem != nil {
			return []source.Problem{{Message: problem.Message, Suggestion: problem.Suggestion}}
		}
	}
	return source.Problems(survey.Settle(e, c.Instances, models))
}

// readLive reads the files of --live. All but the first of `--live a.json b.json` arrive as operands,
// and are told from the plan by what they hold.
func (c *checked) readLive(operands []string) (models []importer.Live, rest []string, err error) {
	read := func(path string) error {
		data, err := c.readFile(path, importer.MaxSize)
		if err != nil {
			return err
		}
		found, problem := importer.LiveModels(importer.File{Name: path, Data: data})
		models = append(models, found...)
		return asError(problem)
	}
	for _, path := range c.flags.live {
		if err := read(path); err != nil {
			return nil, nil, err
		}
	}
	if c.flags.live != nil && len(operands) > 1 {
		operands = slices.DeleteFunc(operands, func(path string) bool { return path != "-" && read(path) == nil })
	}
	return models, operands, nil
}

func (c *checked) readDirectory(e *engine.Engine, path string) []source.Problem {
	d := directory{path: path, before: c.flags.before, assignments: *c.flags.assignments}
	var err error
	if c.flags.state != "" {
		d.state, err = c.readState(c.flags.state)
	}
	if err == nil {
		err = c.loadDirectory(c.input, d)
	}
	if err == nil {
		err = c.settleRelease(c.scenario.Release, filepath.Join(path, survey.LockFile))
	}
	if err != nil {
		return problemsOf(err)
	}
	c.scenario.Release = c.release
	var problems []source.Problem
	if c.Listing, problems = survey.List(e, c.scenario); problems != nil {
		return problems
	}
	for i := range c.Instances {
		c.Instances[i].Restore(d.state)
	}
	configuration, _ := e.Configuration(c.scenario) // It has just been listed.
	for _, marked := range configuration.Marked() {
		for _, text := range marked.Texts {
			c.secrets = c.secrets.With(text)
		}
	}
	if c.Instances == nil {
		c.Skipped = append(c.Skipped, configuration.WithoutInstances(awscc.IsType)...)
	}
	return nil
}

func (c *checked) readPlan(e *engine.Engine, path string) error {
	if c.flags.before != "" || c.flags.state != "" || *c.flags.assignments != nil {
		return misuse("check", "A plan has its own state and variables, so `--before`, `--state`, `--var` and `--var-file` are for a directory.")
	}
	data, err := c.readFile(path, importer.MaxSize)
	if err != nil {
		return err
	}
	if config.IsConfigFile(path) {
		return &source.Problem{Message: path + " is one file of a configuration.", Suggestion: "Check its directory: `ccplay check " + prose.ShellWord(filepath.Dir(path)) + "`."}
	}
	homes := []string{filepath.Dir(path), "."}
	locked, lockFile, err := c.lockedRelease(homes)
	if err == nil {
		err = c.settleRelease(locked, lockFile)
	}
	if err != nil {
		return err
	}
	name := path
	if c.plan = path; path == "-" {
		name = ""
	}
	changes, problem := importer.Changes(importer.File{Name: name, Data: data})
	if problem != nil {
		return problem
	}
	if c.flags.format != "json" && c.flags.upgradeTo == "" && c.flags.live == nil {
		changes = slices.DeleteFunc(changes, func(change importer.Change) bool { return change.Action == terraform.ActionNone })
	}
	c.Instances = slices.Collect(engine.EachIn(c.pool, slices.Values(changes), func(e *engine.Engine, change importer.Change) survey.Instance {
		return survey.OfChange(e, change, c.release)
	}))
	c.locate(e, homes)
	return nil
}

// locate finds the blocks of a plan's resources, in the first of the directories that has any.
func (c *checked) locate(e *engine.Engine, homes []string) {
	for _, home := range homes {
		if c.loadDirectory(c.input, directory{path: home}) != nil {
			continue
		}
		configuration, problems := e.Configuration(c.scenario)
		if problems != nil {
			continue // The plan is checked all the same.
		}
		for i := range c.Instances {
			c.Instances[i].Locate(configuration)
		}
		if slices.ContainsFunc(c.Instances, func(in survey.Instance) bool { return in.Site != nil }) {
			return
		}
	}
}

// lockedRelease reads the first lock file in the directories that names awscc.
func (c *checked) lockedRelease(homes []string) (release, path string, err error) {
	for _, home := range homes {
		path = filepath.Join(home, survey.LockFile)
		if _, err := os.Stat(path); err != nil || c.flags.release != "" {
			continue
		}
		text, err := c.readText(path)
		if release = importer.LockedRelease(text); err != nil || release != "" {
			return release, path, err
		}
	}
	return "", "", nil
}

func (c *checked) settleRelease(locked, lockFile string) error {
	switch {
	case c.flags.release != "":
		c.origin = "from --release"
	case locked != "":
		c.origin = "from " + lockFile
	case c.flags.upgradeTo != "":
		return &source.Problem{Message: "No " + survey.LockFile + " says which release to upgrade from.", Suggestion: "Give it with `--release`, or run `terraform init`."}
	default:
		c.origin = "the newest that is modelled: there is no --release, and no " + survey.LockFile + " names awscc"
	}
	release, problem := awscc.FindRelease(cmp.Or(c.flags.release, locked))
	c.release = release.Version
	return asError(problem)
}
