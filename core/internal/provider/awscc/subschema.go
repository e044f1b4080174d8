package awscc

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/aws/cfn"
)

// subschema is a subschema as the provider's schema library sees it, which is less than JSON Schema
// means: a $ref replaces the whole property, and branches only lend their properties.
type subschema struct {
	cfn.Node
	kind        string
	properties  []cfn.Node
	fallback    any
	description string
	// inMap marks the value of a map, whose required list the provider never reads.
	inMap bool
}

func (g *generator) read(n cfn.Node) subschema {
	if target, ok := g.Cloud.Resolve(n.Text("$ref")); ok {
		p := g.read(target)
		if n.Keys["default"] != nil {
			p.fallback = n.Keys["default"]
		}
		if n.Text("description") != "" {
			p.description = n.Text("description")
		}
		return p
	}
	p := subschema{Node: n, properties: n.Members("properties"), fallback: n.Keys["default"], description: n.Text("description")}
	for _, kind := range cfn.Strings(n.Keys["type"]) {
		if p.kind == "" || p.kind == "object" {
			p.kind = kind
		}
	}
	if len(p.properties) > 0 || len(n.Members("patternProperties")) > 0 {
		return p
	}
	isDefinition := len(n.Path) == 2 && n.Path[0] == "definitions"
	if p.kind != "" && p.kind != "object" && !isDefinition {
		return p
	}
	if branches := n.Members("oneOf"); len(branches) > 0 {
		p.kind, p.properties = "object", mergeProperties(branches)
	} else if branches := n.Members("allOf"); len(branches) > 0 && g.ReadsAllOf {
		p.mergeAll(branches)
	}
	return p
}

// mergeAll reads an allOf. A $ref in it is never followed, so only a default gives it a type.
func (p *subschema) mergeAll(branches []cfn.Node) {
	if !slices.ContainsFunc(branches, func(b cfn.Node) bool { return b.Text("$ref") != "" }) {
		p.kind, p.properties = "object", mergeProperties(branches)
		return
	}
	for _, branch := range branches {
		if v := branch.Keys["default"]; v != nil {
			p.fallback, p.kind = v, kindOf(v)
		}
	}
}

func kindOf(v any) string {
	switch v.(type) {
	case string:
		return "string"
	case bool:
		return "boolean"
	case []any:
		return "array"
	case map[string]any:
		return "object"
	}
	return "number"
}

// mergeProperties lets a later branch's property replace an earlier one's.
func mergeProperties(branches []cfn.Node) []cfn.Node {
	var merged []cfn.Node
	for _, branch := range slices.Backward(branches) {
		merged = append(merged, branch.Members("properties")...)
	}
	slices.SortStableFunc(merged, func(a, b cfn.Node) int { return strings.Compare(a.Name(), b.Name()) })
	return slices.CompactFunc(merged, func(a, b cfn.Node) bool { return a.Name() == b.Name() })
}

func (p subschema) isSet() bool {
	return p.kind == "array" && p.Keys["uniqueItems"] == true && p.Keys["insertionOrder"] == false
}

func (p subschema) requires(name string) bool {
	return !p.inMap && slices.Contains(cfn.Strings(p.Keys["required"]), name)
}

// pattern returns nil when there is none, or Go cannot compile it.
func (p subschema) pattern() *regexp.Regexp {
	if p.Text("pattern") == "" {
		return nil
	}
	compiled, _ := regexp.Compile(p.Text("pattern"))
	return compiled
}
