package plantext

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// style is how a parent wants one value drawn. Only showAll passes further down.
type style struct {
	// showAll draws unchanged children too.
	showAll bool
	// bare leaves out "-> null" after a removed value.
	bare bool
	// blame puts the parent's "forces replacement" on this value.
	blame bool
}

type printer struct{ strings.Builder }

func (p *printer) put(texts ...string) {
	for _, text := range texts {
		p.WriteString(text)
	}
}

// line starts a new line with an action's symbol.
func (p *printer) line(depth int, a action, texts ...string) {
	p.put("\n", strings.Repeat("    ", depth), "  ", string(a), " ")
	p.put(texts...)
}

func (p *printer) hidden(depth, count int, noun string) {
	if count > 1 {
		noun += "s"
	}
	if count > 0 {
		p.line(depth, kept, fmt.Sprintf("# (%d unchanged %s hidden)", count, noun))
	}
}

func (d *diff) suffixes(s style) (toNull, forces string) {
	if d.action == removed && !s.bare {
		toNull = " -> null"
	}
	if d.replaces || s.blame {
		forces = " # forces replacement"
	}
	return toNull, forces
}

func (p *printer) value(d *diff, depth int, s style) {
	toNull, forces := d.suffixes(s)
	bare := style{showAll: s.showAll, bare: true}
	switch d.shape {
	case primitiveShape:
		p.primitive(d, depth, s)
	case sensitiveShape:
		p.put("(sensitive value)", toNull, forces)
	case unknownShape:
		for _, old := range d.children {
			p.value(old, depth, bare)
			p.put(" -> ")
		}
		p.put("(known after apply)", forces)
	case retypedShape:
		p.value(d.children[0], depth, bare)
		p.put(" -> ")
		p.value(d.children[1], depth, bare)
		p.put(forces)
	default:
		p.container(d, depth, s)
	}
}

func (p *printer) container(d *diff, depth int, s style) {
	toNull, forces := d.suffixes(s)
	opening, closing := "{", "}"
	if d.shape == listShape || d.shape == setShape {
		opening, closing = "[", "]"
	}
	if d.shape == blockShape {
		toNull = ""
	}
	if len(d.children) == 0 {
		p.put(opening, closing, toNull, forces)
		return
	}
	inner := style{showAll: s.showAll, bare: true}
	if d.nested && (d.shape == setShape || d.shape == mapShape) {
		inner.blame, forces = forces != "", ""
	}
	p.put(opening, forces)
	switch d.shape {
	case blockShape:
		inner.bare = false
		p.body(d, depth+1, inner)
	case objectShape:
		inner.bare = !d.nested
		p.attributes(d.children, depth+1, inner)
	case mapShape:
		inner.bare = d.nested || d.action == removed
		p.entries(d, depth+1, inner)
	default:
		p.elements(d, depth+1, inner)
	}
	p.line(depth, kept, closing, toNull)
}

// padded returns each child's label, all of one width.
func padded(children []*diff, label func(string) string) []string {
	labels, width := make([]string, len(children)), 0
	for i, child := range children {
		labels[i] = label(child.name)
		width = max(width, len(labels[i]))
	}
	for i, text := range labels {
		labels[i] += strings.Repeat(" ", width-utf8.RuneCountInString(text))
	}
	return labels
}

func (p *printer) attributes(children []*diff, depth int, s style) {
	labels := padded(children, func(name string) string {
		if hclsyntax.ValidIdentifier(name) {
			return name
		}
		return strconv.Quote(name)
	})
	unchanged := 0
	for i, child := range children {
		own := s
		// Terraform always shows these three in full, since they tell resources apart.
		own.showAll = s.showAll || child.name == "id" || child.name == "name" || child.name == "tags"
		if child.action == kept && !own.showAll {
			unchanged++
			continue
		}
		p.line(depth, child.action, labels[i], " = ")
		p.value(child, depth, own)
	}
	p.hidden(depth, unchanged, "attribute")
}

func (p *printer) body(d *diff, depth int, s style) {
	var attributes, groups []*diff
	for _, child := range d.children {
		if child.shape == blocksShape {
			groups = append(groups, child)
		} else {
			attributes = append(attributes, child)
		}
	}
	p.attributes(attributes, depth, s)
	unchanged := 0
	for _, group := range groups {
		gap := len(attributes) > 0
		for _, block := range group.children {
			if block.action == kept && !s.showAll {
				unchanged++
				continue
			}
			if gap {
				p.put("\n")
				gap = false
			}
			p.line(depth, block.action, group.name, " ")
			if block.name != "" {
				p.put(strconv.Quote(block.name), " ")
			}
			p.value(block, depth, style{showAll: s.showAll, blame: group.replaces})
		}
	}
	if unchanged > 0 {
		p.put("\n")
		p.hidden(depth, unchanged, "block")
	}
}

func (p *printer) entries(d *diff, depth int, s style) {
	unchanged := 0
	for i, label := range padded(d.children, strconv.Quote) {
		child := d.children[i]
		if child.action == kept && !s.showAll {
			unchanged++
			continue
		}
		if d.nested {
			label = strings.TrimRight(label, " ")
		}
		p.line(depth, child.action, label, " = ")
		if p.value(child, depth, s); child.shape == objectShape {
			p.put(",")
		}
	}
	p.hidden(depth, unchanged, "element")
}

// elements draws a list or a set. A plain list keeps one unchanged neighbour on each side of a
// change, and counts what it hides where it hides it.
func (p *printer) elements(d *diff, depth int, s style) {
	withContext := d.shape == listShape && !d.nested
	changes := func(i int) bool { return i >= 0 && i < len(d.children) && d.children[i].action != kept }
	unchanged := 0
	for i, child := range d.children {
		if neighbour := withContext && (changes(i-1) || changes(i+1)); !changes(i) && !neighbour && !s.showAll {
			unchanged++
			continue
		}
		if withContext {
			p.hidden(depth, unchanged, "element")
			unchanged = 0
		}
		own := s
		own.showAll = s.showAll || !changes(i)
		p.line(depth, child.action)
		p.value(child, depth, own)
		p.put(",")
	}
	p.hidden(depth, unchanged, "element")
}
