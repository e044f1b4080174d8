package config

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// Edit is one change to the value at Path, which may name a stray or go on into the argument of a
// jsonencode. It removes the value, or gives it a new expression, a new name or both.
type Edit struct {
	Path       cty.Path
	Expr, Name string
	Remove     bool
}

// Set replaces the value at path, or adds it along with any missing parents. Blocks of that name
// give way to the argument. See Apply for the results.
func (d *Decoded) Set(path cty.Path, expr string) (string, bool) {
	return d.Apply(Edit{Path: path, Expr: expr})
}

// Remove deletes the value at path. See Apply for the results.
func (d *Decoded) Remove(path cty.Path) (string, bool) {
	return d.Apply(Edit{Path: path, Remove: true})
}

// Rename gives the member at path another name. See Apply for the results.
func (d *Decoded) Rename(path cty.Path, name string) (string, bool) {
	return d.Apply(Edit{Path: path, Name: name})
}

// Apply returns the whole file with the edits made, and the rest as it was typed. Every
// path refers to the value before any edit. ok is false if any of them is not written in place,
// such as one that comes from a local, a for expression or a dynamic block.
func (d *Decoded) Apply(edits ...Edit) (text string, ok bool) {
	if !d.isEditable() {
		return "", false
	}
	e := editor{splicer: splicer{text: d.file().text.Body}, schema: d.schema, removed: map[*node]bool{}, added: map[*node]*addition{}}
	for _, edit := range edits {
		if n, rest := d.root.find(edit.Path); !e.edit(n, rest, edit) {
			return "", false
		}
	}
	for _, n := range e.hosts {
		e.addTo(n)
	}
	return e.result()
}

func (d *Decoded) file() *file { return d.resource.scope.places[d.resource.block.TypeRange.Filename] }

func (d *Decoded) isEditable() bool {
	return !d.file().isJSON() && !d.resource.scope.overridden[d.resource.block]
}

// Text is that of the file which holds the resource, and which an edit gives anew.
func (d *Decoded) Text() *source.Text { return d.file().text }

type editor struct {
	splicer
	schema  *schema.Object
	removed map[*node]bool
	// added holds what each of hosts gains, so that edits can share a missing parent.
	added map[*node]*addition
	hosts []*node
}

// addition is a new value: an expression, or an object of further additions.
type addition struct {
	name, expr string
	block      bool
	members    []*addition
}

func (e *editor) edit(n *node, rest cty.Path, edit Edit) bool {
	for ; !n.written(); n = n.parent {
		rest = append(cty.Path{n.step}, rest...)
	}
	for above := n; above != nil; above = above.parent {
		if above.generated && (above != n || len(rest) > 0 || len(n.blocks) == 0) {
			return false
		}
	}
	switch {
	case len(rest) > 0:
		return edit.Expr != "" && edit.Name == "" && !edit.Remove && e.plan(n, rest, edit)
	case n.parent == nil:
		return false
	case edit.Remove:
		e.removed[n] = true
		for _, piece := range n.pieces() {
			e.remove(piece)
		}
		return true
	case edit.Name != "" && !n.canBeCalled(edit.Name):
		return false
	case edit.Expr != "" && n.expr == nil:
		return e.replaceBlocks(n, edit)
	case edit.Expr != "":
		e.rewrite(n.expr.Range(), indented(edit.Expr, e.indentAt(n.whole.Start.Byte)), n.whole.Start.Byte)
	}
	return edit.Name == "" || e.rename(n, edit.Name)
}

// pieces lists the stretches of text that give n's value.
func (n *node) pieces() []hcl.Range {
	if len(n.blocks) == 0 {
		return []hcl.Range{n.whole}
	}
	var pieces []hcl.Range
	if n.expr != nil {
		pieces = append(pieces, n.whole)
	}
	for _, block := range n.blocks {
		pieces = append(pieces, block.Range())
	}
	return pieces
}

func (n *node) canBeCalled(name string) bool {
	other := n.parent.members[name]
	return !n.name.Empty() && (other == nil || other == n || !other.written())
}

func (e *editor) rename(n *node, name string) bool {
	if n.expr != nil {
		e.replace(n.name.Start.Byte, n.name.End.Byte, keyText(name))
	}
	for _, block := range n.blocks {
		// A dynamic block's name is its iterator's too.
		if block.Type == "dynamic" {
			return false
		}
		e.replace(block.TypeRange.Start.Byte, block.TypeRange.End.Byte, keyText(name))
	}
	return true
}

func (e *editor) replaceBlocks(n *node, edit Edit) bool {
	if len(n.blocks) == 0 {
		return false
	}
	name := edit.Name
	if name == "" {
		name, _ = stepName(n.step)
	}
	first := n.blocks[0].Range()
	e.rewrite(first, keyText(name)+" = "+indented(edit.Expr, e.indentAt(first.Start.Byte)), first.Start.Byte)
	for _, block := range n.blocks[1:] {
		e.rewrite(block.Range(), "", first.Start.Byte)
	}
	return true
}

func isNull(x hclsyntax.Expression) bool {
	constant, ok := x.(*hclsyntax.LiteralValueExpr)
	return ok && constant.Val.IsNull()
}

// plan notes that n gains the value at the end of rest.
func (e *editor) plan(n *node, rest cty.Path, edit Edit) bool {
	if e.added[n] == nil {
		e.added[n], e.hosts = &addition{}, append(e.hosts, n)
	}
	at := e.added[n]
	switch x := n.container().(type) {
	case *hclsyntax.TupleConsExpr:
		at.members = append(at.members, &addition{expr: edit.Expr})
		next, ok := rest[0].(cty.IndexStep)
		return ok && len(rest) == 1 && (n.isSet || next.Key.RawEquals(cty.NumberIntVal(int64(len(x.Exprs)+len(at.members)-1))))
	case *hclsyntax.ObjectConsExpr:
	default:
		if n.block == nil && !isNull(n.expr) {
			return false
		}
	}
	for i, step := range rest {
		name, ok := stepName(step)
		if !ok {
			return false
		}
		found := slices.IndexFunc(at.members, func(a *addition) bool { return a.name == name })
		if found < 0 {
			a := e.schema.At(edit.Path[:len(edit.Path)-len(rest)+i+1])
			found, at.members = len(at.members), append(at.members, &addition{name: name, block: a != nil && a.Block})
		}
		at = at.members[found]
	}
	at.expr = edit.Expr
	return true
}

func (a *addition) items() []string {
	items := make([]string, len(a.members))
	for i, member := range a.members {
		switch {
		case member.expr != "":
			items[i] = keyText(member.name) + " = " + member.expr
		case member.block:
			items[i] = member.name + " " + member.braces()
		default:
			items[i] = keyText(member.name) + " = " + member.braces()
		}
	}
	return items
}

func (a *addition) braces() string {
	return "{" + indented("\n"+strings.Join(a.items(), "\n"), indentUnit) + "\n}"
}

func (e *editor) addTo(n *node) {
	added := e.added[n]
	var gone []hcl.Range
	for child := range e.removed {
		if child.parent == n {
			gone = append(gone, child.pieces()...)
		}
	}
	switch x := n.container().(type) {
	case *hclsyntax.TupleConsExpr:
		var items []string
		for _, member := range added.members {
			items = append(items, member.expr)
		}
		e.add(enclose(x, gone), items)
	case *hclsyntax.ObjectConsExpr:
		e.add(enclose(x, gone), added.items())
	default:
		if n.block != nil {
			e.add(enclose(n.block, gone), added.items())
		} else {
			at := n.expr.Range()
			e.replace(at.Start.Byte, at.End.Byte, indented(added.braces(), e.indentAt(at.Start.Byte)))
		}
	}
}

// enclose describes the brackets of a block, an object or a tuple from which some items are gone.
func enclose(x hclsyntax.Node, gone []hcl.Range) enclosure {
	e := enclosure{open: x.Range().Start.Byte + 1, shut: x.Range().End.Byte - 1}
	consider := func(item hcl.Range) {
		if item.End.Byte > e.last.End.Byte && !slices.Contains(gone, item) {
			e.last = item
		}
	}
	switch x := x.(type) {
	case *hclsyntax.Block:
		e.open = x.OpenBraceRange.End.Byte
		for _, a := range x.Body.Attributes {
			consider(a.SrcRange)
		}
		for _, block := range x.Body.Blocks {
			consider(block.Range())
		}
	case *hclsyntax.ObjectConsExpr:
		e.kind = inObject
		for _, item := range x.Items {
			consider(hcl.RangeBetween(item.KeyExpr.Range(), item.ValueExpr.Range()))
		}
	case *hclsyntax.TupleConsExpr:
		e.kind = inTuple
		for _, element := range x.Exprs {
			consider(element.Range())
		}
	}
	return e
}

// IgnoreChanges returns the configuration with path in the resource's ignore_changes, or with the
// set that path lies in, since a set's elements cannot be named. An empty path ignores all. ok is
// false when the path is ignored already.
func (d *Decoded) IgnoreChanges(path cty.Path) (text string, ok bool) {
	path = d.schema.UpToSet(path)
	if slices.ContainsFunc(d.Ignore, path.HasPrefix) || !d.isEditable() {
		return "", false
	}
	var reference strings.Builder
	for _, step := range path {
		switch step := step.(type) {
		case cty.GetAttrStep:
			reference.WriteString("." + step.Name)
		case cty.IndexStep:
			reference.WriteString("[" + valueText(step.Key, nil) + "]")
		}
	}
	item := strings.TrimPrefix(reference.String(), ".")
	list := "[" + item + "]"
	if len(path) == 0 {
		list = "all"
	}
	s := splicer{text: d.file().text.Body}
	switch lifecycle, ignore := lifecycleOf(d.root.block); {
	case lifecycle == nil:
		s.add(enclose(d.root.block, nil), []string{"lifecycle {\n" + indentUnit + "ignore_changes = " + list + "\n}"})
	case ignore == nil:
		s.add(enclose(lifecycle, nil), []string{"ignore_changes = " + list})
	default:
		if tuple, ok := ignore.Expr.(*hclsyntax.TupleConsExpr); ok && len(path) > 0 {
			s.add(enclose(tuple, nil), []string{item})
		} else {
			s.replace(ignore.Expr.Range().Start.Byte, ignore.Expr.Range().End.Byte, list)
		}
	}
	return s.result()
}
