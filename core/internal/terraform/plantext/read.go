package plantext

import (
	"encoding/json"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/terraform"
)

// Drawn is one resource's change, read from a plan as Terraform or OpenTofu drew it.
type Drawn struct {
	// Address has no type where the text starts below the resource's heading.
	Address terraform.Address
	// Action is create also for a replacement that no value causes, such as that of a tainted resource.
	Action terraform.Action
	root   *node
}

// node is one value as it is drawn.
type node struct {
	form   form
	action action
	// name is the attribute name, block type or map key that leads here, and label a block's.
	name, label string
	block       bool
	// value is a scalar's, a heredoc's old and new text, or the count of what is hidden.
	value    any
	children []*node
	// becomes is the value after the arrow, if there is one.
	becomes *node
	forces  bool
}

type form int

const (
	scalarForm form = iota
	unknownForm
	sensitiveForm
	objectForm
	listForm
	// jsonForm has the document as its only child.
	jsonForm
	heredocForm
	hiddenForm
)

var (
	heading = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^# (\S.*?) (will be (?:created|updated|replaced|destroyed|read)|must be replaced|is tainted|has changed|has been)`)
	})
	opening = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\S*) *resource "([^"]+)" "([^"]+)" \{`) })
	hiding  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^# \((\d+) unchanged \w+ hidden\)`) })
	// member is a name and what follows it: an equals sign, or a block's label and brace.
	member = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^([\pL\pN_-]+|"(?:[^"\\]|\\.)*") *(?:= *|("(?:[^"\\]|\\.)*" )?(\{|\(known after apply\)))`)
	})
	bareWord = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:null|true|false|-?\d+(?:\.\d+)?(?:[eE][+-]?\d{1,3})?)`)
	})
)

// Read reads the change to the resource at address, or else the first change in a plan. The text may
// have lost its indentation or its end, or start among the attributes.
func Read(text *source.Text, address string) (*Drawn, *source.Problem) {
	r := &reader{text: text, lines: strings.Split(text.Body, "\n")}
	d, start := r.find(address)
	r.next = start
	d.root = &node{form: objectForm, action: changed}
	r.members(d.root, 0)
	switch {
	case r.problem != nil:
		return nil, r.problem
	case len(d.root.children) == 0:
		return nil, text.Problem(0, 0, "`"+text.Input+"` shows no change to a resource.",
			"Paste the plan from the line that ends in `will be updated in-place` or `must be replaced`.")
	case d.Action == "" && d.root.anyForces():
		d.Action = terraform.ActionReplace
	case d.Action == "":
		d.Action = terraform.ActionUpdate
	}
	return d, nil
}

type reader struct {
	text  *source.Text
	lines []string
	// next is the line to read, and rest what is left of the one before it.
	next    int
	rest    string
	problem *source.Problem
}

// find returns the change's heading, and the line at which its attributes start.
func (r *reader) find(address string) (first *Drawn, start int) {
	var heard []string
	for i, line := range r.lines {
		line = strings.TrimSpace(line)
		if m := heading().FindStringSubmatch(line); m != nil {
			heard = m
		}
		m := opening().FindStringSubmatch(line)
		if m == nil {
			continue
		}
		d := &Drawn{Address: terraform.Address{Type: m[2], Name: m[3]}}
		d.Action = map[string]terraform.Action{"+": terraform.ActionCreate, "-/+": terraform.ActionReplace, "+/-": terraform.ActionReplace}[m[1]]
		fate := ""
		if heard != nil {
			if whole, ok := terraform.ParseAddress(heard[1]); ok {
				d.Address = whole
			}
			fate, heard = heard[2], nil
		}
		switch {
		case m[1] == "-" || strings.HasPrefix(fate, "has "):
			if first == nil {
				start = len(r.lines)
			}
			continue
		case fate == "is tainted" || fate == "will be replaced":
			d.Action = terraform.ActionCreate
		}
		if d.Address.String() == address {
			return d, i + 1
		} else if first == nil {
			first, start = d, i+1
		}
	}
	if first == nil {
		first = &Drawn{}
	}
	return first, start
}

func (r *reader) fail(message string) {
	if r.problem == nil {
		from := len(strings.Join(r.lines[:r.next], "\n")) - len(r.lines[r.next-1])
		r.problem = r.text.Problem(from, from+len(r.lines[r.next-1]), message, "Paste the plan as it was printed, with no line broken in two.")
	}
	r.next, r.rest = len(r.lines), ""
}

// line moves to the next line that holds something, and returns its symbol.
func (r *reader) line() (a action, ok bool) {
	for r.next < len(r.lines) {
		r.rest = strings.TrimSpace(r.lines[r.next])
		r.next++
		switch {
		case strings.HasPrefix(r.rest, "Plan: "):
			r.next = len(r.lines)
		// People type dots for what they cut out.
		case strings.Trim(r.rest, ".…") == "", strings.HasPrefix(r.rest, "#") && !hiding().MatchString(r.rest):
		case len(r.rest) > 1 && r.rest[1] == ' ' && strings.ContainsAny(r.rest[:1], "+-~"):
			a, r.rest = action(r.rest[0]), strings.TrimSpace(r.rest[1:])
			return a, true
		default:
			return kept, true
		}
	}
	r.rest = ""
	return kept, false
}

func (r *reader) take(prefix string) bool {
	rest, ok := strings.CutPrefix(r.rest, prefix)
	r.rest = strings.TrimLeft(rest, " ")
	return ok
}

// members reads the lines of a container, up to and including its closing bracket.
func (r *reader) members(parent *node, depth int) {
	for {
		a, ok := r.line()
		if !ok || r.take("}") || r.take("]") || r.take(")") {
			return
		}
		n := &node{action: a}
		if a == kept && (parent.action == added || parent.action == removed) {
			n.action = parent.action
		}
		if m := hiding().FindStringSubmatch(r.rest); m != nil {
			count, _ := strconv.Atoi(m[1]) // A count that is too large fits no list either way.
			parent.children = append(parent.children, &node{form: hiddenForm, action: kept, value: count})
			continue
		}
		if parent.form == objectForm {
			m := member().FindStringSubmatch(r.rest)
			if m == nil {
				r.fail("This line of the plan is no attribute.")
				return
			}
			n.name, n.label, n.block = unquoted(m[1]), unquoted(strings.TrimSpace(m[2])), m[3] != ""
			r.rest = r.rest[len(m[0])-len(m[3]):]
		}
		r.change(n, depth+1)
		parent.children = append(parent.children, n)
	}
}

func unquoted(text string) string {
	if inner, err := strconv.Unquote(text); err == nil {
		return inner
	}
	return text
}

// change reads a value, and what it becomes.
func (r *reader) change(n *node, depth int) {
	if depth > jsonv.MaxDepth {
		r.fail("The plan nests too deeply.")
		return
	}
	r.value(n, depth)
	if r.remark(n); r.take("->") {
		n.becomes = &node{action: added}
		r.value(n.becomes, depth)
		n.forces = n.forces || n.becomes.forces
	}
	r.take(",")
	r.remark(n)
}

func (r *reader) remark(n *node) {
	if strings.HasPrefix(r.rest, "#") {
		n.forces, r.rest = n.forces || strings.Contains(r.rest, "replacement"), ""
	}
}

func (r *reader) value(n *node, depth int) {
	switch {
	case r.take("(known after apply)"):
		n.form = unknownForm
	case r.take("(sensitive value)"), r.take("(sensitive)"), r.take("(write-only attribute)"):
		n.form = sensitiveForm
	case r.take("{"):
		r.container(n, objectForm, "}", depth)
	case r.take("["):
		r.container(n, listForm, "]", depth)
	case r.take("jsonencode("):
		r.document(n, depth)
	case r.take("<<-EOT"), r.take("<<~EOT"):
		r.heredoc(n)
	case strings.HasPrefix(r.rest, `"`):
		quoted, err := strconv.QuotedPrefix(r.rest)
		if err != nil {
			r.fail("A string of the plan does not end on its line.")
		}
		n.value = unquoted(quoted)
		r.take(quoted)
	default:
		word := bareWord().FindString(r.rest)
		if r.take(word); word == "" {
			r.fail("This line of the plan has no value that Terraform draws.")
		} else if word == "true" || word == "false" {
			n.value = word == "true"
		} else if word != "null" {
			n.value = json.Number(word)
		}
	}
}

func (r *reader) container(n *node, f form, closing string, depth int) {
	if n.form = f; !r.take(closing) {
		r.remark(n)
		r.members(n, depth)
	}
}

func (r *reader) document(n *node, depth int) {
	if r.remark(n); r.rest == "" {
		n.form = jsonForm
		r.members(n, depth)
	} else {
		n.form, n.children = jsonForm, []*node{{action: n.action}}
		r.change(n.children[0], depth+1)
		r.take(")")
	}
	if len(n.children) != 1 {
		r.fail("A `jsonencode` of the plan does not hold one document.")
		return
	}
	n.forces = n.forces || n.children[0].forces
}

// heredoc is the one place where indentation counts: a symbol stands two columns right of the closing word.
func (r *reader) heredoc(n *node) {
	r.remark(n)
	end := r.next
	for end < len(r.lines) && !isHeredocEnd(strings.TrimSpace(r.lines[end])) {
		end++
	}
	if end == len(r.lines) {
		r.fail("A text of the plan has no closing `EOT`.")
		return
	}
	column := strings.Index(r.lines[end], "EOT") + 2
	var sides [2][]string
	for _, line := range r.lines[r.next:end] {
		symbol, text := kept, ""
		if column < len(line) {
			symbol, text = action(line[column]), line[min(column+2, len(line)):]
		}
		if symbol != added {
			sides[0] = append(sides[0], text)
		}
		if symbol != removed {
			sides[1] = append(sides[1], text)
		}
	}
	n.form, n.value = heredocForm, [2]string{strings.Join(sides[0], "\n"), strings.Join(sides[1], "\n")}
	r.next, r.rest = end+1, strings.TrimSpace(r.lines[end][column+1:])
}

func isHeredocEnd(line string) bool {
	return line == "EOT" || line == "EOT," || strings.HasPrefix(line, "EOT -> ")
}

func (n *node) anyForces() bool {
	for _, child := range n.children {
		if child.anyForces() {
			return true
		}
	}
	return n.forces
}
