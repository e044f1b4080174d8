package cfn_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ccplay/ccplay/core/internal/aws/cfn"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/dev/shorthand"
)

const members = `
	'definitions': {'Rule': {'type': 'object', 'required': ['Port'], 'properties': {'Port': {'type': 'integer', 'minimum': 1}},
		'oneOf': [{'required': ['Cidr'], 'properties': {'Cidr': {'type': 'string'}}}]}},
	'properties': {
		'Rules': {'type': 'array', 'insertionOrder': false, 'items': {'$ref': '#/definitions/Rule'}},
		'Steps': {'type': 'array'}, 'Labels': {'patternProperties': {'^a': {'maxLength': 9}}}},
	'readOnlyProperties': ['/properties/Rules/*/Id'], 'createOnlyProperties': ['/properties/Labels'],
	'propertyTransform': {'/properties/Rules/*/Cidr': '$lowercase(Cidr)'}`

func TestPropertiesFollowReferencesAndBranches(t *testing.T) {
	r := shorthand.Schema(t, members)
	at := func(pointer string) cfn.Property { return r.At(jsonv.ParsePath(pointer)) }
	for question, c := range map[string]struct{ got, want any }{
		"the names of every branch":        {fmt.Sprint(at("/Rules/0").Names()), "[Cidr Port]"},
		"a keyword behind a reference":     {fmt.Sprint(at("/Rules/*/Port").Keyword("minimum")), "1"},
		"a keyword of a map's values":      {fmt.Sprint(at("/Labels/any").Keyword("maxLength")), "9"},
		"a required member":                {at("/Rules/0").Requires("Port"), true},
		"one that only a branch requires":  {at("/Rules/0").Requires("Cidr"), false},
		"an unordered array":               {at("/Rules").Unordered(), true},
		"an array that does not say":       {at("/Steps").Unordered(), false},
		"a property that is not there":     {len(at("/Nothing/Below").Nodes), 0},
		"* stands for any index":           {r.ReadOnly.Covers(jsonv.ParsePath("/Rules/3/Id")), true},
		"a list covers what lies under it": {r.CreateOnly.Covers(jsonv.ParsePath("/Labels/a")), true},
		"and not what lies above it":       {r.ReadOnly.Covers(jsonv.ParsePath("/Rules/3")), false},
		"a transform":                      {r.Transform(jsonv.ParsePath("/Rules/0/Cidr")), "$lowercase(Cidr)"},
		"no transform":                     {r.Transform(jsonv.ParsePath("/Rules/0/Port")), ""},
		"no handlers listed":               {r.Updatable, true},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %v, want %v", question, c.got, c.want)
		}
	}
}

func TestUnusableSchemas(t *testing.T) {
	const named = `{"typeName": "A1::B1::C1", `
	for text, want := range map[string]string{
		`{"typeName": "Bucket", "properties": {}}`:                                                 "no `typeName`",
		named + `"properties": []}`:                                                                "no `properties`",
		named + `"properties": {"A": {"$ref": "#/properties/A"}}}`:                                 "refers to itself",
		named + `"properties": {"A": {"$ref": "other.json#/A"}}}`:                                  "other files are not read",
		named + `"properties": {"A": {"$ref": "#/definitions/Tags"}}, "definitions": {"Tag": {}}}`: "Did you mean `#/definitions/Tag`?",
		// Neither recursion through a property nor a fault in what nothing uses stops a schema.
		named + `"properties": {"A": {"properties": {"B": {"$ref": "#/properties/A"}}}}}`: "",
		named + `"properties": {}, "definitions": {"Unused": {"$ref": "#/nowhere"}}}`:     "",
	} {
		_, problem := cfn.Parse(source.New("schema", text))
		if (problem == nil) != (want == "") || problem != nil && (!strings.Contains(problem.Error(), want) || problem.Range == nil) {
			t.Errorf("%s: got %v, want %q", text, problem, want)
		}
	}
}
