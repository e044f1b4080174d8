package schema

import (
	"fmt"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// PathText writes a path as Terraform does, such as tags[1].value or labels["team"]. A set
// element, whose key is its own value, is written [...].
func PathText(path cty.Path) string {
	var b strings.Builder
	for _, step := range path {
		switch step := step.(type) {
		case cty.GetAttrStep:
			b.WriteString("." + step.Name)
		case cty.IndexStep:
			switch key := step.Key; {
			case !key.IsKnown() || key.IsNull():
				b.WriteString("[...]")
			case key.Type() == cty.String:
				fmt.Fprintf(&b, "[%q]", key.AsString())
			case key.Type() == cty.Number:
				b.WriteString("[" + key.AsBigFloat().Text('f', -1) + "]")
			default:
				b.WriteString("[...]")
			}
		}
	}
	return strings.TrimPrefix(b.String(), ".")
}

// NamePath joins the attribute names of a path with dots, leaving out its indexes.
func NamePath(path cty.Path) string {
	var names []string
	for _, step := range path {
		if step, ok := step.(cty.GetAttrStep); ok {
			names = append(names, step.Name)
		}
	}
	return strings.Join(names, ".")
}

// TypeText names an attribute's type for people, such as "list of objects" or "JSON string".
func (a *Attribute) TypeText() string {
	switch {
	case a.JSON:
		return "JSON string"
	case a.Block && a.Nesting == Single:
		return "block"
	case a.Block:
		return string(a.Nesting) + " of blocks"
	case a.Type.IsCollectionType():
		kind, _, _ := strings.Cut(a.Type.FriendlyName(), " ")
		element, rest, _ := strings.Cut(a.Type.ElementType().FriendlyName(), " ")
		return strings.TrimSpace(kind + " of " + element + "s " + rest)
	}
	return a.Type.FriendlyName()
}

// Flags lists the attribute's flags as words.
func (a *Attribute) Flags() []string {
	var flags []string
	for _, f := range []struct {
		set  bool
		word string
	}{{a.Required, "required"}, {a.Optional, "optional"}, {a.Computed, "computed"}, {a.Sensitive, "sensitive"}} {
		if f.set {
			flags = append(flags, f.word)
		}
	}
	return flags
}
