package declared_test

import (
	"encoding/json"
	"math/rand/v2"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/dev/fixture"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
)

// generator makes scenarios with deep schemas and few distinct values, so that elements collide.
type generator struct {
	*rand.Rand
	legacy    bool
	behaviors map[string]any
}

func (g *generator) pick(options ...string) string { return options[g.IntN(len(options))] }

func (g *generator) block(prefix string, depth int, holdsBlocks bool) map[string]any {
	attributes, blocks := map[string]any{}, map[string]any{}
	for _, name := range []string{"a", "b", "c"}[:1+g.IntN(3)] {
		mode := g.pick("list", "set", "single", "map")
		attribute := map[string]any{"optional": g.IntN(4) > 0, "sensitive": g.IntN(9) == 0}
		attribute["computed"] = attribute["optional"] == false || g.IntN(3) == 0
		if g.IntN(3) == 0 {
			g.behaviors[prefix+name] = map[string]any{g.pick("requiresReplace", "useStateForUnknown"): true}
		}
		switch kind := g.IntN(4); {
		case depth > 0 && kind == 0 && holdsBlocks:
			if g.legacy {
				mode = g.pick("list", "set")
			}
			blocks[name] = map[string]any{"nesting_mode": mode, "block": g.block(prefix+name+".", depth-1, true)}
			continue
		case depth > 0 && kind == 1 && !g.legacy:
			nested := g.block(prefix+name+".", depth-1, false)
			nested["nesting_mode"] = mode
			attribute["nested_type"] = nested
		case prefix == "" && kind == 2 && !g.legacy:
			attribute["type"] = g.pick("dynamic", "tuple([string, bool])", "object({x = any})", "map(object({x = string}))")
		default:
			attribute["type"] = g.pick("string", "string", "number", "bool", "map(string)", "map(bool)", "list(string)", "set(number)",
				"list(list(string))", "set(object({x = string, y = set(bool)}))")
		}
		attributes[name] = attribute
	}
	if !holdsBlocks {
		return map[string]any{"attributes": attributes}
	}
	return map[string]any{"attributes": attributes, "block_types": blocks}
}

func (g *generator) value(t cty.Type) any {
	switch {
	case t == cty.DynamicPseudoType:
		return g.value([]cty.Type{cty.String, cty.List(cty.Bool), cty.Map(cty.Number)}[g.IntN(3)])
	case t == cty.String:
		return g.pick("", "x", "y")
	case t == cty.Number:
		return json.Number(g.pick("0", "1"))
	case t == cty.Bool:
		return g.IntN(2) == 0
	case t.IsTupleType():
		return []any{g.value(cty.String), g.value(cty.Bool)}
	case t.IsObjectType():
		members := map[string]any{}
		for _, name := range jsonv.Keys(t.AttributeTypes()) {
			if g.IntN(4) > 0 {
				members[name] = g.value(t.AttributeType(name))
			}
		}
		return members
	}
	elements, entries := []any{}, map[string]any{}
	for range g.IntN(3) {
		elements = append(elements, g.value(t.ElementType()))
		entries[g.pick("k", "l.m")] = elements[len(elements)-1]
	}
	if t.IsMapType() {
		return entries
	}
	return elements
}

func TestRandomScenariosNeverFailSilently(t *testing.T) {
	for seed := range uint64(240) {
		sdk := []string{scenario.Framework, scenario.SDKv2, scenario.SDKv1}[seed%3]
		g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), legacy: sdk != scenario.Framework, behaviors: map[string]any{}} //nolint:gosec // Seeded on purpose.
		s := scenario.Scenario{SDK: sdk, ProviderSchema: scenario.Doc(jsonv.Compact(g.block("", 2, true)))}
		s.Behaviors = scenario.Doc(jsonv.Compact(g.behaviors))
		object := engine.New(fixture.Catalog).Schema(s, "")
		if object == nil {
			t.Fatalf("no schema in %s", s.File())
		}
		document := func() scenario.Doc {
			members, _ := g.value(object.Type).(map[string]any)
			if g.legacy {
				members["id"] = "1"
			}
			return scenario.Doc(jsonv.Compact(members))
		}
		configuration := func() string {
			v, _ := values.FromJSON(source.New("", "{}"), g.value(object.Type), object.Type)
			if g.legacy {
				v = values.With(v, "id", cty.NullVal(cty.String))
			}
			return config.Write("example_thing", "a", object, v)
		}
		s.Config = configuration()
		switch g.IntN(3) {
		case 0:
			s.State = document()
		case 1:
			s.Before = configuration()
		}
		if g.IntN(2) == 0 {
			s.Result = document()
		}
		t.Run(sdk, func(t *testing.T) {
			checkReport(t, s)
		})
	}
}
