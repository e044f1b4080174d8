package config

import (
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/terraform/config/eval"
)

// smallObject is the most members that an object can have and still get a placeholder in each.
const smallObject = 3

// shapePlaceholder gives a string that holds a placeholder the type of t. ok is false for any other
// value, and where no value that the string could stand for would fit.
func (d *decoder) shapePlaceholder(n *node, v cty.Value, t target) (_ cty.Value, ok bool) {
	isText := v.Type() == cty.String && !v.IsNull()
	if isText && !eval.Holds(v.AsString()) || !isText && t.Type != cty.DynamicPseudoType && !t.IsTupleType() {
		return v, false
	}
	exprs := d.Origins(v)
	switch expr, whole := eval.Whole(v); {
	case exprs == nil:
		return v, false
	case t.Type == cty.DynamicPseudoType:
	case whole:
		v = d.invent(expr, t)
	case !isText:
		converted, err := d.Convert(v, t.Type, n.nearest().whole)
		if v = converted; err != nil {
			v = d.invent(exprs[0], t)
		}
	case t.Type == cty.String && t.json:
		v = asJSON(v.AsString())
	case t.Type == cty.Number || t.Type == cty.Bool:
		v = d.invent(v.AsString(), t)
	case t.Type != cty.String:
		return v, false
	}
	return d.notePlaceholder(n, exprs, v), true
}

// invent makes a value of type t that stands for expr. It is never empty, since a provider may not
// send what is.
func (d *decoder) invent(expr string, t target) cty.Value {
	switch {
	case t.Type == cty.Number:
		return eval.Number(expr)
	case t.Type == cty.Bool:
		return eval.Bool(expr)
	case t.IsListType() || t.IsSetType():
		return values.Collect(t.Type, []cty.Value{d.invent(expr+"[*]", t.element())})
	case t.IsMapType():
		key, _ := eval.Entry(expr)
		return cty.MapVal(map[string]cty.Value{key.AsString(): d.invent(expr+"[*]", t.element())})
	case t.IsTupleType():
		var elements []cty.Value
		for _, element := range t.TupleElementTypes() {
			elements = append(elements, d.invent(expr+"[*]", target{Type: element}))
		}
		return cty.TupleVal(elements)
	case t.IsObjectType():
		d.Spend(2*len(t.AttributeTypes()), d.out.root.whole)
		members := map[string]cty.Value{}
		for name, member := range t.AttributeTypes() {
			members[name] = cty.NullVal(member)
		}
		for _, name := range representatives(t) {
			members[name] = d.invent(expr+"."+name, t.member(name))
		}
		return cty.ObjectVal(members)
	case t.json:
		return jsonPlaceholder(eval.Placeholder(expr).AsString())
	}
	return eval.Placeholder(expr)
}

// needs reports whether Terraform or the provider refuses an object that lacks a member.
func (t target) needs(name string) bool { return t.requires(name) || t.nested.Get(name).NotNull }

// complete takes what an object still needs from the placeholder that it was merged with.
func (d *decoder) complete(n *node, members map[string]cty.Value, expr string, t target) {
	exprs := d.Origins(eval.Placeholder(expr))
	for _, name := range jsonv.Keys(members) {
		if t.needs(name) && members[name].IsNull() {
			members[name] = d.show(d.invent(expr+"."+name, t.member(name)), exprs)
			n.member(name).placeholder = true
		}
	}
	d.notePlaceholder(n, exprs, cty.ObjectVal(members))
	// The members that are written out can still be checked.
	n.placeholder = false
}

// representatives picks the members that an invented object sets: those that it needs, and the
// strings of a small object such as a tag. Failing that it picks one, a string if it can.
func representatives(t target) []string {
	var names, settable []string
	for _, name := range jsonv.Keys(t.AttributeTypes()) {
		if t.needs(name) {
			names = append(names, name)
		} else if t.nested.Get(name).Optional {
			settable = append(settable, name)
		}
	}
	for _, name := range settable {
		if t.AttributeType(name) == cty.String && (len(names) == 0 || len(t.AttributeTypes()) <= smallObject) {
			names = append(names, name)
		}
	}
	if len(names) == 0 {
		return settable[:min(1, len(settable))]
	}
	return names
}

func jsonPlaceholder(text string) cty.Value {
	return cty.StringVal(jsonv.Compact(map[string]any{"Placeholder": text}))
}

// asJSON keeps the structure of a JSON template by quoting each placeholder that stands outside a
// string. Invalid text with none of those has a fault of its own, and is kept.
func asJSON(text string) cty.Value {
	var b strings.Builder
	quoted := false
	for rest := text; rest != ""; {
		before, expr, after, found := eval.Cut(rest)
		for i := 0; i < len(before); i++ {
			switch before[i] {
			case '\\':
				i++
			case '"':
				quoted = !quoted
			}
		}
		b.WriteString(before)
		if found && quoted {
			b.WriteString(rest[len(before) : len(rest)-len(after)])
		} else if found {
			b.WriteString(`"` + eval.Placeholder(expr).AsString() + `"`)
		}
		rest = after
	}
	if _, valid := jsonv.Decode(b.String()); valid {
		return cty.StringVal(b.String())
	}
	if b.Len() == len(text) {
		return cty.StringVal(text)
	}
	return jsonPlaceholder(text)
}
