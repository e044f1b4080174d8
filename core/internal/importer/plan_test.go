package importer

import (
	"fmt"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

const referringPlan = `{
  "resource_changes": [
    {"address": "module.m[0].aws_kms_key.k", "module_address": "module.m[0]", "type": "aws_kms_key", "name": "k",
     "change": {"actions": ["create"], "after": {}, "after_unknown": {"arn": true}}},
    {"address": "module.m[0].awscc_a_b.new[\"x\"]", "module_address": "module.m[0]", "type": "awscc_a_b", "name": "new",
     "change": {"actions": ["create"], "after": {"name": "${literal}", "size": 5, "crypto": {"mode": "on"}},
                "after_unknown": {"id": true, "peer": true, "crypto": {"key_arn": true, "owner": true, "rotation": true, "status": true}}}},
    {"address": "awscc_a_b.ignoring", "type": "awscc_a_b", "name": "ignoring",
     "change": {"actions": ["update"], "before": {"id": "i", "name": "old", "size": 1}, "after": {"id": "i", "name": "old", "size": 2}}},
    {"address": "awscc_a_b.tainted", "type": "awscc_a_b", "name": "tainted", "action_reason": "replace_because_tainted",
     "change": {"actions": ["delete", "create"], "before": {"id": "t"}, "after": {"size": 5}}},
    {"address": "awscc_a_b.same", "type": "awscc_a_b", "name": "same", "change": {"actions": ["no-op"], "before": {}, "after": {}}},
    {"address": "awscc_a_b.gone", "type": "awscc_a_b", "name": "gone", "change": {"actions": ["delete"], "before": {}, "after": null}}
  ],
  "configuration": {"root_module": {
    "resources": [
      {"address": "awscc_a_b.ignoring", "expressions": {"name": {"constant_value": "new"}, "size": {"constant_value": 2}}},
      {"address": "awscc_a_b.tainted"}
    ],
    "module_calls": {"m": {"module": {"resources": [{"address": "awscc_a_b.new", "expressions": {
      "name": {"references": ["var.name"]}, "peer": {"references": ["local.peer"]},
      "crypto": {"references": ["aws_kms_key.k.arn", "aws_kms_key.k"]}
    }}]}}}
  }}
}`

func thingEnv() Env {
	optional := func(name string) *schema.Attribute {
		return &schema.Attribute{Name: name, Type: cty.String, Optional: true, Computed: true}
	}
	crypto := optional("crypto")
	crypto.Nesting, crypto.Nested = schema.Single, schema.NewObject([]*schema.Attribute{
		optional("mode"), optional("key_arn"), optional("rotation"), {Name: "status", Type: cty.String, Computed: true},
		{Name: "owner", Type: cty.String, Optional: true, Computed: true, NotNull: true},
	})
	s := schema.NewObject([]*schema.Attribute{optional("name"), optional("size"), optional("peer"), crypto})
	return Env{Schema: func(scenario.Scenario, string) *schema.Object { return s }}
}

func TestChanges(t *testing.T) {
	changes, problem := Changes([]byte(referringPlan), thingEnv())
	if problem != nil {
		t.Fatal(problem)
	}
	want := []string{
		`module.m[0].awscc_a_b.new["x"] resource "awscc_a_b" "new" { crypto = { key_arn = aws_kms_key.k.arn, mode = "on", owner = var.crypto_2 } name = "$${literal}" peer = var.peer_3 }`,
		`awscc_a_b.ignoring resource "awscc_a_b" "ignoring" { name = "old" size = 2 } { "id": "i", "name": "old", "size": 1 }`,
		`awscc_a_b.tainted resource "awscc_a_b" "tainted" {}`,
	}
	if len(changes) != len(want) {
		t.Fatalf("got %+v", changes)
	}
	for i, c := range changes {
		if got := strings.Join(strings.Fields(fmt.Sprint(c.Address, " ", c.Scenario.Config, c.Scenario.State)), " "); got != want[i] {
			t.Errorf("\n got %s\nwant %s", got, want[i])
		}
	}
}

func TestChangesRefusesWhatIsNoPlan(t *testing.T) {
	for _, name := range []string{"plan.txt", "terraform.tfstate.json"} {
		if _, problem := Changes(sample(t, "remove-order/"+name).Data, Env{}); problem == nil || problem.Suggestion != showJSON {
			t.Errorf("%s: got %v", name, problem)
		}
	}
}

func TestLockedRelease(t *testing.T) {
	const lock = "provider \"registry.terraform.io/hashicorp/aws\" {\r\n  version = \"5.1.0\"\r\n}\r\n"
	const awscc = "provider \"registry.opentofu.org/hashicorp/awscc\" {\n  constraints = \">= 1.0.0\"\n  version = \"1.58.0\"\n}\n"
	if without, with := LockedRelease(lock), LockedRelease("\ufeff"+lock+awscc); without != "" || with != "1.58.0" {
		t.Errorf("got %q and %q", without, with)
	}
}

func FuzzChanges(f *testing.F) {
	f.Add([]byte(referringPlan))
	env := thingEnv()
	f.Fuzz(func(t *testing.T, plan []byte) {
		changes, _ := Changes(plan, env)
		for _, c := range changes {
			if len(c.Scenario.Config) < 1000 && !parses(c.Scenario.Config) {
				t.Errorf("the rebuilt HCL does not parse:\n%s", c.Scenario.Config)
			}
		}
	})
}

func BenchmarkChanges1000(b *testing.B) {
	start, rest, _ := strings.Cut(string(sample(b, "remove-order/plan.json").Data), `"resource_changes":[`)
	entry, end, _ := strings.Cut(rest, `],"prior_state"`)
	plan := []byte(start + `"resource_changes":[` + strings.Repeat(entry+",", 999) + entry + `],"prior_state"` + end)
	for b.Loop() {
		if changes, problem := Changes(plan, Env{}); len(changes) != 1000 {
			b.Fatal(len(changes), problem)
		}
	}
}
