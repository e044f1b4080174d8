package engine_test

import (
	"encoding/json"
	"testing"

	"github.com/ccplay/ccplay/core/internal/dev/fixture"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/page"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

func mustAnswer(t *testing.T, r *report.Report) {
	t.Helper()
	if _, err := json.Marshal(r); err != nil || r.Verdict.Headline == "" {
		t.Fatalf("%+v: %v", r.Verdict, err)
	}
}

var everyShape = fixture.Widget(`"Id": {"type": "string"}, "Size": {"type": "integer", "minimum": 1, "default": 2},
"Tags": {"type": "array", "insertionOrder": false, "items": {"$ref": "#/definitions/Tag"}},
"Rules": {"type": "array", "insertionOrder": false, "uniqueItems": true, "items": {"$ref": "#/definitions/Tag"}},
"Ports": {"type": "array", "uniqueItems": true, "items": {"type": "number"}},
"Labels": {"type": "object", "patternProperties": {".*": {"type": "string"}}}, "Policy": {"type": "object"},
"Auth": {"oneOf": [{"properties": {"Secret": {"type": "string"}}}, {"properties": {"At": {"type": "string", "format": "date-time"}}}]}`,
	`, "definitions": {"Tag": {"type": "object", "required": ["Key"], "properties": {"Key": {"type": "string", "pattern": "^[a-z]+$"}, "Value": {"type": "string", "enum": ["a", "b"]}}}},
"primaryIdentifier": ["/properties/Id"], "readOnlyProperties": ["/properties/Id"], "createOnlyProperties": ["/properties/Ports"], "writeOnlyProperties": ["/properties/Auth/Secret"]`)

const everyValue = `size = 3
tags = [{ key = "x", value = "a" }, { key = "y" }]
rules = [{ key = "x" }]
ports = [1.5, 2]
labels = { "a/b" = "c" }
policy = jsonencode({ A = [1, { b = null }] })
auth = { secret = var.secret, at = "2020-01-01T00:00:00Z" }`

func FuzzSchema(f *testing.F) {
	f.Add(string(everyShape), true)
	f.Add(string(everyShape), false)
	f.Add(string(exploding(3)), false)
	f.Add(string(fixture.Widget(`"A": {"allOf": [{"$ref": "#"}, {"default": []}]}, "B": {"type": "array", "items": {"$ref": "#/properties/B"}}`, "")), false)
	f.Fuzz(func(t *testing.T, schema string, early bool) {
		s := scenario.Scenario{Schema: scenario.Doc(schema)}
		if early {
			s.Release = "0.52.0"
		}
		mustAnswer(t, shared.Run(s, engine.Options{}).Report)
		s.Before, s.Config = fixture.WidgetConfig(""), fixture.WidgetConfig(everyValue)
		mustAnswer(t, page.Run(shared, s, false))
	})
}

func FuzzRun(f *testing.F) {
	const live = `{"Id": "i", "Tags": [{"Key": "y"}, {"Key": "x", "Value": "b"}, {"Key": "z"}], "Rules": [{"Key": "q"}], "Ports": [1.5, 2], "Policy": {"A": [[]]}}`
	f.Add(everyValue, "", "", "", "", byte(0))
	f.Add(everyValue, `size = 4`, "", live, "", byte(1))
	f.Add(everyValue, "", `{"id": "i", "tags": [{"key": "x"}, null], "ports": [1.5, 2]}`, live, "", byte(2))
	f.Add(everyValue, everyValue, "", live, `[{"op": "move", "from": "/Tags/0", "path": "/Rules/-"}, {"op": "replace", "path": "", "value": 1}]`, byte(3))
	f.Add(`tags = [null, {}]`+"\n"+`labels = { a = null }`+"\n"+`Size = { a = 1 }`+"\nauth { secret = 1 }", "", "", "", "", byte(3))
	f.Fuzz(func(t *testing.T, config, before, state, live, patch string, release byte) {
		s := scenario.Scenario{
			Schema: everyShape, Config: fixture.WidgetConfig(config), State: scenario.Doc(state), Live: scenario.Doc(live), Patch: scenario.Doc(patch),
			Release: []string{"0.64.0", "1.18.0", "1.58.0", ""}[release%4],
		}
		if before != "" {
			s.Before = fixture.WidgetConfig(before)
		}
		mustAnswer(t, page.Run(shared, s, release >= 128))
	})
}
