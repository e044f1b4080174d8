package service

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/dev/shorthand"
)

func refusalText(vs []Violation) string {
	refusal := Refuse(vs)
	if refusal == nil {
		return ""
	}
	var texts []string
	for _, e := range append([]Refusal{*refusal}, refusal.Others...) {
		texts = append(texts, e.Exception+": "+e.Message)
	}
	return strings.Join(texts, " | ")
}

func TestPropertyRules(t *testing.T) {
	const (
		readOnly   = "ValidationException: Invalid patch update: readOnlyProperties [%s] cannot be updated"
		createOnly = "NotUpdatableException: Invalid patch update: createOnlyProperties [%s] cannot be updated"
	)
	s := New(shorthand.Schema(t, shorthand.Ruled))
	for patch, want := range map[string]string{
		"replace /Size 2":                        "",
		"add /Secret {'A': 1}":                   "",
		"replace /Engine 'f'":                    "",
		"replace /Name 'n'":                      "",
		"replace /Zones ['b', 'a']":              "",
		"test /Name 'n'":                         "",
		"remove /Disks/0":                        "",
		"add /Disks/0 {'Kind': 'new'}":           "",
		"replace /Arn 'unlike its pattern'":      fmt.Sprintf(readOnly, "/properties/Arn"),
		"move /Arn /Engine":                      fmt.Sprintf(readOnly, "/properties/Arn"),
		"replace /Name 'm'; add /Seed 's'":       fmt.Sprintf(createOnly, "/properties/Name, /properties/Seed"),
		"replace /Disks/1/Kind 'ssd'":            fmt.Sprintf(createOnly, "/properties/Disks/*/Kind"),
		"replace /Network {'Family': 'v4'}":      fmt.Sprintf(readOnly, "/properties/Network/Address"),
		"remove /Disks/1/Id; replace /Size 1.50": fmt.Sprintf(readOnly, "/properties/Disks/*/Id") + " | ValidationException: Model validation failed (#/Size: expected type: Integer, found: Double)",
		"remove /Network":                        fmt.Sprintf(readOnly+" | "+createOnly, "/properties/Network/Address", "/properties/Network/Family"),
		"replace /Secret {}": "ValidationException: [REPLACE Operation] noSuchPath in source, path provided : //Secret | " +
			"ValidationException: Invalid patch update: writeOnlyProperties [/Secret] can only be updated using 'add' operation",
	} {
		if got := refusalText(update(t, s, shorthand.RuledLive, patch).Violations); got != want {
			t.Errorf("%s:\n got %s\nwant %s", patch, got, want)
		}
	}
}

func TestViolationsThatDoNotRefuse(t *testing.T) {
	out := update(t, New(shorthand.Schema(t, shorthand.Ruled)), shorthand.RuledLive, "replace /Engine 'f'; replace /Name 'n'")
	var got []string
	for _, v := range out.Violations {
		got = append(got, fmt.Sprint(v.Kind, v.Path, v.SchemaPath, v.Step, v.Refuses))
	}
	want := fmt.Sprint(CreateOnly, " /Name /createOnlyProperties/0 2 false,", ConditionalCreateOnly, " /Engine /conditionalCreateOnlyProperties/0 1 false")
	if strings.Join(got, ",") != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestNoUpdateHandler(t *testing.T) {
	out := update(t, New(shorthand.Schema(t, "'properties': {}, 'handlers': {'create': {}}")), "{}", "add /A 1")
	const want = "UnsupportedActionException: Resource type Test::Unit::Thing does not support UPDATE action"
	if got := refusalText(out.Violations); got != want {
		t.Errorf("got %s", got)
	}
}

func TestSizeLimitCountsCharacters(t *testing.T) {
	fitting := strings.Repeat("é", maxDocument-len(`{"A":""}`))
	if vs := New(nil).CheckCreate(map[string]any{"A": fitting}); vs != nil {
		t.Errorf("at the limit: %v", vs[0].Text)
	}
	if vs := New(nil).CheckCreate(map[string]any{"A": fitting + "x"}); len(vs) != 1 || vs[0].Kind != Size {
		t.Errorf("past the limit: %d violations", len(vs))
	}
}

func TestAReadHidesWriteOnlyValuesAndLeavesTheModelAlone(t *testing.T) {
	s := New(shorthand.Schema(t, "'properties': {}, 'writeOnlyProperties': ['/properties/Secret', '/properties/Disks/*/Key']"))
	const text = `{"Disks":[{"Key":"k","Size":1},{"Size":2}],"Key":"k","Secret":{"A":1}}`
	model := shorthand.Doc(t, text)
	if got := jsonv.Compact(s.Readable(model)); got != `{"Disks":[{"Size":1},{"Size":2}],"Key":"k"}` || jsonv.Compact(model) != text {
		t.Errorf("got %s, and left %s", got, jsonv.Compact(model))
	}
}

func TestSharedPatchesGiveEachUpdateItsOwnAnswer(t *testing.T) {
	strict, patches := New(shorthand.Schema(t, shorthand.Ruled)), new(Patches)
	for range 2 {
		for _, s := range []*Service{strict, New(nil)} {
			for _, live := range []string{shorthand.RuledLive, "{'Disks': []}"} {
				for _, patch := range []string{"replace /Name 'm'", "add /Name 'm'", "replace /Disks/0 'm'", "remove /Disks/0; remove /Disks/0"} {
					got, want := &Remote{Service: s, Patches: patches, Live: shorthand.Doc(t, live).(map[string]any)}, update(t, s, live, patch)
					if got.Update(shorthand.Operations(t, patch)); refusalText(got.Violations) != refusalText(want.Violations) || !jsonv.Equal(got.Read(), want.Read()) {
						t.Errorf("%s on %s: got %v, want %v", patch, live, got.Read(), want.Read())
					}
				}
			}
		}
	}
}

func update(t *testing.T, s *Service, live, patch string) *Remote {
	r := &Remote{Service: s, Live: shorthand.Doc(t, live).(map[string]any)}
	r.Update(shorthand.Operations(t, patch))
	return r
}
