package importer

import (
	"cmp"
	"slices"
	"strings"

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
	e.placeModels(into)
	present, keepsHCL := identityOf(into), e.addsTo(into)
	hcl := scenario.Scenario{}
	if keepsHCL {
		hcl = into
	}
	hcl = e.withHCL(hcl)
	declared := declaredIn(hcl)
	resources, general := group(e.sightings, declared)
	resources = e.offered(resources, general, into)
	chosen, problem := choose(resources, general, wanted, present)
	if problem != nil {
		return nil, problem
	}
	result := &protocol.Import{Found: e.found}
	parts, unused := e.partsOf(chosen, general)
	s := e.foundation(into, present, chosen, keepsHCL, result)
	e.placeHCL(&s, hcl, chosen, parts, result)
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
	if s, problem = s.Clean(); problem != nil {
		problem.Range = nil
		return nil, problem
	}
	var unexplained []string
	if e.env.Explain != nil && (e.base == nil || len(parts)+len(e.configs) > 0) {
		s, unexplained = e.env.Explain(s, cmp.Or(chosen.kind, present.kind))
	}
	e.adviseOn(s, chosen, len(declared) > 0, unexplained)
	result.Scenario, result.Advice, result.Assumed, result.LacksType = s, e.advice, s.Assumptions(), lacksType(s)
	return result, nil
}

// addsTo reports whether the HCL of a scenario stays beside that of the files. It does not when they
// bring a main.tf or a paste whose resources are all others.
func (e *evidence) addsTo(into scenario.Scenario) bool {
	old := hclFile{text: into.Config}.declared()
	isResource := func(name string) bool { return strings.HasPrefix(name, "resource ") }
	replaces := false
	for _, f := range e.configs {
		for name := range f.declared() {
			if isResource(name) && old[name] {
				return true
			}
			replaces = replaces || isResource(name) && (!f.isNamed() || f.fileName() == "main.tf")
		}
	}
	for name := range old {
		if replaces && isResource(name) {
			return false
		}
	}
	return true
}

func (e *evidence) withHCL(s scenario.Scenario) scenario.Scenario {
	if len(e.configs) > 0 {
		s.Config, s.Files = withHCL(s.Config, s.Files, s.Root, e.configs)
	}
	if len(e.befores) > 0 {
		s.Before, s.BeforeFiles = joined(e.befores), nil
	}
	return s
}

// foundation is what stays of the scenario being imported into: all of it for the same resource, what
// is not about one resource for another in its HCL, and otherwise nothing.
func (e *evidence) foundation(into scenario.Scenario, present identity, chosen *resource, keepsHCL bool, result *protocol.Import) scenario.Scenario {
	sameInstance := present.address == "" || chosen.block == "" || present.address == chosen.block
	if result.Adds = e.base == nil && keepsHCL; !present.contradicts(chosen.identity) && sameInstance {
		return into
	}
	var s scenario.Scenario
	if chosen.block != "" && keepsHCL && into.HasConfig() {
		s = into.ForResource("")
		if s.SDK, s.ProviderSchema = "", ""; present.kind != chosen.kind {
			s.Schema, s.Behaviors = "", ""
		}
	} else if result.Adds = false; !into.IsZero() {
		e.advise("This is another resource than " + prose.Code(cmp.Or(present.address, present.kind, present.identifier)) + ", so the import starts a new scenario.")
	}
	if !awscc.IsType(chosen.kind) && (present.kind == chosen.kind || strings.Contains(string(into.ProviderSchema), `"`+chosen.kind+`"`)) {
		s.SDK, s.ProviderSchema = into.SDK, into.ProviderSchema
	}
	return s
}

// placeHCL gives a scenario the files' HCL, unless that lacks the resource. It then gives way to what a
// plan or an error can rebuild.
func (e *evidence) placeHCL(s *scenario.Scenario, hcl scenario.Scenario, r *resource, parts []part, result *protocol.Import) {
	planned := slices.ContainsFunc(parts, func(p part) bool { return p.field == fieldConfig })
	declaresAny := slices.ContainsFunc(e.configs, func(f hclFile) bool {
		return strings.Contains(f.text, "resource ") || strings.Contains(f.text, "module ")
	})
	foreign := r.block == "" && r.kind != "" && (planned || declaresAny && !strings.Contains(joined(e.configs), r.kind))
	for _, set := range []struct {
		files       []hclFile
		field, what string
	}{{e.configs, fieldConfig, "The configuration"}, {e.befores, fieldBefore, "The earlier configuration"}} {
		for _, f := range set.files {
			found := protocol.Found{File: f.name, What: set.what, Field: set.field}
			if foreign && len(e.configs) > 0 {
				found.What, found.Field = "HCL that does not declare this resource", ""
			}
			result.Found = append(result.Found, found)
		}
	}
	if foreign && len(e.configs) > 0 {
		e.configs, e.befores = nil, nil
	}
	if len(e.configs) > 0 {
		*s = s.With(map[string]string{fieldConfig: hcl.Config, fieldPlanned: ""})
		s.Files, s.Root = hcl.Files, hcl.Root
	}
	if len(e.befores) > 0 {
		*s = s.With(map[string]string{fieldBefore: hcl.Before, "beforeFiles": ""})
	}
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
