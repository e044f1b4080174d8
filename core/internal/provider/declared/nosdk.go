//go:build nosdk

package declared

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// hasSDK makes Run refuse a scenario before it would reach the functions below.
const hasSDK = false

func newLegacy(*schema.Object, bool) provider { return nil }

func insert(*schema.Attribute, []cty.Value, bool) []report.Insertion { return nil }
