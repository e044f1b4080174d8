package finding

import (
	"fmt"

	"github.com/ccplay/ccplay/core/internal/awscc"
	"github.com/ccplay/ccplay/core/internal/cfn"
	"github.com/ccplay/ccplay/core/internal/report"
)

// CannotGenerate explains why a release lacks a resource type.
func CannotGenerate(cloud *cfn.Resource, resourceType string, failure *awscc.Failure) report.Finding {
	return report.Finding{
		Code: "cannot-generate", Severity: report.SeverityError, Certainty: report.Exact,
		Title: fmt.Sprintf("This release cannot make `%s` from this schema", resourceType),
		Cause: "The provider's generator stops because " + failure.Reason + ".",
		Fix:   "Try a later release or the schema that this one shipped with, or manage the resource with the aws provider's `aws_cloudcontrolapi_resource`.",
		Place: report.Place{SchemaPointer: failure.At.String(), Schema: cloud.Outline.Name(failure.At), Stage: report.StageNames},
	}
}
