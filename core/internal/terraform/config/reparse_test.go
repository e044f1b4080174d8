package config

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ccplay/ccplay/core/internal/base/source"
)

// everySyntax has each kind of node, and most of them after a part on their own line.
const everySyntax = `# A comment { [ "
locals {
  name  = "plain é text" // More.
  mixed = [{ a = "x" }, -1, !true, (2 + 3) * 4, null, { ("k") = 1, "q" : [] }, f::g::h([1], ["a"]...)]
  picks = [["a"], var.x["k"].y[0], { k = "v" }.k, ["a", "b"][var.i], var.m["a${b}"], ["c"][*].d[0], x.*.y, [[1]][*][*].z]
  loops = [{ a = 1 }, [for i, v in ["a"] : { v = v } if v != "b"], { for v in [1] : "k" => [v]... }]
  texts = ["a", "${{ a = "b" }.a}", "x${["y"][0]}z", "%{if a}b%{else}c%{endif}", "%{for v in [1]~}${v}%{endfor}", "$${"]
  which = { a = "b" } == {} ? ["c"] : [ /* ] */ "d" ]
  long = [{
    a = "b" # }
    c = <<-EOT
      one ${["two"][0]}
    EOT
  }, <<EOT
plain
EOT
  ]
}
resource "thing" "x" {
  rule { port = [80][0] }
  dynamic "rule" {
    for_each = { a = "b" }
    content {}
  }
  name = "last"
}
`

func parsed(t *testing.T, text string) *file {
	t.Helper()
	f, problems := parseFile(fileName, &source.Text{Body: text}, nil)
	if problems != nil {
		t.Fatal(problems)
	}
	return f
}

func TestReparseGivesTheTreeOfAWholeParse(t *testing.T) {
	pieces := append(strings.Fields(`x 1 é ́ " " { } [ ] ( ) , . = : ? - # // /* */ ${ %{ ~} $ \ \n * ... <<EOT EOT "a" {} [1] a=1 ][ }.a+{ "+"`), "", "", "", " ", "\n", "\r\n", "\t", "for v in w : ", "}\nb {")
	random := rand.New(rand.NewPCG(1, 2))
	first := parsed(t, everySyntax+strings.Repeat("\n", len(everySyntax)))
	f, reused := first, map[reflect.Type]int{}
	for i := range 6000 {
		if i%20 == 0 {
			f = first
		}
		text := f.text.Body
		from := random.IntN(len(everySyntax))
		edited := text[:from] + pieces[random.IntN(len(pieces))] + text[from+random.IntN(3)*random.IntN(3):]
		body := f.reparse(edited)
		if body == nil {
			continue
		}
		whole, diagnostics := hclsyntax.ParseConfig([]byte(edited), fileName, hcl.InitialPos)
		if len(diagnostics) > 0 || !reflect.DeepEqual(body, whole.Body) {
			t.Fatalf("the edit at byte %d gives another tree (%v):\n%s", from, diagnostics, strings.TrimSpace(edited))
		}
		reused[reflect.TypeOf(enclosing(f.body, changedRange(text, edited)))]++
		f = &file{text: &source.Text{Body: edited}, body: body}
	}
	if len(reused) != 4 {
		t.Errorf("want blocks, objects, tuples and strings parsed alone, got %v", reused)
	}
	if !reflect.DeepEqual(first.body, parsed(t, first.text.Body).body) {
		t.Error("the earlier tree has changed")
	}
}

func TestReparseKeepsASplatsSymbol(t *testing.T) {
	const text = "a = \"x\"\nb = [{ c = 1 }][*].c\n"
	body := parsed(t, text).reparse(strings.Replace(text, "x", "xy", 1))
	if v, diagnostics := body.Attributes["b"].Expr.Value(nil); len(diagnostics) > 0 || !v.IsWhollyKnown() {
		t.Errorf("got %#v, %v", v, diagnostics)
	}
}
