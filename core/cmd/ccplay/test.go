package main

import (
	"cmp"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario/example"
)

func testCommand(a *app, flags *flag.FlagSet) action {
	release := flags.String("release", "", "run the awscc examples with this `VERSION`, in place of their own")
	return func(operands []string) (int, error) {
		if len(operands) == 0 {
			return 0, misuse("test", "DIR is missing.")
		}
		if _, problem := awscc.FindRelease(*release); problem != nil {
			return 0, problem
		}
		var folders []string
		for _, dir := range operands {
			found, err := exampleFolders(dir)
			if err != nil {
				return 0, err
			}
			folders = append(folders, found...)
		}
		var failed, unchecked int
		for o := range engine.Each(a.catalog, slices.Values(folders), func(e *engine.Engine, dir string) tested { return testExample(e, dir, *release) }) {
			switch name := oneLine(o.dir); {
			case o.obstacle != "":
				unchecked++
				a.stdout.prose(yellow.of("? "), plain.of(name+": not checked. "+o.obstacle))
			case o.differences != nil:
				failed++
				a.stdout.line(statusMark(report.StatusError), bold.of(name))
				a.stdout.paragraph("  ", strings.Join(o.differences, "\n"))
			default:
				a.stdout.line(statusMark(report.StatusOK), name)
			}
		}
		a.stdout.line()
		a.stdout.line(bold.of(fmt.Sprintf("Passed: %d. Failed: %d. Not checked: %d.", len(folders)-failed-unchecked, failed, unchecked)))
		switch {
		case failed > 0:
			return exitFault, nil
		case unchecked > 0:
			return exitUnusable, nil
		}
		return exitOK, nil
	}
}

// exampleFolders lists the folders at and under dir that have an example.json, and there must be one.
func exampleFolders(dir string) ([]string, error) {
	var folders []string
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		folder := filepath.Join(dir, path)
		switch {
		case err != nil:
			return unreadable(folder, err)
		case !entry.IsDir():
			return nil
		case isHidden(path):
			return fs.SkipDir
		}
		if _, err := os.Stat(filepath.Join(folder, "example.json")); err != nil {
			return nil
		}
		folders = append(folders, folder)
		return fs.SkipDir
	})
	if err == nil && folders == nil {
		err = &source.Problem{Message: "There is no example.json in " + dir + " or under it.", Suggestion: "Export a folder from the page and unzip it, or use `ccplay hunt --out DIR`."}
	}
	return folders, err
}

// tested is the outcome for one example.
type tested struct {
	dir, obstacle string
	differences   []string
}

func testExample(e *engine.Engine, dir, release string) tested {
	x, err := example.Load(os.DirFS(dir))
	if err != nil {
		return tested{dir: dir, obstacle: err.Error()}
	}
	if release != "" && x.Scenario.SDK == "" {
		x.Scenario.Release = release
	}
	r := e.Run(x.Scenario, engine.Options{NoSchema: true})
	want, got := x.Meta.Expect, example.Outcome(r.Report)
	switch {
	case r.Fault != nil:
		return tested{dir: dir, obstacle: r.Fault.Message}
	case len(r.Problems) > 0 && want.Status != report.StatusUnusable:
		return tested{dir: dir, obstacle: r.Problems[0].Error()}
	case want.Status == "":
		text, _ := encode(got, "") // It holds only text.
		return tested{dir: dir, obstacle: "Its example.json expects no status. Today it gives " + prose.Code(`"expect": `+strings.TrimSpace(text)) + "."}
	}
	o := tested{dir: dir}
	differ := func(what, want, got string) {
		if want != got {
			o.differences = append(o.differences, fmt.Sprintf("%s: expected %s, got %s", what, cmp.Or(want, "none"), cmp.Or(got, "none")))
		}
	}
	differ("status", string(want.Status), string(got.Status))
	differ("findings", strings.Join(slices.Compact(slices.Sorted(slices.Values(want.Findings))), ", "), strings.Join(got.Findings, ", "))
	if want.Action != "" {
		differ("action", string(want.Action), string(got.Action))
	}
	if o.differences != nil {
		o.differences = append(o.differences, "verdict: "+r.Verdict.Headline)
	}
	return o
}
