package view

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/report"
)

const (
	// A list or map of up to shortList elements is drawn whole. A longer one shows its first few, and
	// then only those in which something new happens.
	shortList, firstFew = 8, 3
	// mostRows bounds the rows, except for those that lead to a fault.
	mostRows = 400
)

// sheet turns crossings into rows.
type sheet struct {
	*viewer
	rows []report.TranslationRow
	// kinds holds each row's kind: its own or, for a plain element or a bracket, that of the row above it.
	kinds []kind
	// seen holds the kinds that have a row.
	seen map[kind]bool
}

// kind is what the values have in common that one step translates.
type kind struct {
	name, wanted, note string
	fate               report.Fate
	severity           report.Severity
}

func (c *crossing) kind() kind {
	return kind{name: c.name, wanted: c.Wanted, note: c.Note, fate: c.Fate, severity: c.Severity}
}

func (c *crossing) isPlain() bool { return c.Fate == "" && c.Note == "" }

// has reports whether c or anything in it passes the test.
func (c *crossing) has(test func(*crossing) bool) bool {
	return test(c) || slices.ContainsFunc(c.children, func(child *crossing) bool { return child.has(test) })
}

func (v *viewer) layOut(root *crossing) *report.Translation {
	s := &sheet{viewer: v, rows: []report.TranslationRow{}, seen: map[kind]bool{}}
	s.addChildren(root, 0, kind{})
	return &report.Translation{Steps: s.steps(root), Rows: s.rows}
}

func (s *sheet) addChildren(parent *crossing, depth int, above kind) {
	isObject := !parent.inJSON && parent.of.Shape.Object != nil
	if isObject {
		s.sortAsWritten(parent.children)
	}
	isNew := func(c *crossing) bool { return !c.isPlain() && !s.seen[c.kind()] }
	isNewFault := func(c *crossing) bool { return c.Severity != "" && isNew(c) }
	_, isJSONObject := parent.sent.(map[string]any)
	isShort := isObject || len(parent.children) <= shortList || isJSONObject && parent.of.Shape.JSON
	omitted := 0
	endOmission := func() {
		if omitted == 0 {
			return
		}
		note := fmt.Sprintf("%d more, translated alike", omitted)
		if len(s.rows) >= mostRows {
			note = fmt.Sprintf("%d more, not shown", omitted)
		}
		s.add(report.TranslationRow{Depth: depth, Omitted: omitted, Note: note}, above)
		omitted = 0
	}
	for i, c := range parent.children {
		shown := isShort || i < firstFew || c.has(isNew)
		if len(s.rows) >= mostRows {
			shown = len(s.rows) < 2*mostRows && c.has(isNewFault)
		}
		if !shown {
			omitted++
			continue
		}
		endOmission()
		s.addCrossing(c, depth, above)
	}
	endOmission()
}

// sortAsWritten puts attributes in the order of the config, and those that it lacks last.
func (s *sheet) sortAsWritten(attributes []*crossing) {
	places := make(map[*crossing]int, len(attributes))
	for _, c := range attributes {
		switch {
		case c.written != nil:
			places[c] = c.written.From
		case c.of != nil && !c.of.Configured.IsNull():
			places[c] = s.Config.Range(c.of.ConfigPath).From
		default:
			places[c] = math.MaxInt
		}
	}
	slices.SortStableFunc(attributes, func(a, b *crossing) int { return cmp.Compare(places[a], places[b]) })
}

func (s *sheet) add(row report.TranslationRow, k kind) {
	s.rows, s.kinds, s.seen[k] = append(s.rows, row), append(s.kinds, k), true
}

func (s *sheet) addCrossing(c *crossing, depth int, k kind) {
	row := c.TranslationRow
	row.Depth, row.Link = depth, s.link(c.of)
	if !c.isPlain() {
		if k = c.kind(); s.seen[k] {
			row.Note = "" // Once is enough.
		}
	}
	p := c.of
	if p != nil && !c.inJSON && (!isElement(p) || c.isKey) {
		row.Attribute, row.Property = c.names()
	}
	if len(c.children) == 0 {
		row.Configured, row.Sent = c.values()
		s.add(row, k)
		return
	}
	closing := report.TranslationRow{Depth: depth, Link: row.Link}
	brackets := "{}"
	if _, isArray := c.sent.([]any); isArray || !p.Sent && values.IsArray(p.Value) {
		brackets = "[]"
	}
	if row.Configured, closing.Configured = brackets[:1], brackets[1:]; p.Sent {
		row.Sent, closing.Sent = row.Configured, closing.Configured
	}
	if p.Shape.JSON && !c.inJSON {
		row.Configured, closing.Configured = "jsonencode("+row.Configured, closing.Configured+")"
	}
	s.add(row, k)
	s.addChildren(c, depth+1, k)
	s.add(closing, k)
}

// names returns the attribute or map key on each side that has it.
func (c *crossing) names() (attribute, property string) {
	p := c.of
	if !p.Configured.IsNull() {
		attribute = hclKey(values.Name(p.Path[len(p.Path)-1]))
	}
	if p.Sent {
		property = jsonv.Compact(p.Pointer[len(p.Pointer)-1])
	}
	return attribute, property
}

// values writes a value with no rows inside it on each side that has it.
func (c *crossing) values() (configured, sent string) {
	switch p := c.of; {
	case p == nil:
		return c.Configured, ""
	case c.inJSON:
		return jsonv.Brief(c.sent), jsonv.Brief(c.sent)
	case !p.Configured.IsNull():
		configured = values.Brief(p.Configured)
	}
	if c.of.Sent {
		sent = jsonv.Brief(c.sent)
	}
	return configured, sent
}
