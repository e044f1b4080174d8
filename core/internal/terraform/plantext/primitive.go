package plantext

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
)

func literal(v any) string {
	if text, ok := v.(string); ok {
		return strconv.Quote(text)
	}
	if isMissing(v) {
		return "null"
	}
	return fmt.Sprint(v)
}

// document returns the object or array that a string holds as JSON, or absent.
func document(v any) any {
	if text, _ := v.(string); strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[") {
		if decoded, ok := jsonv.Decode(text); ok {
			return decoded
		}
	}
	return absent{}
}

func isMultiline(v any) bool {
	text, _ := v.(string)
	return strings.Contains(text, "\n")
}

func (p *printer) primitive(d *diff, depth int, s style) {
	toNull, forces := d.suffixes(s)
	was, now := document(d.before), document(d.after)
	switch {
	case d.action == changed && isMissing(was) != isMissing(now):
		sides := []*diff{scope{}.value(d.before, absent{}), scope{}.value(absent{}, d.after)}
		p.value(&diff{shape: retypedShape, children: sides, replaces: d.replaces}, depth, s)
	case !isMissing(was) || !isMissing(now):
		p.json(d, scope{}.value(was, now), depth, s)
	case isMultiline(d.before) || isMultiline(d.after):
		p.put("<<-EOT", forces)
		p.lines(d, depth+1)
		p.line(depth, kept, "EOT", toNull)
	case d.action == changed:
		p.put(literal(d.before), " -> ", literal(d.after), forces)
	case d.action == removed:
		p.put(literal(d.before), toNull, forces)
	default:
		p.put(literal(d.after), forces)
	}
}

func (p *printer) lines(d *diff, depth int) {
	split := func(v any) (lines []any) {
		if text, ok := v.(string); ok {
			for line := range strings.SplitSeq(strings.TrimSpace(text), "\n") {
				lines = append(lines, line)
			}
		}
		return lines
	}
	was, now := split(d.before), split(d.after)
	for _, pair := range bySequence(was, now) {
		old, hasOld := at(was, pair.before).(string)
		current, hasCurrent := at(now, pair.after).(string)
		switch {
		case d.action == removed || hasOld && hasCurrent && old == current:
			p.line(depth, kept, old)
		case d.action == added:
			p.line(depth, kept, current)
		default:
			if hasOld {
				p.line(depth, removed, old)
			}
			if hasCurrent {
				p.line(depth, added, current)
			}
		}
	}
}

// json draws the string d, whose documents differ as contents does.
func (p *printer) json(d, contents *diff, depth int, s style) {
	toNull, forces := d.suffixes(s)
	inner, symbol, remark := style{showAll: s.showAll, bare: true}, kept, ""
	switch {
	case d.action != changed:
	case contents.action != kept:
		symbol = changed
	case d.replaces:
		inner.showAll, remark, forces = true, " # whitespace changes force replacement", ""
	default:
		inner.showAll, remark = true, " # whitespace changes"
	}
	p.put("jsonencode(")
	if len(contents.children) == 0 {
		p.value(contents, depth+1, inner)
		p.put(")", remark, forces)
		return
	}
	p.put(remark)
	p.line(depth+1, symbol)
	p.value(contents, depth+1, inner)
	p.put(forces)
	p.line(depth, kept, ")", toNull)
}
