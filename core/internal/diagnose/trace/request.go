package trace

import (
	"cmp"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/aws/service"
	"github.com/ccplay/ccplay/core/internal/base/jsonpatch"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/diagnose/intent"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/lifecycle"
)

// OfAWSCC makes the trip with the awscc provider.
func OfAWSCC(in lifecycle.Input, p *awscc.Provider, memory intent.Memory) (*Trace, []source.Problem) {
	t := &Trace{AWSCC: p, Remote: p.Remote}
	if in.Provider = p; in.State.IsNull() && in.Before == nil && p.Remote.Live != nil {
		in.State = p.Import(in.Config.Value)
	}
	t.Trip = &lifecycle.Trip{Input: in}
	if p.Remote.Excuse = t.isMadeUp; in.Planned != nil {
		t.trustPlan()
	}
	p.IsMadeUp = func(path cty.Path) bool {
		return in.Config.IsPlaceholder(path) || in.Before != nil && in.Before.IsPlaceholder(path)
	}
	var problems []source.Problem
	if t.Trip, problems = lifecycle.Run(in); problems != nil {
		return nil, problems
	}
	v := in.Config.Value
	if t.Change != nil {
		v = t.Change.Planned
	}
	t.Translation = p.Translate(v, in.Config.Value)
	x := intent.Exchange{Diffed: p.Override == nil}
	if t.Action() == terraform.ActionUpdate {
		x.Believed, x.Wanted = p.Believed(t.Refreshed), t.Translation.Desired
	}
	if p.Override != nil {
		t.Author = Person
	}
	return t, t.follow(x, memory)
}

// OfRequest sends a request that no plan stands behind: the provider's Override, or else desired,
// which may be nil too. The provider has no Resource where awscc lacks the type.
func OfRequest(in lifecycle.Input, p *awscc.Provider, author Author, desired map[string]any) (*Trace, []source.Problem) {
	t := OfSchema(in.Schema)
	if t.Remote, t.Author = p.Remote, author; p.Resource != nil {
		if t.AWSCC, t.State = p, in.State; !t.State.IsNull() {
			p.Live(t.State)
		}
	}
	switch {
	case p.Override != nil && t.Remote.Live != nil:
		t.Remote.Update(p.Override)
	case p.Override != nil:
		t.Remote.Patch = service.NewPatch(p.Override)
	case desired != nil:
		t.Remote.Create(desired)
		t.Translation.Desired = desired
	}
	return t, t.follow(intent.Exchange{Diffed: author == Logged}, intent.NewMemory())
}

func (t *Trace) follow(x intent.Exchange, memory intent.Memory) []source.Problem {
	if t.Remote.Applied == nil {
		return nil
	}
	if limit := t.Remote.Applied.Limit; limit != "" {
		return []source.Problem{{Message: limit, Suggestion: "That is no limit of AWS's. Keep only the operations that show the fault."}}
	}
	x.Live, x.Patch = t.Remote.Live, t.Remote.Patch
	t.Intent = intent.Of(t.Remote.Service, x)
	t.Intent.Memory, t.Intent.Passes = memory, len(t.Remote.Violations) == 0
	t.Steps, t.Damage = t.Intent.Steps()
	t.Damage = slices.DeleteFunc(t.Damage, t.isHarmless)
	return nil
}

// isHarmless reports whether a difference from the plan is no damage. Only the service knows if a
// write-only value survives not being sent, and a user may well patch what the config leaves alone.
func (t *Trace) isHarmless(d report.Difference) bool {
	path := jsonv.ParsePath(d.Path)
	if d.Right == "" && t.Remote.Schema.WriteOnly.Covers(path) {
		return true
	}
	if t.Author != Person || !slices.ContainsFunc(t.Patch(), func(op jsonpatch.Operation) bool { return op.Path == d.Path }) {
		return false
	}
	v, exact := t.Translation.At(path)
	return v.Configured.IsNull() || !exact && v.Shape.Object != nil
}

// Patch returns the operations that are sent, or nil.
func (t *Trace) Patch() []jsonpatch.Operation {
	if t.Remote == nil || t.Remote.Patch == nil {
		return nil
	}
	return t.Remote.Patch.Operations
}

// RequestStage is where the request is shown.
func (t *Trace) RequestStage() string {
	if t.Intent != nil || t.Action() == terraform.ActionUpdate {
		return report.StagePatch
	}
	return report.StageDesired
}

// Identifier names the resource that an update goes to.
func (t *Trace) Identifier(given string) string {
	if !t.State.IsNull() {
		if id := t.State.GetAttr("id"); values.Present(id) && id.AsString() != service.UnknownIdentifier {
			return id.AsString()
		}
	}
	return cmp.Or(given, t.Remote.Identify(t.Remote.Live), service.UnknownIdentifier)
}

// SafePatch returns a patch that works in any live order, or why there is none.
func (t *Trace) SafePatch() ([]jsonpatch.Operation, string) {
	return t.Intent.SafePatch(func(v service.Violation, document any) bool {
		return t.Remote.Accepted() && v.Kind == service.Schema || t.Remote.Excuses(v, document)
	})
}

// TryOrders repeats the update on other orders of the live arrays, where order can matter.
func (t *Trace) TryOrders() {
	if t.Intent == nil {
		return
	}
	switch p := t.AWSCC; {
	case t.Planned != nil && t.Author == Provider:
		t.tryPlannedOrders()
	case t.Author != Provider || p.ReordersOnRead && !t.refreshFollowsLiveOrder():
		t.Orders = t.Intent.TryOrders(nil)
	default:
		t.Orders = t.Intent.TryOrders(t.exchangeFor)
	}
}

// exchangeFor returns the update that the provider would make for another live model.
func (t *Trace) exchangeFor(live any) (intent.Exchange, bool) {
	state, errs := t.AWSCC.Refresh(t.State, live.(map[string]any))
	if len(errs) > 0 {
		return intent.Exchange{}, false
	}
	if x := t.Intent.Exchange; values.Equal(state, t.Refreshed) {
		x.Live = live
		return x, true
	}
	change := t.PlanFrom(state)
	believed, wanted := t.AWSCC.Believed(state), t.AWSCC.Desired(change.Planned)
	patch, err := t.AWSCC.Patch(believed, wanted)
	return intent.Exchange{Live: live, Believed: believed, Wanted: wanted, Patch: t.Remote.Patches.Read(patch), Diffed: true},
		err == nil && change.Action == terraform.ActionUpdate
}

// refreshFollowsLiveOrder reports whether the state would come out differently, were every live
// array reversed. If not, the patch is the same for any order and need not be computed again.
func (t *Trace) refreshFollowsLiveOrder() bool {
	reversed := jsonv.Clone(t.Remote.Live).(map[string]any)
	jsonv.Walk(reversed, func(_ jsonv.Path, v any) bool {
		array, _ := v.([]any)
		slices.Reverse(array)
		return true
	})
	state, _ := t.AWSCC.Refresh(t.State, reversed)
	return !jsonv.Equal(t.AWSCC.Believed(state), t.Intent.Believed)
}
