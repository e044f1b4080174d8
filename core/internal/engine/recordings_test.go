package engine_test

import (
	"slices"
	"testing"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/dev/fixture"
	"github.com/ccplay/ccplay/core/internal/dev/recording"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/page"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

var shared = engine.New(fixture.Catalog)

// settleWithWrongValues names the recordings whose next plan is empty although the patch hit the
// wrong element.
var settleWithWrongValues []string

func TestRecordings(t *testing.T) {
	var accused []string
	for _, c := range append(fixture.Named(t), fixture.Recordings(t, "generated")...) {
		r := shared.Run(c.Scenario, engine.Options{}).Report
		if mismatch := recording.Mismatch(c, r); mismatch != "" {
			t.Errorf("%s: %s", c.Name, mismatch)
		}
		if c.Want["patchApplies"] == false && !fixture.HasError(r, "remove-order", "wrong-element", "write-only-patch") {
			t.Errorf("%s: the patch fails, and no error names the cause: %v", c.Name, fixture.Codes(r))
		}
		if c.Want["nextAction"] == "no-op" {
			if fixture.HasError(r, "remove-order", "wrong-element") {
				accused = append(accused, c.Name)
			}
		} else if r.Verdict.Status == report.StatusOK {
			t.Errorf("%s: it fails or does not settle, and the verdict is %q", c.Name, r.Verdict.Headline)
		}
	}
	if !slices.Equal(accused, settleWithWrongValues) {
		t.Errorf("these recordings settle and get an ordering error: %q", accused)
	}
}

// The page's run takes other paths than a program's, and must come to the same verdict.
func TestViewOfRecordings(t *testing.T) {
	for i, c := range append(fixture.Named(t), fixture.Recordings(t, "generated")...) {
		r := page.Run(shared, c.Scenario, i%10 == 0)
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
	for _, c := range fixture.Recordings(t, "provider-schemas") {
		r := shared.Run(c.Scenario, engine.Options{}).Report
		got, _ := jsonv.Decode(string(r.ProviderSchema))
		block, _ := jsonv.Get(got, jsonv.Path{"block", "attributes"})
		want, _ := jsonv.Get(c.Want, jsonv.Path{"providerSchema", "block", "attributes"})
		if r.ResourceType != c.Want["resourceType"] || !jsonv.Equal(block, want) {
			t.Errorf("%s: got %s\n%s\nwant\n%s", c.Name, r.ResourceType, jsonv.Compact(block), jsonv.Compact(want))
		}
	}
}

func TestEveryCatalogSchemaGeneratesOrSaysWhyNot(t *testing.T) {
	types := fixture.Catalog.Types("")
	if len(types) < 1395 {
		t.Fatalf("the catalog has %d types", len(types))
	}
	for _, cloudType := range types {
		entry, _ := fixture.Catalog.Newest(cloudType)
		for _, release := range []string{"0.52.0", ""} {
			r := shared.Run(scenario.Scenario{Schema: scenario.Doc(entry.Text), Release: release}, engine.Options{}).Report
			if generated := r.ProviderSchema != nil; generated == fixture.HasError(r, "cannot-generate") || !generated && r.Findings[0].Place.Schema == nil {
				t.Errorf("%s in %q: %+v", cloudType, release, r.Verdict)
			}
		}
	}
}
