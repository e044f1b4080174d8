package sample

import (
	"encoding/json"
	"slices"

	"github.com/ccplay/ccplay/core/internal/aws/cfn"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
)

// maxReadings bounds the combinations of branches that are tried for one value.
const maxReadings = 32

// reading is the subschemas that a value must satisfy once references are followed and one branch of
// each oneOf and anyOf is chosen.
type reading []cfn.Node

// readings lists the ways to satisfy all of nodes, first branches first.
func (m *Maker) readings(nodes []cfn.Node) []reading {
	var all []reading
	var extend func(r reading, pending [][]cfn.Node)
	// Each entry of pending is a choice, of which one must hold.
	extend = func(r reading, pending [][]cfn.Node) {
		if len(pending) == 0 {
			all = append(all, r)
			return
		}
		for _, n := range pending[0] {
			if m.stepsLeft--; len(all) == maxReadings || m.stepsLeft < 0 || len(r) > maxElements {
				return
			}
			rest := slices.Clip(pending[1:])
			if target, ok := m.service.Schema.Resolve(n.Text("$ref")); ok {
				extend(r, append(rest, []cfn.Node{target}))
				continue
			}
			rest = append(rest, each(n.Members("allOf"))...)
			for _, keyword := range []string{"oneOf", "anyOf"} {
				if branches := n.Members(keyword); len(branches) > 0 {
					rest = append(rest, branches)
				}
			}
			extend(append(slices.Clip(r), n), rest)
		}
	}
	extend(nil, each(nodes))
	return all
}

func each(nodes []cfn.Node) [][]cfn.Node { return slices.Collect(slices.Chunk(nodes, 1)) }

// keyword returns the last value given for a keyword, which is the innermost branch's, or nil.
func (r reading) keyword(name string) any {
	for _, n := range slices.Backward(r) {
		if v, ok := n.Keys[name]; ok {
			return v
		}
	}
	return nil
}

func (r reading) text(keyword string) string {
	text, _ := r.keyword(keyword).(string)
	return text
}

func (r reading) number(keyword string) (float64, bool) {
	number, _ := r.keyword(keyword).(json.Number)
	f, err := number.Float64()
	return f, err == nil
}

// count reads a lower bound, which is 0 where the schema has none.
func (r reading) count(keyword string) int {
	f, _ := r.number(keyword)
	return int(max(0, min(f, 1<<30)))
}

// kind is the JSON type to make. Of several it is the first that is no object, as in the provider.
func (r reading) kind() string {
	kinds := cfn.Strings(r.keyword("type"))
	switch i := slices.IndexFunc(kinds, func(kind string) bool { return kind != "object" && kind != "null" }); {
	case i >= 0:
		return kinds[i]
	case len(kinds) > 0:
		return "object"
	case r.keyword("items") != nil:
		return "array"
	case r.keyword("enum") != nil, r.keyword("const") != nil, r.keyword("pattern") != nil:
		return "string"
	}
	return "object"
}

func (r reading) items() []cfn.Node {
	var nodes []cfn.Node
	for _, n := range r {
		if items, ok := n.Child("items"); ok {
			nodes = append(nodes, items)
		}
	}
	return nodes
}

// member returns the subschemas that declare a property.
func (r reading) member(name string) []cfn.Node {
	var nodes []cfn.Node
	for _, n := range r {
		properties, _ := n.Child("properties")
		if member, ok := properties.Child(name); ok {
			nodes = append(nodes, member)
		}
	}
	return nodes
}

// names lists the declared properties.
func (r reading) names() []string {
	var names []string
	for _, n := range r {
		properties, _ := n.Keys["properties"].(map[string]any)
		names = append(names, jsonv.Keys(properties)...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// needs lists the properties that must be there, given those that are.
func (r reading) needs(members map[string]any) []string {
	var names []string
	for _, n := range r {
		names = append(names, cfn.Strings(n.Keys["required"])...)
		dependencies, _ := n.Keys["dependencies"].(map[string]any)
		for _, name := range jsonv.Keys(dependencies) {
			if members[name] != nil {
				names = append(names, cfn.Strings(dependencies[name])...)
			}
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return members[name] != nil })
}

// entries returns the subschema of a map's values, whose name is the pattern of its keys.
func (r reading) entries() (cfn.Node, bool) {
	for _, n := range r {
		if patterns := n.Members("patternProperties"); len(patterns) > 0 {
			return patterns[0], true
		}
	}
	return cfn.Node{}, false
}
