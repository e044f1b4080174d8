package importer

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ccplay/ccplay/core/internal/scenario"
)

func named(name, text string) File { return File{Name: name, Data: []byte(text)} }

func queue(name, body string) string {
	return "resource \"awscc_sqs_queue\" \"" + name + "\" {\n  " + body + "\n}\n"
}

func variable(name, value string) string {
	return "variable \"" + name + "\" {\n  default = " + value + "\n}\n"
}

func TestFilesThatComeOneAtATime(t *testing.T) {
	s := scenario.Scenario{}
	for _, step := range []struct {
		file File
		want string
	}{
		{named("main.tf", queue("a", "x = 1")+variable("w", "0")), queue("a", "x = 1") + variable("w", "0")},
		{named("variables.tf", variable("v", "1")+variable("w", "1")), queue("a", "x = 1") + "\n# variables.tf\n" + variable("v", "1") + variable("w", "1")},
		{named("main (1).tf", queue("a", "x = 2")), "# main (1).tf\n" + queue("a", "x = 2") + "\n# variables.tf\n" + variable("v", "1") + variable("w", "1")},
		{named("variables.tf", variable("u", "2")), "# main (1).tf\n" + queue("a", "x = 2") + "\n# variables.tf\n" + variable("u", "2")},
		{named("other.tf", queue("b", "")), "# main (1).tf\n" + queue("a", "x = 2") + "\n# variables.tf\n" + variable("u", "2") + "\n# other.tf\n" + queue("b", "")},
	} {
		result := importInto(t, s, "", step.file)
		if s = result.Scenario; s.Config != step.want || !result.Adds || s.Resource != "awscc_sqs_queue.a" {
			t.Fatalf("after %s: got %+v, want\n%s", step.file.Name, result, step.want)
		}
	}
	s = importInto(t, s, "", named("prod.tfvars", "u = 3\n")).Scenario
	want := scenario.Files{"main (1).tf": queue("a", "x = 2"), "variables.tf": variable("u", "2"), "other.tf": queue("b", ""), "prod.auto.tfvars": "u = 3\n"}
	if diff := cmp.Diff(want, s.Files); diff != "" || s.Config != "" {
		t.Errorf("with a tfvars file: %s", diff)
	}
	want["other.tf"], want["prod.auto.tfvars"] = queue("c", ""), "u = 4\n"
	if diff := cmp.Diff(want, importInto(t, s, "", named("other.tf", queue("c", "")), named("prod.tfvars", "u = 4")).Scenario.Files); diff != "" {
		t.Errorf("into a directory: %s", diff)
	}
	if result := importInto(t, scenario.Scenario{Config: queue("a", "")}, "", typed(queue("z", ""))); result.Adds || result.Scenario.Config != queue("z", "") {
		t.Errorf("a paste of another resource: got %+v", result)
	}
}

func TestALaterVersionOfAFileReplacesTheEarlier(t *testing.T) {
	result := imported(t, named("main.tf", queue("a", "x = ")), named("fixed.tf", queue("a", "x = 2")))
	if result.Scenario.Config != queue("a", "x = 2") || result.Found[0].Field != "" {
		t.Errorf("got %+v", result)
	}
}

func TestASchemaPicksItsResource(t *testing.T) {
	three := imported(t, sample(t, "three-resources/main.tf"), sample(t, "three-resources/update-debug.log")).Scenario
	result := importInto(t, three, "", typed(`{"typeName": "AWS::IAM::Role", "properties": {}}`))
	expect(t, result.Scenario, fields{"config": three.Config, "release": "1.84.0", "resource": "awscc_iam_role.worker", "schema": "AWS::IAM::Role"})
	if !result.Adds {
		t.Error("it starts a new scenario")
	}
}

func TestAChoiceOutlivesItsLabel(t *testing.T) {
	model := sample(t, "remove-order/get-resource.json")
	if got := importInto(t, scenario.Scenario{}, imported(t, model).Resource, model, sample(t, "remove-order/main.tf")); got.Scenario.Live == "" || got.Scenario.Config == "" {
		t.Errorf("got %+v", got)
	}
}

func TestAnotherInstanceGetsNoneOfTheEvidence(t *testing.T) {
	into := scenario.Scenario{Config: queue("a", "count = 2"), Resource: "awscc_sqs_queue.a[0]", LoggedPatch: "[]", Sensitive: `["x"]`}
	failure := "Error: Unsupported argument\n\n  with awscc_sqs_queue.a[1],\n\nNo x."
	expect(t, importInto(t, into, "", typed(failure)).Scenario, fields{"config": into.Config, "resource": "awscc_sqs_queue.a[1]", "loggedError": "No x."})
}

func TestEveryFilesSensitiveMarksAreKept(t *testing.T) {
	state := `{"version": 4, "resources": [{"type": "awscc_sqs_queue", "name": "a", "instances": [{"attributes": {"id": "q", "b": "s"}, ` +
		`"sensitive_attributes": [[{"type": "get_attr", "value": "b"}]]}]}]}`
	got := importInto(t, scenario.Scenario{Config: queue("a", ""), Sensitive: `["a"]`}, "", typed(state)).Scenario.SensitiveAttributes()
	if strings.Join(got, " ") != "a b" {
		t.Errorf("got %q", got)
	}
}

func TestADrawnPlanIsCutByResource(t *testing.T) {
	plan := sample(t, "three-resources/plan.txt")
	drift := "  # awscc_s3_bucket.logs has changed\n  ~ resource \"awscc_s3_bucket\" \"logs\" {\n      ~ drifted = 1 -> 2\n    }\n\n"
	failure := "\nError: Unsupported argument\n\n  with awscc_s3_bucket.logs,\n\nNo x.\nError: parsing it\n"
	text := string(sample(t, "three-resources/main.tf").Data) + drift + string(plan.Data) + failure
	result := imported(t, typed(text))
	s := result.Scenario
	if len(result.Resources) != 3 || s.Resource != "awscc_s3_bucket.logs" || !strings.HasSuffix(s.LoggedError, "No x. Error: parsing it") || !parses(s.Config) ||
		strings.Count(s.LoggedPlan, "resource \"") != 1 || strings.Contains(s.LoggedPlan, "drifted") || !strings.HasSuffix(s.LoggedPlan, "\n    }\n") {
		t.Errorf("got %+v", result)
	}
}
