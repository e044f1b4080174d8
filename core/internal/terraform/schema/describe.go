package schema

import (
	"regexp"
	"strings"
)

// TypeText names an attribute's type for people, such as "list of objects" or "JSON string".
func (a *Attribute) TypeText() string {
	switch {
	case a.JSON:
		return "JSON string"
	case a.Block && a.Nesting == Single:
		return "block"
	case a.Block:
		return string(a.Nesting) + " of blocks"
	case a.Type.IsCollectionType():
		kind, _, _ := strings.Cut(a.Type.FriendlyName(), " ")
		element, rest, _ := strings.Cut(a.Type.ElementType().FriendlyName(), " ")
		return strings.TrimSpace(kind + " of " + element + "s " + rest)
	}
	return a.Type.FriendlyName()
}

// Flags lists the attribute's flags as words.
func (a *Attribute) Flags() []string {
	var flags []string
	for _, f := range []struct {
		set  bool
		word string
	}{{a.Required, "required"}, {a.Optional, "optional"}, {a.Computed, "computed"}, {a.Sensitive, "sensitive"}} {
		if f.set {
			flags = append(flags, f.word)
		}
	}
	return flags
}

var markdownLink = regexp.MustCompile(`\[([^\]]*)\]\([^)]*\)`)

// Summary is the start of the description as a report's prose: AWS's are long, and in Markdown.
func (a *Attribute) Summary() string {
	const enough = 300
	text := a.Description
	if strings.Contains(text, "](") {
		text = markdownLink.ReplaceAllString(text, "$1")
	}
	words := strings.Fields(strings.ReplaceAll(text, "``", "`"))
	for i, word := range words {
		if word == "+" && strings.Contains(text, "\n") {
			words[i] = "•"
		}
	}
	text = strings.Join(words, " ")
	if end := strings.Index(text[min(enough, len(text)):], ". "); end >= 0 {
		return text[:enough+end+1]
	}
	return text
}
