package config

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
)

// module is what the files of one directory declare.
type module struct {
	dir string
	// resources and calls are in the order of the files.
	resources, calls []*hclsyntax.Block
	// declared holds resources, data sources, variables, calls and outputs, by the address that refers to them.
	declared map[string]*hclsyntax.Block
	locals   map[string]*hclsyntax.Attribute
	moved    []*hclsyntax.Block
	// overridden holds the blocks that are merged from several files.
	overridden map[*hclsyntax.Block]bool
}

// IsConfigFile reports whether Terraform or OpenTofu reads a file of this name as configuration.
func IsConfigFile(name string) bool {
	name = strings.TrimSuffix(path.Base(name), ".json")
	return name[0] != '.' && (strings.HasSuffix(name, ".tf") || strings.HasSuffix(name, ".tofu"))
}

// stem is a configuration file's name without its endings.
func stem(name string) string {
	name = strings.TrimSuffix(path.Base(name), ".json")
	return strings.TrimSuffix(name, path.Ext(name))
}

func isOverride(name string) bool {
	return stem(name) == "override" || strings.HasSuffix(stem(name), "_override")
}

// configFiles picks those of a directory's files that are read. OpenTofu's own hide Terraform's.
func configFiles(names []string) []string {
	return slices.DeleteFunc(slices.Sorted(slices.Values(names)), func(name string) bool {
		rest, isJSON := strings.CutSuffix(name, ".json")
		tofu := strings.TrimSuffix(rest, ".tf") + ".tofu"
		if isJSON {
			tofu += ".json"
		}
		return name == "" || name == ".json" || !IsConfigFile(name) || strings.HasSuffix(rest, ".tf") && slices.Contains(names, tofu)
	})
}

func newModule(dir string, files []*file) (*module, hcl.Diagnostics) {
	m := &module{dir: dir, declared: map[string]*hclsyntax.Block{}, locals: map[string]*hclsyntax.Attribute{}, overridden: map[*hclsyntax.Block]bool{}}
	var diagnostics hcl.Diagnostics
	for _, overrides := range []bool{false, true} {
		for _, f := range files {
			if isOverride(f.name) == overrides {
				diagnostics = append(diagnostics, m.declare(f.body, overrides)...)
			}
		}
	}
	return m, diagnostics
}

func (m *module) declare(body *hclsyntax.Body, overrides bool) hcl.Diagnostics {
	named, typed := []string{"name"}, []string{"type", "name"}
	_, _, diagnostics := body.PartialContent(&hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{
		{Type: "resource", LabelNames: typed}, {Type: "data", LabelNames: typed}, {Type: "locals"},
		{Type: "variable", LabelNames: named}, {Type: "module", LabelNames: named}, {Type: "output", LabelNames: named},
	}})
	if diagnostics.HasErrors() {
		return diagnostics
	}
	twice := func(address string, first, second hcl.Range) {
		where := fmt.Sprintf("on line %d", first.Start.Line)
		if first.Filename != second.Filename {
			where += " of " + first.Filename
		}
		diagnostics = append(diagnostics, diagnostic(second, fmt.Sprintf("`%s` is declared twice", address), "Rename this one, or remove the one "+where+"."))
	}
	for _, a := range body.Attributes {
		diagnostics = append(diagnostics, diagnostic(a.NameRange, fmt.Sprintf("The argument `%s` is outside any block", a.Name),
			"Put it inside `resource \"TYPE\" \"NAME\" { ... }`."))
	}
	for _, block := range body.Blocks {
		switch address := addressOf(block); {
		case block.Type == "locals":
			for name, a := range block.Body.Attributes {
				if first := m.locals[name]; first != nil && !overrides {
					twice("local."+name, first.NameRange, a.NameRange)
				}
				m.locals[name] = a
			}
		case block.Type == "moved":
			m.moved = append(m.moved, block)
		case address == "":
		case m.declared[address] == nil && overrides:
			diagnostics = append(diagnostics, diagnostic(block.DefRange(), fmt.Sprintf("`%s` overrides nothing", address), "Declare it in an ordinary file too."))
		case m.declared[address] == nil:
			m.add(address, block)
		case overrides:
			base := m.declared[address]
			base.Body, m.overridden[base] = override(base.Body, block.Body), true
		default:
			twice(address, m.declared[address].DefRange(), block.DefRange())
		}
	}
	return diagnostics
}

// add keeps a copy of the block, since a parsed file outlives the module and an override must not change it.
func (m *module) add(address string, parsed *hclsyntax.Block) {
	block := new(*parsed)
	switch m.declared[address] = block; block.Type {
	case "resource":
		m.resources = append(m.resources, block)
	case "module":
		m.calls = append(m.calls, block)
	}
}

// override replaces each argument, and all the blocks of each type, that over has. Only lifecycle is
// merged in turn.
func override(base, over *hclsyntax.Body) *hclsyntax.Body {
	merged := *base
	merged.Attributes = maps.Clone(base.Attributes)
	maps.Copy(merged.Attributes, over.Attributes)
	merged.Blocks = slices.Clone(over.Blocks)
	for _, block := range base.Blocks {
		name, _ := blockName(block)
		i := slices.IndexFunc(over.Blocks, func(other *hclsyntax.Block) bool { otherName, _ := blockName(other); return otherName == name })
		if i < 0 {
			merged.Blocks = append(merged.Blocks, block)
		} else if name == "lifecycle" {
			merged.Blocks[i] = new(*block)
			merged.Blocks[i].Body = override(block.Body, over.Blocks[i].Body)
		}
	}
	return &merged
}

// names lists what the module declares under a prefix, such as "var.", without that.
func (m *module) names(prefix string) []string {
	if prefix == "local." {
		return jsonv.Keys(m.locals)
	}
	var names []string
	for _, address := range jsonv.Keys(m.declared) {
		if name, ok := strings.CutPrefix(address, prefix); ok {
			names = append(names, name)
		}
	}
	return names
}
