package plantext

import (
	"math/rand/v2"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/plan"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

func read(t *testing.T, text string) *Drawn {
	t.Helper()
	d, problem := Read(source.New("loggedPlan", source.Clean(text)), "")
	if problem != nil {
		t.Fatalf("%v at %+v in\n%s", problem, problem.Range, text)
	}
	return d
}

// The files are what OpenTofu printed for a terraform_data: in colour, and as JSON.
func TestOpenTofuInColour(t *testing.T) {
	text, _ := os.ReadFile("testdata/opentofu-1.11.txt")
	recorded, _ := os.ReadFile("testdata/opentofu-1.11.json")
	document, _ := jsonv.Decode(string(recorded))
	side := func(name string) cty.Value { return values.Infer(document.(map[string]any)[name]) }
	s := schema.NewObject([]*schema.Attribute{{Name: "id"}, {Name: "input"}, {Name: "output"}, {Name: "triggers_replace"}})
	planned := values.With(side("after"), "output", cty.DynamicVal)
	d := read(t, string(text))
	if c := d.Compare(s, &plan.Change{Action: terraform.ActionUpdate, Prior: side("before"), Planned: planned}); !c.Same() {
		t.Errorf("%+v", c)
	}
	want, got := values.ToJSON(side("before").GetAttr("input")).(map[string]any), d.Prior(s, planned)["input"].(map[string]any)
	// The plan says only that this one's spacing changes.
	if got["w"] == `{"a":1}` || !jsonv.Equal(document.(map[string]any)["after"].(map[string]any)["id"], d.Prior(s, planned)["id"]) {
		t.Errorf("got %v", got)
	}
	got["w"] = want["w"]
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func everyShape() *schema.Object {
	element := schema.NewObject([]*schema.Attribute{{Name: "key", Type: cty.String}, {Name: "list", Type: cty.List(cty.String)}})
	return schema.NewObject([]*schema.Attribute{
		{Name: "text", Type: cty.String}, {Name: "number", Type: cty.Number}, {Name: "list", Type: cty.List(cty.String)},
		{Name: "set", Type: cty.Set(cty.String)}, {Name: "map", Type: cty.Map(cty.String)},
		{Name: "one", Nested: element, Nesting: schema.Single}, {Name: "objects", Nested: element, Nesting: schema.List},
		{Name: "tags", Nested: element, Nesting: schema.Set}, {Name: "by_name", Nested: element, Nesting: schema.Map},
	})
}

func randomValue(r *rand.Rand, t cty.Type) cty.Value {
	texts := []string{"a", "b", "c", "d", "a -> b", `"] # forces replacement`, `{"a":[1,2]}`, `{"a":[1,3],"b":"c"}`, "one\n- two\n", "one\nthree\n"}
	switch {
	case t == cty.String:
		return cty.StringVal(texts[r.IntN(len(texts))])
	case t == cty.Number:
		return cty.NumberIntVal(r.Int64N(5) - 2)
	case t.IsObjectType():
		members := map[string]cty.Value{}
		for _, name := range jsonv.Keys(t.AttributeTypes()) {
			members[name] = randomValue(r, t.AttributeType(name))
		}
		return cty.ObjectVal(members)
	}
	members, elements := map[string]cty.Value{}, make([]cty.Value, 1+r.IntN(6))
	for i := range elements {
		elements[i] = randomValue(r, t.ElementType())
		members[texts[r.IntN(6)]] = elements[i]
	}
	if t.IsMapType() {
		return cty.MapVal(members)
	}
	return values.Collect(t, elements)
}

// edited changes a few places of a value, so that a plan hides the rest.
func edited(r *rand.Rand, v cty.Value) cty.Value {
	return values.Map(v, func(step cty.PathStep, child cty.Value) cty.Value {
		_, isAttribute := step.(cty.GetAttrStep)
		switch roll := r.IntN(12); {
		case roll == 0:
			return randomValue(r, child.Type())
		case roll == 1 && isAttribute:
			return cty.NullVal(child.Type())
		case roll == 2 && values.IsArray(child) && child.LengthInt() > 1:
			return values.Collect(child.Type(), values.Without(values.Elements(child), r.IntN(child.LengthInt())))
		}
		return edited(r, child)
	})
}

func TestWhatIsDrawnIsReadBack(t *testing.T) {
	s, r := everyShape(), rand.New(rand.NewPCG(1, 2))
	open := 0
	for i := range 300 {
		c := &plan.Change{Action: terraform.ActionUpdate, Prior: randomValue(r, s.Type)}
		if c.Planned = edited(r, c.Prior); i%2 == 1 {
			c.Prior, c.Planned = c.Planned, c.Prior
		}
		text := Render(terraform.Address{Type: "example_thing", Name: "a"}, s, c)
		d := read(t, text)
		got := d.Compare(s, c)
		if len(got.Open) > 0 {
			open++
		}
		prior, _ := values.FromJSON(source.New("", "{}"), d.Prior(s, c.Planned), s.Type)
		if !got.Same() || len(got.Open) == 0 && !values.Equal(prior, c.Prior) {
			t.Fatalf("%s\n%+v\n%s", text, got, cmp.Diff(values.ToJSON(c.Prior), values.ToJSON(prior)))
		}
		other := *c
		if other.Prior = values.With(c.Prior, "number", cty.NumberIntVal(99)); d.Compare(s, &other).Same() {
			t.Fatalf("another prior state passes for\n%s", text)
		}
	}
	if open == 0 || open > 100 {
		t.Errorf("%d plans leave an index open", open)
	}
}

const listPlan = `  # module.m["a"].example_thing.a[0] will be updated in-place
  ~ resource "example_thing" "a" {
      ~ list = [
            # (1 unchanged element hidden)
            "b",
          - "x",
            "c",
        ]
        # (1 unchanged attribute hidden)
    }
`

func TestPlansAsPeoplePasteThem(t *testing.T) {
	s := schema.NewObject([]*schema.Attribute{{Name: "list", Type: cty.List(cty.String)}})
	planned := cty.ObjectVal(map[string]cty.Value{"list": list("a b c")})
	drift := strings.NewReplacer("will be updated in-place", "has changed", `"x"`, `"y"`).Replace(listPlan)
	for name, text := range map[string]string{
		"whole":              "Terraform will perform the following actions:\n\n" + listPlan + "\nPlan: 0 to add, 1 to change, 0 to destroy.\n",
		"after drift":        "Note: Objects have changed outside of Terraform\n\n" + drift + listPlan,
		"no indentation":     regexp.MustCompile(`(?m)^ +`).ReplaceAllString(listPlan, ""),
		"CRLF, double lines": strings.ReplaceAll(listPlan, "\n", "\r\n\r\n"),
		"no heading":         strings.SplitN(listPlan, "\n", 3)[2],
		"no end":             strings.Split(listPlan, "        ]")[0],
		"dots":               strings.Replace(listPlan, "# (1 unchanged element hidden)", "...", 1),
	} {
		d := read(t, text)
		if got := jsonv.Compact(d.Prior(s, planned)); got != `{"list":["a","b","x","c"]}` || d.Action != terraform.ActionUpdate {
			t.Errorf("%s: %s %s", name, d.Action, got)
		}
	}
	if got := read(t, listPlan).Address.String(); got != `module.m["a"].example_thing.a[0]` {
		t.Error(got)
	}
}

func TestTextThatIsNoPlan(t *testing.T) {
	for text, want := range map[string]string{
		"No changes.": "no attribute",
		strings.Replace(listPlan, `"x",`, `"x`, 1):         "does not end",
		strings.Replace(listPlan, `"x"`, `<<-EOT`, 1):      "no closing",
		"~ a = [\n" + strings.Repeat("~ [\n", 5000):        "too deeply",
		"- resource \"example_thing\" \"a\" {\n- a = 1\n}": "no change",
	} {
		if _, problem := Read(source.New("loggedPlan", text), ""); problem == nil || !strings.Contains(problem.Message, want) {
			t.Errorf("%.40q: %v, want %q", text, problem, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	s, r := everyShape(), rand.New(rand.NewPCG(3, 4))
	c := &plan.Change{Action: terraform.ActionUpdate, Prior: randomValue(r, s.Type)}
	c.Planned = edited(r, c.Prior)
	f.Add(listPlan)
	f.Add(Render(terraform.Address{Type: "example_thing", Name: "a"}, s, c))
	f.Fuzz(func(t *testing.T, text string) {
		if d, problem := Read(source.New("", text), ""); problem == nil {
			d.Compare(s, c)
			if _, valid := jsonv.Decode(jsonv.Compact([]any{d.Prior(s, c.Planned), d.Planned(s)})); !valid && len(text) < 500 {
				t.Error("the values are no JSON")
			}
		}
	})
}
