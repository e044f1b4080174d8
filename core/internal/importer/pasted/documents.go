package pasted

import "strings"

// Documents returns the JSON objects and arrays that start a line among other text, such as the
// command that printed them. They have matching brackets, and may be invalid otherwise.
func Documents(text string) []string {
	var found []string
	for text != "" {
		if opensDocument(text) {
			document := LeadingDocument(text)
			if document == "" {
				break // It never closes, so the rest lies inside it.
			}
			found, text = append(found, document), text[len(document):]
		}
		_, text, _ = strings.Cut(text, "\n")
	}
	return found
}

// opensDocument tells JSON from a line such as "[command]terraform show".
func opensDocument(text string) bool {
	if text[0] != '{' && text[0] != '[' {
		return false
	}
	inside := strings.TrimLeft(text[1:], " \t\n")
	return inside != "" && strings.ContainsRune(`"“{]}`, []rune(inside[:min(len(inside), 4)])[0])
}

// LeadingDocument returns the JSON object or array that text begins with, or "".
func LeadingDocument(text string) string {
	text = strings.TrimLeft(text, " ")
	depth, quoted := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case quoted && c == '\\':
			i++
		case c == '"' && depth > 0:
			quoted = !quoted
		case quoted:
		case c == '{' || c == '[':
			depth++
		case depth == 0:
			return ""
		case c == '}' || c == ']':
			if depth--; depth == 0 {
				return text[:i+1]
			}
		}
	}
	return ""
}
