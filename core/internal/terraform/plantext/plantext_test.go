package plantext

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/plan"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// Package anyprovider compares every recorded plan. These tests cover what no recording has.

func update(a schema.Attribute, before, after cty.Value, replace ...cty.Path) string {
	a.Name, a.Type = "v", before.Type()
	object := func(v cty.Value) cty.Value { return cty.ObjectVal(map[string]cty.Value{"v": v}) }
	c := &plan.Change{Action: terraform.ActionUpdate, Prior: object(before), Planned: object(after), Replace: replace}
	lines := strings.Split(Render(terraform.Address{Type: "example_thing", Name: "a", Key: `["x"]`}, schema.NewObject([]*schema.Attribute{&a}), c), "\n")
	return strings.Join(lines[2:len(lines)-2], "\n")
}

func list(words string) cty.Value {
	var elements []cty.Value
	for word := range strings.FieldsSeq(words) {
		elements = append(elements, cty.StringVal(word))
	}
	return cty.ListVal(elements)
}

func TestValues(t *testing.T) {
	text := cty.StringVal
	for name, test := range map[string]struct {
		before, after cty.Value
		want          string
	}{
		"JSON": {text(`{"Statement":[{"Effect":"Allow","Sid":"a"}],"Version":"1","a:b":1}`), text(`{"Statement":[{"Effect":"Deny","Sid":"a"}],"Version":"1"}`), `
      ~ v = jsonencode(
          ~ {
              ~ Statement = [
                  ~ {
                      ~ Effect = "Allow" -> "Deny"
                        # (1 unchanged attribute hidden)
                    },
                ]
              - "a:b"     = 1
                # (1 unchanged attribute hidden)
            }
        )`},
		"new JSON": {cty.NullVal(cty.String), text(`{"a":[1]}`), `
      + v = jsonencode(
            {
              + a = [
                  + 1,
                ]
            }
        )`},
		"JSON spacing": {text(`{"a": 1}`), text(`{"a":1}`), `
      ~ v = jsonencode( # whitespace changes
            {
                a = 1
            }
        )`},
		"JSON to text": {text(`{}`), text(`a`), `
      ~ v = jsonencode({}) -> "a"`},
		"lines": {text("a\nb\n"), text("a\nc\n"), `
      ~ v = <<-EOT
            a
          - b
          + c
        EOT`},
		"context": {list("a b c d e f g"), list("a b c e f g"), `
      ~ v = [
            # (2 unchanged elements hidden)
            "c",
          - "d",
            "e",
            # (2 unchanged elements hidden)
        ]`},
		"same length": {list("a b"), list("a c"), `
      ~ v = [
            "a",
          ~ "b" -> "c",
        ]`},
		"control characters": {text("a"), text("\x1b[31m"), `
      ~ v = "a" -> "\x1b[31m"`},
	} {
		if diff := cmp.Diff(test.want[1:], update(schema.Attribute{}, test.before, test.after)); diff != "" {
			t.Error(name, diff)
		}
	}
}

func TestSensitiveReplacement(t *testing.T) {
	got := update(schema.Attribute{Sensitive: true}, list("a"), list("b"), cty.GetAttrPath("v"))
	if want := "      ~ v = (sensitive value) # forces replacement"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSequencePairsCoverBothSidesInOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2)) //nolint:gosec // A test wants a fixed sequence.
	sample := func() []any {
		elements := make([]any, random.IntN(7))
		for i := range elements {
			elements[i] = fmt.Sprint(random.IntN(3))
		}
		return elements
	}
	for range 2000 {
		before, after := sample(), sample()
		was, now := []any{}, []any{}
		for _, p := range bySequence(before, after) {
			if p.before >= 0 {
				was = append(was, before[p.before])
			}
			if p.after >= 0 {
				now = append(now, after[p.after])
			}
			if len(before) != len(after) && min(p.before, p.after) >= 0 && before[p.before] != after[p.after] {
				t.Fatalf("%v to %v pairs different elements", before, after)
			}
		}
		if !cmp.Equal(was, before) || !cmp.Equal(now, after) {
			t.Fatalf("%v to %v is drawn as %v to %v", before, after, was, now)
		}
	}
}

func BenchmarkReversedList(b *testing.B) {
	for _, size := range []int{100, 1000, 10000} {
		var before, after string
		for i := range size {
			before, after = before+fmt.Sprint(" ", i), after+fmt.Sprint(" ", size-i)
		}
		was, now := list(before+" extra"), list(after)
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				update(schema.Attribute{}, was, now)
			}
		})
	}
}
