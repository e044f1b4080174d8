package plan

import (
	"encoding/json"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// ActionOf reads the list of actions in a plan's JSON. It returns "" for one that leaves no object.
func ActionOf(actions any) terraform.Action {
	list, _ := actions.([]any)
	has := func(action string) bool {
		return slices.ContainsFunc(list, func(v any) bool { return v == any(action) })
	}
	switch {
	case has("create") && len(list) > 1:
		return terraform.ActionReplace
	case has("create"):
		return terraform.ActionCreate
	case has("update"):
		return terraform.ActionUpdate
	case has("no-op"):
		return terraform.ActionNone
	}
	return ""
}

// Recorded reads a change as `terraform show -json` prints it, and plans nothing. The plan does not
// say why a value is unknown. One that config sets waits for another resource, and is known by the
// time it is sent, so config's value stands in for it. text is the change's own, and places a problem.
func Recorded(text *source.Text, change map[string]any, s *schema.Object, prior, config cty.Value) (*Change, *source.Problem) {
	c := &Change{Action: ActionOf(change["actions"]), Prior: prior, Config: config}
	after, _ := change["after"].(map[string]any)
	switch {
	case c.Action == "" || after == nil:
		return nil, text.Problem(0, 1, text.Name()+" is no change that creates or keeps a resource.",
			"Give the `change` of one entry of a plan's `resource_changes`, with its `actions` and `after`.")
	case c.Action == terraform.ActionCreate:
		c.Prior = cty.NullVal(s.Type)
	case prior.IsNull():
		return nil, text.Problem(0, 1, text.Name()+" changes a resource, but there is no `state`.", "Give the change's `before` as `state`.")
	}
	var problem *source.Problem
	if c.Planned, problem = values.FromJSON(text, after, s.Type); problem != nil {
		return nil, problem
	}
	c.Planned = withUnknowns(c.Planned, after, change["after_unknown"], config)
	if s.Get("id") != nil && c.Creates() && c.Planned.GetAttr("id").IsNull() {
		c.Planned = values.With(c.Planned, "id", cty.UnknownVal(s.Get("id").Type)) // Even a plan that was trimmed by hand gives one.
	}
	c.InPlace = c.Planned
	if c.Action == terraform.ActionReplace {
		c.forcedBy(s, change["replace_paths"])
	}
	c.Proposed = c.InPlace
	return c, nil
}

// forcedBy notes the paths that force a replacement. Of the update that was given up for it, the
// plan shows no more than those.
func (c *Change) forcedBy(s *schema.Object, paths any) {
	c.InPlace = c.Prior
	list, _ := paths.([]any)
	for _, steps := range list {
		if path := pathIn(s.Type, steps); len(path) > 0 {
			name := values.Name(path[0])
			c.Replace, c.InPlace = append(c.Replace, path), values.With(c.InPlace, name, c.Planned.GetAttr(name))
		}
	}
}

// pathIn follows the steps of a path in JSON for as long as they fit the type.
func pathIn(t cty.Type, steps any) (path cty.Path) {
	list, _ := steps.([]any)
	for _, step := range list {
		name, isName := step.(string)
		_, isIndex := step.(json.Number)
		switch {
		case isName && t.IsObjectType() && t.HasAttribute(name):
			path, t = path.GetAttr(name), t.AttributeType(name)
		case isName && t.IsMapType() || isIndex && t.IsListType():
			path, t = path.Index(values.Infer(step)), t.ElementType()
		default:
			return path
		}
	}
	return path
}

// IsMarked reports whether a document such as after_unknown has a true anywhere.
func IsMarked(marks any) (found bool) {
	jsonv.Walk(marks, func(_ jsonv.Path, v any) bool {
		found = found || v == true
		return !found
	})
	return found
}

// withUnknowns makes unknown each marked part of v that configured leaves null. after is v as JSON.
func withUnknowns(v cty.Value, after, marks any, configured cty.Value) cty.Value {
	t := v.Type()
	switch {
	case marks == true && configured.IsNull():
		return cty.UnknownVal(t)
	case marks == true:
		return configured
	case v.IsNull() || !IsMarked(marks):
		return v
	}
	if marked, ok := marks.(map[string]any); ok && (t.IsObjectType() || t.IsMapType()) {
		members, _ := after.(map[string]any)
		named := map[string]cty.Value{}
		values.Each(v, func(step cty.PathStep, member cty.Value) { named[values.Name(step)] = member })
		for name, mark := range marked {
			if t.IsMapType() {
				key := cty.StringVal(name)
				named[name] = withUnknowns(values.Index(v, key), members[name], mark, values.Index(configured, key))
			} else if t.HasAttribute(name) {
				named[name] = withUnknowns(named[name], members[name], mark, values.Attr(configured, name))
			}
		}
		if t.IsMapType() {
			return values.CollectMap(t, named)
		}
		return cty.ObjectVal(named)
	}
	if marked, ok := marks.([]any); ok && values.IsArray(v) {
		return elementsWithUnknowns(t, after, marked, values.Elements(configured))
	}
	return v
}

// elementsWithUnknowns reads the elements anew, since a set has merged those that differ only in
// what is unknown. An element of a set takes its values from a configured one that it agrees with.
func elementsWithUnknowns(t cty.Type, after any, marks []any, configured []cty.Value) cty.Value {
	list, _ := after.([]any)
	marks = append(slices.Clip(marks), make([]any, max(0, len(list)-len(marks)))...)
	none := cty.NullVal(t.ElementType())
	elements := make([]cty.Value, len(list))
	// Those that are wholly known pick first, as they have the least choice.
	for _, open := range []bool{false, true} {
		for i, document := range list {
			if IsMarked(marks[i]) != open {
				continue
			}
			element, _ := values.FromJSON(source.New("", ""), document, t.ElementType()) // The whole has been read already.
			partner := none
			if t.IsListType() && i < len(configured) {
				partner = configured[i]
			} else if t.IsSetType() {
				bare := withUnknowns(element, document, marks[i], none)
				if at := slices.IndexFunc(configured, func(v cty.Value) bool { return agrees(v, bare) }); at >= 0 {
					partner = configured[at]
					configured = values.Without(configured, at)
				}
			}
			elements[i] = withUnknowns(element, document, marks[i], partner)
		}
	}
	return values.Collect(t, elements)
}

// agrees reports whether a planned value may have come from a configured one.
func agrees(configured, planned cty.Value) bool {
	switch t := planned.Type(); {
	case configured.IsNull() || !planned.IsKnown():
		return true
	case planned.IsNull() || t.IsPrimitiveType():
		return values.Equal(configured, planned)
	case t.IsSetType():
		return !values.WhollyKnown(planned) || values.Fits(configured, planned)
	}
	all := planned.Type().IsObjectType() || configured.LengthInt() == planned.LengthInt()
	values.Each(planned, func(step cty.PathStep, child cty.Value) {
		all = all && agrees(values.At(configured, cty.Path{step}), child)
	})
	return all
}
