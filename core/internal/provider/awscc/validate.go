package awscc

import (
	"fmt"
	"math/big"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/terraform/plan"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// Validate runs the framework's checks and the provider's validators on a config.
func (r *Resource) Validate(config cty.Value) []plan.Invalid {
	var byFramework []plan.Invalid
	v := validation{Resource: r}
	plan.Walk(r.Schema, config, func(path cty.Path, a *schema.Attribute, value cty.Value) {
		byFramework = append(byFramework, plan.Check(path, a, value)...)
		switch field := r.fields[a]; {
		case value.IsNull() && a.NotNull:
			v.add(path, "required", "Missing Attribute Value", "%s: value must be configured")
		case a.Required || a.Optional:
			v.value(path, field.Shape, value, true)
		}
	})
	return append(byFramework, v.found...)
}

type validation struct {
	*Resource
	found []plan.Invalid
}

// add takes the path as the format's first argument.
func (v *validation) add(path cty.Path, keyword, summary, format string, args ...any) {
	detail := fmt.Sprintf(format, append([]any{schema.PathText(path)}, args...)...)
	v.found = append(v.found, plan.Invalid{Path: slices.Clone(path), Summary: summary, Detail: detail, Keyword: keyword})
}

// value checks that a value is of its type and, if constrained, within the schema's bounds. Nested
// objects are left to the caller.
func (v *validation) value(path cty.Path, s *Shape, value cty.Value, constrained bool) {
	switch {
	case value.IsNull() || s.Object != nil:
	case s.Element != nil:
		if constrained = constrained && !s.Type.IsMapType(); constrained {
			v.array(path, s, value)
		}
		if s.Element.Object == nil {
			values.Each(value, func(step cty.PathStep, element cty.Value) {
				v.value(values.Extend(path, step), s.Element, element, constrained && s.Element.Element == nil)
			})
		}
	case s.Type == cty.Number:
		v.number(path, s, value.AsBigFloat(), constrained)
	case s.Type == cty.String:
		v.format(path, s, value.AsString(), constrained)
		if constrained && !s.JSON {
			v.text(path, s, value.AsString())
		}
	}
}

// outside returns the keyword whose bound n breaks, and the bounds in the validators' words.
func outside(s *Shape, n float64, low, high, between string, decimals int) (keyword, bounds string) {
	least, hasLeast := bound(s.source.Keys[low])
	most, hasMost := bound(s.source.Keys[high])
	write := func(f float64) string { return strconv.FormatFloat(f, 'f', decimals, 64) }
	switch {
	case hasLeast && n < least:
		keyword, bounds = low, "at least "+write(least)
	case hasMost && n > most:
		keyword, bounds = high, "at most "+write(most)
	}
	if keyword != "" && hasLeast && hasMost {
		bounds = fmt.Sprintf(between, write(least), write(most))
	}
	return keyword, bounds
}

const between = "between %s and %s"

func (v *validation) array(path cty.Path, s *Shape, value cty.Value) {
	kind, _, _ := strings.Cut(s.text(), " ")
	if keyword, bounds := outside(s, float64(value.LengthInt()), "minItems", "maxItems", "at least %s elements and at most %s", 0); keyword != "" {
		v.add(path, keyword, "Invalid Attribute Value", "Attribute %s %s must contain %s elements, got: %d", kind, bounds, value.LengthInt())
	}
	if s.Type.IsListType() && s.source.Keys["uniqueItems"] == true {
		if twice, found := values.Duplicate(values.Elements(value)); found {
			v.add(path, "uniqueItems", "Duplicate List Value", "This attribute contains duplicate values of: %[2]s", twice)
		}
	}
}

func (v *validation) number(path cty.Path, s *Shape, n *big.Float, constrained bool) {
	decimals := 6
	if s.source.kind == "integer" {
		decimals = 0
		if _, accuracy := n.Int64(); accuracy != big.Exact || !n.IsInt() {
			v.add(path, "type", "Int64 Type Validation Error", "Attribute %s: value %s is not a 64-bit integer.", n.String())
			return
		}
	}
	if !constrained {
		return
	}
	f, _ := n.Float64()
	got := strconv.FormatFloat(f, 'f', decimals, 64)
	if keyword, bounds := outside(s, f, "minimum", "maximum", between, decimals); keyword != "" {
		v.add(path, keyword, "Invalid Attribute Value", "Attribute %s value must be %s, got: %s", bounds, got)
	}
	var allowed []string
	enum, _ := s.source.Keys["enum"].([]any)
	for _, member := range enum {
		if f, ok := bound(member); ok {
			allowed = append(allowed, strconv.FormatFloat(f, 'f', decimals, 64))
		}
	}
	v.oneOf(path, allowed, got, cty.NumberVal(n))
}

func (v *validation) text(path cty.Path, s *Shape, text string) {
	if keyword, bounds := outside(s, float64(len(text)), "minLength", "maxLength", between, 0); keyword != "" {
		v.add(path, keyword, "Invalid Attribute Value Length", "Attribute %s string length must be %s, got: %d", bounds, len(text))
	}
	if s.pattern != nil && s.pattern() != nil && !s.pattern().MatchString(text) {
		v.add(path, "pattern", "Invalid Attribute Value Match", "Attribute %s value must match regular expression '%s', got: %s", s.pattern(), text)
	}
	if enum, ok := s.source.Keys["enum"].([]any); ok {
		allowed := make([]string, len(enum))
		for i, member := range enum {
			allowed[i] = fmt.Sprint(member)
		}
		v.oneOf(path, allowed, text, cty.StringVal(text))
	}
}

func (v *validation) oneOf(path cty.Path, allowed []string, got string, value cty.Value) {
	if len(allowed) > 0 && !slices.Contains(allowed, got) {
		v.add(path, "enum", "Invalid Attribute Value Match", "Attribute %s value must be one of: %q, got: %s", allowed, values.Text(value))
		v.found[len(v.found)-1].Value = value
	}
}

// format checks the string types, and the format validators that came before them.
func (v *validation) format(path cty.Path, s *Shape, text string, constrained bool) {
	format := s.source.Text("format")
	switch {
	case s.JSON:
		if _, ok := jsonv.Decode(text); !ok {
			v.add(path, "type", "Invalid JSON String Value", "Attribute %s is not valid JSON, got: %s", text)
		}
	case s.time:
		if !isTime(text) {
			v.add(path, "format", BadTime, "Attribute %s is not an RFC 3339 time, got: %s", text)
		}
	case !constrained:
	case format == "date-time" && !isTime(text), format == "uri" && !isURI(text):
		if v.idle.TimeType = false; !v.TimeType {
			v.add(path, "format", "Invalid format", "Attribute %s is not in the format %s, got: %s", format, text)
		}
	}
}

func isTime(text string) bool {
	_, err := time.Parse(time.RFC3339, text)
	return err == nil
}

func isURI(text string) bool {
	_, err := url.Parse(text)
	return err == nil
}
