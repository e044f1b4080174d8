package main

import (
	"flag"

	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/page"
	"github.com/ccplay/ccplay/core/internal/page/protocol"
)

func linkCommand(a *app, flags *flag.FlagSet) action {
	o := declareOverrides(flags)
	return func(operands []string) (int, error) {
		in, err := a.load("link", operands, o)
		if err == nil {
			_, problem := in.scenario.Clean()
			err = asError(problem)
		}
		if err != nil {
			a.stderr.problem(*source.AsProblem(err), in)
			return exitUnusable, nil
		}
		response := page.Handle(a.engine(), protocol.Request{Op: "encode", Scenario: in.scenario, Position: &in.position}, nil)
		if response.Problem != nil {
			return 0, response.Problem
		}
		a.stdout.line(response.Text)
		return exitOK, nil
	}
}
