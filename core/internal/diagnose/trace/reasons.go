package trace

import (
	"github.com/ccplay/ccplay/core/internal/base/jsonpatch"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
)

// Explain gives each step of the provider's own patch the reason why it is sent.
func (t *Trace) Explain() {
	if t.Author != Provider {
		return
	}
	for i := range t.Steps {
		t.Steps[i].Reason = t.reason(t.Steps[i].Operation)
	}
}

func (t *Trace) reason(op jsonpatch.Operation) string {
	path := jsonv.ParsePath(op.Path)
	old, _ := jsonv.Get(t.Intent.Believed, path)
	parent, _ := jsonv.Get(t.Intent.Believed, path[:max(0, len(path)-1)])
	_, inArray := parent.([]any)
	_, isArray := old.([]any)
	planned, exact := t.Translation.At(path)
	switch {
	case op.Op == "add" && t.AWSCC.ResendWriteOnly && t.AWSCC.Cloud.WriteOnly.Covers(path):
		return "The property is write-only, so the provider adds it again on every update."
	case op.Op == "remove" && inArray:
		return "The state has this element and the plan does not. The index is its position in the state."
	case op.Op == "remove" && exact && !planned.Value.IsKnown():
		return "The plan has it as unknown, and unknown values are left out."
	case op.Op == "remove" && exact:
		return "The plan has it empty, and empty values are left out."
	case op.Op == "remove":
		return "The state has this value and the plan does not."
	case op.Op == "add" && inArray:
		return "The plan has this element and the state does not. The index is its position in the plan."
	case exact && planned.Configured.IsNull() && planned.Attribute.HasDefault():
		return "The config leaves it out, so the schema's default is planned."
	case op.Op == "add":
		return "The plan has this value and the state does not."
	case isArray && t.AWSCC.ReplacesArrays:
		return "The array changes length, so this release replaces it whole."
	}
	return "The state has `" + jsonv.Brief(old) + "` at this path, and the plan has another value."
}
