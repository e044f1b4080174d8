package engine

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
	"github.com/ccplay/ccplay/core/internal/terraform/lifecycle"
	"github.com/ccplay/ccplay/core/internal/terraform/plan"
)

// takePlan gives a trip the change of a real plan, if the scenario has one. Other providers plan for
// themselves, since their plans carry more than Terraform prints.
func (d *documents) takePlan(s scenario.Scenario, sub *Subject, in *lifecycle.Input) {
	if sub.AWSCC == nil || in.Config == nil || d.problems != nil {
		return
	}
	change := d.object("planned", s.Planned)
	if change == nil {
		return
	}
	if s.State == "" && change["before"] != nil {
		s.State = scenario.Doc(jsonv.Compact(change["before"]))
	}
	text, prior := source.New("planned", string(s.Planned)), d.state(s.State, in.Schema)
	strangers := strangersIn(nil, change["after"], in.Schema.Type)
	if d.note(d.beyondSchema(text, strangers, sub)); d.problems != nil {
		return
	}
	c, problem := plan.Recorded(text, change, in.Schema, prior, in.Config.Value)
	if d.note(problem); problem != nil {
		return
	}
	in.Config = in.Config.Settled(plan.Configurable(in.Schema, c.Planned), func(stray config.Stray) bool {
		return slices.ContainsFunc(strangers, func(s stranger) bool { return s.path[len(s.path)-1] == stray.Name })
	})
	in.Planned, in.Before, in.IsRefreshed, c.Config = c, nil, true, in.Config.Value
}

// stranger is an attribute of a real plan that the schema in use lacks.
type stranger struct {
	path  jsonv.Path
	value any
}

func strangersIn(path jsonv.Path, document any, t cty.Type) (found []stranger) {
	switch document := document.(type) {
	case []any:
		for i, element := range document {
			if t.IsCollectionType() {
				found = append(found, strangersIn(append(path, strconv.Itoa(i)), element, t.ElementType())...)
			}
		}
	case map[string]any:
		for name, member := range document {
			switch {
			case t.IsMapType():
				found = append(found, strangersIn(append(path, name), member, t.ElementType())...)
			case t.IsObjectType() && t.HasAttribute(name):
				found = append(found, strangersIn(append(path, name), member, t.AttributeType(name))...)
			case t.IsObjectType():
				found = append(found, stranger{path.Child(name), member})
			}
		}
	}
	return found
}

// beyondSchema refuses a plan that changes an attribute which the schema lacks. The plan proves that
// the provider has it, and nothing says how it is sent.
func (d *documents) beyondSchema(text *source.Text, strangers []stranger, sub *Subject) *source.Problem {
	slices.SortFunc(strangers, func(a, b stranger) int { return slices.Compare(a.path, b.path) })
	for _, s := range strangers {
		if was, _ := jsonv.Get(d.attributes, s.path); jsonv.Equal(was, s.value) {
			continue
		}
		problem := &source.Problem{
			Message:    fmt.Sprintf("The plan sets %s, which the schema in use lacks, so its request cannot be worked out.", prose.Code(s.path[len(s.path)-1])),
			Suggestion: fmt.Sprintf("Give the release that made the plan, which cannot be %s.", sub.Release.Version),
			Range:      jsonv.NewOutline(text).Name(append(jsonv.Path{"after"}, s.path...)),
		}
		if sub.Source.StandIn || sub.Source.Catalog == "" {
			problem.Suggestion = "Get the schema of the release that made the plan: " + prose.Code(AddSchemas) + "."
		}
		return problem
	}
	return nil
}
