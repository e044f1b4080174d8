//go:build nosdk

package legacysdk

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/fault"
	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/plan"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// Provider is left out of the small wasm module.
type Provider struct{ lifecycle }

type lifecycle interface {
	Crash() string
	Validate(config cty.Value) []plan.Invalid
	Plan(prior, proposed, config cty.Value) plan.Response
	Apply(prior, planned, config cty.Value, result map[string]cty.Value) (cty.Value, []terraform.Error)
	Refresh(state cty.Value) (cty.Value, []terraform.Error)
}

// New hands the request to the large module.
func New(*schema.Object, bool) *Provider { panic(fault.Omitted{}) }

// Insert hands the request to the large module.
func Insert(*schema.Attribute, []cty.Value, bool) []Insertion { panic(fault.Omitted{}) }
