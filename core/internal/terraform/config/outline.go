package config

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/config/eval"
)

// Outline is a block's body with every expression evaluated and every dynamic block expanded. No
// schema is applied, so a misspelt name or a wrong shape is still in it.
type Outline struct {
	arguments []outlineArgument
	blocks    []outlineBlock
	// Ignore is written as the resource's ignore_changes; see Decoded.Ignore.
	Ignore []cty.Path
}

type outlineArgument struct {
	name  string
	value cty.Value
}

type outlineBlock struct {
	name   string
	labels []string
	body   *Outline
}

// Outline evaluates the instance's block, less what Terraform keeps from the provider. What fails is null.
func (r *Resource) Outline() *Outline {
	d, o := &decoder{scope: r.scope, out: &Decoded{shown: map[string][]string{}}}, &Outline{}
	r.scope.run(r.scope, func() { o = d.outline(r.block.Body, r.bound, true) })
	return o
}

func (d *decoder) outline(body *hclsyntax.Body, bound *eval.Scope, isResource bool) *Outline {
	o := &Outline{}
	inOrder := func(a, b *hclsyntax.Attribute) int { return a.SrcRange.Start.Byte - b.SrcRange.Start.Byte }
	for _, a := range slices.SortedFunc(maps.Values(body.Attributes), inOrder) {
		if !isResource || !slices.Contains(metaArguments, a.Name) {
			o.arguments = append(o.arguments, outlineArgument{a.Name, d.loosely(a.Expr, bound)})
		}
	}
	for _, block := range body.Blocks {
		if isResource && slices.Contains(metaBlocks, block.Type) {
			continue
		}
		name, _ := blockName(block)
		repeats, _ := d.repeats([]*hclsyntax.Block{block}, bound)
		for _, r := range repeats {
			o.blocks = append(o.blocks, outlineBlock{name, r.labels, d.outline(r.block.Body, r.scope, false)})
		}
	}
	return o
}

// Rewriter decides the text of one value, and of what lies in it. A placeholder reaches it between
// angle brackets, and is written as a reference if it comes back so.
type Rewriter interface {
	// Member returns what to write for a name or key, and the Rewriter of its value.
	Member(name string) (string, Rewriter)
	Element() Rewriter
	Text(text string) string
	Number(text string) string
}

// Write writes the outline as a resource block. All of its text passes through w.
func (o *Outline) Write(resourceType, name string, w Rewriter) string {
	return tidy("resource "+terraform.Quote(resourceType)+" "+terraform.Quote(name)+" "+o.text(w)) + "\n"
}

func (o *Outline) text(w Rewriter) string {
	var b strings.Builder
	for _, a := range o.arguments {
		name, inner := w.Member(a.name)
		b.WriteString(name + " = " + rewritten(a.value, inner) + "\n")
	}
	for _, block := range o.blocks {
		header, inner := w.Member(block.name)
		for _, label := range block.labels {
			label, inner = inner.Member(label)
			header += " " + terraform.Quote(label)
		}
		b.WriteString("\n" + header + " " + block.body.text(inner) + "\n")
	}
	if len(o.Ignore) > 0 {
		b.WriteString("\nlifecycle {\nignore_changes = " + ignoreText(o.Ignore, w) + "\n}\n")
	}
	if b.Len() == 0 {
		return "{}"
	}
	return "{\n" + strings.TrimPrefix(b.String(), "\n") + "}"
}

func ignoreText(paths []cty.Path, root Rewriter) string {
	var items []string
	for _, path := range paths {
		if len(path) == 0 {
			return "all"
		}
		item, w := "", root
		for _, step := range path {
			var name string
			switch index, isIndex := step.(cty.IndexStep); {
			case isIndex && index.Key.Type() == cty.Number:
				item, w = item+"["+eval.Text(index.Key)+"]", w.Element()
			case isIndex:
				name, w = w.Member(values.Name(step))
				item += "[" + terraform.Quote(name) + "]"
			default:
				name, w = w.Member(values.Name(step))
				item += "." + name
			}
		}
		items = append(items, strings.TrimPrefix(item, "."))
	}
	return tupleText(items)
}

func rewritten(v cty.Value, w Rewriter) string {
	var items []string
	switch t := v.Type(); {
	case absent(v):
		return "null"
	case t == cty.Bool:
		return eval.Text(v)
	case t == cty.Number:
		return w.Number(eval.Text(v))
	case t == cty.String:
		return stringText(w.Text(eval.Shown(v.AsString())), eval.Holds(v.AsString()))
	case t.IsMapType() || t.IsObjectType():
		for key, member := range v.Elements() {
			name, inner := w.Member(eval.Shown(key.AsString()))
			items = append(items, memberName(name, eval.Holds(key.AsString()))+" = "+rewritten(member, inner))
		}
		return objectText(items)
	}
	for _, element := range v.Elements() {
		items = append(items, rewritten(element, w.Element()))
	}
	return tupleText(items)
}

// stringText writes a string, as a call of jsonencode where that gives the same text.
func stringText(text string, hasPlaceholders bool) string {
	if strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[") {
		if document, ok := jsonv.Decode(text); ok && jsonv.Key(document) == text && !strings.ContainsAny(text, "<>&\u2028\u2029") {
			return "jsonencode(" + documentText(document, hasPlaceholders) + ")"
		}
	}
	return templateText(text, hasPlaceholders)
}

func documentText(v any, hasPlaceholders bool) string {
	var items []string
	switch v := v.(type) {
	case map[string]any:
		for _, name := range jsonv.Keys(v) {
			items = append(items, memberName(name, hasPlaceholders)+" = "+documentText(v[name], hasPlaceholders))
		}
		return objectText(items)
	case []any:
		for _, element := range v {
			items = append(items, documentText(element, hasPlaceholders))
		}
		return tupleText(items)
	case string:
		return stringText(v, hasPlaceholders)
	case json.Number:
		return v.String()
	}
	return jsonv.Compact(v)
}

func memberName(name string, hasPlaceholders bool) string {
	if hasPlaceholders && shownReference.MatchString(name) {
		return "(" + templateText(name, true) + ")"
	}
	return keyText(name)
}

var shownReference = regexp.MustCompile(`⟨(!*[A-Za-z_][\w.-]*)⟩`)

// templateText writes a string in which each placeholder is a reference again.
func templateText(text string, hasPlaceholders bool) string {
	if !hasPlaceholders {
		return terraform.Quote(text)
	}
	if whole := shownReference.FindStringSubmatch(text); whole != nil && whole[0] == text {
		return whole[1]
	}
	// A dollar sign just before a reference would escape it.
	quoted := strings.ReplaceAll(terraform.Quote(text), "$⟨", `\u0024⟨`)
	return shownReference.ReplaceAllString(quoted, "$${$1}")
}
