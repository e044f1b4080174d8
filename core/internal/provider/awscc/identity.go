package awscc

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/terraform"
)

// The summaries of the errors about a resource's primary identifier.
const (
	NoIdentifier      = "State Read Error"
	NumericIdentifier = "Value Conversion Error"
	IdentityChanged   = "Unexpected Identity Change"
)

// IdentifierNames returns the top-level attributes in which the provider looks for the parts of the
// primary identifier. The schema need not have them.
func (r *Resource) IdentifierNames() []string {
	var names []string
	for _, path := range r.Cloud.PrimaryIdentifier {
		name := r.Snake(strings.Join(path, ""))
		if own := r.Path(path); len(path) == 1 && len(own) == 1 {
			name = values.Name(own[0])
		}
		names = append(names, name)
	}
	return names
}

// identifierErrors fails for a primary identifier that the provider cannot read from a state.
func (r *Resource) identifierErrors() []terraform.Error {
	for _, name := range r.IdentifierNames() {
		a := r.Schema.Get(name)
		if a != nil && a.Type == cty.String {
			continue
		}
		switch r.idle.LooksUpIdentifier, r.idle.StringIdentifier = false, false; {
		case !r.LooksUpIdentifier:
			return nil
		case a == nil:
			return []terraform.Error{{
				Summary: NoIdentifier,
				Detail:  fmt.Sprintf("AttributeName(%q) still remains in the path: could not find attribute or block %[1]q in schema", name),
			}}
		case r.StringIdentifier:
			return []terraform.Error{{
				Summary: NumericIdentifier, Path: cty.GetAttrPath(name),
				Detail: fmt.Sprintf("The %s in %s cannot be read as a string.", a.Type.FriendlyName(), name),
			}}
		}
	}
	return nil
}

// identityErrors fails for a read that changes the identifier. A part that the prior state lacks is
// taken to be one that the scenario left out.
func (r *Resource) identityErrors(prior, state cty.Value) []terraform.Error {
	for _, name := range r.IdentifierNames() {
		if r.Schema.Get(name) == nil {
			continue
		}
		if was, now := prior.GetAttr(name), state.GetAttr(name); values.Present(was) && values.Present(now) && !values.Equal(was, now) {
			if r.idle.LooksUpIdentifier = false; !r.LooksUpIdentifier {
				return nil
			}
			return []terraform.Error{{
				Summary: IdentityChanged, Path: cty.GetAttrPath(name),
				Detail: "During the read operation, the Terraform Provider unexpectedly returned a different identity than the previously stored one.\n\n" +
					"This is always a problem with the provider and should be reported to the provider developer.\n\n" +
					"Current Identity: " + r.identityText(prior) + "\n\nNew Identity: " + r.identityText(state),
			}}
		}
	}
	return nil
}

// identityText leaves out the account and the region, which the real identity has too.
func (r *Resource) identityText(state cty.Value) string {
	var types, members []string
	for _, name := range slices.Sorted(slices.Values(r.IdentifierNames())) {
		v := state.GetAttr(name)
		member := fmt.Sprintf("%q:tftypes.%s", name, Pascal(v.Type().FriendlyName()))
		types, members = append(types, member), append(members, member+"<"+values.Text(v)+">")
	}
	return "tftypes.Object[" + strings.Join(types, ", ") + "]<" + strings.Join(members, ", ") + ">"
}
