package main

import (
	"flag"
	"runtime/debug"
	"slices"

	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/report"
)

// rerunsGarbage is GOGC for one scenario's reruns. It is below manyRunsGarbage, since the first run is kept and may be large.
const rerunsGarbage = 200

func runCommand(a *app, flags *flag.FlagSet) action {
	asJSON := flags.Bool("json", false, "print the whole report as JSON")
	o := declareOverrides(flags)
	return func(operands []string) (int, error) {
		defer debug.SetGCPercent(debug.SetGCPercent(rerunsGarbage))
		var r *report.Report
		in, err := a.load("run", operands, o)
		if err != nil {
			r = engine.Unusable(*source.AsProblem(err)).Report
		} else {
			r = a.engine().Run(in.scenario, engine.Options{Full: true}).Report
		}
		switch {
		case *asJSON:
			a.stdout.json(r, "  ")
		case len(r.Problems) > 0:
			for _, problem := range r.Problems {
				a.stderr.problem(problem, in)
			}
		default:
			a.stdout.report(r, in)
		}
		return exitStatus(r), nil
	}
}

func exitStatus(r *report.Report) int {
	switch {
	case len(r.Problems) > 0:
		return exitUnusable
	case len(r.Errors) > 0 || slices.ContainsFunc(r.Findings, func(f report.Finding) bool { return f.Severity == report.SeverityError }):
		return exitFault
	}
	return exitOK
}
