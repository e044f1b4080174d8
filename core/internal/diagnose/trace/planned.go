package trace

import (
	"slices"
	"sync"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/aws/cfn"
	"github.com/ccplay/ccplay/core/internal/aws/service"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/diagnose/intent"
	"github.com/ccplay/ccplay/core/internal/terraform/plan"
)

// trustPlan prepares a trip that takes a real plan. The real provider has validated each new value, so
// a bound that one breaks here is not in the real schema, and Cloud Control does not hold it to that.
func (t *Trace) trustPlan() {
	if !t.State.IsNull() {
		t.AWSCC.Live(t.State)
	}
	c := t.Planned
	disproved := sync.OnceValue(func() []plan.Invalid { return t.AWSCC.Validate(c.Config) })
	t.Remote.Excuse = func(v service.Violation, document any) bool {
		return t.isMadeUp(v, document) || slices.ContainsFunc(disproved(), func(invalid plan.Invalid) bool {
			return invalid.Keyword == v.Keyword && cfn.Paths{t.AWSCC.Pointer(invalid.Path)}.Covers(v.Path) &&
				(c.Creates() || !values.Equal(values.At(c.Prior, invalid.Path[:1]), values.At(c.Planned, invalid.Path[:1])))
		})
	}
}

// tryPlannedOrders is TryOrders for a real plan. Its patch is fixed, and AWS cannot hold an order that
// the refresh would have shown. That takes a refresh to tell, so it is asked only if some order fails.
func (t *Trace) tryPlannedOrders() {
	t.Orders = t.Intent.TryOrders(nil)
	if t.Orders == nil || t.Orders.Wrong == 0 || t.AWSCC.ReordersOnRead && !t.refreshFollowsLiveOrder() {
		return
	}
	t.Orders = t.Intent.TryOrders(func(live any) (intent.Exchange, bool) {
		refreshed, errs := t.AWSCC.Refresh(t.State, live.(map[string]any))
		x, isPossible := t.plannedExchange(live, refreshed)
		return x, isPossible && len(errs) == 0
	})
}

func (t *Trace) plannedExchange(live any, refreshed cty.Value) (intent.Exchange, bool) {
	x := t.Intent.Exchange
	x.Live = live
	return x, jsonv.Equal(t.AWSCC.Believed(refreshed), x.Believed)
}
