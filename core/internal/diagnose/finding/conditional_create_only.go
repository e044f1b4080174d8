package finding

import (
	"github.com/ccplay/ccplay/core/internal/aws/service"
	"github.com/ccplay/ccplay/core/internal/report"
)

func conditionalCreateOnly(d *diagnosis) []Finding {
	var found []Finding
	for _, v := range d.violations(service.ConditionalCreateOnly) {
		f := d.refused(v)
		f.Certainty = report.Unknown
		f.Title = "The service may refuse to change " + name(f)
		f.Cause = "The schema lists it as conditionally create-only, so only the service's handler knows whether this change needs a new resource."
		f.Fix = "If the update ends in `NotUpdatable`, " + d.replaceIt() + "."
		found = append(found, f)
	}
	return found
}
