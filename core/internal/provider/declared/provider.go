package declared

import (
	"fmt"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform/plan"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// provider is a plugin with one resource, whose Read changes nothing.
type provider interface {
	Validate(config cty.Value) []plan.Invalid
	Plan(prior, proposed, config cty.Value) plan.Response
	Refresh(state cty.Value) (cty.Value, []report.Error)
	// Crash returns the message of the provider's panic, or "".
	Crash() string
	// apply creates the resource when prior is null, and otherwise updates it.
	apply(prior, planned, config cty.Value, r *result) (cty.Value, []report.Error)
}

// framework is a provider built on terraform-plugin-framework.
type framework struct{ schema *schema.Object }

func (f framework) Validate(config cty.Value) []plan.Invalid { return plan.Validate(f.schema, config) }

func (f framework) Plan(prior, proposed, config cty.Value) plan.Response {
	return plan.Framework(f.schema)(prior, proposed, config)
}

func (framework) Refresh(state cty.Value) (cty.Value, []report.Error) { return state, nil }

func (framework) Crash() string { return "" }

func (f framework) apply(prior, planned, _ cty.Value, r *result) (cty.Value, []report.Error) {
	if r.document != nil {
		return overlay(planned, r.listed, r.document, f.schema.Type), nil
	}
	method, noun := "Update", "update"
	if prior.IsNull() {
		method, noun = "Create", "creation"
	}
	return cty.NullVal(f.schema.Type), []report.Error{{
		Summary: "Missing Resource State After " + method,
		Detail: fmt.Sprintf("The Terraform Provider unexpectedly returned no resource state after having no errors in the resource %s. "+
			"This is always an issue in the Terraform Provider and should be reported to the provider developers.", noun),
	}}
}
