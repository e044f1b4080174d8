package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/survey"
	"github.com/ccplay/ccplay/core/internal/terraform/config/disk"
)

// remark is a finding as the formats for people and for code review show it: at a place in the user's
// own files, and without secrets.
type remark struct {
	report.Finding
	// of holds the instances that have it, and is empty for a module that was skipped.
	of []*result
	// at is nil when no file of the configuration is at hand.
	at *source.Range
}

func (m remark) standing() survey.Standing { return survey.StandingOf(m.Finding) }

func (c *checked) remarkOn(r *result, f report.Finding) remark {
	m := remark{Finding: f, of: []*result{r}, at: r.Range}
	if at := f.Place.Config; at != nil && at.Input == "files" {
		m.at = at
	} else if site := r.instance.Site; site != nil {
		m.at = cmp.Or(site.Arguments[survey.TopAttribute(f)], m.at)
	}
	secrets := c.secrets.Of(r.instance)
	m.Title, m.Cause, m.Fix = secrets.Hide(f.Title), secrets.Hide(f.Cause), secrets.Hide(f.Fix)
	if f.Comparison != nil {
		m.Comparison = &report.Comparison{Left: f.Comparison.Left, Right: f.Comparison.Right}
		for _, row := range f.Comparison.Rows {
			m.Comparison.Rows = append(m.Comparison.Rows, report.Difference{Path: row.Path, Left: secrets.Hide(row.Left), Right: secrets.Hide(row.Right)})
		}
	}
	return m
}

// remarks lists each open error and warning, and each module that was skipped, worst first.
func (c *checked) remarks() (all []remark) {
	for i := range c.results {
		for _, f := range c.results[i].Open {
			if f.Severity != report.SeverityNote {
				all = append(all, c.remarkOn(&c.results[i], f))
			}
		}
	}
	for _, skipped := range c.Skipped {
		all = append(all, remark{at: skipped.Range, Finding: survey.NotCheckedFor(skipped)})
	}
	slices.SortStableFunc(all, func(a, b remark) int { return a.standing().Rank() - b.standing().Rank() })
	return all
}

// grouped joins the remarks that say the same of one place, as those of a module's instances do.
func grouped(remarks []remark) (groups []remark) {
	type key struct {
		code, title, cause string
		at                 source.Range
	}
	index := map[key]int{}
	for _, m := range remarks {
		k := key{m.Code, m.Title, m.Cause, *cmp.Or(m.at, &source.Range{})}
		if i, seen := index[k]; seen {
			groups[i].of = append(groups[i].of, m.of...)
		} else {
			index[k], groups = len(groups), append(groups, m)
		}
	}
	return groups
}

// mostProven bounds the remarks whose fixes are tried, since that takes dozens of runs each.
const mostProven = 10

// prove gives the first remarks the remedies that a rerun confirms.
func (c *checked) prove(remarks []remark) {
	first := remarks[:min(len(remarks), mostProven)]
	proven := slices.Collect(engine.EachIn(c.pool, slices.Values(first), func(e *engine.Engine, m remark) report.Finding {
		if m.standing() == survey.Unchecked || c.flags.upgradeTo != "" {
			return m.Finding
		}
		r := m.of[0]
		for _, f := range survey.Run(e, r.instance, true).Open {
			if f.Code == m.Code && f.Place.Attribute == m.Place.Attribute {
				return c.remarkOn(r, f).Finding
			}
		}
		return m.Finding
	}))
	for i, f := range proven {
		first[i].Finding = f
	}
}

// fix is a proven remedy that the user can make: a change of release, or an edit with its diff.
type fix struct{ label, diff string }

func (c *checked) fixes(m remark) (all []fix) {
	for _, remedy := range m.Remedies {
		secrets := c.secrets.Of(m.of[0].instance)
		made := fix{label: secrets.Hide(strings.TrimSpace(remedy.Label + ". " + remedy.Note))}
		for field, text := range remedy.Set {
			if name, ok := strings.CutPrefix(field, "files/"); ok {
				made.diff = secrets.Hide(unifiedDiff(filepath.ToSlash(c.path(&source.Range{Input: "files", File: name})), c.scenario.Files[name], text))
			}
		}
		if made.diff != "" || remedy.Set["release"] != "" || remedy.Set["config"] != "" {
			all = append(all, made)
		}
	}
	return all
}

// readCommands lists the commands whose output would settle an order risk.
func (c *checked) readCommands() (all []string) {
	for _, r := range c.results {
		if command := r.ReadCommand(); r.Standing == survey.AtRisk && command != "" {
			all = append(all, command)
		}
	}
	return all
}

// safeCommand returns the command that makes a change which the provider's patch gets wrong.
func (c *checked) safeCommand(m remark) string {
	if len(m.of) != 1 || m.Place.Stage != report.StagePatch {
		return ""
	}
	command := m.of[0].Report.SafeCommand
	if c.secrets.Of(m.of[0].instance).Hide(command) != command {
		return ""
	}
	return command
}

// repositoryPath is a place's file as code review names it: from the top of the repository, or else from
// the working directory or the project's top. With no place it is the plan, and then may be "".
func (c *checked) repositoryPath(at *source.Range) string {
	var path, repository string
	switch {
	case at != nil:
		path, repository = filepath.Join(c.tops[at.Input], at.File), c.tree.Repository
	case c.plan == "-" || c.plan == "":
		return ""
	default:
		tree, err := disk.Open(filepath.Dir(c.plan))
		if err != nil {
			return ""
		}
		path, repository = filepath.Join(tree.Dir, filepath.Base(c.plan)), tree.Repository
	}
	if way, err := filepath.Rel(repository, path); repository != "" && err == nil {
		return filepath.ToSlash(way)
	}
	if way, ok := fromWorkingDirectory(path); ok && filepath.IsLocal(way) {
		return filepath.ToSlash(way)
	}
	if at != nil {
		return at.File
	}
	return filepath.Base(path)
}

// message is a remark in one text.
func (m remark) message() string {
	text := strings.TrimSpace(m.Title + ". " + m.Cause + " " + m.Fix)
	if len(m.of) == 0 {
		return text
	}
	if command := m.of[0].ReadCommand(); m.standing() == survey.AtRisk && command != "" {
		text += " To settle it, give the output of `" + command + "` to `--live`."
	}
	return m.addresses() + ": " + text
}

// addresses names the first instance, and counts the others.
func (m remark) addresses() string {
	if len(m.of) == 1 {
		return m.of[0].Address
	}
	return fmt.Sprintf("%s and %d more", m.of[0].Address, len(m.of)-1)
}
