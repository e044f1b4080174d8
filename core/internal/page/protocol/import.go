package protocol

import "github.com/ccplay/ccplay/core/internal/scenario"

// Import is what was made of pasted files.
type Import struct {
	Scenario scenario.Scenario `json:"scenario"`
	Found    []Found           `json:"found"`
	// Resources lists the choices when the files hold several, and Resource the one taken.
	Resources []string `json:"resources,omitempty"`
	Resource  string   `json:"resource,omitempty"`
	// Adds is true when the scenario builds on the one that was imported into.
	Adds bool `json:"adds,omitempty"`
	// LacksType is true when only the user can say which resource type the files are about.
	LacksType bool `json:"lacksType,omitempty"`
	// Assumed is what the scenario takes for granted so as to give the logged error or plan.
	Assumed []scenario.Guess `json:"assumed,omitempty"`
	// Advice says what was not understood and what else to paste.
	Advice []string `json:"advice,omitempty"`
}

// Found is one recognised part of a file.
type Found struct {
	File string `json:"file"`
	What string `json:"what"`
	// Field is the scenario field that took it, or empty when it was not used.
	Field string `json:"field,omitempty"`
}
