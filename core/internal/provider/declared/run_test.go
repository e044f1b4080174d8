package declared_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/dev/fixture"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/page"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform"
)

func run(s scenario.Scenario) *report.Report { return page.Run(engine.New(fixture.Catalog), s, true) }

func onlyFinding(t *testing.T, r *report.Report, code string) report.Finding {
	t.Helper()
	if !slices.Equal(codes(r), []string{code}) {
		t.Fatalf("findings are %v and problems %v, want %s", codes(r), r.Problems, code)
	}
	return r.Findings[0]
}

// cures lists the remedies after which a rerun has nothing to report.
func cures(s scenario.Scenario, f report.Finding) []string {
	var labels []string
	for _, remedy := range f.Remedies {
		if r := run(s.With(remedy.Set)); len(r.Problems)+len(r.Findings) == 0 && r.NextAction == terraform.ActionNone {
			labels = append(labels, remedy.Label)
		}
	}
	return labels
}

func expect(t *testing.T, want, got any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestAddedMapKeysAreShownAndCured(t *testing.T) {
	s := fixture.Example(t, "map-keys-added")
	f := onlyFinding(t, run(s), "inconsistent-result")
	expect(t, report.Difference{
		Path: `permissions["view_roles"]`, Right: "false",
		Note: "A map that is known in the plan must keep exactly its keys.", Quote: `.permissions: new element "view_roles" has appeared.`,
	}, f.Comparison.Rows[1])
	expect(t, []int{4, 5}, []int{f.Place.Config.Line, f.Place.Schema.Line})
	expect(t, []string{"Configure what the API returns", "Have the provider store only the configured keys"}, cures(s, f))
}

func TestSetNoiseIsPairedAndCured(t *testing.T) {
	s := fixture.Example(t, "set-noise")
	r := run(s)
	f := onlyFinding(t, r, "null-vs-empty")
	expect(t, "2 untouched elements of `access` are shown as removed and added, which is cosmetic", f.Title)
	var rows []string
	for _, row := range f.Comparison.Rows {
		rows = append(rows, row.Path+" "+row.Left+" "+row.Right)
	}
	expect(t, []string{
		`access[{ domain = "example.com", role = "READER" }].group_by_email "" null`,
		`access[{ domain = "example.com", role = "READER" }].user_by_email "" null`,
		`access[{ role = "OWNER", user_by_email = "owner@example.com" }].domain "" null`,
		`access[{ role = "OWNER", user_by_email = "owner@example.com" }].group_by_email "" null`,
	}, rows)
	expect(t, []string{"Write `\"\"` for the unused strings", "Give the strings the default `\"\"`", "Declare `access` as a list"}, cures(s, f))

	pinned := run(s.With(map[string]string{"before": "", "state": r.View.Derived["state"], "result": r.View.Derived["result"]}))
	expect(t, r.PlanText, pinned.PlanText)
	expect(t, r.NewState, pinned.NewState)
}

func TestCollisionIsTracedOnBothVersions(t *testing.T) {
	s := fixture.Example(t, "set-collision")
	r := run(s)
	f := onlyFinding(t, r, "set-collision")
	expect(t, []string{"Switch to SDK v2", "Declare `node` as a list", "Hash every attribute"}, cures(s, f))
	var stages []string
	for _, stage := range r.View.Stages {
		stages = append(stages, stage.ID+":"+string(stage.Status))
	}
	expect(t, []string{"names:ok", "config:ok", "plan:ok", "apply:ok", "hashes:error", "result:ok", "next:ok"}, stages)
	versions := r.View.Stages[4].Sections[0].Set.Versions
	expect(t, []int{1, 3}, []int{versions[0].Kept, versions[1].Kept})
	expect(t, report.Insertion{Collides: 0, Summary: "Element 2 has the hash of element 1, so it is lost."}, versions[0].Insertions[1])
	expect(t, "address:10.0.0.2;ready:0;", versions[1].Insertions[1].Text)
}

func block(body string) string { return "resource \"example_thing\" \"a\" {\n" + body + "\n}\n" }

func setOf(attributes string) scenario.Doc {
	return scenario.Doc(`{"block_types": {"rule": {"nesting_mode": "set", "block": {"attributes": {` + attributes + `}}}}}`)
}

func TestCauses(t *testing.T) {
	const text = `"a": {"type": "string", "optional": true}`
	recorded := map[string]scenario.Scenario{}
	for _, c := range fixture.Recordings(t, "other-providers") {
		recorded[c.Name] = c.Scenario
	}
	for _, test := range []struct {
		scenario    scenario.Scenario
		code, cause string
	}{
		{fixture.Example(t, "set-collision-empty-set"), "provider-crash", "An element of `node` has no attributes"},
		{fixture.Example(t, "set-collision-mixed-block"), "set-collision", "differ only in computed values, in `address`"},
		{fixture.Example(t, "set-collision-delimiter"), "set-collision", "escapes nothing"},
		{fixture.Example(t, "set-collision-update"), "inconsistent-result", "wholly known in the plan"},
		{fixture.Example(t, "map-keys-plan-modifier"), "inconsistent-result", "`permissions` is configured"},
		{fixture.Example(t, "set-collision").With(map[string]string{"behaviors": `{"node": {"hashKeys": ["ready"]}}`}), "set-collision", "own hash function"},
		{fixture.Example(t, "set-collision").With(map[string]string{"result": "null"}), "inconsistent-result", "returned no resource"},
		{recorded["sdk-set-optional-computed-and-empty-perpetual-diff"], "null-vs-empty", "gives it a new hash"},
		{recorded["set-noise-framework-with-legacy-state"], "null-vs-empty", "when the legacy SDK wrote the state"},
		{recorded["fw-default-inside-set-with-computed"], "perpetual-diff", "lets the default overwrite"},
		{recorded["fw-nested-optional-computed-removed"], "perpetual-diff", "that is not computed"},
		{recorded["sdk-computed-never-set"], "perpetual-diff", "never sets"},
		{recorded["fw-replace-caused-by-unknown"], "needless-replacement", "unknown counts as changed"},
		{
			scenario.Scenario{SDK: scenario.SDKv2, ProviderSchema: setOf(text), Config: block("rule { a = \"plumless\" }\nrule { a = \"buckeroo\" }")},
			"set-collision", "two different texts",
		},
		{
			scenario.Scenario{SDK: scenario.SDKv2, ProviderSchema: setOf(`"a": {"type": "map(bool)", "optional": true}`), Config: block("rule { a = { b = true } }")},
			"provider-crash", "map of bools inside the set `rule`",
		},
	} {
		t.Run(test.cause, func(t *testing.T) {
			if f := onlyFinding(t, run(test.scenario), test.code); !strings.Contains(f.Cause, test.cause) {
				t.Errorf("the cause is %q", f.Cause)
			}
		})
	}
}

func TestCorrectConfigsHaveNoFindings(t *testing.T) {
	const printed = `{"format_version": "1.0", "provider_schemas": {"example": {"resource_schemas": {"example_other": {"block": {}}, "example_thing": {"block": {
		"attributes": {"id": {"type": "string", "optional": true, "computed": true}, "size": {"type": "number", "optional": true},
			"zones": {"type": ["set", "string"], "computed": true}, "routes": {"type": ["set", ["object", {"to": "string"}]], "optional": true}},
		"block_types": {"timeouts": {"nesting_mode": "single", "block": {"attributes": {"create": {"type": "string", "optional": true}}}}}}}}}}}`
	for _, sdk := range []string{scenario.Framework, scenario.SDKv2, scenario.SDKv1} {
		s := scenario.Scenario{
			SDK: sdk, ProviderSchema: printed, Behaviors: `{"size": {"float": true}}`, Before: block("size = 1"),
			Config: "resource \"unrelated_thing\" \"b\" {}\n" + block("size = 1.5\nroutes = [{ to = \"a\" }, { to = \"b\" }]\ntimeouts { create = \"5m\" }"),
		}
		r := run(s)
		if len(r.Problems)+len(r.Findings) > 0 || r.Action != terraform.ActionUpdate || r.NextAction != terraform.ActionNone {
			t.Errorf("%s: %s then %s, problems %v, findings %v", sdk, r.Action, r.NextAction, r.Problems, r.Findings)
		}
		size, _ := jsonv.Get(r.NewState, jsonv.Path{"size"})
		expect(t, "1.5", jsonv.Compact(size))
		expect(t, []string{"example_other", "example_thing"}, engine.New(fixture.Catalog).Types(s))
	}
}

func TestSchemaAloneGivesHazardsAndAStarter(t *testing.T) {
	s := fixture.Example(t, "set-noise").With(map[string]string{"config": "", "before": ""})
	view := run(s).View
	expect(t, "access", view.Stages[0].Sections[0].Notes[0].Path)
	s.Config = view.Derived["config"]
	if r := run(s); r.Action != terraform.ActionCreate || len(r.Findings) > 0 {
		t.Errorf("%s gives %s, %v, %v", s.Config, r.Action, r.Problems, r.Findings)
	}
}

func TestBadInputIsLocated(t *testing.T) {
	for _, test := range []struct{ field, text, want string }{
		{"state", `{"version": 4, "resources": []}`, "state:1 `state` has none of the schema's attributes."},
		{"state", `{"name": "a"}`, "state:1 `state` has no `id`"},
		{"state", `[1]`, "state:1 `state` must be a JSON object"},
		{"result", "{\"node\": [\n{\"adress\": \"a\"}]}", "result:2 `result` has `adress`, which is not in the provider schema. Did you mean `address`?"},
		{"result", "{\n\"node\": 3}", "result:2 `result/node` is `3`"},
		{"before", "resource \"example_cluster\" \"main\" {\n}", "before:1 `before` cannot have been applied. Missing required argument"},
		{"providerSchema", `{"resource_schemas": {"example_clusters": {"block": {}}}}`, "config:1 `providerSchema` has no resource type `example_cluster`. Did you mean `example_clusters`?"},
	} {
		r := run(fixture.Example(t, "set-collision").With(map[string]string{test.field: test.text}))
		if len(r.Problems) != 1 || r.Problems[0].Range == nil {
			t.Fatalf("%s: problems are %v", test.text, r.Problems)
		}
		p := &r.Problems[0]
		if got := fmt.Sprintf("%s:%d %s", p.Range.Input, p.Range.Line, p.Error()); !strings.HasPrefix(got, test.want) {
			t.Errorf("got  %s\nwant %s", got, test.want)
		}
	}
}

// Every recorded config and result, on every SDK and against its neighbour's state.
func TestMixedScenariosNeverFailSilently(t *testing.T) {
	cases := fixture.Recordings(t, "other-providers")
	for i, c := range cases {
		for j, sdk := range []string{scenario.Framework, scenario.SDKv2, scenario.SDKv1} {
			s, other := c.Scenario, cases[(i+j+1)%len(cases)].Scenario
			s.SDK, s.State, s.Before = sdk, other.State, s.Config
			checkReport(t, s)
		}
	}
}

func checkReport(t *testing.T, s scenario.Scenario) {
	t.Helper()
	r := run(s)
	if len(r.Errors) > 0 && (len(r.Findings) == 0 || r.Findings[0].Severity != report.SeverityError) {
		t.Errorf("errors %v have no finding in %s", r.Errors, s.File())
	}
}

func FuzzRun(f *testing.F) {
	for i, c := range fixture.Recordings(f, "other-providers") {
		if s := c.Scenario; i%10 == 0 {
			f.Add(uint8(i%3), s.Config, string(s.ProviderSchema), string(s.Behaviors), string(s.State), string(s.Result))
		}
	}
	f.Fuzz(func(t *testing.T, sdk uint8, config, providerSchema, behaviors, state, result string) {
		s, problem := scenario.Scenario{
			SDK: []string{scenario.Framework, scenario.SDKv2, scenario.SDKv1}[sdk%3], Config: config,
			ProviderSchema: scenario.Doc(providerSchema), Behaviors: scenario.Doc(behaviors), State: scenario.Doc(state), Result: scenario.Doc(result),
		}.Clean()
		if problem == nil {
			checkReport(t, s)
		}
	})
}

func BenchmarkSetOfBlocks(b *testing.B) {
	for _, sdk := range []string{scenario.Framework, scenario.SDKv2} {
		for _, size := range []int{10, 100, 300} {
			rules := func(last string) (text string) {
				for i := range size - 1 {
					text += fmt.Sprintf("rule { a = \"%d\" }\n", i)
				}
				return block(text + "rule { a = \"" + last + "\" }")
			}
			s := scenario.Scenario{
				SDK: sdk, Before: rules("old"), Config: rules("new"),
				ProviderSchema: setOf(`"a": {"type": "string", "optional": true}, "b": {"type": "string", "optional": true}`),
			}
			b.Run(fmt.Sprint(sdk, "/", size), func(b *testing.B) {
				for b.Loop() {
					run(s)
				}
			})
		}
	}
}
