package importer

import (
	"cmp"
	"slices"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/version"
	"github.com/ccplay/ccplay/core/internal/page/protocol"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform/consistency"
)

// outdates lists, for a field, those of the earlier scenario that a new text for it makes stale.
func outdates(field string) []string {
	switch field {
	case fieldLoggedPatch, fieldLoggedDesired:
		return []string{fieldLoggedPatch, fieldLoggedDesired, fieldLoggedError, fieldPatch, "result"}
	case fieldClient:
		return []string{fieldLoggedPatch}
	case fieldState:
		return []string{fieldBefore, "beforeFiles", fieldPlanned}
	case fieldSchema:
		return []string{"catalog"}
	}
	return nil
}

// bestParts picks one part for each field, and leaves out those that the resource has no use for.
func (e *evidence) bestParts(s scenario.Scenario, r *resource, parts []part) map[string]part {
	best := map[string]part{}
	for _, p := range parts {
		if other, ok := best[p.field]; !ok || p.trust >= other.trust {
			best[p.field] = p
		}
	}
	// HCL wins over what a plan rebuilds, unless an earlier plan rebuilt it. That leaves no resource picked.
	wasRebuilt := s.Resource == "" && len(s.Files) == 0 && (s.Planned != "" || s.SDK != "" && s.State != "")
	if len(e.configs) > 0 || r.block != "" && s.HasConfig() && !wasRebuilt {
		delete(best, fieldConfig)
	}
	if _, rebuilt := best[fieldConfig]; rebuilt || s.HasConfig() {
		delete(best, fieldClient)
	}
	if awscc.IsType(r.kind) {
		delete(best, fieldProviderSchema)
	} else if failure, ok := best[fieldLoggedError]; ok && consistency.Sentences(failure.text(s)) != nil {
		delete(best, fieldLoggedPlan) // A schema that is made from the error could not give this plan.
	}
	return best
}

// fill sets the fields that the parts are for, and lists where each part went.
func (e *evidence) fill(s *scenario.Scenario, r *resource, parts []part, result *protocol.Import) {
	best := e.bestParts(*s, r, parts)
	if e.base == nil {
		e.clearStale(s, r, best)
	}
	s.Type = cmp.Or(r.cloudType, r.kind, s.Type)
	if _, described := best[fieldProviderSchema]; described {
		s.Type = cmp.Or(r.kind, identityOf(*s).kind)
	}
	marked := s.SensitiveAttributes()
	// A rebuilt configuration comes last, since it depends on the release and the schemas.
	fields := slices.DeleteFunc(jsonv.Keys(best), func(field string) bool { return field == fieldConfig })
	for _, field := range append(fields, fieldConfig) {
		if p, ok := best[field]; ok {
			*s = s.With(map[string]string{field: p.text(forSchema(*s))})
		}
		if field == fieldRelease {
			s.Release = e.modelled(s.Release)
		}
	}
	s.Sensitive = sensitiveIn(*s, marked, parts)
	if _, rebuilt := best[fieldConfig]; rebuilt {
		s.Resource, s.Files, s.Root = "", nil, ""
	} else if len(e.configs) > 0 || r.kind != "" {
		s.Resource = cmp.Or(r.block, s.Resource)
	}
	if s.HasConfig() {
		s.Client = ""
	}
	if s.HasConfig() || s.Schema != "" || s.ProviderSchema != "" {
		s.Type = ""
	}
	for _, p := range parts {
		found := protocol.Found{File: p.file, What: p.what}
		if used := best[p.field]; (used.file == p.file && used.what == p.what || p.field == fieldSensitive) && isFilled(s, p.field) {
			found.Field = p.field
		}
		if p.what != "" && !slices.Contains(result.Found, found) && (found.Field != "" || p.field != fieldClient) {
			result.Found = append(result.Found, found)
		}
	}
}

// modelled gives the oldest release that can be run in place of a yet older one, and says so.
func (e *evidence) modelled(release string) string {
	oldest := awscc.Since(func(awscc.Behavior) bool { return true })
	if version.Compare(release, oldest) >= 0 {
		return release
	}
	e.advise("Release " + release + " is older than any that is modelled, so " + oldest + " runs in its place.")
	return oldest
}

// forSchema lets a provider schema be read before its SDK is known. The framework can declare any.
func forSchema(s scenario.Scenario) scenario.Scenario {
	if s.ProviderSchema != "" {
		s.SDK = cmp.Or(s.SDK, scenario.Framework)
	}
	return s
}

func isFilled(s *scenario.Scenario, field string) bool {
	return slices.ContainsFunc(s.Fields(), func(f scenario.Field) bool { return f.Name == field && *f.Text != "" })
}

func (e *evidence) clearStale(s *scenario.Scenario, r *resource, best map[string]part) {
	var stale []string
	for field := range best {
		stale = append(stale, outdates(field)...)
	}
	if _, createSent := best[fieldLoggedDesired]; createSent ||
		slices.ContainsFunc(r.sightings, func(s *sighting) bool { return s.planned != nil && s.planned.prior == nil }) {
		stale = append(stale, fieldBefore, "beforeFiles", fieldState, fieldLive)
	}
	if len(e.befores) > 0 {
		stale = append(slices.DeleteFunc(stale, func(field string) bool { return field == fieldBefore }), fieldState, fieldPlanned)
	}
	for _, field := range stale {
		*s = s.With(map[string]string{field: ""})
	}
}

// sensitiveIn gathers every file's marks, since a value that any of them hides must stay hidden.
func sensitiveIn(s scenario.Scenario, marked []string, parts []part) scenario.Doc {
	for _, p := range parts {
		if p.field == fieldSensitive {
			marked = append(marked, scenario.Scenario{Sensitive: scenario.Doc(p.text(s))}.SensitiveAttributes()...)
		}
	}
	if len(marked) == 0 {
		return ""
	}
	slices.Sort(marked)
	var list []any
	for _, name := range slices.Compact(marked) {
		list = append(list, name)
	}
	return scenario.Doc(jsonv.Pretty(list) + "\n")
}
