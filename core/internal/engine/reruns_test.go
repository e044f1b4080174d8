package engine_test

import (
	"encoding/json"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ccplay/ccplay/core/internal/dev/fixture"
	"github.com/ccplay/ccplay/core/internal/engine"
)

func TestReleasesThatShareARunWouldHaveGivenTheSame(t *testing.T) {
	exhaustive := engine.New(fixture.Catalog).RunEveryRelease()
	for i, c := range append(fixture.Named(t), fixture.Recordings(t, "generated")...) {
		if i%7 != 0 {
			continue
		}
		o := engine.Options{Full: true, NoSchema: true, NoDocuments: true}
		got, want := shared.Run(c.Scenario, o), exhaustive.Run(c.Scenario, o)
		if diff := cmp.Diff([]any{want.Releases, want.Findings}, []any{got.Releases, got.Findings}); diff != "" {
			t.Errorf("%s: %s", c.Name, diff)
		}
	}
}

func TestAnEditGivesWhatAFreshEngineWould(t *testing.T) {
	for _, c := range fixture.Named(t) {
		if c.Scenario.Before == "" || c.Scenario.SDK != "" {
			continue
		}
		o := engine.Options{Quick: true, NoSchema: true}
		typing, unchanged := engine.New(fixture.Catalog), c.Scenario
		unchanged.Config = unchanged.Before
		typing.Run(unchanged, o)
		typing.Run(c.Scenario, o)
		got, _ := json.Marshal(typing.Run(c.Scenario, o).Report)
		want, _ := json.Marshal(engine.New(fixture.Catalog).Run(c.Scenario, o).Report)
		if diff := cmp.Diff(string(want), string(got)); diff != "" {
			t.Errorf("%s: %s", c.Name, diff)
		}
	}
}
