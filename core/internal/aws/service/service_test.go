package service

import (
	"fmt"
	"strings"
	"testing"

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

func update(t *testing.T, s *Service, live, patch string) *Remote {
	r := &Remote{Service: s, Live: shorthand.Doc(t, live).(map[string]any)}
	r.Update(shorthand.Operations(t, patch))
	return r
}
