package main

import (
	"strings"
	"testing"

	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/survey"
)

const removeOrderPlan = pastes + "remove-order/plan.json"

func TestCheckStopsAPlanThatWouldFail(t *testing.T) {
	o := ccplay("", "check", removeOrderPlan, "--release", "1.18.0").expect(t, exitFault, "✗ awscc_s3_bucket.example", "remove-order", "Fix: ")
	if o.stderr != "" {
		t.Errorf("progress went to a pipe: %q", o.stderr)
	}
	ccplay("", "check", removeOrderPlan).expect(t, exitOK, "the newest that is modelled", "changes: 1. Would or could go wrong: 0.")
}

func TestCheckStopsAPatchThatDependsOnTheLiveOrder(t *testing.T) {
	ccplay("", "check", pastes+"three-resources/plan.json").expect(t, exitFault, "✗ awscc_iam_role.worker", "depends on the live order", "changes: 3.")
}

func TestCheckReadsTheLockFile(t *testing.T) {
	dir, text := t.TempDir(), readFile(t, removeOrderPlan)
	plan := writeFile(t, dir, "plan.json", text)
	writeFile(t, dir, survey.LockFile, "provider \"registry.terraform.io/hashicorp/awscc\" {\n  version = \"1.18.0\"\n}\n")
	ccplay("", "check", plan).expect(t, exitFault, "awscc 1.18.0, from ")
	ccplay("", "check", "--release", "1.59.0", plan).expect(t, exitOK, "awscc 1.59.0, from --release")
	t.Chdir(dir)
	ccplay(text, "check", "-").expect(t, exitFault, "awscc 1.18.0, from "+survey.LockFile)
}

func TestCheckNeverPassesWhatItCouldNotRun(t *testing.T) {
	plan := strings.ReplaceAll(readFile(t, removeOrderPlan), "awscc_s3_bucket", "awscc_quantum_relay")
	ccplay(plan, "check", "-").expect(t, exitUnusable, "? awscc_quantum_relay.example", "Not checked: 1.")
	recursive := strings.ReplaceAll(plan, "awscc_quantum_relay", "awscc_wafv2_web_acl")
	ccplay(recursive, "check", "-").expect(t, exitUnusable, "could not have been built", "Not checked: 1.")
	ccplay("", "check", pastes+"remove-order/plan.txt").expect(t, exitUnusable, "terraform show -json")
	ccplay("", "check", removeOrderPlan, "--release", "banana").expect(t, exitUnusable, "banana")
}

func TestCheckShowsProgressOnATerminal(t *testing.T) {
	ccplayOn(terminal{interactive: true}, "", "check", removeOrderPlan).expect(t, exitOK, "Checked 1 of 1")
}

func TestShellWord(t *testing.T) {
	if got, want := prose.ShellWord(`a["it's $x"]`), `'a["it'\''s $x"]'`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
