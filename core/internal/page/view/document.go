package view

import (
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform/plan"
)

// valueSection shows v as JSON, with a mark on each part that has a link. Null attributes are left out.
func valueSection(title, text string, v cty.Value, link func(cty.Path) string) report.Section {
	keys := map[string]string{}
	var convert func(at jsonv.Path, path cty.Path, v cty.Value) any
	convert = func(at jsonv.Path, path cty.Path, v cty.Value) any {
		if len(path) > 0 {
			if key := link(path); key != "" {
				keys[at.String()] = key
			}
		}
		switch t := v.Type(); {
		case !v.IsKnown():
			return values.Text(v)
		case v.IsNull() || t.IsPrimitiveType():
			return values.ToJSON(v)
		case t.IsObjectType() || t.IsMapType():
			members := map[string]any{}
			values.Each(v, func(step cty.PathStep, member cty.Value) {
				if name := values.Name(step); !member.IsNull() || t.IsMapType() {
					members[name] = convert(at.Child(name), values.Extend(path, step), member)
				}
			})
			return members
		}
		elements := []any{}
		values.Each(v, func(step cty.PathStep, element cty.Value) {
			elements = append(elements, convert(at.Child(strconv.Itoa(len(elements))), values.Extend(path, step), element))
		})
		return elements
	}
	converted, marks := convert(nil, nil, v), func(at jsonv.Path) string { return keys[at.String()] }
	if len(keys) == 0 {
		marks = nil
	}
	return report.Section{Title: title, Text: text, Document: jsonDocument(converted, marks)}
}

// planDocument marks the line on which each of the resource's own attributes and blocks starts.
func planDocument(text string, c *plan.Change, link func(cty.Path) string) *report.Document {
	if text == "" {
		return nil
	}
	const symbolAt, nameAt = 6, 8
	document := &report.Document{Format: "plan", Text: text}
	offset := 0
	for line := range strings.Lines(text) {
		width := len(utf16.Encode([]rune(line)))
		if len(line) > nameAt && strings.TrimSpace(line[:symbolAt]) == "" {
			if name, _, _ := strings.Cut(line[nameAt:], " "); c.Planned.Type().HasAttribute(name) {
				if key := link(cty.GetAttrPath(name)); key != "" {
					document.Marks = append(document.Marks, source.Mark{From: offset + nameAt, To: offset + width - 1, Link: key})
				}
			}
		}
		offset += width
	}
	return document
}

// jsonDocument marks each value for which link, which may be nil, returns a key.
func jsonDocument(v any, link func(jsonv.Path) string) *report.Document {
	text, marks := jsonv.Marked(v, link)
	return &report.Document{Format: "json", Text: text, Marks: marks}
}
