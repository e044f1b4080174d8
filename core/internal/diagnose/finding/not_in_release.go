package finding

import (
	"fmt"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/report"
)

// LacksType explains that a release has no such resource type. why may be empty, and so may
// elsewhere, which is what Elsewhere returned.
func LacksType(resourceType, release, why, elsewhere string, at *source.Range) Finding {
	f := Finding{
		Code: NotInRelease, Severity: report.SeverityError, Certainty: report.Exact, Place: report.Place{Config: at, Stage: report.StageNames},
		Title:     fmt.Sprintf("%s has no `%s`", release, resourceType),
		Cause:     strings.TrimSpace(why + " " + elsewhere),
		Fix:       "Use a release that has it.",
		Otherwise: "Manage the resource with the aws provider.",
	}
	if elsewhere == "" {
		f.Fix = f.Otherwise
	}
	return f
}

// LacksAttribute turns an UnknownAttribute into the finding that other releases have it.
func LacksAttribute(f Finding, release, elsewhere string) Finding {
	f.Code, f.Severity, f.Candidates = NotInRelease, report.SeverityError, nil
	f.Title, f.Cause = fmt.Sprintf("%s has no `%s`", release, f.Place.Attribute), elsewhere
	f.Fix, f.Otherwise = "Use a release that has it.", "Leave it out, or stay on a release that has it."
	return f
}

// Elsewhere words which other release has something: the first after this one, or else the one in
// which it went. It returns "" if both are.
func Elsewhere(first, gone string) string {
	switch {
	case first != "":
		return "It first comes with " + first + "."
	case gone != "":
		return "It was removed in " + gone + "; " + awscc.Previous(gone) + " still has it."
	}
	return ""
}
