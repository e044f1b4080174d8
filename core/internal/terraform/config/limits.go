package config

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/terraform/config/eval"
)

// Check refuses text that is too large or too deep to parse safely. It does not check the syntax.
func Check(text *source.Text) *source.Problem {
	if eval.IsTame(text.Body) {
		return nil
	}
	_, problem := Tokens(text)
	return problem
}

// Tokens splits text that is within the limits into tokens. The text need not be valid.
func Tokens(text *source.Text) (tokens hclsyntax.Tokens, problem *source.Problem) {
	limit := eval.Guard(func() {
		tokens = eval.Lex(text.Body, func(src []byte) (hclsyntax.Tokens, hcl.Diagnostics) {
			return hclsyntax.LexConfig(src, fileName, hcl.InitialPos)
		})
	})
	if limit != nil {
		return nil, text.Problem(limit.Range.Start.Byte, limit.Range.End.Byte, limit.Message, limit.Suggestion)
	}
	return tokens, nil
}
