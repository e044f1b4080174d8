// Package hunt finds the ways in which a resource type will fail before anyone meets them. It builds
// configurations that the schema accepts, does ordinary things with them, and keeps each scenario for
// which the engine has a finding. It holds no rule of its own about what is wrong.
package hunt

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/ccplay/ccplay/core/internal/aws/catalog"
	"github.com/ccplay/ccplay/core/internal/aws/sample"
	"github.com/ccplay/ccplay/core/internal/base/fault"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

// Target is what to hunt in: a type of the catalog, or else a schema.
type Target struct {
	Release, Catalog, Type string
	Schema                 scenario.Doc
}

func (t Target) scenario() scenario.Scenario {
	return scenario.Scenario{Release: t.Release, Catalog: t.Catalog, Type: t.Type, Schema: t.Schema}
}

// Type hunts in one type. The problem is about a target that cannot be used.
func Type(e *engine.Engine, t Target) (*report.Hunt, *source.Problem) {
	return Continue(e, t, report.Hunt{}, math.MaxInt)
}

// Continue takes a hunt further by about so many runs. The result does not depend on how a hunt is cut up.
func Continue(e *engine.Engine, t Target, sofar report.Hunt, runs int) (*report.Hunt, *source.Problem) {
	h := &hunter{Hunt: sofar, engine: e}
	h.Hazards, h.Harmless, h.Unreached = append([]report.FoundHazard{}, sofar.Hazards...), slices.Clip(sofar.Harmless), slices.Clip(sofar.Unreached)
	if problem := h.load(t); problem != nil || h.provider == nil {
		return &h.Hunt, problem
	}
	h.maker = sample.New(h.service)
	places := h.places()
	for h.Places = len(places); h.Done < h.Places && h.Runs-sofar.Runs < runs; h.Done++ {
		if h.visit(places[h.Done]); h.Unbuilt != "" {
			h.Places = h.Done + 1
		}
	}
	slices.SortStableFunc(h.Hazards, func(a, b report.FoundHazard) int { return byCause(a.Cause, b.Cause) })
	return &h.Hunt, nil
}

// Types lists the types that any of the releases has, sorted.
func Types(e *engine.Engine, releases ...string) []string {
	var names []string
	for _, release := range releases {
		names = append(names, e.Types(scenario.Scenario{Release: release})...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Search is Type, or what Since returns.
type Search func(*engine.Engine, Target) (*report.Hunt, *source.Problem)

// Each searches several targets at once, and yields their hunts in order. One that cannot be used, or
// on which ccplay fails, counts as unbuilt.
func Each(c *catalog.Catalog, targets []Target, search Search) iter.Seq[*report.Hunt] {
	return engine.Each(c, slices.Values(targets), func(e *engine.Engine, t Target) (h *report.Hunt) {
		var problem *source.Problem
		if failure := fault.Catch(func() { h, problem = search(e, t) }); failure != nil {
			problem = failure.Problem()
		}
		if problem != nil {
			return &report.Hunt{Type: t.Type, Release: t.Release, Unbuilt: problem.Message}
		}
		return h
	})
}

func byCause(a, b report.Cause) int { return cmp.Or(a.Rank-b.Rank, cmp.Compare(a.ID, b.ID)) }
