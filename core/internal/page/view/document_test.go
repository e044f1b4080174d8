package view

import (
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"
	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/plan"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

func marked(d *report.Document) map[string]string {
	units, texts := utf16.Encode([]rune(d.Text)), map[string]string{}
	for _, mark := range d.Marks {
		texts[mark.Link] = string(utf16.Decode(units[mark.From:mark.To]))
	}
	return texts
}

func sample() cty.Value {
	return cty.ObjectVal(map[string]cty.Value{
		"a": cty.ListVal([]cty.Value{cty.StringVal("🙂")}), "id": cty.UnknownVal(cty.String), "none": cty.NullVal(cty.Bool),
	})
}

func TestValueMarksEachPart(t *testing.T) {
	want := map[string]string{"a": `"a": ["🙂"]`, "a[0]": `"🙂"`, "id": `"id": "(known after apply)"`}
	if diff := cmp.Diff(want, marked(valueSection("", "", sample(), schema.PathText).Document)); diff != "" {
		t.Error(diff)
	}
}

func TestPlanMarksTheResourcesOwnAttributes(t *testing.T) {
	const text = "  + resource \"x\" \"y\" {\n      + a  = [\n          + \"🙂\",\n        ]\n      + id = (known after apply)\n    }\n"
	c := &plan.Change{Action: terraform.ActionCreate, Planned: sample()}
	want := map[string]string{"a": "a  = [", "id": "id = (known after apply)"}
	if diff := cmp.Diff(want, marked(planDocument(text, c, schema.PathText))); diff != "" {
		t.Error(diff)
	}
}
