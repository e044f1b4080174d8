package config

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
)

// dotted reads a path such as items.0.key.
func dotted(text string) (path cty.Path) {
	for step := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '.' }) {
		if i, err := strconv.Atoi(step); err == nil {
			path = path.IndexInt(i)
		} else {
			path = path.GetAttr(step)
		}
	}
	return path
}

func TestEdits(t *testing.T) {
	const refused = "refused"
	set := func(path, expr string) Edit { return Edit{Path: dotted(path), Expr: expr} }
	remove := func(path string) Edit { return Edit{Path: dotted(path), Remove: true} }
	rename := func(path, name string) Edit { return Edit{Path: dotted(path), Name: name} }
	for _, c := range []struct {
		body, want string
		edits      []Edit
	}{
		{`  name   = "é" # kept`, `  name   = 1 # kept`, []Edit{set("name", "1")}},
		{"  on = true", "  on = true\n  owner = {\n    team = {\n      id = 1\n    }\n    email = 2\n  }", []Edit{set("owner.team.id", "1"), set("owner.email", "2")}},
		{"  on = true", "  on = true\n  timeouts {\n    create = 1\n  }", []Edit{set("timeouts.create", "1")}},
		{"  owner = null", "  owner = {\n    email = 1\n  }", []Edit{set("owner.email", "1")}},
		{"  labels = {}", `  labels = { "a b" = 1 }`, []Edit{set("labels.a b", "1")}},
		{"  labels = { a = 1, b = 2 }", "  labels = { a = 1, c = 3 }", []Edit{remove("labels.b"), set("labels.c", "3")}},
		{"  rule { port = 1 }", "  rule {\n    port = 1\n    x = 2\n  }", []Edit{set("rule.0.x", "2")}},
		{"  names = [\n    1\n  ]", "  names = [\n    1,\n    2,\n  ]", []Edit{set("names.1", "2")}},
		{"  items {\n  }\n\n  items {}", "  items = [\n    1,\n  ]", []Edit{set("items", "[\n  1,\n]")}},
		{"  name = <<E\nx\nE\n  on = true", "  on = true", []Edit{remove("name")}},
		{"  names = [\n    1, # one\n    2,\n  ]", "  names = [\n    2,\n  ]", []Edit{remove("names.0")}},
		{"  names = [1, 2, 3]", "  names = [2]", []Edit{remove("names.0"), remove("names.2")}},
		{"  names = [1, 2, 3]", "  names = [1]", []Edit{remove("names.1"), remove("names.2")}},
		{"  names = [1, 2]\n  on = true", "  on = true", []Edit{remove("names.0"), remove("names")}},
		{"  rule { port = 1 }\n  rule { port = 2 }", "  rule { port = 2 }", []Edit{remove("rule.0")}},
		{"  size = 1\n  name = 1\n\n  on = true", "  on = true", []Edit{remove("size"), remove("name")}},
		{"  on = true\n\n  name = 1\n\n  size = 1", "  on = true", []Edit{remove("size"), remove("name")}},
		{"  Name = 1", "  name = 2", []Edit{{Path: dotted("Name"), Name: "name", Expr: "2"}}},
		{`  owner = { "Email" : 1 }`, "  owner = { email : 1 }", []Edit{rename("owner.Email", "email")}},
		{"  policy = jsonencode({ a = [{ b = 1 }] })", `  policy = jsonencode({ a = [{ "B:c" = 1 }] })`, []Edit{rename("policy.a.0.b", "B:c")}},
		{"  labels = { a = 1, b = 2 }", refused, []Edit{rename("labels.a", "b")}},
		{"  labels = merge({ a = 1 })", refused, []Edit{set("labels.a", "2")}},
		{"  names = [for x in [1] : x]", refused, []Edit{remove("names.0")}},
		{"  dynamic \"rule\" {\nfor_each = [1, 2]\ncontent { port = 1 }\n}", refused, []Edit{set("rule.0.port", "2")}},
		{"  on = true", refused, []Edit{remove("name")}},
		{"  on = true", refused, []Edit{set("name", "[")}},
	} {
		got, ok := decode(t, c.body).Apply(c.edits...)
		if ok != (c.want != refused) || ok && got != resource(c.want) {
			t.Errorf("%s\ngot %v\n%s", c.body, ok, got)
		}
	}
}

func TestEditsFindASetElementByValue(t *testing.T) {
	d := decode(t, `tags = [{ key = "b", value = "2" }, { key = "a", value = "1" }]`)
	if got, _ := d.Remove(dotted("tags").Index(tag("a", "1"))); got != resource(`tags = [{ key = "b", value = "2" }]`) {
		t.Error(got)
	}
}

func TestIgnoreChanges(t *testing.T) {
	path := dotted("tags").Index(tag("a", "1")).GetAttr("key")
	for body, want := range map[string]string{
		`resource "thing" "x" {}`:                 "resource \"thing\" \"x\" {\n  lifecycle {\n    ignore_changes = [tags]\n  }\n}",
		"  lifecycle {}":                          "  lifecycle {\n    ignore_changes = [tags]\n  }",
		"  lifecycle { ignore_changes = [name] }": "  lifecycle { ignore_changes = [name, tags] }",
	} {
		got, _ := decode(t, body).IgnoreChanges(path)
		if _, again := decode(t, got).IgnoreChanges(path); got != resource(want) || again {
			t.Errorf("%s\ngot %s", body, got)
		}
	}
}

func TestWrite(t *testing.T) {
	const want = `resource "thing" "x" {
  items = [
    { key = "a" },
    { key = "b", value = "a\n" },
  ]
  labels = { "for" = "1", "k:1" = null }
  policy = jsonencode({ A = [1, null] })

  rule {
    port = 1

    peer {}
  }
}
`
	d := decode(t, strings.Replace(want, "\n", "\narn = 1\n", 1))
	if got := Write("thing", "x", thing, d.Value); got != want {
		t.Error(got)
	}
}

func TestWrittenStringsReadBack(t *testing.T) {
	g := generator{rand.New(rand.NewPCG(3, 4))}
	for range 1000 {
		var b strings.Builder
		for range g.IntN(7) {
			b.WriteString(pick(g, "$", "$", "%", "{", "{", "}", `"`, `\`, "\n", "\r", "\x00", "\ufeff", "~", "a", "😀", "-", "for", "null", " "))
		}
		s := b.String()
		want := map[string]any{s: s}
		d := decode(t, "name = "+Expr(cty.StringVal(s))+"\npolicy = "+JSONExpr(want))
		if got, _ := jsonv.Decode(d.Value.GetAttr("policy").AsString()); d.Value.GetAttr("name").AsString() != s || !jsonv.Equal(got, want) {
			t.Errorf("%q is read back as %s", s, outcome(d))
		}
	}
}
