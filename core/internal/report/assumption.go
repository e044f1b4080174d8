package report

import "github.com/ccplay/ccplay/core/internal/base/source"

// Origin says where a fact comes from that the scenario does not give.
type Origin string

// A derived fact follows from others, an assumed one is ccplay's guess, and a made-up one is a placeholder.
const (
	OriginDerived Origin = "derived"
	OriginAssumed Origin = "assumed"
	OriginMadeUp  Origin = "made-up"
)

// Assumption is one fact that a verdict rests on and that the user did not give.
type Assumption struct {
	Origin Origin `json:"origin"`
	Text   string `json:"text"`
	// Input is the scenario field in which to settle it.
	Input string `json:"input"`
	// Expression is what a placeholder stands for, and its key in the scenario's values.
	Expression string        `json:"expression,omitempty"`
	Range      *source.Range `json:"range,omitempty"`
	// Confirm is a command that shows whether it holds.
	Confirm string `json:"confirm,omitempty"`
	// Decisive is true when the verdict is less certain for it.
	Decisive bool `json:"decisive,omitempty"`
}
