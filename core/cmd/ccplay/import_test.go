package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/scenario/example"
)

func TestImportGivesAScenarioThatRuns(t *testing.T) {
	o := ccplay("", "import", pastes+"remove-order/plan.json", pastes+"remove-order/get-resource.json").expect(t, exitOK, "get-resource.json: ", " -> live")
	ccplay(o.stdout, "run", "--release", "1.18.0", "-").expect(t, exitFault, "error[remove-order]")
}

func TestImportPicksAResource(t *testing.T) {
	plan := readFile(t, pastes+"three-resources/plan.json")
	ccplay(plan, "import", "-").expect(t, exitOK, "--resource ADDRESS", "awscc_iam_role.worker")
	o := ccplay(plan, "import", "-", "--resource", "awscc_ssm_parameter.setting").expect(t, exitOK)
	if got := parseReport(t, ccplay(o.stdout, "run", "--json", "-").stdout).ResourceType; got != "awscc_ssm_parameter" {
		t.Errorf("the scenario is about %s", got)
	}
}

func TestImportRefuses(t *testing.T) {
	for _, o := range []outcome{ccplay("Dear diary", "import", "-"), ccplay("", "import", pastes)} {
		if o.expect(t, exitUnusable, "ccplay: ").stdout != "" {
			t.Errorf("it prints %s", o.stdout)
		}
	}
}

// An example with a pasted.txt holds just what importing that gives.
func TestExamplesAreWhatTheirPastesGive(t *testing.T) {
	paths, err := filepath.Glob(examples + "*/pasted.txt")
	if err != nil || len(paths) == 0 {
		t.Fatalf("%d pastes, error %v", len(paths), err)
	}
	for _, path := range paths {
		want, err := example.Load(os.DirFS(filepath.Dir(path)))
		if err != nil {
			t.Fatal(err)
		}
		got, problem := scenario.Parse([]byte(ccplay("", "import", path).expect(t, exitOK).stdout))
		if diff := cmp.Diff(string(want.Scenario.Readable().File()), string(got.Readable().File())); problem != nil || diff != "" {
			t.Errorf("%s: %v\n%s", path, problem, diff)
		}
	}
}

func TestAnotherClientsRequestIsNamedByItsType(t *testing.T) {
	ccplay("", "run", examples+"pasted-aws-cli").expect(t, exitFault, "AWS::Lambda::Function, schema from")
}

func TestImportNamesTheTypeInTheCommandThatItAdvises(t *testing.T) {
	ccplay("", "import", pastes+"remove-order/plan.json").expect(t, exitOK, "AWS::S3::Bucket")
}
