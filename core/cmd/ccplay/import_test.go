package main

import "testing"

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
