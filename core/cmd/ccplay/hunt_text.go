package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/diagnose/hunt"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

// hazards writes each cause once, with the types that it strikes, or with the attributes of a lone type.
func (t *terminal) hazards(sum *huntSummary) {
	for _, change := range []string{"", hunt.Came, hunt.Went} {
		groups := hunt.Groups(slices.DeleteFunc(slices.Clone(sum.hazards), func(h report.FoundHazard) bool { return h.Change != change }))
		for i, g := range groups {
			if i == 0 || g.Premise != groups[i-1].Premise {
				heading := g.When
				if change != "" {
					heading = fmt.Sprintf("What %s after %s: %s", change, sum.since, prose.Uncapitalised(heading))
				}
				t.line(bold.of("── " + heading))
				t.line()
			}
			t.cause(g, len(sum.hunts) == 1)
			t.line()
		}
	}
}

func (t *terminal) cause(g hunt.Group, oneType bool) {
	colour, first := yellow, g.Types[0][0]
	if g.Severity == report.SeverityError {
		colour = red
	}
	t.prose(colour.of(fmt.Sprintf("%s[%s] ", g.Severity, g.Code)), bold.of(g.Summary))
	t.paragraph("  ", g.Reason)
	if oneType {
		for _, h := range g.Types[0] {
			t.prose(cyan.of("  - "), plain.of(h.Tried+" "+h.Title+"."))
		}
	} else {
		var names []string
		for _, hazards := range g.Types {
			name := hazards[0].Type
			if attributes := hunt.Attributes(hazards); len(g.Types) <= mostRows && attributes != nil {
				name += " (" + prose.List(attributes) + ")"
			}
			// The smallest scenario makes the best example.
			if names = append(names, name); len(hazards[0].Scenario.Config) < len(first.Scenario.Config) {
				first = hazards[0]
			}
		}
		t.prose(cyan.of("  "+prose.Count(len(names), "type")+": "), plain.of(strings.Join(names, ", ")))
		t.prose(cyan.of("  Example: "), plain.of(first.Type+". "+first.Tried+" "+first.Title+"."))
	}
	t.prose(green.of("  Fix: "), plain.of(first.Fix))
	const longestLink = 1500
	if link, err := scenario.EncodeLink(first.Scenario, first.Position); err == nil && len(link) <= longestLink {
		t.line(faint.of("  ccplay run " + prose.ShellWord(link)))
	}
}

// coverage says what was hunted, and what was not.
func (t *terminal) coverage(sum *huntSummary) {
	var hunted, lacking, unbuilt, standIns, cut, unreached, runs int
	for _, h := range sum.hunts {
		switch {
		case h.Lacking != "":
			if lacking++; len(sum.hunts) == 1 {
				t.prose(yellow.of("! "), plain.of(h.Lacking))
			}
			continue
		case h.Unbuilt != "":
			unbuilt++
			t.prose(yellow.of("? "), plain.of(h.Type+": no configuration could be built. "+h.Unbuilt))
		case len(h.Unreached) > 0 && len(sum.hunts) == 1:
			t.prose(yellow.of("? "), plain.of("No value could be built for "+strings.Join(h.Unreached, ", ")+"."))
		}
		hunted, runs, unreached = hunted+1, runs+h.Runs, unreached+len(h.Unreached)
		if h.StandIn {
			standIns++
		}
		if h.Cut {
			cut++
		}
	}
	what, found := prose.Count(hunted, "type"), prose.Count(len(sum.hazards), "hazard")+" of "+prose.Count(len(hunt.Groups(sum.hazards)), "cause")
	if len(sum.hunts) == 1 {
		what = cmp.Or(sum.hunts[0].Type, what)
	}
	if sum.since != "" {
		found += " came or went after " + sum.since
	}
	t.prose(plain.of(""), bold.of(fmt.Sprintf("awscc %s, %s: %s, in %s.", sum.release.Version, what, found, prose.Count(runs, "run"))))
	basis, note := sum.release.Basis()
	for _, remark := range []struct {
		applies bool
		text    string
	}{
		{unbuilt > 0 && hunted > 1, "No configuration could be built for " + prose.Count(unbuilt, "type") + "."},
		{unreached > 0 && hunted > 1, "No value could be built for " + prose.Count(unreached, "attribute") + "; `--type` names them."},
		{cut > 0, "Only the outer attributes were tried in " + prose.Count(cut, "very large type") + "."},
		{lacking > 0 && len(sum.hunts) > 1, "The release lacks " + prose.Count(lacking, "other type") + " of the catalog."},
		{standIns > 0, "The catalog's schemas stand in for the release's own, which may differ. To get those: `" + engine.AddSchemas + "`"},
		{basis != "recorded", note},
		{true, "Nothing ran against AWS, and a type's own handler may refuse more. `--format json` and `--out DIR` give every scenario."},
	} {
		if remark.applies {
			t.prose(plain.of(""), faint.of(remark.text))
		}
	}
}
