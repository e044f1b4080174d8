package report

import (
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/terraform"
)

// View is what only the page draws. It ships with the page, so it is no released contract.
type View struct {
	Stages []Stage `json:"stages"`
	// Partial is true when only what is on show has been drawn. The rest takes another run.
	Partial bool   `json:"partial,omitempty"`
	Links   []Link `json:"links,omitempty"`
	// Derived holds the text of inputs that the scenario left out and the run worked out, by
	// scenario field ("state", "live", "result"), so that the user can start editing from them.
	Derived map[string]string `json:"derived,omitempty"`
	// Live is the document that the first of Report.Steps applies to.
	Live any `json:"live,omitempty"`
	// SafeSteps is Report.SafePatch applied to Live.
	SafeSteps []Step `json:"safeSteps,omitempty"`
	// Reorderable lists the pointers of the live arrays that have more than one element.
	Reorderable []string `json:"reorderable,omitempty"`
	// SchemaKey changes whenever the answer to a "names" request would.
	SchemaKey string `json:"schemaKey,omitempty"`
}

// The stages, in order. A report has those that apply to its kind of provider. Permalinks store
// these names.
const (
	StageNames    = "names"
	StageConfig   = "config"
	StageRefresh  = "refresh"
	StagePlan     = "plan"
	StageDesired  = "desired"
	StagePatch    = "patch"
	StageApply    = "apply"
	StageHashes   = "hashes"
	StageResult   = "result"
	StageNext     = "next"
	StageReleases = "releases"
	StageHazards  = "hazards"
)

// ExactNumber is the name of the only member of an object that stands for a number which JavaScript
// would round. The member holds the number's text.
const ExactNumber = "\u0000number"

// Stage is one tab of the round trip. Some have a view of their own beside their sections, such as
// the stepper on StagePatch.
type Stage struct {
	ID       string    `json:"id"`
	Title    string    `json:"title"`
	Status   Status    `json:"status"`
	Sections []Section `json:"sections,omitempty"`
	// Pending is true for a stage of a partial view that has only its status.
	Pending     bool         `json:"pending,omitempty"`
	Translation *Translation `json:"translation,omitempty"`
}

// Section is one part of a stage. The page draws the fields that are set, in this order.
type Section struct {
	Title      string            `json:"title"`
	Certainty  Certainty         `json:"certainty,omitempty"`
	Text       string            `json:"text,omitempty"`
	Errors     []terraform.Error `json:"errors,omitempty"`
	Comparison *Comparison       `json:"comparison,omitempty"`
	Notes      []Note            `json:"notes,omitempty"`
	Set        *SetTrace         `json:"set,omitempty"`
	Document   *Document         `json:"document,omitempty"`
	// Folded sections start closed.
	Folded bool `json:"folded,omitempty"`
}

// Note is a remark about one value, such as why it is left out of the desired state.
type Note struct {
	Path  string `json:"path"`
	Value string `json:"value,omitempty"`
	Text  string `json:"text"`
	Link  string `json:"link,omitempty"`
}

// Document is text to show as it is.
type Document struct {
	// Format is "json", "plan" or "text".
	Format string        `json:"format"`
	Text   string        `json:"text"`
	Marks  []source.Mark `json:"marks,omitempty"`
}

// Link is one value across all panes. Whatever carries its key lights up together.
type Link struct {
	Key string `json:"key"`
	// Name is the Path of the value's row in the table of names.
	Name   string        `json:"name,omitempty"`
	Config *source.Range `json:"config,omitempty"`
	Schema *source.Range `json:"schema,omitempty"`
}

// SetTrace is the legacy SDK building one set, an element at a time, under each SDK version.
type SetTrace struct {
	Path     string       `json:"path"`
	Elements []string     `json:"elements"`
	Versions []SetVersion `json:"versions"`
}

// SetVersion holds an insertion for each of a SetTrace's elements.
type SetVersion struct {
	SDK        string      `json:"sdk"`
	Current    bool        `json:"current,omitempty"`
	Insertions []Insertion `json:"insertions"`
	Kept       int         `json:"kept"`
}

// Insertion is one element going into a set.
type Insertion struct {
	Text string `json:"text"`
	Hash uint32 `json:"hash"`
	// Collides is the index of the earlier element that has the same hash, or -1.
	Collides int    `json:"collides"`
	Summary  string `json:"summary"`
}

// Names is the table of a schema's attributes.
type Names struct {
	Key string `json:"key"`
	// SchemaText is the catalog's schema, when the scenario has none of its own.
	SchemaText string    `json:"schemaText,omitempty"`
	Rows       []NameRow `json:"rows"`
	// Total counts the rows that match the query, which may be more than are sent.
	Total int `json:"total"`
}

// NameRow is one attribute at any depth.
type NameRow struct {
	// Path is the dotted attribute path, and Property the dotted CloudFormation one.
	Path        string        `json:"path"`
	Property    string        `json:"property,omitempty"`
	Type        string        `json:"type"`
	Flags       []string      `json:"flags,omitempty"`
	Hazards     []Hazard      `json:"hazards,omitempty"`
	Description string        `json:"description,omitempty"`
	Schema      *source.Range `json:"schema,omitempty"`
}

// Hazard is a known way for an attribute to go wrong.
type Hazard struct {
	Label string `json:"label"`
	Text  string `json:"text"`
}
