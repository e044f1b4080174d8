package importer

import (
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

const showJSON = "Run `terraform plan -out=tfplan`, then `terraform show -json tfplan`, and use its output."

// Change is one resource of a plan, as a scenario.
type Change struct {
	Address  string
	Scenario scenario.Scenario
}

// Changes returns every awscc resource that a plan, as `terraform show -json` prints it, creates,
// updates or replaces.
func Changes(planJSON []byte, env Env) ([]Change, *source.Problem) {
	if len(planJSON) > MaxSize {
		return nil, scenario.TooLarge("The plan", MaxSize)
	}
	text, err := source.Decode(planJSON)
	text = withoutTimestamps(text)
	if err != nil || !strings.HasPrefix(strings.TrimSpace(text), "{") {
		return nil, &source.Problem{Message: "The plan is not JSON.", Suggestion: showJSON}
	}
	v, problem := jsonv.Parse(source.New("plan", text))
	if problem != nil {
		return nil, problem
	}
	if get(v, "resource_changes") == nil && get(v, "planned_values") == nil {
		return nil, &source.Problem{Message: "The file is JSON, but not a plan.", Suggestion: showJSON}
	}
	var changes []Change
	schemas := map[string]*schema.Object{}
	for _, c := range changesIn(v) {
		if !awscc.IsType(c.kind) || c.interest == unchanged {
			continue
		}
		if _, known := schemas[c.kind]; !known {
			schemas[c.kind] = env.schema(scenario.Scenario{}, c.kind)
		}
		s := scenario.Scenario{Config: c.config(schemas[c.kind])}
		if c.prior != nil {
			s.State = scenario.Doc(stateText(c.prior))
		}
		changes = append(changes, Change{Address: c.address, Scenario: s})
	}
	return changes, nil
}

func (env Env) schema(s scenario.Scenario, resourceType string) *schema.Object {
	if env.Schema == nil {
		return nil
	}
	return env.Schema(s, resourceType)
}

func (e *evidence) readPlan(plan any) {
	changes := changesIn(plan)
	for _, c := range changes {
		s := e.addState(c.identity, c.prior, witnessed)
		s.interest, s.planned = c.interest, c
		s.add(e.part("The configuration, rebuilt from the plan", fieldConfig, hinted, func(so scenario.Scenario) string {
			return c.config(e.env.schema(so, c.kind))
		}))
	}
	if len(changes) == 0 {
		e.note("A plan that creates and updates nothing")
	}
}

// change is one entry of a plan's resource_changes.
type change struct {
	identity
	name, module string
	interest     interest
	// prior is nil for a resource that is made anew whatever its attributes are.
	prior, after map[string]any
	unknown      any
	// expressions is nil when the plan does not hold the resource's configuration.
	expressions map[string]any
	// unknowns is after_unknown for every address in the plan.
	unknowns map[string]any
}

func changesIn(plan any) []*change {
	expressions := map[string]map[string]any{}
	collectExpressions(expressions, "", get(plan, "configuration", "root_module"))
	unknowns := map[string]any{}
	var changes []*change
	for _, entry := range list(plan, "resource_changes") {
		c := &change{
			identity: identity{address: str(entry, "address"), kind: str(entry, "type")},
			name:     str(entry, "name"), module: str(entry, "module_address"),
			prior: object(entry, "change", "before"), after: object(entry, "change", "after"),
			unknown: get(entry, "change", "after_unknown"), unknowns: unknowns,
		}
		unknowns[c.address] = c.unknown
		if !isCurrent(entry) || c.after == nil || c.kind == "" {
			continue
		}
		c.expressions = expressions[withoutKeys(c.address)]
		switch actions := list(entry, "change", "actions"); {
		case slices.Contains(actions, any("update")):
			c.interest = updated
		case slices.Contains(actions, any("create")):
			c.interest = created
		}
		switch str(entry, "action_reason") {
		case "replace_because_tainted", "replace_by_request", "replace_by_triggers":
			c.prior = nil
		}
		changes = append(changes, c)
	}
	return changes
}

func collectExpressions(into map[string]map[string]any, prefix string, module any) {
	for _, resource := range list(module, "resources") {
		expressions := object(resource, "expressions")
		if expressions == nil {
			expressions = map[string]any{}
		}
		into[prefix+str(resource, "address")] = expressions
	}
	for name, call := range object(module, "module_calls") {
		collectExpressions(into, prefix+"module."+name+".", get(call, "module"))
	}
}
