// Package config reads a Terraform configuration, as one text or as a directory with its modules. It
// lists the resource instances, evaluates one against a provider schema with Terraform's diagnostics,
// and edits its text in place.
package config

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ccplay/ccplay/core/internal/base/fault"
	"github.com/ccplay/ccplay/core/internal/base/source"
)

const (
	// fileName is what Terraform's messages call a configuration that is one text.
	fileName    = "main.tf"
	maxProblems = 10
)

// file is one parsed file. Its ranges have its name as their Filename.
type file struct {
	name string
	text *source.Text
	body *hclsyntax.Body
	// comments holds the ignore comments, once isScanned.
	comments  []ignoreComment
	isScanned bool
}

func (f *file) isJSON() bool { return strings.HasSuffix(f.name, ".json") }

// CheckSyntax returns the first reason why text is not HCL within the limits, or nil.
func CheckSyntax(text *source.Text) *source.Problem {
	if _, problems := parseFile(fileName, text, nil); problems != nil {
		return &problems[0]
	}
	return nil
}

// parseFile takes what it can from earlier, which is the file before an edit, or nil.
func parseFile(name string, text *source.Text, earlier *file) (*file, []source.Problem) {
	f := &file{name: name, text: text}
	var diagnostics hcl.Diagnostics
	if f.isJSON() {
		if fault.IsSmall {
			panic(fault.Omitted{})
		}
		var problem *source.Problem
		if f.body, diagnostics, problem = parseJSON(f); problem != nil {
			return nil, source.Problems(problem)
		}
	} else {
		if problem := Check(text); problem != nil {
			return nil, source.Problems(problem)
		}
		if earlier != nil {
			if f.body = earlier.reparse(text.Body); f.body != nil {
				return f, nil
			}
		}
		var parsed *hcl.File
		parsed, diagnostics = hclsyntax.ParseConfig([]byte(text.Body), name, hcl.InitialPos)
		f.body = parsed.Body.(*hclsyntax.Body)
	}
	problems := places{name: f}.problems(diagnostics)
	for i, problem := range problems {
		if odd := text.Lookalike(text.Byte(problem.Range.From)); odd != nil {
			problems[i] = *odd
		}
	}
	return f, problems
}

// addressOf returns the name by which expressions refer to a top-level block, or "".
func addressOf(block *hclsyntax.Block) string {
	switch block.Type {
	case "resource":
		return block.Labels[0] + "." + block.Labels[1]
	case "data":
		return "data." + block.Labels[0] + "." + block.Labels[1]
	case "variable":
		return "var." + block.Labels[0]
	case "module", "output":
		return block.Type + "." + block.Labels[0]
	}
	return ""
}
