package finding

import (
	"fmt"
	"slices"

	"github.com/ccplay/ccplay/core/internal/aws/service"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

func emptyDropped(d *diagnosis) []Finding {
	if d.Change == nil {
		return nil
	}
	var found []Finding
	var above *awscc.Translated
	missing := d.blamed[onEmpty]
	for _, p := range d.Translation.Values {
		if p.Sent || p.Configured.IsNull() || above != nil && len(p.Path) > len(above.Path) && p.Path.HasPrefix(above.Path) {
			continue
		}
		above = &p
		f := Finding{
			Severity: report.SeverityNote, Certainty: report.Exact, Place: d.place(p, report.StageDesired),
			Title: fmt.Sprintf("%s is empty, so it is never sent", quoted(p.Path)),
			Cause: fmt.Sprintf("The provider leaves out every empty list, map and object, and any parent left empty: `%s = %s`.", schema.PathText(p.Path), values.Brief(p.Configured)),
			Fix:   "Set something inside it, or leave it out.",
		}
		isIt := func(v service.Violation) bool {
			return slices.ContainsFunc(v.Leaves(), func(leaf service.Violation) bool {
				lacked, _ := d.Translation.Find(d.Remote.Written(), leaf.Subject())
				return lacked.Path.Equals(p.Path)
			})
		}
		switch {
		case slices.ContainsFunc(missing, isIt):
			f.Severity, f.Certainty = d.refusal(), report.Modelled
			f.Title = fmt.Sprintf("%s is required, but is empty and so never sent", quoted(p.Path))
			f.Fix = "Set something inside it. If it has no attributes to set, this provider cannot send it."
		case slices.ContainsFunc(ofKind(d.unsettled, ofEmptiness), func(diff difference) bool {
			return diff.Pointer.HasPrefix(p.Pointer) || p.Pointer.HasPrefix(diff.Pointer)
		}):
			f.Severity = report.SeverityWarning
			f.Title = fmt.Sprintf("%s is empty, so it is never sent and every plan shows it again", quoted(p.Path))
			f.Candidates = func() []report.Remedy {
				return d.removal(quoted(p.Path), p.ConfigPath)
			}
		}
		if slices.ContainsFunc(d.Config.Strays, func(s config.Stray) bool { return s.Dropped && s.Parent.HasPrefix(p.ConfigPath) }) {
			// Removing the value would lose a setting that was meant to be there.
			f.Fix, f.Candidates = "It is empty because Terraform drops a name inside it. Correct that name.", nil
		}
		found = append(found, f)
	}
	slices.SortStableFunc(found, BySeverity)
	return found
}
