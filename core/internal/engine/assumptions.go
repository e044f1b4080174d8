package engine

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/aws/service"
	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/diagnose/finding"
	"github.com/ccplay/ccplay/core/internal/diagnose/intent"
	"github.com/ccplay/ccplay/core/internal/diagnose/trace"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
)

// mostPlaceholders bounds those that a report lists.
const mostPlaceholders = 50

// premise is an assumption, with what rests on it.
type premise struct {
	report.Assumption
	// bears reports whether a finding rests on it. It may be nil.
	bears func(finding.Finding) bool
	// success is the most that a verdict without a finding can claim, or empty if it does not rest on it.
	success report.Certainty
}

// weigh lists what the run took for granted, and makes each finding and the verdict no surer than that.
func (r *Result) weigh(s scenario.Scenario) {
	r.Inputs, r.Assumptions = r.inputs(s), []report.Assumption{}
	isSuccess := len(r.findings) == 0 || r.findings[0].Severity == report.SeverityNote
	for _, p := range slices.Concat(r.searched(s), r.placeholders(), r.setting(s), r.past(s)) {
		for i := range r.findings {
			if f := &r.findings[i]; p.bears != nil && p.bears(*f) {
				f.Certainty = weaker(f.Certainty, report.Assumed)
				p.Decisive = p.Decisive || i == 0 && !isSuccess
			}
		}
		if p.Decisive = p.Decisive || isSuccess && p.success == report.Assumed; p.Decisive {
			r.Verdict.Certainty = weaker(r.Verdict.Certainty, report.Assumed)
		} else if isSuccess {
			r.Verdict.Certainty = weaker(r.Verdict.Certainty, p.success)
		}
		r.Assumptions = append(r.Assumptions, p.Assumption)
	}
	r.doubt()
}

func weaker(a, b report.Certainty) report.Certainty {
	order := []report.Certainty{report.Exact, report.Modelled, report.Assumed, report.Unknown}
	if slices.Index(order, b) > slices.Index(order, a) {
		return b
	}
	return a
}

func everything(finding.Finding) bool { return true }

// inputs lists the given fields, less those that another made needless.
func (r *Result) inputs(s scenario.Scenario) (names []string) {
	hasFiles := map[string]bool{"config": len(s.Files) > 0, "before": len(s.BeforeFiles) > 0}
	for _, f := range s.Fields() {
		switch {
		case *f.Text == "" && !hasFiles[f.Name], f.Name == "before" && s.State != "":
		case slices.Contains([]string{"sdk", "client", "catalog", "type", "resource", "root", "assumed"}, f.Name):
		case !slices.ContainsFunc(s.Assumptions(), func(a scenario.Guess) bool { return a.Input == f.Name }):
			names = append(names, f.Name)
		}
	}
	return names
}

// searched lists what the scenario itself marks as assumed.
func (*Result) searched(s scenario.Scenario) (all []premise) {
	for _, a := range s.Assumptions() {
		all = append(all, premise{report.Assumption{Origin: report.OriginAssumed, Text: a.Text, Input: a.Input, Confirm: a.Confirm}, everything, report.Assumed})
	}
	return all
}

// placeholders lists each made-up value once. A finding rests on one that lies in its own attribute.
func (r *Result) placeholders() (all []premise) {
	if r.Trace == nil {
		return nil
	}
	attributes := map[string]map[string]bool{}
	for _, decoded := range []*config.Decoded{r.Trace.Config, r.Trace.Before} {
		for _, made := range decoded.MadeUp() {
			if attributes[made.Expr] == nil && len(all) < mostPlaceholders {
				in := map[string]bool{}
				attributes[made.Expr] = in
				all = append(all, premise{
					report.Assumption{Origin: report.OriginMadeUp, Text: made.Text, Input: "values", Expression: made.Expr, Range: made.Range},
					func(f finding.Finding) bool {
						name := f.Place.Attribute[:strings.IndexAny(f.Place.Attribute+".", ".[")]
						return !f.Code.RestsOnSchema() && (name == "" || in[name] || in[""])
					}, report.Assumed,
				})
			}
			if in := attributes[made.Expr]; in != nil {
				in[made.Attribute] = true
			}
		}
	}
	return all
}

// setting lists what is assumed of the release and the schema.
func (r *Result) setting(s scenario.Scenario) (all []premise) {
	sub := r.Subject
	release := premise{Assumption: report.Assumption{Origin: report.OriginAssumed, Input: "release", Confirm: "terraform version"}}
	switch {
	case sub.Release == nil || sub.Instance == nil && r.Trace != nil && r.Trace.Author != trace.Logged:
	case sub.Release.IsNewer():
		release.Text, release.Confirm, release.bears, release.success = r.Release.Note, "", everything, report.Assumed
		all = append(all, release)
	case s.Release == "":
		if release.Text = "No release is given, so this ran as " + sub.Release.Version + "."; s.IsFromRealRun() {
			release.bears, release.success = everything, report.Assumed
		}
		all = append(all, release)
	}
	if sub.Source != nil && sub.Source.StandIn {
		all = append(all, premise{
			Assumption: report.Assumption{Origin: report.OriginAssumed, Text: sub.Source.Note, Input: "schema", Confirm: AddSchemas},
			bears:      restsOnSchema, success: report.Modelled,
		})
	}
	return all
}

func restsOnSchema(f finding.Finding) bool {
	return f.Code.RestsOnSchema() && f.Severity != report.SeverityNote
}

// past lists what is taken for granted of the resource before the write and after it.
func (r *Result) past(s scenario.Scenario) (all []premise) {
	t := r.Trace
	if t == nil || t.Config == nil {
		return nil
	}
	add := func(origin report.Origin, input, text string, success report.Certainty) *premise {
		all = append(all, premise{Assumption: report.Assumption{Origin: origin, Input: input, Text: text}, success: success})
		return &all[len(all)-1]
	}
	switch {
	case s.State != "" || t.State.IsNull():
	case t.Before != nil:
		add(report.OriginDerived, "state", "The state is what applying `before` leaves.", "")
	default:
		add(report.OriginDerived, "state", "The state is what importing `live` gives.", "")
	}
	if t.Planned != nil {
		add(report.OriginDerived, "planned", "The action and the planned values are those of the real plan. Clear `planned` to plan the config instead.", "")
	}
	if t.AWSCC != nil && s.Live == "" && t.Remote.Live != nil {
		add(report.OriginAssumed, "live", "AWS holds just what the state says, in the same order.", report.Modelled).Confirm = r.readCommand(s)
	}
	if drifted := r.drifted(s); drifted != nil {
		text := "`live` is pinned and does not follow the state, so the difference in " + prose.List(drifted) + " counts as drift."
		add(report.OriginAssumed, "live", text, "").Confirm = r.readCommand(s)
	}
	switch {
	case s.Result != "" || t.Action() == terraform.ActionNone:
	case t.AWSCC != nil && t.AWSCC.Model != nil:
		add(report.OriginAssumed, "result", "AWS stores what it is sent, and adds or rewrites nothing.", report.Modelled)
	case t.Declared != nil && t.Declared.Returned != nil:
		add(report.OriginAssumed, "result", "The API returns what was planned.", report.Assumed)
	}
	return all
}

// drifted lists the attributes that were configured and whose values the given live model changes, in
// more than their order. After an edit of before, that is more likely an oversight than drift.
func (r *Result) drifted(s scenario.Scenario) (names []string) {
	t := r.Trace
	isGuess := slices.ContainsFunc(s.Assumptions(), func(a scenario.Guess) bool { return a.Input == "live" })
	if s.Live == "" || s.State != "" || isGuess || t.AWSCC == nil || t.Before == nil || t.Refreshed.IsNull() {
		return nil
	}
	values.Each(t.Before.Value, func(step cty.PathStep, configured cty.Value) {
		if configured.IsNull() || t.Before.IsPlaceholder(cty.Path{step}) {
			return
		}
		name, paths := values.Name(step), map[string]bool{}
		was, now := values.Leaves(t.State.GetAttr(name)), values.Leaves(t.Refreshed.GetAttr(name))
		for leaf := range was {
			paths[leaf.Path] = true
		}
		// AWS may well fill in members that were left out.
		maps.DeleteFunc(now, func(leaf values.Leaf, _ bool) bool { return !paths[leaf.Path] })
		if !maps.Equal(was, now) {
			names = append(names, prose.Code(name))
		}
	})
	return names
}

func (r *Result) readCommand(s scenario.Scenario) string {
	identifier := r.Trace.Identifier(s.Identifier)
	if r.Trace.HoldsPlaceholder(identifier) {
		identifier = service.UnknownIdentifier
	}
	return intent.ReadCommand(r.CloudType, identifier)
}

// Doubtful reports whether the verdict rests on what a schema that only stands in lacks or forbids.
func (r *Result) Doubtful() bool {
	switch {
	case r.SchemaSource == nil || !r.SchemaSource.StandIn:
		return false
	case len(r.Problems) > 0:
		// A real plan proves that its attributes exist.
		place := r.Problems[0].Range
		return r.CloudType == "" || place != nil && place.Input == "planned"
	}
	return len(r.findings) > 0 && restsOnSchema(r.findings[0])
}

// doubt words a doubtful verdict as no more than the catalog's opinion.
func (r *Result) doubt() {
	if !r.Doubtful() {
		return
	}
	first, own := "First give the type's current schema, from `aws cloudformation describe-type`. If that agrees: ", "AWS"
	if r.Release != nil {
		first, own = "First get the release's own schema. If that agrees: ", r.Release.Version
	}
	for i := range r.findings {
		if f := &r.findings[i]; restsOnSchema(*f) && !strings.HasPrefix(f.Fix, first) {
			f.Fix, f.Otherwise = first+prose.Uncapitalised(cmp.Or(f.Otherwise, f.Fix)), ""
		}
	}
	top := r.findings[0]
	r.Verdict.Headline = "By the catalog's schema, " + prose.Uncapitalised(top.Title)
	r.Verdict.Detail = "That schema is not " + own + "'s own, which may differ here. " + top.Cause
}
