package hunt

import (
	"slices"

	"github.com/ccplay/ccplay/core/internal/aws/cfn"
	"github.com/ccplay/ccplay/core/internal/aws/sample"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

// mostRemovals bounds the properties that are taken out of a schema to get past the generator.
const mostRemovals = 20

// load reads the target's schema, and keeps what is wrong with the schema itself. The provider's
// generator stops at the first property that it cannot express, so in a user's schema that one is
// taken out and the hunt goes on without it.
func (h *hunter) load(t Target) *source.Problem {
	s, tried := h.engine.Pin(t.scenario()), "Generate the resource from its schema"
	var removed []string
	for {
		r := h.engine.Run(s, engine.Options{Quick: true, NoSchema: true})
		if len(r.Problems) > 0 && removed == nil {
			return &r.Problems[0]
		} else if len(r.Problems) > 0 {
			break
		}
		h.Type, h.Release, h.StandIn = r.Subject.Type, r.Release.Version, r.SchemaSource.StandIn
		if r.Trace == nil && t.Schema == "" {
			h.Lacking = r.Findings[0].Title + ". " + r.Findings[0].Cause
			return nil
		}
		if h.keep(r.Findings, s, tried, report.PremiseNone); r.Trace != nil {
			h.base, h.provider, h.service = s, r.Subject.AWSCC, r.Trace.Remote.Service
			h.base.Type = ""
			return nil
		}
		rest, name := without(s.Schema, jsonv.ParsePath(r.Findings[0].Place.SchemaPointer))
		if rest == "" || len(removed) == mostRemovals {
			break
		}
		removed = append(removed, prose.Code(name))
		s.Schema, tried = rest, "Generate the resource from its schema without "+prose.List(removed)
	}
	h.Unbuilt = "The provider cannot make a resource of this schema."
	return nil
}

// without returns a schema less the innermost property that a place in it lies in, and that property's
// name. The schema is empty if there is none.
func without(text scenario.Doc, at jsonv.Path) (scenario.Doc, string) {
	for len(at) >= 2 && at[len(at)-2] != "properties" {
		at = at[:len(at)-1]
	}
	resource, problem := cfn.Parse(source.New("schema", source.Clean(string(text))))
	if len(at) < 2 || problem != nil {
		return "", ""
	}
	name, required := at[len(at)-1], at[:len(at)-2].Child("required")
	document := sample.With(resource.Document, at, nil)
	drop := func(list jsonv.Path, isGone func(string) bool) {
		if v, ok := jsonv.Get(document, list); ok {
			entries, _ := v.([]any)
			document = sample.With(document, list, slices.DeleteFunc(slices.Clone(entries), func(entry any) bool {
				text, _ := entry.(string)
				return isGone(text)
			}))
		}
	}
	drop(required, func(other string) bool { return other == name })
	// A pointer that only this removal leaves with nothing is no fault of the schema's.
	if rest, problem := cfn.Parse(source.New("schema", jsonv.Compact(document))); problem == nil {
		for _, list := range cfn.PointerLists {
			drop(jsonv.Path{list}, func(pointer string) bool { return resource.Declares(pointer) && !rest.Declares(pointer) })
		}
	}
	return scenario.Doc(jsonv.Pretty(document) + "\n"), name
}
