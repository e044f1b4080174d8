package project

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/page/protocol"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/survey"
)

// Table works on one batch. For an upgrade, the batches after the last row look for the safest release.
func Table(e *engine.Engine, s scenario.Scenario, batch protocol.Batch) (*protocol.Table, *source.Problem) {
	listing, problems := survey.List(e, s)
	if problems != nil {
		return nil, &problems[0]
	}
	if _, problem := awscc.FindRelease(batch.Upgrade); problem != nil {
		return nil, problem
	}
	all, count := listing.Instances, max(batch.Count, 1)
	t := &protocol.Table{Total: len(all), Skipped: listing.Skipped}
	rest := all[min(max(batch.Done, 0), len(all)):]
	for _, in := range rest[:min(count, len(rest))] {
		if batch.Done++; batch.Upgrade == "" {
			t.Rows = append(t.Rows, outcome(e, in))
		} else {
			t.Rows = append(t.Rows, upgrade(e, in, batch.Upgrade))
		}
	}
	switch {
	case len(rest) > 0 && (batch.Done < len(all) || batch.Upgrade != ""):
		t.Next = &batch
	case len(all) > 0 && batch.Upgrade != "":
		if batch.Search, t.Safest = searchSafest(e, all, batch.Search, count); t.Safest == "" {
			t.Next = &batch
		}
	}
	return t, nil
}

var statuses = map[survey.Standing]report.Status{
	survey.Fails: report.StatusError, survey.AtRisk: report.StatusWarning, survey.Unchecked: report.StatusUnusable,
	survey.Warns: report.StatusWarning, survey.Passes: report.StatusOK,
}

func outcome(e *engine.Engine, in survey.Instance) protocol.Row {
	o := survey.Run(e, in, false)
	// A row has no detail to say where.
	if found := o.Report.Findings; len(found) > 0 && o.Standing == survey.Fails && !strings.Contains(o.Headline, found[0].Place.Attribute) {
		o.Headline += ", at " + prose.Code(found[0].Place.Attribute)
	}
	return protocol.Row{
		Address: in.Address, Range: in.Range, Standing: strings.ReplaceAll(string(o.Standing), "-", " "), Status: statuses[o.Standing],
		Rank: o.Rank, Headline: o.Headline, Codes: o.Codes, StandIn: o.Report.SchemaSource != nil && o.Report.SchemaSource.StandIn,
	}
}

// changes are in the order of survey.Upgrade's Rank.
var changes = []protocol.Row{
	{Standing: "worse", Status: report.StatusError},
	{Standing: "not compared", Status: report.StatusUnusable},
	{Standing: "sent differently", Status: report.StatusWarning},
	{Standing: "better", Status: report.StatusOK},
	{Standing: "same", Status: report.StatusSkipped},
}

func upgrade(e *engine.Engine, in survey.Instance, release string) protocol.Row {
	standsIn := func(release string) bool {
		s := in.Scenario
		s.Release = release
		sub, _ := e.Subject(s)
		return sub.Source != nil && sub.Source.StandIn
	}
	u := survey.Upgrade{Unchecked: "Only one of the two releases has its own schema here, so a difference would mean nothing."}
	from, to := standsIn(in.Scenario.Release), standsIn(release)
	// A history has a near neighbour of any release, while the base catalog may be years off.
	if from == to || len(e.Catalog().Releases()) > 0 {
		u = survey.Compare(e, in, release)
	}
	row := changes[u.Rank()]
	row.Address, row.Range, row.Rank, row.StandIn = in.Address, in.Range, u.Rank(), from || to
	var parts []string
	for i, f := range slices.Concat(u.Worse, u.Better) {
		if i < len(u.Worse) {
			parts = append(parts, "New: "+f.Title+".")
		} else {
			parts = append(parts, "Gone: "+f.Title+".")
		}
		if !slices.Contains(row.Codes, f.Code) {
			row.Codes = append(row.Codes, f.Code)
		}
	}
	switch {
	case u.Sent == nil:
	case u.Sent.FromAction != u.Sent.ToAction:
		parts = append(parts, "The plan changes from "+string(u.Sent.FromAction)+" to "+string(u.Sent.ToAction)+".")
	default:
		parts = append(parts, "The request differs.")
	}
	row.Headline = cmp.Or(u.Unchecked, strings.Join(parts, " "), "The same request and findings.")
	return row
}

// searchSafest takes some steps from a search that was kept as JSON. It returns that or the answer.
func searchSafest(e *engine.Engine, all []survey.Instance, kept string, steps int) (search, answer string) {
	basis := ""
	if len(e.Catalog().Releases()) == 0 {
		// With the schemas of a few releases only, their differences would count against the others.
		e.Catalog().Offer(nil)
		basis = ", going by the catalog's one schema for all"
	}
	var q survey.Search
	_ = json.Unmarshal([]byte(kept), &q) // The first batch has none.
	for ; steps > 0 && !q.Done; steps-- {
		q = q.Next(e, all)
	}
	switch {
	case !q.Done:
		text, _ := json.Marshal(q) // It holds only strings and numbers.
		return string(text), ""
	case q.Release == "":
		return "", "ccplay knows no later release in which nothing gets worse" + basis + "."
	}
	return "", q.Release + " is the newest release in which nothing gets worse" + basis + "."
}
