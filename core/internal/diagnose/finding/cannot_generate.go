package finding

import (
	"fmt"
	"slices"

	"github.com/ccplay/ccplay/core/internal/aws/cfn"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
)

// Ungenerated explains why a release lacks a resource type.
func Ungenerated(cloud *cfn.Resource, resourceType string, failure *awscc.Failure) Finding {
	return Finding{
		Code: CannotGenerate, Severity: report.SeverityError, Certainty: report.Exact,
		Title:     fmt.Sprintf("This release cannot make `%s` from this schema", resourceType),
		Cause:     "The provider's generator stops because " + failure.Reason + ".",
		Fix:       "Try a later release, or manage the resource with the aws provider's `aws_cloudcontrolapi_resource`.",
		Otherwise: "Manage the resource with the aws provider's `aws_cloudcontrolapi_resource`.",
		Place:     report.Place{SchemaPointer: failure.At.String(), Schema: cloud.Outline.Name(failure.At), Stage: report.StageNames},
	}
}

// leftOut is for the properties that a run goes on without. It is an error only if one is set.
func leftOut(d *diagnosis) []Finding {
	var found []Finding
	for _, failure := range d.AWSCC.LeftOut {
		f := Ungenerated(d.Remote.Schema, d.AWSCC.TypeName, &failure)
		f.Fix, f.Otherwise = "The provider's own copy of the schema may have it in another shape.", ""
		if d.Config == nil || !slices.ContainsFunc(d.Config.Strays, func(s config.Stray) bool { return s.Name == failure.Attribute }) {
			f.Severity, f.Title = report.SeverityNote, fmt.Sprintf("`%s` is left out of the catalog's schema", failure.Attribute)
		}
		found = append(found, f)
	}
	slices.SortStableFunc(found, BySeverity)
	return found
}

func (d *diagnosis) wasLeftOut(name string) bool {
	return d.AWSCC != nil && slices.ContainsFunc(d.AWSCC.LeftOut, func(f awscc.Failure) bool { return f.Attribute == name })
}
