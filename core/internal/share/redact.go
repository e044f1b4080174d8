package share

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/page/protocol"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/scenario/example"
)

// Redact replaces each of the values by its stand-in, in every field, and runs the result to see
// whether the findings are the same. A value need not be one that Secrets listed.
func Redact(s scenario.Scenario, chosen []string, env Env) *protocol.Rewrite {
	before := env.Run(s)
	sorted := slices.Sorted(slices.Values(chosen))
	secrets := slices.DeleteFunc(findSecrets(s, chosen, before, env), func(secret protocol.Secret) bool {
		_, wanted := slices.BinarySearch(sorted, secret.Value)
		return !wanted
	})
	if len(secrets) == 0 {
		return &protocol.Rewrite{Scenario: s, Faithful: true, Summary: "Nothing was replaced."}
	}
	search := newSearch(secrets)
	for _, field := range privateFields(&s) {
		*field.Text = replaceAll(*field.Text, search.in(field))
	}
	change := whatChanged(before, env.Run(s))
	summary := fmt.Sprintf("Replaced %s. ", prose.Count(len(secrets), "value"))
	return &protocol.Rewrite{Scenario: s, Faithful: change == "", Summary: summary + cmp.Or(change, "A rerun gives the same findings.")}
}

// whatChanged says how the outcome of a rerun differs, or returns "".
func whatChanged(before, after *report.Report) string {
	was, is := example.Outcome(before), example.Outcome(after)
	lost, gained := missingFrom(was.Findings, is.Findings), missingFrom(is.Findings, was.Findings)
	switch {
	case len(after.Problems) > 0 && len(before.Problems) == 0:
		return "The scenario no longer runs: " + after.Problems[0].Message
	case lost != "" && gained != "":
		return fmt.Sprintf("The findings changed: a rerun gives %s in place of %s.", gained, lost)
	case lost != "":
		return fmt.Sprintf("The findings changed: a rerun no longer gives %s.", lost)
	case gained != "":
		return fmt.Sprintf("The findings changed: a rerun also gives %s.", gained)
	case was.Status != is.Status || was.Action != is.Action:
		return "The outcome changed: " + after.Verdict.Headline
	}
	return ""
}

// replaceAll prefers the longer of two matches that overlap, such as an ARN to its account id.
func replaceAll(text string, found []occurrence) string {
	slices.SortStableFunc(found, func(a, b occurrence) int { return cmp.Or(a.at-b.at, len(b.secret)-len(a.secret)) })
	var b strings.Builder
	done := 0
	for _, o := range found {
		if o.at >= done {
			b.WriteString(text[done:o.at] + o.standIn)
		}
		done = max(done, o.at+len(o.secret))
	}
	return b.String() + text[done:]
}
