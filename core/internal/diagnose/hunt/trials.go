package hunt

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/aws/model"
	"github.com/ccplay/ccplay/core/internal/aws/sample"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// visit does the ordinary things at one place.
func (h *hunter) visit(p place) {
	h.obstacle = ""
	name, text := prose.Code(p.name), "Create it with only what is required"
	if p.attribute != nil {
		text = "Create it with " + name
	}
	spot := h.maker.Reach(p.path)
	switch {
	case spot != nil && h.try(trial{text: text, after: spot.Model}):
	case p.attribute == nil:
		h.Unbuilt = cmp.Or(h.obstacle, "No value was found for a property that the schema requires.")
		return
	default:
		h.Unreached = append(h.Unreached, p.name)
		return
	}
	if p.attribute == nil {
		h.changeAnother(p, spot, "")
		return
	}
	h.changeAnother(p, spot, " while "+name+" is set")
	v, _ := jsonv.Get(spot.Model, spot.Path)
	change := func(text string, to any) { h.tryAt(p, trial{text: text, before: spot.Model, after: spot.With(to)}) }
	if declared := h.service.Schema.At(p.path); p.shape.Schemaless && len(declared.Names())+len(declared.Child(model.AnyIndex).Names()) > 0 {
		h.try(trial{text: "Create it with the keys inside " + name + " spelt as attributes are", after: spot.Model, snake: spot.Path})
	}
	switch _, isArray := v.([]any); {
	case p.shape.JSON:
		h.tryAt(p, trial{text: "Create it with lists inside " + name, after: spot.With(policy)})
		fallthrough
	case p.shape.Object == nil && !isArray:
		if other := spot.Value(1); other != nil && !jsonv.Equal(v, other) {
			change("Change "+name, other)
		}
	case isArray:
		h.visitArray(p, spot)
	}
	if empty := emptyLike(v); empty != nil {
		// Emptying an object deletes its arguments, which is tried once, below.
		if h.tryAt(p, trial{text: "Create it with " + name + " set to " + prose.Code(jsonv.Compact(empty)), after: spot.With(empty)}) && p.shape.Object == nil {
			change("Empty "+name, empty)
		}
	}
	if !p.attribute.Optional {
		return
	}
	h.tryAt(p, trial{text: "Add " + name, before: spot.With(nil), after: spot.Model})
	// What deleting an argument does is the same for all, so one example will do.
	isShown := slices.ContainsFunc(h.Hazards, func(found report.FoundHazard) bool { return strings.HasPrefix(found.Tried, "Delete ") })
	if !isShown && len(p.path) == 1 && !h.service.Schema.CreateOnly.Covers(p.path) {
		change("Delete "+name+" from the configuration", nil)
	}
}

// policy is what a JSON string most often holds: lists inside the elements of a list, in no special order.
var policy = map[string]any{
	"Statement": []any{map[string]any{"Effect": "Allow", "Action": []any{"s3:PutObject", "s3:GetObject"}, "Resource": "*"}},
}

func emptyLike(v any) any {
	switch v.(type) {
	case []any:
		return []any{}
	case map[string]any:
		return map[string]any{}
	case string:
		return ""
	}
	return nil
}

// mostOthers bounds the attributes that are tried for a change that leaves a spot alone.
const mostOthers = 4

// changeAnother updates a top-level attribute that has nothing to do with the spot.
func (h *hunter) changeAnother(p place, spot *sample.Spot, while string) {
	s := h.service.Schema
	others := slices.DeleteFunc(slices.Clone(h.provider.Schema.Attributes), func(a *schema.Attribute) bool {
		path := jsonv.Path{a.Property}
		return a.ReadOnly() || spot.Path.HasPrefix(path) || s.CreateOnly.Covers(path) || s.PrimaryIdentifier.Covers(path)
	})
	oddness := func(a *schema.Attribute) (n int) {
		path := jsonv.Path{a.Property}
		for _, odd := range []bool{
			leadsTo(s.WriteOnly, path), leadsTo(s.CreateOnly, path), leadsTo(s.ConditionalCreateOnly, path),
			!a.Type.IsPrimitiveType() || a.JSON, a.Name != "description",
		} {
			if n *= 2; odd {
				n++
			}
		}
		return n
	}
	slices.SortStableFunc(others, func(a, b *schema.Attribute) int { return oddness(a) - oddness(b) })
	for _, a := range others[:min(len(others), mostOthers)] {
		path := jsonv.Path{a.Property}
		before, after := h.maker.At(path, 0), h.maker.At(path, 1)
		if before != nil && after != nil && !jsonv.Equal(before, after) && h.tryAt(p, trial{
			text:   "Change " + prose.Code(a.Name) + while,
			before: sample.With(spot.Model, path, before).(map[string]any), after: sample.With(spot.Model, path, after).(map[string]any),
		}) {
			return
		}
	}
}
