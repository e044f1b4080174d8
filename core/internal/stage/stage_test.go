package stage

import (
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"
	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/report"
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
	if diff := cmp.Diff(want, marked(Value("", "", sample(), schema.PathText).Document)); diff != "" {
		t.Error(diff)
	}
}

func TestPlanMarksTheResourcesOwnAttributes(t *testing.T) {
	const text = "  + resource \"x\" \"y\" {\n      + a  = [\n          + \"🙂\",\n        ]\n      + id = (known after apply)\n    }\n"
	c := &plan.Change{Action: report.ActionCreate, Planned: sample()}
	want := map[string]string{"a": "a  = [", "id": "id = (known after apply)"}
	if diff := cmp.Diff(want, marked(Plan(c, text, schema.PathText).Sections[0].Document)); diff != "" {
		t.Error(diff)
	}
}

func TestNextStatus(t *testing.T) {
	for want, c := range map[report.Status]*plan.Change{
		report.StatusSkipped: nil, report.StatusOK: {Action: report.ActionNone},
		report.StatusWarning: {Action: report.ActionUpdate}, report.StatusError: {Action: report.ActionError},
	} {
		if got := Next(c, "").Status; got != want {
			t.Errorf("%v gives %s, want %s", c, got, want)
		}
	}
}
