package importer

import (
	"fmt"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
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

func thingSchema() *schema.Object {
	optional := func(name string) *schema.Attribute {
		return &schema.Attribute{Name: name, Type: cty.String, Optional: true, Computed: true}
	}
	crypto := optional("crypto")
	crypto.Nesting, crypto.Nested = schema.Single, schema.NewObject([]*schema.Attribute{
		optional("mode"), optional("key_arn"), optional("rotation"), {Name: "status", Type: cty.String, Computed: true},
		{Name: "owner", Type: cty.String, Optional: true, Computed: true, NotNull: true},
	})
	return schema.NewObject([]*schema.Attribute{optional("name"), optional("size"), optional("peer"), optional("kms_key_id"), crypto})
}

func TestChanges(t *testing.T) {
	changes, problem := Changes(File{Data: []byte(referringPlan)})
	if problem != nil {
		t.Fatal(problem)
	}
	want := []string{
		`module.m[0].awscc_a_b.new["x"] resource "awscc_a_b" "new" { crypto = { key_arn = aws_kms_key.k.arn, mode = "on", owner = var.crypto_2 } name = "$${literal}" }`,
		`awscc_a_b.ignoring resource "awscc_a_b" "ignoring" { name = "old" size = 2 } { "id": "i", "name": "old", "size": 1 }`,
		`awscc_a_b.tainted resource "awscc_a_b" "tainted" {} { "id": "t" }`,
		`awscc_a_b.same resource "awscc_a_b" "same" {} {}`,
	}
	if len(changes) != len(want) {
		t.Fatalf("got %+v", changes)
	}
	for i, c := range changes {
		s := c.Scenario(thingSchema())
		if got := strings.Join(strings.Fields(fmt.Sprint(c.Address, " ", s.Config, s.State)), " "); got != want[i] {
			t.Errorf("\n got %s\nwant %s", got, want[i])
		}
	}
}

// A plan shows a null that was passed just as it shows a value that waits for another resource.
func TestOnlyWhatWaitsForAValueIsSent(t *testing.T) {
	const plan = `{
	  "resource_changes": [
	    {"address": "aws_kms_key.new", "type": "aws_kms_key", "change": {"actions": ["create"], "after": {}, "after_unknown": {"arn": true}}},
	    {"address": "aws_kms_key.old", "type": "aws_kms_key", "change": {"actions": ["no-op"], "after": {"arn": "a"}}},
	    {"address": "aws_vpc.v[0]", "index": 0, "type": "aws_vpc", "change": {"actions": ["create"], "after": {}, "after_unknown": {"id": true}}},
	    {"address": "module.keys.aws_kms_key.k", "type": "aws_kms_key", "change": {"actions": ["create"], "after": {}, "after_unknown": {"arn": true}}},
	    {"address": "module.m[\"a.b\"].awscc_a_b.x", "module_address": "module.m[\"a.b\"]", "type": "awscc_a_b", "name": "x",
	     "change": {"actions": ["create"], "after": {}, "after_unknown": {"kms_key_id": true}}}],
	  "relevant_attributes": [%s],
	  "configuration": {"root_module": {"module_calls": {
	    "keys": {"module": {"outputs": {"arn": {"expression": {"references": ["aws_kms_key.k.arn", "aws_kms_key.k"]}}, "none": {"expression": {"constant_value": null}}}}},
	    "m": {"expressions": {"given": {"references": [%s]}}, "module": {"resources": [
	      {"address": "awscc_a_b.x", "expressions": {"kms_key_id": {"references": [%s]}}}]}}}}}}`
	const key, vpc = `{"resource": "aws_kms_key.new", "attribute": ["arn"]}`, `{"resource": "aws_vpc.v[0]", "attribute": ["id"]}`
	for _, c := range []struct{ relevant, passed, used, want string }{
		{"", `"var.root"`, `"var.given"`, ""},
		{"", `"var.root"`, `"var.unset"`, ""},
		{key, `"aws_kms_key.old.arn", "aws_kms_key.old"`, `"var.given"`, ""},
		{key, `"aws_kms_key.new.arn", "aws_kms_key.new"`, `"var.given"`, "aws_kms_key.new.arn"},
		{key, `"aws_kms_key.new.arn", "aws_kms_key.new"`, `"var.given.key", "var.given"`, "aws_kms_key.new.arn"},
		{vpc, `"aws_vpc.v[0].id", "aws_vpc.v[0]", "aws_vpc.v"`, `"var.given.key", "var.given"`, ""},
		{"", `"module.keys.arn", "module.keys"`, `"var.given"`, "aws_kms_key.k.arn"},
		{"", `"module.keys.none", "module.keys"`, `"var.given"`, ""},
		{"", `"var.root"`, `"local.key"`, ""},
		{vpc, `"var.root"`, `"local.key"`, ""},
		{key, `"var.root"`, `"local.key"`, "aws_kms_key.new.arn"},
	} {
		changes, problem := Changes(File{Data: fmt.Appendf(nil, plan, c.relevant, c.passed, c.used)})
		if problem != nil {
			t.Fatal(problem)
		}
		_, got, _ := strings.Cut(changes[0].Scenario(thingSchema()).Config, "kms_key_id = ")
		if got = strings.TrimSuffix(got, "\n}\n"); got != c.want {
			t.Errorf("%+v gives %q", c, got)
		}
	}
}

func TestSensitiveMarksAreKept(t *testing.T) {
	const plan = `{"resource_changes": [{"address": "awscc_a_b.x", "type": "awscc_a_b", "name": "x", "change": {
	  "actions": ["update"], "before": {"id": "i", "name": "a"}, "after": {"id": "i", "name": "b"},
	  "before_sensitive": {"name": true, "tags": [{}, {"value": true}]}, "after_sensitive": {"name": true, "env": {"a b": true, "c": false}}}}]}`
	const state = `{"version": 4, "terraform_version": "1.15.5", "resources": [{"type": "awscc_a_b", "name": "x", "instances": [{"attributes": {"id": "i"},
	  "sensitive_attributes": [[{"type": "get_attr", "value": "tags"}, {"type": "index", "value": {"value": 1, "type": "number"}}],
	    [{"type": "get_attr", "value": "set"}, {"type": "index", "value": {"value": {"k": "v"}, "type": ["object", {}]}}]]}]}]}`
	for text, want := range map[string]scenario.Doc{plan: `["env[\"a b\"]","name","tags[1].value"]`, state: `["set","tags[1]"]`} {
		result, problem := Import([]File{{Data: []byte(text)}}, scenario.Scenario{}, "", Env{})
		if problem != nil {
			t.Fatal(problem)
		}
		got, _ := jsonv.Decode(string(result.Scenario.Sensitive))
		if scenario.Doc(jsonv.Compact(got)) != want {
			t.Errorf("got %s, want %s", result.Scenario.Sensitive, want)
		}
	}
}

func TestChangesRefusesWhatIsNoPlan(t *testing.T) {
	for _, name := range []string{"plan.txt", "terraform.tfstate.json"} {
		if _, problem := Changes(sample(t, "remove-order/"+name)); problem == nil || problem.Suggestion != showJSON {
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
	thing := thingSchema()
	f.Fuzz(func(t *testing.T, plan []byte) {
		changes, _ := Changes(File{Data: plan})
		for _, c := range changes {
			if text := c.Scenario(thing).Config; len(text) < 1000 && !parses(text) {
				t.Errorf("the rebuilt HCL does not parse:\n%s", text)
			}
		}
	})
}
