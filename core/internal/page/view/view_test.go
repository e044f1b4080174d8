package view_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/dev/fixture"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/page/view"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

var (
	shared = engine.New(fixture.Catalog)
	quick  = engine.Options{Quick: true, NoSchema: true, NoDocuments: true}
)

func draw(t *testing.T, s scenario.Scenario, at *scenario.Position) *report.Report {
	t.Helper()
	r := shared.Run(s, quick)
	if len(r.Problems) > 0 {
		t.Fatal(r.Problems)
	}
	r.View = view.DrawAt(r.Trace, r.Report, s, at)
	return r.Report
}

func stage(r *report.Report, id string) report.Stage {
	if i := slices.IndexFunc(r.View.Stages, func(s report.Stage) bool { return s.ID == id }); i >= 0 {
		return r.View.Stages[i]
	}
	return report.Stage{}
}

func examples(t *testing.T) map[string]scenario.Scenario {
	t.Helper()
	files, _ := filepath.Glob(fixture.Path("examples/*/example.json")) // The pattern is valid.
	all := map[string]scenario.Scenario{}
	for _, file := range files {
		name := filepath.Base(filepath.Dir(file))
		all[name] = fixture.Example(t, name)
	}
	return all
}

// tags writes a bucket with n tags, less each whose number is a multiple of without.
func tags(n, without int) string {
	var lines strings.Builder
	for i := range n {
		if without == 0 || i%without != 0 {
			fmt.Fprintf(&lines, "    { key = \"key-%d\", value = \"value-%d\" },\n", i, i)
		}
	}
	return fixture.Bucket("tags = [\n" + lines.String() + "  ]")
}

func TestAPartialViewAgreesWithTheWhole(t *testing.T) {
	samePath := cmp.Comparer(cty.Path.Equals)
	for name, s := range examples(t) {
		r := shared.Run(s, quick)
		whole := view.Draw(r.Trace, r.Report, s)
		for _, shown := range whole.Stages {
			part := view.DrawAt(r.Trace, r.Report, s, &scenario.Position{Stage: shown.ID})
			for i, got := range part.Stages {
				want := whole.Stages[i]
				if got.Status != want.Status || (got.ID == shown.ID || !got.Pending) && !cmp.Equal(got, want, samePath) {
					t.Errorf("%s at %s: %s differs: %s", name, shown.ID, got.ID, cmp.Diff(want, got, samePath))
				}
			}
		}
	}
}

func TestAPartialViewOfALargeResourceIsSmall(t *testing.T) {
	r := draw(t, scenario.Scenario{Before: tags(1000, 0), Config: tags(1000, 10)}, &scenario.Position{Stage: report.StagePatch})
	if text, _ := json.Marshal(r.View); len(text) > 100_000 || r.View.Live == nil {
		t.Errorf("%d bytes, with the live model: %t", len(text), r.View.Live != nil)
	}
}

func TestNoTicksFollowARefusedRequest(t *testing.T) {
	for name, want := range map[string]string{
		"key-schema-map":        "error/skipped/skipped/skipped",
		"key-schema-json-snake": "error/skipped/skipped/skipped",
		"tags-remove-three":     "ok/error/skipped/skipped",
		"live-invalid":          "ok/error/skipped/skipped",
		"key-schema-json":       "ok/skipped/ok/ok",
	} {
		r, got := draw(t, fixture.Example(t, name), nil), []string(nil)
		for _, id := range []string{report.StageDesired, report.StagePatch, report.StageResult, report.StageNext} {
			got = append(got, string(stage(r, id).Status))
		}
		if strings.Join(got, "/") != want {
			t.Errorf("%s: got %v, want %s", name, got, want)
		}
	}
}

func TestTheStepperGetsEveryDigit(t *testing.T) {
	r := draw(t, scenario.Scenario{
		Live:  `{"A": 123456789012345678, "B": "a\"123456789012345678", "C": 1.5}`,
		Patch: `[{"op": "add", "path": "/D", "value": [1e300, 7]}, {"op": "copy", "from": "/A", "path": "/E"}]`,
	}, nil)
	steps := view.ForStepper(r.Steps)
	text, _ := json.Marshal([]any{r.View.Live, steps[0].Operation.Value, steps[1].Changes[0].Value})
	const want = `[{"A":{#:"123456789012345678"},"B":"a\"123456789012345678","C":1.5},[{#:"1e300"},7],{#:"123456789012345678"}]`
	if got := strings.ReplaceAll(string(text), `"\u0000number"`, "#"); got != want {
		t.Errorf("got %s", got)
	}
}

// BenchmarkDraw measures the view's share of an edit: drawing it, and writing it and the steps as JSON.
func BenchmarkDraw(b *testing.B) {
	for _, n := range []int{100, 1000} {
		s := scenario.Scenario{Before: tags(n, 0), Config: tags(n, 10)}
		r := shared.Run(s, quick)
		for _, shown := range []string{"whole", report.StagePatch, report.StageDesired, report.StagePlan} {
			at := &scenario.Position{Stage: shown}
			if shown == "whole" {
				at = nil
			}
			b.Run(fmt.Sprint(n, "/", shown), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					text, err := json.Marshal([]any{view.DrawAt(r.Trace, r.Report, s, at), view.ForStepper(r.Steps)})
					if err != nil {
						b.Fatal(err)
					}
					b.ReportMetric(float64(len(text)), "bytes")
				}
			})
		}
	}
}
