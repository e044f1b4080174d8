package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/config/eval"
)

const (
	// maxListed bounds the instances of resources, and maxModules those of modules, in a whole configuration.
	maxListed  = 20_000
	maxModules = 2000
	// mostMoves bounds a chain of moved blocks.
	mostMoves = 10
	// moduleSteps is what each instance of a module adds to the budget for listing them all.
	moduleSteps = 5000
)

// Resource is one instance of a resource block.
type Resource struct {
	terraform.Address
	// Range covers the block's header, and TypeRange its type.
	Range, TypeRange *source.Range

	instance
	// text is the address as Terraform writes it.
	text string
}

// String writes the address as Terraform does.
func (r *Resource) String() string {
	if r.text == "" {
		return r.Address.String()
	}
	return r.text
}

// Instances lists every resource instance: a module's own in the order of its files, then those of
// the modules that it calls.
func (c *Configuration) Instances() ([]*Resource, []source.Problem) { return c.listing() }

func (c *Configuration) list() (all []*Resource, problems []source.Problem) {
	modules := 0
	var visit func(s *scope)
	visit = func(s *scope) {
		for _, block := range s.resources {
			header, label := c.place(block.DefRange()), c.place(block.LabelRanges[0])
			for _, in := range s.expand(block).instances {
				address := terraform.Address{Modules: s.path, Type: block.Labels[0], Name: block.Labels[1], Key: in.key}
				all = append(all, &Resource{Address: address, Range: header, TypeRange: label, instance: in, text: in.address()})
			}
			if len(all) > maxListed {
				eval.Refuse(block.DefRange(), "The configuration has more than the limit of 20,000 resource instances.", "Check one module at a time.")
			}
		}
		for _, call := range s.calls {
			for _, in := range s.expand(call).instances {
				if modules++; modules > maxModules {
					eval.Refuse(call.DefRange(), "The configuration has more than the limit of 2,000 module instances.", "Check one module at a time.")
				}
				if inner := in.called(); inner != nil {
					c.Allow(moduleSteps)
					visit(inner)
				}
			}
		}
	}
	if problems = c.run(c.root, func() { visit(c.root) }); problems != nil {
		return nil, problems
	}
	c.byAddress = make(map[string]*Resource, len(all))
	for _, r := range slices.Backward(all) {
		c.byAddress[r.text] = r
	}
	return all, nil
}

// Instance returns the one with just that address, or nil.
func (c *Configuration) Instance(address string) *Resource {
	_, _ = c.Instances()
	return c.byAddress[address]
}

// Matches reports whether an address names the instance. One without keys names all of a block's.
func (r *Resource) Matches(address string) bool {
	return strings.Contains(address, r.Name) && (address == r.String() || address == r.Block() || address+string(r.Key) == r.String())
}

// Select picks an instance among the resources whose type is accepted. An empty address takes the
// first. It also returns all that it could have picked. The Resource is nil when there are problems.
func (c *Configuration) Select(address string, accept func(resourceType string) bool) (*Resource, []*Resource, []source.Problem) {
	all, problems := c.Instances()
	if problems != nil {
		return nil, nil, problems
	}
	// A survey selects each instance in turn, so the usual case must not go through them all.
	choices, types := all, slices.DeleteFunc(slices.Clone(c.Types()), func(t string) bool { return !accept(t) })
	if len(types) < len(c.Types()) {
		if !slices.Equal(types, c.chosenTypes) || c.choices == nil {
			c.chosenTypes, c.choices = types, slices.DeleteFunc(slices.Clone(all), func(r *Resource) bool { return !accept(r.Type) })
		}
		choices = c.choices
	}
	address = strings.TrimSpace(address)
	if r := c.byAddress[address]; r != nil && accept(r.Type) {
		return r, choices, nil
	}
	if i := slices.IndexFunc(choices, func(r *Resource) bool { return address == "" || r.Matches(address) }); i >= 0 {
		return choices[i], choices, nil
	}
	return nil, choices, []source.Problem{c.nothingSelected(address, Addresses(choices), accept)}
}

// Addresses writes each resource's address.
func Addresses(resources []*Resource) []string {
	addresses := make([]string, len(resources))
	for i, r := range resources {
		addresses[i] = r.String()
	}
	return addresses
}

// blocks lists every resource block, under its address without keys.
func (c *Configuration) blocks() (addresses []string, blocks []*hclsyntax.Block) {
	for _, key := range jsonv.Keys(c.modules) {
		prefix := ""
		if key != "" {
			prefix = "module." + strings.ReplaceAll(key, ".", ".module.") + "."
		}
		for _, block := range c.modules[key].resources {
			addresses, blocks = append(addresses, prefix+addressOf(block)), append(blocks, block)
		}
	}
	return addresses, blocks
}

func (c *Configuration) nothingSelected(address string, choices []string, accept func(string) bool) source.Problem {
	addresses, blocks := c.blocks()
	for i, block := range blocks {
		if accept(block.Labels[0]) && (address == "" || address == addresses[i]) {
			return source.Problem{
				Message:    fmt.Sprintf("`%s` has no instances.", addresses[i]),
				Suggestion: "A `count` is 0 or a `for_each` is empty; set the variables that it depends on.", Range: c.place(block.DefRange()),
			}
		}
	}
	var start *source.Range
	if c.source.Text != nil {
		start = c.source.Text.Range(0, 0)
	}
	switch {
	case len(choices) > 0:
		suggestion := "It has `" + strings.Join(choices[:min(len(choices), 5)], "`, `") + "`."
		if len(choices) > 5 {
			suggestion = fmt.Sprintf("%s and %d more.", strings.TrimSuffix(suggestion, "."), len(choices)-5)
		}
		if near := source.Nearest(address[:min(len(address), 200)], choices); near != "" {
			suggestion = fmt.Sprintf("Did you mean `%s`?", near)
		}
		return source.Problem{Message: fmt.Sprintf("The configuration has no resource `%s`.", address), Suggestion: suggestion, Range: start}
	case len(blocks) > 0:
		return source.Problem{
			Message:    fmt.Sprintf("No resource here has a type that there is a schema for; the first is `%s`.", blocks[0].Labels[0]),
			Suggestion: "Use an `awscc_` type, or give the provider schema of this one.", Range: c.place(blocks[0].LabelRanges[0]),
		}
	case len(c.Skipped) > 0:
		return c.Skipped[0]
	}
	return source.Problem{
		Message:    "The configuration has no resource block.",
		Suggestion: "Add one, such as `resource \"awscc_s3_bucket\" \"example\" {}`.", Range: start,
	}
}

// WithoutInstances says why a configuration that has blocks of an accepted type has no instance of any.
func (c *Configuration) WithoutInstances(accept func(resourceType string) bool) []source.Problem {
	if !slices.ContainsFunc(c.Types(), accept) {
		return nil
	}
	return []source.Problem{c.nothingSelected("", nil, accept)}
}

// Types lists the types of the resource blocks, in order and each once.
func (c *Configuration) Types() []string {
	if c.types == nil {
		_, blocks := c.blocks()
		for _, block := range blocks {
			if !slices.Contains(c.types, block.Labels[0]) {
				c.types = append(c.types, block.Labels[0])
			}
		}
	}
	return c.types
}

// FormerAddresses lists the instance's own address, then those that moved blocks say it has had, then
// the one that Terraform moves it from unasked when count comes or goes.
func (r *Resource) FormerAddresses() []string {
	addresses := []string{r.String()}
	for i := 0; i < len(addresses) && i < mostMoves; i++ {
		for s := r.scope; s != nil; s = s.caller.scope {
			for _, block := range s.moved {
				from, to := s.prefix+addressIn(block.Body.Attributes["from"]), s.prefix+addressIn(block.Body.Attributes["to"])
				if rest, ok := strings.CutPrefix(addresses[i], to); ok && (rest == "" || rest[0] == '.' || rest[0] == '[') && !slices.Contains(addresses, from+rest) {
					addresses = append(addresses, from+rest)
				}
			}
		}
	}
	switch r.Key {
	case "":
		return append(addresses, r.String()+string(terraform.IndexKey(0)))
	case terraform.IndexKey(0):
		return append(addresses, strings.TrimSuffix(r.String(), string(r.Key)))
	}
	return addresses
}

// addressIn returns the address that an argument, which may be nil, is.
func addressIn(a *hclsyntax.Attribute) (address string) {
	if a == nil {
		return ""
	}
	traversal, _ := hcl.AbsTraversalForExpr(a.Expr) // What is no address moves nothing.
	for _, step := range traversal {
		switch step := step.(type) {
		case hcl.TraverseRoot:
			address = step.Name
		case hcl.TraverseAttr:
			address += "." + step.Name
		case hcl.TraverseIndex:
			address += "[" + valueText(step.Key, nil) + "]"
		}
	}
	return address
}
