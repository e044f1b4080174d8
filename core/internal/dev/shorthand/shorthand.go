// Package shorthand lets tests write JSON, patches and resource schemas briefly.
package shorthand

import (
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/aws/cfn"
	"github.com/ccplay/ccplay/core/internal/base/jsonpatch"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/terraform/providerschema"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// Doc reads JSON in which ' stands for ". An empty text is nil.
func Doc(tb testing.TB, text string) any {
	tb.Helper()
	v, ok := jsonv.Decode(strings.ReplaceAll(text, "'", `"`))
	if !ok && text != "" {
		tb.Fatalf("not JSON: %s", text)
	}
	return v
}

// Operations reads operations such as "remove /A/0; add /B 1; move /C /D", where move and copy give from first.
func Operations(tb testing.TB, text string) []jsonpatch.Operation {
	tb.Helper()
	var patch []jsonpatch.Operation
	for one := range strings.SplitSeq(text, "; ") {
		words := append(strings.SplitN(one, " ", 3), "", "")
		op := jsonpatch.Operation{Op: words[0], Path: words[1]}
		if op.Op == jsonpatch.Move || op.Op == jsonpatch.Copy {
			op.From, op.Path = &words[1], words[2]
		} else if words[2] != "" {
			op.Value = []byte(jsonv.Compact(Doc(tb, words[2])))
		}
		patch = append(patch, op)
	}
	return patch
}

// Schema reads the members of a resource schema, written as for Doc.
func Schema(tb testing.TB, members string) *cfn.Resource {
	tb.Helper()
	r, problem := cfn.Parse(source.New("schema", jsonv.Compact(Doc(tb, "{'typeName': 'Test::Unit::Thing', "+members+"}"))))
	if problem != nil {
		tb.Fatal(problem)
	}
	return r
}

// Ruled is the members of a schema that has a property under each of the service's rules.
const Ruled = `
	'properties': {
		'Arn': {'type': 'string', 'pattern': '^arn:'}, 'Name': {'type': 'string'}, 'Size': {'type': 'integer'},
		'Engine': {'type': 'string'}, 'Secret': {'type': 'object'}, 'Seed': {'type': 'string'}, 'Network': {'type': 'object'},
		'Zones': {'type': 'array', 'insertionOrder': false}, 'Disks': {'type': 'array', 'insertionOrder': false},
		'Notes': {'type': 'array', 'minItems': 1}
	},
	'readOnlyProperties': ['/properties/Arn', '/properties/Network/Address', '/properties/Disks/*/Id'],
	'createOnlyProperties': ['/properties/Name', '/properties/Seed', '/properties/Zones', '/properties/Network/Family', '/properties/Disks/*/Kind'],
	'conditionalCreateOnlyProperties': ['/properties/Engine'],
	'writeOnlyProperties': ['/properties/Secret', '/properties/Seed']`

// RuledLive is a model of Ruled.
const RuledLive = `{'Arn': 'unlike its pattern', 'Name': 'n', 'Size': 1, 'Engine': 'e', 'Zones': ['a', 'b'],
	'Network': {'Address': 'x', 'Family': 'v4', 'Open': true},
	'Disks': [{'Id': '1', 'Kind': 'ssd', 'Mount': '/a'}, {'Id': '2', 'Kind': 'hdd', 'Mount': '/b'}]}`

// ProviderSchema reads a framework provider's schema, with behaviours written as for Doc.
func ProviderSchema(tb testing.TB, text, behaviors string) *schema.Object {
	tb.Helper()
	file, problem := providerschema.Parse(text)
	if problem != nil {
		tb.Fatal(problem)
	}
	resource, problem := file.Resource("", strings.ReplaceAll(behaviors, "'", `"`), false)
	if problem != nil {
		tb.Fatal(problem)
	}
	return resource.Object
}

// Value reads a resource's attributes, written as for Doc. An empty text is null.
func Value(tb testing.TB, s *schema.Object, text string) cty.Value {
	tb.Helper()
	v, problem := values.FromJSON(source.New("", "{}"), Doc(tb, text), s.Type)
	if problem != nil {
		tb.Fatal(problem)
	}
	return v
}
