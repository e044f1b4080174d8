package importer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// config writes HCL that plans the same change: the arguments that the configuration sets, with
// their planned values, and a reference for each that is not known until apply. s may be nil.
func (c *change) config(s *schema.Object) string {
	arguments := map[string]any{}
	r := rebuilder{}
	for _, name := range c.arguments(s) {
		expression := c.expressions[name]
		constant, isConstant := object(expression)["constant_value"]
		// A plan does not show ignore_changes, only a planned value that stays unlike the constant.
		if isConstant && (c.prior == nil || !jsonv.Equal(c.prior[name], c.after[name]) || holds(c.after[name], constant)) {
			arguments[name] = constant
			continue
		}
		r.pending, r.argument = c.pendingReferences(expression), name
		arguments[name] = r.value(c.after[name], get(c.unknown, name), s.Get(name))
	}
	text := config.Write(c.kind, c.name, s, values.Infer(arguments))
	if len(r.references) == 0 {
		return text
	}
	var pairs []string
	for i, reference := range r.references {
		pairs = append(pairs, config.Expr(values.Infer(marker(i))), reference)
	}
	return strings.NewReplacer(pairs...).Replace(text)
}

// arguments lists what the configuration sets. A plan leaves dynamic blocks out of its expressions.
func (c *change) arguments(s *schema.Object) []string {
	names := jsonv.Keys(c.expressions)
	for _, name := range jsonv.Keys(c.after) {
		if a := s.Get(name); c.expressions[name] == nil && name != "id" && (c.expressions == nil || a != nil && a.Block) {
			names = append(names, name)
		}
	}
	return names
}

// holds reports whether a planned value has all that a constant sets, in any order and scalar type.
func holds(planned, constant any) bool {
	switch constant := constant.(type) {
	case nil:
		return true
	case map[string]any:
		for name, member := range constant {
			if !holds(get(planned, name), member) {
				return false
			}
		}
		return true
	case []any:
		elements := list(planned)
		for i, element := range constant {
			inPlace := i < len(elements) && holds(elements[i], element)
			if !inPlace && !slices.ContainsFunc(elements, func(v any) bool { return holds(v, element) }) {
				return false
			}
		}
		return len(elements) == len(constant)
	}
	return fmt.Sprint(planned) == fmt.Sprint(constant)
}

// pendingReferences lists the attributes of other resources that an expression waits for.
func (c *change) pendingReferences(expression any) []string {
	const longest = 200
	var pending []string
	for _, v := range list(expression, "references") {
		reference := str(v)
		cut := strings.LastIndex(reference, ".")
		if cut < 0 || len(reference) > longest || slices.Contains(pending, reference) {
			continue
		}
		address := strings.TrimPrefix(c.module+"."+reference[:cut], ".")
		if get(c.unknowns[address], reference[cut+1:]) != true {
			continue
		}
		if _, diagnostics := hclsyntax.ParseTraversalAbs([]byte(reference), "", hcl.InitialPos); !diagnostics.HasErrors() {
			pending = append(pending, reference)
		}
	}
	return pending
}

// rebuilder puts markers where a planned value waits for something else.
type rebuilder struct {
	// references holds the HCL that replaces each marker.
	references []string
	// argument is the one being rebuilt, and pending what it waits for and is not yet placed.
	argument string
	pending  []string
}

// marker is a string that no plan holds, since it has a noncharacter.
func marker(i int) string { return fmt.Sprintf("\uffff%d", i) }

// value rebuilds the value of attribute a, or one of its elements. a may be nil.
func (r *rebuilder) value(planned, unknown any, a *schema.Attribute) any {
	if unknown == true {
		return r.refer(r.argument)
	}
	if elements, isArray := planned.([]any); isArray {
		rebuilt, unknowns := make([]any, len(elements)), list(unknown)
		for i, element := range elements {
			var u any
			if i < len(unknowns) {
				u = unknowns[i]
			}
			rebuilt[i] = r.value(element, u, a)
		}
		return rebuilt
	}
	members, isObject := planned.(map[string]any)
	if !isObject {
		return planned
	}
	rebuilt := map[string]any{}
	for _, name := range jsonv.Keys(members) {
		rebuilt[name] = r.value(members[name], get(unknown, name), memberOf(a, name))
	}
	var open []string
	for _, name := range jsonv.Keys(object(unknown)) {
		if inner := memberOf(a, name); get(unknown, name) == true && (inner == nil || inner.Optional || inner.Required) {
			open = append(open, name)
		}
	}
	for _, name := range open {
		if r.isSet(a, name, len(open) == 1) {
			rebuilt[name] = r.refer(name)
		}
	}
	return rebuilt
}

// isSet guesses whether an unknown member comes from the configuration. A plan shows one that is
// unset and computed in just the same way.
func (r *rebuilder) isSet(parent *schema.Attribute, name string, alone bool) bool {
	if a := memberOf(parent, name); parent != nil && (a == nil || !a.Computed || a.NotNull || parent.Nesting == schema.Map) {
		return true
	}
	return alone && len(r.pending) > 0 || r.namesake(name) >= 0
}

// namesake returns the index of a pending reference that ends as name does, as key_arn and
// aws_kms_key.k.arn do, or -1.
func (r *rebuilder) namesake(name string) int {
	return slices.IndexFunc(r.pending, func(reference string) bool {
		return strings.HasSuffix(strings.TrimSuffix(name, "s"), reference[strings.LastIndexAny(reference, "._")+1:])
	})
}

// refer returns the marker for an unknown value. Each gets a reference of its own, or a set would
// take two of them for one.
func (r *rebuilder) refer(name string) string {
	reference := fmt.Sprintf("var.%s_%d", identifierOr(r.argument, "unknown"), len(r.references)+1)
	if i := r.namesake(name); i >= 0 {
		reference = r.pending[i]
		r.pending = slices.Delete(r.pending, i, i+1)
	}
	r.references = append(r.references, reference)
	return marker(len(r.references) - 1)
}

// memberOf describes a member of a's value: a nested attribute, or an entry of a map of objects.
func memberOf(a *schema.Attribute, name string) *schema.Attribute {
	switch {
	case a == nil:
		return nil
	case a.Nesting == schema.Map:
		return &schema.Attribute{Nested: a.Nested, Nesting: schema.Single, Optional: true}
	case a.Nested == nil:
		return &schema.Attribute{Optional: true}
	}
	return a.Nested.Get(name)
}

func identifierOr(name, fallback string) string {
	if hclsyntax.ValidIdentifier(name) {
		return name
	}
	return fallback
}
