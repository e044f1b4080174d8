package values

import (
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/prose"
)

// Text writes v on one line, much as HCL would. An object's null attributes are left out.
func Text(v cty.Value) string {
	switch t := v.Type(); {
	case !v.IsKnown():
		return "(known after apply)"
	case v.IsNull():
		return "null"
	case t == cty.String:
		return strconv.Quote(v.AsString())
	case t == cty.Bool:
		return strconv.FormatBool(v.True())
	case t == cty.Number:
		return numberText(v)
	}
	named := v.Type().IsObjectType() || v.Type().IsMapType()
	var parts []string
	Each(v, func(step cty.PathStep, child cty.Value) {
		switch {
		case !named:
			parts = append(parts, Text(child))
		case v.Type().IsMapType():
			parts = append(parts, strconv.Quote(Name(step))+" = "+Text(child))
		case !child.IsNull():
			parts = append(parts, Name(step)+" = "+Text(child))
		}
	})
	switch {
	case !named:
		return "[" + strings.Join(parts, ", ") + "]"
	case len(parts) == 0:
		return "{}"
	}
	return "{ " + strings.Join(parts, ", ") + " }"
}

// Brief is Text cut to a length that fits in a sentence.
func Brief(v cty.Value) string { return prose.Brief(Text(v)) }

// Duplicate returns the text of a wholly known element that occurs twice.
func Duplicate(elements []cty.Value) (string, bool) {
	seen := make(map[string]bool, len(elements))
	for _, element := range elements {
		text := Text(element)
		if seen[text] && element.IsWhollyKnown() {
			return text, true
		}
		seen[text] = true
	}
	return "", false
}
