package finding

import (
	"fmt"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

func wrongShape(d *diagnosis) []Finding {
	var found []Finding
	for _, m := range d.Config.Misshapen {
		a := d.Schema.At(m.Path)
		if a == nil {
			continue
		}
		want := m.Want.FriendlyName()
		if m.Want.Equals(a.Type) {
			want = a.TypeText()
		}
		f := Finding{
			Severity: report.SeverityError, Certainty: report.Exact, Place: d.configPlace(m.Path, report.StageConfig),
			Title:      fmt.Sprintf("%s must be %s", quoted(m.Path), withArticle(want)),
			Cause:      fmt.Sprintf("The config gives %s where the provider wants %s.", withArticle(kindOf(m.Got)), withArticle(want)),
			Fix:        fmt.Sprintf("Write it as %s.", withArticle(want)),
			Candidates: func() []report.Remedy { return d.reshape(m, a) },
		}
		f.Place.Config = m.Range
		switch {
		case m.AsBlock:
			f.Title = fmt.Sprintf("%s is an argument, not a block", quoted(m.Path))
			if f.Cause = "The provider has no blocks: every nested object is an attribute."; d.AWSCC == nil {
				f.Cause = "The provider's schema declares an attribute, and the config writes a block."
			}
			f.Fix = fmt.Sprintf("Write `%s = ...`, with an equals sign.", a.Name)
		case m.AsArgument:
			f.Title = fmt.Sprintf("%s is a block, not an argument", quoted(m.Path))
			f.Cause, f.Fix = "The provider's schema declares a block, and the config assigns a value.", "Write a block for each element, without `=`."
			f.Candidates = nil
		case a.JSON:
			f.Cause = "The provider finds no single set of properties for it in the schema, so it takes JSON text and sends that untranslated."
			f.Fix = "Wrap the value in `jsonencode`, and spell the names inside as CloudFormation does."
		case d.isSchemaless(a):
			f.Cause = "The provider finds no single set of properties for it in the schema, and this release turns such a property into a map of strings."
			f.Fix = fmt.Sprintf("Upgrade to %s or later, where it is a JSON string, and write it with `jsonencode`.", jsonStringsSince())
		}
		found = append(found, f)
	}
	return found
}

func (d *diagnosis) isSchemaless(a *schema.Attribute) bool {
	return d.AWSCC != nil && d.AWSCC.Field(a).Shape.Schemaless
}

func jsonStringsSince() string {
	return awscc.Since(func(b awscc.Behavior) bool { return b.JSONStrings })
}

// reshape offers the value in the shapes that its author may have meant.
func (d *diagnosis) reshape(m config.Misshapen, a *schema.Attribute) []report.Remedy {
	// Writing the evaluated value back would put a placeholder where the user has a reference.
	if !m.Got.IsWhollyKnown() || m.Got.IsNull() || m.IsMadeUp || d.Config.IsPlaceholder(m.Path) {
		return nil
	}
	set := func(label string, v cty.Value) []report.Remedy {
		return d.edit(label)(d.Config.Set(m.Path, config.Expr(v)))
	}
	wantsArray := m.Want.IsListType() || m.Want.IsSetType()
	switch got := kindOf(m.Got); {
	case d.isSchemaless(a):
		return d.asJSON(m.Path, d.AWSCC.Pointer(m.Path), values.ToJSON(m.Got))
	case m.AsBlock:
		return set("Write it as an argument", m.Got)
	case wantsArray && got == "object" && a.Nested.Get("key") != nil && a.Nested.Get("value") != nil && !isEntry(m.Got):
		var entries []cty.Value
		values.Each(m.Got, func(step cty.PathStep, v cty.Value) {
			entries = append(entries, cty.ObjectVal(map[string]cty.Value{"key": cty.StringVal(values.Name(step)), "value": v}))
		})
		return set("Write a list of key and value", cty.TupleVal(entries))
	case wantsArray:
		return set("Put it in a list", cty.TupleVal([]cty.Value{m.Got}))
	case got == "list" && m.Want.IsMapType():
		entries := map[string]cty.Value{}
		for _, entry := range values.Elements(m.Got) {
			if !isEntry(entry) {
				return nil
			}
			entries[entry.GetAttr("key").AsString()] = entry.GetAttr("value")
		}
		return set("Write a map", cty.ObjectVal(entries))
	case got == "list" && m.Got.LengthInt() == 1:
		return set("Take it out of the list", values.Elements(m.Got)[0])
	case m.Want == cty.String:
		return d.edit("Wrap it in `jsonencode`")(d.Config.Set(m.Path, config.JSONExpr(values.ToJSON(m.Got))))
	}
	return nil
}

func isEntry(v cty.Value) bool {
	t := v.Type()
	return t.IsObjectType() && !v.IsNull() && t.HasAttribute("value") && t.HasAttribute("key") &&
		t.AttributeType("key") == cty.String && !v.GetAttr("key").IsNull()
}

func kindOf(v cty.Value) string {
	switch t := v.Type(); {
	case t.IsObjectType() || t.IsMapType():
		return "object"
	case t.IsTupleType() || t.IsCollectionType():
		return "list"
	default:
		return t.FriendlyName()
	}
}

func withArticle(noun string) string {
	if noun[0] == 'o' {
		return "an " + noun
	}
	return "a " + noun
}
