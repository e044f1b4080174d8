package finding

import (
	"fmt"

	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
)

func unknownAttribute(d *diagnosis) []report.Finding {
	if d.Config == nil {
		return nil
	}
	var found []report.Finding
	for _, stray := range d.Config.Strays {
		if d.wasLeftOut(stray.Name) {
			continue
		}
		object, path := d.Provider.Schema, stray.Parent.GetAttr(stray.Name)
		if parent := object.At(stray.Parent); parent != nil {
			object = parent.Nested
		}
		var names []string
		if object != nil {
			for _, a := range object.Attributes {
				names = append(names, a.Name)
			}
		}
		near := source.Nearest(stray.Name, names)
		f := report.Finding{
			Code: "unknown-attribute", Severity: report.SeverityError, Certainty: report.Exact, Place: d.configPlace(path),
			Title: fmt.Sprintf("`%s` is not an attribute here", stray.Name),
			Cause: fmt.Sprintf("The provider's schema has no %s.", code(path)),
			Fix:   "Remove it, or look its name up under Names. If it is new in AWS, use the schema of a later release.",
			Candidates: func() []report.Remedy {
				if near == "" {
					return config.Remedy(fmt.Sprintf("Remove `%s`", stray.Name))(d.Config.Remove(path))
				}
				return config.Remedy(fmt.Sprintf("Rename to `%s`", near))(d.Config.Rename(path, near))
			},
		}
		f.Place.Config = stray.NameRange
		if stray.Dropped {
			f.Title = fmt.Sprintf("`%s` is dropped without a word", stray.Name)
			f.Cause = fmt.Sprintf("The provider's schema has no %s, and Terraform discards an unknown name inside a value, so it never reaches AWS.", code(path))
		}
		if near != "" {
			f.Fix = fmt.Sprintf("Write `%s`.", near)
		} else if stray.Dropped {
			// Passing an object that has more attributes than are needed is common, and may be meant.
			f.Severity = report.SeverityWarning
		}
		found = append(found, f)
	}
	return found
}
