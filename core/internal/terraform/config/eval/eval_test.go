package eval

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
)

// undeclared makes every reference a placeholder.
type undeclared struct{}

func (undeclared) Resolve(reference hcl.Traversal) (cty.Value, hcl.Traversal) {
	return Placeholder(reference.RootName()), reference[1:]
}

func (undeclared) Member(_, _ string) (cty.Value, bool) { return cty.NilVal, false }

func (undeclared) IsResource(string) bool { return false }

func (undeclared) Given(string) (cty.Value, bool) { return cty.NilVal, false }

func (undeclared) Files() Files { return nil }

// evaluate returns the value of an expression, or its first error.
func evaluate(t *testing.T, text string) (v cty.Value, failure string) {
	t.Helper()
	if limit := Guard(func() { v, failure = evaluateWithin(t, text) }); limit != nil {
		t.Fatalf("%s: %s", text, limit.Message)
	}
	return v, failure
}

// evaluateWithin is evaluate inside a Guard. It checks that a value fails just when there is an error.
func evaluateWithin(t *testing.T, text string) (v cty.Value, failure string) {
	t.Helper()
	x, diagnostics := hclsyntax.ParseExpression([]byte(text), "", hcl.InitialPos)
	if diagnostics.HasErrors() {
		t.Fatalf("%s: %v", text, diagnostics)
	}
	e := New(undeclared{})
	if v = e.Value(x, nil); Failed(v) != (len(e.Diagnostics) > 0) {
		t.Fatalf("%s: gives %#v with %v", text, v, e.Diagnostics)
	}
	if Failed(v) {
		return v, e.Diagnostics[0].Summary + ": " + e.Diagnostics[0].Detail
	}
	return v, ""
}

// The recording holds what Terraform 1.11.4 gave for each expression, as an output.
func TestAgreesWithTerraform(t *testing.T) {
	data, err := os.ReadFile("testdata/terraform.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(data) {
		var c struct {
			Expr, Error string
			Value, Type json.RawMessage
		}
		if err := json.Unmarshal(line, &c); err != nil {
			t.Fatal(err)
		}
		got, failure := evaluate(t, c.Expr)
		if failure != "" || c.Error != "" {
			// Newer versions of cty go on to say which type they were given.
			if brief, _, cut := strings.Cut(failure, ", but have "); failure != c.Error && (!cut || brief+"." != c.Error) {
				t.Errorf("%s\n got %s\nwant %s", c.Expr, failure, c.Error)
			}
			continue
		}
		wantType, err := ctyjson.UnmarshalType(c.Type)
		if err != nil {
			t.Fatal(err)
		}
		want, err := ctyjson.Unmarshal(c.Value, wantType)
		if err != nil {
			t.Fatal(err)
		}
		if !got.RawEquals(want) {
			t.Errorf("%s\n got %#v\nwant %#v", c.Expr, got, want)
		}
	}
}

func TestPlaceholders(t *testing.T) {
	for expr, want := range map[string]string{
		`aws_iam_role.x.arn`:           `"⟨aws_iam_role.x.arn⟩"`,
		`aws_subnet.x[1 + 1].id`:       `"⟨aws_subnet.x[2].id⟩"`,
		`aws_subnet.x[*].id`:           `["⟨aws_subnet.x[*].id⟩"]`,
		`"${var.a}/*"`:                 `"⟨var.a⟩/*"`,
		`file("a\\b\"\n")`:             `"⟨file('a/b' ')⟩"`,
		`timestamp()`:                  `"⟨timestamp()⟩"`,
		`provider::aws::arn_parse(1)`:  `"⟨provider::aws::arn_parse(1)⟩"`,
		`upper("x-${var.a}")`:          `"⟨upper('x-var.a')⟩"`,
		`length(var.a)`:                `"⟨length(var.a)⟩"`,
		`length([var.a, 1])`:           `2`,
		`var.a + 1`:                    `"⟨(var.a + 1)⟩"`,
		`!var.a`:                       `"⟨!var.a⟩"`,
		`var.a == null`:                `false`,
		`var.a && false`:               `false`,
		`var.a == "x" ? 1 : 2`:         `"⟨((var.a == 'x') ? 1 : 2)⟩"`,
		`var.a ? 1 : 1`:                `1`,
		`true ? var.a : []`:            `"⟨var.a⟩"`,
		`{ a = 1 }[var.k]`:             `"⟨{a = 1}[var.k]⟩"`,
		`lookup(var.m, "k", 1)`:        `"⟨var.m['k']⟩"`,
		`lookup({ k = var.a }, "k")`:   `"⟨var.a⟩"`,
		`merge({ a = 1 }, var.m)`:      `{"a":1,"⟨var.m key⟩":"⟨var.m[*]⟩"}`,
		`merge({ a = 1 }, var.m).b`:    `"⟨var.m.b⟩"`,
		`concat(["a"], var.l)`:         `["a","⟨var.l[*]⟩"]`,
		`toset(var.l)`:                 `"⟨var.l⟩"`,
		`tolist([{ a = 1 }, var.o])`:   `[{"a":1},"⟨var.o⟩"]`,
		`contains([var.a], "x")`:       `"⟨contains([var.a], 'x')⟩"`,
		`contains([var.a, "x"], "x")`:  `true`,
		`join(",", [var.a, "b"])`:      `"⟨var.a⟩,b"`,
		`format("%s:x", var.a)`:        `"⟨var.a⟩:x"`,
		`format("%d", var.a)`:          `"⟨format('%d', var.a)⟩"`,
		`max(var.l...)`:                `"⟨max(var.l)⟩"`,
		`try(var.a.b, 1)`:              `"⟨var.a.b⟩"`,
		`can(var.a.b)`:                 `"⟨can(var.a.b)⟩"`,
		`jsondecode(file("a")).b`:      `"⟨jsondecode(file('a')).b⟩"`,
		`jsonencode({ r = [var.a] })`:  `"{\"r\":[\"⟨var.a⟩\"]}"`,
		`[for k, v in var.m : [k, v]]`: `[["⟨var.m key⟩","⟨var.m[*]⟩"]]`,
		`[for x in [1] : x if var.a]`:  `[1]`,

		`templatestring("$${a}-$${b}", { a = 1, b = var.b })`: `"1-⟨var.b⟩"`,
	} {
		v, failure := evaluate(t, expr)
		got, _ := ctyjson.SimpleJSONValue{Value: v}.MarshalJSON()
		if Shown(string(got)) != want {
			t.Errorf("%s\n got %s%s\nwant %s", expr, got, failure, want)
		}
	}
}

func TestLongPlaceholdersStayDistinct(t *testing.T) {
	long := strings.Repeat("é", 200)
	a, b := Placeholder(long+"a").AsString(), Placeholder(long+"b").AsString()
	if a == b || len(a) > maxExprLength || !Holds(a) {
		t.Errorf("got %s and %s", a, b)
	}
}

func TestFailuresHoldNoTrace(t *testing.T) {
	for _, expr := range []string{`pow(-1, 0.5)`, `log(-1, 2)`, `indent(-1, "a")`, `zipmap([null], [1])`, `0 / 0`, `templatestring("$${x}", {})`} {
		if _, failure := evaluate(t, expr); failure == "" || strings.Contains(failure, "goroutine") || strings.Contains(failure, "panic") {
			t.Errorf("%s gives %q", expr, failure)
		}
	}
}

var operands = []string{
	`null`, `tostring(null)`, `(true ? null : [1])`, `(true ? null : { a = 1 })`, `true`, `0`, `-1`, `2`, `1.5`,
	`""`, `"a"`, `"1"`, `"%s%d"`, `"/(a)/"`, `"10.0.0.0/8"`, `[]`, `[null]`, `["a", 1]`, `[[1], { a = 1 }]`, `[{ a = 1 }, { a = "b" }]`,
	`{}`, `{ a = null }`, `{ a = [1], b = [] }`, `tolist([])`, `tolist([null])`, `tolist(["a", null])`, `toset([1, 2])`, `tomap({ a = ["b"] })`,
	`var.a`, `"x${var.a}"`, `[var.a]`, `{ (var.a) = 1 }`,
}

func TestAnyArgumentsGiveAValueOrAnError(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	forms := []string{"@ ? @ : @", "true ? @ : @", "@[@]", "@[*].a", "@ == @", "@ || @", "@ - @", "-@", `"a${@}"`, "{ (@) = 1 }", "{ for k, v in @ : v => k if @ }"}
	for _, name := range jsonv.Keys(builtins()) {
		forms = append(forms, name+"(@)", name+"(@, @)", name+"(@, @, @)", name+"(@, @ ...)")
	}
	for range 60 {
		for _, expr := range forms {
			for strings.Contains(expr, "@") {
				expr = strings.Replace(expr, "@", operands[random.IntN(len(operands))], 1)
			}
			Guard(func() {
				if v, failure := evaluateWithin(t, expr); failure == "" && !v.IsWhollyKnown() || strings.Contains(failure, "goroutine") {
					t.Errorf("%s gives %#v %s", expr, v, failure)
				}
			})
		}
	}
}

func TestHeavyListsWhatTheSmallModuleLacks(t *testing.T) {
	if got := jsonv.Keys(heavyFunctions()); !slices.Equal(got, heavy) {
		t.Errorf("got %v", got)
	}
}
