package report

import "encoding/json"

// Operation is one RFC 6902 operation. Value is nil when the member is missing.
type Operation struct {
	Op    string          `json:"op"`
	From  *string         `json:"from,omitempty"`
	Path  string          `json:"path"`
	Value json.RawMessage `json:"value,omitempty"`
}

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
	Operation Operation  `json:"operation"`
	Status    StepStatus `json:"status"`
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
	Changes []Change `json:"changes,omitempty"`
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

// Change is one primitive edit of a document.
type Change struct {
	// Kind is "insert" (into an array), "set" or "delete".
	Kind string `json:"kind"`
	// Path holds member names and resolved indexes. It is empty for the whole document.
	Path  []any `json:"path"`
	Old   any   `json:"old,omitempty"`
	Value any   `json:"value,omitempty"`
}
