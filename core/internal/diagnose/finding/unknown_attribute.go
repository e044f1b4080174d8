package finding

import (
	"fmt"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/report"
)

func unknownAttribute(d *diagnosis) []Finding {
	var found []Finding
	for _, stray := range d.Config.Strays {
		if d.wasLeftOut(stray.Name) {
			continue
		}
		path := stray.Parent.GetAttr(stray.Name)
		near := source.Nearest(stray.Name, d.namesIn(stray.Parent))
		f := Finding{
			Severity: report.SeverityError, Certainty: report.Exact, Place: d.configPlace(path, report.StageConfig),
			Title: fmt.Sprintf("`%s` is not an attribute here", stray.Name),
			Cause: fmt.Sprintf("The provider's schema has no %s.", quoted(path)),
			Fix:   "Remove it, or correct its name. If it is new, use a later release of the provider.",
			Candidates: func() []report.Remedy {
				if near == "" {
					return d.removal(prose.Code(stray.Name), path)
				}
				return d.edit(fmt.Sprintf("Rename to `%s`", near))(d.Config.Rename(path, near))
			},
		}
		f.Place.Config = stray.NameRange
		if stray.Dropped {
			f.Title = fmt.Sprintf("`%s` is dropped without a word", stray.Name)
			f.Cause = fmt.Sprintf("The provider's schema has no %s, and Terraform discards an unknown name inside a value, so it never reaches %s.", quoted(path), d.api())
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

// namesIn lists the attributes of the object at path.
func (d *diagnosis) namesIn(path cty.Path) []string {
	t := d.Schema.Type
	if parent := d.Schema.At(path); parent != nil {
		for t = parent.Type; t.IsCollectionType(); {
			t = t.ElementType()
		}
	}
	if !t.IsObjectType() {
		return nil
	}
	return jsonv.Keys(t.AttributeTypes())
}
