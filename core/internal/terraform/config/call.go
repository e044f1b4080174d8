package config

import (
	"fmt"
	"slices"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/source"
)

// callArguments are what Terraform itself reads in a module block.
var callArguments = []string{"source", "version", "providers", "count", "for_each", "depends_on"}

// checkArguments holds a module block against the module's variables. A misspelt argument would
// otherwise leave its variable at the default.
func (in instance) checkArguments() {
	s, given := in.scope, in.block.Body.Attributes
	s.once("the arguments of "+addressOf(in.block), in.block.DefRange(), func(*evaluated) {
		called := s.modules[calledKey(s.key, in.block)]
		variables := called.names("var.")
		s.Spend(len(variables)+len(given), in.block.DefRange())
		for _, name := range jsonv.Keys(given) {
			if called.declared["var."+name] != nil || slices.Contains(callArguments, name) {
				continue
			}
			s.Spend(strangerSteps*len(variables), given[name].NameRange)
			detail := fmt.Sprintf("An argument named %q is not expected here.", name)
			if near := source.Nearest(name, variables); near != "" {
				detail += fmt.Sprintf(" Did you mean %q?", near)
			}
			s.Fail(given[name].NameRange, "Unsupported argument", detail)
		}
		for _, name := range variables {
			if given[name] == nil && called.declared["var."+name].Body.Attributes["default"] == nil {
				s.Fail(in.block.DefRange(), "Missing required argument", fmt.Sprintf("The argument %q is required, but no definition was found.", name))
			}
		}
	})
}
