package report

import "github.com/ccplay/ccplay/core/internal/base/source"

// Severity ranks a finding.
type Severity string

// The severities. Only SeverityError makes the command line exit with status 1.
const (
	SeverityError   Severity = "error"
	SeverityWarning Severity = "warning"
	SeverityNote    Severity = "note"
)

// Finding is one diagnosed cause.
type Finding struct {
	Code     string   `json:"code"`
	Severity Severity `json:"severity"`
	// Title states the symptom in a few words, and Cause the reason in one sentence.
	Title     string    `json:"title"`
	Cause     string    `json:"cause"`
	Certainty Certainty `json:"certainty"`
	Place     Place     `json:"place"`
	Fix       string    `json:"fix"`
	// Remedies are the candidates that a rerun proved. Only a full run has them.
	Remedies   []Remedy    `json:"remedies,omitempty"`
	Comparison *Comparison `json:"comparison,omitempty"`
	// AboutEvidence is true when it says how well the scenario fits a real run, and nothing of the type.
	AboutEvidence bool `json:"aboutEvidence,omitempty"`
}

// Place locates a finding in each document that shows it.
type Place struct {
	// Attribute is a Terraform path such as tags[1].value, and Pointer its place in the model.
	Attribute string        `json:"attribute,omitempty"`
	Pointer   string        `json:"pointer,omitempty"`
	Config    *source.Range `json:"config,omitempty"`
	// SchemaPointer is a JSON pointer into the schema, and Schema its range.
	SchemaPointer string        `json:"schemaPointer,omitempty"`
	Schema        *source.Range `json:"schema,omitempty"`
	// Step counts the patch's operations from 1.
	Step  int    `json:"step,omitempty"`
	Stage string `json:"stage,omitempty"`
}

// Remedy is a change to the scenario.
type Remedy struct {
	Label string `json:"label"`
	// Set gives scenario fields their new text. An empty text clears the field.
	Set map[string]string `json:"set"`
	// Note says what remains after it, or why it names the release that it does.
	Note string `json:"note,omitempty"`
	// Deletes is true when it takes a value out of the config.
	Deletes bool `json:"deletes,omitempty"`
	// ByHand is true for a patch, which Terraform will not send, so the user must.
	ByHand bool `json:"byHand,omitempty"`
}

// Comparison shows values side by side under the headings Left and Right.
type Comparison struct {
	Left  string       `json:"left"`
	Right string       `json:"right"`
	Rows  []Difference `json:"rows"`
}

// Difference is one row of a Comparison. An empty side means that the value is absent there.
type Difference struct {
	Path  string `json:"path"`
	Left  string `json:"left"`
	Right string `json:"right"`
	// Note is the rule at work, and Quote the real tool's exact words.
	Note  string `json:"note,omitempty"`
	Quote string `json:"quote,omitempty"`
}
