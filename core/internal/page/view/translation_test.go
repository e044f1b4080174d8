package view_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ccplay/ccplay/core/internal/dev/fixture"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

func translation(t *testing.T, s scenario.Scenario) *report.Translation {
	t.Helper()
	r := draw(t, s, nil)
	translated := stage(r, report.StageDesired).Translation
	if translated == nil {
		t.Fatalf("no translation: %s", r.Verdict.Headline)
	}
	return translated
}

// lines writes each row as "step HCL <fate> JSON !wanted", without the closing brackets.
func lines(translated *report.Translation) (all []string) {
	pair := func(name, sign, value string) string { return strings.TrimPrefix(name+sign+value, sign) }
	for _, row := range translated.Rows {
		line := fmt.Sprintf("%d %s <%s> %s", row.Step, pair(row.Attribute, " = ", row.Configured), row.Fate, pair(row.Property, ": ", row.Sent))
		switch {
		case row.Omitted > 0:
			line = row.Note
		case row.Wanted != "":
			line += " !" + row.Wanted
		case strings.IndexAny(row.Configured, "]}") == 0:
			continue
		}
		all = append(all, strings.Join(strings.Fields(line), " "))
	}
	return all
}

func TestKeysThatGoUntranslated(t *testing.T) {
	translated := translation(t, fixture.Example(t, "key-schema-map"))
	want := []string{
		`1 table_name = "scores" <renamed> "TableName": "scores"`,
		`2 billing_mode = "PAY_PER_REQUEST" <renamed> "BillingMode": "PAY_PER_REQUEST"`,
		`3 key_schema = { <renamed> "KeySchema": {`,
		`5 attribute_name = "UserId" <as typed> "attribute_name": "UserId" !AttributeName`,
		`6 key_type = "HASH" <as typed> "key_type": "HASH" !KeyType`,
		`4 attribute_definitions = [ <renamed> "AttributeDefinitions": [`,
		`4 { <> {`,
		`7 attribute_name = "UserId" <renamed> "AttributeName": "UserId"`,
		`8 attribute_type = "S" <renamed> "AttributeType": "S"`,
	}
	if diff := cmp.Diff(want, lines(translated)); diff != "" {
		t.Error(diff)
	}
	const summary = "`attribute_name` should be `AttributeName` and `key_type` should be `KeyType`"
	if last := translated.Steps[8]; last.Title != summary || last.Severity != report.SeverityError || last.Text != "6 renamed, 2 sent as typed." {
		t.Errorf("the last step is %+v", last)
	}
}

var widget = fixture.Widget(`"Name": {"type": "string"}, "Size": {"type": "integer", "default": 5},
	"Mode": {"type": "string", "enum": ["A"]}, "Arn": {"type": "string"}, "Ports": {"type": "array", "items": {"type": "integer"}},
	"Labels": {"type": "object", "patternProperties": {".*": {"type": "string"}}}, "Policy": {"type": "object"},
	"Rule": {"type": "object", "properties": {"MaxAge": {"type": "integer"}, "URLPath": {"type": "string"}}}`,
	`, "readOnlyProperties": ["/properties/Arn"], "primaryIdentifier": ["/properties/Arn"]`)

func TestEachFate(t *testing.T) {
	for body, want := range map[string]string{
		`name = "a"`:                     `<default> "Size": 5`,
		`size = 5`:                       `size = 5 <renamed> "Size": 5`,
		`size = null`:                    `<default> "Size": 5`,
		`name = null`:                    `name = null <dropped>`,
		`name = "⟨x⟩"`:                   `name = "⟨x⟩" <renamed>`,
		`name = "a-${var.env}"`:          `name = "a-⟨var.env⟩" <made up> "Name": "a-⟨var.env⟩"`,
		`ports = []`:                     `ports = [] <dropped>`,
		`ports = [1, null]`:              `null <dropped>`,
		`ports = [var.port]`:             `<made up>`,
		`rule = {}`:                      `rule = {} <dropped>`,
		`rule = { max_agee = 1 }`:        `max_agee = … <dropped> !max_age`,
		`rule = { url_path = "/" }`:      `url_path = "/" <renamed> "URLPath": "/"`,
		`labels = { "my key" = "v" }`:    `"my key" = "v" <as typed> "my key": "v"`,
		`labels = { a = "", b = null }`:  `b = null <dropped>`,
		`policy = "{\"a_b\": [null]}"`:   `a_b = [ <as typed> "a_b": [`,
		`policy = jsonencode({a=var.x})`: `<made up> "a": "⟨var.x⟩"`,
	} {
		translated := translation(t, scenario.Scenario{Schema: widget, Config: fixture.WidgetConfig(body)})
		if got := strings.Join(lines(translated), "\n"); !strings.Contains(got, want) {
			t.Errorf("%s: no %s in\n%s", body, want, got)
		}
	}
}

func TestAnUpdateShowsWhatComesFromTheState(t *testing.T) {
	got := lines(translation(t, scenario.Scenario{
		Schema: widget, State: `{"id": "x", "arn": "x", "name": "old", "size": 1}`,
		Config: fixture.WidgetConfig("name = \"new\"\nsize = 2\nlifecycle {\nignore_changes = [name]\n}"),
	}))
	want := []string{`1 name = "new" <from state> "Name": "old"`, `2 size = 2 <renamed> "Size": 2`, `3 <from state> "Arn": "x"`}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestALongListShowsOnlyWhatIsNew(t *testing.T) {
	config := strings.Replace(tags(1000, 0), `value = "value-700"`, `value = var.env`, 1)
	translated := translation(t, scenario.Scenario{Config: config})
	got := lines(translated)
	for _, want := range []string{"697 more, translated alike", "299 more, translated alike"} {
		if !slices.Contains(got, want) {
			t.Errorf("no %q in %q", want, got)
		}
	}
	if len(got) > 20 || !strings.Contains(strings.Join(got, ""), "⟨var.env⟩") || !strings.HasPrefix(translated.Steps[len(translated.Steps)-1].Text, "2001 renamed, 1 made up") {
		t.Errorf("got %q and %+v", got, translated.Steps)
	}
}

// Every row has a step and a link that exists, every step has a row, and none comes before its parent's.
func TestEveryExampleStepsOutermostFirst(t *testing.T) {
	checked := 0
	for name, s := range examples(t) {
		r := draw(t, s, nil)
		translated := stage(r, report.StageDesired).Translation
		if translated == nil {
			continue
		}
		checked++
		used, above := map[int]bool{}, []int{}
		for _, row := range translated.Rows {
			above, used[row.Step] = append(above[:row.Depth], row.Step), true
			if row.Step < 1 || !slices.IsSorted(above) {
				t.Errorf("%s: %+v is below the steps %v", name, row, above)
			}
			if row.Link != "" && !slices.ContainsFunc(r.View.Links, func(l report.Link) bool { return l.Key == row.Link }) {
				t.Errorf("%s: there is no link %s", name, row.Link)
			}
		}
		if len(used) != len(translated.Steps)-1 {
			t.Errorf("%s: rows use %d of %d steps", name, len(used), len(translated.Steps))
		}
	}
	if checked < 20 {
		t.Errorf("only %d examples have a translation", checked)
	}
}
