package config

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// Decoded is a resource instance evaluated against a schema. In every path, the key of a set's
// element is its value. It finds places lazily, so it is not safe for concurrent use.
type Decoded struct {
	// Value has the schema's type and is wholly known. It is valid only when Errors and Problems
	// are empty; otherwise what failed is null.
	Value cty.Value
	// Errors are Terraform's own diagnostics, in the order of the text.
	Errors []terraform.Error
	// Problems is not empty when the input is past a limit.
	Problems     []source.Problem
	Placeholders []Placeholder
	Strays       []Stray
	Misshapen    []Misshapen
	// Ignore is lifecycle's ignore_changes. One empty path means all.
	Ignore []cty.Path

	file   *File
	schema *schema.Object
	root   *node
}

// Placeholder is a value that stands for something that cannot be evaluated here, or a string
// with such a part. Expr names what it stands for.
type Placeholder struct {
	Path  cty.Path
	Expr  string
	Value cty.Value
	Range *source.Range
}

// Stray is a name that the schema lacks. Dropped is true when it is inside an attribute's value,
// where Terraform discards it without a word.
type Stray struct {
	Parent    cty.Path
	Name      string
	NameRange *source.Range
	Dropped   bool
}

// Misshapen is a value that cannot become the type that the schema wants. Got is the value as
// evaluated. AsBlock marks an argument written as blocks, for which Got is an object, or a tuple of
// them unless one object is wanted. AsArgument marks a block written as an argument.
type Misshapen struct {
	Path                cty.Path
	Got                 cty.Value
	Want                cty.Type
	AsBlock, AsArgument bool
	Range               *source.Range
}

// decoder is the state of one Decode.
type decoder struct {
	*module
	out   *Decoded
	sizes map[*schema.Object]int
	// notes finish Placeholders, Strays and Misshapen. They run last, because a path through a set
	// is known only once its element is.
	notes []func()
}

// Decode evaluates the instance as Terraform does for a resource with this schema.
func (r *Resource) Decode(s *schema.Object) *Decoded {
	root := &node{block: r.block, whole: r.block.DefRange()}
	d := &decoder{
		module: newModule(r.file), sizes: map[*schema.Object]int{},
		out: &Decoded{file: r.file, schema: s, root: root, Value: cty.NullVal(s.Type)},
	}
	d.out.Problems = r.file.guard(func() {
		e := d.expand(r.block)
		if d.Diagnostics = append(hcl.Diagnostics{}, e.diagnostics...); !d.Diagnostics.HasErrors() {
			d.out.Value = d.body(root, s, e.instances[r.index].scope)
			d.out.Ignore = d.ignoreChanges(r.block, s)
		}
	})
	if d.out.Problems == nil {
		d.out.Errors = r.file.errors(d.Diagnostics)
		for _, note := range d.notes {
			note()
		}
	}
	return d.out
}

func (d *decoder) noteStray(n *node, name string, dropped bool) {
	d.notes = append(d.notes, func() {
		at := n.nearest().whole
		if n.written() {
			at = n.name
		}
		d.out.Strays = append(d.out.Strays, Stray{Parent: n.parent.path(), Name: name, NameRange: d.file.place(at), Dropped: dropped})
	})
}

func (d *decoder) noteMisshapen(n *node, m Misshapen) {
	d.notes = append(d.notes, func() {
		m.Path, m.Range = n.path(), d.file.place(n.nearest().whole)
		d.out.Misshapen = append(d.out.Misshapen, m)
	})
}

func (d *decoder) notePlaceholder(n *node, expr string, v cty.Value) cty.Value {
	n.placeholder = true
	n.taint()
	d.notes = append(d.notes, func() {
		d.out.Placeholders = append(d.out.Placeholders, Placeholder{Path: n.path(), Expr: expr, Value: v, Range: d.file.place(n.nearest().whole)})
	})
	return v
}

// Range returns the text of the value at path, name included, or of the nearest one above it that
// is written in place. For the resource itself that is the block's header.
func (d *Decoded) Range(path cty.Path) *source.Range {
	n, _ := d.root.find(path)
	return d.file.place(n.nearest().whole)
}

// IsWritten reports whether the value at path has text of its own in the resource's block.
func (d *Decoded) IsWritten(path cty.Path) bool {
	n, rest := d.root.find(path)
	return len(rest) == 0 && n.written()
}

// IsPlaceholder reports whether the value at path is a placeholder, contains one or lies in one.
func (d *Decoded) IsPlaceholder(path cty.Path) bool {
	n, rest := d.root.find(path)
	if len(rest) == 0 && n.tainted {
		return true
	}
	for ; n != nil; n = n.parent {
		if n.placeholder {
			return true
		}
	}
	return false
}
