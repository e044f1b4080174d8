package engine_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/ccplay/ccplay/core/internal/dev/fixture"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

func TestALiveModelThatBeforeHasLeftBehindIsSaidToBePinned(t *testing.T) {
	s := fixture.Example(t, "tags-remove-three")
	for _, c := range []struct {
		name, before string
		pinned       bool
	}{
		{"only in another order", s.Before, false},
		{"a changed value", strings.Replace(s.Before, "atlas", "zeus", 1), true},
		{"a tag fewer", strings.Replace(s.Before, `{ key = "Project", value = "atlas" },`, "", 1), true},
		{"a value that is not known", strings.Replace(s.Before, `"atlas"`, "var.project", 1), false},
	} {
		r := shared.Run(s.With(map[string]string{"before": c.before}), engine.Options{Quick: true})
		pinned := slices.ContainsFunc(r.Assumptions, func(a report.Assumption) bool {
			return a.Input == "live" && strings.Contains(a.Text, "pinned") && strings.Contains(a.Text, "`tags`")
		})
		if pinned != c.pinned {
			t.Errorf("%s: got %+v", c.name, r.Assumptions)
		}
	}
}

func TestADirectoryCountsAsTheInputThatItStandsFor(t *testing.T) {
	files := scenario.Files{"live/main.tf": `resource "awscc_sqs_queue" "q" {}`}
	r := shared.Run(scenario.Scenario{Files: files, BeforeFiles: files, Root: "live"}, engine.Options{Quick: true})
	if !slices.Equal(r.Inputs, []string{"config", "before"}) {
		t.Errorf("got %v", r.Inputs)
	}
}
