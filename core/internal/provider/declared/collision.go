package declared

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// collisionFindings reports each set attribute that loses distinct elements to equal hashes.
func (r *run) collisionFindings() []report.Finding {
	var found []report.Finding
	seen := map[string]bool{}
	for _, s := range r.sets {
		if name := schema.NamePath(s.path); len(s.lost) > 0 && !seen[name] {
			seen[name] = true
			found = append(found, r.collision(s))
		}
	}
	return found
}

func (r *run) collision(s *tracedSet) report.Finding {
	f := report.Finding{
		Code: "set-collision", Severity: report.SeverityError, Certainty: report.Exact,
		Title:      fmt.Sprintf("`%s` loses %d of its %d elements", s.trace.Path, len(s.lost), len(s.elements)),
		Place:      r.place(s.path, report.StageHashes),
		Comparison: &report.Comparison{Left: "Kept", Right: "Lost"},
		Candidates: func() []report.Remedy { return r.collisionCandidates(s) },
	}
	f.Cause, f.Fix = r.collisionCause(s)
	switch {
	case s.source == fromState:
		f.Severity, f.Certainty = report.SeverityWarning, report.Modelled
		f.Title = fmt.Sprintf("Reading the state loses %d of the %d elements of `%s`", len(s.lost), len(s.elements), s.trace.Path)
		f.Fix += " The real SDK keeps one of a state's colliding elements at random; ccplay keeps the first."
	case r.overruled(s):
		f.Severity = report.SeverityWarning
		f.Title = fmt.Sprintf("`d.Set` loses %d of the %d elements of `%s`", len(s.lost), len(s.elements), s.trace.Path)
	}
	for _, i := range s.lost[:min(len(s.lost), mostRows)] {
		in := s.current.Insertions[i]
		note := fmt.Sprintf("Both hash to %d.", in.Hash)
		if in.Text == "" {
			note = "Both hash the empty text, which gives 0."
		}
		f.Comparison.Rows = append(f.Comparison.Rows, report.Difference{
			Path: s.trace.Path, Left: s.trace.Elements[in.Collides], Right: s.trace.Elements[i], Note: note, Quote: in.Text,
		})
	}
	return f
}

// collisionCause explains the first loss.
func (r *run) collisionCause(s *tracedSet) (cause, fix string) {
	const otherwise = "declare a list, give the set a hash function that covers the difference, or move to the framework."
	lost := s.current.Insertions[s.lost[0]]
	differing := s.differing(s.lost[0], lost.Collides)
	names := "`" + strings.Join(differing, "` and `") + "`"
	a := s.attribute
	unhashed := func(name string) bool {
		if len(a.HashKeys) > 0 {
			return !slices.Contains(a.HashKeys, name)
		}
		inner := a
		if a.Nested != nil {
			inner = a.Nested.Get(name)
		}
		if inner.Block {
			configured := func(i int) string {
				return blurred(values.Attr(asConfigured(a.Nested, typed(s.elements[i], a.Nested.Type)), name))
			}
			return configured(s.lost[0]) == configured(lost.Collides)
		}
		return !inner.Optional && !inner.Required
	}
	onlyUnhashed := len(differing) > 0 && !slices.ContainsFunc(differing, func(name string) bool { return !unhashed(name) })
	switch {
	case lost.Text != s.current.Insertions[lost.Collides].Text:
		return "The SDK tells set elements apart by a CRC-32 alone, and two different texts here have the same one.", "Change either value. A provider can " + otherwise
	case lost.Text == "" && r.scenario.SDK == scenario.SDKv1:
		return "SDK v1 leaves computed attributes out of a set element's hash, and these elements have no others, so all hash alike and only the first stays.",
			"Build the provider on SDK v2, which hashes such elements in full. Otherwise " + otherwise
	case onlyUnhashed && len(a.HashKeys) > 0:
		return "The elements differ only in " + names + ", which the set's own hash function leaves out.", "Add the missing attributes to the hash function, or declare a list."
	case onlyUnhashed:
		return "The elements differ only in computed values, in " + names + ", and the SDK leaves those out of the hash (v2 does once any attribute beside them is configurable).",
			"The provider must " + otherwise
	}
	return "The SDK joins an element's values with `:` and `;` and escapes nothing, so these different elements give the same text to hash.",
		"Keep `;` out of the values. A provider can " + otherwise
}

func (r *run) collisionCandidates(s *tracedSet) []report.Remedy {
	var candidates []report.Remedy
	if r.scenario.SDK == scenario.SDKv1 {
		candidates = append(candidates, report.Remedy{Label: "Switch to SDK v2", Set: map[string]string{"sdk": scenario.SDKv2}})
	}
	name := schema.NamePath(s.path)
	candidates = append(candidates, r.asList(name)...)
	if t := s.attribute.Type.ElementType(); t.IsObjectType() {
		var keys []any
		for _, key := range jsonv.Keys(t.AttributeTypes()) {
			keys = append(keys, key)
		}
		candidates = append(candidates, r.withBehavior("Hash every attribute", "hashKeys", keys, name))
	}
	return candidates
}
