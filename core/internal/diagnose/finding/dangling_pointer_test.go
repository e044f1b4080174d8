package finding_test

import (
	"testing"

	"github.com/ccplay/ccplay/core/internal/dev/fixture"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

func TestDanglingPointer(t *testing.T) {
	const properties = `"Name": {"type": "string"}, "Policy": {"type": "object"},
		"Rules": {"type": "array", "items": {"type": "object", "properties": {"Token": {"type": "string"}}}}`
	for pointer, dangles := range map[string]bool{
		"/properties/Name": false, "/properties/Rules/*/Token": false, "/properties/Rules/Token": false, "/properties/Policy/Any": false,
		"/properties/Nmae": true, "/properties/Rules/*/Tokn": true, "/properties/Name/Inner": true, "/Name": true, "/properties/": true,
	} {
		s := scenario.Scenario{Schema: fixture.Widget(properties, `, "writeOnlyProperties": ["`+pointer+`"]`)}
		r := engine.New(fixture.Catalog).Run(s, engine.Options{})
		if got := len(r.Findings) == 1 && r.Findings[0].Code == "dangling-pointer" && r.Findings[0].Place.Schema != nil; got != dangles {
			t.Errorf("%s gives %v", pointer, fixture.Codes(r.Report))
		}
	}
}
