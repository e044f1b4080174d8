package survey

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/importer"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
)

// OfChange makes an instance of one change in a plan.
func OfChange(e *engine.Engine, c importer.Change, release string) Instance {
	s := c.Scenario(e.Schema(scenario.Scenario{Release: release}, c.Type))
	s.Release = release
	return Instance{Address: c.Address, Type: c.Type, Planned: c.Action, Scenario: s}
}

// Locate finds the instance's block in a configuration, for its place and its ignore comments.
func (in *Instance) Locate(c *config.Configuration) {
	if address, ok := terraform.ParseAddress(in.Address); ok {
		if in.Site = c.Site(address); in.Site != nil {
			in.Range = in.Site.Range
		}
	}
}

// Restore gives the instance its state, under its own address or a former one.
func (in *Instance) Restore(state map[string]importer.Stored) {
	for _, address := range append([]string{in.Address}, in.Former...) {
		if stored, ok := state[address]; ok {
			if !stored.IsTainted {
				in.Scenario = stored.Into(in.Scenario)
			}
			return
		}
	}
}

// Settle gives each live model to the instances that it is of. One that is of none is a problem,
// since it was meant to settle something.
func Settle(e *engine.Engine, instances []Instance, models []importer.Live) *source.Problem {
	fold := strings.NewReplacer("awscc_", "aws", "_", "", "::", "")
	existing := map[string][]int{}
	for i, in := range instances {
		if !slices.ContainsFunc(models, func(m importer.Live) bool {
			return m.CloudType == "" || strings.EqualFold(fold.Replace(m.CloudType), fold.Replace(in.Type))
		}) {
			continue
		}
		r := e.Run(in.Scenario, engine.Options{Quick: true, NoSchema: true, NoChoices: true, NoDocuments: true})
		if r.Trace == nil || r.Trace.State.IsNull() {
			continue
		}
		key := r.CloudType + r.Trace.Identifier("")
		if existing[key] = append(existing[key], i); r.Action == terraform.ActionUpdate {
			existing[""] = append(existing[""], i)
		}
	}
	for _, m := range models {
		matches := existing[m.CloudType+m.Identifier]
		switch {
		case m.Identifier == "" && len(matches) != 1:
			return &source.Problem{
				Message:    fmt.Sprintf("A live model does not say which resource it is, and %d are updated.", len(matches)),
				Suggestion: "Give the whole output of `aws cloudcontrol get-resource`.",
			}
		case matches == nil:
			return &source.Problem{
				Message:    fmt.Sprintf("No resource here is the %s %s of the live model.", prose.Code(m.CloudType), prose.Code(m.Identifier)),
				Suggestion: "A live model needs a plan or `--state` whose resource has that `id`.",
			}
		}
		for _, i := range matches {
			instances[i].Scenario.Live = scenario.Doc(m.Model)
		}
	}
	return nil
}
