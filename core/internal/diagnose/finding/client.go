package finding

import (
	"github.com/ccplay/ccplay/core/internal/diagnose/trace"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

// byTerraform reports whether advice may speak of HCL and of awscc's releases.
func (d *diagnosis) byTerraform() bool { return d.Client == "" }

// byAWSCC reports whether the patch is the awscc provider's work, here or in a real run.
func (d *diagnosis) byAWSCC() bool {
	return d.byTerraform() && d.AWSCC != nil && d.Author != trace.Person
}

// replaceIt is how the client's user gets a new resource in place of this one.
func (d *diagnosis) replaceIt() string {
	switch d.Client {
	case scenario.AWSCLI:
		return "delete the resource and create it again"
	case scenario.Pulumi:
		return "replace the resource with `pulumi up --replace`"
	}
	return "replace the resource with `terraform apply -replace`"
}
