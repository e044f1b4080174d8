package engine

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// Sensitive is what Terraform marks as sensitive in a scenario.
type Sensitive struct {
	// Attributes are paths in the resource that runs.
	Attributes []string
	// Sources are in the configuration, and need not reach that resource.
	Sources []config.Marked
}

// Sensitive gathers the marks of an import, of the provider's schema and of the configuration. A
// scenario that does not run may have more.
func (e *Engine) Sensitive(s scenario.Scenario) Sensitive {
	s, problem := s.Clean()
	if problem != nil {
		return Sensitive{}
	}
	found := Sensitive{Attributes: s.SensitiveAttributes()}
	now, _ := e.Configuration(s)
	before, _ := e.Configuration(scenario.Scenario{Config: s.Before, Files: s.BeforeFiles, Root: s.Root, Values: s.Values})
	for _, c := range []*config.Configuration{now, before} {
		if c != nil {
			found.Sources = append(found.Sources, c.Marked()...)
		}
	}
	if t := e.diagnose(s, false).Trace; t != nil && t.Config != nil {
		for _, v := range []cty.Value{t.Config.Value, t.State} {
			found.search(t.Schema, nil, v)
		}
	}
	slices.Sort(found.Attributes)
	found.Attributes = slices.Compact(found.Attributes)
	return found
}

func (found *Sensitive) search(s *schema.Object, path cty.Path, v cty.Value) {
	if !values.Present(v) {
		return
	}
	if a := s.At(path); a != nil && a.Sensitive || v.Type() == cty.String && found.IsIn(v.AsString()) {
		found.Attributes = append(found.Attributes, schema.NamePath(path))
		return
	}
	values.Each(v, func(step cty.PathStep, child cty.Value) { found.search(s, values.Extend(path, step), child) })
}

// shortestPart is the length from which a text inside another is taken to have been put there.
const shortestPart = 4

// IsIn reports whether a text is one that the configuration marks, or holds one.
func (found Sensitive) IsIn(text string) bool {
	return slices.ContainsFunc(found.Sources, func(m config.Marked) bool {
		return slices.ContainsFunc(m.Texts, func(marked string) bool {
			return marked == text || len(marked) >= shortestPart && strings.Contains(text, marked)
		})
	})
}

// Warning says what is marked, or is empty.
func (found Sensitive) Warning() string {
	var names []string
	for _, path := range found.Attributes {
		names = append(names, prose.Code(path))
	}
	for _, m := range found.Sources {
		if name := prose.Code(m.Name); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if len(names) == 0 {
		return ""
	}
	return "This holds values that Terraform marks as sensitive: " + prose.List(names) + "."
}
