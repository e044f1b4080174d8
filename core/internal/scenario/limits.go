package scenario

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/source"
)

const (
	kB = 1000
	mB = 1000 * kB
)

// MaxFile bounds the size of a scenario file, in bytes.
const MaxFile = 64 * mB

// maxValues bounds a document other than a schema. Time and memory follow values, not bytes.
const maxValues = 100_000

const keepLess = "Keep only the part that shows the fault."

// sizeLimit returns how many bytes a field may hold. AWS's largest schema has a third of a megabyte,
// and Cloud Control takes no document over 262,144 characters.
func sizeLimit(field string) int {
	switch {
	case isName(field):
		return 4 * kB
	case field == "config" || field == "before":
		return 1 << 20
	case field == "schema":
		return 4 * mB
	case field == "providerSchema":
		return 32 * mB // It may be a whole provider's.
	}
	return 2 * mB
}

// isName reports whether a field holds one short line.
func isName(field string) bool {
	return slices.Contains([]string{"sdk", "client", "release", "catalog", "type", "resource", "identifier", "root"}, field)
}

// countValues counts without parsing. An empty array or object counts twice.
func countValues(document string) int {
	count, inString := 1, false
	for i := 0; i < len(document); i++ {
		switch c := document[i]; {
		case c == '\\':
			i++
		case c == '"':
			inString = !inString
		case !inString && (c == ',' || c == '[' || c == '{'):
			count++
		}
	}
	return count
}

// Clean checks the size limits and removes what saving and pasting add to text. A blank field
// becomes absent.
func (s Scenario) Clean() (Scenario, *source.Problem) {
	for _, f := range s.Fields() {
		if limit := sizeLimit(f.Name); len(*f.Text) > limit {
			return s, atStart(f.Name, TooLarge("`"+f.Name+"`", limit))
		}
		*f.Text = source.Clean(*f.Text)
		if f.JSON && !f.IsSchema() && countValues(*f.Text) > maxValues {
			return s, atStart(f.Name, &source.Problem{
				Message:    fmt.Sprintf("`%s` holds more than the limit of %d,000 values.", f.Name, maxValues/1000),
				Suggestion: keepLess,
			})
		}
		if trimmed := strings.TrimSpace(*f.Text); trimmed == "" || isName(f.Name) {
			*f.Text = trimmed
		}
	}
	for _, d := range s.Directories() {
		var problem *source.Problem
		if *d.Files, problem = d.Files.clean(d.Name); problem != nil {
			return s, problem
		}
	}
	if problem := s.checkMarks(); problem != nil {
		return s, problem
	}
	if s.Client != "" && s.Client != AWSCLI && s.Client != Pulumi {
		return s, atStart("client", &source.Problem{
			Message:    fmt.Sprintf("There is no client named %q.", s.Client),
			Suggestion: "Use `aws-cli` or `pulumi`, or leave `client` out for Terraform.",
		})
	}
	switch s.SDK = strings.ToLower(s.SDK); s.SDK {
	case "", Framework, SDKv2, SDKv1:
		return s, nil
	}
	return s, atStart("sdk", &source.Problem{
		Message:    fmt.Sprintf("There is no SDK named %q.", s.SDK),
		Suggestion: "Use `framework`, `sdkv2` or `sdkv1`, or leave `sdk` out for awscc.",
	})
}

// TooLarge is the refusal of an input that has more than limit bytes.
func TooLarge(what string, limit int) *source.Problem {
	size := fmt.Sprintf("%d kB", limit/kB)
	if limit >= mB {
		size = fmt.Sprintf("%d MB", limit/mB)
	}
	return &source.Problem{
		Message:    fmt.Sprintf("%s is larger than the limit of %s.", what, size),
		Suggestion: keepLess,
	}
}

func atStart(field string, p *source.Problem) *source.Problem {
	p.Range = &source.Range{Input: field, Line: 1, Column: 1}
	return p
}
