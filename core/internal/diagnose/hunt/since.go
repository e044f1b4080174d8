package hunt

import (
	"slices"

	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

// The values of a hazard's Change.
const (
	Came = "came"
	Went = "went"
)

// Since returns the search for the hazards that came or went after a release. A schema of the user's
// is held against that release's own for the type, if the catalog has one, and otherwise against itself.
func Since(release string) Search {
	return func(e *engine.Engine, t Target) (*report.Hunt, *source.Problem) {
		now, problems := e.Subject(t.scenario())
		if problems != nil && t.Schema != "" {
			return nil, &problems[0]
		}
		earlier := Target{Release: release, Type: now.Type}
		then, _ := e.Subject(earlier.scenario())
		switch {
		case then.Schema == nil && t.Schema != "":
			earlier = Target{Release: release, Schema: t.Schema}
		case then.Schema == nil:
			h, problem := Type(e, t)
			h.Hazards = marked(h.Hazards, Came)
			return h, problem
		case now.Schema == nil && t.Schema == "":
			h, problem := Type(e, earlier)
			h.Hazards = marked(h.Hazards, Went)
			return h, problem
		case now.SchemaText == then.SchemaText && now.Release.From == then.Release.From:
			return &report.Hunt{Type: now.Type, Release: now.Release.Version, StandIn: now.Source.StandIn}, nil
		}
		return compare(e, earlier, t)
	}
}

func compare(e *engine.Engine, earlier, later Target) (*report.Hunt, *source.Problem) {
	then, problem := Type(e, earlier)
	if problem != nil {
		return nil, problem
	}
	now, problem := Type(e, later)
	if problem != nil {
		return nil, problem
	}
	now.Runs += then.Runs
	now.Hazards = slices.Concat(marked(absent(e, now.Hazards, then.Hazards, earlier), Came), marked(absent(e, then.Hazards, now.Hazards, later), Went))
	return now, nil
}

// absent lists the hazards that another target is free of. It is not enough that its own hunt missed
// one, since the two may have tried different things, so the scenario is run there as well.
func absent(e *engine.Engine, hazards, others []report.FoundHazard, there Target) []report.FoundHazard {
	return slices.DeleteFunc(slices.Clone(hazards), func(h report.FoundHazard) bool {
		if slices.ContainsFunc(others, sameAs(h)) {
			return true
		}
		s := scenario.Scenario{Release: there.Release, Schema: there.Schema, Config: h.Scenario.Config, Before: h.Scenario.Before, Live: h.Scenario.Live}
		rerun := &hunter{engine: e}
		return s.HasConfig() && rerun.run(s, "", h.Cause.Premise) != nil && slices.ContainsFunc(rerun.Hazards, sameAs(h))
	})
}

func marked(hazards []report.FoundHazard, change string) []report.FoundHazard {
	for i := range hazards {
		hazards[i].Change = change
	}
	return hazards
}
