package finding

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/diagnose/trace"
	"github.com/ccplay/ccplay/core/internal/provider/declared"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// setCollision reports each set attribute that loses distinct elements to equal hashes.
func setCollision(d *diagnosis) []Finding {
	var found []Finding
	seen := map[string]bool{}
	for _, s := range d.Sets {
		if name := schema.NamePath(s.Path); len(s.Lost) > 0 && !seen[name] {
			seen[name] = true
			found = append(found, d.collision(s))
		}
	}
	return found
}

func (d *diagnosis) collision(s *trace.HashedSet) Finding {
	f := Finding{
		Severity: report.SeverityError, Certainty: report.Exact,
		Title:      fmt.Sprintf("`%s` loses %d of its %d elements", s.Trace.Path, len(s.Lost), len(s.Elements)),
		Place:      d.configPlace(s.Path, report.StageHashes),
		Comparison: &report.Comparison{Left: "Kept", Right: "Lost"},
		Candidates: func() []report.Remedy { return d.collisionCandidates(s) },
	}
	f.Cause, f.Fix = d.collisionCause(s)
	switch {
	case s.Source == trace.FromState:
		f.Severity, f.Certainty = report.SeverityWarning, report.Modelled
		f.Title = fmt.Sprintf("Reading the state loses %d of the %d elements of `%s`", len(s.Lost), len(s.Elements), s.Trace.Path)
		f.Fix += " The real SDK keeps one of a state's colliding elements at random; ccplay keeps the first."
	case d.Overruled(s):
		f.Severity = report.SeverityWarning
		f.Title = fmt.Sprintf("`d.Set` loses %d of the %d elements of `%s`", len(s.Lost), len(s.Elements), s.Trace.Path)
	}
	for _, i := range s.Lost[:min(len(s.Lost), mostRows)] {
		in := s.Current.Insertions[i]
		note := fmt.Sprintf("Both hash to %d.", in.Hash)
		if in.Text == "" {
			note = "Both hash the empty text, which gives 0."
		}
		f.Comparison.Rows = append(f.Comparison.Rows, report.Difference{
			Path: s.Trace.Path, Left: s.Trace.Elements[in.Collides], Right: s.Trace.Elements[i], Note: note, Quote: in.Text,
		})
	}
	return f
}

// collisionCause explains the first loss.
func (d *diagnosis) collisionCause(s *trace.HashedSet) (cause, fix string) {
	const otherwise = "declare a list, give the set a hash function that covers the difference, or move to the framework."
	lost := s.Current.Insertions[s.Lost[0]]
	differing := s.Differing(s.Lost[0], lost.Collides)
	names := "`" + strings.Join(differing, "` and `") + "`"
	a := s.Attribute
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
				return values.ZeroFilledText(values.Attr(trace.AsConfigured(a.Nested, trace.Typed(s.Elements[i], a.Nested.Type)), name))
			}
			return configured(s.Lost[0]) == configured(lost.Collides)
		}
		return !inner.Optional && !inner.Required
	}
	onlyUnhashed := len(differing) > 0 && !slices.ContainsFunc(differing, func(name string) bool { return !unhashed(name) })
	switch {
	case lost.Text != s.Current.Insertions[lost.Collides].Text:
		return "The SDK tells set elements apart by a CRC-32 alone, and two different texts here have the same one.", "Change either value. A provider can " + otherwise
	case lost.Text == "" && d.Declared.SDK == declared.SDKv1:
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

func (d *diagnosis) collisionCandidates(s *trace.HashedSet) []report.Remedy {
	var candidates []report.Remedy
	if d.Declared.SDK == declared.SDKv1 {
		candidates = append(candidates, report.Remedy{Label: "Switch to SDK v2", Set: map[string]string{"sdk": string(declared.SDKv2)}})
	}
	name := schema.NamePath(s.Path)
	candidates = append(candidates, d.asList(name)...)
	if t := s.Attribute.Type.ElementType(); t.IsObjectType() {
		var keys []any
		for _, key := range jsonv.Keys(t.AttributeTypes()) {
			keys = append(keys, key)
		}
		candidates = append(candidates, d.withBehavior("Hash every attribute", "hashKeys", keys, name))
	}
	return candidates
}
