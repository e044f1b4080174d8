package plan

import (
	"fmt"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// Invalid is a configured value that the provider refuses.
type Invalid struct {
	Path            cty.Path
	Summary, Detail string
	// Keyword is the part of a resource schema that the value breaks, where there is one. Value is
	// set when that is "enum".
	Keyword string
	Value   cty.Value
}

// Validate makes the framework's own checks of a config.
func Validate(s *schema.Object, config cty.Value) []Invalid {
	var found []Invalid
	Walk(s, config, func(path cty.Path, a *schema.Attribute, v cty.Value) { found = append(found, Check(path, a, v)...) })
	return found
}

// Check is Validate for one attribute.
func Check(path cty.Path, a *schema.Attribute, v cty.Value) []Invalid {
	switch {
	case a.ReadOnly() && !v.IsNull():
		return []Invalid{{Path: slices.Clone(path), Summary: "Invalid Configuration for Read-Only Attribute",
			Detail: "Cannot set value for this attribute as the provider has marked it as read-only. Remove the configuration line setting the value."}}
	case a.Required && !a.Block && v.IsNull():
		return []Invalid{{Path: slices.Clone(path), Summary: "Missing Configuration for Required Attribute",
			Detail: fmt.Sprintf("Must set a configuration value for the %s attribute as the provider has marked it as required.", schema.PathText(path))}}
	}
	return nil
}

// Walk visits every attribute and block of an object, and of each nested object that is present. The
// path is reused, so whoever keeps it copies it.
func Walk(s *schema.Object, object cty.Value, visit func(path cty.Path, a *schema.Attribute, v cty.Value)) {
	walk(make(cty.Path, 0, 16), s, object, visit)
}

func walk(path cty.Path, s *schema.Object, object cty.Value, visit func(cty.Path, *schema.Attribute, cty.Value)) {
	if !values.Present(object) {
		return
	}
	for _, a := range s.Attributes {
		at, v := append(path, a.Step()), object.GetAttr(a.Name) //nolint:gocritic // Siblings share the array.
		visit(at, a, v)
		if a.Nesting == schema.Single {
			walk(at, a.Nested, v, visit)
		} else if a.Nested != nil {
			values.Each(v, func(step cty.PathStep, element cty.Value) { walk(append(at, step), a.Nested, element, visit) })
		}
	}
}

// DuplicateSummary is the summary of the error that DuplicateInSet returns.
const DuplicateSummary = "Duplicate Set Element"

// DuplicateInSet returns the framework's error for elements that cannot be a set.
func DuplicateInSet(elements []cty.Value) (terraform.Error, bool) {
	twice, found := values.Duplicate(elements)
	return terraform.Error{Summary: DuplicateSummary, Detail: "This attribute contains duplicate values of: " + twice}, found
}
