package schemaform

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ccplay/ccplay/core/internal/page/protocol"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform/providerschema"
)

const thing = `{
  "attributes": {
    "size": { "type": "number", "required": true, "x-note": 123456789012345678 },
    "pair": { "type": ["object",{"a":"string","b":["list","bool"]}], "optional": true }
  },
  "block_types": {
    "rule": {
      "nesting_mode": "set",
      "block": {
        "attributes": {
          "port": { "type": "number", "optional": true }
        },
        "block_types": {
          "peer": {
            "nesting_mode": "list",
            "block": {
              "attributes": {
                "ip": { "type": "string", "optional": true }
              }
            }
          }
        }
      }
    }
  }
}
`

var start = scenario.Scenario{SDK: "framework", ProviderSchema: thing, Behaviors: `{"rule": {"hashKeys": ["port"]}, "rule.port": {"requiresReplace": true}}`}

// outline writes entries as "name type {entries}".
func outline(entries []protocol.FormEntry) string {
	var parts []string
	for _, e := range entries {
		part := strings.TrimSpace(e.Name + " " + e.Type + " " + e.Written)
		if e.Nested {
			part += " {" + outline(e.Entries) + "}"
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, "; ")
}

func edited(t *testing.T, s scenario.Scenario, edit protocol.FormEdit) (*protocol.Form, scenario.Scenario) {
	t.Helper()
	form, problem := Show(s, "", &edit, nil)
	if problem != nil {
		t.Fatalf("%+v: %v", edit, problem)
	}
	return form, s.With(form.Set)
}

func oneLine(text scenario.Doc) string { return strings.Join(strings.Fields(string(text)), "") }

func TestATypeChangeKeepsTheMembers(t *testing.T) {
	for _, c := range []struct{ path, to, want, message string }{
		{"pair", "block:list", "pair block:list {a string; b list(bool)}", ""},
		{"pair", "nested:map", "pair nested:map {a string; b list(bool)}", ""},
		{"rule", "block:single", "rule block:single {port number; peer block:list {ip string}}", ""},
		{"rule", "nested:list", "rule nested:list {port number; peer nested:list {ip string}}", ""},
		{"rule", "other", "rule other set(object({ peer = list(object({ ip = string })), port = number }))", ""},
		{"size", "other", "size other set(object({ name = string }))", ""},
		{"rule", "bool", "rule bool", "`rule` is now `bool`, and loses 2 members."},
	} {
		form, _ := edited(t, start, protocol.FormEdit{Action: protocol.FormSetType, Path: c.path, Value: c.to})
		if got := outline(form.Entries); !strings.Contains(got, c.want) || form.Message != c.message {
			t.Errorf("%s to %s: got %s, with %q", c.path, c.to, got, form.Message)
		}
	}
}

func TestEveryChangeOfTypeGivesASchemaThatRuns(t *testing.T) {
	for _, path := range []string{"size", "pair", "rule", "rule.peer"} {
		for _, first := range types() {
			_, s := edited(t, start, protocol.FormEdit{Action: protocol.FormSetType, Path: path, Value: first.Value})
			for _, second := range []string{"string", "nested:set", "block:list", "other"} {
				_, s := edited(t, s, protocol.FormEdit{Action: protocol.FormSetType, Path: path, Value: second})
				file, problem := providerschema.Parse(string(s.ProviderSchema))
				if problem == nil {
					_, problem = file.Resource("", string(s.Behaviors), false)
				}
				if problem != nil {
					t.Errorf("%s to %s and %s: %v", path, first.Value, second, problem)
				}
			}
		}
	}
}

func TestAnEditChangesOnlyItsOwnText(t *testing.T) {
	for _, wrap := range []string{"%s", "{\"block\": %s, \"version\":   3}", "{\"resource_schemas\":{\"a_b\":{\"block\":%s}}}"} {
		text := strings.TrimSpace(fmt.Sprintf(wrap, strings.TrimSpace(thing))) + "\n"
		saved := "\ufeff\r\n" + strings.ReplaceAll(text, "\n", "\r\n")
		_, s := edited(t, scenario.Scenario{SDK: "sdkv2", ProviderSchema: scenario.Doc(saved)}, protocol.FormEdit{Action: protocol.FormRename, Path: "size", Value: "weight"})
		if diff := cmp.Diff(strings.Replace(text, `"size"`, `"weight"`, 1), string(s.ProviderSchema)); diff != "" {
			t.Error(diff)
		}
	}
}

func TestBehaviorsFollowTheirAttribute(t *testing.T) {
	for want, edit := range map[string]protocol.FormEdit{
		`{"law":{"hashKeys":["port"]},"law.port":{"requiresReplace":true}}`: {Action: protocol.FormRename, Path: "rule", Value: "law"},
		`{"rule":{"hashKeys":["to"]},"rule.to":{"requiresReplace":true}}`:   {Action: protocol.FormRename, Path: "rule.port", Value: "to"},
		`{"rule":{"hashKeys":["port"]}}`:                                    {Action: protocol.FormSetOption, Path: "rule.port", Option: "requiresReplace"},
		``:                                                                  {Action: protocol.FormRemove, Path: "rule"},
	} {
		if _, s := edited(t, start, edit); oneLine(s.Behaviors) != want {
			t.Errorf("%+v: got %s", edit, s.Behaviors)
		}
	}
}

func TestAnEmptySchemaIsBuiltUp(t *testing.T) {
	s := scenario.Scenario{SDK: "sdkv2"}
	for _, edit := range []protocol.FormEdit{
		{Action: protocol.FormAddBlock},
		{Action: protocol.FormAddAttribute, Path: "block_1"},
		{Action: protocol.FormAddAttribute, Path: "block_1"},
		{Action: protocol.FormRemove, Path: "block_1.attribute_1"},
		{Action: protocol.FormSetMode, Path: "block_1.attribute_2", Value: "computed"},
		{Action: protocol.FormSetOption, Path: "block_1", Option: "max_items", Value: "1"},
	} {
		_, s = edited(t, s, edit)
	}
	const want = `{"block_types":{"block_1":{"nesting_mode":"list","block":{"attributes":{"attribute_2":{"type":"string","computed":true}}},"max_items":1}}}`
	if got := oneLine(s.ProviderSchema); got != want {
		t.Errorf("got %s", got)
	}
}

func TestRefusals(t *testing.T) {
	for want, edit := range map[string]protocol.FormEdit{
		"is taken":     {Action: protocol.FormRename, Path: "size", Value: "rule"},
		"lower-case":   {Action: protocol.FormRename, Path: "size", Value: "a.b"},
		"a letter":     {Action: protocol.FormRename, Path: "size", Value: "1st"},
		"Write a type": {Action: protocol.FormSetType, Path: "size", Value: "lisst(string)"},
		"Write JSON":   {Action: protocol.FormSetOption, Path: "size", Option: "default", Value: "text"},
		"cannot have":  {Action: protocol.FormSetOption, Path: "size", Option: "planAddKeys", Value: "{}"},
		"no longer":    {Action: protocol.FormAddAttribute, Path: "size"},
	} {
		if _, problem := Show(start, "", &edit, nil); problem == nil || !strings.Contains(problem.Message, want) {
			t.Errorf("%+v: got %v", edit, problem)
		}
	}
	for _, text := range []scenario.Doc{`{`, `[]`, `{"block": 1}`, `{"resource_schemas": {"a_b": {}}}`} {
		if _, problem := Show(scenario.Scenario{ProviderSchema: text}, "", nil, nil); problem == nil {
			t.Errorf("%s has a form", text)
		}
	}
}

func TestOptionsFitTheSDKAndTheType(t *testing.T) {
	for sdk, want := range map[string][2]string{"framework": {"semanticEquality", "diffSuppress"}, "sdkv2": {"diffSuppress", "semanticEquality"}} {
		form, _ := Show(scenario.Scenario{SDK: sdk, ProviderSchema: `{"attributes": {"a": {"type": "string"}, "n": {"type": "bool"}}}`}, "", nil, nil)
		text, other := fmt.Sprint(form.Entries[0].Options), fmt.Sprint(form.Entries[1].Options)
		if !strings.Contains(text, want[0]) || strings.Contains(text, want[1]) || strings.Contains(other, want[0]) {
			t.Errorf("%s offers %s for a string and %s for a bool", sdk, text, other)
		}
	}
}

func TestDeepEntriesAreListedOnRequest(t *testing.T) {
	_, s := edited(t, start, protocol.FormEdit{Action: protocol.FormSetType, Path: "rule.peer.ip", Value: "other"})
	_, s = edited(t, s, protocol.FormEdit{Action: protocol.FormSetType, Path: "rule.peer.ip", Value: "nested:single"})
	for want, opened := range map[string][]string{"ip nested:single {}": nil, "ip nested:single {name string}": {"rule.peer.ip"}} {
		if form, _ := Show(s, "", nil, opened); !strings.Contains(outline(form.Entries), want) {
			t.Errorf("with %v: got %s", opened, outline(form.Entries))
		}
	}
}
