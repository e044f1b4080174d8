package anyprovider

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/ccplay/ccplay/core/internal/dev/fixture"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform/consistency"
)

func logged(sentences ...string) string {
	for i, sentence := range sentences {
		sentences[i] = "Provider produced inconsistent result after apply\n\nWhen applying changes to module.m[\"a\"].sample_thing.test, " +
			`provider "provider[\"registry.terraform.io/acme/sample\"]" produced an unexpected new value: ` + sentence +
			" This is a bug in the provider, which should be reported in the provider's own issue tracker."
	}
	return strings.Join(sentences, "\n\n")
}

// explained returns the scenario that Explain makes, and the sentences that running it gives.
func explained(t *testing.T, s scenario.Scenario) (scenario.Scenario, *engine.Result, []string) {
	t.Helper()
	e := engine.New(fixture.Catalog)
	out, advice := Explain(e, s)
	r := e.Run(out, engine.Options{Full: true})
	var sentences []string
	for _, err := range r.Errors {
		sentences = append(sentences, consistency.Sentences(err.Detail)...)
	}
	if advice != nil || !fixture.HasError(r.Report, "inconsistent-result") || slices.Contains(fixture.Codes(r.Report), "warning unconfirmed-error") {
		t.Errorf("advice %q and findings %v for\n%s", advice, fixture.Codes(r.Report), out.File())
	}
	return out, r, sentences
}

// Each recorded error must come back word for word: alone, beside the real config, and beside the real
// schema too.
func TestRecordedErrorsComeBack(t *testing.T) {
	tried := 0
	for _, c := range fixture.Recordings(t, "other-providers") {
		errs, _ := c.Want["errors"].([]any)
		var texts []string
		for _, e := range errs {
			summary, detail := e.(map[string]any)["summary"].(string), e.(map[string]any)["detail"].(string)
			if strings.Contains(summary, "inconsistent result") {
				detail = strings.Replace(logged(detail), `module.m["a"].sample_thing.test`, addressOf(c.Scenario.Config), 1)
			}
			texts = append(texts, detail)
		}
		text := strings.Join(texts, "\n\n")
		if !Recognises(text) {
			continue
		}
		tried++
		for name, s := range map[string]scenario.Scenario{
			"alone":  {LoggedError: text},
			"config": {LoggedError: text, Config: c.Scenario.Config},
			"schema": {LoggedError: text, ProviderSchema: c.Scenario.ProviderSchema},
			"both":   {LoggedError: text, Config: c.Scenario.Config, ProviderSchema: c.Scenario.ProviderSchema},
		} {
			t.Run(c.Name+"/"+name, func(t *testing.T) {
				out, _, got := explained(t, s)
				want := consistency.Sentences(text)
				slices.Sort(want)
				if slices.Sort(got); !slices.Equal(got, want) {
					t.Errorf("got %q, want %q, from\n%s", got, want, out.File())
				}
				if out.SDK != c.Scenario.SDK || s.Config != "" && out.Config != s.Config {
					t.Errorf("the SDK or the config is not the real one:\n%s", out.File())
				}
			})
		}
	}
	if tried < 40 {
		t.Errorf("only %d recordings have such an error", tried)
	}
}

func addressOf(config string) string {
	_, block, _ := strings.Cut(config, "resource ")
	labels := strings.Split(block, `"`)
	return labels[1] + "." + labels[3]
}

func TestSentencesThatNoRecordingHas(t *testing.T) {
	const object = `cty.ObjectVal(map[string]cty.Value{"id":cty.UnknownVal(cty.String).RefineNotNull(), "on":cty.False, ` +
		`"sub":cty.ListValEmpty(cty.Object(map[string]cty.Type{"a":cty.Set(cty.Number)})), "tags":cty.NullVal(cty.Map(cty.String))})`
	for _, sentence := range []string{
		`.a.b[2].c["x.y/z"].d: was cty.StringVal("q \"r\"\n${s}: é"), but now cty.StringVal("").`,
		`.size: was cty.MustParseNumberVal("0.1"), but now cty.NumberFloatVal(0.10000000149011612).`,
		`.size: was cty.NumberIntVal(1.073741824e+09), but now cty.NumberIntVal(-1).`,
		`.rule: planned set element ` + object + ` does not correlate with any element in actual.`,
		`.rule[0].inner: was ` + object + `, but now null.`,
		`.items: was null, but now cty.ListVal([]cty.Value{cty.SetVal([]cty.Value{cty.True})}).`,
		`.body: was cty.TupleVal([]cty.Value{cty.True, cty.StringVal("a")}), but now null.`,
		`.a[0].b[1].c: block count changed from 0 to 3.`,
		`.a[0].b: was present, but now absent.`,
		`.a[1].secret: inconsistent values for sensitive attribute.`,
		`.members: length changed from 2 to 4.`,
		`.members: new element 3 has appeared.`,
		`.members["k"]: element 2 has vanished.`,
		`.body: wrong final value type: tuple required.`,
		`.body: wrong final value type: attribute "spec": attribute "kind": string required.`,
		`.body: wrong final value type: attribute "spec": attributes "a", "b", and "c" are required.`,
		`.body: wrong final value type: attribute "x" is required.`,
		`.body: wrong final value type: incorrect object attributes.`,
		`Root resource was present, but now absent.`,
	} {
		t.Run(fmt.Sprintf("%.50s", sentence), func(t *testing.T) {
			text := logged(sentence)
			if out, _, got := explained(t, scenario.Scenario{LoggedError: text}); len(got) != 1 || !consistency.Covers(got, consistency.Sentences(text)) {
				t.Errorf("got %q from\n%s", got, out.File())
			}
		})
	}
}

func thing(body string) string { return "resource \"sample_thing\" \"test\" {\n" + body + "\n}\n" }

func TestTheUsersConfigRunsAsItIs(t *testing.T) {
	const rest = "name = \"n\"\ntags = { \"a/b\" = 1, c = \"d\" }\nmixed = [1, [2]]\nids = var.ids\ntimeouts {\ncreate = \"1m\"\n}\n"
	for body, c := range map[string]struct{ sentence, values string }{
		`role = other_role.r.arn`:    {`.role: was cty.StringVal("ARN"), but now cty.StringVal("arn").`, `"other_role.r.arn": "ARN"`},
		`url = "https://${var.h}/x"`: {`.url: was cty.StringVal("https://H/x"), but now cty.StringVal("https://h/x").`, `"var.h": "H"`},
		`port = var.port`:            {`.port: was cty.NumberIntVal(80), but now cty.NumberIntVal(81).`, `"var.port": 80`},
		`groups = ["a", other_g.g.id]`: {
			`.groups: planned set element cty.StringVal("g-1") does not correlate with any element in actual.`, `"other_g.g.id": "g-1"`,
		},
		"rule {\nport = 1\n}\nrule {\nport = 2\n}": {
			`.rule: planned set element cty.ObjectVal(map[string]cty.Value{"id":cty.UnknownVal(cty.String), "inner":cty.ListValEmpty(cty.Object(map[string]cty.Type{"a":cty.String})), ` +
				`"note":cty.NullVal(cty.String), "port":cty.NumberIntVal(2)}) does not correlate with any element in actual.`, "",
		},
		"spec {\nsize = 1\n}":            {`.spec.zone: was null, but now cty.StringVal("z").`, ""},
		"spec = { size = 1 }":            {`.spec.updated: was cty.StringVal("monday"), but now cty.StringVal("tuesday").`, ""},
		`policy = jsonencode({ a = 1 })`: {`.policy: was cty.StringVal("{\"a\":1}"), but now cty.StringVal("{ \"a\":  1 }").`, ""},
		`password = var.password`:        {`.password: inconsistent values for sensitive attribute.`, ""},
		`zones = ["a"]`:                  {`.zones: new element 3 has appeared.`, ""},
	} {
		t.Run(body, func(t *testing.T) {
			given := thing(rest + body)
			if out, _, _ := explained(t, scenario.Scenario{Config: given, LoggedError: logged(c.sentence)}); out.Config != given || !strings.Contains(string(out.Values), c.values) {
				t.Errorf("got\n%s", out.File())
			}
		})
	}
}

func TestAConfigThatContradictsTheErrorIsKept(t *testing.T) {
	given := scenario.Scenario{Config: thing(`name = "edited"`), LoggedError: logged(`.name: was cty.StringVal("A"), but now cty.StringVal("a").`)}
	out, r, _ := explained(t, given)
	if !strings.HasPrefix(out.Config, given.Config) || r.Resource != "sample_thing."+standInName {
		t.Errorf("got\n%s", out.File())
	}
	if again, _, _ := explained(t, out); len(out.Changes(again)) > 0 {
		t.Errorf("a second search changes %v", out.Changes(again))
	}
	if left := given.Changes(Forget(out)); len(left) > 0 {
		t.Errorf("forgetting leaves %v", left)
	}
}

func TestWhatDoesNotFitNeverPasses(t *testing.T) {
	text := logged(`.name: was cty.StringVal("A"), but now cty.StringVal("a").`)
	for want, s := range map[string]scenario.Scenario{
		"No scenario gives": {SDK: scenario.SDKv2, LoggedError: text},
		"has no `name`":     {ProviderSchema: `{"attributes": {"other": {"type": "string", "optional": true}}}`, Config: thing(""), LoggedError: text},
		"create succeeds":   {Result: `{"name": "A"}`, Config: thing(`name = "A"`), LoggedError: text},
		"cannot read":       {LoggedError: logged(`.name: was cty.StringVal("A...`)},
	} {
		e := engine.New(fixture.Catalog)
		out, advice := Explain(e, s)
		if r := e.Run(out, engine.Options{}); !strings.Contains(strings.Join(advice, " "), want) || r.Verdict.Status == "ok" {
			t.Errorf("want %q, got %q and %+v", want, advice, r.Verdict)
		}
	}
}

func TestFixes(t *testing.T) {
	for sentence, want := range map[string]string{
		`.a: was cty.StringVal("A"), but now cty.StringVal("a").`:                      "letter case",
		`.a: was cty.StringVal("{\"a\": 1}"), but now cty.StringVal("{\"a\":1}").`:     "as JSON",
		`.a: was cty.StringVal("key\n"), but now cty.StringVal("key").`:                "white space",
		`.a: was null, but now cty.NumberIntVal(30).`:                                  "Mark `a` as computed",
		`.a: was cty.MapValEmpty(cty.String), but now null.`:                           "Configure what the API returns",
		`.a: actual set element cty.True does not correlate with any element in plan.`: "store what it planned",
	} {
		_, r, _ := explained(t, scenario.Scenario{LoggedError: logged(sentence)})
		if got := fmt.Sprint(r.Findings[0].Remedies); !strings.Contains(got, want) {
			t.Errorf("%s: want a proven fix with %q, got %s", sentence, want, got)
		}
	}
}

func FuzzExplain(f *testing.F) {
	f.Add(`.a[0].b: was cty.SetVal([]cty.Value{cty.NullVal(cty.Tuple([]cty.Type{cty.Bool}))}), but now null.`, `.a: element "k" has vanished.`)
	f.Add(`.a: block count changed from 2 to 1.`, `.a[1]: length changed from 1 to 2.`)
	e := engine.New(fixture.Catalog)
	f.Fuzz(func(t *testing.T, a, b string) {
		out, advice := Explain(e, scenario.Scenario{LoggedError: logged(a, b)})
		if r := e.Run(out, engine.Options{Quick: true}); r.Fault != nil || advice == nil && len(r.Errors) == 0 {
			t.Errorf("got %+v from\n%s", r.Verdict, out.File())
		}
	})
}
