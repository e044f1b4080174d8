// Package scenario defines the input of a run, its limits and its permalink.
package scenario

import (
	"bytes"
	"encoding/json"
)

// Scenario is everything that a run depends on. docs/scenario.md describes each field.
//
// It is a released format: users keep it in files, permalinks and drafts.
type Scenario struct {
	Config   string `json:"config,omitempty"`
	Before   string `json:"before,omitempty"`
	Resource string `json:"resource,omitempty"`
	// Type is the resource type, in either spelling, for a scenario that has no config or schema.
	Type    string `json:"type,omitempty"`
	Release string `json:"release,omitempty"`
	// Catalog is the version of the catalog that gives the schema; the default is the newest.
	Catalog    string `json:"catalog,omitempty"`
	Identifier string `json:"identifier,omitempty"`

	Schema Doc `json:"schema,omitempty"`
	State  Doc `json:"state,omitempty"`
	Live   Doc `json:"live,omitempty"`
	Result Doc `json:"result,omitempty"`
	Patch  Doc `json:"patch,omitempty"`

	SDK            string `json:"sdk,omitempty"`
	ProviderSchema Doc    `json:"providerSchema,omitempty"`
	Behaviors      Doc    `json:"behaviors,omitempty"`

	// LoggedPatch, LoggedDesiredState and LoggedError are what a real run sent and got back.
	LoggedPatch        Doc    `json:"loggedPatch,omitempty"`
	LoggedDesiredState Doc    `json:"loggedDesiredState,omitempty"`
	LoggedError        string `json:"loggedError,omitempty"`
}

// The values of Scenario.SDK. An empty one means awscc.
const (
	Framework = "framework"
	SDKv2     = "sdkv2"
	SDKv1     = "sdkv1"
)

// Doc is the text of a JSON document, which need not be valid: it may be half typed. It is read
// from the document itself or from a string that holds it, and written as a string. An empty Doc
// is absent, which differs from the text "null".
type Doc string

// UnmarshalJSON accepts a document or a string that holds one.
func (d *Doc) UnmarshalJSON(data []byte) error {
	if bytes.HasPrefix(data, []byte(`"`)) {
		return json.Unmarshal(data, (*string)(d))
	}
	*d = Doc(data)
	return nil
}

// Position is the part of the page that a permalink opens on.
type Position struct {
	Stage string `json:"stage,omitempty"`
	// Step counts from 1; 0 is before the first. Without it the page opens the step that matters.
	Step *int `json:"step,omitempty"`
	// Safe is true when the stepper shows the safe patch.
	Safe bool `json:"safe,omitempty"`
}

// Field is one field of a scenario, by its JSON name.
type Field struct {
	Name string
	Text *string
	// JSON is true for a Doc.
	JSON bool
}

// IsSchema reports whether the field holds a schema of either kind.
func (f Field) IsSchema() bool { return f.Name == "schema" || f.Name == "providerSchema" }

// Fields lists every field of s, in the order in which a file shows them.
func (s *Scenario) Fields() []Field {
	text := func(name string, p *string) Field { return Field{name, p, false} }
	doc := func(name string, p *Doc) Field { return Field{name, (*string)(p), true} }
	return []Field{
		text("sdk", &s.SDK), text("release", &s.Release), text("catalog", &s.Catalog),
		text("type", &s.Type), text("resource", &s.Resource), text("identifier", &s.Identifier),
		text("config", &s.Config), text("before", &s.Before),
		doc("state", &s.State), doc("live", &s.Live), doc("result", &s.Result), doc("patch", &s.Patch),
		doc("loggedPatch", &s.LoggedPatch), doc("loggedDesiredState", &s.LoggedDesiredState),
		text("loggedError", &s.LoggedError),
		doc("behaviors", &s.Behaviors), doc("providerSchema", &s.ProviderSchema), doc("schema", &s.Schema),
	}
}

// With returns a copy of s in which the named fields have new text.
func (s Scenario) With(set map[string]string) Scenario {
	for _, f := range s.Fields() {
		if text, ok := set[f.Name]; ok {
			*f.Text = text
		}
	}
	return s
}
