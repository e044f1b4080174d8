package importer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
	"github.com/ccplay/ccplay/core/internal/terraform/plan"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// config writes HCL that plans the same change: the arguments that the configuration sets, with
// their planned values, and a reference for each that waits for another resource. s may be nil.
func (c *change) config(s *schema.Object, write func(kind, name string, s *schema.Object, v cty.Value) string) string {
	arguments := map[string]any{}
	r := rebuilder{placed: map[string]bool{}}
	for _, name := range c.arguments(s) {
		expression, marks := get(c.block, "expressions", name), get(c.unknown, name)
		constant, isConstant := object(expression)["constant_value"]
		// A plan does not show ignore_changes, only a planned value that is unlike the constant.
		switch {
		case isConstant && (marks == true || holds(c.after[name], constant)):
			arguments[name] = constant
		case !plan.IsMarked(marks):
			arguments[name] = c.after[name]
		default:
			r.waiting, r.argument = c.waits(expression), name
			if marks != true || r.isAwaited(s.Get(name), c.action == terraform.ActionUpdate && c.prior[name] != nil) {
				arguments[name] = r.value(c.after[name], marks, s.Get(name))
			}
		}
	}
	text := write(c.kind, c.name, s, values.Infer(arguments))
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
	expressions := object(c.block, "expressions")
	names := jsonv.Keys(expressions)
	for _, name := range jsonv.Keys(c.after) {
		if a := s.Get(name); expressions[name] == nil && name != "id" && (c.block == nil || a != nil && a.Block) {
			names = append(names, name)
		}
	}
	return names
}

// holds reports whether a planned value has all that a constant sets, in any order and scalar type,
// apart from the names that Terraform has dropped.
func holds(planned, constant any) bool {
	switch constant := constant.(type) {
	case nil:
		return true
	case map[string]any:
		members, isObject := planned.(map[string]any)
		for name, member := range constant {
			if v, kept := members[name]; kept && !holds(v, member) {
				return false
			}
		}
		return isObject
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

// rebuilder puts markers where a planned value waits for something else.
type rebuilder struct {
	// references holds the HCL that replaces each marker.
	references []string
	// argument is the one being rebuilt, and waiting what it may wait for.
	argument string
	waiting
	// placed holds the references that a value of the argument has taken.
	placed map[string]bool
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

// isAwaited reports whether an argument that is wholly unknown waits for a value, as against being
// null. a may be nil. hadValue is true when an update finds one in the state.
func (r *rebuilder) isAwaited(a *schema.Attribute, hadValue bool) bool {
	// Null would have been planned as null, as the default, or as the value in the state.
	nullWouldShow := a != nil && (!a.Computed || a.HasDefault() || hadValue && (a.Has(schema.UseStateForUnknown) || a.Has(schema.UseNonNullState)))
	return a != nil && !a.Computed || r.unplaced() >= 0 || r.namesake(r.argument) >= 0 ||
		nullWouldShow && (r.isOpaque || len(r.awaited) > 0) || r.isOpaque && len(r.names) == 0
}

// isSet guesses whether an unknown member comes from the configuration. A plan does not say where in
// a value a reference stands.
func (r *rebuilder) isSet(parent *schema.Attribute, name string, alone bool) bool {
	if a := memberOf(parent, name); parent != nil && (a == nil || !a.Computed || a.NotNull || parent.Nesting == schema.Map) {
		return true
	}
	return alone && r.unplaced() >= 0 || r.namesake(name) >= 0
}

func (a awaited) String() string { return a.resource + "." + a.attribute }

// unplaced returns the index of a value that is certainly awaited and has no place yet, or -1.
func (r *rebuilder) unplaced() int {
	return slices.IndexFunc(r.awaited, func(a awaited) bool { return a.isCertain && !r.placed[r.argument+" "+a.String()] })
}

// namesake returns the index of an awaited value that suits an attribute of that name, or -1. What has
// no place yet comes first. An ending alone places a reference only once.
func (r *rebuilder) namesake(name string) int {
	var hints []string
	if name == r.argument {
		hints = r.names
	}
	if i := slices.IndexFunc(r.awaited, func(a awaited) bool { return !r.placed[r.argument+" "+a.String()] && a.suits(name, hints) }); i >= 0 {
		return i
	}
	return slices.IndexFunc(r.awaited, func(a awaited) bool { a.isCertain = false; return a.suits(name, hints) })
}

// refer returns the marker for an unknown value. Each gets a reference of its own, or a set would
// take two of them for one.
func (r *rebuilder) refer(name string) string {
	reference := fmt.Sprintf("var.%s_%d", identifierOr(r.argument, "unknown"), len(r.references)+1)
	i := r.namesake(name)
	if i < 0 {
		i = r.unplaced()
	}
	if i >= 0 {
		text := r.awaited[i].String()
		if !r.placed[r.argument+" "+text] && isReference(text) {
			reference = text
		}
		r.placed[r.argument+" "+text] = true
	}
	r.references = append(r.references, reference)
	return marker(len(r.references) - 1)
}

func isReference(text string) bool {
	const longest = 200
	if len(text) > longest {
		return false
	}
	_, diagnostics := hclsyntax.ParseTraversalAbs([]byte(text), "", hcl.InitialPos)
	return !diagnostics.HasErrors()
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
