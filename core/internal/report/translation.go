package report

// Translation sets a config beside the request that it becomes, a line of each on every row.
type Translation struct {
	Rows []TranslationRow `json:"rows"`
	// Steps go through the rows, outermost first. The last one sums them up.
	Steps []TranslationStep `json:"steps"`
}

// Fate is what translation does with a name and its value. A list's element has none, unless it is
// dropped or made up.
type Fate string

// FateKept is a value that the plan takes from the state.
const (
	FateRenamed   Fate = "renamed"
	FateAsTyped   Fate = "as typed"
	FateDropped   Fate = "dropped"
	FateDefaulted Fate = "default"
	FateMadeUp    Fate = "made up"
	FateKept      Fate = "from state"
)

// TranslationRow is a line of HCL and its line of JSON. Either may be empty.
type TranslationRow struct {
	Depth int `json:"depth"`
	// Attribute and Property are the names, and Configured and Sent the values or their brackets.
	Attribute  string `json:"attribute,omitempty"`
	Configured string `json:"configured,omitempty"`
	Property   string `json:"property,omitempty"`
	Sent       string `json:"sent,omitempty"`
	Fate       Fate   `json:"fate,omitempty"`
	// Wanted is the schema's spelling of a wrong name: of Property, or else of Attribute.
	Wanted string `json:"wanted,omitempty"`
	// Severity is set when something is wrong with the row. Note says what, or explains its fate.
	Severity Severity `json:"severity,omitempty"`
	Note     string   `json:"note,omitempty"`
	// Omitted counts the rows or elements that this row stands for, and Note says which.
	Omitted int `json:"omitted,omitempty"`
	// Step is the one that translates the row, from 1.
	Step int    `json:"step"`
	Link string `json:"link,omitempty"`
}

// TranslationStep is one attribute being translated, in all the elements that have it.
type TranslationStep struct {
	Title    string   `json:"title"`
	Text     string   `json:"text"`
	Severity Severity `json:"severity,omitempty"`
	Link     string   `json:"link,omitempty"`
}
