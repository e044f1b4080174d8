package finding

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/aws/service"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/plan"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

func invalidValue(d *diagnosis) []Finding {
	found := missingArguments(d)
	for _, invalid := range d.Invalid {
		if invalid.Summary != terraform.Crashed {
			found = append(found, d.refusedByProvider(invalid))
		}
	}
	if d.Remote == nil {
		return found
	}
	for _, v := range d.blamed[onRequest] {
		f := d.refused(v)
		f.Title = name(f) + " breaks a rule of the schema"
		f.Cause = fmt.Sprintf("The provider does not check this rule, but Cloud Control does: `%s`.", ruleText(v))
		if f.Fix = advice(v.Keyword); !d.byTerraform() || d.Config == nil {
			f.Cause = fmt.Sprintf("Cloud Control validates the whole model before the service sees it: `%s`.", ruleText(v))
		}
		found = append(found, f)
	}
	for _, v := range d.violations(service.Size) {
		f := d.refused(v)
		f.Title, f.Cause, f.Fix = "The request is too large", "Cloud Control takes at most 262,144 characters in a request.", "Make the change in smaller steps."
		found = append(found, f)
	}
	return found
}

// missingArguments is for the required values that Terraform itself misses, before the provider.
func missingArguments(d *diagnosis) []Finding {
	var found []Finding
	for _, e := range d.Errors {
		isNested := strings.HasSuffix(e.Detail, `" is required.`) || strings.HasSuffix(e.Detail, `" are required.`)
		if e.Summary == "Missing required argument" || isNested {
			found = append(found, Finding{
				Severity: report.SeverityError, Certainty: report.Exact,
				Place: report.Place{Config: e.Range, Stage: report.StageConfig},
				Title: "A required value is missing", Cause: e.Detail, Fix: advice("required"),
			})
		}
	}
	return found
}

func (d *diagnosis) refusedByProvider(invalid plan.Invalid) Finding {
	path := invalid.Path
	f := Finding{
		Severity: report.SeverityError, Certainty: report.Exact, Place: d.configPlace(path, report.StageConfig),
		Title: quoted(path) + " breaks the resource schema",
		Cause: fmt.Sprintf("The provider checks the schema's `%s` before it plans: `%.300s`.", invalid.Keyword, invalid.Detail),
		Fix:   advice(invalid.Keyword),
	}
	a := d.Schema.At(path)
	switch {
	case strings.Contains(invalid.Summary, "whole number"):
		f.Title, f.Cause, f.Fix = invalid.Summary, "The provider refuses the value.", "A number is the SDK's `TypeInt` unless `behaviors` gives it `float`."
		f.Candidates = func() []report.Remedy {
			return []report.Remedy{d.withBehavior("Declare it a float", "float", true, schema.NamePath(path))}
		}
	case d.Declared != nil && d.Declared.SDK.IsLegacy():
		f.Title, f.Cause = invalid.Summary, cmp.Or(invalid.Detail, "The provider refuses the value.")
		f.Fix = "Change the config there, or the attribute's declaration in the provider schema."
	case invalid.Keyword == "required", invalid.Keyword == "" && a.Required:
		f.Title, f.Cause, f.Fix = quoted(path)+" is missing", "The schema requires it wherever its parent is set.", advice("required")
	case invalid.Keyword == "":
		f.Title, f.Cause, f.Fix = quoted(path)+" is read-only", "Only the provider gives it a value.", "Remove it from the config."
		f.Candidates = func() []report.Remedy { return d.removal(quoted(path), path) }
	case invalid.Keyword == "enum":
		f.Title = fmt.Sprintf("%s cannot be `%s`", quoted(path), values.Brief(invalid.Value))
		f.Fix = fmt.Sprintf("Use one of `%.300s`.", strings.Join(a.Enum, ", "))
		if invalid.Value.Type() != cty.String {
			break
		}
		if near := source.Nearest(strconv.Quote(invalid.Value.AsString()), a.Enum); near != "" {
			f.Candidates = func() []report.Remedy { return d.edit("Write `" + near + "`")(d.Config.Set(path, near)) }
		}
	}
	return f
}

func advice(keyword string) string {
	switch keyword {
	case "required", "dependencies":
		return "Give the missing property a value."
	case "additionalProperties":
		return "Remove the key, or spell it as the schema does."
	case "oneOf", "anyOf":
		return "Set the properties of one of the schema's alternatives, and no others."
	case "uniqueItems":
		return "Remove the repeated element."
	}
	return fmt.Sprintf("Change the value to meet the schema's `%s`.", keyword)
}

// ruleText gives a violation in the service's words, with the first objections of its branches.
func ruleText(v service.Violation) string {
	lines := strings.Split(v.Text, "\n")
	return strings.Join(lines[:min(len(lines), 3)], "; ")
}
