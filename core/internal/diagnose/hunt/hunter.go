package hunt

import (
	"cmp"
	"hash/crc32"
	"regexp"
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/aws/model"
	"github.com/ccplay/ccplay/core/internal/aws/sample"
	"github.com/ccplay/ccplay/core/internal/aws/service"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform/lifecycle"
)

// hunter is the search of one type.
type hunter struct {
	report.Hunt
	engine *engine.Engine
	// base is what every scenario starts from. provider is nil when the release lacks the type.
	base     scenario.Scenario
	provider *awscc.Resource
	service  *service.Service
	maker    *sample.Maker
	// obstacle says why the last trial could not be made.
	obstacle string
	// kept counts the findings that were news.
	kept int
}

// trial is one ordinary thing to do, as the models that the user means AWS to hold.
type trial struct {
	text string
	// before is nil for a create.
	before, after map[string]any
	// reversed, if set, is where AWS holds each unordered array back to front.
	reversed jsonv.Path
	// snake, if set, is a value inside which the user spells keys as everywhere else in the configuration.
	snake jsonv.Path
}

// tryAt is try for a trial that goes alike at all places of a kind. It reports whether the trial could be made.
func (h *hunter) tryAt(p place, t trial) bool {
	mark := crc32.ChecksumIEEE([]byte(p.kind + strings.ReplaceAll(t.text, prose.Code(p.name), "")))
	if slices.Contains(h.Harmless, mark) {
		return true
	}
	kept := h.kept
	if !h.try(t) {
		return false
	}
	if h.kept == kept {
		h.Harmless = append(h.Harmless, mark)
	}
	return true
}

// try makes a trial and keeps its findings. It reports false unless the schema accepts both models and
// Terraform both configurations, so that no finding is the fault of the trial itself.
func (h *hunter) try(t trial) bool {
	s := h.base
	if s.Config = h.configuration(t.after, t.snake); s.Config == "" {
		return false
	}
	if t.before != nil {
		if s.Before = h.configuration(t.before, t.snake); s.Before == "" {
			return false
		}
	}
	r := h.run(s, t.text, report.PremiseNone)
	if r == nil || t.reversed == nil || r.Trace.Remote.Live == nil {
		return r != nil
	}
	live := r.Trace.Remote.Live
	if other := h.reverse(live, t.reversed); !jsonv.Equal(live, other) {
		s.Live = scenario.Doc(jsonv.Pretty(other) + "\n")
		s.Assumed = scenario.Assumed([]scenario.Guess{{Input: "live", Text: "AWS holds " + prose.Code(t.reversed.String()) + " in another order, as it may."}})
		h.run(s, t.text+", while AWS holds the list in another order", report.PremiseOrder)
	}
	return true
}

func (h *hunter) run(s scenario.Scenario, tried string, premise report.Premise) *engine.Result {
	h.Runs++
	r := h.engine.Run(s, engine.Options{Quick: true, NoSchema: true, NoChoices: true})
	switch {
	case len(r.Problems) > 0:
		h.obstacle = r.Problems[0].Message
	case r.Trace == nil:
		h.obstacle = r.Verdict.Headline + "."
	case r.Trace.FailedAt == lifecycle.Validate:
		h.obstacle = "Terraform refuses what the schema allows: " + prose.FirstLine(r.Errors[0].Detail)
	default:
		h.keep(r.Findings, s, tried, premise)
		return r
	}
	return nil
}

var index = regexp.MustCompile(`\[(\d+|\.\.\.|"[^"]*")\]`)

// keep adds the findings that are new. Trials come smallest first, so a later one takes an earlier one's
// place only if it needs less of AWS or goes more wrong.
func (h *hunter) keep(findings []report.Finding, s scenario.Scenario, tried string, premise report.Premise) {
	for i, f := range findings {
		if f.Severity == report.SeverityNote || slices.ContainsFunc(findings[:i], func(cause report.Finding) bool { return follows(f, cause) }) {
			continue
		}
		hazard := report.FoundHazard{
			Type: h.Type, Code: f.Code, Cause: causeOf(f, premise), Tried: tried + ".", Title: f.Title, Fix: f.Fix,
			Attribute: index.ReplaceAllString(f.Place.Attribute, "[*]"), Pointer: pointerOf(f),
			Scenario: s, Position: scenario.Position{Stage: f.Place.Stage},
		}
		if f.Place.Step > 0 {
			hazard.Position.Step = new(f.Place.Step)
		}
		if i := slices.IndexFunc(h.Hazards, sameAs(hazard)); i < 0 {
			h.Hazards, h.kept = append(h.Hazards, hazard), h.kept+1
		} else if hazard.Cause.Rank < h.Hazards[i].Cause.Rank {
			h.Hazards, h.kept = append(slices.Delete(h.Hazards, i, i+1), hazard), h.kept+1
		}
	}
}

// follows reports whether a finding is the effect of an earlier one: the next plan trying to mend what
// the patch got wrong.
func follows(f, cause report.Finding) bool {
	return f.Code != cause.Code && f.Place.Stage == report.StageNext && cause.Place.Step > 0
}

// pointerOf is a finding's place in the model, or else in the schema.
func pointerOf(f report.Finding) string {
	return cmp.Or(jsonv.ParsePath(f.Place.Pointer).Indexes(model.AnyIndex).String(), f.Place.SchemaPointer)
}

func sameAs(a report.FoundHazard) func(report.FoundHazard) bool {
	return func(b report.FoundHazard) bool {
		return a.Code == b.Code && a.Cause.Reason == b.Cause.Reason && a.Pointer == b.Pointer
	}
}

// reverse returns a model with the unordered arrays at an open path back to front.
func (h *hunter) reverse(live map[string]any, at jsonv.Path) any {
	position := model.Root(h.service.Schema)
	for _, segment := range at {
		position = position.Child(segment)
	}
	other := jsonv.Clone(live)
	jsonv.Walk(other, func(path jsonv.Path, v any) bool {
		if array, ok := v.([]any); ok && len(path) == len(at) && isOnTheWay(path, at) && position.IsUnordered(array) {
			slices.Reverse(array)
		}
		return len(path) < len(at)
	})
	return other
}

// isOnTheWay reports whether a path is the start of an open one.
func isOnTheWay(path, open jsonv.Path) bool {
	return len(path) <= len(open) && slices.EqualFunc(path, open[:len(path)], func(a, b string) bool { return a == b || b == model.AnyIndex })
}
