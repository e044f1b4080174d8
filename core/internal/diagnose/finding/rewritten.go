package finding

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
)

// HowRewritten says why a value that was read looks like AWS's spelling of the one that was sent, or
// returns "".
func HowRewritten(r *awscc.Resource, path cty.Path, sent, read cty.Value) string {
	if !values.Present(sent) || !values.Present(read) {
		return ""
	}
	if transform := r.Cloud.Transform(r.Pointer(path)); transform != "" {
		return fmt.Sprintf("The schema declares the transform `%.200s`, which the provider ignores.", transform)
	}
	switch t := sent.Type(); {
	case t == cty.String:
		return howRespelt(sent.AsString(), read.AsString())
	case t.IsListType() && values.IsReordering(sent, read):
		return "They have the same elements."
	}
	how := ""
	if !sent.Type().IsSetType() || !pairsUp(sent, read, func(d values.Difference) bool {
		if how = ""; d.Now.Type() == cty.String {
			how = howRespelt(d.Now.AsString(), d.Was.AsString())
		}
		return how != ""
	}) {
		return ""
	}
	return how
}

// pairsUp reports whether two sets differ, and each element that only the sent one has is one that only
// the read one has but for plain values that are alike.
func pairsUp(sent, read cty.Value, alike func(values.Difference) bool) bool {
	if sent.LengthInt() != read.LengthInt() || sent.LengthInt() > mostPaired {
		return false
	}
	lost, gained := []cty.Value(nil), values.Elements(read)
	for _, element := range values.Elements(cty.UnknownAsNull(sent)) {
		if i := slices.IndexFunc(gained, func(other cty.Value) bool { return values.Fits(element, other) }); i >= 0 {
			gained = slices.Delete(gained, i, i+1)
		} else {
			lost = append(lost, element)
		}
	}
	for _, element := range lost {
		i := slices.IndexFunc(gained, func(other cty.Value) bool {
			return !slices.ContainsFunc(values.Differences(other, element, nil), func(d values.Difference) bool {
				return !d.Now.IsNull() && (!values.Present(d.Was) || !d.Now.Type().IsPrimitiveType() || !alike(d))
			})
		})
		if i < 0 {
			return false
		}
		gained = slices.Delete(gained, i, i+1)
	}
	return lost != nil
}

// mostPaired bounds the sets whose elements are each held against all others.
const mostPaired = 50

func howRespelt(sent, read string) string {
	isARNOf := func(arn, name string) bool {
		arn = strings.TrimSuffix(arn, ":root") // An account's own.
		return strings.HasPrefix(arn, "arn:") && name != "" && (strings.HasSuffix(arn, "/"+name) || strings.HasSuffix(arn, ":"+name))
	}
	switch {
	case awscc.EqualAsJSON(sent, read):
		return "They are equal as JSON, but the attribute is a plain string."
	case equalInAnyOrder(sent, read):
		return "They are equal as JSON but for the order of an array."
	case strings.EqualFold(strings.TrimSpace(sent), strings.TrimSpace(read)):
		return "They differ only in case or surrounding space."
	case strings.TrimRight(sent, "./") == strings.TrimRight(read, "./"):
		return "They differ only in a final dot or slash."
	case isARNOf(sent, read) || isARNOf(read, sent):
		return "One is the ARN of the other."
	}
	if inside := jsonDifferences(sent, read); len(inside) > 0 && !slices.ContainsFunc(inside, jsonDifference.matters) {
		return "As JSON they differ only in the form of some values, first at `" + inside[0].path.String() + "`."
	}
	return ""
}

// jsonDifference is a place at which two documents differ. A value is nil where one has none.
type jsonDifference struct {
	path       jsonv.Path
	sent, read any
}

// matters is false for a value against an array of only that value, against its text, or against
// another spelling of it.
func (d jsonDifference) matters() bool {
	plain := func(v any) (text string, ok bool) {
		if list, isList := v.([]any); isList && len(list) == 1 {
			v = list[0]
		}
		text, ok = v.(string)
		if !ok {
			text = jsonv.Key(v)
		}
		return text, ok
	}
	sent, isText := plain(d.sent)
	read, alsoText := plain(d.read)
	return sent != read && (!isText || !alsoText || howRespelt(sent, read) == "")
}

// jsonDifferences lists the innermost places at which two texts of JSON objects differ.
func jsonDifferences(sent, read string) (found []jsonDifference) {
	a, _ := jsonv.Decode(sent)
	b, _ := jsonv.Decode(read)
	jsonv.Walk(a, func(path jsonv.Path, v any) bool {
		other, _ := jsonv.Get(b, path)
		switch v := v.(type) {
		case map[string]any:
			if members, ok := other.(map[string]any); ok && slices.Equal(jsonv.Keys(v), jsonv.Keys(members)) {
				return true
			}
		case []any:
			if list, ok := other.([]any); ok && len(list) == len(v) {
				return true
			}
		}
		if len(path) > 0 && !jsonv.Equal(v, other) {
			found = append(found, jsonDifference{slices.Clone(path), v, other})
		}
		return false
	})
	return found
}
