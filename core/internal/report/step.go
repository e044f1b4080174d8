package report

import "github.com/ccplay/ccplay/core/internal/base/jsonpatch"

// StepStatus is how one operation went.
type StepStatus string

// StepWrong applies but touches another element than it meant. StepSkipped follows a failure.
const (
	StepOK      StepStatus = "ok"
	StepWrong   StepStatus = "wrong"
	StepFailed  StepStatus = "failed"
	StepSkipped StepStatus = "skipped"
)

// The reasons why an operation misses the element that it meant.
const (
	MissShift = "shift" // an earlier operation moved the element
	MissOrder = "order" // the live array was never in the order that the patch assumes
)

// Step is one operation as Cloud Control applies it.
type Step struct {
	Operation jsonpatch.Operation `json:"operation"`
	Status    StepStatus          `json:"status"`
	// Summary is one sentence, fit to be read aloud.
	Summary string `json:"summary"`
	// Reason says why the provider sends the operation.
	Reason string `json:"reason,omitempty"`
	// Meant and Hit are set when the path goes through an array.
	Meant *Element `json:"meant,omitempty"`
	Hit   *Element `json:"hit,omitempty"`
	Miss  string   `json:"miss,omitempty"`
	// Error is the service's text for a failed operation.
	Error string `json:"error,omitempty"`
	// Note is set where the service departs from RFC 6902.
	Note string `json:"note,omitempty"`
	// Changes turn the document before the step into the one after it.
	Changes []jsonpatch.Change `json:"changes,omitempty"`
	// Link is the key of the value that the operation concerns; see View.Links.
	Link string `json:"link,omitempty"`
}

// Element is an array element just before a step.
type Element struct {
	// Array is the JSON pointer of the array.
	Array string `json:"array"`
	// Index is the element's position at that moment, or -1 when the array does not hold it.
	Index int    `json:"index"`
	Label string `json:"label"`
}
