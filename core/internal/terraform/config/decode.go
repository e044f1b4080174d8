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

	resource *Resource
	schema   *schema.Object
	root     *node
	guesses  []MadeUp
	// shown holds what each placeholder in Value stands for, by its text between the brackets.
	shown map[string][]string
	// stepsLeft is what remained of the budget.
	stepsLeft int
}

// Placeholder is a value that stands for something that cannot be evaluated here, or a string
// with such a part. Exprs names what would have to be given.
type Placeholder struct {
	Path  cty.Path
	Exprs []string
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
	// IsMadeUp is true when Got holds a placeholder.
	IsMadeUp bool
	Range    *source.Range
}

// decoder is the state of one Decode.
type decoder struct {
	*scope
	out   *Decoded
	sizes map[*schema.Object]int
	// notes finish Placeholders, Strays and Misshapen. They run last, because a path through a set
	// is known only once its element is.
	notes []func()
}

// Decode evaluates the instance as Terraform does for a resource with this schema.
func (r *Resource) Decode(s *schema.Object) *Decoded {
	c, block := r.scope.Configuration, r.block
	if last := c.decoded; last != nil && last.resource == r {
		if again := last.under(s); again != nil {
			return again
		}
	}
	if c.places[block.TypeRange.Filename].isJSON() {
		block = withBlocks(block, s)
	}
	root := &node{block: block, whole: block.DefRange()}
	d := &decoder{
		scope: r.scope, sizes: map[*schema.Object]int{},
		out: &Decoded{resource: r, schema: s, root: root, Value: cty.NullVal(s.Type), shown: map[string][]string{}},
	}
	d.out.Problems = c.run(r.scope, func() {
		for in := r.instance; in.block != nil; in = in.scope.caller {
			if in.scope.expand(in.block); in.block.Type == "module" {
				in.checkArguments()
			}
		}
		if d.noteGuesses(""); !d.Diagnostics.HasErrors() {
			d.out.Value = d.body(root, s, r.bound)
			d.out.Ignore = d.ignoreChanges(block, s)
		}
		d.out.stepsLeft = d.Left()
	})
	if d.out.Problems == nil {
		d.out.Errors = c.errors(d.Diagnostics)
		for _, note := range d.notes {
			note()
		}
	}
	c.decoded = d.out
	return d.out
}

func (d *Decoded) place(at hcl.Range) *source.Range { return d.resource.scope.place(at) }

func (d *decoder) noteStray(n *node, name string, dropped bool) {
	d.notes = append(d.notes, func() {
		at := n.nearest().whole
		if n.written() {
			at = n.name
		}
		d.out.Strays = append(d.out.Strays, Stray{Parent: n.parent.path(), Name: name, NameRange: d.place(at), Dropped: dropped})
	})
}

func (d *decoder) noteMisshapen(n *node, m Misshapen) {
	d.notes = append(d.notes, func() {
		m.IsMadeUp = d.Origins(m.Got) != nil
		m.Got = d.show(m.Got, nil)
		m.Path, m.Range = n.path(), d.place(n.nearest().whole)
		d.out.Misshapen = append(d.out.Misshapen, m)
	})
}

func (d *decoder) notePlaceholder(n *node, exprs []string, v cty.Value) cty.Value {
	v = d.show(v, exprs)
	n.placeholder = true
	n.taint()
	d.notes = append(d.notes, func() {
		d.out.Placeholders = append(d.out.Placeholders, Placeholder{Path: n.path(), Exprs: exprs, Value: v, Range: d.place(n.nearest().whole)})
	})
	return v
}

// Range returns the text of the value at path, name included, or of the nearest one above it that
// is written in place. For the resource itself that is the block's header.
func (d *Decoded) Range(path cty.Path) *source.Range {
	n, _ := d.root.find(path)
	return d.place(n.nearest().whole)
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
