// Package awscc does what terraform-provider-awscc does: it names things, generates a provider
// schema, translates values both ways and computes patches. Several of its rules are the
// provider's bugs, reproduced on purpose.
package awscc

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"github.com/ccplay/ccplay/core/internal/base/source"
)

// Behavior is everything that differs between releases.
type Behavior struct {
	JSONStrings         bool // a schemaless object is a JSON string, not a map of strings
	SetsReadWhole       bool // a set that holds an unknown is read back whole
	TimeType            bool // date-time strings have their own type
	OwnID               bool // every resource has its own id; Id and Provider are renamed
	Defaults            bool // schema defaults are planned
	ReplaceIfConfigured bool // an optional create-only attribute forces replacement only if configured
	ResendWriteOnly     bool // write-only values are cleared before the diff
	UntypedIsJSON       bool // a property with no type is a JSON string
	RelaxRequired       bool // required under an optional parent becomes optional, with a check
	ArraysAsJSON        bool // an array can be read into a string
	RemovesFirst        bool // removes go first, sorted descending as text
	DeepCollections     bool // lists of maps, maps of maps and lists of sets are generated
	KeepNullState       bool // use-state-for-unknown also keeps a null
	LooksUpIdentifier   bool // the primary identifier is looked up in state
	RemovesByNumber     bool // removes are sorted by number
	OTelIsOneWord       bool
	ReplacesArrays      bool // some arrays are replaced whole
	ReordersOnRead      bool // arrays are put in the state's order on read
}

// rows is the one table of releases, oldest first. Each row's behaviour lasts until the next.
var rows = []struct {
	from, change string
	apply        func(*Behavior)
}{
	{"0.52.0", "The oldest release that is modelled.", func(*Behavior) {}},
	{"0.64.0", "A schemaless object is a JSON string, no longer a map of strings.", func(b *Behavior) { b.JSONStrings = true }},
	{"0.69.0", "A set that holds an unknown value is read back whole.", func(b *Behavior) { b.SetsReadWhole = true }},
	{"0.72.0", "Date-time strings have their own type.", func(b *Behavior) { b.TimeType = true }},
	{"0.73.0", "Every resource has its own `id`; `Id` and `Provider` are renamed.", func(b *Behavior) { b.OwnID = true }},
	{"0.76.0", "Defaults in the schema are planned.", func(b *Behavior) { b.Defaults = true }},
	{"0.77.0", "An optional create-only attribute forces replacement only if it is configured.", func(b *Behavior) { b.ReplaceIfConfigured = true }},
	{"0.78.0", "Write-only values are added again on every update; a property with no type is a JSON string.", func(b *Behavior) { b.ResendWriteOnly, b.UntypedIsJSON = true, true }},
	{"1.15.0", "A required attribute under an optional one becomes optional; arrays can be read into a JSON string.", func(b *Behavior) { b.RelaxRequired, b.ArraysAsJSON = true, true }},
	{"1.45.0", "Removes go first, sorted as text, so index 9 goes before 10.", func(b *Behavior) { b.RemovesFirst = true }},
	{"1.50.0", "Lists of maps, maps of maps and lists of sets are generated.", func(b *Behavior) { b.DeepCollections = true }},
	{"1.51.0", "An attribute that is null in state stays null in the plan.", func(b *Behavior) { b.KeepNullState = true }},
	{"1.56.0", "The primary identifier is looked up in state.", func(b *Behavior) { b.LooksUpIdentifier = true }},
	{"1.59.0", "Removes are sorted by number, highest index first.", func(b *Behavior) { b.RemovesByNumber = true }},
	{"1.82.0", "`OTel` is one word in names.", func(b *Behavior) { b.OTelIsOneWord = true }},
	{"1.85.0", "Key/Value lists that grow or shrink are replaced whole; arrays are reordered on read.", func(b *Behavior) { b.ReplacesArrays, b.ReordersOnRead = true, true }},
}

// Newest is the newest release that is modelled, and the default.
const Newest = "1.96.0"

// recorded lists the releases whose behaviour was checked against recordings.
var recorded = []string{"0.52.0", "1.18.0", "1.58.0", "1.84.0", Newest}

// Release is one version of the provider.
type Release struct {
	Version string
	// From is the first release that behaves the same.
	From string
	Behavior
}

var versionPattern = regexp.MustCompile(`^v?(\d{1,4})\.(\d{1,4})(?:\.(\d{1,4}))?$`)

func parseVersion(text string) []int {
	var parts []int
	if match := versionPattern.FindStringSubmatch(text); match != nil {
		for _, digits := range match[1:] {
			n, _ := strconv.Atoi(digits) // A missing patch number is 0.
			parts = append(parts, n)
		}
	}
	return parts
}

func compareVersions(a, b string) int { return slices.Compare(parseVersion(a), parseVersion(b)) }

// FindRelease looks up a version such as 1.18.0 or v1.18. An empty one means Newest.
func FindRelease(version string) (Release, *source.Problem) {
	if version == "" {
		version = Newest
	}
	parts := parseVersion(version)
	switch {
	case parts == nil:
		return Release{}, &source.Problem{
			Message:    fmt.Sprintf("The release `%.40s` is not a version number.", version),
			Suggestion: "Give one such as " + Newest + "; `terraform version` prints the one in use.",
		}
	case compareVersions(version, rows[0].from) < 0:
		return Release{}, &source.Problem{
			Message:    fmt.Sprintf("Release %s is older than any that is modelled.", version),
			Suggestion: "Pick " + rows[0].from + " or later.",
		}
	}
	r := Release{Version: fmt.Sprintf("%d.%d.%d", parts[0], parts[1], parts[2])}
	for _, row := range rows {
		if compareVersions(row.from, version) <= 0 {
			r.From = row.from
			row.apply(&r.Behavior)
		}
	}
	return r, nil
}

// Basis says how far the release's behaviour can be trusted, in a word and in a sentence.
func (r Release) Basis() (basis, note string) {
	switch {
	case slices.Contains(recorded, r.Version):
		return "recorded", "Checked against recordings of this release."
	case compareVersions(r.Version, Newest) > 0:
		return "newer", "Newer than anything known here, so it runs as " + Newest + " does."
	}
	return "inferred", "Inferred from the provider's history; this release was not recorded."
}

// SchemaURL is where the schema that the release shipped with can be fetched.
func (r Release) SchemaURL(cloudType string) string {
	return "https://raw.githubusercontent.com/hashicorp/terraform-provider-awscc/v" + r.Version +
		"/internal/service/cloudformation/schemas/" + SchemaFile(cloudType)
}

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
	for _, version := range recorded {
		if !slices.ContainsFunc(listed, func(l Listed) bool { return l.Version == version }) {
			listed = append(listed, Listed{Version: version, Recorded: true})
		}
	}
	slices.SortFunc(listed, func(a, b Listed) int { return compareVersions(a.Version, b.Version) })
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
