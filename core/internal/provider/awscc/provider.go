package awscc

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/aws/service"
	"github.com/ccplay/ccplay/core/internal/base/jsonpatch"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/plan"
)

// Provider is the provider managing one resource, for one trip. It implements lifecycle.Provider.
type Provider struct {
	*Resource
	Remote *service.Remote
	// Identifier is what a create returns, if that is known.
	Identifier string
	// Override, if not nil, is sent in place of the provider's patch.
	Override []jsonpatch.Operation
	// IsMadeUp, if set, reports whether a value is a placeholder.
	IsMadeUp func(cty.Path) bool

	// Diff is the provider's own patch for an update, unless computing it ended in Crash.
	Diff  []jsonpatch.Operation
	Crash error
	// Model is what the read after the apply gives.
	Model map[string]any
}

// Plan plans as the framework does.
func (p *Provider) Plan(prior, proposed, config cty.Value) plan.Response {
	response := plan.Framework(p.Schema)(prior, proposed, config)
	// Only a default can be a bad time by now, or a placeholder, which stands for a good one.
	for _, e := range p.timeErrors(response.Planned) {
		if values.At(config, e.Path).IsNull() {
			response.Errors = append(response.Errors, e)
		}
	}
	return response
}

// Read refreshes a state.
func (p *Provider) Read(state cty.Value) (cty.Value, []terraform.Error) {
	model := p.Model
	if model == nil {
		model = p.Live(state)
	}
	fresh, errs := p.Refresh(state, model)
	return fresh, p.withoutMadeUp(errs)
}

// withoutMadeUp drops the errors that only a placeholder causes.
func (p *Provider) withoutMadeUp(errs []terraform.Error) []terraform.Error {
	return slices.DeleteFunc(errs, func(e terraform.Error) bool {
		return (e.Summary == BadTime || e.Summary == IdentityChanged) && p.IsMadeUp != nil && p.IsMadeUp(e.Path)
	})
}

// Live returns the live model. Where that is not known, AWS is taken to hold what the state says.
func (p *Provider) Live(state cty.Value) map[string]any {
	if p.Remote.Live == nil {
		p.Remote.Live = p.Remote.Readable(p.Desired(state))
	}
	return p.Remote.Live
}

// Establish takes the earlier apply to have passed, so it reports no error.
func (p *Provider) Establish(create *plan.Change) (cty.Value, []terraform.Error) {
	stored := p.Remote.Readable(p.Desired(create.Planned))
	state, _ := p.Created(create.Planned, p.Identify(stored), stored)
	if p.Remote.Live == nil {
		p.Remote.Live = stored
	}
	return values.UnknownAsNull(state), nil
}

// Import returns the state of a resource that only its live model tells of. The config is the best
// guess at the lost state's order and write-only values.
func (p *Provider) Import(config cty.Value) cty.Value {
	guess := values.With(config, "id", cty.StringVal(p.Identify(p.Remote.Live)))
	state, _ := p.Refresh(guess, p.Remote.Live)
	return state
}

// Identify returns the identifier that is known, or else the one that the model gives.
func (p *Provider) Identify(model map[string]any) string {
	return cmp.Or(p.Identifier, p.Remote.Identify(model), service.UnknownIdentifier)
}

// Apply sends the request that the plan calls for, and reads the resource back.
func (p *Provider) Apply(c *plan.Change) (cty.Value, []terraform.Error) {
	operation := "UpdateResource"
	switch {
	case c.Creates():
		operation = "CreateResource"
		p.Remote.Create(p.Desired(c.Planned))
	case c.Action == terraform.ActionUpdate:
		p.Live(c.Prior)
		var err error
		if p.Diff, err = p.Patch(p.Believed(c.Prior), p.Desired(c.Planned)); err != nil && p.Override == nil {
			p.Crash = err
			return c.Prior, []terraform.Error{terraform.Crash("ApplyResourceChange")}
		}
	}
	if !c.Creates() && p.Override != nil {
		p.Remote.Update(p.Override)
	} else if p.Diff != nil {
		p.Remote.Update(p.Diff)
	}
	if p.Remote.Refusal != nil {
		return c.Prior, []terraform.Error{refusal(operation, p.Remote.Refusal)}
	}
	state, errs := c.Prior, []terraform.Error(nil)
	switch p.Model = p.Remote.Read(); {
	case c.Creates():
		state, errs = p.Created(c.Planned, p.Identify(p.Model), p.Model)
	case c.Action == terraform.ActionUpdate:
		state, errs = p.Updated(c.Planned, p.Model)
	}
	return state, p.withoutMadeUp(errs)
}

// refusal words Cloud Control's error as the provider passes it on.
func refusal(operation string, e *service.Refusal) terraform.Error {
	// The AWS SDK adds this prefix to an exception that its API model lacks.
	prefix := ""
	if e.Exception == "ValidationException" {
		prefix = "api error "
	}
	return terraform.Error{
		Summary: "AWS SDK Go Service Operation Unsuccessful",
		Detail: fmt.Sprintf("Calling Cloud Control API service %[1]s operation returned: operation error CloudControl: %[1]s, https response error StatusCode: 400, %s%s: %s",
			operation, prefix, e.Exception, e.Message),
	}
}
