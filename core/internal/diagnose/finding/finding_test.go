package finding_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ccplay/ccplay/core/internal/dev/fixture"
	"github.com/ccplay/ccplay/core/internal/diagnose/finding"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/scenario/example"
)

var widget = fixture.Widget(`
	"Name": {"type": "string"}, "Size": {"type": "integer", "multipleOf": 2}, "Engine": {"type": "string"}, "Zone": {"type": "string"},
	"Secret": {"type": "string"}, "Seed": {"type": "string"}, "Mode": {"type": "string", "enum": ["fast", "slow"]},
	"Ports": {"type": "array", "items": {"type": "integer"}, "insertionOrder": false},
	"Steps": {"type": "array", "items": {"type": "string"}, "minItems": 1},
	"Peers": {"type": "array", "items": {"type": "string"}, "insertionOrder": false, "uniqueItems": true},
	"Tags": {"type": "array", "items": {"type": "object", "properties": {"Key": {"type": "string"}, "Value": {"type": "string"}}}},
	"Options": {"type": "object", "properties": {"Verbose": {"type": "boolean"}}},
	"Policy": {"type": "object", "anyOf": [{"type": "object", "properties": {"UserName": {"type": "string"}}}]}`,
	`, "primaryIdentifier": ["/properties/Name"], "handlers": {"create": {}, "update": {}},
	"createOnlyProperties": ["/properties/Name", "/properties/Seed", "/properties/Zone"],
	"writeOnlyProperties": ["/properties/Secret", "/properties/Seed"], "conditionalCreateOnlyProperties": ["/properties/Engine"]`)

const twoTags = `tags = [{ key = "a", value = "1" }, { key = "b", value = "2" }]`

type widgetCase struct {
	name, release, before, config, live, result, patch string
	// want lists every finding. The cases that want none are near misses of the one before.
	want string
}

func widgetCases() []widgetCase {
	edited := strings.Replace(twoTags, `"2"`, `"3"`, 1)
	return []widgetCase{
		{name: "an unknown argument", config: `sise = 2`, want: "error unknown-attribute"},
		{name: "a dropped near miss", config: `options = { verbose = true, verbos = true }`, want: "error unknown-attribute"},
		{name: "a dropped extra", config: `options = { verbose = true, comment = "x" }`, want: "warning unknown-attribute"},
		{name: "a map for a list", config: `tags = { a = "1" }`, want: "error wrong-shape"},
		{name: "a string that converts", config: `size = "2"`},
		{name: "snake case inside JSON", config: `policy = jsonencode({ user_name = "u" })`, want: "error untranslated-name"},
		{name: "the schema's spelling", config: `policy = jsonencode({ UserName = "u" })`},
		{name: "an empty object", config: `options = {}`, want: "warning empty-dropped"},
		{name: "a value outside the enum", config: `mode = "quick"`, want: "error invalid-value"},
		{name: "a rule that only AWS checks", config: `size = 3`, want: "error invalid-value"},
		{name: "placeholders in their place", config: "mode = var.mode\nsize = var.size"},
		{name: "the diff library panics", before: `policy = jsonencode({ A = [{ B = 1 }] })`, config: `policy = jsonencode({ A = [1] })`, want: "error provider-crash"},
		{name: "a live set with a repeat", release: "1.84.0", before: `peers = ["a"]`, config: `peers = ["a"]`, live: `'Peers': ['a', 'a']`, want: "error provider-error"},
		{name: "ascending removes", release: "1.18.0", before: `ports = [1, 2, 3]`, config: `ports = [3]`, want: "error remove-order"},
		{name: "one remove", release: "1.18.0", before: `ports = [1, 2, 3]`, config: `ports = [2, 3]`},
		{name: "tags in another order", before: twoTags, config: edited, live: `'Tags': [{'Key': 'b', 'Value': '2'}, {'Key': 'a', 'Value': '1'}]`, want: "error wrong-element"},
		{name: "tags in an order not known", before: twoTags, config: edited, want: "warning wrong-element"},
		{name: "tags replaced whole", before: twoTags, config: `tags = [{ key = "a", value = "1" }]`},
		{name: "a reorder that the diff misses", release: "1.84.0", before: `steps = ["a", "b"]`, config: `steps = ["b", "a", "c"]`, want: "warning patch-misses-plan, warning order-only-diff"},
		{name: "a write-only value replaced", release: "0.77.0", before: `secret = "a"`, config: `secret = "b"`, want: "error write-only-patch"},
		{name: "a write-only value added", before: `secret = "a"`, config: `secret = "b"`},
		{name: "a path that is not there", before: `size = 2`, config: `size = 4`, patch: `[{'op': 'replace', 'path': '/Sise', 'value': 4}]`, want: "error patch-rejected"},
		{name: "a create-only value sent again", before: `seed = "s"`, config: "seed = \"s\"\nsize = 2", want: "error write-only-create-only"},
		{name: "the same with nothing to update", before: `seed = "s"`, config: `seed = "s"`},
		{name: "a create-only value patched", before: `zone = "a"`, config: `zone = "a"`, patch: `[{'op': 'replace', 'path': '/Zone', 'value': 'b'}]`, want: "error immutable-changed"},
		{name: "a create-only value changed in the config", before: `zone = "a"`, config: `zone = "b"`},
		{name: "an empty list in the read", before: `size = 2`, config: `size = 4`, live: `'Size': 2, 'Steps': []`, want: "error live-invalid"},
		{name: "an own patch of nothing", before: `size = 2`, config: `size = 2`, patch: `[]`, want: "error empty-patch"},
		{name: "an unset create-only value", release: "0.76.0", before: "size = 2\nzone = \"a\"", config: "size = 4\nzone = \"a\"", want: "warning needless-replacement"},
		{name: "a conditional change", before: `engine = "a"`, config: `engine = "b"`, want: "warning conditional-create-only"},
		{name: "another order in the read", release: "1.84.0", config: `steps = ["a", "b"]`, result: `'Steps': ['b', 'a']`, want: "warning order-only-diff"},
		{name: "the same where order is free", release: "1.84.0", config: `ports = [1, 2]`, result: `'Ports': [2, 1]`},
		{name: "a value in lower case", config: `engine = "Big"`, result: `'Engine': 'big'`, want: "warning value-normalised"},
		{name: "a value that is not stored", config: `size = 2`, result: `'Mode': 'fast'`, want: "warning perpetual-diff"},
		{name: "a value that AWS adds", config: `size = 2`, result: `'Size': 2, 'Mode': 'fast'`},
		{name: "an ordered list that drifts", before: `steps = ["a", "b"]`, config: `steps = ["a", "b"]`, live: `'Steps': ['b', 'a']`, want: "warning hidden-drift"},
		{name: "an unordered list that does", before: `ports = [1, 2]`, config: `ports = [1, 2]`, live: `'Ports': [2, 1]`},
		{name: "a repeat that the refresh drops", config: `ports = [1, 1, 2]`, want: "warning refresh-rewrites"},
		{name: "the same before the refresh reordered", release: "1.84.0", config: `ports = [1, 1, 2]`},
		{name: "an identifier in another form", config: `size = 2`, result: `'Size': 2, 'Name': 'W'`, want: "error identity-changed"},
		{name: "a deleted argument", before: `size = 2`, want: "warning removal-ignored"},
		{name: "an expression that fails", config: `size = [][0]`, want: "error terraform-error"},
	}
}

func (c widgetCase) scenario() scenario.Scenario {
	document := func(format, text string) scenario.Doc {
		if text == "" {
			return ""
		}
		return scenario.Doc(strings.ReplaceAll(fmt.Sprintf(format, text), "'", `"`))
	}
	const named, model = "name = \"w\"\n", "{'Name': 'w', %s}"
	s := scenario.Scenario{
		Schema: widget, Release: c.release, Config: fixture.WidgetConfig(named + c.config),
		Live: document(model, c.live), Result: document(model, c.result), Patch: document("%s", c.patch),
	}
	if c.before != "" {
		s.Before = fixture.WidgetConfig(named + c.before)
	}
	return s
}

func TestFindings(t *testing.T) {
	e := engine.New(fixture.Catalog)
	for _, c := range widgetCases() {
		t.Run(c.name, func(t *testing.T) {
			r := e.Run(c.scenario(), engine.Options{Full: true})
			if got := strings.Join(fixture.Codes(r.Report), ", "); got != c.want || r.Problems != nil {
				t.Errorf("got %q, want %q: %+v", got, c.want, r.Verdict)
			}
		})
	}
}

func TestAValueThatAMisspeltNameLeavesEmptyIsNotOfferedForDeletion(t *testing.T) {
	r := engine.New(fixture.Catalog).Run(widgetCase{config: `options = { verbos = true }`}.scenario(), engine.Options{Full: true})
	if got := strings.Join(fixture.Codes(r.Report), ", "); got != "error unknown-attribute, warning empty-dropped" {
		t.Fatalf("got %s", got)
	}
	if f := r.Findings[1]; f.Remedies != nil || !strings.Contains(f.Fix, "Correct that name") {
		t.Errorf("got %+v", f)
	}
}

func TestEveryCodeIsShownAndDescribed(t *testing.T) {
	manual, err := os.ReadFile(fixture.Path("docs/findings.md"))
	if err != nil {
		t.Fatal(err)
	}
	// The first needs the provider's history, so the engine's tests of releases show it. The second
	// needs a run with no config, and has a test of its own.
	shown := []any{finding.NotInRelease, finding.DanglingPointer, widgetCases()}
	metas, _ := filepath.Glob(fixture.Path("examples/*/example.json"))
	for _, meta := range metas {
		if e, err := example.Load(os.DirFS(filepath.Dir(meta))); err == nil {
			shown = append(shown, e.Meta.Expect.Findings)
		}
	}
	for _, rule := range finding.Rules() {
		if !strings.Contains(fmt.Sprint(shown), string(rule.Code)) && !rule.Code.IsAboutEvidence() {
			t.Errorf("no example or case shows %s", rule.Code)
		}
		if !strings.Contains(string(manual), "### `"+string(rule.Code)+"`") {
			t.Errorf("docs/findings.md lacks %s", rule.Code)
		}
	}
}
