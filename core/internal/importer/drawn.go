package importer

import (
	"regexp"
	"strings"
)

var (
	planHeading = regexp.MustCompile(`^# (\S.*?) (?:\(deposed object \w+\) )?(will be [\w -]+?|must be replaced|is tainted, so .*|has (?:changed|been deleted|moved to .*))(?:, as requested| due to .*)?$`)
	planOpening = regexp.MustCompile(`^(?:[~+]|-/\+|\+/-) resource "([\w-]+)" "([\w-]+)" \{`)
)

// drawnChange is one resource of the plan as Terraform draws it.
type drawnChange struct {
	address string
	lines   []string
	// indent is where its opening line's word resource starts, or -1 before that line.
	indent   int
	interest interest
	// skipped is true for what is no create or update: a destroy, a read, or drift.
	skipped bool
}

// planReader cuts a drawn plan into its resources.
type planReader struct {
	found []*drawnChange
	open  *drawnChange
}

func isPlanLine(trimmed string) bool {
	return hasAnyPrefix(trimmed, "Terraform will perform the following", "OpenTofu will perform the following") ||
		hasAnyPrefix(trimmed, "~", "+", "-", "!") && planOpening.MatchString(strings.TrimSpace(signInPlace(trimmed)))
}

// signInPlace undoes what a pull request's bot does to have a plan coloured as a diff: it moves each
// sign to the first column, and may write ! for ~.
func signInPlace(line string) string {
	if !hasAnyPrefix(line, "+  ", "-  ", "~  ", "!  ") {
		return line
	}
	content := strings.TrimLeft(line[1:], " ")
	return line[2:len(line)-len(content)] + strings.Replace(line[:1], "!", "~", 1) + " " + content
}

// read takes a line, and reports whether it belongs to a resource of a plan.
func (r *planReader) read(line string) bool {
	line = signInPlace(line)
	trimmed := strings.TrimSpace(line)
	indent := len(line) - len(strings.TrimLeft(line, " "))
	if strings.HasPrefix(trimmed, "# ") && (r.open == nil || r.open.indent < 0 || indent < r.open.indent) {
		if m := planHeading.FindStringSubmatch(trimmed); m != nil {
			r.open = &drawnChange{address: m[1], lines: []string{line}, indent: -1, skipped: strings.HasPrefix(m[2], "has ")}
			return true
		}
	}
	if m := planOpening.FindStringSubmatch(trimmed); m != nil {
		if r.open == nil || r.open.indent >= 0 {
			r.open = &drawnChange{address: m[1] + "." + m[2]}
		}
		if r.open.indent, r.open.interest = strings.Index(line, "resource"), updated; strings.HasPrefix(trimmed, "+ ") {
			r.open.interest = created
		}
		if !r.open.skipped {
			r.found = append(r.found, r.open)
		}
	} else if r.open == nil {
		return false
	} else if r.open.indent < 0 && !strings.HasPrefix(trimmed, "#") || hasAnyPrefix(line, "Plan: ", "Error: ", "╷", "│") {
		r.open = nil
		return false
	}
	r.open.lines = append(r.open.lines, line)
	// A paste often loses the indentation of its first line, so no brace closes less deep than a whole plan's.
	const depth = 4
	if trimmed == "}" && indent <= max(r.open.indent, depth) && r.open.isBalanced() {
		r.open = nil
	}
	return true
}

// isBalanced tells the resource's own brace from a block's in a plan that has lost its indentation.
func (c *drawnChange) isBalanced() bool {
	if len(c.lines) > 1 && strings.HasPrefix(c.lines[len(c.lines)-2], "      ") {
		return true
	}
	text := strings.Join(c.lines, "\n")
	return strings.Count(text, "{") <= strings.Count(text, "}")
}

func (r *planReader) addTo(e *evidence) {
	for _, c := range r.found {
		text := strings.TrimRight(strings.Join(c.lines, "\n"), " \n") + "\n"
		s := &sighting{identity: identity{address: c.address, kind: typeOfAddress(c.address)}, interest: c.interest, values: text}
		s.add(e.part("The plan as Terraform draws it", fieldLoggedPlan, stated, fixed(text)))
		e.sightings = append(e.sightings, s)
	}
}
