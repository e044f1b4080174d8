// Package plantext draws a planned change the way `terraform plan` prints it, without colours, and reads
// such a drawing back.
package plantext

import (
	"fmt"

	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/plan"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// Render draws one resource's change. It returns "" when nothing changes or no plan was made.
func Render(address terraform.Address, s *schema.Object, c *plan.Change) string {
	var fate, symbol string
	switch c.Action {
	case terraform.ActionCreate:
		fate, symbol = "will be created", "  +"
	case terraform.ActionUpdate:
		fate, symbol = "will be updated in-place", "  ~"
	case terraform.ActionReplace:
		fate, symbol = "must be replaced", "-/+"
	default:
		return ""
	}
	var p printer
	p.put(fmt.Sprintf("  # %s %s\n%s resource %q %q ", address, fate, symbol, address.Type, address.Name))
	p.value(scope{replace: c.Replace, blurEmpty: true}.block(s, plain(c.Prior), plain(c.Planned)), 0, style{})
	return p.String() + "\n"
}
