//go:build nosdk

package declared

import (
	"testing"

	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

func TestOnlyTheFrameworkRunsWithoutTheSDK(t *testing.T) {
	s := scenario.Scenario{SDK: scenario.Framework, ProviderSchema: "{}", Config: `resource "example_thing" "a" {}`}
	if r := Run(s, true); NeedsSDK(s) || r.Action != report.ActionCreate {
		t.Errorf("the framework gives %q, %v", r.Action, r.Problems)
	}
	s.SDK = scenario.SDKv2
	if r := Run(s, true); !NeedsSDK(s) || len(r.Problems) != 1 {
		t.Errorf("the legacy SDK gives %q, %v", r.Action, r.Problems)
	}
}
