package survey

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
)

// Secrets holds the strings that Terraform marks as sensitive, to keep them out of a CI log.
type Secrets []string

// Hidden stands in a secret's place, as it does in Terraform's own output.
const Hidden = "(sensitive value)"

const (
	// A string shorter than shortestSecret occurs by chance.
	shortestSecret = 4
	// A sentence may cut a value short after secretStart bytes.
	secretStart = 24
)

// With adds the strings in a JSON value.
func (s Secrets) With(v any) Secrets {
	s = slices.Clip(s)
	jsonv.Walk(v, func(_ jsonv.Path, v any) bool {
		if text, _ := v.(string); len(text) >= shortestSecret {
			s = append(s, text, strings.Trim(jsonv.Compact(text), `"`))
			// The provider sends a JSON string as the document that it holds.
			if document, ok := jsonv.Decode(text); ok && strings.ContainsAny(text[:1], "{[") {
				s = s.With(document)
			}
		}
		return true
	})
	return s
}

var pathStep = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|[^.\[\]]+`)

// Of adds what an instance's state and plan hold at their sensitive paths.
func (s Secrets) Of(in Instance) Secrets {
	if in.Scenario.Sensitive == "" {
		return s
	}
	state, _ := jsonv.Decode(string(in.Scenario.State))
	planned, _ := jsonv.Decode(string(in.Scenario.Planned))
	for _, marked := range in.Scenario.SensitiveAttributes() {
		path := jsonv.Path(pathStep.FindAllString(marked, -1))
		for i, step := range path {
			if key, err := strconv.Unquote(step); err == nil {
				path[i] = key
			}
		}
		before, _ := jsonv.Get(state, path)
		after, _ := jsonv.Get(planned, append(jsonv.Path{"after"}, path...))
		s = s.With(before).With(after)
	}
	return s
}

// Hide takes the secrets out of a text.
func (s Secrets) Hide(text string) string {
	for _, secret := range s {
		start := secret[:min(len(secret), secretStart)]
		var b strings.Builder
		for at := strings.Index(text, start); at >= 0; at = strings.Index(text, start) {
			n := len(start)
			for n < len(secret) && at+n < len(text) && text[at+n] == secret[n] {
				n++
			}
			b.WriteString(text[:at] + Hidden)
			text = text[at+n:]
		}
		text = b.String() + text
	}
	return text
}
