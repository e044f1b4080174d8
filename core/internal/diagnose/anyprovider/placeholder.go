package anyprovider

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// fillPlaceholders gives a reference that cannot be evaluated here the value that the error shows in
// its place.
func (a *attempt) fillPlaceholders() {
	decoded := a.decode()
	if decoded == nil {
		return
	}
	given := map[string]any{}
	if old, _ := jsonv.Decode(string(a.s.Values)); old != nil {
		given = a.root.element().members(old)
	}
	before := len(given)
	// An element of a set is the value of one placeholder at most.
	used := map[[2]string]bool{}
	for _, made := range decoded.Placeholders {
		for _, c := range a.claims {
			shown, ok := c.plannedAt(made.Path)
			key := [2]string{c.path.String() + schema.NamePath(made.Path), jsonv.Compact(asJSON(asPlanned(c.was.value)))}
			if !ok || len(made.Exprs) != 1 || given[made.Exprs[0]] != nil || c.symptom == setElementLost && used[key] {
				continue
			}
			if v, ok := solve(values.ToJSON(made.Value), shown); ok {
				given[made.Exprs[0]], used[key] = v, true
			}
		}
	}
	if len(given) > before {
		a.s.Values = scenario.Doc(jsonv.Pretty(given) + "\n")
	}
}

// plannedAt returns the planned value that a claim shows at a path of the config.
func (c claim) plannedAt(at cty.Path) (v any, ok bool) {
	if c.was.value == nil || c.symptom == wrongType || len(at) < len(c.path) || schema.PathText(at[:len(c.path)]) != c.path.String() {
		return nil, false
	}
	v, at = c.was.value, at[len(c.path):]
	if c.symptom == setElementLost && len(at) == 0 {
		v = []any{v}
	} else if c.symptom == setElementLost {
		at = at[1:]
	}
	for _, next := range at {
		name := schema.PathText(cty.Path{next})
		if v, ok = jsonv.Get(v, jsonv.Path{strings.Trim(name, `[]"`)}); !ok {
			return nil, false
		}
	}
	return asJSON(asPlanned(v)), v != nil && v != (unknown{})
}

// solve returns what a placeholder must stand for, if its value is to be the one that was shown. In a
// string with text around it, that is the part between.
func solve(madeUp, shown any) (any, bool) {
	template, isText := madeUp.(string)
	text, _ := shown.(string)
	if !isText {
		return shown, true
	}
	parts := strings.FieldsFunc("."+template+".", func(r rune) bool { return slices.Contains([]rune("⟨⟩"), r) })
	if len(parts) != 3 {
		return nil, false
	}
	text, starts := strings.CutPrefix("."+text+".", parts[0])
	text, ends := strings.CutSuffix(text, parts[2])
	return text, starts && ends
}
