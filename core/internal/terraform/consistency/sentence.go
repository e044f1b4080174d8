package consistency

import (
	"regexp"
	"slices"
	"strings"
)

// The words around the sentence that tells one error of a provider's from another.
var (
	openings = regexp.MustCompile(`unexpected\s+new\s+value:|still\s+indicated\s+an\s+unknown\s+value\s+for|unexpectedly\s+returned\s+no\s+resource\s+state`)
	closings = regexp.MustCompile(`This\s+is\s+a\s+bug\s+in\s+the|All\s+values\s+must\s+be\s+known|This\s+is\s+always\s+an\s+issue|\n\n|` +
		`(?:Error: )?(?:Provider (?:produced|returned) in|Missing Resource State|When applying changes to|After the apply operation|The Terraform Provider)`)
)

// Sentences returns what each error in a text says about an apply's result, from the words that tell
// its kind to its end. Texts that differ only in the resource's address, in the provider's or in
// wrapping give the same sentences.
func Sentences(text string) []string {
	var all []string
	starts := openings.FindAllStringIndex(text, -1)
	for i, at := range starts {
		rest := text[at[1]:]
		if i+1 < len(starts) {
			rest = text[at[1]:starts[i+1][0]]
		}
		if end := closings.FindStringIndex(rest); end != nil {
			rest = rest[:end[0]]
		}
		opening := strings.Join(strings.Fields(text[at[0]:at[1]]), " ")
		if strings.HasPrefix(opening, "still") {
			rest = resourceAddress.ReplaceAllString(rest, " ")
		}
		all = append(all, opening+strings.TrimRight(strings.ReplaceAll(rest, "\n", " "), ". "))
	}
	return all
}

var resourceAddress = regexp.MustCompile(`^\s*(?:module\.[\w-]+(?:\[(?:\d+|"[^"]*")\])?\.)*[\w-]+\.[\w-]+(?:\[(?:\d+|"[^"]*")\])?`)

// variable is what versions of Terraform print differently for the same values.
var variable = regexp.MustCompile(`\s|\.RefineNotNull\(\)|\.Refine\(\).*?\.NewValue\(\)|\.Mark\([^)]*\)|, but have \w+|(?i:root (?:object|resource))`)

// Covers reports whether each of the wanted sentences is among those given.
func Covers(given, wanted []string) bool {
	has := map[string]bool{}
	for _, sentence := range given {
		has[variable.ReplaceAllString(sentence, "")] = true
	}
	return !slices.ContainsFunc(wanted, func(sentence string) bool { return !has[variable.ReplaceAllString(sentence, "")] })
}
