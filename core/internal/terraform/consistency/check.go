// Package consistency is the check that Terraform makes after an apply: the provider must return
// what it planned, with every unknown value filled in.
package consistency

import (
	"fmt"
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// Violation is one broken promise of the plan, and one error of Terraform's.
type Violation struct {
	// Path is the value that differs. For an element that appeared or vanished, it goes one step
	// further than the path that Terraform names.
	Path  cty.Path
	Error terraform.Error
	// Planned and Actual are the values at Path, or cty.NilVal on a side that has none. For a set
	// element with no partner, the other side holds the most similar element that has none either.
	Planned, Actual cty.Value
	// Rule says in plain words what Terraform requires, and Quote is the sentence of Error that
	// names the path.
	Rule, Quote string
	// Sensitive is true when Terraform hides the values.
	Sensitive bool
}

// Check compares what a provider returned with what it planned. A value that is still unknown
// hides every other violation, as it does in Terraform. Both values conform to s.Type.
func Check(s *schema.Object, address terraform.Address, planned, actual cty.Value) []Violation {
	if !values.WhollyKnown(actual) {
		return stillUnknown(address, actual)
	}
	var c checker
	c.object(s, nil, planned, actual)
	for i := range c.found {
		v := &c.found[i]
		v.Error = terraform.Error{
			Summary: "Provider produced inconsistent result after apply",
			Detail: fmt.Sprintf("When applying changes to %s, provider %q produced an unexpected new value: %s\n\n"+
				"This is a bug in the provider, which should be reported in the provider's own issue tracker.",
				address, `provider["registry.terraform.io/hashicorp/`+address.Provider()+`"]`, v.Quote),
		}
	}
	return c.found
}

func stillUnknown(address terraform.Address, actual cty.Value) []Violation {
	var found []Violation
	_ = cty.Walk(actual, func(path cty.Path, v cty.Value) (bool, error) { // The callback never fails.
		if !v.IsKnown() {
			quote := fmt.Sprintf("After the apply operation, the provider still indicated an unknown value for %s.%s.", address, schema.PathText(path))
			found = append(found, Violation{
				Path: path.Copy(), Planned: v, Actual: v, Rule: RuleKnown, Quote: quote,
				Error: terraform.Error{
					Summary: "Provider returned invalid result object after apply",
					Detail: quote + " All values must be known after apply, so this is always a bug in the provider and should be " +
						"reported in the provider's own repository. Terraform will still save the other known object values in the state.",
				},
			})
		}
		return true, nil
	})
	return found
}

// The rules that a Violation can break.
const (
	RuleKnown     = "Every value must be known after apply."
	RuleValue     = "A value that is known in the plan must be returned unchanged."
	RuleNull      = "A planned null must stay null. Only a value planned as unknown may be filled in."
	RuleNotNull   = "A planned value must not become null, even an empty one."
	RuleKeys      = "A map that is known in the plan must keep exactly its keys."
	RuleLength    = "A list that is known in the plan must keep its length."
	RuleBlocks    = "The provider must return exactly the blocks that were planned."
	RuleResource  = "An apply that reports no error must return the resource."
	RuleSetLost   = "Each planned set element must be returned with its known values unchanged."
	RuleSetNew    = "Each returned set element must match a planned one."
	RuleSetLength = "A set must not grow between plan and apply."
	RuleType      = "A value must keep the type that it has in the plan."
)

// checker gathers violations. A quiet one only learns whether there is any, and words none.
type checker struct {
	quiet, failed bool
	found         []Violation
}

// add records v, which Terraform reports at the path named.
func (c *checker) add(named cty.Path, v Violation, format string, args ...any) {
	if c.failed = true; c.quiet {
		return
	}
	if v.Path == nil {
		v.Path = named
	}
	v.Path = v.Path.Copy()
	v.Quote = "Root object "
	if len(named) > 0 {
		v.Quote = "." + schema.PathText(named) + ": "
	}
	v.Quote += fmt.Sprintf(format, args...) + "."
	c.found = append(c.found, v)
}

func sides(planned, actual cty.Value, rule string) Violation {
	return Violation{Planned: planned, Actual: actual, Rule: rule}
}

// object checks a resource or the body of a block.
func (c *checker) object(s *schema.Object, path cty.Path, planned, actual cty.Value) {
	rule := RuleBlocks
	if len(path) == 0 {
		rule = RuleResource
	}
	switch {
	case !planned.IsKnown() || planned.IsNull() && actual.IsNull():
	case planned.IsNull():
		c.add(path, sides(planned, actual, rule), "was absent, but now present")
	case actual.IsNull():
		c.add(path, sides(planned, actual, rule), "was present, but now absent")
	default:
		for _, a := range s.Attributes {
			c.attribute(a, append(path, a.Step()), planned.GetAttr(a.Name), actual.GetAttr(a.Name))
		}
	}
}

func (c *checker) attribute(a *schema.Attribute, path cty.Path, planned, actual cty.Value) {
	if a.Block {
		c.blocks(a, path, planned, actual)
		return
	}
	before := len(c.found)
	c.value(path, planned, actual)
	if len(c.found) == before || !holdsSensitive(a) {
		return
	}
	first := c.found[before]
	c.found = c.found[:before]
	if !a.Sensitive {
		first.Rule += fmt.Sprintf(" The difference is at `%s`.", schema.NamePath(first.Path))
	}
	c.add(path, Violation{Planned: planned, Actual: actual, Rule: first.Rule, Sensitive: true}, "inconsistent values for sensitive attribute")
}

func holdsSensitive(a *schema.Attribute) bool {
	return a.Sensitive || a.Nested != nil && slices.ContainsFunc(a.Nested.Attributes, holdsSensitive)
}

func (c *checker) blocks(a *schema.Attribute, path cty.Path, planned, actual cty.Value) {
	if a.Nesting == schema.Single {
		c.object(a.Nested, path, planned, actual)
		return
	}
	if !planned.IsKnown() || planned.IsNull() || actual.IsNull() {
		return
	}
	was, now := planned.LengthInt(), actual.LengthInt()
	switch {
	case a.Nesting == schema.Set:
		c.set(path, planned, actual, func(c *checker, p, r cty.Value) { c.object(a.Nested, path, p, r) })
		if was < now {
			c.add(path, sides(planned, actual, RuleSetLength), "block set length changed from %d to %d", was, now)
		}
	case was != now:
		c.add(path, sides(planned, actual, RuleBlocks), "block count changed from %d to %d", was, now)
	default:
		for key, element := range planned.Elements() {
			if actual.HasIndex(key).True() {
				c.object(a.Nested, append(path, cty.IndexStep{Key: key}), element, actual.Index(key))
			}
		}
	}
}

// value checks anything that is no block. Nested attributes count as plain values of their type.
func (c *checker) value(path cty.Path, planned, actual cty.Value) {
	switch t := planned.Type(); {
	case c.quiet && c.failed, !planned.IsKnown(), t == cty.DynamicPseudoType, planned.IsNull() && actual.IsNull(), values.Same(planned, actual):
	case actual.IsNull():
		c.add(path, sides(planned, actual, RuleNotNull), "was %#v, but now null", planned)
	case planned.IsNull():
		c.add(path, sides(planned, actual, RuleNull), "was null, but now %#v", actual)
	case !t.Equals(actual.Type()) && len(actual.Type().TestConformance(t)) > 0:
		c.add(path, sides(planned, actual, RuleType), "wrong final value type: %s", mismatch(actual.Type(), t))
	case t.IsPrimitiveType():
		if !planned.RawEquals(actual) {
			c.add(path, sides(planned, actual, RuleValue), "was %#v, but now %#v", planned, actual)
		}
	case t.IsObjectType():
		for key, member := range planned.Elements() {
			name := key.AsString()
			c.value(append(path, cty.GetAttrStep{Name: name}), member, actual.GetAttr(name))
		}
	case t.IsSetType():
		c.set(path, planned, actual, func(c *checker, p, r cty.Value) { c.value(path, p, r) })
		if was, now := planned.LengthInt(), actual.LengthInt(); was < now {
			c.add(path, sides(planned, actual, RuleSetLength), "length changed from %d to %d", was, now)
		}
	default:
		c.indexed(path, planned, actual)
	}
}

// mismatch words how two types differ. Of several attributes that do, Terraform names one at random,
// and this the first.
func mismatch(got, want cty.Type) string {
	if got.IsObjectType() && want.IsObjectType() {
		names := jsonv.Keys(want.AttributeTypes())
		complete := !slices.ContainsFunc(names, func(name string) bool { return !got.HasAttribute(name) })
		for _, conversion := range []func(in, out cty.Type) convert.Conversion{convert.GetConversionUnsafe, convert.GetConversion} {
			for i := 0; complete && i < len(names); i++ {
				if g, w := got.AttributeType(names[i]), want.AttributeType(names[i]); !g.Equals(w) && conversion(g, w) == nil {
					return fmt.Sprintf("attribute %q: %s", names[i], mismatch(g, w))
				}
			}
		}
	}
	return convert.MismatchMessage(got, want)
}

func (c *checker) indexed(path cty.Path, planned, actual cty.Value) {
	rule := RuleLength
	if planned.Type().IsMapType() {
		rule = RuleKeys
	}
	keyText := func(key cty.Value) string {
		text := schema.PathText(cty.IndexPath(key))
		return text[1 : len(text)-1]
	}
	for key, element := range planned.Elements() {
		at := path.Index(key)
		if actual.HasIndex(key).True() {
			c.value(at, element, actual.Index(key))
		} else {
			c.add(path, Violation{Path: at, Planned: element, Rule: rule}, "element %s has vanished", keyText(key))
		}
	}
	for key, element := range actual.Elements() {
		if planned.HasIndex(key).False() {
			c.add(path, Violation{Path: path.Index(key), Actual: element, Rule: rule}, "new element %s has appeared", keyText(key))
		}
	}
}
