package trip

import (
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/report"
)

// Explain gives each step of the provider's own patch the reason why it is sent.
func (t *Trip) Explain(steps []report.Step) {
	if t.Patch != nil {
		return
	}
	for i := range steps {
		steps[i].Reason = t.reason(steps[i].Operation)
	}
}

func (t *Trip) reason(op report.Operation) string {
	path := jsonv.ParsePath(op.Path)
	old, _ := jsonv.Get(t.Update.Believed, path)
	parent, _ := jsonv.Get(t.Update.Believed, path[:max(0, len(path)-1)])
	_, inArray := parent.([]any)
	_, isArray := old.([]any)
	place, exact := t.At(path)
	switch {
	case op.Op == "add" && t.Provider.ResendWriteOnly && t.Provider.Cloud.WriteOnly.Covers(path):
		return "The property is write-only, so the provider adds it again on every update."
	case op.Op == "remove" && inArray:
		return "The state has this element and the plan does not. The index is its position in the state."
	case op.Op == "remove" && exact && !place.Value.IsKnown():
		return "The plan has it as unknown, and unknown values are left out."
	case op.Op == "remove" && exact:
		return "The plan has it empty, and empty values are left out."
	case op.Op == "remove":
		return "The state has this value and the plan does not."
	case op.Op == "add" && inArray:
		return "The plan has this element and the state does not. The index is its position in the plan."
	case exact && place.Configured.IsNull() && place.Attribute.HasDefault():
		return "The config leaves it out, so the schema's default is planned."
	case op.Op == "add":
		return "The plan has this value and the state does not."
	case isArray && t.Provider.ReplacesArrays:
		return "The array changes length, so this release replaces it whole."
	}
	return "The state has `" + jsonv.Brief(old) + "` at this path, and the plan has another value."
}
