package main

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/diagnose/hunt"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/scenario/example"
)

func huntCommand(a *app, flags *flag.FlagSet) action {
	var types []string
	flags.Func("type", "hunt only in this `TYPE`, in either spelling; * matches any text, and the flag may be repeated", func(text string) error {
		types = append(types, strings.Split(text, ",")...)
		return nil
	})
	version := flags.String("release", "", "the awscc `VERSION`; by default the newest that is modelled")
	schemaFile := flags.String("schema", "", "hunt in the resource schema in this `FILE`")
	since := flags.String("since", "", "show only the hazards that came or went after this `VERSION`")
	format := flags.String("format", "text", "the `FORMAT`: text, json, or atlas for the page's atlas.json")
	out := flags.String("out", "", "also write each hazard as an example folder under `DIR`")
	return func(operands []string) (int, error) {
		switch {
		case len(operands) > 0:
			return 0, misuse("hunt", "Name a type with `--type`, or a file with `--schema`.")
		case !slices.Contains([]string{"text", "json", "atlas"}, *format):
			return 0, misuse("hunt", "The format is text, json or atlas.")
		case *schemaFile != "" && types != nil:
			return 0, misuse("hunt", "Give `--type` or `--schema`, not both.")
		case *format == "atlas" && *since != "":
			return 0, misuse("hunt", "An atlas is of one release, so leave `--since` out.")
		}
		release, problem := awscc.FindRelease(*version)
		earlier, otherProblem := awscc.FindRelease(*since)
		if problem = cmp.Or(problem, otherProblem); problem != nil {
			return 0, problem
		}
		sum, search := &huntSummary{release: release}, hunt.Search(hunt.Type)
		if *since != "" {
			sum.since, search = earlier.Version, hunt.Since(earlier.Version)
		}
		if *schemaFile == "" {
			if err := a.huntTypes(sum, types, search); err != nil {
				return 0, err
			}
		} else if in, err := a.huntSchema(sum, *schemaFile, search); err != nil {
			a.stderr.problem(*source.AsProblem(err), in)
			return exitUnusable, nil
		}
		if err := a.writeHunt(sum, *format); err != nil {
			return 0, err
		}
		status := sum.status()
		if *format == "atlas" && status == exitFault {
			status = exitOK // An atlas is made to hold errors.
		}
		return status, a.writeExamples(*out, sum.hazards)
	}
}

// huntSummary gathers the hunts of one command.
type huntSummary struct {
	release awscc.Release
	since   string
	hunts   []*report.Hunt
	hazards []report.FoundHazard
}

func (s *huntSummary) add(h *report.Hunt) {
	s.hunts, s.hazards = append(s.hunts, h), append(s.hazards, h.Hazards...)
}

func (s *huntSummary) status() int {
	switch {
	case slices.ContainsFunc(s.hazards, func(h report.FoundHazard) bool {
		return h.Cause.Severity == report.SeverityError && h.Change != hunt.Went
	}):
		return exitFault
	case !slices.ContainsFunc(s.hunts, func(h *report.Hunt) bool { return h.Unbuilt+h.Lacking == "" }):
		return exitUnusable
	}
	return exitOK
}

// readSchema returns an input that has only a resource schema.
func (a *app) readSchema(file string) (*input, error) {
	text, err := a.readText(file)
	if err != nil {
		return nil, err
	}
	if strings.TrimSpace(text) == "" {
		return nil, &source.Problem{Message: file + " is empty."}
	}
	return &input{scenario: scenario.Scenario{Schema: scenario.Doc(text)}, files: map[string]string{"schema": file}}, nil
}

func (a *app) huntSchema(sum *huntSummary, file string, search hunt.Search) (*input, error) {
	in, err := a.readSchema(file)
	if err != nil {
		return nil, err
	}
	h, problem := search(a.engine(), hunt.Target{Release: sum.release.Version, Schema: in.scenario.Schema})
	if problem == nil {
		sum.add(h)
	}
	return in, asError(problem)
}

// manyRunsGarbage is GOGC for work that keeps little of each run, and would spend much of its time collecting.
const manyRunsGarbage = 400

func (a *app) huntTypes(sum *huntSummary, patterns []string, search hunt.Search) error {
	names, err := a.pickTypes(sum, patterns)
	if err != nil {
		return err
	}
	defer debug.SetGCPercent(debug.SetGCPercent(manyRunsGarbage))
	targets := make([]hunt.Target, len(names))
	for i, name := range names {
		targets[i] = hunt.Target{Release: sum.release.Version, Type: name}
	}
	const logEvery = 100
	for h := range hunt.Each(a.catalog, targets, search) {
		sum.add(h)
		text := fmt.Sprintf("Hunted %d of %d types: %d hazards so far", len(sum.hunts), len(targets), len(sum.hazards))
		if a.stderr.progress(text); !a.stderr.interactive && len(sum.hunts)%logEvery == 0 {
			a.stderr.line(text)
		}
	}
	a.stderr.progress("")
	return nil
}

// pickTypes lists the types of either release that match. With no pattern all do.
func (a *app) pickTypes(sum *huntSummary, patterns []string) ([]string, error) {
	if _, problem := a.catalog.Sets(); problem != nil {
		return nil, problem
	}
	e := a.engine()
	all := hunt.Types(e, sum.release.Version, cmp.Or(sum.since, sum.release.Version))
	if patterns == nil {
		return all, nil
	}
	var picked []string
	for _, pattern := range patterns {
		if pattern = strings.TrimSpace(pattern); !strings.Contains(pattern, "*") {
			sub, problems := e.Subject(scenario.Scenario{Release: sum.release.Version, Type: cmp.Or(pattern, `""`)})
			if problems != nil {
				return nil, &problems[0]
			}
			picked = append(picked, sub.Type)
			continue
		}
		before := len(picked)
		for _, name := range all {
			if matches, _ := path.Match(pattern, name); matches {
				picked = append(picked, name)
			}
		}
		if len(picked) == before {
			return nil, misuse("hunt", fmt.Sprintf("No type matches %q. A pattern goes by Terraform's names, as in 'awscc_s3_*'.", pattern))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(picked))), nil
}

func (a *app) writeHunt(sum *huntSummary, format string) error {
	switch format {
	case "json":
		a.stdout.json(huntDocument(sum), "  ")
	case "atlas":
		atlas, err := hunt.Atlas(sum.hunts)
		if err != nil {
			return err
		}
		a.stdout.json(atlas, "")
	default:
		a.stdout.hazards(sum)
		a.stdout.coverage(sum)
		return nil
	}
	a.stderr.coverage(sum)
	return nil
}

// writeExamples makes a folder for each hazard, which expects what it gives today.
func (a *app) writeExamples(dir string, hazards []report.FoundHazard) error {
	if dir == "" {
		return nil
	}
	counts := map[string]int{}
	for e := range engine.Each(a.catalog, slices.Values(hazards), func(e *engine.Engine, h report.FoundHazard) example.Example {
		expect := example.Outcome(e.Run(h.Scenario, engine.Options{NoSchema: true}).Report)
		return example.Example{Scenario: h.Scenario, Meta: example.Meta{Title: h.Title, Summary: h.Tried, Group: filepath.Join(h.Type, h.Code), Expect: expect}}
	}) {
		counts[e.Meta.Group]++
		folder := filepath.Join(dir, fmt.Sprintf("%s-%d", e.Meta.Group, counts[e.Meta.Group]))
		e.Meta.Group = ""
		if err := writeFolder(folder, example.Files(e)); err != nil {
			return err
		}
	}
	return nil
}

// writeFolder makes a new folder. One that exists may hold someone's work, so it is left as it is.
func writeFolder(folder string, files map[string][]byte) error {
	if err := os.MkdirAll(filepath.Dir(folder), 0o777); err != nil {
		return err
	}
	if err := os.Mkdir(folder, 0o777); err != nil {
		return &source.Problem{Message: fmt.Sprintf("The examples are not all written: %v.", err), Suggestion: "Give `--out` a new directory."}
	}
	for name, data := range files {
		if err := os.WriteFile(filepath.Join(folder, name), data, 0o666); err != nil {
			return err
		}
	}
	return nil
}
