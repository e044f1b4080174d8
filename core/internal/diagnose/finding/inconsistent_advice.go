package finding

import (
	"fmt"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/provider/declared"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform/consistency"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// forAuthor starts the part of a fix that only the provider's author can follow.
const forAuthor = "For the provider's author: "

// counsel is what lies behind another provider's inconsistent result, and what each side can do.
type counsel struct{ why, user, author string }

// advise words a finding by the kind of its first violation, and offers the fixes of both sides.
func (d *diagnosis) advise(f *Finding, vs []consistency.Violation) {
	a := d.adviceOn(vs[0])
	if a.why != "" {
		f.Cause += " " + a.why
	}
	f.Fix = a.user + " " + forAuthor + a.author
	f.Candidates = func() []report.Remedy { return append(d.configureReturned(vs), d.mendProvider(vs[0])...) }
}

func (d *diagnosis) adviceOn(v consistency.Violation) counsel {
	a := d.Schema.At(v.Path)
	isEmpty := func(v cty.Value) bool { return values.ZeroFilledText(v) == values.Text(values.Zero(v.Type())) }
	const copyIt, keepIt = "Put the returned value in the config.", "keep the planned value in the state when the API's means the same"
	switch same := equivalenceOf(v); {
	case v.Rule == consistency.RuleKnown:
		return counsel{"", "Set the attribute in the config if it is optional.", "give every computed attribute a value or null, in Create and in Update."}
	case v.Sensitive:
		return counsel{
			"Most often the API returns a secret masked or not at all.", "Compare the value in `terraform state pull` with the config, to see what came back.",
			"copy a secret from the plan instead of reading it back, or make it write-only.",
		}
	case v.Rule == consistency.RuleType:
		return counsel{"A dynamic value must come back in the very type that the config gave it.", "Write the value in the shape that the API returns.", "convert what the API returns to the planned type."}
	case v.Rule == consistency.RuleKeys:
		return counsel{"", "Configure exactly the keys that the API returns.", "store only the configured keys, or put the full map in a second, computed attribute."}
	case v.Rule == consistency.RuleBlocks:
		return counsel{"", "Write exactly the blocks that the API returns, its defaults included.", "store only the configured blocks, or use a nested attribute, which unlike a block can be computed."}
	case v.Rule == consistency.RuleSetLost:
		return counsel{
			"A set's element has no identity but its value, so any change inside it counts as losing it.",
			"Set each attribute that is null in the element to what the API uses, and check the others' spelling and case.",
			"mark what the API fills in as computed, and keep `UseStateForUnknown` and defaults out of sets.",
		}
	case v.Rule == consistency.RuleSetNew || v.Rule == consistency.RuleSetLength || v.Rule == consistency.RuleLength:
		return counsel{"", "List exactly the elements that the API returns.", "leave out the elements that the API adds by itself, and report an error for those that it refuses."}
	case a.Has(schema.UseStateForUnknown) || a.Has(schema.UseNonNullState):
		return counsel{
			"The plan took that from the state, by `UseStateForUnknown`.", "Apply again: Terraform has saved the returned value.",
			"use that modifier only for a value that no update changes, and `UseNonNullStateForUnknown` inside lists.",
		}
	case a.HasDefault() && values.Equal(a.Default, v.Planned):
		return counsel{"The planned value is the provider's default, and not the API's.", copyIt, "make the default the API's own, or drop it so that the value is planned as unknown."}
	case isEmpty(v.Planned) && isEmpty(v.Actual):
		user := "Set it to the empty value that comes back."
		if v.Actual.IsNull() {
			user = "Leave the argument out, or pass null when it would be empty."
		}
		return counsel{"The API does not tell empty from absent, and Terraform does.", user, "keep the planned value when both it and the API's are empty."}
	case v.Rule == consistency.RuleNull && !a.Computed:
		return counsel{"The API fills it in.", copyIt, "mark the attribute as computed too, so that it is planned as unknown. If it is already, `UseStateForUnknown` may have copied a null."}
	case v.Rule == consistency.RuleNotNull:
		return counsel{"The API ignores it, or does not return it.", "Leave the argument out, if you can do without it.", "keep the planned value when the API never returns it, and check that it is sent."}
	case same != "" && d.Change.Legacy:
		return counsel{"The two differ only in " + whatDiffers(same) + ".", copyIt, "add a `DiffSuppressFunc`."}
	case same != "":
		return counsel{"The two differ only in " + whatDiffers(same) + ".", copyIt, keepIt + ", by a custom type with semantic equality."}
	case d.isReordered(v.Path):
		return counsel{"The list has the same elements in another order.", "List the elements in the order that the API returns.", "declare a set, or put the elements back in the planned order."}
	}
	return counsel{"", copyIt, keepIt + ", and refuse in a validator what the API would change."}
}

// equivalenceOf returns the way in which two different strings mean the same, or "".
func equivalenceOf(v consistency.Violation) schema.Equivalence {
	isText := func(v cty.Value) bool { return v.Type() == cty.String && values.Present(v) }
	for _, name := range schema.Equivalences() {
		if same := schema.Equivalence(name); isText(v.Planned) && isText(v.Actual) && same.Holds(v.Planned.AsString(), v.Actual.AsString()) {
			return same
		}
	}
	return ""
}

func whatDiffers(same schema.Equivalence) string {
	return map[schema.Equivalence]string{schema.AnyCase: "letter case", schema.Trimmed: "white space at the ends", schema.SameJSON: "how they are written as JSON"}[same]
}

// isReordered reports whether a path lies in a list that came back with the same elements.
func (d *diagnosis) isReordered(path cty.Path) bool {
	texts := func(list cty.Value) (all []string) {
		for _, element := range values.Elements(list) {
			all = append(all, values.Text(element))
		}
		slices.Sort(all)
		return all
	}
	for i := 1; i < len(path) && !d.Schema.At(path[:i]).Type.HasDynamicTypes(); i++ {
		if was := values.At(d.Change.Planned, path[:i]); was.Type().IsListType() && slices.Equal(texts(was), texts(values.At(d.NewState, path[:i]))) {
			return true
		}
	}
	return false
}

// mendProvider offers what the provider's author can do.
func (d *diagnosis) mendProvider(v consistency.Violation) (candidates []report.Remedy) {
	a, name := d.Schema.At(v.Path), schema.NamePath(v.Path)
	if same := equivalenceOf(v); same != "" && d.Change.Legacy {
		candidates = append(candidates, d.withBehavior("Have the provider suppress differences in "+whatDiffers(same), "diffSuppress", string(same), name))
	} else if same != "" {
		candidates = append(candidates, d.withBehavior("Have the provider ignore "+whatDiffers(same), "semanticEquality", string(same), name))
	}
	if a.Has(schema.UseStateForUnknown) {
		candidates = append(candidates, d.withBehavior("Drop `UseStateForUnknown`", "useStateForUnknown", false, name))
	}
	if a.HasDefault() {
		candidates = append(candidates, d.withBehavior(fmt.Sprintf("Drop the default of `%s`", name), "default", nil, name))
	}
	if text, ok := d.Declared.AsComputed(name); ok && v.Rule == consistency.RuleNull {
		candidates = append(candidates, report.Remedy{Label: fmt.Sprintf("Mark `%s` as computed", name), Set: map[string]string{"providerSchema": text}})
	}
	if d.Change.Legacy {
		return candidates
	}
	label := "Have the provider store what it planned"
	if a.Type.IsMapType() && isAbsent(v.Planned) {
		label = "Have the provider store only the configured keys"
	}
	kept := declared.WellBehaved(d.Change.Planned, d.Declared.Returned.Listed, false)
	return append(candidates, report.Remedy{Label: label, Set: map[string]string{"result": jsonv.Pretty(kept.Document) + "\n"}})
}
