package service

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/report"
)

// describe turns a run into steps. A miss makes a step wrong only where it left damage.
func (r *run) describe(damage []report.Difference) []report.Step {
	harm := damagedBy(damage)
	steps := make([]report.Step, len(r.moves))
	for i, m := range r.moves {
		if r.failure >= 0 && i > r.failure {
			steps[i] = report.Step{
				Operation: m.op, Status: report.StepSkipped,
				Summary: fmt.Sprintf("Never runs: Cloud Control rejects the whole patch at operation %d.", r.failure+1),
			}
			continue
		}
		steps[i] = m.describe(harm.touches(m))
	}
	return steps
}

func (m *move) describe(harmful bool) report.Step {
	step := report.Step{Operation: m.op, Status: report.StepOK, Note: m.note, Changes: m.changes}
	p, missed := m.telling()
	if p != nil {
		step.Meant, step.Hit = p.element(p.meant, p.meantIndex), p.element(p.hit, p.index)
	}
	switch {
	case m.err != "":
		step.Status, step.Error, step.Changes = report.StepFailed, m.err, nil
		step.Summary = "Fails: " + m.why + "."
		if missed {
			step.Miss = p.miss()
			step.Summary = fmt.Sprintf("Fails: %s; it meant %s, %s.", m.why, code(step.Meant.Label), p.whereabouts())
		}
	case missed && harmful:
		step.Status, step.Miss = report.StepWrong, p.miss()
		step.Summary = fmt.Sprintf("%s, but meant %s, %s.", m.action(p), code(step.Meant.Label), p.whereabouts())
	case missed:
		step.Summary = fmt.Sprintf("%s; it meant %s, but the array comes out the same.", m.action(p), code(step.Meant.Label))
	default:
		step.Summary = m.action(p) + "."
		step.Meant = step.Hit
	}
	return step
}

// telling returns the first pass that missed, or else the innermost one, or nil.
func (m *move) telling() (p *pass, missed bool) {
	for i := range m.passes {
		if p = &m.passes[i]; p.meant != p.hit && !p.twins {
			return p, true
		}
	}
	return p, false
}

// miss blames a shift whenever an earlier operation changed what stands at the index, since that
// goes wrong in any order.
func (p *pass) miss() string {
	initial, _ := p.array.initial.([]any)
	if p.index < len(initial) && (p.hit == nil || p.hit.origin != p.index) {
		return report.MissShift
	}
	return report.MissOrder
}

func (p *pass) whereabouts() string {
	switch {
	case p.meant.origin < 0:
		return "which the live array does not hold"
	case p.meantIndex < 0:
		return "which an earlier operation already took away"
	case p.meant.origin == p.index:
		return fmt.Sprintf("which earlier operations shifted to index %d", p.meantIndex)
	case p.meant.origin == p.meantIndex:
		return fmt.Sprintf("which the live array holds at index %d", p.meantIndex)
	}
	return fmt.Sprintf("which the live array held at index %d and has now shifted to %d", p.meant.origin, p.meantIndex)
}

// action says what a move that applied did, as the start of a sentence.
func (m *move) action(p *pass) string {
	path := m.path.segments
	target := code(path.String())
	if len(path) == 0 {
		target = "the whole model"
	}
	if m.name == opMove || m.name == opCopy {
		verb := "Copies "
		if m.name == opMove {
			verb = "Moves "
		}
		return verb + m.from.target(p) + " to " + target
	}
	if p != nil {
		target = m.path.target(p)
	}
	if m.name == opTest {
		return "Confirms that " + target + " is as given"
	}
	if len(m.changes) == 0 {
		return "Does nothing: there is no " + target + " to remove"
	}
	switch change := m.changes[0]; {
	case change.Kind == "delete":
		return "Removes " + target
	case change.Kind == "insert":
		return fmt.Sprintf("Inserts %s at index %d of %s", code(label(change.Value, namingMember([]any{change.Value}))),
			change.Path[len(change.Path)-1], code(path[:len(path)-1].String()))
	case p != nil && len(path) == len(p.path)+1:
		return "Replaces " + target + " with " + briefly(change.Value)
	default:
		return "Sets " + target + " to " + briefly(change.Value)
	}
}

// target names what a pointer leads to, by the element that it passes through if there is one.
func (to pointer) target(p *pass) string {
	if p == nil || p.hit == nil || !to.segments.HasPrefix(p.path.Child(strconv.Itoa(p.index))) {
		return code(to.segments.String())
	}
	element := code(p.element(p.hit, p.index).Label)
	if rest := to.segments[len(p.path)+1:]; len(rest) > 0 {
		return code(strings.Join(rest, "/")) + " of " + element
	}
	return element
}

func briefly(v any) string {
	if elements, ok := v.([]any); ok && len(elements) > 3 {
		return "a list of " + prose.Count(len(elements), "element")
	}
	return code(jsonv.Brief(v))
}

func (p *pass) element(n *node, index int) *report.Element {
	if n == nil {
		return nil
	}
	a := p.array.array
	if !a.labelled {
		initial, _ := p.array.initial.([]any)
		a.labelled, a.labelMember = true, namingMember(initial)
	}
	if n.label == "" {
		n.label = label(n.initial, a.labelMember)
	}
	return &report.Element{Array: p.path.String(), Index: index, Label: n.label}
}

// namingMember returns the scalar member that best tells an array's elements apart, or "".
func namingMember(elements []any) string {
	if len(elements) == 0 {
		return ""
	}
	candidates := names(elements[0])
	slices.SortStableFunc(candidates, func(a, b string) int { return namingRank(a) - namingRank(b) })
	for _, name := range candidates {
		seen := map[string]bool{}
		for _, element := range elements {
			switch v := member(element, name).(type) {
			case absent, []any, map[string]any:
			default:
				seen[jsonv.Compact(v)] = true
			}
		}
		if len(seen) == len(elements) {
			return name
		}
	}
	return ""
}

// namingRank is below plainName for a member whose value can stand alone as a label.
func namingRank(name string) int {
	endings := []string{"key", "name", "id", "arn", "type"}
	name = strings.ToLower(name)
	if rank := slices.Index(endings[:plainName], name); rank >= 0 {
		return rank
	}
	if rank := slices.IndexFunc(endings, func(ending string) bool { return strings.HasSuffix(name, ending) }); rank >= 0 {
		return plainName + rank
	}
	return plainName + len(endings)
}

const plainName = 3

func label(v any, name string) string {
	prefix := ""
	if named := member(v, name); !isAbsent(named) {
		if v = named; namingRank(name) >= plainName {
			prefix = name + "="
		}
	}
	text := jsonv.Brief(v)
	if s, ok := v.(string); ok && s != "" {
		text = strings.TrimSuffix(text[1:], `"`)
	}
	return prefix + text
}
