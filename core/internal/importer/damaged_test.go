package importer

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

// raw loads a file of testdata/faults as it is, gzipped or not.
func raw(t *testing.T, name string) File {
	t.Helper()
	data, err := os.ReadFile("testdata/faults/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return File{Name: name, Data: data}
}

func TestDamagedTextGivesWhatTheCleanOneDoes(t *testing.T) {
	for damaged, clean := range map[string]string{
		"error-jenkins-pipeline.txt":      "remove-order/error.txt",
		"error-github-terragrunt.txt":     "remove-order/error.txt",
		"error-terragrunt-old.txt":        "remove-order/error.txt",
		"jsonlog-jenkins-pipeline.log.gz": "remove-order/update-debug.jsonl",
		"log-wrapped-120.log.gz":          "three-resources/update-debug.log",
	} {
		for _, resource := range append(imported(t, sample(t, clean)).Resources, "") {
			got, want := importInto(t, scenario.Scenario{}, resource, raw(t, damaged)), importInto(t, scenario.Scenario{}, resource, sample(t, clean))
			if diff := cmp.Diff(want.Scenario, got.Scenario) + cmp.Diff(want.Advice, got.Advice); diff != "" {
				t.Errorf("%s, %s:\n%s", damaged, resource, diff)
			}
		}
	}
}

func TestAnyPrefixGoes(t *testing.T) {
	for _, format := range []string{
		"> %.0d", "> > %.0d", "terraform-1  | %.0d", "[/repo/prod/s3] %.0d", "#12 %d.5 ", "%4d: ", "Jan  2 03:04:%02d host tf[77]: ",
		"[INFO] %.0d", "TestBucket 2026-01-02T03:04:05Z logger.go:%d: ", "deploy (eu-west-%d)\tapply\t", "null_resource.x (local-exec): %.0d",
	} {
		for _, name := range []string{"error.txt", "plan.txt", "get-resource.json", "main.tf", "update-debug.log", "update-debug.jsonl"} {
			file := sample(t, "remove-order/"+name)
			var b strings.Builder
			b.WriteString("Starting the job\nFetching\n")
			for i, line := range strings.Split(strings.TrimSuffix(string(file.Data), "\n"), "\n") {
				if strings.Contains(format, "%.0d") {
					i = 0
				}
				b.WriteString(strings.TrimRight(fmt.Sprintf(format, i)+line, " ") + "\n")
			}
			text := b.String()
			if name == "main.tf" {
				text = strings.TrimPrefix(text, "Starting the job\nFetching\n")
			}
			got, problem := Import([]File{typed(text)}, scenario.Scenario{}, "", Env{})
			if problem != nil {
				t.Errorf("%q before %s: %v", format, name, problem)
			} else if diff := cmp.Diff(imported(t, file).Scenario, got.Scenario); diff != "" {
				t.Errorf("%q before %s:\n%s", format, name, diff)
			}
		}
	}
}

func TestWhatOnlyLooksLikeAPrefixStays(t *testing.T) {
	const config = "# resource \"awscc_s3_bucket\" \"old\" {\n# }\nresource \"awscc_ssm_parameter\" \"a\" {\n  value = <<-EOT\n  > Error: one\n  > two\n  EOT\n}\n"
	if got := imported(t, typed(config)).Scenario.Config; got != config {
		t.Errorf("got\n%s", got)
	}
}

func TestACutLogClaimsNothingThatItLacks(t *testing.T) {
	result := imported(t, raw(t, "log-lines-cut-500.log.gz"), sample(t, "remove-order/main.tf"))
	for _, found := range result.Found {
		if found.Field != "" && !isFilled(&result.Scenario, found.Field) {
			t.Errorf("%+v is claimed, and the field is empty", found)
		}
	}
	if result.Scenario.Live != "" || !strings.Contains(strings.Join(result.Advice, " "), "cut or wrapped at 500 characters") {
		t.Errorf("got %+v", result)
	}
}

func TestTheCauseOfBadTextIsNamed(t *testing.T) {
	for name, want := range map[string]string{
		"get-resource-cp1252.json": "is not UTF-8: line 5 has the byte 0xFC", "plan-curly.json": "curly quote", "nbsp.tf": "no-break space",
	} {
		result, problem := Import([]File{raw(t, name)}, scenario.Scenario{}, "", Env{})
		got := fmt.Sprint(problem)
		if result != nil {
			got = strings.Join(result.Advice, " ")
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s: got %s", name, got)
		}
	}
	whole := raw(t, "log-wrapped-120.log.gz").Data
	if _, problem := Import([]File{{Data: whole[:len(whole)/2]}}, scenario.Scenario{}, "", Env{}); !strings.Contains(fmt.Sprint(problem), "cut short") {
		t.Errorf("half a gzip file: got %v", problem)
	}
}

func TestOtherFramesGiveWhatTheCleanTextDoes(t *testing.T) {
	failure, plan := source.Clean(string(sample(t, "remove-order/error.txt").Data)), string(sample(t, "remove-order/plan.txt").Data)
	unboxed := regexp.MustCompile(`(?m)^[╷│╵] ?`).ReplaceAllString(failure, "")
	each := func(prefix, text string) string { return prefix + strings.ReplaceAll(text, "\n", "\n"+prefix) }
	for name, c := range map[string]struct{ clean, framed string }{
		"a bar in ASCII":  {failure, each("  | ", unboxed)},
		"a test's output": {failure, "    bucket_test.go:21: Step 1/2 error: exit status 1\n" + each("        ", unboxed) + "\n--- FAIL: TestBucket (1s)\n"},
		"a bot's diff":    {plan, strings.ReplaceAll(regexp.MustCompile(`(?m)^( +)([-+~] )`).ReplaceAllString(plan, "$2$1"), "\n~", "\n!")},
	} {
		if diff := cmp.Diff(imported(t, typed(c.clean)).Scenario, imported(t, typed(c.framed)).Scenario); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestTheAWSCLIsLevelMakesNoLog(t *testing.T) {
	got := imported(t, typed("aws: [ERROR]: An error occurred (ValidationException) when calling the UpdateResource operation: index Out of bound\n"))
	if !strings.Contains(got.Scenario.LoggedError, "index Out of bound") {
		t.Errorf("got %+v", got.Scenario)
	}
}

func TestAReleaseBeforeAllThatAreModelledRunsAsTheOldest(t *testing.T) {
	got := imported(t, sample(t, "remove-order/main.tf"), typed("Terraform v1.3.1\n+ provider registry.terraform.io/hashicorp/awscc v0.39.0\n"))
	if got.Scenario.Release != "0.52.0" || !strings.Contains(fmt.Sprint(got.Advice), "0.39.0 is older") {
		t.Errorf("got %s, %v", got.Scenario.Release, got.Advice)
	}
}
