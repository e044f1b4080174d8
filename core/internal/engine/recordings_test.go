package engine

import (
	"encoding/json"
	"os"
	"slices"
	"testing"

	jsonpatch "github.com/evanphx/json-patch/v5"

	"github.com/ccplay/ccplay/core/internal/aws/catalog/local"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/dev/recording"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

var shared = New(local.Catalog())

func load(tb testing.TB, name string) []recording.Case {
	tb.Helper()
	cases, err := recording.Load("testdata/" + name + ".jsonl.gz")
	if err != nil || len(cases) == 0 {
		tb.Fatalf("%d cases in %s: %v", len(cases), name, err)
	}
	return cases
}

// namedCases gives each named case the catalog's schema, edited back to what mattered in its
// release's: release-schemas.json holds a JSON Patch for each release and type that needs one.
func namedCases(tb testing.TB) []recording.Case {
	tb.Helper()
	text, err := os.ReadFile("testdata/release-schemas.json")
	if err != nil {
		tb.Fatal(err)
	}
	var edits map[string]jsonpatch.Patch
	if err := json.Unmarshal(text, &edits); err != nil {
		tb.Fatal(err)
	}
	cases, edited := load(tb, "named"), map[string]scenario.Doc{}
	for i := range cases {
		s := &cases[i].Scenario
		key := s.Release + " " + s.Type
		if edits[key] != nil && edited[key] == "" {
			entry, problem := shared.catalog.Lookup("", s.Type)
			if problem != nil {
				tb.Fatal(problem)
			}
			if text, err = edits[key].Apply([]byte(entry.Text)); err != nil {
				tb.Fatal(key, err)
			}
			edited[key] = scenario.Doc(text)
		}
		s.Schema = edited[key]
	}
	return cases
}

func TestRecordings(t *testing.T) {
	settled, accused := 0, 0
	for _, c := range append(namedCases(t), load(t, "generated")...) {
		r := shared.Run(c.Scenario, Options{})
		if mismatch := recording.Mismatch(c, r); mismatch != "" {
			t.Errorf("%s: %s", c.Name, mismatch)
		}
		if c.Want["patchApplies"] == false && !hasError(r, "remove-order", "wrong-element", "write-only-patch") {
			t.Errorf("%s: the patch fails, and no error names the cause: %v", c.Name, codes(r))
		}
		if c.Want["nextAction"] == "no-op" {
			if settled++; hasError(r, "remove-order", "wrong-element") {
				accused++
			}
		} else if r.Verdict.Status == report.StatusOK {
			t.Errorf("%s: it fails or does not settle, and the verdict is %q", c.Name, r.Verdict.Headline)
		}
	}
	if accused*50 > settled {
		t.Errorf("%d of the %d recordings that settle get an ordering error, which is over 2%%", accused, settled)
	}
}

// The page's run takes other paths than a program's, and must come to the same verdict.
func TestViewOfRecordings(t *testing.T) {
	for i, c := range append(namedCases(t), load(t, "generated")...) {
		r := shared.Run(c.Scenario, Options{View: true, Full: i%10 == 0})
		if mismatch := recording.Mismatch(c, r); mismatch != "" {
			t.Fatalf("%s: %s", c.Name, mismatch)
		}
		if !slices.ContainsFunc(r.View.Stages, func(s report.Stage) bool { return s.ID == r.Verdict.Stage }) {
			t.Errorf("%s: the verdict opens the stage %q, which the view lacks", c.Name, r.Verdict.Stage)
		}
		for _, step := range r.Steps {
			if step.Reason == "" || step.Link != "" && !slices.ContainsFunc(r.View.Links, func(l report.Link) bool { return l.Key == step.Link }) {
				t.Errorf("%s: step %+v lacks a reason, or links to nothing", c.Name, step.Operation)
			}
		}
	}
}

func TestProviderSchemas(t *testing.T) {
	for _, c := range load(t, "provider-schemas") {
		r := shared.Run(c.Scenario, Options{})
		got, _ := jsonv.Decode(string(r.ProviderSchema))
		block, _ := jsonv.Get(got, jsonv.Path{"block", "attributes"})
		want, _ := jsonv.Get(c.Want, jsonv.Path{"providerSchema", "block", "attributes"})
		if r.ResourceType != c.Want["resourceType"] || !jsonv.Equal(block, want) {
			t.Errorf("%s: got %s\n%s\nwant\n%s", c.Name, r.ResourceType, jsonv.Compact(block), jsonv.Compact(want))
		}
	}
}

func TestEveryCatalogSchemaGeneratesOrSaysWhyNot(t *testing.T) {
	types := shared.catalog.Types()
	if len(types) < 1395 {
		t.Fatalf("the catalog has %d types", len(types))
	}
	for _, cloudType := range types {
		for _, release := range []string{"0.52.0", ""} {
			r := shared.Run(scenario.Scenario{Type: cloudType, Release: release}, Options{})
			if generated := r.ProviderSchema != nil; generated == hasError(r, "cannot-generate") || !generated && r.Findings[0].Place.Schema == nil {
				t.Errorf("%s in %q: %+v", cloudType, release, r.Verdict)
			}
		}
	}
}

func hasError(r *report.Report, codes ...string) bool {
	return slices.ContainsFunc(r.Findings, func(f report.Finding) bool { return isError(f) && slices.Contains(codes, f.Code) })
}

// codes lists a report's findings as "severity code".
func codes(r *report.Report) []string {
	var all []string
	for _, f := range r.Findings {
		all = append(all, string(f.Severity)+" "+f.Code)
	}
	return all
}
