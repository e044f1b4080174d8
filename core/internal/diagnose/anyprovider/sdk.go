package anyprovider

import (
	"slices"

	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

var sdks = []string{scenario.Framework, scenario.SDKv2, scenario.SDKv1}

// sdkText says which SDK is taken, given those that pass a test.
func sdkText(taken string, fitting []string, test string) string {
	text := "The provider is taken to be built on " + prose.Code(taken) + ". "
	var others []string
	for _, sdk := range fitting {
		if sdk != taken {
			others = append(others, prose.Code(sdk))
		}
	}
	switch {
	case fitting == nil:
		return text + "Each SDK was tried, and none " + test + "."
	case others == nil:
		return text + "Each SDK was tried, and no other " + test + "."
	case len(others) == 1:
		return text + others[0] + " " + test + " too."
	}
	return text + "Every SDK " + test + "."
}

// withLikelySDK picks among the SDKs that can declare a scenario's provider schema, when there is no
// error to tell them apart.
func withLikelySDK(e *engine.Engine, s scenario.Scenario) scenario.Scenario {
	if s.SDK != "" || s.ProviderSchema == "" {
		return s
	}
	taken, fitting := scenario.Framework, []string(nil)
	for _, sdk := range sdks {
		sub, problems := e.Subject(s.With(map[string]string{"sdk": sdk}))
		if problems != nil {
			continue
		}
		fitting = append(fitting, sdk)
		// The legacy SDK adds an id that is optional and computed, which few authors write themselves.
		if id := sub.Schema.Get("id"); sdk == scenario.Framework && id != nil && id.Optional && id.Computed {
			taken = scenario.SDKv2
		}
	}
	if !slices.Contains(fitting, taken) {
		taken = scenario.Framework
	}
	s.SDK = taken
	s.Assumed = scenario.Assumed(append(s.Assumptions(), scenario.Guess{Input: "sdk", Text: sdkText(taken, fitting, "can declare this schema")}))
	return s
}
