package trace

import (
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/jsonpatch"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/diagnose/symptom"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform/plantext"
)

// Evidence is a logged error and a logged plan, each nil if there is none, and what a run makes of them.
type Evidence struct {
	Error      *symptom.Error
	GivesError bool
	Drawn      *plantext.Drawn
	// Plan is the zero value when the run makes no plan.
	Plan plantext.Comparison
}

// LacksError reports whether there is a logged error that the run does not give.
func (e Evidence) LacksError() bool { return e.Error != nil && !e.GivesError }

// LacksPlan reports whether there is a logged plan that the run does not give.
func (e Evidence) LacksPlan() bool { return e.Drawn != nil && !e.Plan.Same() }

// Gives reports whether the run, or the plan after it, ends in a logged error.
func (t *Trace) Gives(e symptom.Error) bool {
	errs := t.Errors
	if t.Next != nil {
		errs = t.Next.Errors
	}
	if t.Remote == nil {
		return e.IsGivenBy(errs, nil)
	}
	return e.IsGivenBy(errs, t.Remote.Refusal)
}

// ComparePatch holds the provider's patch against a logged one. The real provider orders an
// object's members at random, so only the order within one array counts.
func (t *Trace) ComparePatch(logged []jsonpatch.Operation) *report.LoggedCheck {
	ours, theirs := byTarget(t.AWSCC.Diff), byTarget(logged)
	check := compareTexts("patch", ours, theirs)
	if t.AWSCC.Diff == nil {
		check.Equal, check.Summary = false, "The log has a patch, but here the provider sends none."
	}
	return check
}

// byTarget gathers a patch's operations under the array whose elements they add or remove, or else
// under their own path.
func byTarget(patch []jsonpatch.Operation) map[string][]string {
	targets := map[string][]string{}
	for _, op := range patch {
		target := op.Path
		if parent, indexed := strings.CutSuffix(strings.TrimRight(op.Path, "0123456789"), "/"); indexed {
			target = parent
		}
		if value, ok := jsonv.Decode(string(op.Value)); ok {
			op.Value = []byte(jsonv.Key(value))
		}
		targets[target] = append(targets[target], op.String())
	}
	return targets
}

// CompareDesired holds the desired state against a logged one.
func (t *Trace) CompareDesired(logged map[string]any) *report.LoggedCheck {
	byMember := func(document map[string]any) map[string][]string {
		members := map[string][]string{}
		for name, v := range document {
			members[jsonv.Path{name}.String()] = []string{jsonv.Key(v)}
		}
		return members
	}
	return compareTexts("desired state", byMember(t.Translation.Desired), byMember(logged))
}

func compareTexts(what string, ours, theirs map[string][]string) *report.LoggedCheck {
	paths := map[string]bool{}
	for _, side := range []map[string][]string{ours, theirs} {
		for path := range side {
			paths[path] = true
		}
	}
	c := &report.Comparison{Left: "ccplay", Right: "Log"}
	for _, path := range jsonv.Keys(paths) {
		if left, right := strings.Join(ours[path], "\n"), strings.Join(theirs[path], "\n"); left != right {
			c.Rows = append(c.Rows, report.Difference{Path: path, Left: left, Right: right})
		}
	}
	if len(c.Rows) == 0 {
		return &report.LoggedCheck{Equal: true, Summary: "ccplay's " + what + " equals the logged one."}
	}
	return &report.LoggedCheck{Summary: "ccplay's " + what + " differs from the logged one.", Comparison: c}
}
