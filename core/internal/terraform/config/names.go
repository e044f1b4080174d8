package config

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/config/eval"
)

// scope is one instance of a module. It implements eval.Names.
type scope struct {
	*Configuration
	*module
	// key is the module's in the Configuration, and prefix starts the address of everything in it.
	key, prefix string
	path        []terraform.Call
	// caller is the instance of the module block that made this one. It is empty for the root.
	caller instance
}

// Resolve makes a placeholder of what the module does not declare, so that one resource can be pasted
// without the rest. A near miss of something that it does declare is an error.
func (s *scope) Resolve(reference hcl.Traversal) (cty.Value, hcl.Traversal) {
	root, at := reference.RootName(), reference.SourceRange()
	length := 2
	if root == "data" || root == "ephemeral" {
		length = 3
	}
	parts := []string{root}
	for i := 1; i < length; i++ {
		if i >= len(reference) {
			return s.invalidReference(root, at), nil
		}
		step, ok := reference[i].(hcl.TraverseAttr)
		if !ok {
			return s.invalidReference(root, at), nil
		}
		parts = append(parts, step.Name)
	}
	address, name, rest := strings.Join(parts, "."), parts[length-1], reference[length:]
	switch block := s.declared[address]; {
	case root == "local" && s.locals[name] != nil:
		return s.value(address, at, s.locals[name].Expr, nil), rest
	case address == "path.root":
		return cty.StringVal("."), rest
	case address == "path.module":
		return cty.StringVal(relativePath(s.source.Root, s.dir)), rest
	case block == nil || root == "output":
		return s.undeclared(root, address, name, at), rest
	case block.Type == "variable":
		return s.once(address, at, func(v *evaluated) { v.value = s.variable(block) }).value, rest
	default:
		return s.once(address, at, func(v *evaluated) { v.value = s.instancesOf(block) }).value, rest
	}
}

func relativePath(from, to string) string {
	relative, _ := filepath.Rel(from, to) // Both start from the top of the project.
	return filepath.ToSlash(relative)
}

func (s *scope) undeclared(root, address, name string, at hcl.Range) cty.Value {
	switch root {
	case "each":
		return s.Fail(at, `Reference to "each" in context without for_each`, `The "each" object can be used only in "module" or "resource" blocks, and only when the "for_each" argument is set.`)
	case "count":
		return s.Fail(at, `Reference to "count" in non-counted context`, `The "count" object can only be used in "module", "resource", and "data" blocks, and only when the "count" argument is set.`)
	case "path", "terraform":
		return s.Unknown(address)
	case "ephemeral":
		s.Ephemerals++
	}
	v := s.Unknown(s.prefix + address)
	if _, unknown := eval.Whole(v); !unknown || len(s.declared)+len(s.locals) == 0 {
		return v
	}
	return s.once(address, at, func(out *evaluated) {
		declared := s.names(strings.TrimSuffix(address, name))
		s.Spend(len(s.declared)+strangerSteps*len(declared), at)
		near := source.Nearest(name, declared)
		if out.value = v; near != "" && !isSibling(name, near) {
			kind := cmp.Or(map[string]string{"var": "input variable", "local": "local value", "module": "module"}[root], "resource")
			out.value = s.Fail(at, "Reference to undeclared "+kind, fmt.Sprintf("No %s named %q has been declared. Did you mean %q?", kind, name, near))
		}
	}).value
}

// isSibling reports whether two names differ only in a closing number or letter, as subnet_a and
// subnet_b do. The other may well be declared in a file that was not pasted.
func isSibling(a, b string) bool {
	family := func(name string) string {
		if n := len(name); n > 2 && name[n-2] == '_' {
			return name[:n-2]
		}
		return strings.TrimRight(name, "0123456789_")
	}
	return family(a) == family(b)
}

func (s *scope) invalidReference(root string, at hcl.Range) cty.Value {
	detail := "A reference to a resource type must be followed by at least one attribute access, specifying the resource name."
	switch root {
	case "data":
		detail = `The "data" object must be followed by two attribute names: the data source type and the resource name.`
	case "var", "local", "each", "count", "path", "terraform", "module":
		detail = fmt.Sprintf("The %q object cannot be accessed directly. Instead, access one of its attributes.", root)
	}
	return s.Fail(at, "Invalid reference", detail)
}

// instancesOf is the value of a reference to a resource, a data source or a module: a placeholder for
// each instance, whose members are found when they are asked for.
func (s *scope) instancesOf(block *hclsyntax.Block) cty.Value {
	var e expansion
	_, _ = s.Quietly(func() cty.Value { e = s.expand(block); return cty.NilVal })
	if e.guessed || e.diagnostics.HasErrors() {
		return s.Unknown(s.prefix + addressOf(block))
	}
	var list []cty.Value
	byKey := map[string]cty.Value{}
	for _, in := range e.instances {
		v := eval.Placeholder(in.address())
		expr, _ := eval.Whole(v)
		s.referred[expr] = in
		list, byKey[in.name] = append(list, v), v
	}
	switch {
	case block.Body.Attributes["count"] != nil:
		return cty.TupleVal(list)
	case block.Body.Attributes["for_each"] != nil:
		return cty.ObjectVal(byKey)
	}
	return list[0]
}

// IsResource implements eval.Names.
func (s *scope) IsResource(expr string) bool {
	in, ok := s.referred[expr]
	return ok && in.block.Type != "module"
}

// Member gives a module's output, or what another resource's config sets an argument to. Failing
// that, it gives the attribute from a state, if one is given.
func (s *scope) Member(expr, name string) (cty.Value, bool) {
	in, ok := s.referred[expr]
	if _, given := s.source.Given[expr+"."+name]; !ok || given {
		return cty.NilVal, false
	}
	if in.block.Type == "module" {
		return in.output(name)
	}
	if a := in.block.Body.Attributes[name]; a != nil && !slices.Contains(metaArguments, name) {
		v, _ := s.Quietly(func() cty.Value {
			return in.scope.value(addressOf(in.block)+string(in.key)+"."+name, a.NameRange, a.Expr, in.bound)
		})
		if !eval.Failed(v) && !v.IsNull() {
			return v, true
		}
	}
	attributes, _ := s.source.Given[in.address()].(map[string]any)
	if attributes[name] == nil {
		return cty.NilVal, false
	}
	return s.use(expr+"."+name, attributes[name]), true
}

func (in instance) output(name string) (cty.Value, bool) {
	inner := in.called()
	if inner == nil {
		return cty.NilVal, false
	}
	block := inner.declared["output."+name]
	if block == nil || block.Body.Attributes["value"] == nil {
		detail := fmt.Sprintf("This object does not have an attribute named %q.", name)
		if near := source.Nearest(name, inner.names("output.")); near != "" {
			detail += fmt.Sprintf(" Did you mean %q?", near)
		}
		return inner.Fail(in.block.DefRange(), "Unsupported attribute", detail), true
	}
	return inner.value("output."+name, block.DefRange(), block.Body.Attributes["value"].Expr, nil), true
}

// Given implements eval.Names.
func (s *scope) Given(expr string) (cty.Value, bool) {
	v, ok := s.source.Given[expr]
	if !ok {
		return cty.NilVal, false
	}
	return s.use(expr, v), true
}

func (c *Configuration) use(expr string, v any) cty.Value {
	if c.used != nil {
		c.used[expr] = v
	}
	return values.Infer(v)
}

// Files implements eval.Names.
func (s *scope) Files() eval.Files {
	if s.source.Tree == nil {
		return nil
	}
	return workingDirectory{s.source.Tree, s.source.Root}
}
