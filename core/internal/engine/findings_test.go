package engine_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/ccplay/ccplay/core/internal/dev/fixture"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/page"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

func TestNamedRecordingsGetTheirFinding(t *testing.T) {
	want := map[string]string{
		"0.52.0/key-schema-map/create":                     "warning untranslated-name",
		"0.52.0/key-schema-list/create":                    "error wrong-shape",
		"0.52.0/tags-remove-three/change":                  "warning needless-replacement",
		"1.18.0/tags-remove-three/change":                  "error remove-order",
		"1.18.0/tags-remove-first-two/change":              "error remove-order",
		"1.18.0/tags-live-order-only/change":               "warning order-only-diff",
		"1.18.0/tags-reordered-only/change":                "warning empty-patch",
		"1.58.0/tags-remove-past-ten/change":               "error remove-order",
		"1.96.0/tags-edit-value-live-order-differs/change": "error wrong-element",
		"1.96.0/tags-argument-deleted/change":              "note removal-ignored",
		"1.96.0/ordered-list-drifts/change":                "warning hidden-drift",
		"1.96.0/empty-object-is-dropped/create":            "warning empty-dropped",
		"1.96.0/misspelt-nested-is-dropped/create":         "error unknown-attribute",
		"1.96.0/pascal-case-argument/create":               "error unknown-attribute",
		"1.96.0/bad-enum/create":                           "error invalid-value",
		"1.96.0/read-only-set/create":                      "error invalid-value",
		"0.52.0/create-only-list/create":                   "error inconsistent-result",
	}
	for _, c := range fixture.Named(t) {
		if finding, ok := want[c.Name]; ok {
			if got := fixture.Codes(shared.Run(c.Scenario, engine.Options{}).Report); !slices.Contains(got, finding) {
				t.Errorf("%s: got %v, want %s", c.Name, got, finding)
			}
			delete(want, c.Name)
		}
	}
	if len(want) > 0 {
		t.Errorf("no such recordings: %v", want)
	}
}

func TestRemedies(t *testing.T) {
	for _, c := range []struct{ example, config, label, field, holds string }{
		{example: "tags-remove-three", label: "Upgrade to 1.51.0", field: "release", holds: "1.51.0"},
		{example: "tags-wrong-value", label: "Use the safe patch", field: "patch", holds: `"path": "/Tags",`},
		{example: "key-schema-map", label: "Upgrade to 0.64.0 and use `jsonencode`", field: "config", holds: `KeyType`},
		{example: "key-schema-json-snake", label: "Use `jsonencode` with CloudFormation's names", field: "config", holds: `AttributeName`},
		{example: "misspelt-nested", label: "Rename to `block_public_policy`", field: "config", holds: "block_public_policy"},
		{example: "block-syntax", label: "Write it as an argument", field: "config", holds: "versioning_configuration = {"},
		{example: "bad-enum", label: "Write `\"Enabled\"`", field: "config", holds: `status = "Enabled"`},
		{example: "list-order-diff", label: "Write it in AWS's order", field: "config", holds: `["GET", "POST"]`},
		{example: "value-rewritten", label: "Write it as AWS does", field: "config", holds: `"sun:05:00-sun:06:00"`},
		{example: "live-invalid", label: "Add a `remove` to the patch", field: "patch", holds: "LifecyclePolicyText"},
		{example: "write-only-replace", label: "Upgrade to 0.78.0", field: "release", holds: "0.78.0"},
		{config: fixture.Bucket(`tags = { team = "a" }`), label: "Write a list of key and value", field: "config", holds: `"team"`},
		{config: fixture.Bucket(`tags = { key = "team", value = "a" }`), label: "Put it in a list", field: "config", holds: "tags = ["},
		{config: fixture.Bucket(`versioning_configuration = [{ status = "Enabled" }]`), label: "Take it out of the list", field: "config", holds: "= {"},
		{
			config: "resource \"awscc_dynamodb_table\" \"this\" {\n  key_schema = jsonencode([{ attribute_name = var.key, key_type = \"HASH\" }])\n}\n",
			label:  "Use CloudFormation's names", field: "config", holds: "AttributeName = var.key",
		},
	} {
		s := scenario.Scenario{Config: c.config}
		if c.example != "" {
			s = fixture.Example(t, c.example)
		}
		r := shared.Run(s, engine.Options{Full: true}).Report
		remedies := r.Findings[0].Remedies
		i := slices.IndexFunc(remedies, func(remedy report.Remedy) bool { return remedy.Label == c.label })
		if i < 0 || !strings.Contains(remedies[i].Set[c.field], c.holds) {
			t.Errorf("%s%s: got %+v, want %s", c.example, c.config, remedies, c.label)
			continue
		}
		if after := shared.Run(s.With(remedies[i].Set), engine.Options{}).Report; slices.Contains(fixture.Codes(after), fixture.Codes(r)[0]) || len(after.Errors) > 0 {
			t.Errorf("%s: after %q the findings are %v", c.example, c.label, fixture.Codes(after))
		}
	}
}

func TestNoRemedyIsOfferedThatDoesNotWork(t *testing.T) {
	// Upgrading alone turns the map into a type error, and no release sends an empty object.
	for _, name := range []string{"key-schema-map", "empty-object"} {
		for _, remedy := range shared.Run(fixture.Example(t, name), engine.Options{Full: true}).Report.Findings[0].Remedies {
			if remedy.Set["config"] == "" {
				t.Errorf("%s: %q is offered", name, remedy.Label)
			}
		}
	}
}

func TestReleasesAreSummedUp(t *testing.T) {
	for name, want := range map[string]string{
		"tags-remove-three":      "Fails before 1.45.0.",
		"tags-wrong-value":       "Worked in 1.84.0, broken since 1.85.0. A fix is merged, and not released.",
		"write-only-create-only": "broken since 0.78.0.",
		"bad-enum":               "Other releases cannot be compared without their own schemas.",
	} {
		if got := shared.Run(fixture.Example(t, name), engine.Options{Full: true}).Releases.Summary; !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestSilentDamageComesFirst(t *testing.T) {
	r := shared.Run(fixture.Example(t, "tags-wrong-value"), engine.Options{}).Report
	if r.Verdict.Status != report.StatusDamage || len(r.Errors) > 0 || r.Verdict.Step != 1 || len(r.Findings[0].Comparison.Rows) == 0 {
		t.Errorf("got %+v with %v", r.Verdict, fixture.Codes(r))
	}
}

func TestUnknownLiveOrderIsSearched(t *testing.T) {
	s := fixture.Example(t, "tags-order-unknown")
	r := shared.Run(s, engine.Options{}).Report
	if r.Orders.Wrong != 4 || r.Orders.Tried != 6 || !r.Orders.All {
		t.Fatalf("got %+v", r.Orders)
	}
	if failing := shared.Run(s.With(r.Findings[0].Remedies[0].Set), engine.Options{}).Report; failing.Verdict.Status != report.StatusDamage {
		t.Errorf("the failing order gives %+v", failing.Verdict)
	}
}

func TestHandlerOnlyValuesAreShownWithTheirDescription(t *testing.T) {
	for _, stage := range page.Run(shared, fixture.Example(t, "sse-type"), false).View.Stages {
		for _, section := range stage.Sections {
			for _, note := range section.Notes {
				if note.Path == "sse_specification.sse_type" && section.Certainty == report.Unknown && strings.Contains(note.Text, "KMS") {
					return
				}
			}
		}
	}
	t.Error("sse_type has no note")
}
