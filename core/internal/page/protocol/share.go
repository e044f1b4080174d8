package protocol

import "github.com/ccplay/ccplay/core/internal/scenario"

// Secret is a value that looks private.
type Secret struct {
	Value   string   `json:"value"`
	Kind    string   `json:"kind"`
	StandIn string   `json:"standIn"`
	Fields  []string `json:"fields"`
}

// Masked is a scenario that is safe to post, and has been proven to reproduce.
type Masked struct {
	Scenario scenario.Scenario `json:"scenario"`
	Values   []MaskedValue     `json:"values"`
	Summary  string            `json:"summary"`
	// Warnings name what is in it unmasked and is not public.
	Warnings []string `json:"warnings,omitempty"`
}

// MaskedValue is one free value. One that is kept is its own stand-in.
type MaskedValue struct {
	Value   string   `json:"value"`
	StandIn string   `json:"standIn"`
	Fields  []string `json:"fields"`
	// Needed is true when it is kept because the outcome rests on it.
	Needed bool `json:"needed,omitempty"`
	// Sensitive is true when Terraform marks it so, or the schema has it as write-only.
	Sensitive bool `json:"sensitive,omitempty"`
}

// Rewrite is a scenario after minimising.
type Rewrite struct {
	Scenario scenario.Scenario `json:"scenario"`
	// Faithful is true when a rerun still gave the findings that had to stay.
	Faithful bool   `json:"faithful"`
	Summary  string `json:"summary"`
}

// Archive is a zip file to download.
type Archive struct {
	Name string `json:"name"`
	Data []byte `json:"data"`
}
