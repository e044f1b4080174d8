package eval

import "strings"

// IsTame reports whether text is sure to be within the limits, so that it need not be lexed to see.
// Lexing takes as long as parsing.
func IsTame(text string) bool {
	if len(text) > maxSource || strings.Contains(text, "/*") {
		return false
	}
	if len(text) <= preview {
		// With a template directive and a string around it, a bracket opens three levels at most.
		brackets := strings.Count(text, "{") + strings.Count(text, "(") + strings.Count(text, "[")
		if 3*brackets < maxNesting && hasFewOperators(text) {
			return true
		}
	}
	code, ok := withoutLiterals(text)
	return ok && isShallow(code) && hasFewOperators(code) && countWords(text) <= maxWords
}

// withoutLiterals puts a space for each string and comment. It reports false unless all are sure to
// be plain and on one line.
func withoutLiterals(text string) (string, bool) {
	if strings.ContainsAny(text, "$%\\\r") || strings.Contains(text, "<<") {
		return "", false
	}
	var code strings.Builder
	for i := 0; i < len(text); i++ {
		c := text[i]
		switch {
		case c == '"':
			length := strings.IndexAny(text[i+1:], "\"\n")
			if i += 1 + length; length < 0 || text[i] != '"' {
				return "", false
			}
			c = ' '
		case c == '#' || strings.HasPrefix(text[i:], "//"):
			comment, _, _ := strings.Cut(text[i:], "\n")
			i, c = i+len(comment), '\n'
		}
		code.WriteByte(c)
	}
	return code.String(), true
}

// isShallow reports whether the brackets of code match, and leave room for a string in the innermost.
func isShallow(code string) bool {
	var closers []byte
	for i := range len(code) {
		switch c := code[i]; c {
		case '{', '(', '[':
			if closers = append(closers, "})]"[strings.IndexByte("{([", c)]); len(closers) >= maxNesting {
				return false
			}
		case '}', ')', ']':
			if len(closers) == 0 || closers[len(closers)-1] != c {
				return false
			}
			closers = closers[:len(closers)-1]
		}
	}
	return true
}

// hasFewOperators counts every byte that could be one. It also requires short words and no exponent.
func hasFewOperators(text string) bool {
	operators, word := 0, 0
	for i := range len(text) {
		c, rest := text[i], text[i+1:]
		if word++; c == ' ' || c == '\n' {
			word = 0
		}
		switch c {
		case '[', '+', '-', '*', '/', '%', '!', '<', '>', '&', '|', '?', ':':
			operators++
		case '=':
			if strings.HasPrefix(rest, "=") {
				operators++
			}
		case 'e', 'E':
			if i > 0 && text[i-1] >= '.' && text[i-1] <= '9' && rest != "" && rest[0] >= '+' && rest[0] <= '9' {
				return false
			}
		}
		if word > maxName {
			return false
		}
	}
	return operators <= maxOperators
}
