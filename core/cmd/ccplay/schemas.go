package main

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"runtime/debug"
	"slices"

	"github.com/ccplay/ccplay/core/internal/aws/catalog"
	"github.com/ccplay/ccplay/core/internal/aws/catalog/local"
	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
)

func schemasCommand(a *app, flags *flag.FlagSet) action {
	out := flags.String("out", "", "the `DIR` of the catalog to add to; by default the one in the user's cache")
	return func(operands []string) (int, error) {
		switch {
		case len(operands) == 0:
			sets, problem := a.catalog.Sets()
			if problem == nil {
				a.stdout.sets(local.Dir(), sets)
			}
			return exitOK, asError(problem)
		case operands[0] != "add" || len(operands) == 1:
			return 0, misuse("schemas", "Give `add` and a SOURCE: the provider's git directory, bundle or URL, or a folder or zip of schemas.")
		}
		dir := cmp.Or(*out, os.Getenv("CCPLAY_CATALOG"))
		if dir == "" {
			var err error
			if dir, err = local.UserDir(); err != nil {
				return 0, err
			}
		}
		sets, err := local.Build(dir, operands[1:], a.stderr.milestone)
		if a.stderr.progress(""); err != nil {
			return 0, &source.Problem{Message: "Nothing was added. " + err.Error(), Suggestion: "The catalog is as it was."}
		}
		if a.stdout.sets(dir, sets); *out != "" {
			a.stdout.line("To use it, set CCPLAY_CATALOG=", prose.ShellWord(*out))
		}
		return exitOK, nil
	}
}

func (t *terminal) sets(dir string, sets []catalog.Set) {
	t.line("The catalog is in ", cmp.Or(dir, "Go's module cache"), ".")
	for _, set := range sets {
		t.line("  ", cyan.of(describeSet(set)), ": ", set.Origin)
	}
	if !slices.ContainsFunc(sets, func(s catalog.Set) bool { return s.History != nil }) {
		t.line("For each release's own schemas: ", engine.AddSchemas)
	}
}

func describeSet(set catalog.Set) string {
	if set.History != nil {
		return fmt.Sprintf("%s (%s, %s to %s)", set.Version, prose.Count(len(set.Releases), "release"), set.Releases[0], set.Releases[len(set.Releases)-1])
	}
	types := 0
	for _, names := range set.Types {
		types += len(names)
	}
	return fmt.Sprintf("%s (%s)", set.Version, prose.Count(types, "type"))
}

// buildName is the module's version, which for a checkout holds its commit.
func buildName() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func (a *app) version() {
	a.stdout.line("ccplay ", buildName(), ", modelling awscc up to ", awscc.Newest)
	sets, problem := a.catalog.Sets()
	if problem != nil {
		a.stdout.line("catalog: none. ", problem.Message)
	}
	for _, set := range sets {
		a.stdout.line("catalog: ", describeSet(set))
	}
}
