package config

import (
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/terraform"
)

// Resource is one instance of a resource block.
type Resource struct {
	terraform.Address
	// TypeRange covers the type's label.
	TypeRange *source.Range
	// Choices lists the address of every instance that could have been selected.
	Choices []string

	file  *File
	block *hclsyntax.Block
	index int
}

// Select picks an instance among the resources whose type is accepted. An empty address takes the
// first, and an address with no key takes that block's first. The Resource is nil when there are
// problems.
func (f *File) Select(address string, accept func(resourceType string) bool) (*Resource, []source.Problem) {
	var chosen *Resource
	var choices []string
	var empty *hclsyntax.Block
	address = strings.TrimSpace(address)
	m := newModule(f)
	problems := f.guard(func() {
		for _, block := range f.resources {
			if !accept(block.Labels[0]) {
				continue
			}
			wanted := address == "" || address == addressOf(block)
			instances := m.expand(block).instances
			if wanted && empty == nil && len(instances) == 0 {
				empty = block
			}
			for i, in := range instances {
				choices = append(choices, in.address)
				if chosen == nil && (wanted || address == in.address) {
					chosen = &Resource{Address: terraform.Address{Type: block.Labels[0], Name: block.Labels[1], Key: terraform.Key(in.address[len(addressOf(block)):])}, TypeRange: f.place(block.LabelRanges[0]), file: f, block: block, index: i}
				}
			}
		}
	})
	if problems != nil {
		return nil, problems
	}
	if chosen == nil {
		return nil, []source.Problem{f.nothingSelected(address, choices, empty)}
	}
	chosen.Choices = choices
	return chosen, nil
}

func (f *File) nothingSelected(address string, choices []string, empty *hclsyntax.Block) source.Problem {
	switch {
	case empty != nil:
		return source.Problem{
			Message:    fmt.Sprintf("`%s` has no instances.", addressOf(empty)),
			Suggestion: "Its `count` is 0 or its `for_each` is empty; give it at least one.", Range: f.place(empty.DefRange()),
		}
	case len(choices) > 0:
		suggestion := "It has `" + strings.Join(choices[:min(len(choices), 5)], "`, `") + "`."
		if len(choices) > 5 {
			suggestion = fmt.Sprintf("%s and %d more.", strings.TrimSuffix(suggestion, "."), len(choices)-5)
		}
		if near := source.Nearest(address[:min(len(address), 200)], choices); near != "" {
			suggestion = fmt.Sprintf("Did you mean `%s`?", near)
		}
		return source.Problem{Message: fmt.Sprintf("The configuration has no resource `%s`.", address), Suggestion: suggestion, Range: f.text.Range(0, 0)}
	case len(f.resources) > 0:
		first := f.resources[0]
		return source.Problem{
			Message:    fmt.Sprintf("No resource here has a type that there is a schema for; the first is `%s`.", first.Labels[0]),
			Suggestion: "Use an `awscc_` type, or give the provider schema of this one.", Range: f.place(first.LabelRanges[0]),
		}
	}
	return source.Problem{
		Message:    "The configuration has no resource block.",
		Suggestion: "Add one, such as `resource \"awscc_s3_bucket\" \"example\" {}`.", Range: f.text.Range(0, 0),
	}
}

// Types lists the types of the file's resource blocks, in order and each once.
func (f *File) Types() []string {
	var types []string
	seen := map[string]bool{}
	for _, block := range f.resources {
		if name := block.Labels[0]; !seen[name] {
			types, seen[name] = append(types, name), true
		}
	}
	return types
}
