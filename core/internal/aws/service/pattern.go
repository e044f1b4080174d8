package service

import (
	"regexp"
	"strings"

	"github.com/dlclark/regexp2"
)

// pattern is one of a schema's regular expressions, which are Java's. It is compiled on first use.
// What cannot be compiled or decided counts as a match, so that ccplay never refuses a value for a
// reason of its own.
type pattern struct {
	text  string
	match func(string) bool
}

// String implements jsonschema.Regexp.
func (p *pattern) String() string { return p.text }

// MatchString implements jsonschema.Regexp.
func (p *pattern) MatchString(s string) bool {
	if p.match == nil {
		p.match = compilePattern(p.text)
	}
	// Java's $ also matches before a final line break, and every heredoc ends in one.
	line, broken := strings.CutSuffix(s, "\n")
	return p.match(s) || broken && p.match(line)
}

// compilePattern prefers Go's engine, which takes linear time. Lookarounds and large counts need
// the backtracking one.
func compilePattern(java string) func(string) bool {
	text, ok := FromJava(java)
	if ok {
		if linear, err := regexp.Compile(text); err == nil {
			return linear.MatchString
		}
		if backtracking, err := regexp2.Compile(text, regexp2.RE2); err == nil {
			return func(s string) bool {
				if worstCase(text, len(s)) > maxBacktracking {
					return true
				}
				matched, err := backtracking.MatchString(s)
				return matched || err != nil
			}
		}
	}
	return func(string) bool { return true }
}

// maxPattern bounds a pattern's length, and with it the depth of its groups.
const maxPattern = 4000

// FromJava respells the escapes that only Java has. ok is false for nested character classes, which
// both engines would accept with another meaning.
func FromJava(java string) (text string, ok bool) {
	var b strings.Builder
	inClass := false
	for rest := java; rest != ""; {
		token, size := rest[:1], 1
		switch {
		case rest[0] == '\\' && len(rest) > 1:
			token, size = escapeFromJava(rest, inClass)
		case inClass && (rest[0] == '[' || strings.HasPrefix(rest, "&&")):
			return "", false
		case rest[0] == '[' || rest[0] == ']':
			inClass = rest[0] == '['
		}
		b.WriteString(token)
		rest = rest[size:]
	}
	return b.String(), len(java) <= maxPattern
}

func escapeFromJava(rest string, inClass bool) (token string, size int) {
	class := func(members string, size int) (string, int) {
		if inClass {
			return members, size
		}
		return "[" + members + "]", size
	}
	switch rest[1] {
	case 'Z':
		return `\z`, 2
	case 'u':
		if len(rest) >= 6 {
			return `\x{` + rest[2:6] + `}`, 6
		}
	case 'p':
		name, _, _ := strings.Cut(strings.TrimPrefix(rest[2:], "{"), "}")
		switch name {
		case "Alnum", "Alpha", "ASCII", "Blank", "Cntrl", "Digit", "Graph", "Lower", "Print", "Punct", "Space", "Upper", "XDigit":
			return class("[:"+strings.ToLower(name)+":]", min(len(name)+4, len(rest)))
		}
	}
	return rest[:2], 2
}
