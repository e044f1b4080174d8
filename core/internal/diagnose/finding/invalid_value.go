package finding

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/aws/service"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
)

func invalidValue(d *diagnosis) []report.Finding {
	found := missingArguments(d)
	for _, invalid := range d.Invalid {
		found = append(found, d.refusedByProvider(invalid))
	}
	for _, v := range d.blamed[onRequest] {
		f := d.refused("invalid-value", v)
		f.Title = name(f) + " breaks a rule of the schema"
		f.Cause = fmt.Sprintf("The provider does not check this rule, but Cloud Control does: `%s`.", ruleText(v))
		f.Fix = advice(v.Keyword)
		found = append(found, f)
	}
	for _, v := range d.violations(service.Size) {
		f := d.refused("invalid-value", v)
		f.Title, f.Cause, f.Fix = "The request is too large", "Cloud Control takes at most 262,144 characters in a request.", "Make the change in smaller steps."
		found = append(found, f)
	}
	return found
}

// missingArguments is for the required values that Terraform itself misses, before the provider.
func missingArguments(d *diagnosis) []report.Finding {
	var found []report.Finding
	for _, e := range d.Errors {
		isNested := strings.HasSuffix(e.Detail, `" is required.`) || strings.HasSuffix(e.Detail, `" are required.`)
		if e.Summary == "Missing required argument" || isNested {
			found = append(found, report.Finding{
				Code: "invalid-value", Severity: report.SeverityError, Certainty: report.Exact,
				Place: report.Place{Config: e.Range, Stage: report.StageConfig},
				Title: "A required value is missing", Cause: e.Detail, Fix: advice("required"),
			})
		}
	}
	return found
}

func (d *diagnosis) refusedByProvider(invalid awscc.Invalid) report.Finding {
	path := invalid.Path
	f := report.Finding{
		Code: "invalid-value", Severity: report.SeverityError, Certainty: report.Exact, Place: d.configPlace(path),
		Title: code(path) + " breaks the resource schema",
		Cause: fmt.Sprintf("The provider checks the schema's `%s` before it plans: `%.300s`.", invalid.Keyword, invalid.Detail),
		Fix:   advice(invalid.Keyword),
	}
	a := d.Provider.Schema.At(path)
	switch {
	case invalid.Keyword == "required", invalid.Keyword == "" && a.Required:
		f.Title, f.Cause, f.Fix = code(path)+" is missing", "The schema requires it wherever its parent is set.", advice("required")
	case invalid.Keyword == "":
		f.Title, f.Cause, f.Fix = code(path)+" is read-only", "Only AWS gives this property a value.", "Remove it from the config."
		f.Candidates = func() []report.Remedy { return config.Remedy("Remove " + code(path))(d.Config.Remove(path)) }
	case invalid.Keyword == "enum":
		f.Title = fmt.Sprintf("%s cannot be `%s`", code(path), values.Brief(invalid.Value))
		f.Fix = fmt.Sprintf("Use one of `%.300s`.", strings.Join(a.Enum, ", "))
		if invalid.Value.Type() != cty.String {
			break
		}
		if near := source.Nearest(strconv.Quote(invalid.Value.AsString()), a.Enum); near != "" {
			f.Candidates = func() []report.Remedy { return config.Remedy("Write `" + near + "`")(d.Config.Set(path, near)) }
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
