package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/page/protocol"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

// assemble picks a resource and fills a scenario with what is known of it.
func (e *evidence) assemble(into scenario.Scenario, wanted string) (*protocol.Import, *source.Problem) {
	if e.base != nil {
		into = *e.base
	}
	declared := resourcesIn(cmp.Or(joined(e.configs), into.Config))
	resources, general := group(e.sightings, declared)
	resources = e.offered(resources, into)
	chosen, problem := choose(resources, general, wanted, into)
	if problem != nil {
		return nil, problem
	}
	s := e.foundation(into, chosen)
	result := &protocol.Import{Found: e.found}
	parts, unused := e.partsOf(chosen, general)
	e.fill(&s, chosen, parts, result)
	for _, p := range unused {
		result.Found = append(result.Found, protocol.Found{File: p.file, What: p.what})
	}
	result.Found = append(result.Found, aboutOthers(resources, chosen, result.Found)...)
	if len(resources) > 1 {
		for _, r := range resources {
			result.Resources = append(result.Resources, r.label)
		}
	}
	if len(resources) > 0 {
		result.Resource = chosen.label
	}
	e.adviseOn(s, chosen, len(declared) > 0)
	if result.Scenario, problem = s.Clean(); problem != nil {
		problem.Range = nil
		return nil, problem
	}
	result.Advice = e.advice
	return result, nil
}

// offered keeps the resources that the files tell of, and of those the ones that ccplay can run.
func (e *evidence) offered(resources []*resource, into scenario.Scenario) []*resource {
	if len(e.configs) == 0 && e.base == nil {
		resources = slices.DeleteFunc(resources, func(r *resource) bool {
			return !slices.ContainsFunc(r.sightings, func(s *sighting) bool { return !s.declared })
		})
	}
	described := into.ProviderSchema != "" || slices.ContainsFunc(e.loose, func(p part) bool { return p.field == fieldProviderSchema })
	if described || !slices.ContainsFunc(resources, func(r *resource) bool { return awscc.IsType(r.kind) }) {
		return resources
	}
	return slices.DeleteFunc(resources, func(r *resource) bool { return !awscc.IsType(r.kind) })
}

func choose(resources []*resource, general []*sighting, wanted string, into scenario.Scenario) (*resource, *source.Problem) {
	if len(resources) == 0 {
		r := &resource{}
		for _, s := range general {
			r.kind, r.cloudType, r.identifier = cmp.Or(r.kind, s.kind), cmp.Or(r.cloudType, s.cloudType), cmp.Or(r.identifier, s.identifier)
		}
		if wanted != "" {
			r.address, r.kind = wanted, cmp.Or(r.kind, typeOfAddress(wanted))
		}
		return r, nil
	}
	if wanted == "" {
		present := identityOf(into)
		rank := func(r *resource) int {
			n := 4 * int(r.interest)
			if r.address == present.address || r.identifier != "" && r.identifier == present.identifier {
				n += 2
			}
			if slices.ContainsFunc(r.sightings, func(s *sighting) bool { return len(s.parts) > 0 }) || r.kind == present.kind {
				n++
			}
			return n
		}
		return slices.MaxFunc(resources, func(a, b *resource) int { return rank(a) - rank(b) }), nil
	}
	labels := make([]string, len(resources))
	for i, r := range resources {
		if labels[i] = r.label; r.label == wanted {
			return r, nil
		}
	}
	for _, fits := range []func(*resource) bool{
		func(r *resource) bool { return r.identifier == wanted || withoutKeys(r.address) == wanted },
		func(r *resource) bool {
			return r.kind == ofType(wanted).kind || r.address == "" && r.kind == typeOfAddress(wanted)
		},
	} {
		if matches := slices.DeleteFunc(slices.Clone(resources), func(r *resource) bool { return !fits(r) }); len(matches) == 1 {
			return matches[0], nil
		}
	}
	return nil, noSuchResource(wanted, labels)
}

func noSuchResource(wanted string, labels []string) *source.Problem {
	const most = 5
	shown := make([]string, min(len(labels), most))
	for i := range shown {
		shown[i] = prose.Code(labels[i])
	}
	suggestion := "They hold " + strings.Join(shown, ", ") + "."
	if len(labels) > most {
		suggestion = fmt.Sprintf("They hold %s and %d more.", strings.Join(shown, ", "), len(labels)-most)
	}
	if near := source.Nearest(wanted[:min(len(wanted), 200)], labels); near != "" {
		suggestion = "Did you mean " + prose.Code(near) + "?"
	}
	return &source.Problem{Message: "The files hold no one resource " + prose.Code(wanted) + ".", Suggestion: suggestion}
}

// identityOf tells which resource a scenario is about.
func identityOf(s scenario.Scenario) identity {
	who := ofType(cmp.Or(stringMember(string(s.Schema), "typeName"), s.Type))
	for _, block := range resourcesIn(s.Config) {
		if s.Resource == block.address || s.Resource == withoutKeys(block.address) || s.Resource == "" && (s.SDK != "" || awscc.IsType(block.kind)) {
			who = block.identity
			break
		}
	}
	state, _ := jsonv.Decode(string(s.State))
	who.identifier = cmp.Or(str(state, "id"), s.Identifier)
	return who
}

// foundation is what stays of the scenario being imported into: all of it for the same resource,
// its HCL for another resource in that HCL, and otherwise nothing.
func (e *evidence) foundation(into scenario.Scenario, chosen *resource) scenario.Scenario {
	present := identityOf(into)
	if !present.contradicts(chosen.identity) {
		return into
	}
	var s scenario.Scenario
	if chosen.block != "" && len(e.configs) == 0 {
		s.Config, s.Before, s.Release = into.Config, into.Before, into.Release
	}
	if !awscc.IsType(chosen.kind) && strings.Contains(string(into.ProviderSchema), `"`+chosen.kind+`"`) {
		s.SDK, s.ProviderSchema = into.SDK, into.ProviderSchema
	}
	if s.Config == "" {
		e.advise("This is another resource than " + prose.Code(cmp.Or(present.address, present.kind, present.identifier)) + ", so the import starts a new scenario.")
	}
	return s
}

// partsOf lists the parts that concern a resource. Of several requests it takes the last of those
// that matter most, whole, so that a patch never gets another request's live model or error.
func (e *evidence) partsOf(r *resource, general []*sighting) (parts, unused []part) {
	sightings := slices.Clone(r.sightings)
	for _, s := range general {
		if s.contradicts(r.identity) {
			unused = append(unused, s.parts[:min(1, len(s.parts))]...)
		} else {
			sightings = append(sightings, s)
		}
	}
	var request *sighting
	for _, s := range sightings {
		if s.request && (request == nil || s.interest >= request.interest) {
			request = s
		}
	}
	for _, s := range sightings {
		if !s.request || s == request {
			parts = append(parts, s.parts...)
		} else if p := s.parts[0]; p.file != request.parts[0].file && (len(unused) == 0 || unused[len(unused)-1].file != p.file) {
			unused = append(unused, p)
		}
	}
	return append(parts, e.loose...), unused
}

// outdates lists, for a field, those of the earlier scenario that a new text for it makes stale.
func outdates(field string) []string {
	switch field {
	case fieldLoggedPatch, fieldLoggedDesired:
		return []string{fieldLoggedPatch, fieldLoggedDesired, fieldLoggedError, fieldPatch, "result"}
	case fieldState:
		return []string{fieldBefore}
	case fieldBefore:
		return []string{fieldState}
	case fieldSchema:
		return []string{"catalog"}
	}
	return nil
}

func (e *evidence) fill(s *scenario.Scenario, r *resource, parts []part, result *protocol.Import) {
	// HCL that lacks the resource gives way to what a plan can rebuild.
	planned := slices.ContainsFunc(parts, func(p part) bool { return p.field == fieldConfig })
	foreign := r.block == "" && r.kind != "" && (planned || !strings.Contains(joined(e.configs), r.kind))
	parts = append(parts, hclParts(e.configs, fieldConfig, "The configuration", foreign, result)...)
	parts = append(parts, hclParts(e.befores, fieldBefore, "The earlier configuration", foreign && len(e.configs) > 0, result)...)
	best := map[string]part{}
	for _, p := range parts {
		if other, ok := best[p.field]; !ok || p.trust >= other.trust {
			best[p.field] = p
		}
	}
	if awscc.IsType(r.kind) {
		delete(best, fieldProviderSchema)
	}
	_, createSent := best[fieldLoggedDesired]
	if e.base == nil {
		for field := range best {
			clearFields(s, outdates(field)...)
		}
		if createSent || slices.ContainsFunc(r.sightings, func(s *sighting) bool { return s.planned != nil && s.planned.prior == nil }) {
			clearFields(s, fieldBefore, fieldState, fieldLive)
		}
	}
	s.Type = cmp.Or(r.cloudType, r.kind, s.Type)
	if _, described := best[fieldProviderSchema]; described {
		s.Type = cmp.Or(r.kind, identityOf(*s).kind)
		s.SDK = cmp.Or(s.SDK, scenario.Framework)
	}
	// A rebuilt configuration comes last, since it depends on the release and the schemas.
	fields := slices.DeleteFunc(jsonv.Keys(best), func(field string) bool { return field == fieldConfig })
	for _, field := range append(fields, fieldConfig) {
		if p, ok := best[field]; ok {
			*s = s.With(map[string]string{field: p.text(*s)})
		}
	}
	if p, ok := best[fieldConfig]; ok && p.trust == hinted {
		s.Resource = ""
	} else if ok || r.kind != "" {
		s.Resource = cmp.Or(r.block, s.Resource)
	}
	if s.Config != "" || s.Schema != "" || s.ProviderSchema != "" {
		s.Type = ""
	}
	for _, p := range parts {
		found := protocol.Found{File: p.file, What: p.what}
		if used, ok := best[p.field]; ok && (used.file == p.file && used.what == p.what || p.trust == stated && used.trust == stated && p.joined) {
			found.Field = p.field
		}
		if !slices.Contains(result.Found, found) {
			result.Found = append(result.Found, found)
		}
	}
}

func hclParts(files []hclFile, field, what string, foreign bool, result *protocol.Import) []part {
	var parts []part
	for _, f := range files {
		if foreign {
			result.Found = append(result.Found, protocol.Found{File: f.name, What: "HCL that does not declare this resource"})
			continue
		}
		parts = append(parts, part{
			file: f.name, what: what, field: field, trust: stated, joined: true,
			text: func(scenario.Scenario) string { return joined(files) },
		})
	}
	return parts
}

func clearFields(s *scenario.Scenario, fields ...string) {
	for _, field := range fields {
		*s = s.With(map[string]string{field: ""})
	}
}

// aboutOthers lists the files that gave nothing because they concern other resources.
func aboutOthers(resources []*resource, chosen *resource, found []protocol.Found) []protocol.Found {
	listed := map[string]bool{}
	for _, f := range found {
		listed[f.File] = true
	}
	var others []protocol.Found
	for _, r := range resources {
		for _, s := range r.sightings {
			if r != chosen && len(s.parts) > 0 && !listed[s.parts[0].file] {
				listed[s.parts[0].file] = true
				others = append(others, protocol.Found{File: s.parts[0].file, What: s.parts[0].what + ", but of " + prose.Code(r.label)})
			}
		}
	}
	return others
}
