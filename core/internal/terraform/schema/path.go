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
