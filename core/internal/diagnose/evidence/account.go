package evidence

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/diagnose/finding"
	"github.com/ccplay/ccplay/core/internal/diagnose/trace"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

// Account words the outcome into the findings of a run of s. Where that run lacks its evidence, the
// finding that says so offers each fit, or says what was ruled out. Otherwise the other fits are noted.
func (o Outcome) Account(s scenario.Scenario, e trace.Evidence, found []finding.Finding) []finding.Finding {
	if !e.LacksError() && !e.LacksPlan() {
		for _, fit := range o.Fits {
			if fit.Cause != causeOf(found) {
				found = append(found, fit.alternative(s))
			}
		}
		return found
	}
	isUnconfirmed := func(f finding.Finding) bool {
		return f.Code == finding.UnconfirmedError || f.Code == finding.UnconfirmedPlan
	}
	f := found[slices.IndexFunc(found, isUnconfirmed)]
	if len(o.Fits) == 0 {
		f.Cause = o.ruledOut(s) + " " + f.Cause
		f.Remedies = []report.Remedy{{Label: "Run without " + subject(s), Set: map[string]string{"loggedError": "", "loggedPlan": ""}}}
		found[slices.IndexFunc(found, isUnconfirmed)] = f
		return found
	}
	best := o.Fits[0]
	f.Certainty, f.Comparison = report.Assumed, nil
	f.Title = fmt.Sprintf("A rerun gives %s if %s", subject(s), best.Gist)
	f.Cause, f.Fix = best.consequence(), best.check()
	for _, fit := range o.Fits {
		f.Remedies = append(f.Remedies, fit.remedy(s))
	}
	return slices.Insert(slices.DeleteFunc(found, isUnconfirmed), 0, f)
}

// causeOf names the gravest finding and its place, or returns "".
func causeOf(found []finding.Finding) string {
	if i := slices.IndexFunc(found, func(f finding.Finding) bool { return f.Severity != report.SeverityNote }); i >= 0 {
		return string(found[i].Code) + " " + found[i].Place.Attribute + " " + found[i].Place.Pointer
	}
	return ""
}

func subject(s scenario.Scenario) string {
	switch {
	case s.LoggedPlan == "":
		return "the logged error"
	case s.LoggedError == "":
		return "the logged plan"
	}
	return "the logged plan and error"
}

func (f Fit) alternative(s scenario.Scenario) finding.Finding {
	return finding.Finding{
		Code: finding.OtherExplanation, Severity: report.SeverityNote, Certainty: report.Assumed,
		Title: fmt.Sprintf("A rerun also gives %s if %s", subject(s), f.Gist),
		Cause: f.consequence(), Fix: f.check(), Remedies: []report.Remedy{f.remedy(s)},
	}
}

func (f Fit) consequence() string {
	if f.Cause == "" {
		return "Then nothing is amiss: " + prose.Uncapitalised(f.Verdict.Headline) + "."
	}
	return "Then " + prose.Uncapitalised(f.Title) + ". " + f.Reason
}

// check names the one command that tells most: that of the last guess about the past or about AWS.
func (f Fit) check() string {
	for _, input := range []string{"live", "result", "release", "values", "state", "before"} {
		if i := slices.IndexFunc(f.Guesses, func(g scenario.Guess) bool { return g.Input == input && g.Confirm != "" }); i >= 0 {
			return "Take the assumption to see the fixes. To confirm it, run " + prose.Code(f.Guesses[i].Confirm) + "."
		}
	}
	return "Take the assumption to see the fixes."
}

func (f Fit) remedy(s scenario.Scenario) report.Remedy {
	return report.Remedy{Label: "Assume that " + f.Gist, Set: s.Changes(f.Scenario)}
}

// ruledOut says what was tried in vain, and what was left as it is given.
func (o Outcome) ruledOut(s scenario.Scenario) string {
	text := "Nothing in it points to an assumption that ccplay could try."
	if len(o.Tried) > 0 {
		text = fmt.Sprintf("Ruled out in %s: %s.", prose.Count(o.Runs-1, "rerun"), strings.Join(o.Tried, "; "))
	}
	if o.Cut {
		text += " The search stopped at its limit."
	}
	var given []string
	s = Bare(s)
	for _, field := range s.Fields() {
		if *field.Text != "" && slices.Contains([]string{"release", "before", "state", "live", "result"}, field.Name) {
			given = append(given, field.Name)
		}
	}
	if given != nil {
		text += " What you gave as " + names(given) + " was not varied."
	}
	return text
}
