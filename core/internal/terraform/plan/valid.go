package plan

import (
	"fmt"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// Flaw is a planned value that Terraform does not allow a provider to plan.
type Flaw struct {
	Path            cty.Path
	Config, Planned cty.Value
	// Text is Terraform's wording.
	Text string
}

// findFlaws holds a plan to Terraform's rule: a configured value must be planned as it is, or as
// its prior value, and only a computed one may be filled in.
func findFlaws(s *schema.Object, prior, config, planned cty.Value) []Flaw {
	var f flaws
	f.object(nil, s, prior, config, planned)
	return f
}

type flaws []Flaw

func (f *flaws) object(path cty.Path, s *schema.Object, prior, config, planned cty.Value) {
	for _, a := range s.Attributes {
		f.attribute(path.GetAttr(a.Name), a, values.Attr(prior, a.Name), values.Attr(config, a.Name), values.Attr(planned, a.Name))
	}
}

func (f *flaws) attribute(path cty.Path, a *schema.Attribute, prior, config, planned cty.Value) {
	add := func(format string, args ...any) {
		*f = append(*f, Flaw{Path: path, Config: config, Planned: planned, Text: fmt.Sprintf(format, args...)})
	}
	switch {
	case config.IsNull() && a.Computed, values.Equal(planned, config):
	case !config.IsNull() && !prior.IsNull() && values.Equal(planned, prior):
	case config.IsNull():
		add("planned value %#v for a non-computed attribute", planned)
	case a.Nested == nil && a.Sensitive:
		add("sensitive planned value does not match config value")
	case a.Nested == nil && prior.IsNull():
		add("planned value %#v does not match config value %#v", planned, config)
	case a.Nested == nil:
		add("planned value %#v does not match config value %#v nor prior value %#v", planned, config, prior)
	case planned.IsNull():
		add("planned for absence but config wants existence")
	case !planned.IsKnown():
		add("planned unknown value for non-computed attribute")
	case a.Nesting == schema.Single:
		f.object(path, a.Nested, prior, config, planned)
	case a.Nesting == schema.Set:
		// Elements cannot be paired, and with unknowns in them not even counted.
		if !a.Block && values.WhollyKnown(planned) && planned.LengthInt() != config.LengthInt() {
			add("count in plan (%#v) doesn't match count in config (%#v)", planned.Length(), config.Length())
		}
	case planned.LengthInt() != config.LengthInt():
		add("count in plan (%d) doesn't match count in config (%d)", planned.LengthInt(), config.LengthInt())
	default:
		values.Each(planned, func(step cty.PathStep, element cty.Value) {
			key := stepKey(step)
			f.object(values.Extend(path, step), a.Nested, values.Index(prior, key), values.Index(config, key), element)
		})
	}
}
