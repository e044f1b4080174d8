package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

// offered keeps the resources that the files tell of, and of those the ones that ccplay can run.
func (e *evidence) offered(resources []*resource, general []*sighting, into scenario.Scenario) []*resource {
	if len(e.configs) == 0 && e.base == nil {
		resources = slices.DeleteFunc(resources, func(r *resource) bool {
			return !slices.ContainsFunc(r.sightings, func(s *sighting) bool { return !s.declared }) &&
				!slices.ContainsFunc(general, func(s *sighting) bool { return s.kind == r.kind })
		})
	}
	described := into.ProviderSchema != "" || slices.ContainsFunc(e.loose, func(p part) bool { return p.field == fieldProviderSchema })
	if described || !slices.ContainsFunc(resources, func(r *resource) bool { return awscc.IsType(r.kind) }) {
		return resources
	}
	return slices.DeleteFunc(resources, func(r *resource) bool { return !awscc.IsType(r.kind) && r.interest != failed })
}

func choose(resources []*resource, general []*sighting, wanted string, present identity) (*resource, *source.Problem) {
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
		rank := func(r *resource) int {
			n := 8 * int(r.interest)
			if slices.ContainsFunc(general, func(s *sighting) bool { return s.kind == r.kind }) {
				n += 4
			}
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
		// The label that it had before a file gave its address.
		func(r *resource) bool { return r.kind+" ("+r.identifier+")" == wanted },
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
	for _, block := range declaredIn(s) {
		if s.Resource == block.address || s.Resource == withoutKeys(block.address) || s.Resource == "" && (s.SDK != "" || awscc.IsType(block.kind)) {
			who = block.identity
			break
		}
	}
	state, _ := jsonv.Decode(string(s.State))
	who.identifier = cmp.Or(str(state, "id"), s.Identifier)
	return who
}
