package engine_test

import (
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
