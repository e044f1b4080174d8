package finding

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/aws/cfn"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
)

func untranslatedName(d *diagnosis) []Finding {
	var found []Finding
	for _, p := range d.Translation.Values {
		sent, rows := d.untranslated(p)
		if len(rows) == 0 {
			continue
		}
		var typed, wanted []string
		for _, row := range rows {
			typed, wanted = append(typed, "`"+row.Left+"`"), append(wanted, "`"+row.Right+"`")
		}
		f := Finding{
			Severity: d.refusal(), Certainty: report.Modelled, Place: d.place(p, report.StageDesired),
			Title: fmt.Sprintf("AWS gets %s where it wants %s", prose.List(typed), prose.List(wanted)),
			Cause: fmt.Sprintf("Names are translated only down to %s, which is %s, so the keys inside it are sent as typed.",
				quoted(p.Path), withArticle(p.Attribute.TypeText())),
			Fix:        "Spell the names inside it as CloudFormation does.",
			Comparison: &report.Comparison{Left: "Sent", Right: "The schema wants", Rows: rows},
			Candidates: func() []report.Remedy {
				if d.Config.IsPlaceholder(p.ConfigPath) {
					return d.renameKeys(p, rows)
				}
				return d.asJSON(p.ConfigPath, p.Pointer, sent)
			},
		}
		if d.Remote.Refusal == nil {
			f.Cause = strings.TrimSuffix(f.Cause, ".") + fmt.Sprintf("; the schema lets them through, and a handler then answers `Unrecognized field %s` or ignores them.", rows[len(rows)-1].Left)
		}
		if !p.Shape.JSON {
			f.Fix = fmt.Sprintf("Upgrade to %s or later, where it is a JSON string, and write it with `jsonencode` and CloudFormation's names.", jsonStringsSince())
		}
		found = append(found, f)
	}
	return found
}

// untranslated returns what a schemaless value sends, and its keys that the schema spells otherwise.
func (d *diagnosis) untranslated(p awscc.Translated) (any, []report.Difference) {
	if !p.Shape.Schemaless || !p.Sent || p.Configured.IsNull() || d.Change == nil {
		return nil, nil
	}
	sent, _ := jsonv.Get(d.Translation.Desired, p.Pointer)
	var rows []report.Difference
	respell(d.Remote.Schema.At(p.Pointer), p.Pointer, sent, func(at jsonv.Path, name string) {
		rows = append(rows, report.Difference{Path: at.String(), Left: at[len(at)-1], Right: name})
	})
	return sent, rows
}

// respell returns v with the schema's spelling for each key that differs from a property's name
// only in case and underscores. A lone object goes into an array where that is what has properties.
func respell(p cfn.Property, at jsonv.Path, v any, renamed func(at jsonv.Path, name string)) any {
	if len(p.Nodes) == 0 {
		return v
	}
	switch v := v.(type) {
	case []any:
		elements := make([]any, len(v))
		for i, element := range v {
			elements[i] = respell(p.Child("*"), at.Child(fmt.Sprint(i)), element, renamed)
		}
		return elements
	case map[string]any:
		names := p.Names()
		if items := p.Child("*"); len(names) == 0 && p.Keyword("items") != nil && len(items.Names()) > 0 {
			return []any{respell(items, at, v, renamed)}
		}
		members := map[string]any{}
		for _, key := range jsonv.Keys(v) {
			name := key
			i := slices.IndexFunc(names, func(n string) bool { return strings.EqualFold(n, strings.ReplaceAll(key, "_", "")) })
			if i >= 0 && !slices.Contains(names, key) {
				name = names[i]
				renamed(at.Child(key), name)
			}
			members[name] = respell(p.Child(name), at.Child(key), v[key], renamed)
		}
		return members
	}
	return v
}

// asJSON offers a schemaless value as JSON text in the schema's spelling, with the upgrade that an
// early release needs for it.
func (d *diagnosis) asJSON(path cty.Path, pointer jsonv.Path, v any) []report.Remedy {
	if text, ok := v.(string); ok {
		v, _ = jsonv.Decode(text)
	}
	expr := config.JSONExpr(respell(d.Remote.Schema.At(pointer), pointer, v, func(jsonv.Path, string) {}))
	remedies := d.edit("Use `jsonencode` with CloudFormation's names")(d.Config.Set(path, expr))
	if len(remedies) > 0 && !d.AWSCC.JSONStrings {
		remedies[0].Label = fmt.Sprintf("Upgrade to %s and use `jsonencode`", jsonStringsSince())
		remedies[0].Set["release"] = jsonStringsSince()
	}
	return remedies
}

// renameKeys changes only the keys, so that references in the value stay as typed.
func (d *diagnosis) renameKeys(p awscc.Translated, rows []report.Difference) []report.Remedy {
	var edits []config.Edit
	for _, row := range rows {
		pointer, path := jsonv.ParsePath(row.Path), p.ConfigPath
		for n := len(p.Pointer); n < len(pointer); n++ {
			key := cty.StringVal(pointer[n])
			if parent, _ := jsonv.Get(d.Translation.Desired, pointer[:n]); isArray(parent) {
				key = cty.MustParseNumberVal(pointer[n])
			}
			path = path.Index(key)
		}
		edits = append(edits, config.Edit{Path: path, Name: row.Right})
	}
	return d.edit("Use CloudFormation's names")(d.Config.Apply(edits...))
}

func isArray(v any) bool {
	_, ok := v.([]any)
	return ok
}
