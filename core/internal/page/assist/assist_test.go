package assist

import (
	"cmp"
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

func object(attributes ...*schema.Attribute) *schema.Object { return schema.NewObject(attributes) }

var (
	pair = object(
		&schema.Attribute{Name: "key", Type: cty.String, Required: true, Property: "Key", Description: "The tag's key."},
		&schema.Attribute{Name: "on", Type: cty.Bool, Optional: true},
	)
	thing = object(
		&schema.Attribute{Name: "arn", Type: cty.String, Computed: true},
		&schema.Attribute{
			Name: "mode", Type: cty.String, Optional: true, Enum: []string{`"A"`, `"B"`},
			Default: cty.StringVal("A"), Modifiers: []schema.Modifier{{Kind: schema.RequiresReplace}},
		},
		&schema.Attribute{Name: "days", Type: cty.List(cty.Number), Optional: true, Enum: []string{"1", "7"}},
		&schema.Attribute{Name: "tags", Nesting: schema.Set, Nested: pair, Optional: true},
		&schema.Attribute{Name: "byname", Nesting: schema.Map, Nested: pair, Optional: true},
		&schema.Attribute{Name: "rule", Nesting: schema.List, Nested: pair, Block: true},
	)
	env = Env{
		Types:  func() []string { return []string{"other", "thing"} },
		Schema: func(name string) *schema.Object { return map[string]*schema.Object{"thing": thing}[name] },
	}
)

// withCursor takes the | out of text. A leading ~ stands for a resource's header.
func withCursor(text string) (*source.Text, int) {
	before, after, _ := strings.Cut(strings.Replace(text, "~", "# 😀\nresource \"thing\" \"x\" {\n", 1), "|")
	return source.New("config", before+after), len(utf16.Encode([]rune(before)))
}

func TestComplete(t *testing.T) {
	const members = "key = ,on = "
	for marked, want := range map[string]string{
		`resource "th|`:                            "2:other,thing",
		`resource "|" "x" {}`:                      "0:other,thing",
		`resource |`:                               `0:"other","thing"`,
		`resource "thing" "|`:                      "",
		"~mo|\n}":                                  "2:byname = ,days = ,mode = ,rule {\n  \n},tags = ",
		"~days = []\nrule {}\n|\ntags = []\n}":     "0:byname = ,mode = ,rule {\n  \n}",
		"~days = []\nbyname = {}\nt|s = []":        "1:mode,rule,tags",
		"~tags = [{ |":                             "0:" + members,
		"~tags = [{ key = \"a\", o| }]":            "1:on = ",
		"~tags = concat([], [\n{\n|":               "0:" + members,
		"~tags = [for k in x : { |":                "0:" + members,
		"~byname = { |":                            "",
		"~byname = { a = { |":                      "0:" + members,
		"~byname = { for k in x : k => { |":        "0:" + members,
		"~rule {\n|":                               "0:" + members,
		"~dynamic \"rule\" {\ncontent {\n|":        "0:" + members,
		"~mode = \"open\ntags = [{ |":              "0:" + members,
		"~days = [(1]\ntags = [{ |":                "0:" + members,
		"~mode = |":                                `0:"A","B"`,
		"~mode = \"|\n}":                           "0:A,B",
		"~mode = \"A|\"":                           "1:A,B",
		"~mode = \"A\"|":                           "",
		"~days = [1, |]":                           "0:1,7",
		"~tags = [{ on = t| }]":                    "1:true,false",
		"~lifecycle {\nignore_changes = [mode, |]": "0:byname,days,rule,tags",
		"~tags = [{ on = true|\n}]":                "",
		"~days = [1|":                              "",
		"~days = [3|":                              "",
		"~lifecycle {\nignore_changes = [mode|":    "",
		"~rule {}\n  byname = {}\n  days = []\n  mode = 1\n  tags = []\n  r|": "1:rule {\n    \n  }",
		"~mode = var.|":                 "",
		"~# mo|":                        "",
		"~mode = <<E\n|\nE\n":           "",
		"~tags = jsonencode({ |":        "",
		"resource \"other\" \"x\" {\n|": "",
	} {
		text, offset := withCursor(marked)
		got := ""
		if c := Complete(text, offset, env); c != nil {
			var inserts []string
			for _, option := range c.Options {
				inserts = append(inserts, cmp.Or(option.Insert, option.Label)+option.Closing)
			}
			got = fmt.Sprintf("%d:%s", offset-c.From, strings.Join(inserts, ","))
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", marked, got, want)
		}
	}
}

func TestCompletionReplacesTheWholeWord(t *testing.T) {
	for marked, want := range map[string]int{
		"~mode = \"IM|MUTABLE\"":    7,
		"~mode = \"|😀\"":            2,
		"~mo|de = 1":                2,
		"~tags = [{ on = t|rue }]":  3,
		"~mode = \"A| }]\n":         0,
		"resource \"th|ing\" \"x\"": 3,
	} {
		text, offset := withCursor(marked)
		if c := Complete(text, offset, env); c == nil || c.Tail != want {
			t.Errorf("%q: got %+v, want a tail of %d", marked, c, want)
		}
	}
}

func TestHover(t *testing.T) {
	for marked, want := range map[string]string{
		"~tags = [{ k|ey = 1 }]": "3 key → Key; string, required; The tag's key.",
		"~|mode = 1":             `4 mode; string, optional, forces replacement, default "A", one of "A" | "B"; `,
		"~arn| = 1":              "3 arn; string, computed; ",
		"~days = mo|de":          "",
		"~no|pe = 1":             "",
	} {
		text, offset := withCursor(marked)
		got := ""
		if h := Hover(text, offset, env); h != nil {
			got = fmt.Sprintf("%d %s; %s; %s", h.To-h.From, h.Title, h.Detail, h.Description)
			if offset < h.From || offset > h.To {
				t.Errorf("%q: %d is not in %d to %d", marked, offset, h.From, h.To)
			}
		}
		if got != want {
			t.Errorf("%q: got %q", marked, got)
		}
	}
}

func TestEveryPrefixAndOffset(t *testing.T) {
	whole, _ := withCursor("~tags = [{ key = \"${f(1)}\" }, ] /* c */\nmode = <<-E\n %{ if a }b\nE\n}}) dynamic { {")
	for end := range len(whole.Body) {
		for offset := -1; offset <= end+1; offset++ {
			text := source.New("config", whole.Body[:end])
			if c := Complete(text, offset, env); c != nil && c.From > max(offset+1, 0) {
				t.Fatalf("%q at %d: starts at %d", text.Body, offset, c.From)
			}
			Hover(text, offset, env)
		}
	}
}

func TestFormat(t *testing.T) {
	if got, problem := Format("\ufeffa {\r\nb=1\r\n   long =[1,2] # c\r\n}\r\n"); got != "a {\n  b    = 1\n  long = [1, 2] # c\n}\n" {
		t.Errorf("got %q, %v", got, problem)
	}
	for _, text := range []string{"a {\nb = \n}", "a = " + strings.Repeat("[", 100_000)} {
		if _, problem := Format(text); problem == nil || problem.Range == nil {
			t.Errorf("%.20q: got %v", text, problem)
		}
	}
}
