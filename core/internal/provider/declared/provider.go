// Package declared is a provider that is known only by its schema and by what its API returns. It
// is built on the plugin framework or on the legacy SDK.
package declared

import (
	"fmt"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/provider/legacysdk"
	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/plan"
	"github.com/ccplay/ccplay/core/internal/terraform/providerschema"
)

// SDK is what a provider is built on.
type SDK string

// The SDKs.
const (
	Framework SDK = "framework"
	SDKv2     SDK = "sdkv2"
	SDKv1     SDK = "sdkv1"
)

// IsLegacy reports whether the SDK is a version of terraform-plugin-sdk.
func (s SDK) IsLegacy() bool { return s == SDKv1 || s == SDKv2 }

// Provider has one resource, whose Read changes nothing. It implements lifecycle.Provider.
type Provider struct {
	*providerschema.Resource
	SDK SDK
	// Given is what the API returns. If it is nil, the provider keeps to its plan.
	Given *Result
	// Returned is Given or the result that was made up, once something has been applied.
	Returned *Result

	legacy *legacysdk.Provider
}

// New returns a provider for one trip.
func New(resource *providerschema.Resource, sdk SDK, given *Result) *Provider {
	p := &Provider{Resource: resource, SDK: sdk, Given: given}
	if sdk.IsLegacy() {
		p.legacy = legacysdk.New(resource.Object, sdk == SDKv1)
	}
	return p
}

// Crash returns the message of the provider's panic, or "".
func (p *Provider) Crash() string {
	if p.legacy == nil {
		return ""
	}
	return p.legacy.Crash()
}

// Validate makes the SDK's own checks.
func (p *Provider) Validate(config cty.Value) []plan.Invalid {
	if p.legacy != nil {
		return p.legacy.Validate(config)
	}
	return plan.Validate(p.Object, config)
}

// Plan plans as the SDK does.
func (p *Provider) Plan(prior, proposed, config cty.Value) plan.Response {
	if p.legacy != nil {
		return p.legacy.Plan(prior, proposed, config)
	}
	return plan.Framework(p.Object)(prior, proposed, config)
}

// Read passes a state through the SDK.
func (p *Provider) Read(state cty.Value) (cty.Value, []terraform.Error) {
	if p.legacy != nil {
		return p.legacy.Refresh(state)
	}
	return state, nil
}

// Establish takes computed values from the given result where it can, so that a made-up id never
// contradicts it.
func (p *Provider) Establish(create *plan.Change) (cty.Value, []terraform.Error) {
	hint := create.Proposed
	if p.Given != nil && !p.Given.Listed.IsNull() {
		hint = p.Given.Listed
	}
	state, errs := p.write(create, WellBehaved(create.Planned, hint, p.legacy != nil))
	if len(errs) == 0 {
		state, errs = p.Read(p.Object.WithEmptyBlocks(state))
	}
	if p.Crash() != "" {
		errs[0].Detail = "the legacy SDK panics with `" + p.Crash() + "`."
	}
	return p.Object.WithEmptyBlocks(state), errs
}

// Apply stores the given result. Without one, an unknown keeps the value that Terraform proposed.
func (p *Provider) Apply(c *plan.Change) (cty.Value, []terraform.Error) {
	if c.Action == terraform.ActionNone {
		return c.Prior, nil
	}
	if p.Returned = p.Given; p.Given == nil {
		p.Returned = WellBehaved(c.Planned, c.Proposed, p.legacy != nil)
	}
	return p.write(c, p.Returned)
}

func (p *Provider) write(c *plan.Change, r *Result) (cty.Value, []terraform.Error) {
	none := cty.NullVal(p.Object.Type)
	prior, method, noun := c.Prior, "Update", "update"
	if c.Creates() {
		prior, method, noun = none, "Create", "creation"
	}
	switch {
	case p.legacy != nil:
		set := r.attributes()
		if r.Document == nil {
			set["id"] = cty.StringVal("") // The only way for this SDK to return no state.
		}
		return p.legacy.Apply(prior, c.Planned, c.Config, set)
	case r.Document != nil:
		return keepEquivalent(p.Object, c.Planned, overlay(c.Planned, r.Listed, r.Document, p.Object.Type)), nil
	}
	return none, []terraform.Error{{
		Summary: "Missing Resource State After " + method,
		Detail: fmt.Sprintf("The Terraform Provider unexpectedly returned no resource state after having no errors in the resource %s. "+
			"This is always an issue in the Terraform Provider and should be reported to the provider developers.", noun),
	}}
}
