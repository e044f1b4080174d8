package providerschema

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

func read(text, behaviors string, legacy bool) (*Resource, *source.Problem) {
	file, problem := Parse(text)
	if problem != nil {
		return nil, problem
	}
	return file.Resource("", behaviors, legacy)
}

const block = `{"attributes":{"a":{"type":["map","bool"],"optional":true,"computed":true},` +
	`"b":{"nested_type":{"attributes":{"c":{"type":"string","required":true,"sensitive":true}},"nesting_mode":"set"},"optional":true}},` +
	`"block_types":{"d":{"nesting_mode":"set","block":{"attributes":{"e":{"type":["set","number"],"optional":true}}},"min_items":1,"max_items":2}}}`

func TestEveryFormPrintsAlike(t *testing.T) {
	resource := `{"version":0,"block":` + block + `}`
	for _, text := range []string{
		block, resource, strings.Replace(block, `["map","bool"]`, `"map(bool)"`, 1),
		`{"resource_schemas":{"x_y":` + resource + `}}`,
		`{"format_version":"1.0","provider_schemas":{"x":{"provider":{},"resource_schemas":{"x_y":` + resource + `}}}}`,
	} {
		r, problem := read(text, "", false)
		if problem != nil {
			t.Fatal(problem)
		}
		if got := string(schema.Marshal(r.Object)); got != resource {
			t.Errorf("%s prints as %s", text, got)
		}
	}
}

func TestAsList(t *testing.T) {
	r, _ := read(block, "", false)
	for _, name := range []string{"b", "d", "d.e"} {
		text, _ := r.AsList(name)
		if changed, problem := read(text, "", false); problem != nil || !changed.find(name).Type.IsListType() {
			t.Errorf("%s: %v in %s", name, problem, text)
		}
	}
	if _, ok := r.AsList("a"); ok {
		t.Error("a map became a list")
	}
}

func TestBehaviorsOfAnotherSDKAreListedAsIgnored(t *testing.T) {
	r, problem := read(block, `{"d": {"hashKeys": ["e"]}, "b.c": {"requiresReplace": true, "useStateForUnknown": true}}`, false)
	if problem != nil {
		t.Fatal(problem)
	}
	if len(r.Ignored) != 1 || r.Ignored[0][1] != "hashKeys" || r.find("b.c").Modifiers[0].Kind != schema.UseStateForUnknown {
		t.Errorf("ignored %v, modifiers %v", r.Ignored, r.find("b.c").Modifiers)
	}
}

func TestProblems(t *testing.T) {
	attribute := func(body string) string { return `{"attributes": {"size": {` + body + `}}}` }
	blockType := func(body string) string { return `{"block_types": {"rule": {` + body + `}}}` }
	size := attribute(`"type": "number", "optional": true`)
	for _, test := range []struct {
		text, behaviors string
		legacy          bool
		// at is the text that the problem's range covers.
		at, want string
	}{
		{`[]`, "", false, `[`, "has no `block`"},
		{`{"typeName": "A::B::C", "properties": {}}`, "", false, `{`, "CloudFormation"},
		{`{"format_version": "1.0"}`, "", false, `{`, "terraform init"},
		{`{"block": {"atributes": {}}}`, "", false, `"atributes"`, "Did you mean `attributes`?"},
		{`{"attributes": {"size": "number"}}`, "", false, `"size"`, "must be an object"},
		{`{"attributes": {"a.b": {}}}`, "", false, `"a.b"`, "cannot be the name"},
		{attribute(`"type": "number", "optinal": true`), "", false, `"optinal"`, "Did you mean `optional`?"},
		{attribute(`"type": "number", "optional": "true"`), "", false, `"optional"`, "not a boolean"},
		{attribute(`"type": "number", "required": true, "computed": true`), "", false, `"size"`, "combination of flags"},
		{attribute(`"type": "number"`), "", false, `"size"`, "combination of flags"},
		{attribute(`"type": "number", "force_new": true`), "", false, `"force_new"`, "`requiresReplace`"},
		{attribute(`"optional": true`), "", false, `"size"`, "either `type` or `nested_type`"},
		{attribute(`"type": "numbr"`), "", false, `"type"`, "Did you mean `number`?"},
		{attribute(`"type": ["list", null]`), "", false, `"type"`, "not a Terraform type"},
		{attribute(`"type": ["object", null]`), "", false, `"type"`, "not a Terraform type"},
		{attribute(`"type": ["list", ["object", {}, ["a"]]]`), "", false, `"type"`, "not a Terraform type"},
		{attribute(`"type": "` + strings.Repeat("list(", 1000) + `"`), "", false, `"type"`, "not a Terraform type"},
		{attribute(`"type": "object({})"`), "", true, `"type"`, "The legacy SDK has no type"},
		{block, "", true, `"nested_type"`, "legacy SDK does not have"},
		{blockType(`"nesting_mode": "single", "block": {}`), "", true, `"nesting_mode"`, "max_items"},
		{blockType(`"nesting_mode": "bag", "block": {}`), "", false, `"nesting_mode"`, "`single`, `list`"},
		{blockType(`"nesting_mode": "set"`), "", false, `"rule"`, "has no `block`"},
		{blockType(`"nesting_mode": "set", "block": {}, "max_items": 1.5`), "", false, `"max_items"`, "not a count"},
		{size, `{"sise": {}}`, false, `"sise"`, "Did you mean `size`?"},
		{size, `{"size": true}`, false, `"size"`, "must be an object"},
		{size, `{"size": {"ForceNew": true}}`, true, `"ForceNew"`, "Did you mean `requiresReplace`?"},
		{size, `{"size": {"requiresReplace": {}}}`, true, `"requiresReplace"`, "`true` or `false`"},
		{size, `{"size": {"default": 1}}`, false, `"default"`, "`computed`"},
		{size, `{"size": {"default": "many"}}`, true, `"default"`, "type, number"},
		{size, `{"size": {"planAddKeys": {}}}`, false, `"planAddKeys"`, "a map"},
		{size, `{"size": {"hashKeys": ["a"]}}`, true, `"hashKeys"`, "a set of blocks"},
	} {
		t.Run(fmt.Sprintf("%.60s", test.text+test.behaviors), func(t *testing.T) {
			_, problem := read(test.text, test.behaviors, test.legacy)
			if problem == nil {
				t.Fatal("accepted")
			}
			input := map[string]string{"providerSchema": test.text, "behaviors": test.behaviors}[problem.Range.Input]
			if at := input[problem.Range.From:problem.Range.To]; at != test.at || !strings.Contains(problem.Error(), test.want) {
				t.Errorf("got %q at %s", problem.Error(), at)
			}
		})
	}
}
