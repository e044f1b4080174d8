package importer

import (
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/importer/pasted"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
	"github.com/ccplay/ccplay/core/internal/terraform/plan"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

const showJSON = "Run `terraform plan -out=tfplan`, then `terraform show -json tfplan`, and use its output."

// Change is one resource of a plan.
type Change struct {
	Address, Type string
	Action        terraform.Action

	change *change
}

// Changes returns every awscc resource that a plan, as `terraform show -json` prints it, creates,
// updates, replaces or leaves as it is.
func Changes(f File) ([]Change, *source.Problem) {
	v, problem := document(f, "a plan", showJSON, "resource_changes", "planned_values")
	if problem != nil {
		return nil, problem
	}
	if get(v, "errored") == true {
		return nil, &source.Problem{
			Message:    pasted.Subject(f.Name) + " is a plan that failed, so it lacks changes and cannot be applied.",
			Suggestion: "Correct what `terraform plan` printed, or check the directory instead.",
		}
	}
	var changes []Change
	for _, c := range changesIn(v) {
		if awscc.IsType(c.kind) {
			changes = append(changes, Change{Address: c.address, Type: c.kind, Action: c.action, change: c})
		}
	}
	return changes, nil
}

// Scenario makes one of the change. s is the type's provider schema, and may be nil.
func (c Change) Scenario(s *schema.Object) scenario.Scenario {
	made := scenario.Scenario{Config: c.change.config(s, config.WriteRoughly), Planned: scenario.Doc(c.change.text()), Sensitive: scenario.Doc(pathsText(c.change.sensitive()))}
	if c.change.prior != nil {
		made.State = scenario.Doc(stateText(c.change.prior))
	}
	return made
}

// document returns the JSON object in a file that has one of the members, whatever CI printed around it.
func document(f File, what, suggestion string, members ...string) (any, *source.Problem) {
	text, problem := pasted.Read(f.Name, f.Data, MaxSize)
	if problem != nil {
		return nil, problem
	}
	wrong := &source.Problem{Message: pasted.Subject(f.Name) + " is not JSON.", Suggestion: suggestion}
	candidates := pasted.Documents(text)
	if len(candidates) == 0 && strings.HasPrefix(strings.TrimSpace(text), "{") {
		candidates = []string{text} // It is cut short, which the parser can say.
	}
	for _, candidate := range candidates {
		v, problem := jsonv.Parse(&source.Text{Input: "plan", File: f.Name, Body: candidate})
		if problem != nil {
			return nil, &source.Problem{Message: problem.Message, Suggestion: problem.Suggestion}
		}
		for _, member := range members {
			if get(v, member) != nil {
				return v, nil
			}
		}
		wrong.Message = pasted.Subject(f.Name) + " is JSON, but not " + what + "."
	}
	return nil, wrong
}

func (env Env) schema(s scenario.Scenario, resourceType string) *schema.Object {
	if env.Schema == nil {
		return nil
	}
	return env.Schema(s, resourceType)
}

func (e *evidence) readPlan(v any) {
	changes := changesIn(v)
	for _, c := range changes {
		s := e.addState(stored{identity: c.identity, attributes: c.prior, sensitive: c.sensitive()}, witnessed)
		s.interest, s.planned = c.interest, c
		s.add(e.part("The configuration, rebuilt from the plan", fieldConfig, hinted, func(so scenario.Scenario) string {
			return c.config(e.env.schema(so, c.kind), config.Write)
		}))
		if awscc.IsType(c.kind) {
			s.add(e.part("The planned change", "planned", witnessed, func(scenario.Scenario) string { return c.text() }))
		}
	}
	if get(v, "errored") == true {
		e.advise("This plan failed, so it may lack changes. Add the error that `terraform plan` printed.")
	}
	if len(changes) == 0 {
		e.note("A plan that creates and updates nothing")
	}
}

// change is one entry of a plan's resource_changes.
type change struct {
	identity
	name, module string
	action       terraform.Action
	interest     interest
	// recorded is the entry's change, and prior, after and unknown are its parts. prior is nil for a
	// resource that is new.
	recorded, prior, after map[string]any
	unknown                any
	// block is the resource in the plan's configuration, or nil.
	block map[string]any
	*references
}

func changesIn(v any) []*change {
	all := newReferences(v)
	var changes []*change
	for _, entry := range list(v, "resource_changes") {
		recorded := object(entry, "change")
		c := &change{
			identity: identity{address: str(entry, "address"), kind: str(entry, "type")},
			name:     str(entry, "name"), module: str(entry, "module_address"), action: plan.ActionOf(recorded["actions"]),
			recorded: recorded, prior: object(recorded, "before"), after: object(recorded, "after"), unknown: recorded["after_unknown"],
			references: all,
		}
		if !isCurrent(entry) || c.after == nil || c.kind == "" || c.action == "" {
			continue
		}
		c.block = all.blocks[withoutKeys(c.address)]
		switch c.action {
		case terraform.ActionUpdate:
			c.interest = updated
		case terraform.ActionCreate, terraform.ActionReplace:
			c.interest = created
		}
		// Other providers plan for themselves, and would not know that a resource is tainted.
		if reason := str(entry, "action_reason"); !awscc.IsType(c.kind) && strings.HasPrefix(reason, "replace_") && reason != "replace_because_cannot_update" {
			c.prior = nil
		}
		changes = append(changes, c)
	}
	return changes
}

// text writes the scenario's field planned.
func (c *change) text() string {
	kept := map[string]any{"actions": c.recorded["actions"], "after": withoutNulls(c.after)}
	if plan.IsMarked(c.unknown) {
		kept["after_unknown"] = c.unknown
	}
	if paths := c.recorded["replace_paths"]; paths != nil {
		kept["replace_paths"] = paths
	}
	return jsonv.Pretty(kept) + "\n"
}

func (c *change) sensitive() []string {
	return append(markedPaths("", c.recorded["before_sensitive"]), markedPaths("", c.recorded["after_sensitive"])...)
}
