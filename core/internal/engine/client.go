package engine

import (
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/diagnose/trace"
	"github.com/ccplay/ccplay/core/internal/terraform/lifecycle"
)

// clientKind sends a request of another client of Cloud Control. It takes the newest schema that the
// catalog has, and nothing else of the awscc provider.
type clientKind struct{ awsccKind }

func (k clientKind) load(sub *Subject) *source.Problem {
	problem := k.awsccKind.load(sub)
	sub.AWSCC, sub.Schema, sub.printed, sub.lacking = nil, nil, nil, nil
	if sub.Source != nil && sub.Source.Catalog != "" {
		sub.Source.Note = "The catalog's newest schema of this type. The one that AWS uses today may differ."
	}
	return problem
}

func (k clientKind) trace(sub *Subject, in lifecycle.Input, d *documents) (*trace.Trace, []source.Problem) {
	t, problems := k.awsccKind.trace(sub, in, d)
	if t != nil {
		t.Client = k.scenario.Client
	}
	return t, problems
}
