// Package trace holds all that one run leaves behind, for findings to diagnose and the page to draw.
package trace

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/aws/service"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/diagnose/intent"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/provider/declared"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/lifecycle"
	"github.com/ccplay/ccplay/core/internal/terraform/plan"
	"github.com/ccplay/ccplay/core/internal/terraform/plantext"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// Author is who made a patch.
type Author int

// The authors. Logged is the provider too, but in a real run.
const (
	Provider Author = iota
	Logged
	Person
)

// Trace is one run. Which parts it has depends on the scenario.
type Trace struct {
	// Trip has a nil Config when there is only a request or a schema to look at.
	*lifecycle.Trip
	// At most one of the providers is set.
	AWSCC    *awscc.Provider
	Declared *declared.Provider

	// Remote is set for every run against Cloud Control. Translation is then the plan, or else the
	// config, beside its desired state; without a config it is empty.
	Remote      *service.Remote
	Translation *awscc.Translation
	// Intent and what follows are set when a patch was sent.
	Intent *intent.Intent
	Author Author
	Steps  []report.Step
	Damage []report.Difference
	Orders *report.Orders

	// Sets are those that the legacy SDK hashes, and Noise those whose untouched elements the plan
	// shows as changed.
	Sets  []*HashedSet
	Noise []*NoisySet

	// Client is the program that made a request which no config stands behind, if that is known.
	Client string
	// Evidence is how the run compares with what a real one printed.
	Evidence Evidence

	madeUp []madeUpValue
}

// OfSchema is the trace of a scenario that has no config. s may be nil.
func OfSchema(s *schema.Object) *Trace {
	none := cty.NullVal(cty.DynamicPseudoType)
	return &Trace{
		Trip:        &lifecycle.Trip{Input: lifecycle.Input{Schema: s, State: none}, Refreshed: none, NewState: none},
		Translation: &awscc.Translation{},
	}
}

// OfDeclared makes the trip with another provider.
func OfDeclared(in lifecycle.Input, p *declared.Provider) (*Trace, []source.Problem) {
	in.Provider = p
	trip, problems := lifecycle.Run(in)
	if problems != nil {
		return nil, problems
	}
	t := &Trace{Trip: trip, Declared: p, Translation: &awscc.Translation{}}
	t.Sets, t.Noise = t.hashSets(), t.NoiseIn(trip.Change)
	return t, nil
}

// Action is the plan's action, or empty when there is no config.
func (t *Trace) Action() terraform.Action {
	if t.Config == nil {
		return ""
	}
	return t.Trip.Action()
}

// Creates reports whether the request makes a new resource.
func (t *Trace) Creates() bool {
	return t.Change.Creates() || t.Remote != nil && t.Remote.Desired != nil
}

// FailedStage is the stage that shows Errors, or "".
func (t *Trace) FailedStage() string {
	switch t.FailedAt {
	case lifecycle.Validate:
		return report.StageConfig
	case lifecycle.Refresh:
		return report.StageRefresh
	case lifecycle.Plan:
		return report.StagePlan
	case lifecycle.Apply:
		if t.Declared != nil {
			return report.StageApply
		} else if t.AWSCC.Model == nil {
			return t.RequestStage()
		}
		return report.StageResult
	case lifecycle.Check:
		return report.StageResult
	}
	return ""
}

// PlanText draws a plan of the trip, or returns "" where there is none to draw.
func (t *Trace) PlanText(c *plan.Change) string {
	if c == nil || c.Action == terraform.ActionError {
		return ""
	}
	return plantext.Render(t.Address, t.Schema, c)
}
