package awscc

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/terraform"
)

// Created returns the state after a create: the plan, with the identifier, and with each unknown
// value taken from the model that a read gives.
func (r *Resource) Created(planned cty.Value, identifier string, model map[string]any) (cty.Value, []terraform.Error) {
	state, errs := r.Updated(values.With(planned, "id", cty.StringVal(identifier)), model)
	return state, append(errs, r.identifierErrors()...)
}

// Updated returns the state after an update. Known values are never checked against the model.
func (r *Resource) Updated(planned cty.Value, model map[string]any) (cty.Value, []terraform.Error) {
	if values.WhollyKnown(planned) {
		return planned, nil
	}
	if r.ReordersOnRead {
		model = sortedByKey(model).(map[string]any)
	}
	reader := modelReader{Resource: r}
	read := reader.state(model, planned)
	if reader.crash != nil {
		return values.UnknownAsNull(planned), reader.crashed("ApplyResourceChange")
	}
	state := r.keepEquivalent(r.root, planned, r.fill(planned, read))
	if !r.SetsReadWhole && lostInList(state, false) { // Only a set can leave an unknown behind.
		return state, []terraform.Error{{
			Summary: "Creation Of Terraform State Unsuccessful",
			Detail:  "Unable to set Terraform State Unknown values from Cloud Control API Properties.",
		}}
	}
	return state, r.timeErrors(state)
}

// lostInList reports whether an unknown is left in a list's second or later element. An early
// release, having lost the set element above it, starts a new one whose list is still empty.
func lostInList(v cty.Value, pastFirst bool) bool {
	lost, position := !v.IsKnown() && pastFirst, 0
	values.Each(v, func(_ cty.PathStep, child cty.Value) {
		lost = lost || lostInList(child, pastFirst || v.Type().IsListType() && position > 0)
		position++
	})
	return lost
}

func (r *Resource) fill(planned, read cty.Value) cty.Value {
	switch {
	case !planned.IsKnown():
		return read
	case values.WhollyKnown(planned):
		return planned
	case planned.Type().IsSetType():
		if r.idle.SetsReadWhole = false; r.SetsReadWhole {
			return read
		}
		return values.Map(planned, func(_ cty.PathStep, element cty.Value) cty.Value { return clearOneUnknown(element) })
	}
	return values.Map(planned, func(step cty.PathStep, v cty.Value) cty.Value {
		return r.fill(v, values.At(read, cty.Path{step}))
	})
}

// clearOneUnknown is how early releases fill a set element, which they address by its value. The
// read has no element with an unknown in it, so the first unknown becomes null; and since that
// changes the element, the others are never found.
func clearOneUnknown(element cty.Value) cty.Value {
	if !element.IsKnown() {
		return cty.NullVal(element.Type())
	}
	done := false
	return values.Map(element, func(_ cty.PathStep, v cty.Value) cty.Value {
		if done || values.WhollyKnown(v) {
			return v
		}
		done = true
		return clearOneUnknown(v)
	})
}
