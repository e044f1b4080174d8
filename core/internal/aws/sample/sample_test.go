package sample_test

import (
	"testing"

	"github.com/ccplay/ccplay/core/internal/aws/cfn"
	"github.com/ccplay/ccplay/core/internal/aws/sample"
	"github.com/ccplay/ccplay/core/internal/aws/service"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/source"
)

// widget returns the service of a type whose one required property is P.
func widget(t *testing.T, property string) *service.Service {
	t.Helper()
	resource, problem := cfn.Parse(source.New("schema", `{"typeName": "AWS::Test::Widget", "required": ["P"], "properties": {"P": `+property+`}}`))
	if problem != nil {
		t.Fatal(problem)
	}
	return service.New(resource)
}

func TestValuesFitAndDiffer(t *testing.T) {
	for _, property := range []string{
		`{"type": "string"}`,
		`{"type": "string", "minLength": 40, "maxLength": 40}`,
		`{"type": "string", "maxLength": 1}`,
		`{"type": "string", "enum": ["A", "B", "C"]}`,
		`{"type": "string", "format": "date-time"}`,
		`{"type": "string", "pattern": "^sg-[0-9a-f]{8,17}$"}`,
		`{"type": "string", "pattern": "^arn:aws[-a-z]*:kms:[a-z0-9-]+:\\d{12}:(key|alias)/.+$", "minLength": 60}`,
		`{"type": "string", "pattern": "^(?!aws:)[A-Z]{2}\\p{Digit}{1,2048}$"}`,
		`{"type": "string", "pattern": "^([A-Z]+/)+\\u0041$", "minLength": 9}`,
		`{"type": "integer", "minimum": 60, "multipleOf": 30}`,
		`{"type": "integer", "maximum": -5}`,
		`{"type": "number", "exclusiveMinimum": 0, "exclusiveMaximum": 1}`,
		`{"type": "array", "minItems": 3, "uniqueItems": true, "items": {"type": "integer"}}`,
		`{"type": "object", "additionalProperties": false, "minProperties": 2, "patternProperties": {"^[A-Z]{3}$": {"type": "string"}}}`,
		`{"type": "object", "properties": {"A": {"type": "string"}, "B": {"type": "string"}}, "required": ["A"], "dependencies": {"A": ["B"]}}`,
		`{"type": "object", "properties": {"A": {"type": "string"}, "B": {"type": "string"}}, "oneOf": [{"required": ["A"]}, {"required": ["B"]}]}`,
		`{"allOf": [{"type": "string"}, {"pattern": "^x\\d$"}]}`,
	} {
		s := widget(t, property)
		spot, seen := sample.New(s).Reach(jsonv.Path{"P"}), map[string]bool{}
		if spot == nil {
			t.Errorf("no model for %s", property)
			continue
		}
		for n := range 3 {
			model := spot.With(spot.Value(n))
			text := jsonv.Compact(model)
			if violations := s.Validate(model); violations != nil || seen[text] {
				t.Errorf("value %d of %s is %s: seen before %t, %v", n, property, text, seen[text], violations)
			}
			seen[text] = true
		}
	}
}

func TestReachTakesTheBranchThatHasThePath(t *testing.T) {
	s := widget(t, `{"type": "array", "items": {"oneOf": [
		{"type": "object", "additionalProperties": false, "required": ["A"], "properties": {"A": {"type": "string"}}},
		{"type": "object", "additionalProperties": false, "required": ["C"], "properties": {"B": {"type": "boolean"}, "C": {"const": "c"}}}]}}`)
	spot := sample.New(s).Reach(jsonv.Path{"P", "*", "B"})
	if got := jsonv.Compact(spot.Model) + " " + spot.Path.String(); got != `{"P":[{"B":true,"C":"c"}]} /P/0/B` {
		t.Errorf("got %s", got)
	}
	if got := jsonv.Compact(spot.With(nil)) + jsonv.Compact(spot.Model); got != `{"P":[{"C":"c"}]}{"P":[{"B":true,"C":"c"}]}` {
		t.Errorf("got %s", got)
	}
}

func TestNoModelForWhatCannotBeMet(t *testing.T) {
	for _, property := range []string{
		`{"type": "object", "required": ["Self"], "properties": {"Self": {"$ref": "#/properties/P"}}}`,
		`{"type": "array", "minItems": 1000000, "items": {"type": "string"}}`,
		`{"type": "string", "minLength": 1000000000}`,
		`{"type": "string", "pattern": "^a$", "minLength": 2}`,
		`{"type": "integer", "minimum": 2, "maximum": 1}`,
	} {
		if spot := sample.New(widget(t, property)).Reach(nil); spot != nil {
			t.Errorf("%s gives %.200s", property, jsonv.Compact(spot.Model))
		}
	}
}
