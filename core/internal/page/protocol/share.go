package protocol

import "github.com/ccplay/ccplay/core/internal/scenario"

// Secret is a value that looks private.
type Secret struct {
	Value   string   `json:"value"`
	Kind    string   `json:"kind"`
	StandIn string   `json:"standIn"`
	Fields  []string `json:"fields"`
}

// Rewrite is a scenario after redaction or minimising.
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
