package trip

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/terraform/plan"
)

// derivePast fills in the state and the live model from whatever the scenario says of the past.
func (t *Trip) derivePast() {
	switch {
	case !t.State.IsNull():
	case t.Before != nil:
		planned := plan.Make(plan.Request{Schema: t.Provider.Schema, Planner: plan.Framework(t.Provider.Schema), Prior: t.State, Config: t.Before.Value}).Planned
		stored := t.Readable(t.Provider.Desired(planned))
		// The earlier apply is taken to have passed, so its errors are of no interest.
		state, _ := t.Provider.Created(planned, t.identify(stored), stored)
		t.State = cty.UnknownAsNull(state)
		if t.Live == nil {
			t.Live = stored
		}
	case t.Live != nil && t.Config != nil:
		// The config is the best guess at the lost state's order and write-only values.
		t.State, _ = t.Provider.Refresh(values.With(t.Config.Value, "id", cty.StringVal(t.identify(t.Live))), t.Live)
	}
	if t.Live == nil && !t.State.IsNull() {
		t.Live = t.Readable(t.Provider.Desired(t.State))
	}
}

// Readable returns a model as a read would: without its write-only values.
func (t *Trip) Readable(model any) map[string]any {
	read, ok := jsonv.Clone(model).(map[string]any)
	if !ok {
		return map[string]any{}
	}
	if hidden := t.Provider.Cloud.WriteOnly; len(hidden) > 0 {
		jsonv.Walk(read, func(path jsonv.Path, v any) bool {
			members, _ := v.(map[string]any)
			for name := range members {
				if hidden.Covers(path.Child(name)) {
					delete(members, name)
				}
			}
			return true
		})
	}
	return read
}

// identify returns the scenario's identifier, or else the one that the model gives.
func (t *Trip) identify(model map[string]any) string {
	if t.Identifier != "" {
		return t.Identifier
	}
	var parts []string
	for _, path := range t.Provider.Cloud.PrimaryIdentifier {
		part := ""
		if v, ok := jsonv.Get(model, path); ok {
			part = fmt.Sprint(v)
		}
		parts = append(parts, part)
	}
	if len(parts) == 0 || slices.Contains(parts, "") {
		return "IDENTIFIER"
	}
	return strings.Join(parts, "|")
}

// ExistingIdentifier names the resource that an update goes to.
func (t *Trip) ExistingIdentifier() string {
	if id := values.Attr(t.State, "id"); values.Present(id) {
		return id.AsString()
	}
	return t.identify(t.Live)
}
