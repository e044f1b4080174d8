// Package scenario defines the input of a run, its limits and its permalink.
package scenario

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
)

// Scenario is everything that a run depends on. docs/scenario.md describes each field.
//
// It is a released format: users keep it in files, permalinks and drafts.
type Scenario struct {
	Config string `json:"config,omitempty"`
	Before string `json:"before,omitempty"`
	// Files and BeforeFiles hold whole directories by path, in place of Config and Before. Root is the
	// directory of the root module among them.
	Files       Files  `json:"files,omitempty"`
	BeforeFiles Files  `json:"beforeFiles,omitempty"`
	Root        string `json:"root,omitempty"`
	// Values gives values to variables and to placeholders, by expression.
	Values   Doc    `json:"values,omitempty"`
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

	// Client is the program other than Terraform that made the request. It counts only without a config.
	Client string `json:"client,omitempty"`

	// LoggedPatch, LoggedDesiredState and LoggedError are what a real run sent and got back.
	LoggedPatch        Doc    `json:"loggedPatch,omitempty"`
	LoggedDesiredState Doc    `json:"loggedDesiredState,omitempty"`
	LoggedError        string `json:"loggedError,omitempty"`
	// LoggedPlan is a real plan as Terraform drew it. Planned is the change of a real plan as JSON,
	// which is taken as it is.
	LoggedPlan string `json:"loggedPlan,omitempty"`
	Planned    Doc    `json:"planned,omitempty"`

	// Assumed lists the Assumptions among the other fields, and Sensitive the attributes that Terraform
	// marks so.
	Assumed   Doc `json:"assumed,omitempty"`
	Sensitive Doc `json:"sensitive,omitempty"`
}

// The values of Scenario.SDK. An empty one means awscc.
const (
	Framework = "framework"
	SDKv2     = "sdkv2"
	SDKv1     = "sdkv1"
)

// The values of Scenario.Client. An empty one means Terraform.
const (
	AWSCLI = "aws-cli"
	Pulumi = "pulumi"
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
	// Translation is the step of the translation view, counted as Step is.
	Translation *int `json:"translation,omitempty"`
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

// Fields lists every field of s that holds one text, in the order in which a file shows them.
func (s *Scenario) Fields() []Field {
	text := func(name string, p *string) Field { return Field{name, p, false} }
	doc := func(name string, p *Doc) Field { return Field{name, (*string)(p), true} }
	return []Field{
		text("sdk", &s.SDK), text("client", &s.Client), text("release", &s.Release), text("catalog", &s.Catalog),
		text("type", &s.Type), text("resource", &s.Resource), text("identifier", &s.Identifier),
		text("config", &s.Config), text("before", &s.Before), text("root", &s.Root), doc("values", &s.Values),
		doc("state", &s.State), doc("live", &s.Live), doc("result", &s.Result), doc("patch", &s.Patch),
		doc("loggedPatch", &s.LoggedPatch), doc("loggedDesiredState", &s.LoggedDesiredState),
		text("loggedError", &s.LoggedError), text("loggedPlan", &s.LoggedPlan), doc("planned", &s.Planned),
		doc("assumed", &s.Assumed), doc("sensitive", &s.Sensitive),
		doc("behaviors", &s.Behaviors), doc("providerSchema", &s.ProviderSchema), doc("schema", &s.Schema),
	}
}

// With returns a copy of s in which the named fields have new text. A name that FileField gives sets
// one file. A field that is set is no longer assumed, unless set says what is.
func (s Scenario) With(set map[string]string) Scenario {
	if _, marked := set["assumed"]; !marked && s.Assumed != "" {
		s.Assumed = Assumed(slices.DeleteFunc(s.Assumptions(), func(a Guess) bool { _, given := set[a.Input]; return given }))
	}
	for _, f := range s.Fields() {
		if text, ok := set[f.Name]; ok {
			*f.Text = text
		}
	}
	for _, d := range s.Directories() {
		for name, text := range set {
			if path, ok := strings.CutPrefix(name, d.Name+"/"); ok {
				*d.Files = d.Files.with(path, text)
			} else if name == d.Name {
				*d.Files = nil
			}
		}
	}
	return s
}

// Changes returns what With needs to give the text fields of s those of other.
func (s Scenario) Changes(other Scenario) map[string]string {
	set, theirs := map[string]string{}, other.Fields()
	for i, f := range s.Fields() {
		if *f.Text != *theirs[i].Text {
			set[f.Name] = *theirs[i].Text
		}
	}
	return set
}

// IsZero reports whether the scenario holds nothing.
func (s Scenario) IsZero() bool {
	return len(s.Changes(Scenario{}))+len(s.Files)+len(s.BeforeFiles) == 0
}

// HasConfig reports whether there is HCL, as one text or as files.
func (s Scenario) HasConfig() bool { return s.Config != "" || len(s.Files) > 0 }

// IsFromRealRun reports whether the scenario holds something that Terraform or AWS wrote.
func (s Scenario) IsFromRealRun() bool {
	return s.State != "" || s.Planned != "" || s.LoggedPatch != "" || s.LoggedDesiredState != "" || s.LoggedError != "" || s.LoggedPlan != ""
}

// WithoutEvidence returns s less what a real run printed, as far as s can run without it.
func (s Scenario) WithoutEvidence() Scenario {
	if s.LoggedError, s.LoggedPlan = "", ""; s.HasConfig() {
		s.LoggedPatch, s.LoggedDesiredState, s.Planned = "", "", ""
	}
	return s
}
