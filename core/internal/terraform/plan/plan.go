// Package plan makes a plan as Terraform and the plugin framework do.
package plan

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// Planner is a provider's part in planning. prior is null on create.
type Planner func(prior, proposed, config cty.Value) Response

// Response is a provider's plan.
type Response struct {
	Planned cty.Value
	// Replace lists the paths at which a change needs a new resource.
	Replace []cty.Path
	Errors  []terraform.Error
	// Legacy marks the legacy SDK, whose invalid plans Terraform lets through.
	Legacy bool
	Events []Event
}

// Event is something that a default or a plan modifier did to a value.
type Event struct {
	Path cty.Path
	Text string
}

// Request is the input of Make. Prior is null on create, and Config is wholly known.
type Request struct {
	Schema        *schema.Object
	Planner       Planner
	Prior, Config cty.Value
	// Ignore holds the paths of ignore_changes. An empty path stands for all.
	Ignore []cty.Path
}

// Change is a finished plan.
type Change struct {
	Action terraform.Action
	// Planned is, for a replacement, the plan of the new resource.
	Prior, Config, Proposed, Planned cty.Value
	// InPlace is the plan of an update, which for a replacement is the one that forced it.
	InPlace cty.Value
	Replace []cty.Path
	Errors  []terraform.Error
	// Flaws are the reasons why Terraform refused the provider's plan. Each is in Errors too.
	Flaws []Flaw
	// Legacy marks the legacy SDK, whose results Terraform does not hold to the plan.
	Legacy bool
	Events []Event
}

// Make plans one resource as Terraform does.
func Make(r Request) *Change {
	c := &Change{Prior: r.Prior, Config: ignoreChanges(r.Schema, r.Prior, r.Config, r.Ignore)}
	c.Proposed = propose(r.Schema, c.Prior, c.Config)
	response := r.ask(c.Prior, c.Proposed, c.Config)
	c.Legacy = response.Legacy
	c.Planned, c.InPlace, c.Errors, c.Events = response.Planned, response.Planned, response.Errors, response.Events
	if len(c.Errors) == 0 && !response.Legacy {
		c.Flaws = findFlaws(r.Schema, c.Prior, c.Config, c.Planned)
		for _, flaw := range c.Flaws {
			c.Errors = append(c.Errors, terraform.Error{Summary: "Provider produced invalid plan", Detail: schema.PathText(flaw.Path) + ": " + flaw.Text + "."})
		}
	}
	switch {
	case len(c.Errors) > 0:
		c.Action = terraform.ActionError
	case c.Prior.IsNull():
		c.Action = terraform.ActionCreate
	case values.Equal(c.Prior, c.Planned):
		c.Action = terraform.ActionNone
	default:
		c.Action = terraform.ActionUpdate
		c.replaceIfForced(r, response.Replace)
	}
	return c
}

func (c *Change) replaceIfForced(r Request, paths []cty.Path) {
	seen := map[string]bool{}
	for _, path := range paths {
		if key := schema.PathText(path); !seen[key] {
			seen[key] = true
			if !values.Equal(values.At(c.Prior, path), values.At(c.Planned, path)) {
				c.Replace = append(c.Replace, path)
			}
		}
	}
	if len(c.Replace) == 0 {
		return
	}
	none := cty.NullVal(r.Schema.Type)
	response := r.ask(none, propose(r.Schema, none, r.Config), r.Config)
	c.Action, c.Config, c.Planned, c.Errors = terraform.ActionReplace, r.Config, response.Planned, response.Errors
	if len(c.Errors) > 0 {
		c.Action = terraform.ActionError
	}
}

func (r Request) ask(prior, proposed, config cty.Value) Response {
	response := r.Planner(prior, proposed, config)
	if response.Legacy {
		response.Planned = r.Schema.WithEmptyBlocks(response.Planned)
	}
	return response
}

// Alters reports whether the plan, which may be nil, changes an existing resource.
func (c *Change) Alters() bool {
	return c != nil && (c.Action == terraform.ActionUpdate || c.Action == terraform.ActionReplace)
}

// Creates reports whether the plan, which may be nil, makes a new resource.
func (c *Change) Creates() bool {
	return c != nil && (c.Action == terraform.ActionCreate || c.Action == terraform.ActionReplace)
}
