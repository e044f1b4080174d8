package protocol

import "github.com/ccplay/ccplay/core/internal/report"

// Hunting goes back and forth until a hunt is over.
type Hunting struct {
	// Sofar is the last answer's. A hazard's scenario lacks the schema if it is the request's own.
	Sofar *report.Hunt `json:"sofar,omitempty"`
	// Types answers a request that names neither a type nor a schema.
	Types []string `json:"types,omitempty"`
}
