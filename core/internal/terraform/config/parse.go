// Package config reads a Terraform configuration: it picks one resource instance, evaluates it
// against a provider schema with Terraform's diagnostics, and edits its text in place.
package config

import (
	"fmt"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/terraform/config/eval"
)

const (
	// fileName is what Terraform's messages call the text.
	fileName    = "main.tf"
	maxProblems = 10
)

// File is a parsed configuration. Nothing in it has been evaluated.
type File struct {
	text      *source.Text
	body      *hclsyntax.Body
	resources []*hclsyntax.Block
	// declared holds resources, data sources and variables, by the address that refers to them.
	declared map[string]*hclsyntax.Block
	locals   map[string]*hclsyntax.Attribute
}

// Parse checks the limits, the syntax and the declarations. The File is nil when there are problems.
func Parse(text *source.Text) (*File, []source.Problem) {
	f, problems := parse(text)
	if problems == nil {
		problems = f.problems(f.declare())
	}
	if problems != nil {
		return nil, problems
	}
	return f, nil
}

// CheckSyntax returns the first reason why text is not HCL within the limits, or nil.
func CheckSyntax(text *source.Text) *source.Problem {
	if _, problems := parse(text); problems != nil {
		return &problems[0]
	}
	return nil
}

func parse(text *source.Text) (*File, []source.Problem) {
	if problem := Check(text); problem != nil {
		return nil, []source.Problem{*problem}
	}
	parsed, diagnostics := hclsyntax.ParseConfig([]byte(text.Body), fileName, hcl.InitialPos)
	f := &File{text: text, body: parsed.Body.(*hclsyntax.Body), declared: map[string]*hclsyntax.Block{}, locals: map[string]*hclsyntax.Attribute{}}
	return f, f.problems(diagnostics)
}

func (f *File) problems(diagnostics hcl.Diagnostics) (problems []source.Problem) {
	for _, e := range f.errors(diagnostics) {
		if len(problems) < maxProblems {
			problems = append(problems, source.Problem{Message: e.Summary + ".", Suggestion: e.Detail, Range: e.Range})
		}
	}
	return problems
}

func (f *File) declare() hcl.Diagnostics {
	named, typed := []string{"name"}, []string{"type", "name"}
	_, _, diagnostics := f.body.PartialContent(&hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{
		{Type: "resource", LabelNames: typed}, {Type: "data", LabelNames: typed}, {Type: "variable", LabelNames: named}, {Type: "locals"},
	}})
	if diagnostics.HasErrors() {
		return diagnostics
	}
	twice := func(address string, first, second hcl.Range) {
		diagnostics = append(diagnostics, diagnostic(second, fmt.Sprintf("`%s` is declared twice", address),
			fmt.Sprintf("Rename this one, or remove the one on line %d.", first.Start.Line)))
	}
	for _, a := range f.body.Attributes {
		diagnostics = append(diagnostics, diagnostic(a.NameRange, fmt.Sprintf("The argument `%s` is outside any block", a.Name),
			"Put it inside `resource \"TYPE\" \"NAME\" { ... }`."))
	}
	for _, block := range f.body.Blocks {
		if address := addressOf(block); f.declared[address] != nil {
			twice(address, f.declared[address].DefRange(), block.DefRange())
		} else if address != "" {
			f.declared[address] = block
		}
		switch block.Type {
		case "resource":
			f.resources = append(f.resources, block)
		case "locals":
			for name, a := range block.Body.Attributes {
				if first := f.locals[name]; first != nil {
					twice("local."+name, first.NameRange, a.NameRange)
				}
				f.locals[name] = a
			}
		}
	}
	return diagnostics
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
	}
	return ""
}

// HoldsPlaceholder reports whether a string has a placeholder in it.
func HoldsPlaceholder(s string) bool { return eval.Holds(s) }
