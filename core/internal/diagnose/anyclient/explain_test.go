package anyclient_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ccplay/ccplay/core/internal/dev/fixture"
	"github.com/ccplay/ccplay/core/internal/diagnose/anyclient"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

var widget = fixture.Widget(`
	"Name": {"type": "string"}, "Description": {"type": "string"}, "Zone": {"type": "string"},
	"Secret": {"type": "string"}, "Seed": {"type": "string"}, "Size": {"type": "integer", "maximum": 9},
	"Rules": {"type": "array", "items": {"type": "object", "properties": {"Port": {"type": "integer"}}}},
	"Notes": {"type": "array", "minItems": 1, "items": {"type": "string"}},
	"Network": {"type": "object", "properties": {"Address": {"type": "string"}, "Family": {"type": "string"}, "Open": {"type": "boolean"}}},
	"Source": {"type": "object", "properties": {"Stream": {"type": "object", "required": ["Start"],
		"properties": {"Start": {"type": "string"}, "Shard": {"type": "string"}}}}}`,
	`, "required": ["Name"], "primaryIdentifier": ["/properties/Name"], "readOnlyProperties": ["/properties/Network/Address"],
	"createOnlyProperties": ["/properties/Name", "/properties/Zone", "/properties/Seed", "/properties/Source/Stream/Start", "/properties/Source/Stream/Shard",
		"/properties/Network/Family"],
	"conditionalCreateOnlyProperties": ["/properties/Size"],
	"writeOnlyProperties": ["/properties/Secret", "/properties/Seed", "/properties/Source"]`)

func refused(operation, message string) scenario.Scenario {
	return scenario.Scenario{
		Client: scenario.Pulumi, Schema: widget,
		LoggedError: "operation error CloudControl: " + operation + "Resource, https response error StatusCode: 400, " + message,
	}
}

func TestAnErrorAloneLeadsToItsCause(t *testing.T) {
	e := engine.New(fixture.Catalog)
	for _, c := range []struct{ operation, message, code, assumed string }{
		{"Update", "createOnlyProperties [/properties/Zone] cannot be updated", "immutable-changed", "changes `/Zone`"},
		{"Update", "createOnlyProperties [/properties/Seed] cannot be updated", "write-only-create-only", "sends `/Seed` again"},
		{"Update", "createOnlyProperties [/properties/Source/Stream/Start] cannot be updated", "write-only-create-only", "sends `/Source` again"},
		{"Update", "createOnlyProperties [/properties/Source/Stream/Start, /properties/Zone] cannot be updated", "write-only-create-only", "and changes `/Zone`"},
		{"Update", "readOnlyProperties [/properties/Network/Address] cannot be updated", "immutable-changed", "replaces `/Network` whole"},
		{"Update", "[REPLACE Operation] noSuchPath in source, path provided : //Secret", "write-only-patch", "the operation that the error names"},
		{"Update", "Model validation failed (#/Notes: expected minimum item count: 1, found: 0)", "live-invalid", "`Notes` as `[]`"},
		{"Update", "Model validation failed (#/Size: failed validation constraint for keyword [maximum])", "invalid-value", "above the maximum"},
		{"Update", "createOnlyProperties [/properties/Network/Family] cannot be updated", "immutable-changed", "replaces `/Network` whole"},
		{"Update", "index Out of bound, index is greater than 2", "remove-order", "here it is `/Notes`"},
		{"Update", "[REPLACE Operation] noSuchPath in source, path provided : //Rules/1/Port", "patch-rejected", "in another order"},
		{"Create", "Model validation failed (#: required key [Name] not found)", "invalid-value", "without `Name`"},
	} {
		s := anyclient.Explain(e, refused(c.operation, c.message))
		r := e.Run(s, engine.Options{})
		codes, assumed := fmt.Sprint(fixture.Codes(r.Report)), fmt.Sprint(s.Assumptions())
		if !fixture.HasError(r.Report, c.code) || strings.Contains(codes, "unconfirmed") || !strings.Contains(assumed, c.assumed) || r.Verdict.Certainty != report.Assumed {
			t.Errorf("%s: want %s assuming %s, got %s %s assuming %s", c.message, c.code, c.assumed, r.Verdict.Certainty, codes, assumed)
		}
		for _, f := range r.Findings {
			if advice := f.Cause + f.Fix; strings.Contains(advice, "erraform") || strings.Contains(advice, "config") || strings.Contains(advice, "no patch can pass") {
				t.Errorf("%s: %s", c.message, advice)
			}
		}
	}
}

func TestNothingIsAssumedForAnErrorThatTheSchemaCannotGive(t *testing.T) {
	e := engine.New(fixture.Catalog)
	s := anyclient.Explain(e, refused("Update", "createOnlyProperties [/properties/Description] cannot be updated"))
	if r := e.Run(s, engine.Options{}); s.Assumed != "" || fmt.Sprint(fixture.Codes(r.Report)) != "[warning unconfirmed-error]" {
		t.Errorf("got %v assuming %s", fixture.Codes(r.Report), s.Assumed)
	}
}

func TestAHandlersRefusalPointsToWhatItMayRefuse(t *testing.T) {
	e := engine.New(fixture.Catalog)
	s := anyclient.Explain(e, refused("Update", "StatusMessage: No. ErrorCode: NotUpdatable"))
	if r := e.Run(s, engine.Options{}); fmt.Sprint(fixture.Codes(r.Report)) != "[warning conditional-create-only]" {
		t.Errorf("got %v assuming %s", fixture.Codes(r.Report), s.Assumed)
	}
}

func TestAnObjectOfWriteOnlyMembersIsNotBlamedOnTheRead(t *testing.T) {
	e, s := engine.New(fixture.Catalog), refused("Update", "Model validation failed (#: required key [Code] not found)")
	s.Schema = fixture.Widget(`"Description": {"type": "string"}, "Code": {"type": "object", "properties": {"Zip": {"type": "string"}}}`,
		`, "required": ["Code"], "writeOnlyProperties": ["/properties/Code/Zip"]`)
	if r := e.Run(anyclient.Explain(e, s), engine.Options{}); fmt.Sprint(fixture.Codes(r.Report)) != "[error write-only-patch]" {
		t.Errorf("got %v", fixture.Codes(r.Report))
	}
}
