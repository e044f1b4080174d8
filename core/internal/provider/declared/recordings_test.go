package declared_test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ccplay/ccplay/core/internal/dev/fixture"
	"github.com/ccplay/ccplay/core/internal/dev/recording"
	"github.com/ccplay/ccplay/core/internal/report"
)

func TestRecordings(t *testing.T) {
	plans := 0
	for _, c := range fixture.Recordings(t, "other-providers") {
		t.Run(c.Name, func(t *testing.T) {
			r := run(c.Scenario)
			if len(r.Problems) > 0 {
				t.Fatal(r.Problems)
			}
			if mismatch := recording.Mismatch(c, r); mismatch != "" {
				t.Error(mismatch)
			}
			want, _ := c.Want["planText"].(string)
			if diff := cmp.Diff(want, r.PlanText); diff != "" {
				t.Error("plan text:", diff)
			}
			if want != "" {
				plans++
			}
			hasError := slices.ContainsFunc(r.Findings, func(f report.Finding) bool { return f.Severity == report.SeverityError })
			collides := slices.Contains(codes(r), "set-collision")
			if failed := len(r.Errors) > 0; failed != hasError && (failed || !collides) {
				t.Errorf("Terraform's errors are %v, but the findings are %v", r.Errors, codes(r))
			}
		})
	}
	t.Logf("compared the text of %d plans", plans)
}

// The SDK ranges over maps, so this is not a given.
func TestRecordingsGiveTheSameBytes(t *testing.T) {
	for _, c := range fixture.Recordings(t, "other-providers") {
		first, err := json.Marshal(run(c.Scenario))
		if err != nil {
			t.Fatal(err)
		}
		for range 3 {
			if again, _ := json.Marshal(run(c.Scenario)); string(again) != string(first) {
				t.Errorf("%s varies from run to run", c.Name)
				break
			}
		}
	}
}

func codes(r *report.Report) []string {
	var all []string
	for _, f := range r.Findings {
		all = append(all, f.Code)
	}
	return all
}
