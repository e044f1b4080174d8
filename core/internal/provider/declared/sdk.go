//go:build !nosdk

package declared

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/provider/legacysdk"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

const hasSDK = true

type legacy struct{ *legacysdk.Provider }

func newLegacy(s *schema.Object, v1 bool) provider { return legacy{legacysdk.New(s, v1)} }

func (l legacy) apply(prior, planned, config cty.Value, r *result) (cty.Value, []report.Error) {
	set := r.attributes()
	if r.document == nil {
		set["id"] = cty.StringVal("") // The only way for this SDK to return no state.
	}
	return l.Apply(prior, planned, config, set)
}

func insert(a *schema.Attribute, elements []cty.Value, v1 bool) []report.Insertion {
	return legacysdk.Insert(a, elements, v1)
}
