package protocol

import "github.com/ccplay/ccplay/core/internal/scenario"

// Edit says where a request's scenario comes from.
type Edit struct {
	// Earlier is the scenario when it last had a resource, and Example the one that the work began as.
	Earlier scenario.Scenario `json:"earlier"`
	Example scenario.Scenario `json:"example,omitzero"`
}

// Leftovers are the inputs that an edit has left behind, and that should step aside.
type Leftovers struct {
	Fields []string `json:"fields,omitempty"`
	// Reason is a sentence.
	Reason string `json:"reason,omitempty"`
	// IsAnother is true when the config's resource is gone, and another has taken its place.
	IsAnother bool `json:"isAnother,omitempty"`
	// IsUnfinished is true when the scenario has no resource to judge by, as in the middle of typing.
	IsUnfinished bool `json:"isUnfinished,omitempty"`
}
