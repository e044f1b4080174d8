package main

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"
)

const gadget = `{"typeName": "Acme::Demo::Gadget", "properties": {
  "Name": {"type": "string"}, "Seed": {"type": "string"}, "Steps": {"type": "array", "items": {"type": "string"}}},
  "writeOnlyProperties": ["/properties/Seed"], "createOnlyProperties": ["/properties/Seed"]}
`

func TestHuntJSON(t *testing.T) {
	args := []string{"hunt", "--format", "json", "--type", "AWS::IAM::Group,awscc_sns_topic"}
	o := ccplay("", args...)
	var document struct {
		Hazards []struct {
			Type, Code string
			Scenario   json.RawMessage
		}
	}
	if err := json.Unmarshal([]byte(o.stdout), &document); err != nil || len(document.Hazards) == 0 {
		t.Fatal(err, o)
	}
	for _, h := range document.Hazards {
		answer := ccplay(string(h.Scenario), "run", "--json", "-").stdout
		if !strings.Contains(answer, `"code": "`+h.Code+`"`) || parseReport(t, answer).ResourceType != h.Type {
			t.Errorf("no %s for %s in %s", h.Code, h.Type, h.Scenario)
		}
	}
	if ccplay("", args...).stdout != o.stdout {
		t.Error("a second hunt gives other bytes")
	}
}

func TestHuntSchema(t *testing.T) {
	dir := t.TempDir()
	file, out := writeFile(t, dir, "gadget.json", gadget), filepath.Join(dir, "found")
	ccplay("", "hunt", "--schema", file, "--out", out).expect(t, exitFault, "error[write-only-create-only]", "Change `name` while `seed` is set.")
	ccplay("", "hunt", "--schema", file, "--out", out).expect(t, exitUnusable, "Give `--out` a new directory.")
	ccplay("", "test", out).expect(t, exitOK, "awscc_demo_gadget/write-only-create-only-1", "Failed: 0. Not checked: 0.")
	ccplay("", "test", "--release", "1.84.0", out).expect(t, exitFault, "findings: expected refresh-rewrites, got none")
	ccplay("", "hunt", "--schema", file, "--since", "1.84.0").expect(t, exitOK, "What came after 1.84.0", "refresh-rewrites", "1 hazard of 1 cause")
}

func TestHuntRefusals(t *testing.T) {
	ccplay("", "hunt", "--type", "awscc_s3_buckt").expect(t, exitUnusable, "Did you mean `awscc_s3_bucket`?")
	ccplay("", "hunt", "--type", "nothing_*").expect(t, exitUnusable, "No type matches")
	ccplay("", "hunt", "--since", "last week").expect(t, exitUnusable, "not a version number")
	ccplay("", "hunt", "--format", "xml").expect(t, exitUnusable, "text, json or atlas")
	ccplay("{\n  \"typeName\": }", "hunt", "--schema", "-").expect(t, exitUnusable, "-:2:")
}
