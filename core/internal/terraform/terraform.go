// Package terraform holds the words that every part of the model of Terraform shares. The packages
// under it read a configuration, plan it, check the result of an apply and draw the plan.
package terraform

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/source"
)

// Action is what a plan would do.
type Action string

// The actions. ActionError means that no plan can be made.
const (
	ActionCreate  Action = "create"
	ActionUpdate  Action = "update"
	ActionReplace Action = "replace"
	ActionNone    Action = "no-op"
	ActionError   Action = "error"
)

// Error is a diagnostic that Terraform would print. Its text is Terraform's, word for word, so that
// it can be matched with what a user pastes.
type Error struct {
	Summary string        `json:"summary"`
	Detail  string        `json:"detail"`
	Range   *source.Range `json:"range,omitempty"`
	// Path is the attribute at fault, where the provider knows it. Terraform need not print it.
	Path cty.Path `json:"-"`
}

// Crashed is the summary of the error for a provider that panics.
const Crashed = "Plugin did not respond"

// Crash is the error for a provider that panics in a call of the plugin protocol.
func Crash(method string) Error {
	return Error{
		Summary: Crashed,
		Detail:  "The plugin encountered an error, and failed to respond to the plugin.(*GRPCProvider)." + method + " call. The plugin logs may contain more details.",
	}
}
