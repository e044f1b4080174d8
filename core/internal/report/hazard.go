package report

import "github.com/ccplay/ccplay/core/internal/scenario"

// Premise is what must be true of AWS for a hazard to strike.
type Premise string

// The premises, least first. With PremiseNone AWS returns just what it was sent, with PremiseOrder it
// holds an unordered list in another order, and with PremiseHandler only the type's handler knows.
const (
	PremiseNone    Premise = "none"
	PremiseOrder   Premise = "order"
	PremiseHandler Premise = "handler"
)

// Cause is one fault, whichever types it strikes.
type Cause struct {
	// ID is the same for the same cause in any type and release.
	ID       string   `json:"id"`
	Code     string   `json:"code"`
	Severity Severity `json:"severity"`
	Premise  Premise  `json:"premise"`
	// When is the premise in words. Summary says what goes wrong, and Reason why.
	When    string `json:"when"`
	Summary string `json:"summary"`
	Reason  string `json:"reason"`
	// Rank sorts causes: by premise, then by severity.
	Rank int `json:"rank"`
}

// FoundHazard is an ordinary use of a resource type that goes wrong.
type FoundHazard struct {
	// Type is Terraform's name.
	Type string `json:"type"`
	Code string `json:"code"`
	// Change is "came" or "went" in a comparison of two releases.
	Change string `json:"change,omitempty"`
	Cause  Cause  `json:"cause"`
	// Attribute and Pointer say where, with every index left open. Both are empty for the whole resource.
	Attribute string `json:"attribute,omitempty"`
	Pointer   string `json:"pointer,omitempty"`
	// Tried says what was done, and Title and Fix are the finding's.
	Tried string `json:"tried"`
	Title string `json:"title"`
	Fix   string `json:"fix"`
	// Running Scenario gives a finding with Code, which is best seen at Position.
	Scenario scenario.Scenario `json:"scenario"`
	Position scenario.Position `json:"position"`
}

// Hunt is how far the search of one type has come, and what it has found.
type Hunt struct {
	Type    string        `json:"type"`
	Release string        `json:"release"`
	Hazards []FoundHazard `json:"hazards"`
	// StandIn is true when the schema is neither the release's own nor the user's.
	StandIn bool `json:"standIn,omitempty"`
	// Lacking says why the release has no such type, and Unbuilt why no configuration could be built.
	Lacking string `json:"lacking,omitempty"`
	Unbuilt string `json:"unbuilt,omitempty"`

	// Done of the type's Places have been tried, in Runs runs. The hunt is over when Done is Places.
	Done   int `json:"done"`
	Places int `json:"places"`
	Runs   int `json:"runs"`
	// Unreached names the attributes for which no value could be built. Cut is true when the type has
	// more places than are tried.
	Unreached []string `json:"unreached,omitempty"`
	Cut       bool     `json:"cut,omitempty"`
	// Harmless marks the trials that found nothing at one place, and are not made again at others like it.
	Harmless []uint32 `json:"harmless,omitempty"`
}

// Atlas is the hunt of a whole release, with one link for each type and cause.
type Atlas struct {
	Release string `json:"release"`
	// StandIn is true when the catalog lacks the release's own schemas.
	StandIn bool `json:"standIn,omitempty"`
	// Types counts those that were hunted, and Unbuilt names those of them that had no configuration.
	Types   int          `json:"types"`
	Unbuilt []string     `json:"unbuilt"`
	Causes  []AtlasCause `json:"causes"`
}

// AtlasCause is a cause and the types that it strikes.
type AtlasCause struct {
	Cause Cause      `json:"cause"`
	Rows  []AtlasRow `json:"rows"`
}

// AtlasRow is one type under one cause.
type AtlasRow struct {
	Type       string   `json:"type"`
	Attributes []string `json:"attributes,omitempty"`
	// Link is the permalink's fragment for the first of them.
	Link string `json:"link"`
}
