package engine_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/dev/fixture"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/page"
	"github.com/ccplay/ccplay/core/internal/page/protocol"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform"
)

// exploding has levels definitions, each of which uses the next ten times.
func exploding(levels int) scenario.Doc {
	definitions := []string{fmt.Sprintf(`"D%d": {"type": "string"}`, levels)}
	for level := range levels {
		var members []string
		for i := range 10 {
			members = append(members, fmt.Sprintf(`"P%d": {"$ref": "#/definitions/D%d"}`, i, level+1))
		}
		definitions = append(definitions, fmt.Sprintf(`"D%d": {"type": "object", "properties": {%s}}`, level, strings.Join(members, ",")))
	}
	return fixture.Widget(`"A": {"$ref": "#/definitions/D0"}`, `, "definitions": {`+strings.Join(definitions, ",")+`}`)
}

func TestBadInputIsRefusedAtItsPlace(t *testing.T) {
	for _, c := range []struct {
		scenario    scenario.Scenario
		input, says string
	}{
		{scenario.Scenario{}, "", "nothing to run"},
		{scenario.Scenario{Config: fixture.Bucket("tags = [")}, "config", ""},
		{scenario.Scenario{Config: `resource "awscc_s3_buckit" "a" {}`}, "config", "awscc_s3_bucket"},
		{scenario.Scenario{Config: `resource "awscc_logs_loggroup" "a" {}`}, "config", "Did you mean `awscc_logs_log_group`"},
		{scenario.Scenario{Config: fixture.Bucket(""), Release: "0.1.0"}, "", "0.52.0 or later"},
		{scenario.Scenario{Config: fixture.Bucket(""), Release: "latest"}, "", "not a version"},
		{scenario.Scenario{Config: fixture.Bucket(""), Schema: fixture.Widget("", "")}, "config", "The schema is for `awscc_test_widget`"},
		{scenario.Scenario{Config: fixture.Bucket(""), Before: fixture.Bucket("nope = 1")}, "before", "cannot have been applied"},
		{scenario.Scenario{Config: fixture.Bucket(""), State: `{"tags": "x"}`}, "state", "wants list of object"},
		{scenario.Scenario{Config: fixture.Bucket(""), Live: `[]`}, "live", "must be a JSON object"},
		{scenario.Scenario{Config: fixture.Bucket(""), Live: `{"ResourceDescription": {}}`}, "live", "Import"},
		{scenario.Scenario{Config: fixture.Bucket(""), Live: `{"A": 1e100000000}`}, "live", "past the limit"},
		{scenario.Scenario{Config: fixture.Bucket(""), Live: scenario.Doc(strings.Repeat("[", 10_000))}, "live", "nests deeper"},
		{scenario.Scenario{Config: fixture.Bucket(""), Patch: `[{"op": "delete", "path": "/A"}]`}, "patch", "delete"},
		{scenario.Scenario{Schema: `{"typeName": "AWS::A1::B1",}`}, "schema", "not valid JSON"},
		{scenario.Scenario{Schema: `{"properties": {}}`}, "schema", "typeName"},
		{scenario.Scenario{Schema: fixture.Widget(`"A": {"$ref": "#/properties/A"}`, "")}, "schema", "refers to itself"},
		{scenario.Scenario{Schema: fixture.Widget(`"A": {"$ref": "#/definitions/Tagg"}`, `, "definitions": {"Tag": {}}`)}, "schema", "#/definitions/Tag`?"},
		{scenario.Scenario{Schema: exploding(30)}, "schema", "past the limit"},
	} {
		r := page.Run(shared, c.scenario, true)
		if len(r.Problems) == 0 || r.Verdict.Status != report.StatusUnusable {
			t.Errorf("%.200v: got %+v", c.scenario, r.Verdict)
			continue
		}
		if p := r.Problems[0]; !strings.Contains(p.Error(), c.says) || c.input != "" && (p.Range == nil || p.Range.Input != c.input) {
			t.Errorf("%.200v: got %q at %+v, want %q in %s", c.scenario, p.Error(), p.Range, c.says, c.input)
		}
	}
}

func TestSavedFilesGiveTheSameReport(t *testing.T) {
	clean := fixture.Example(t, "tags-remove-three")
	saved := clean
	for _, field := range saved.Fields() {
		if strings.Contains(*field.Text, "\n") {
			*field.Text = "\ufeff\x1b[1;32m" + strings.ReplaceAll(*field.Text, "\n", "\x1b[0m\r\n")
		}
	}
	want, _ := json.Marshal(page.Run(engine.New(fixture.Catalog), clean, true))
	if got, _ := json.Marshal(page.Run(shared, saved, true)); string(got) != string(want) {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestPlaceholdersAreSentAndNeverInvalid(t *testing.T) {
	function := func(memory int) string {
		return fmt.Sprintf(`resource "awscc_lambda_function" "this" {
  role        = aws_iam_role.x.arn
  code        = { zip_file = file("main.py") }
  layers      = data.aws_lambda_layer_version.all[*].arn
  timeout     = var.timeout
  memory_size = %d
  environment = { variables = module.settings.all }
  vpc_config  = local.vpc
}`, memory)
	}
	r := shared.Run(scenario.Scenario{Config: function(128)}, engine.Options{}).Report
	if role, _ := jsonv.Get(r.DesiredState, jsonv.Path{"Role"}); r.Verdict.Status != report.StatusOK || role != "⟨aws_iam_role.x.arn⟩" {
		t.Errorf("create: got %+v with %v and the role %v", r.Verdict, fixture.Codes(r), role)
	}
	r = shared.Run(scenario.Scenario{Before: function(128), Config: function(256)}, engine.Options{}).Report
	var paths []string
	for _, op := range r.Patch {
		paths = append(paths, op.Path)
	}
	if r.Verdict.Status != report.StatusOK || !slices.Equal(paths, []string{"/Code", "/MemorySize"}) {
		t.Errorf("update: got %+v with %v and %v", r.Verdict, fixture.Codes(r), paths)
	}
}

func TestIgnoreChanges(t *testing.T) {
	before := fixture.Bucket(`tags = [{ key = "a", value = "1" }]`)
	for ignored, want := range map[string]terraform.Action{
		"[tags]": terraform.ActionNone, "all": terraform.ActionNone, "[tags[0].value]": terraform.ActionNone,
		"[tags[0].key]": terraform.ActionUpdate, "[bucket_name]": terraform.ActionUpdate, "[tags[5]]": terraform.ActionUpdate,
	} {
		config := fixture.Bucket("tags = [{ key = \"a\", value = \"2\" }]\nlifecycle { ignore_changes = " + ignored + " }")
		if r := shared.Run(scenario.Scenario{Before: before, Config: config}, engine.Options{}).Report; r.Action != want {
			t.Errorf("%s: got %s, want %s: %+v", ignored, r.Action, want, r.Verdict)
		}
	}
}

func TestBeforeIsMatchedByAddress(t *testing.T) {
	named := func(name string) string { return strings.Replace(fixture.Bucket(""), `"this"`, `"`+name+`"`, 1) }
	for _, c := range []struct {
		before, config, resource string
		want                     terraform.Action
	}{
		{named("a") + named("b"), named("b"), "", terraform.ActionNone},
		{named("old"), named("new"), "", terraform.ActionNone},
		{named("a"), named("a") + named("b"), "awscc_s3_bucket.b", terraform.ActionCreate},
		{`resource "aws_vpc" "a" {}`, named("a"), "", terraform.ActionCreate},
	} {
		if r := shared.Run(scenario.Scenario{Before: c.before, Config: c.config, Resource: c.resource}, engine.Options{}).Report; r.Action != c.want {
			t.Errorf("%+v: got %s: %+v", c, r.Action, r.Verdict)
		}
	}
}

func TestCatalogSchemaRunsWithoutAnUnsupportedProperty(t *testing.T) {
	group := func(body string) scenario.Scenario {
		return scenario.Scenario{Config: `resource "awscc_logs_log_group" "a" { ` + body + ` }`}
	}
	if r := shared.Run(group("retention_in_days = 7"), engine.Options{}).Report; !slices.Equal(fixture.Codes(r), []string{"note cannot-generate"}) || r.DesiredState == nil {
		t.Errorf("got %v", fixture.Codes(r))
	}
	if r := shared.Run(group("field_index_policies = []"), engine.Options{}).Report; !slices.Equal(fixture.Codes(r), []string{"error cannot-generate"}) {
		t.Errorf("got %v", fixture.Codes(r))
	}
}

func TestLoggedPatch(t *testing.T) {
	s := fixture.Example(t, "tags-remove-three")
	s.LoggedPatch = `[{"op":"remove","path":"/Tags/0"},{"op":"remove","path":"/Tags/4"},{"op":"remove","path":"/Tags/6"}]`
	if r := shared.Run(s, engine.Options{}).Report; !r.Logged.Equal {
		t.Errorf("got %+v", r.Logged)
	}
	if r := page.Run(shared, scenario.Scenario{Live: s.Live, LoggedPatch: s.LoggedPatch}, false); !fixture.HasError(r, "remove-order") {
		t.Errorf("a log alone gives %+v", r.Verdict)
	}
	s.LoggedPatch = `[{"op":"remove","path":"/Tags/6"},{"op":"remove","path":"/Tags/4"},{"op":"remove","path":"/Tags/0"}]`
	r := shared.Run(s, engine.Options{Full: true}).Report
	if r.Logged.Equal || !slices.Equal(fixture.Codes(r), []string{"error remove-order", "warning log-differs"}) {
		t.Fatalf("got %+v with %v", r.Logged, fixture.Codes(r))
	}
	if remedies := r.Findings[1].Remedies; len(remedies) != 1 || remedies[0].Label != "Step through the logged patch" {
		t.Errorf("got %+v", remedies)
	}
}

func TestLibraryPanicIsAFinding(t *testing.T) {
	config := func(v string) string {
		return `resource "awscc_test_widget" "a" { policy = jsonencode({ A = [` + v + `] }) }`
	}
	s := scenario.Scenario{Schema: fixture.Widget(`"Policy": {"type": "object"}`, ""), Before: config("{ B = 1 }"), Config: config(`"b"`)}
	if r := page.Run(shared, s, false); !fixture.HasError(r, "provider-crash") {
		t.Errorf("got %+v", r.Verdict)
	}
}

func TestLinkPinsReleaseAndCatalog(t *testing.T) {
	link := page.Handle(shared, protocol.Request{Op: "encode", Scenario: scenario.Scenario{Config: fixture.Bucket("")}}, nil).Text
	if s := page.Handle(shared, protocol.Request{Op: "decode", Text: link}, nil).Scenario; s.Release == "" || s.Catalog == "" || s.Schema != "" {
		t.Errorf("got %+v", s)
	}
}

func TestNamesMarkHazards(t *testing.T) {
	for resourceType, want := range map[string]string{
		"awscc_dynamodb_table sse_type":    "does not convert back",
		"awscc_dynamodb_table key_schema":  "translation stops",
		"awscc_s3_bucket tags":             "order may change",
		"awscc_ec2_vpc ipv_4_ipam_pool_id": "write-only and create-only",
	} {
		resourceType, query, _ := strings.Cut(resourceType, " ")
		table := page.Handle(shared, protocol.Request{Op: "names", Scenario: scenario.Scenario{Type: resourceType}, Text: query, Hazards: true}, nil).Names
		if !slices.ContainsFunc(table.Rows, func(row report.NameRow) bool {
			return strings.HasSuffix(row.Path, query) && slices.ContainsFunc(row.Hazards, func(h report.Hazard) bool { return h.Label == want })
		}) {
			t.Errorf("%s: got %+v, want %q", query, table.Rows, want)
		}
	}
}

func TestReorderingADerivedLiveModel(t *testing.T) {
	s := page.Handle(shared, protocol.Request{Op: "reorder", Scenario: fixture.Example(t, "tags-order-unknown"), Text: "/Tags", Order: []int{1, 2, 0}}, nil).Scenario
	if r := shared.Run(*s, engine.Options{}).Report; r.Verdict.Status != report.StatusDamage {
		t.Errorf("got %+v", r.Verdict)
	}
}
