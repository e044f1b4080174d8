package eval

import (
	"fmt"
	"iter"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/values"
)

// splatItem is the name under which a splat binds its element. No identifier can spell it.
const splatItem = "*"

// Elements iterates over a collection. A placeholder has one element, so that what is built from
// it keeps its shape. ok is false for a value that cannot be iterated.
func (e *Evaluator) Elements(v cty.Value, at hcl.Range) (elements iter.Seq2[cty.Value, cty.Value], ok bool) {
	if expr, whole := Whole(v); whole {
		e.Assume(v, "is taken to have one element", at)
		return func(yield func(key, value cty.Value) bool) { yield(Entry(expr)) }, true
	}
	if !isMapping(v) && !isSequence(v) {
		return nil, false
	}
	if v.Type().IsSetType() {
		e.Weigh(v, at)
	} else if isMapping(v) {
		e.spendOnKeys(v, at)
	}
	e.Spend(2*v.LengthInt(), at)
	return v.Elements(), true
}

func (e *Evaluator) splat(x *hclsyntax.SplatExpr, s *Scope) cty.Value {
	source := e.Value(x.Source, s)
	switch {
	case Failed(source):
		return source
	case source.IsNull():
		null := *x
		null.Source = literal(source, x.Source)
		return e.take(null.Value(nil))
	case !isWhole(source) && !isSequence(source):
		source = cty.TupleVal([]cty.Value{source})
	}
	elements, _ := e.Elements(source, x.SrcRange)
	var results []cty.Value
	for _, element := range elements {
		v := e.Value(x.Each, s.With(splatItem, element))
		if Failed(v) {
			return v
		}
		results = append(results, v)
	}
	if t := source.Type(); t.IsListType() || t.IsSetType() {
		e.Weigh(cty.TupleVal(results), x.SrcRange)
		if cty.CanListVal(results) {
			return values.Collect(cty.List(cty.DynamicPseudoType), results)
		}
	}
	return cty.TupleVal(results)
}

func (e *Evaluator) comprehension(x *hclsyntax.ForExpr, s *Scope) cty.Value {
	collection := e.Value(x.CollExpr, s)
	if Failed(collection) {
		return collection
	}
	elements, ok := e.Elements(collection, x.CollExpr.Range())
	if !ok {
		refused := *x
		refused.CollExpr = literal(collection, x.CollExpr)
		return e.take(refused.Value(nil))
	}
	var items []cty.Value
	groups := map[string][]cty.Value{}
	for key, element := range elements {
		inner := s.With(x.KeyVar, key).With(x.ValVar, element)
		keep := e.filter(x, inner)
		if Failed(keep) {
			return keep
		} else if keep.False() {
			continue
		}
		v := e.Value(x.ValExpr, inner)
		if Failed(v) {
			return v
		}
		if x.KeyExpr == nil {
			items = append(items, v)
		} else if !e.group(x, inner, groups, v) {
			return cty.DynamicVal
		}
	}
	if x.KeyExpr == nil {
		return cty.TupleVal(items)
	}
	members := make(map[string]cty.Value, len(groups))
	for name, group := range groups {
		if members[name] = group[0]; x.Group {
			members[name] = cty.TupleVal(group)
		}
	}
	return cty.ObjectVal(members)
}

// filter evaluates the if clause. An element is kept when the clause is a placeholder.
func (e *Evaluator) filter(x *hclsyntax.ForExpr, s *Scope) cty.Value {
	if x.CondExpr == nil {
		return cty.True
	}
	keep := e.Value(x.CondExpr, s)
	if Failed(keep) || keep.Type() == cty.Bool && !keep.IsNull() {
		return keep
	}
	if e.Weigh(keep, x.CondExpr.Range()).Placeholder {
		e.Assume(keep, "is taken to make a condition true", x.CondExpr.Range())
		return cty.True
	}
	kept := e.once(x, nil, literal(keep, x.CondExpr))
	if Failed(kept) {
		return kept
	}
	return cty.BoolVal(kept.LengthInt() > 0)
}

// once has hcl run a for expression over one element, for its verdict on a key or an if clause.
func (e *Evaluator) once(x *hclsyntax.ForExpr, key, condition hclsyntax.Expression) cty.Value {
	one := hclsyntax.ForExpr{
		ValVar: x.ValVar, CollExpr: literal(cty.TupleVal([]cty.Value{cty.True}), x.CollExpr),
		KeyExpr: key, ValExpr: literal(cty.True, x.ValExpr), CondExpr: condition, SrcRange: x.SrcRange,
	}
	return e.take(one.Value(nil))
}

// group files v under the key that x gives it.
func (e *Evaluator) group(x *hclsyntax.ForExpr, s *Scope, groups map[string][]cty.Value, v cty.Value) bool {
	key := e.Value(x.KeyExpr, s)
	if Failed(key) {
		return false
	}
	e.Weigh(key, x.KeyExpr.Range())
	if !isString(key) && Failed(e.once(x, literal(key, x.KeyExpr), nil)) {
		return false
	}
	name := Text(key)
	e.openKeys = e.openKeys || isWhole(key)
	if len(groups[name]) > 0 && !x.Group {
		e.Fail(x.KeyExpr.Range(), "Duplicate object key", fmt.Sprintf(
			"Two different items produced the key %q in this 'for' expression. If duplicates are expected, use the ellipsis (...) after the value expression to enable grouping by key.", name))
		return false
	}
	groups[name] = append(groups[name], v)
	return true
}
