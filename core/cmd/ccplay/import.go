package main

import (
	"flag"
	"os"
	"path/filepath"
	"strings"

	"github.com/ccplay/ccplay/core/internal/importer"
	"github.com/ccplay/ccplay/core/internal/page"
	"github.com/ccplay/ccplay/core/internal/page/protocol"
)

func importCommand(a *app, flags *flag.FlagSet) action {
	resource := flags.String("resource", "", "the `ADDRESS` to take, when the files hold several")
	return func(operands []string) (int, error) {
		if len(operands) == 0 {
			return 0, misuse("import", "FILE is missing. Give logs, plans, state or HCL, or `-` for standard input.")
		}
		request := protocol.Request{Op: "import", Text: *resource}
		var files [][]byte
		for _, path := range operands {
			if info, err := os.Stat(path); err == nil && info.IsDir() {
				return 0, misuse("import", path+" is a directory. Name its files, as in `"+filepath.Join(path, "*")+"`.")
			}
			data, err := a.readFile(path, importer.MaxSize)
			if err != nil {
				return 0, err
			}
			request.Files, files = append(request.Files, filepath.Base(path)), append(files, data)
		}
		response := page.Handle(a.engine(), request, files)
		if response.Problem != nil {
			return 0, response.Problem
		}
		a.stdout.write(neutralise(string(response.Import.Scenario.File())))
		a.stderr.imported(response.Import)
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
	for _, advice := range result.Advice {
		t.prose(yellow.of("! "), plain.of(advice))
	}
}
