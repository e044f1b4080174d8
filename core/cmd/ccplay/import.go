package main

import (
	"flag"
	"os"
	"path/filepath"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/fault"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/importer"
	"github.com/ccplay/ccplay/core/internal/page"
	"github.com/ccplay/ccplay/core/internal/page/protocol"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

func importCommand(a *app, flags *flag.FlagSet) action {
	resource := flags.String("resource", "", "the `ADDRESS` to take, when the files hold several")
	given := []struct {
		flag, field, help string
		isPath            bool
		value             *string
	}{
		{flag: "type", field: "type", help: "the resource `TYPE`, when no file names it"},
		{flag: "sdk", field: "sdk", help: "the `SDK` of another provider: framework, sdkv2 or sdkv1; by default each is tried"},
		{flag: "desired-state", field: "loggedDesiredState", help: "a `FILE` of the desired state that was sent", isPath: true},
		{flag: "provider-schema", field: "providerSchema", help: "a `FILE` of another provider's schema", isPath: true},
		{flag: "behaviors", field: "behaviors", help: "a `FILE` of what that provider's code does", isPath: true},
	}
	for i, g := range given {
		given[i].value = flags.String(g.flag, "", g.help)
	}
	return func(operands []string) (int, error) {
		var files []importer.File
		for _, path := range operands {
			if info, err := os.Stat(path); err == nil && info.IsDir() {
				return 0, misuse("import", path+" is a directory. Name its files, as in `"+filepath.Join(path, "*")+"`.")
			}
			data, err := a.readFile(path, importer.MaxSize)
			if err != nil {
				return 0, err
			}
			files = append(files, importer.File{Name: filepath.Base(path), Data: data})
		}
		hasFile := len(files) > 0
		for _, g := range given {
			f := importer.File{Name: "--" + g.flag, Data: []byte(*g.value), Field: g.field}
			if g.isPath && *g.value != "" {
				var err error
				if f.Data, err = a.readFile(*g.value, importer.MaxSize); err != nil {
					return 0, err
				}
				f.Name, hasFile = filepath.Base(*g.value), true
			}
			if *g.value != "" {
				files = append(files, f)
			}
		}
		if !hasFile {
			return 0, misuse("import", "FILE is missing. Give an error, logs, plans, state or HCL, or `-` for standard input.")
		}
		var result *protocol.Import
		var problem *source.Problem
		if failure := fault.Catch(func() { result, problem = page.Import(a.engine(), files, scenario.Scenario{}, *resource) }); failure != nil {
			return 0, failure.Problem()
		} else if problem != nil {
			return 0, problem
		}
		a.stdout.write(neutralise(string(result.Scenario.File())))
		a.stderr.imported(result)
		return exitOK, nil
	}
}

// imported lists what an import found and where each part went.
func (t *terminal) imported(result *protocol.Import) {
	for _, found := range result.Found {
		place := faint.of(" (not used)")
		if found.Field != "" {
			place = cyan.of(" -> " + found.Field)
		}
		t.line(oneLine(found.File+": "+found.What), place)
	}
	if len(result.Resources) > 1 {
		choices := strings.Join(result.Resources[:min(len(result.Resources), mostRows)], ", ")
		if len(result.Resources) > mostRows {
			choices += ", …"
		}
		t.prose(yellow.of("! "), plain.of("Took "+result.Resource+". `--resource ADDRESS` picks among: "+choices))
	}
	for _, guess := range result.Assumed {
		t.prose(cyan.of("~ "), plain.of("Assumed, in `"+guess.Input+"`: "+guess.Text))
	}
	for _, advice := range result.Advice {
		t.prose(yellow.of("! "), plain.of(advice))
	}
}
