package engine

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/page/protocol"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

func widget(properties, rest string) scenario.Doc {
	return scenario.Doc(`{"typeName": "AWS::Test::Widget", "properties": {` + properties + `}` + rest + `}`)
}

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
	return widget(`"A": {"$ref": "#/definitions/D0"}`, `, "definitions": {`+strings.Join(definitions, ",")+`}`)
}

func TestBadInputIsRefusedAtItsPlace(t *testing.T) {
	for _, c := range []struct {
		scenario    scenario.Scenario
		input, says string
	}{
		{scenario.Scenario{}, "", "nothing to run"},
		{scenario.Scenario{Config: bucket("tags = [")}, "config", ""},
		{scenario.Scenario{Config: `resource "awscc_s3_buckit" "a" {}`}, "config", "awscc_s3_bucket"},
		{scenario.Scenario{Config: `resource "awscc_logs_loggroup" "a" {}`}, "config", "Did you mean `awscc_logs_log_group`"},
		{scenario.Scenario{Config: bucket(""), Release: "0.1.0"}, "", "0.52.0 or later"},
		{scenario.Scenario{Config: bucket(""), Release: "latest"}, "", "not a version"},
		{scenario.Scenario{Config: bucket(""), Schema: widget("", "")}, "config", "The schema is for `awscc_test_widget`"},
		{scenario.Scenario{Config: bucket(""), Before: bucket("nope = 1")}, "before", "cannot have been applied"},
		{scenario.Scenario{Config: bucket(""), State: `{"tags": "x"}`}, "state", "wants list of object"},
		{scenario.Scenario{Config: bucket(""), Live: `[]`}, "live", "must be a JSON object"},
		{scenario.Scenario{Config: bucket(""), Live: `{"ResourceDescription": {}}`}, "live", "Import"},
		{scenario.Scenario{Config: bucket(""), Live: `{"A": 1e100000000}`}, "live", "past the limit"},
		{scenario.Scenario{Config: bucket(""), Live: scenario.Doc(strings.Repeat("[", 10_000))}, "live", "nests deeper"},
		{scenario.Scenario{Config: bucket(""), Patch: `[{"op": "delete", "path": "/A"}]`}, "patch", "delete"},
		{scenario.Scenario{Schema: `{"typeName": "AWS::A1::B1",}`}, "schema", "not valid JSON"},
		{scenario.Scenario{Schema: `{"properties": {}}`}, "schema", "typeName"},
		{scenario.Scenario{Schema: widget(`"A": {"$ref": "#/properties/A"}`, "")}, "schema", "refers to itself"},
		{scenario.Scenario{Schema: widget(`"A": {"$ref": "#/definitions/Tagg"}`, `, "definitions": {"Tag": {}}`)}, "schema", "#/definitions/Tag`?"},
		{scenario.Scenario{Schema: exploding(30)}, "schema", "past the limit"},
	} {
		r := shared.Run(c.scenario, Options{View: true, Full: true})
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
	clean := fromExample(t, "tags-remove-three")
	saved := clean
	for _, field := range saved.Fields() {
		if strings.Contains(*field.Text, "\n") {
			*field.Text = "\ufeff\x1b[1;32m" + strings.ReplaceAll(*field.Text, "\n", "\x1b[0m\r\n")
		}
	}
	want, _ := json.Marshal(New(shared.catalog).Run(clean, Options{View: true, Full: true}))
	if got, _ := json.Marshal(shared.Run(saved, Options{View: true, Full: true})); string(got) != string(want) {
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
	r := shared.Run(scenario.Scenario{Config: function(128)}, Options{})
	if role, _ := jsonv.Get(r.DesiredState, jsonv.Path{"Role"}); r.Verdict.Status != report.StatusOK || role != "⟨aws_iam_role.x.arn⟩" {
		t.Errorf("create: got %+v with %v and the role %v", r.Verdict, codes(r), role)
	}
	r = shared.Run(scenario.Scenario{Before: function(128), Config: function(256)}, Options{})
	var paths []string
	for _, op := range r.Patch {
		paths = append(paths, op.Path)
	}
	if r.Verdict.Status != report.StatusOK || !slices.Equal(paths, []string{"/Code", "/MemorySize"}) {
		t.Errorf("update: got %+v with %v and %v", r.Verdict, codes(r), paths)
	}
}

func TestIgnoreChanges(t *testing.T) {
	before := bucket(`tags = [{ key = "a", value = "1" }]`)
	for ignored, want := range map[string]report.Action{
		"[tags]": report.ActionNone, "all": report.ActionNone, "[tags[0].value]": report.ActionNone,
		"[tags[0].key]": report.ActionUpdate, "[bucket_name]": report.ActionUpdate, "[tags[5]]": report.ActionUpdate,
	} {
		config := bucket("tags = [{ key = \"a\", value = \"2\" }]\nlifecycle { ignore_changes = " + ignored + " }")
		if r := shared.Run(scenario.Scenario{Before: before, Config: config}, Options{}); r.Action != want {
			t.Errorf("%s: got %s, want %s: %+v", ignored, r.Action, want, r.Verdict)
		}
	}
}

func TestBeforeIsMatchedByAddress(t *testing.T) {
	named := func(name string) string { return strings.Replace(bucket(""), `"this"`, `"`+name+`"`, 1) }
	for _, c := range []struct {
		before, config, resource string
		want                     report.Action
	}{
		{named("a") + named("b"), named("b"), "", report.ActionNone},
		{named("old"), named("new"), "", report.ActionNone},
		{named("a"), named("a") + named("b"), "awscc_s3_bucket.b", report.ActionCreate},
		{`resource "aws_vpc" "a" {}`, named("a"), "", report.ActionCreate},
	} {
		if r := shared.Run(scenario.Scenario{Before: c.before, Config: c.config, Resource: c.resource}, Options{}); r.Action != c.want {
			t.Errorf("%+v: got %s: %+v", c, r.Action, r.Verdict)
		}
	}
}

func TestCatalogSchemaRunsWithoutAnUnsupportedProperty(t *testing.T) {
	group := func(body string) scenario.Scenario {
		return scenario.Scenario{Config: `resource "awscc_logs_log_group" "a" { ` + body + ` }`}
	}
	if r := shared.Run(group("retention_in_days = 7"), Options{}); !slices.Equal(codes(r), []string{"note cannot-generate"}) || r.DesiredState == nil {
		t.Errorf("got %v", codes(r))
	}
	if r := shared.Run(group("field_index_policies = []"), Options{}); !slices.Equal(codes(r), []string{"error cannot-generate"}) {
		t.Errorf("got %v", codes(r))
	}
}

func TestLoggedPatch(t *testing.T) {
	s := fromExample(t, "tags-remove-three")
	s.LoggedPatch = `[{"op":"remove","path":"/Tags/0"},{"op":"remove","path":"/Tags/4"},{"op":"remove","path":"/Tags/6"}]`
	if r := shared.Run(s, Options{}); !r.Logged.Equal {
		t.Errorf("got %+v", r.Logged)
	}
	if r := shared.Run(scenario.Scenario{Live: s.Live, LoggedPatch: s.LoggedPatch}, Options{View: true}); !hasError(r, "remove-order") {
		t.Errorf("a log alone gives %+v", r.Verdict)
	}
	s.LoggedPatch = `[{"op":"remove","path":"/Tags/6"},{"op":"remove","path":"/Tags/4"},{"op":"remove","path":"/Tags/0"}]`
	r := shared.Run(s, Options{Full: true})
	if r.Logged.Equal || !slices.Equal(codes(r), []string{"error remove-order", "warning log-differs"}) {
		t.Fatalf("got %+v with %v", r.Logged, codes(r))
	}
	if remedies := r.Findings[1].Remedies; len(remedies) != 1 || remedies[0].Label != "Step through the logged patch" {
		t.Errorf("got %+v", remedies)
	}
}

func TestLibraryPanicIsAFinding(t *testing.T) {
	config := func(v string) string {
		return `resource "awscc_test_widget" "a" { policy = jsonencode({ A = [` + v + `] }) }`
	}
	s := scenario.Scenario{Schema: widget(`"Policy": {"type": "object"}`, ""), Before: config("{ B = 1 }"), Config: config(`"b"`)}
	if r := shared.Run(s, Options{View: true}); !hasError(r, "provider-crash") {
		t.Errorf("got %+v", r.Verdict)
	}
}

func TestLinkPinsReleaseAndCatalog(t *testing.T) {
	link := shared.Handle(protocol.Request{Op: "encode", Scenario: scenario.Scenario{Config: bucket("")}}, nil).Text
	if s := shared.Handle(protocol.Request{Op: "decode", Text: link}, nil).Scenario; s.Release == "" || s.Catalog == "" || s.Schema != "" {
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
		table := shared.Handle(protocol.Request{Op: "names", Scenario: scenario.Scenario{Type: resourceType}, Text: query, Hazards: true}, nil).Names
		if !slices.ContainsFunc(table.Rows, func(row report.NameRow) bool {
			return strings.HasSuffix(row.Path, query) && slices.ContainsFunc(row.Hazards, func(h report.Hazard) bool { return h.Label == want })
		}) {
			t.Errorf("%s: got %+v, want %q", query, table.Rows, want)
		}
	}
}

func TestReorderingADerivedLiveModel(t *testing.T) {
	s := shared.Handle(protocol.Request{Op: "reorder", Scenario: fromExample(t, "tags-order-unknown"), Text: "/Tags", Order: []int{1, 2, 0}}, nil).Scenario
	if r := shared.Run(*s, Options{}); r.Verdict.Status != report.StatusDamage {
		t.Errorf("got %+v", r.Verdict)
	}
}
