package hunt

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"regexp"
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/diagnose/finding"
	"github.com/ccplay/ccplay/core/internal/report"
)

var (
	premises = []report.Premise{report.PremiseNone, report.PremiseOrder, report.PremiseHandler}
	code     = regexp.MustCompile("`[^`]*`")
	// ownWord is code that a finding says of every case.
	ownWord = regexp.MustCompile("^`(add|remove|replace|\\(known after apply\\))`$")
)

// heading says what the hazards of a premise need of AWS.
func heading(p report.Premise) string {
	return map[report.Premise]string{
		report.PremiseNone:    "Even if AWS returns just what it was sent",
		report.PremiseOrder:   "If AWS holds an unordered list in another order, as it may",
		report.PremiseHandler: "If the type's own handler objects, which only AWS knows",
	}[p]
}

// causeOf takes two findings to have the same cause when they say the same, but for the names and
// values in them.
func causeOf(f report.Finding, premise report.Premise) report.Cause {
	if f.Certainty == report.Unknown {
		premise = report.PremiseHandler
	}
	c := report.Cause{Code: f.Code, Severity: f.Severity, Premise: premise, When: heading(premise), Rank: 2 * slices.Index(premises, premise)}
	if f.Severity != report.SeverityError {
		c.Rank++
	}
	c.Reason = code.ReplaceAllStringFunc(f.Cause, func(span string) string {
		if ownWord.MatchString(span) {
			return span
		}
		return "…"
	})
	c.Reason = strings.ReplaceAll(c.Reason, ": ….", ".")
	for _, rule := range finding.Rules() {
		if string(rule.Code) == f.Code {
			c.Summary = rule.Summary
		}
	}
	c.ID = fmt.Sprintf("%s-%08x", f.Code, crc32.ChecksumIEEE([]byte(strings.Join([]string{string(premise), string(f.Severity), c.Reason}, " "))))
	return c
}

// Group is one cause and its hazards, type by type.
type Group struct {
	report.Cause
	Types [][]report.FoundHazard
}

// Groups sorts hazards by cause: first those that need least of AWS, then the gravest, then those that
// strike most types. A type's hazards must lie together.
func Groups(hazards []report.FoundHazard) []Group {
	var groups []Group
	for _, h := range hazards {
		i := slices.IndexFunc(groups, func(g Group) bool { return g.ID == h.Cause.ID })
		if i < 0 {
			i, groups = len(groups), append(groups, Group{Cause: h.Cause})
		}
		g := &groups[i]
		if last := len(g.Types) - 1; last >= 0 && g.Types[last][0].Type == h.Type {
			g.Types[last] = append(g.Types[last], h)
		} else {
			g.Types = append(g.Types, []report.FoundHazard{h})
		}
	}
	slices.SortFunc(groups, func(a, b Group) int {
		return cmp.Or(a.Rank-b.Rank, len(b.Types)-len(a.Types), byCause(a.Cause, b.Cause))
	})
	return groups
}

// Attributes names the places of hazards, each once.
func Attributes(hazards []report.FoundHazard) []string {
	var names []string
	for _, h := range hazards {
		if name := cmp.Or(h.Attribute, h.Pointer); name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}
