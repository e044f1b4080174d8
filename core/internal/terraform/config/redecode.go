package config

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// under returns what decoding against another schema would give, or nil unless that is sure without
// evaluating again. A comparison of releases meets many schemas that read a config alike.
func (d *Decoded) under(s *schema.Object) *Decoded {
	if s == d.schema {
		return d
	}
	isPlain := len(d.Errors)+len(d.Problems)+len(d.Placeholders)+len(d.Strays)+len(d.Misshapen)+len(d.Ignore) == 0
	if !isPlain || d.file().isJSON() || len(s.Attributes) > d.stepsLeft {
		return nil
	}
	isGiven := func(a *schema.Attribute) bool { return d.root.child(a.Step()) != nil }
	if slices.ContainsFunc(d.schema.Attributes, func(a *schema.Attribute) bool { return isGiven(a) && !admitsAsMuch(s.Get(a.Name), a) }) {
		return nil
	}
	members := make(map[string]cty.Value, len(s.Attributes))
	for _, a := range s.Attributes {
		switch given := isGiven(a); {
		case given && d.schema.Get(a.Name) != nil:
			members[a.Name] = d.Value.GetAttr(a.Name)
		case given || a.Required || a.Block:
			return nil
		default:
			members[a.Name] = cty.NullVal(a.Type)
		}
	}
	again := *d
	again.schema, again.Value = s, cty.ObjectVal(members)
	return &again
}

// admitsAsMuch reports whether a, which may be nil, takes every value that other does, and to the same result.
func admitsAsMuch(a, other *schema.Attribute) bool {
	switch {
	case a == nil || a.Name != other.Name || a.Block || other.Block || a.Nesting != other.Nesting || a.Required && !other.Required:
		return false
	case a.Nested == nil:
		return a.Type.Equals(other.Type) && !holdsObjects(a)
	}
	return slices.EqualFunc(a.Nested.Attributes, other.Nested.Attributes, admitsAsMuch)
}
