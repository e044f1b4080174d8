package declared

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// configFindings reports what Terraform or the provider refuses, so that no error is without a
// finding, and the names that Terraform drops.
func (r *run) configFindings() []report.Finding {
	var found []report.Finding
	d := r.decoded
	for _, stray := range d.Strays[:min(len(d.Strays), mostRows)] {
		found = append(found, r.unknownAttribute(stray))
	}
	for _, m := range d.Misshapen[:min(len(d.Misshapen), mostRows)] {
		found = append(found, r.wrongShape(m))
	}
	explained := slices.ContainsFunc(found, func(f report.Finding) bool { return f.Severity == report.SeverityError })
	if explained || r.provider.Crash() != "" || len(r.violations) > 0 || r.change != nil && len(r.change.Flaws) > 0 || r.returnedNothing() {
		return found
	}
	for i, e := range r.errors[:min(len(r.errors), mostRows)] {
		f := report.Finding{
			Code: "invalid-value", Severity: report.SeverityError, Certainty: report.Exact,
			Title: e.Summary, Cause: strings.TrimSuffix(strings.SplitN(e.Detail, "\n", 2)[0], ".") + ".",
			Place: report.Place{Config: e.Range, Stage: report.StageConfig},
			Fix:   "Change the config there, or the attribute's declaration in the provider schema.",
		}
		switch {
		case i < len(r.invalid):
			f.Place = r.place(r.invalid[i].Path, report.StageConfig)
		case len(r.applyErrors) > 0:
			f.Place.Stage, f.Fix = report.StageApply, "Change the value in `result`."
		case r.change != nil:
			f.Place.Stage = report.StagePlan
		}
		if e.Detail == "" {
			f.Cause = "The provider refuses the value."
		}
		if i < len(r.invalid) && strings.Contains(e.Summary, "whole number") {
			f.Fix = "A number is the SDK's `TypeInt` unless `behaviors` gives it `float`."
			f.Candidates = func() []report.Remedy {
				return []report.Remedy{r.withBehavior("Declare it a float", "float", true, schema.NamePath(r.invalid[i].Path))}
			}
		}
		found = append(found, f)
	}
	return found
}

func (r *run) unknownAttribute(stray config.Stray) report.Finding {
	path := stray.Parent.GetAttr(stray.Name)
	f := report.Finding{
		Code: "unknown-attribute", Severity: report.SeverityError, Certainty: report.Exact,
		Title: fmt.Sprintf("`%s` is not in the provider schema", schema.PathText(path)),
		Cause: "Terraform refuses an argument or block that the schema does not declare.",
		Place: report.Place{Attribute: schema.PathText(path), Config: stray.NameRange, Stage: report.StageConfig},
		Fix:   "Remove it, or add it to the provider schema.",
	}
	if stray.Dropped {
		f.Severity, f.Cause = report.SeverityWarning, "Inside an attribute's value, Terraform drops an unknown name without a word, so the provider never sees it."
	}
	t := r.schema.Type
	if parent := r.schema.At(stray.Parent); parent != nil {
		for t = parent.Type; t.IsCollectionType(); {
			t = t.ElementType()
		}
	}
	if !t.IsObjectType() {
		return f
	}
	if near := source.Nearest(stray.Name, jsonv.Keys(t.AttributeTypes())); near != "" {
		f.Fix = "Did you mean `" + near + "`?"
		f.Candidates = func() []report.Remedy {
			return config.Remedy("Rename it to `" + near + "`")(r.decoded.Rename(path, near))
		}
	}
	return f
}

func (r *run) wrongShape(m config.Misshapen) report.Finding {
	name := schema.PathText(m.Path)
	f := report.Finding{
		Code: "wrong-shape", Severity: report.SeverityError, Certainty: report.Exact,
		Title: fmt.Sprintf("`%s` has the wrong shape", name),
		Cause: fmt.Sprintf("The schema wants %s there, and the config gives `%s`.", m.Want.FriendlyName(), values.Brief(m.Got)),
		Place: r.place(m.Path, report.StageConfig),
		Fix:   "Give it a value of that type, or change its type in the provider schema.",
	}
	switch f.Place.Config = m.Range; {
	case m.AsBlock:
		f.Cause, f.Fix = "The schema declares an attribute, and the config writes a block.", "Assign it with `=`."
	case m.AsArgument:
		f.Cause, f.Fix = "The schema declares a block, and the config assigns a value.", "Write a block for each element, without `=`."
	}
	return f
}
