package plan

import (
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/dev/shorthand"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

const thing = `{"attributes": {
	"name":   {"type": "string", "required": true},
	"id":     {"type": "string", "computed": true},
	"size":   {"type": "number", "optional": true, "computed": true},
	"note":   {"type": "string", "optional": true},
	"labels": {"type": "map(string)", "optional": true, "computed": true},
	"rules":  {"optional": true, "nested_type": {"nesting_mode": "list", "attributes": {
		"port": {"type": "number", "required": true}, "ref": {"type": "string", "computed": true}}}}}}`

func TestFrameworkPlans(t *testing.T) {
	for _, c := range []struct {
		name, behaviors, prior, config string
		ignore                         cty.Path
		want                           string
	}{
		{
			name: "a create leaves computed values unknown", config: `{'name': 'a'}`,
			want: `create { id = ?, labels = ?, name = "a", size = ? }`,
		},
		{
			name: "a computed value that the config leaves out is no change", prior: `{'name': 'a', 'id': 'i', 'size': 1}`, config: `{'name': 'a'}`,
			want: `no-op { id = "i", name = "a", size = 1 }`,
		},
		{
			name: "deleting a plain argument is a change, and makes the computed ones unknown", prior: `{'name': 'a', 'id': 'i', 'note': 'n'}`, config: `{'name': 'a'}`,
			want: `update { id = ?, labels = ?, name = "a", size = ? }`,
		},
		{
			name: "the state is used for an unknown, null too", behaviors: `{'id': {'useStateForUnknown': true}, 'size': {'useStateForUnknown': true}}`,
			prior: `{'name': 'a', 'id': 'i'}`, config: `{'name': 'b'}`,
			want: `update { id = "i", labels = ?, name = "b" }`,
		},
		{
			name: "the state is paired by position", behaviors: `{'rules.ref': {'useStateForUnknown': true}}`,
			prior: `{'name': 'a', 'rules': [{'port': 1, 'ref': 'one'}, {'port': 2, 'ref': 'two'}]}`, config: `{'name': 'a', 'rules': [{'port': 2}]}`,
			want: `update { id = ?, labels = ?, name = "a", rules = [{ port = 2, ref = "one" }], size = ? }`,
		},
		{
			name: "a list that leaves nothing out still meets the modifiers inside it", behaviors: `{'rules.port': {'requiresReplace': true}}`,
			prior: `{'name': 'a', 'rules': [{'port': 1, 'ref': 'r'}]}`, config: `{'name': 'a', 'rules': [{'port': 2, 'ref': 'r'}]}`,
			want: `replace { id = ?, labels = ?, name = "a", rules = [{ port = 2, ref = "r" }], size = ? }`,
		},
		{
			name: "a default overwrites the state", behaviors: `{'size': {'default': 5}}`, prior: `{'name': 'a', 'size': 1}`, config: `{'name': 'a'}`,
			want: `update { id = ?, labels = ?, name = "a", size = 5 }`,
		},
		{
			name: "an unknown forces a replacement", behaviors: `{'size': {'requiresReplace': true}}`, prior: `{'name': 'a', 'size': 1}`, config: `{'name': 'b'}`,
			want: `replace { id = ?, labels = ?, name = "b", size = ? }`,
		},
		{
			name: "unless it has to be configured for that", behaviors: `{'size': {'requiresReplaceIfConfigured': true}}`, prior: `{'name': 'a', 'size': 1}`, config: `{'name': 'b'}`,
			want: `update { id = ?, labels = ?, name = "b", size = ? }`,
		},
		{
			name: "one key can be ignored", ignore: cty.GetAttrPath("labels").IndexString("k"),
			prior: `{'name': 'a', 'labels': {'k': 'old'}}`, config: `{'name': 'a', 'labels': {'k': 'new'}}`,
			want: `no-op { labels = { "k" = "old" }, name = "a" }`,
		},
		{
			name: "a modifier may not add to a configured value", behaviors: `{'labels': {'planAddKeys': {'x': 'y'}}}`, config: `{'name': 'a', 'labels': {'k': 'v'}}`,
			want: `error { id = ?, labels = { "k" = "v", "x" = "y" }, name = "a", size = ? }`,
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := shorthand.ProviderSchema(t, thing, c.behaviors)
			r := Request{Schema: s, Planner: Framework(s), Prior: shorthand.Value(t, s, c.prior), Config: shorthand.Value(t, s, c.config)}
			if c.ignore != nil {
				r.Ignore = []cty.Path{c.ignore}
			}
			change := Make(r)
			if got := string(change.Action) + " " + strings.ReplaceAll(values.Text(change.Planned), "(known after apply)", "?"); got != c.want {
				t.Errorf("\n got %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestValidate(t *testing.T) {
	s := shorthand.ProviderSchema(t, thing, "")
	for config, want := range map[string]string{
		`{'name': 'a', 'size': 1}`: "", `{'name': 'a', 'id': 'i'}`: "id", `{}`: "name", `{'name': 'a', 'rules': [{'port': 1}, {}]}`: "rules[1].port",
	} {
		var paths []string
		for _, invalid := range Validate(s, shorthand.Value(t, s, config)) {
			paths = append(paths, schema.PathText(invalid.Path))
		}
		if got := strings.Join(paths, " "); got != want {
			t.Errorf("%s: %q is refused, want %q", config, got, want)
		}
	}
}
