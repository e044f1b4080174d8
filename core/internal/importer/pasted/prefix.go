package pasted

import (
	"regexp"
	"slices"
	"strings"
)

const (
	// reach is how far into a line a prefix may go, and mostPrefixes how many one text may have.
	reach        = 240
	mostPrefixes = 64
	// mostLayers bounds prefixes inside prefixes, as when CI runs Terragrunt.
	mostLayers = 3
)

// Strip removes the prefixes that lines share. It knows no CI system. It knows how the lines of
// Terraform and the other tools begin, and takes what stands before such a beginning for a prefix if
// the next line has it too, with any numbers in it. That prefix then goes from every line that has it.
func Strip(text string) string {
	for range mostLayers {
		if isWholeDocument(text) {
			break
		}
		prefixes := findPrefixes(text)
		if prefixes == nil {
			break
		}
		var b strings.Builder
		b.Grow(len(text))
		for line := range strings.Lines(text) {
			rest, _ := cutAny(prefixes, line)
			b.WriteString(rest)
		}
		text = b.String()
	}
	return text
}

// isWholeDocument reports whether text is HCL or JSON from end to end. Lines in its strings may look
// like anything.
func isWholeDocument(text string) bool {
	if trimmed := strings.TrimRight(text, " \t\n"); !strings.HasSuffix(trimmed, "\n}") && !strings.HasSuffix(trimmed, "\n]") {
		return false
	}
	for line := range strings.Lines(text) {
		if line = strings.TrimRight(line, " \t\n"); line != "" && line[0] != '#' && line[0] != '/' {
			at := blockStart.FindStringIndex(line)
			return line == "{" || line == "[" || at != nil && at[0] == 0
		}
	}
	return false
}

// prefix is a sample of one, and the white space that follows it.
type prefix struct{ text, gap string }

// cut takes the prefix off a line. Numbers may differ, and so may the spaces that pad them.
func (p prefix) cut(line string) (rest string, ok bool) {
	i, j := 0, 0
	for i < len(p.text) {
		switch c := p.text[i]; {
		case c == ' ':
			i, j = skip(p.text, i, isSpace), skip(line, j, isSpace)
		case isDigit(c):
			if j = skip(line, j, isSpace); j == len(line) || !isDigit(line[j]) {
				return line, false
			}
			i, j = skip(p.text, i, isDigit), skip(line, j, isDigit)
		case j < len(line) && line[j] == c:
			i, j = i+1, j+1
		default:
			return line, false
		}
	}
	if rest, ok = strings.CutPrefix(line[j:], p.gap); ok {
		return rest, true
	}
	if strings.TrimSpace(line[j:]) == "" {
		return strings.TrimLeft(line[j:], " \t"), true
	}
	return line, false
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
func isSpace(c byte) bool { return c == ' ' }

func skip(text string, at int, is func(byte) bool) int {
	for at < len(text) && is(text[at]) {
		at++
	}
	return at
}

func cutAny(prefixes []prefix, line string) (string, bool) {
	line = strings.TrimPrefix(line, "\ufeff") // Logs that are joined keep the mark of each.
	for _, p := range prefixes {
		if rest, ok := p.cut(line); ok {
			return rest, true
		}
	}
	return line, false
}

// findPrefixes looks at all of a small text, and at the ends and a sample of a large one.
func findPrefixes(text string) []prefix {
	const every = 97
	var found []prefix
	previous, number := "", 0
	for rest := text; rest != "" && len(found) < mostPrefixes; number++ {
		var line string
		line, rest, _ = strings.Cut(rest, "\n")
		if len(rest) < sampled || len(text)-len(rest) < sampled || number%every == 0 {
			if _, known := cutAny(found, line); !known {
				next, _, _ := strings.Cut(rest, "\n")
				if p, ok := prefixOf(previous, line, next); ok {
					found = append(found, p)
				}
			}
		}
		previous = line
	}
	slices.SortStableFunc(found, func(a, b prefix) int { return len(b.text) - len(a.text) })
	return found
}

func prefixOf(previous, line, next string) (prefix, bool) {
	at := lineStart(line)
	if at <= 0 {
		return prefix{}, false
	}
	p := prefix{text: strings.TrimRight(line[:at], " \t")}
	p.gap = line[len(p.text):at]
	// These are part of a format: a string, an argument, a comment, a plan's sign, a log's bar.
	if strings.ContainsAny(p.text, `"{│`) || strings.HasSuffix(p.text, "=") || strings.HasSuffix(p.text, "(") || strings.Trim(p.text, " \t#/+-~!|*") == "" {
		return p, false
	}
	after, shared := p.cut(next)
	switch start := line[at:]; {
	case start == "{" || start == "[":
		return p, shared && (strings.HasPrefix(strings.TrimSpace(after), `"`) || strings.TrimSpace(after) == "{")
	case start[0] == '{' || start[0] == '[':
		_, sharedAbove := p.cut(previous)
		return p, shared || sharedAbove || strings.HasPrefix(start, `{"format_version"`) || strings.TrimSpace(previous+next) == "" && p.gap != ""
	}
	return p, shared
}

// lineStarts are the ways in which a line of Terraform, Pulumi or the AWS CLI is known to begin. The
// odd ones are Terraform's bar as consoles misread it.
var lineStarts = []string{
	"╷", "│ Error: ", "│ Warning: ", "Γöé Error: ", "â”‚ Error: ", "Error: ", "When applying changes to ",
	"Terraform v", "OpenTofu v", "Initializing ", "Terraform used the selected", "OpenTofu used the selected",
	"Terraform will perform", "OpenTofu will perform", "Diagnostics:", "An error occurred (", `{"`, `[{"`,
}

var (
	blockStart = regexp.MustCompile(`(?:^|\s)((?:resource|data) "[\w-]+" "[\w-]+"|(?:variable|provider|module) "[^" ]+"|terraform|locals) \{`)
	// addressStart finds the lines that begin with a resource: its progress, or its place in a plan.
	addressStart = regexp.MustCompile(`(?:^|\s)(\S+: (?:Refreshing state|Creating|Modifying)\.\.\.|  # \S+ (?:will be|must be|is tainted))`)
)

// lineStart returns where the tool's own line begins in a line, or -1.
func lineStart(line string) int {
	head, first := line[:min(len(line), reach)], -1
	note := func(at int) {
		if at >= 0 && (first < 0 || at < first) {
			first = at
		}
	}
	if note(entryStart(line)); first == 0 {
		return 0
	}
	for _, start := range lineStarts {
		note(strings.Index(head, start))
	}
	if strings.Contains(head, "...") || strings.Contains(head, "  # ") {
		if at := addressStart.FindStringSubmatchIndex(head); at != nil {
			note(at[2])
		}
	}
	if strings.Contains(head, " {") {
		if at := blockStart.FindStringSubmatchIndex(head); at != nil {
			note(at[2])
		}
	}
	if first < 0 && (strings.HasSuffix(line, "{") || strings.HasSuffix(line, "[")) {
		note(len(line) - 1)
	}
	return first
}
