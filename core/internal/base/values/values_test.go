package values

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/source"
)

func tagSet(prefix string) cty.Value {
	var tags []cty.Value
	for i := range 12 {
		tags = append(tags, cty.ObjectVal(map[string]cty.Value{"key": cty.StringVal(fmt.Sprint(prefix, i))}))
	}
	return cty.SetVal(tags)
}

func TestRememberedSetsKeepCtyOrder(t *testing.T) {
	for i := range 3 * rememberedSets {
		set := tagSet(fmt.Sprint(i))
		slices.Reverse(Elements(set))
		if !slices.EqualFunc(Elements(set), set.AsValueSlice(), cty.Value.RawEquals) {
			t.Fatalf("got %s", Text(set))
		}
	}
}

func TestUnknownsAreLeftOutAndListed(t *testing.T) {
	v := cty.ObjectVal(map[string]cty.Value{
		"id":   cty.UnknownVal(cty.String),
		"list": cty.ListVal([]cty.Value{cty.NumberFloatVal(0.5), cty.UnknownVal(cty.Number)}),
		"none": cty.NullVal(cty.Bool),
	})
	if got := jsonv.Compact(ToJSON(v)); got != `{"list":[0.5,null],"none":null}` {
		t.Errorf("ToJSON gives %s", got)
	}
	if got := fmt.Sprint(Unknowns(v)); got != "[[id] [list 1]]" {
		t.Errorf("Unknowns gives %s", got)
	}
	if got := Text(v); got != "{ id = (known after apply), list = [0.5, (known after apply)] }" {
		t.Errorf("Text gives %s", got)
	}
}

func TestFromJSON(t *testing.T) {
	object := cty.Object(map[string]cty.Type{"n": cty.Number, "s": cty.Set(cty.String)})
	for text, want := range map[string]string{
		`{"n": 9007199254740993, "s": ["b", "a", "b"], "gone": 1}`: `{ n = 9007199254740993, s = ["a", "b"] }`,
		`{"n": "12"}`:          `{ n = 12 }`,
		`{"n": "1e100000000"}`: "",
		`{"s": [{}]}`:          "",
	} {
		document, _ := jsonv.Decode(text)
		v, problem := FromJSON(source.New("state", text), document, object)
		if (problem != nil) != (want == "") || problem == nil && Text(v) != want {
			t.Errorf("%s: got %s and %v", text, Text(v), problem)
		}
	}
}

func TestFitsPairsElementsInAnyOrder(t *testing.T) {
	list := func(tags ...string) cty.Value {
		var elements []cty.Value
		for _, tag := range tags {
			key, value, isSet := strings.Cut(tag, "=")
			element := map[string]cty.Value{"key": cty.StringVal(key), "value": cty.NullVal(cty.String)}
			if isSet {
				element["value"] = cty.StringVal(value)
			}
			elements = append(elements, cty.ObjectVal(element))
		}
		return cty.ListVal(elements)
	}
	for _, c := range []struct {
		configured, v cty.Value
		want          bool
	}{
		{list("a=1", "b=2", "c"), list("c=3", "a=1", "b=2"), true},
		{list("a=1", "a=1", "b"), list("b", "a=1", "a=1"), true},
		{list("a=1", "a=1", "b"), list("b", "b", "a=1"), false},
		{list("a=1", "b=2"), list("b=1", "a=2"), false},
		{list("a=", "b"), list("b", "a"), false},
	} {
		if got := Fits(c.configured, c.v); got != c.want {
			t.Errorf("%s in %s: got %t", Text(c.configured), Text(c.v), got)
		}
	}
}

func TestNothingFitsAnUnknown(t *testing.T) {
	a := cty.StringVal("a")
	for _, v := range []cty.Value{a, tagSet("k"), cty.ListVal([]cty.Value{a}), cty.MapVal(map[string]cty.Value{"k": a}), cty.ObjectVal(map[string]cty.Value{"k": a})} {
		if Fits(cty.ListVal([]cty.Value{cty.UnknownVal(v.Type())}), cty.ListVal([]cty.Value{v})) {
			t.Errorf("%#v fits", v)
		}
	}
}
