package trip

import (
	"fmt"
	"slices"

	"github.com/ccplay/ccplay/core/internal/aws/service"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
)

// send gives Cloud Control the request that the plan calls for.
func (t *Trip) send() []report.Error {
	var written any = t.Live
	operation := "UpdateResource"
	switch {
	case t.Creates():
		written, operation = t.Wanted, "CreateResource"
		t.judge(t.Service.Create(t.Wanted), t.Wanted)
	case t.Action() == report.ActionUpdate:
		update, err := t.updateFor(t.Live, t.Provider.Believed(t.Refreshed), t.Wanted)
		if t.ProviderPatch = update.Patch; t.Patch != nil {
			update.Patch, update.Diffed = t.Patch, t.PatchIsLogged
		} else if t.Crash = err; err != nil {
			return []report.Error{{Summary: "Plugin did not respond", Detail: "The provider panicked while computing the patch: " + err.Error()}}
		}
		t.step(update)
	default:
		t.stepAlone()
	}
	if t.CloudError != nil {
		return []report.Error{refusal(operation, t.CloudError)}
	}
	if t.Outcome != nil && t.Outcome.Applies {
		written = t.Outcome.Patched
	}
	if t.Model = t.Result; t.Model == nil {
		t.Model = t.Readable(written)
	}
	return nil
}

func (t *Trip) updateFor(live, believed, wanted map[string]any) (service.Update, error) {
	patch, err := t.Provider.Patch(believed, wanted)
	return service.Update{Live: live, Believed: believed, Wanted: wanted, Patch: patch, Diffed: true}, err
}

// stepAlone steps through a patch that no plan stands behind.
func (t *Trip) stepAlone() {
	if t.Patch != nil && t.Live != nil {
		t.step(service.Update{Live: t.Live, Patch: t.Patch, Diffed: t.PatchIsLogged})
	}
}

func (t *Trip) step(update service.Update) {
	t.Outcome = t.Service.Update(update)
	t.Outcome.Damage = slices.DeleteFunc(t.Outcome.Damage, t.isHarmless)
	update.Excused = func(v service.Violation) bool {
		return t.Accepted() && v.Kind == service.Schema || t.excused(v, t.Wanted) || t.excused(v, t.Outcome.Patched)
	}
	t.Update = update
	t.judge(t.Outcome.Violations, t.Outcome.Patched)
}

// isHarmless reports whether a difference from the plan is no damage. Only the service knows if a
// write-only value survives not being sent, and a user may well patch what the config leaves alone.
func (t *Trip) isHarmless(d report.Difference) bool {
	path := jsonv.ParsePath(d.Path)
	if d.Right == "" && t.Provider.Cloud.WriteOnly.Covers(path) {
		return true
	}
	if t.PatchIsLogged || !slices.ContainsFunc(t.Patch, func(op report.Operation) bool { return op.Path == d.Path }) {
		return false
	}
	place, exact := t.At(path)
	return place.Configured.IsNull() || !exact && place.Shape.Object != nil
}

func (t *Trip) judge(violations []service.Violation, model any) {
	t.Violations = slices.DeleteFunc(slices.Clone(violations), func(v service.Violation) bool {
		return v.ExcusedBy(func(v service.Violation) bool { return t.excused(v, model) })
	})
	if !t.Accepted() {
		t.CloudError = service.Refusal(t.Violations)
	}
}

// excused reports whether a violation is ccplay's own doing: a placeholder where a real value
// would be, or the lack of a value that only AWS could have filled in.
func (t *Trip) excused(v service.Violation, model any) bool {
	if v.Kind != service.Schema {
		return false
	}
	if v.Keyword == "required" && t.Outcome != nil && t.Provider.Cloud.ReadOnly.Covers(v.Path.Child(v.Member)) {
		return true
	}
	value, _ := jsonv.Get(model, v.Path)
	if text, ok := value.(string); ok && config.HoldsPlaceholder(text) || config.HoldsPlaceholder(v.Member) {
		return true
	}
	if t.Change == nil || len(t.Config.Placeholders) == 0 {
		return false
	}
	place, _ := t.Find(model, v.Path)
	return slices.ContainsFunc(t.Config.Placeholders, func(p config.Placeholder) bool { return place.ConfigPath.HasPrefix(p.Path) })
}

// refusal words Cloud Control's error as the provider passes it on.
func refusal(operation string, e *report.CloudError) report.Error {
	// The AWS SDK adds this prefix to an exception that its API model lacks.
	prefix := ""
	if e.Exception == "ValidationException" {
		prefix = "api error "
	}
	return report.Error{
		Summary: "AWS SDK Go Service Operation Unsuccessful",
		Detail: fmt.Sprintf("Calling Cloud Control API service %[1]s operation returned: operation error CloudControl: %[1]s, https response error StatusCode: 400, %s%s: %s",
			operation, prefix, e.Exception, e.Message),
	}
}

// TryOrders repeats the update on other orders of the live arrays. It returns nil when order
// cannot matter.
func (t *Trip) TryOrders() *report.Orders {
	if t.Outcome == nil {
		return nil
	}
	if t.Patch != nil || t.Provider.ReordersOnRead && !t.refreshFollowsLiveOrder() {
		return t.Service.TryOrders(t.Update, nil)
	}
	return t.Service.TryOrders(t.Update, func(live any) (service.Update, bool) {
		model := live.(map[string]any)
		state, errs := t.Provider.Refresh(t.State, model)
		if len(errs) > 0 {
			return service.Update{}, false
		}
		change := t.planFrom(state)
		update, err := t.updateFor(model, t.Provider.Believed(state), t.Provider.Desired(change.Planned))
		return update, err == nil && change.Action == report.ActionUpdate
	})
}

// refreshFollowsLiveOrder reports whether the state would come out differently, were every live
// array reversed. If not, the patch is the same for any order and need not be computed again.
func (t *Trip) refreshFollowsLiveOrder() bool {
	reversed := jsonv.Clone(t.Live).(map[string]any)
	jsonv.Walk(reversed, func(_ jsonv.Path, v any) bool {
		array, _ := v.([]any)
		slices.Reverse(array)
		return true
	})
	state, _ := t.Provider.Refresh(t.State, reversed)
	return !jsonv.Equal(t.Provider.Believed(state), t.Update.Believed)
}
