package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const (
	callsModule = `variable "teams" { default = ["data", "ops", "web"] }
variable "retention" { default = 7 }
module "logs" {
  source    = "../modules/logs"
  for_each  = toset(["app", "audit"])
  name      = each.key
  teams     = var.teams
  retention = var.retention
}
`
	logsModule = `variable "name" {}
variable "teams" {}
variable "retention" {}
resource "awscc_s3_bucket" "this" {
  bucket_name = "logs-${var.name}"
  tags        = [for team in var.teams : { key = team, value = "reads" }]
}
resource "awscc_logs_log_group" "this" {
  log_group_name    = var.name
  retention_in_days = var.retention
}
`
)

// repository makes a work tree with a root module in live/, and enters it.
func repository(t *testing.T, more map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for _, files := range []map[string]string{{".git/HEAD": "", "live/main.tf": callsModule, "modules/logs/main.tf": logsModule}, more} {
		for path, text := range files {
			if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
				t.Fatal(err)
			}
			writeFile(t, ".", path, text)
		}
	}
}

func TestCheckFollowsModulesAndVariables(t *testing.T) {
	repository(t, map[string]string{"bad.tfvars": "retention = 8"})
	ccplay("", "check", "live").expect(t, exitOK, "instances: 4. Would or could go wrong: 0.", "checked as a create")
	ccplay("", "check", "live", "--var-file", "bad.tfvars").expect(t, exitFault,
		`module.logs["audit"].awscc_logs_log_group.this`, "error[invalid-value]", "modules/logs/main.tf:10:", "go wrong: 2.")
	ccplay("", "check", "live", "--var-file", "bad.tfvars", "--var", "retention=14").expect(t, exitOK)
	ccplay("", "check", "live", "--var", "retention=8", "--fail-on", "never").expect(t, exitOK, "invalid-value")

	t.Setenv("TF_VAR_retention", "8")
	ccplay("", "check", "live").expect(t, exitFault)
	writeFile(t, "live", "terraform.tfvars", "retention = 30")
	ccplay("", "run", "live", "--resource", `module.logs["app"].awscc_logs_log_group.this`).expect(t, exitOK, `"RetentionInDays": 30`)
}

func TestCheckWritesEachFormatWithPathsFromTheRepository(t *testing.T) {
	repository(t, map[string]string{"live/terraform.tfvars": "retention = 8"})
	t.Chdir("live")
	in := func(format string) outcome { return ccplay("", "check", ".", "--format", format) }
	in("github").expect(t, exitFault, "::error file=modules/logs/main.tf,line=10,")
	in("markdown").expect(t, exitFault, "modules/logs/main.tf:10", "invalid-value")
	in("yaml").expect(t, exitUnusable, "sarif")

	var sarif struct {
		Runs []struct {
			Results []struct {
				RuleID, Level string
				Locations     []struct {
					PhysicalLocation struct {
						ArtifactLocation struct{ URI string }
						Region           struct{ StartLine int }
					}
				}
			}
		}
	}
	if err := json.Unmarshal([]byte(in("sarif").expect(t, exitFault).stdout), &sarif); err != nil {
		t.Fatal(err)
	}
	first := sarif.Runs[0].Results[0]
	if at := first.Locations[0].PhysicalLocation; first.RuleID != "invalid-value" || first.Level != "error" || at.ArtifactLocation.URI != "modules/logs/main.tf" || at.Region.StartLine != 10 {
		t.Errorf("got %+v", first)
	}

	var listed struct{ Resources []struct{ Standing string } }
	if err := json.Unmarshal([]byte(in("json").expect(t, exitFault).stdout), &listed); err != nil {
		t.Fatal(err)
	}
	if all := listed.Resources; len(all) != 4 || all[1].Standing != "fails" || all[2].Standing != "passes" {
		t.Errorf("got %+v", all)
	}
}

func TestCheckAcceptsWhatABaselineOrACommentNames(t *testing.T) {
	repository(t, map[string]string{"live/terraform.tfvars": "retention = 8"})
	ccplay("", "check", "live", "--write-baseline", "accepted.json").expect(t, exitOK, "Wrote 2 findings")
	ccplay("", "check", "live", "--baseline", "accepted.json").expect(t, exitOK, "Accepted findings: 2.")
	writeFile(t, "live", "main.tf", strings.Replace(callsModule, `"audit"`, `"audit", "new"`, 1))
	ccplay("", "check", "live", "--baseline", "accepted.json").expect(t, exitFault, `module.logs["new"]`, "go wrong: 1.")

	ignoring := func(code string) outcome {
		writeFile(t, "modules/logs", "main.tf", strings.Replace(logsModule, "  retention_in", "  # ccplay-ignore: "+code+"\n  retention_in", 1))
		return ccplay("", "check", "live")
	}
	ignoring("invalid-value").expect(t, exitOK, "Accepted findings: 3.")
	ignoring("wrong-element").expect(t, exitFault)
	ignoring("invalid-valeu").expect(t, exitUnusable, "invalid-valeu")
}

func TestCheckJudgesAChangeAndAnUpgrade(t *testing.T) {
	repository(t, map[string]string{"old/main.tf": callsModule, "live/terraform.tfvars": `teams = ["web"]`})
	change := func(more ...string) outcome {
		return ccplay("", append([]string{"check", "live", "--before", "old"}, more...)...)
	}
	change("--release", "1.18.0").expect(t, exitFault, "error[remove-order]", "go wrong: 2.")
	change("--release", "1.96.0").expect(t, exitOK)
	change("--release", "1.18.0", "--upgrade-to", "1.96.0").expect(t, exitOK, "better", "remove-order", "1.96.0")
	change("--release", "1.96.0", "--upgrade-to", "1.18.0").expect(t, exitFault, "worse", "remove-order")
}

func TestCheckSettlesAnOrderWithALiveModel(t *testing.T) {
	plan := pastes + "three-resources/plan.json"
	ccplay("", "check", plan).expect(t, exitFault, "aws cloudcontrol get-resource --type-name 'AWS::IAM::Role'")
	ccplay("", "check", plan, "--fail-on", "error").expect(t, exitOK)
	if o := ccplay("", "check", plan, "--live", pastes+"three-resources/get-resource.json"); strings.Contains(o.stdout, "depends on the live order") || o.status == exitUnusable {
		t.Errorf("the order is not settled:\n%s%s", o.stdout, o.stderr)
	}
	stranger := writeFile(t, t.TempDir(), "live.json", `{"TypeName": "AWS::IAM::Role", "ResourceDescription": {"Identifier": "other", "Properties": "{\"RoleName\": \"other\"}"}}`)
	ccplay("", "check", plan, "--live", stranger).expect(t, exitUnusable, "`other`")
}

func TestCheckReadsNoFileOutsideTheProjectAndMakesUpNoMisspeltName(t *testing.T) {
	outside := writeFile(t, t.TempDir(), "secret.txt", "tulip-harbour")
	repository(t, map[string]string{"one/main.tf": `resource "awscc_sqs_queue" "q" { queue_name = file("` + outside + `") }`})
	if o := ccplay("", "run", "one"); strings.Contains(o.stdout+o.stderr, "tulip-harbour") {
		t.Errorf("it read the file:\n%s", o.stdout)
	}
	writeFile(t, "live", "main.tf", strings.Replace(callsModule, "var.retention", "var.retenton", 1))
	ccplay("", "check", "live").expect(t, exitFault, "retenton", "main.tf:8:")
}
