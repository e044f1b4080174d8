package declared

import (
	"fmt"

	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// replacementFindings reports a replacement that only values turning unknown have forced.
func (r *run) replacementFindings() []report.Finding {
	c := r.change
	if c == nil || c.Action != report.ActionReplace || r.legacy {
		return nil
	}
	var names []string
	for _, path := range c.Replace {
		if values.At(c.InPlace, path).IsKnown() || !values.At(c.Config, path).IsNull() {
			return nil
		}
		names = append(names, schema.NamePath(path))
	}
	path := c.Replace[0]
	return []report.Finding{{
		Code: "needless-replacement", Severity: report.SeverityWarning, Certainty: report.Exact,
		Title: fmt.Sprintf("`%s` forces a replacement although the config does not set it", schema.PathText(path)),
		Cause: "On any change the framework plans an unset computed attribute as unknown, and `RequiresReplace` counts unknown as different.",
		Place: r.place(path, report.StagePlan),
		Fix:   "Set it to its present value. The provider should run `UseStateForUnknown` before `RequiresReplace`.",
		Candidates: func() []report.Remedy {
			remedy := r.withBehavior("Add `UseStateForUnknown`", "useStateForUnknown", true, names...)
			remedy.Set["result"] = "" // It describes the new resource, which is then not made.
			return []report.Remedy{remedy}
		},
	}}
}
