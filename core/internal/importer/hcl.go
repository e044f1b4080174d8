package importer

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
)

// maxHCL is the most text that is ever taken for HCL.
const maxHCL = 4_000_000

func looksLikeHCL(text string) bool {
	if len(text) > maxHCL {
		return false
	}
	found := false
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); isPlanLine(line) {
			return false
		}
		found = found || opensBlock(line)
	}
	return found
}

// opensBlock reports whether a trimmed line starts a top-level block.
func opensBlock(line string) bool {
	switch word, rest, _ := strings.Cut(strings.ReplaceAll(line[:min(len(line), 16)], "\t", " "), " "); word {
	case "resource", "data", "variable", "provider", "module", "output":
		return strings.Contains(line, "{") && (strings.ContainsAny(rest, `"“`) || strings.Contains(line, " awscc_"))
	case "locals", "terraform":
		return strings.HasPrefix(rest, "{")
	}
	return false
}

// blocksOf returns the top-level blocks of HCL text. ok is false if it has errors or is past the limits.
func blocksOf(text string) (blocks hclsyntax.Blocks, ok bool) {
	if len(text) > maxHCL || config.Check(source.New(fieldConfig, text)) != nil {
		return nil, false
	}
	file, diagnostics := hclsyntax.ParseConfig([]byte(text), "", hcl.InitialPos)
	if body, isNative := file.Body.(*hclsyntax.Body); isNative {
		blocks = body.Blocks
	}
	return blocks, !diagnostics.HasErrors()
}

func parses(text string) bool {
	_, ok := blocksOf(text)
	return ok
}

func (e *evidence) readHCL(text string) {
	blocks, _ := blocksOf(text)
	if slices.ContainsFunc(blocks, isLock) {
		if release := lockedRelease(blocks); release != "" {
			e.addLoose("Locked awscc release "+release, fieldRelease, stated, release)
		} else {
			e.note("A lock file that has no awscc provider")
		}
		return
	}
	if release := pinnedRelease(blocks); release != "" {
		e.addLoose("Required awscc release "+release, fieldRelease, hinted, release)
	}
	e.recognised++
	file := hclFile{e.file, strings.TrimRight(strings.TrimLeft(text, "\n"), " \t\n") + "\n"}
	if problem := config.CheckSyntax(&source.Text{Input: "The HCL", File: e.file, Body: file.text}); problem != nil {
		e.advise(located(problem).Error())
	}
	name := e.baseName()
	words := strings.FieldsFunc(strings.TrimSuffix(name, path.Ext(name)), func(r rune) bool { return strings.ContainsRune("._- ", r) })
	if len(words) > 0 && (words[0] == "before" || words[len(words)-1] == "before") {
		e.addHCL(&e.befores, file)
	} else {
		e.addHCL(&e.configs, file)
	}
}

// mostEvaluated bounds the instances of a directory whose values help to match a request.
const mostEvaluated = 200

// declaredIn lists the resource instances of a scenario's config.
func declaredIn(s scenario.Scenario) (found []*sighting) {
	if len(s.Files) == 0 {
		return resourcesIn(s.Config)
	}
	from := config.Source{Tree: config.MapTree(s.Files), Input: "files", Root: s.Root}
	if s.Config != "" {
		from.Text = source.New(fieldConfig, s.Config)
	}
	c, problems := new(config.Loader).Load(from)
	if problems != nil {
		return resourcesIn(strings.Join(slices.Sorted(maps.Values(s.Files)), "\n"))
	}
	all, _ := c.Instances()
	for i, r := range all {
		block := &sighting{identity: identity{address: r.String(), kind: r.Type}, declared: true}
		if found = append(found, block); i < mostEvaluated {
			v, _ := r.Loosely()
			block.values = jsonv.Compact(values.ToJSON(v))
		}
	}
	return found
}

// resourcesIn lists the resource instances that HCL text declares.
func resourcesIn(text string) []*sighting {
	if text == "" {
		return nil
	}
	blocks, _ := blocksOf(text)
	instances := map[string][]string{}
	if file, problems := config.Parse(source.New(fieldConfig, text)); len(problems) == 0 {
		all, _ := file.Instances()
		for _, address := range config.Addresses(all) {
			instances[withoutKeys(address)] = append(instances[withoutKeys(address)], address)
		}
	}
	var found []*sighting
	for _, block := range blocks {
		if block.Type != "resource" || len(block.Labels) != 2 {
			continue
		}
		address := strings.Join(block.Labels, ".")
		if instances[address] == nil {
			instances[address] = []string{address}
		}
		written := text[block.TypeRange.Start.Byte:max(block.TypeRange.Start.Byte, min(block.Body.SrcRange.End.Byte, len(text)))]
		for _, instance := range instances[address] {
			found = append(found, &sighting{identity: identity{address: instance, kind: block.Labels[0]}, declared: true, values: written + instance})
		}
	}
	return found
}

// LockedRelease returns the awscc version in the text of a .terraform.lock.hcl, or "".
func LockedRelease(lockFile string) string {
	blocks, _ := blocksOf(source.Clean(lockFile))
	return lockedRelease(blocks)
}

func isLock(block *hclsyntax.Block) bool {
	return block.Type == "provider" && len(block.Labels) == 1 && strings.Contains(block.Labels[0], "/")
}

func lockedRelease(blocks hclsyntax.Blocks) string {
	for _, block := range blocks {
		if version := block.Body.Attributes["version"]; isLock(block) && path.Base(block.Labels[0]) == "awscc" && version != nil {
			return versionAfter(literal(version.Expr), "")
		}
	}
	return ""
}

// pinnedRelease returns the version that required_providers allows, if it allows only one.
func pinnedRelease(blocks hclsyntax.Blocks) string {
	for _, block := range blocks {
		for _, inner := range block.Body.Blocks {
			requirement := inner.Body.Attributes["awscc"]
			if block.Type != "terraform" || inner.Type != "required_providers" || requirement == nil {
				continue
			}
			pairs, _ := hcl.ExprMap(requirement.Expr)
			for _, pair := range pairs {
				constraint := strings.TrimLeft(literal(pair.Value), "= ")
				if hcl.ExprAsKeyword(pair.Key) == "version" && versionAfter(constraint, "") == constraint {
					return constraint
				}
			}
		}
	}
	return ""
}

// literal returns the text of a plain string. Nothing is evaluated, as that could run without end.
func literal(expr hcl.Expression) string {
	if template, ok := expr.(*hclsyntax.TemplateExpr); ok && template.IsStringLiteral() {
		if v, _ := template.Value(nil); v.Type() == cty.String && v.IsKnown() && !v.IsNull() {
			return v.AsString()
		}
	}
	return ""
}
