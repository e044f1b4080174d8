package consistency

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// Package anyprovider checks each of Terraform's sentences against recordings.

func check(a schema.Attribute, planned, actual cty.Value) []Violation {
	if a.Name = "v"; a.Type == cty.NilType {
		a.Type = planned.Type()
	}
	object := func(v cty.Value) cty.Value { return cty.ObjectVal(map[string]cty.Value{"v": v}) }
	return Check(schema.NewObject([]*schema.Attribute{&a}), terraform.Address{Type: "awscc_thing", Name: "a"}, object(planned), object(actual))
}

func tag(key string, value cty.Value) cty.Value {
	return cty.ObjectVal(map[string]cty.Value{"key": cty.StringVal(key), "value": value})
}

func set(elements ...cty.Value) cty.Value { return cty.SetVal(elements) }

func TestWholeError(t *testing.T) {
	want := []terraform.Error{{
		Summary: "Provider produced inconsistent result after apply",
		Detail: `When applying changes to awscc_thing.a, provider "provider[\"registry.terraform.io/hashicorp/awscc\"]" produced an unexpected new value: ` +
			".v: was cty.True, but now cty.False.\n\nThis is a bug in the provider, which should be reported in the provider's own issue tracker.",
	}}
	if diff := cmp.Diff(want, errorsOf(check(schema.Attribute{}, cty.True, cty.False))); diff != "" {
		t.Error(diff)
	}
}

func TestLostSetElementIsShownBesideItsLikeness(t *testing.T) {
	text := cty.StringVal
	planned := set(tag("a", text("1")), tag("b", text("2")), tag("c", cty.UnknownVal(cty.String)))
	actual := set(tag("a", text("one")), tag("b", text("two")), tag("c", text("3")))
	var got []string
	for _, v := range check(schema.Attribute{}, planned, actual) {
		got = append(got, values.Text(v.Planned)+" "+values.Text(v.Actual))
	}
	want := []string{`{ key = "a", value = "1" } { key = "a", value = "one" }`, `{ key = "b", value = "2" } { key = "b", value = "two" }`}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestSensitiveValuesStayHidden(t *testing.T) {
	nested := schema.NewObject([]*schema.Attribute{{Name: "key", Type: cty.String}, {Name: "value", Type: cty.String, Sensitive: true}})
	vs := check(schema.Attribute{Nested: nested, Nesting: schema.Single}, tag("a", cty.StringVal("secret")), tag("b", cty.StringVal("secret")))
	if v := vs[0]; len(vs) != 1 || !v.Sensitive || v.Rule != RuleValue+" The difference is at `v.key`." || v.Quote != ".v: inconsistent values for sensitive attribute." {
		t.Errorf("got %+v", vs)
	}
}

func TestDynamicValueChangesType(t *testing.T) {
	vs := check(schema.Attribute{Type: cty.DynamicPseudoType}, cty.StringVal("1"), cty.NumberIntVal(1))
	if len(vs) != 1 || vs[0].Quote != ".v: wrong final value type: string required, but have number." {
		t.Errorf("got %v", vs)
	}
}

func BenchmarkSetOf1000(b *testing.B) {
	var planned, actual []cty.Value
	for i := range 1000 {
		planned, actual = append(planned, tag(fmt.Sprint(i), cty.UnknownVal(cty.String))), append(actual, tag(fmt.Sprint(i), cty.StringVal("a")))
	}
	was, now := set(planned...), set(actual...)
	for b.Loop() {
		check(schema.Attribute{}, was, now)
	}
}

func errorsOf(vs []Violation) (errs []terraform.Error) {
	for _, v := range vs {
		errs = append(errs, v.Error)
	}
	return errs
}
