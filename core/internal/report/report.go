// Package report defines what a run returns. It holds data only.
//
// Every field outside View is a released contract: add fields, never rename or remove one.
package report

import (
	"encoding/json"

	"github.com/ccplay/ccplay/core/internal/aws/service"
	"github.com/ccplay/ccplay/core/internal/base/jsonpatch"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/terraform"
)

// Report is the outcome of one scenario. JSON documents in it are jsonv values.
type Report struct {
	Verdict Verdict `json:"verdict"`
	// Problems is not empty when the input cannot be used. Most other fields are then missing.
	Problems []source.Problem `json:"problems,omitempty"`

	// Fault is set when ccplay itself failed, before the verdict or in what follows it.
	Fault *source.Problem `json:"fault,omitempty"`

	// Resource is the address that ran, and Resources all that could have.
	Resource     string   `json:"resource,omitempty"`
	Resources    []string `json:"resources,omitempty"`
	ResourceType string   `json:"resourceType,omitempty"`
	// CloudType is the CloudFormation type name.
	CloudType      string          `json:"cloudType,omitempty"`
	Release        *Release        `json:"release,omitempty"`
	SchemaSource   *SchemaSource   `json:"schemaSource,omitempty"`
	ProviderSchema json.RawMessage `json:"providerSchema,omitempty"`

	Refreshed any              `json:"refreshed,omitempty"`
	Action    terraform.Action `json:"action,omitempty"`
	After     any              `json:"after,omitempty"`
	// Unknown lists the paths of unknown planned values; a step is a name or an index.
	Unknown  [][]any `json:"unknown,omitzero"`
	PlanText string  `json:"planText,omitempty"`

	DesiredState any                   `json:"desiredState,omitempty"`
	Patch        []jsonpatch.Operation `json:"patch,omitzero"`
	PatchApplies *bool                 `json:"patchApplies,omitempty"`
	Patched      any                   `json:"patched,omitempty"`
	Steps        []Step                `json:"steps,omitempty"`
	CloudError   *service.Refusal      `json:"cloudError,omitempty"`

	Errors     []terraform.Error `json:"errors,omitempty"`
	NewState   any               `json:"newState,omitempty"`
	NextAction terraform.Action  `json:"nextAction,omitempty"`

	SafePatch []jsonpatch.Operation `json:"safePatch,omitzero"`
	// SafeCommand sends SafePatch with the AWS CLI. NoSafePatch says why there is none.
	SafeCommand string `json:"safeCommand,omitempty"`
	NoSafePatch string `json:"noSafePatch,omitempty"`
	// NoSafeCommand says what is missing when there is a patch and no command. PatchCommand and
	// NoPatchCommand are the same for a patch that the scenario brings.
	NoSafeCommand  string `json:"noSafeCommand,omitempty"`
	PatchCommand   string `json:"patchCommand,omitempty"`
	NoPatchCommand string `json:"noPatchCommand,omitempty"`

	Findings []Finding `json:"findings"`
	// Inputs names the scenario's fields that the run used, and Assumptions all else that it rests on.
	Inputs      []string     `json:"inputs,omitempty"`
	Assumptions []Assumption `json:"assumptions"`
	// Unpatched is the verdict on the provider's own patch, when the scenario brings another.
	Unpatched *Verdict `json:"unpatched,omitempty"`

	Orders   *Orders      `json:"orders,omitempty"`
	Releases *Releases    `json:"releases,omitempty"`
	Logged   *LoggedCheck `json:"logged,omitempty"`

	View *View `json:"view,omitempty"`
}

// Certainty says how sure a statement is.
type Certainty string

// The certainties, surest first. Exact is checked against recordings, Modelled comes from documentation
// and public reports, Assumed rests on one of the report's assumptions, and Unknown is left to a
// service's own handler.
const (
	Exact    Certainty = "exact"
	Modelled Certainty = "modelled"
	Assumed  Certainty = "assumed"
	Unknown  Certainty = "unknown"
)

// Status sums up a run or a stage.
type Status string

// The statuses. StatusDamage is an apply that succeeds and leaves the resource unlike the plan.
const (
	StatusOK       Status = "ok"
	StatusWarning  Status = "warning"
	StatusError    Status = "error"
	StatusDamage   Status = "damage"
	StatusSkipped  Status = "skipped"
	StatusUnusable Status = "unusable"
)

// Verdict is the outcome in two sentences. In all prose of a report, `backticks` enclose code.
type Verdict struct {
	Status    Status    `json:"status"`
	Headline  string    `json:"headline"`
	Detail    string    `json:"detail,omitempty"`
	Certainty Certainty `json:"certainty,omitempty"`
	// Stage and Step are where the cause is best seen. Step counts from 1; 0 is before the patch.
	Stage string `json:"stage,omitempty"`
	Step  int    `json:"step,omitempty"`
}

// Release is the awscc version that ran.
type Release struct {
	Version string `json:"version"`
	// Basis is "recorded", "inferred" or "newer", and Note says so in a sentence.
	Basis string `json:"basis"`
	Note  string `json:"note"`
	// SchemaURL is where the schema that this release shipped with can be fetched.
	SchemaURL string `json:"schemaUrl,omitempty"`
}

// SchemaSource says which resource schema is in use.
type SchemaSource struct {
	// Catalog is the catalog's version, or empty when the scenario brought the schema.
	Catalog string `json:"catalog,omitempty"`
	Note    string `json:"note"`
	// StandIn is true when the schema is neither the scenario's nor the release's own.
	StandIn bool `json:"standIn,omitempty"`
}

// Orders is the result of trying the patch on other orders of the live arrays.
type Orders struct {
	Arrays []string `json:"arrays"`
	Tried  int      `json:"tried"`
	Wrong  int      `json:"wrong"`
	// All is true when every order was tried, and false for a sample.
	All     bool   `json:"all"`
	Summary string `json:"summary"`
	// Failing is the text of a live model for which the patch goes wrong.
	Failing string `json:"failing,omitempty"`
}

// Releases is one scenario run across all behaviour ranges, oldest first.
type Releases struct {
	Summary string         `json:"summary"`
	Ranges  []ReleaseRange `json:"ranges"`
}

// ReleaseRange is the outcome for the releases from From up to the next range's From.
type ReleaseRange struct {
	From string `json:"from"`
	// Change is what the provider changed at From.
	Change   string `json:"change"`
	Current  bool   `json:"current,omitempty"`
	Status   Status `json:"status"`
	Headline string `json:"headline"`
	// Lacks is true when the release does not have the type, or an attribute that the config sets.
	Lacks bool `json:"lacks,omitempty"`
	// Request is the patch or desired state as text, an operation on each line.
	Request string `json:"request,omitempty"`
}

// LoggedCheck compares ccplay's request with the one in a log.
type LoggedCheck struct {
	Equal      bool        `json:"equal"`
	Summary    string      `json:"summary"`
	Comparison *Comparison `json:"comparison,omitempty"`
}
