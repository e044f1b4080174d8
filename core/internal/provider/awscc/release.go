// Package awscc does what terraform-provider-awscc does: it names things, generates a provider
// schema, translates values both ways and computes patches. Several of its rules are the
// provider's bugs, reproduced on purpose.
package awscc

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/base/version"
)

// Behavior is everything that differs between releases.
type Behavior struct {
	JSONStrings         bool // a schemaless object is a JSON string, not a map of strings
	SetsReadWhole       bool // a set that holds an unknown is read back whole
	ChecksTopLevel      bool // a top-level value is validated whenever the framework reads it
	MultisetType        bool // a multiset list that is read in another order counts as unchanged
	TimeType            bool // date-time strings have their own type
	OwnID               bool // every resource has its own id; Id and Provider are renamed
	Defaults            bool // schema defaults are planned
	ReplaceIfConfigured bool // an optional create-only attribute forces replacement only if configured
	ResendWriteOnly     bool // write-only values are cleared before the diff
	UntypedIsJSON       bool // a property with no type is a JSON string
	RelaxRequired       bool // required under an optional parent becomes optional, with a check
	ArraysAsJSON        bool // an array can be read into a string
	RemovesFirst        bool // removes go first, sorted descending as text
	DeepCollections     bool // maps of maps, lists of sets and maps of sets of objects are generated
	ListsOfMaps         bool // lists of maps are generated
	MapsAsLists         bool // the maps in a list get the type of lists
	KeepNullState       bool // use-state-for-unknown also keeps a null
	LooksUpIdentifier   bool // the primary identifier is looked up in state, and kept as the identity
	StringIdentifier    bool // the identifier is read as a string, whatever its type
	RemovesByNumber     bool // removes are sorted by number
	OTelIsOneWord       bool
	ReplacesArrays      bool // some arrays are replaced whole
	ReordersOnRead      bool // arrays are put in the state's order on read
	ReadsAllOf          bool
	ReplacesUnordered   bool // any change inside an unordered array replaces it whole
}

// rows is the one table of releases, oldest first. Each row's behaviour lasts until the next.
var rows = []struct {
	from, change string
	apply        func(*Behavior)
}{
	{"0.52.0", "The oldest release that is modelled.", func(*Behavior) {}},
	{"0.64.0", "A schemaless object is a JSON string, no longer a map of strings.", func(b *Behavior) { b.JSONStrings, b.ChecksTopLevel = true, true }},
	{"0.69.0", "A set that holds an unknown value is read back whole.", func(b *Behavior) { b.SetsReadWhole = true }},
	{"0.72.0", "Date-time strings have their own type; an unordered list that is read in another order counts as unchanged.", func(b *Behavior) { b.TimeType, b.MultisetType = true, true }},
	{"0.72.1", "An unordered list that is read in another order counts as changed again.", func(b *Behavior) { b.MultisetType = false }},
	{"0.73.0", "Every resource has its own `id`; `Id` and `Provider` are renamed.", func(b *Behavior) { b.OwnID = true }},
	{"0.76.0", "Defaults in the schema are planned.", func(b *Behavior) { b.Defaults = true }},
	{"0.77.0", "An optional create-only attribute forces replacement only if it is configured.", func(b *Behavior) { b.ReplaceIfConfigured = true }},
	{"0.78.0", "Write-only values are added again on every update; a property with no type is a JSON string.", func(b *Behavior) { b.ResendWriteOnly, b.UntypedIsJSON = true, true }},
	{"1.15.0", "A required attribute under an optional one becomes optional; arrays can be read into a JSON string.", func(b *Behavior) { b.RelaxRequired, b.ArraysAsJSON = true, true }},
	{"1.45.0", "Removes go first, sorted as text, so index 9 goes before 10.", func(b *Behavior) { b.RemovesFirst = true }},
	{"1.50.0", "Maps of maps and lists of sets are generated.", func(b *Behavior) { b.DeepCollections = true }},
	{"1.51.0", "An attribute that is null in state stays null in the plan.", func(b *Behavior) { b.KeepNullState = true }},
	{"1.52.0", "Lists of maps are generated, wrongly typed as lists of lists.", func(b *Behavior) { b.ListsOfMaps, b.MapsAsLists = true, true }},
	{"1.56.0", "The primary identifier is looked up in state, as a string, and may not change.", func(b *Behavior) { b.LooksUpIdentifier, b.StringIdentifier = true, true }},
	{"1.57.0", "An identifier may be a number again.", func(b *Behavior) { b.StringIdentifier = false }},
	{"1.59.0", "Removes are sorted by number, highest index first.", func(b *Behavior) { b.RemovesByNumber = true }},
	{"1.82.0", "`OTel` is one word in names.", func(b *Behavior) { b.OTelIsOneWord = true }},
	{"1.85.0", "Key/Value lists that grow or shrink are replaced whole; arrays are reordered on read.", func(b *Behavior) { b.ReplacesArrays, b.ReordersOnRead = true, true }},
	{"1.90.0", "Lists of maps have the right type.", func(b *Behavior) { b.MapsAsLists = false }},
	{"1.96.0", "`allOf` in a schema is read.", func(b *Behavior) { b.ReadsAllOf = true }},
	{Main, "Not released: any change inside a set, an unordered list or a Key/Value list replaces it whole (pull request 3275).", func(b *Behavior) { b.ReplacesUnordered = true }},
}

// Newest is the newest release that is modelled, and the default.
const Newest = "1.96.0"

// Main names what has been merged since Newest.
const Main = "main"

// recorded lists the releases whose behaviour was checked against recordings.
var recorded = []string{"0.52.0", "1.18.0", "1.47.0", "1.58.0", "1.84.0", "1.90.0", Newest}

// Release is one version of the provider.
type Release struct {
	Version string
	// From is the first release that behaves the same.
	From string
	Behavior
}

// FindRelease looks up a version such as 1.18.0 or v1.18, or Main. An empty one means Newest.
func FindRelease(text string) (Release, *source.Problem) {
	r := Release{Version: version.Parse(cmp.Or(text, Newest))}
	switch {
	case text == Main:
		r.Version = Main
	case r.Version == "":
		return Release{}, &source.Problem{
			Message:    fmt.Sprintf("The release `%.40s` is not a version number.", text),
			Suggestion: "Give one such as " + Newest + "; `terraform version` prints the one in use.",
		}
	case version.Compare(r.Version, rows[0].from) < 0:
		return Release{}, &source.Problem{
			Message:    fmt.Sprintf("Release %s is older than any that is modelled.", text),
			Suggestion: "Pick " + rows[0].from + " or later.",
		}
	}
	for _, row := range rows {
		if version.Compare(row.from, r.Version) <= 0 {
			r.From = row.from
			row.apply(&r.Behavior)
		}
	}
	return r, nil
}

// IsNewer reports whether the release came after all that are modelled.
func (r Release) IsNewer() bool { return r.Version != Main && version.Compare(r.Version, Newest) > 0 }

// Basis says how far the release's behaviour can be trusted, in a word and in a sentence.
func (r Release) Basis() (basis, note string) {
	switch {
	case slices.Contains(recorded, r.Version):
		return "recorded", "Checked against recordings of this release."
	case r.IsNewer():
		return "newer", r.Version + " is newer than any release that ccplay knows, so it ran as " + Newest + " does."
	case r.Version == Main:
		return "inferred", "Inferred from what was merged after " + Newest + "; it is in no recording, and which release ships it is not known."
	}
	return "inferred", "Inferred from the provider's history; this release was not recorded."
}

// Tag is the release whose schemas this one has.
func (r Release) Tag() string {
	if r.Version == Main {
		return Newest
	}
	return r.Version
}

// Previous returns a release shortly before v.
func Previous(v string) string {
	var major, minor, patch int
	switch _, _ = fmt.Sscanf(v, "%d.%d.%d", &major, &minor, &patch); {
	case patch > 0:
		return fmt.Sprintf("%d.%d.%d", major, minor, patch-1)
	case minor > 0:
		return fmt.Sprintf("%d.%d.0", major, minor-1)
	}
	return lastBeforeOne
}

const lastBeforeOne = "0.78.0"

// Listed is a release worth offering: one that was recorded, or one that has a Change.
type Listed struct {
	Version  string `json:"version"`
	Recorded bool   `json:"recorded"`
	Change   string `json:"change,omitempty"`
}

// Ranges lists the first release of each behaviour range, oldest first.
func Ranges() []Listed {
	listed := make([]Listed, len(rows))
	for i, row := range rows {
		listed[i] = Listed{Version: row.from, Recorded: slices.Contains(recorded, row.from), Change: row.change}
	}
	return listed
}

// Releases is Ranges together with the recorded releases.
func Releases() []Listed {
	listed := Ranges()
	for _, v := range recorded {
		if !slices.ContainsFunc(listed, func(l Listed) bool { return l.Version == v }) {
			listed = append(listed, Listed{Version: v, Recorded: true})
		}
	}
	slices.SortFunc(listed, func(a, b Listed) int { return version.Compare(a.Version, b.Version) })
	return listed
}

// Since returns the first release for which has is true.
func Since(has func(Behavior) bool) string {
	var b Behavior
	for _, row := range rows {
		if row.apply(&b); has(b) {
			return row.from
		}
	}
	return Newest
}
