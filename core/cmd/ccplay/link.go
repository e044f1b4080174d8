package main

import (
	"flag"
	"slices"

	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/page"
	"github.com/ccplay/ccplay/core/internal/page/protocol"
	"github.com/ccplay/ccplay/core/internal/share/mask"
)

func linkCommand(a *app, flags *flag.FlagSet) action {
	masked := flags.Bool("mask", false, "make the link that is safe to post: one resource, with stand-ins for its values")
	var keep []string
	flags.Func("keep", "with --mask, leave this `VALUE` as it is; may be repeated", func(value string) error {
		keep = append(keep, value)
		return nil
	})
	o := declareOverrides(flags)
	return func(operands []string) (int, error) {
		if len(keep) > 0 && !*masked {
			return 0, misuse("link", "--keep needs --mask.")
		}
		e := a.engine()
		in, err := a.load("link", operands, o)
		if err == nil {
			_, problem := in.scenario.Clean()
			err = asError(problem)
		}
		if err == nil && *masked {
			err = a.mask(e, in, keep)
		}
		if err != nil {
			a.stderr.problem(*source.AsProblem(err), in)
			return exitUnusable, nil
		}
		response := page.Handle(e, protocol.Request{Op: "encode", Scenario: in.scenario, Position: &in.position}, nil)
		if response.Problem != nil {
			return 0, response.Problem
		}
		if warning := e.Sensitive(in.scenario).Warning(); warning != "" && !*masked {
			a.stderr.paragraph("", "Warning: "+warning+" `ccplay link --mask` leaves them out.")
		}
		a.stdout.line(response.Text)
		return exitOK, nil
	}
}

// mask puts the masked scenario in the input's place, and says what it still holds.
func (a *app) mask(e *engine.Engine, in *input, keep []string) error {
	masked, problem := mask.Mask(e, in.scenario, keep)
	if problem != nil {
		return problem
	}
	for _, value := range keep {
		if !slices.ContainsFunc(masked.Values, func(v protocol.MaskedValue) bool { return v.Value == value }) {
			a.stderr.paragraph("", "--keep names `"+value+"`, which is not one of the values that are masked.")
		}
	}
	in.scenario, in.position = masked.Scenario, mask.Position(in.position)
	a.stderr.paragraph("", masked.Summary)
	for _, warning := range masked.Warnings {
		a.stderr.paragraph("", "Warning: "+warning)
	}
	return nil
}
