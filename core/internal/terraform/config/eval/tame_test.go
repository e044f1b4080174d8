package eval_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ccplay/ccplay/core/internal/terraform/config/eval"
)

func TestTameTextIsWithinTheLimits(t *testing.T) {
	pieces := []string{
		"{", "}", "[", "]", "(", ")", `"`, `"}"`, `"a"`, "# }", "// ]", "\n", "\r", `\`, "${", "%{if a}", "<<A\n", "A\n", "/*", "*/",
		"a", "1", "1e999999", " ", "=", "==", "+", "!", "?", "::", ",", "é",
	}
	random, tame := rand.New(rand.NewPCG(1, 2)), 0
	for range 3000 {
		var text strings.Builder
		for range 1 + random.IntN(3) {
			var phrase strings.Builder
			for range 1 + random.IntN(4) {
				phrase.WriteString(pieces[random.IntN(len(pieces))])
			}
			text.WriteString(strings.Repeat(phrase.String(), []int{1, 33, 99, 101, 501}[random.IntN(5)]))
		}
		if !eval.IsTame(text.String()) {
			continue
		}
		tame++
		if limit := eval.Guard(func() {
			eval.Lex(text.String(), func(src []byte) (hclsyntax.Tokens, hcl.Diagnostics) {
				return hclsyntax.LexConfig(src, "", hcl.InitialPos)
			})
		}); limit != nil {
			t.Fatalf("%s\n%.200q", limit.Message, text.String())
		}
	}
	if tame < 200 {
		t.Errorf("only %d texts were tame", tame)
	}
}

func TestALongListOfPlainValuesIsTame(t *testing.T) {
	if !eval.IsTame("tags = [\n" + strings.Repeat(`{ key = "a-b", value = "[1e9" }, # (`+"\n", 2000) + "]") {
		t.Error("it would be lexed twice")
	}
}
