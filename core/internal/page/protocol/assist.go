package protocol

// Completions are offers to replace the word at the cursor. It starts at From, and Tail units of it
// follow the cursor.
type Completions struct {
	From    int          `json:"from"`
	Tail    int          `json:"tail,omitempty"`
	Options []Completion `json:"options"`
}

// Completion is one offer. Kind is "type", "attribute" or "value".
type Completion struct {
	Label  string `json:"label"`
	Kind   string `json:"kind"`
	Insert string `json:"insert,omitempty"`
	// Closing goes after the cursor.
	Closing string `json:"closing,omitempty"`
	Detail  string `json:"detail,omitempty"`
	Info    string `json:"info,omitempty"`
}

// Hover describes the attribute under the cursor.
type Hover struct {
	From        int    `json:"from"`
	To          int    `json:"to"`
	Title       string `json:"title"`
	Detail      string `json:"detail"`
	Description string `json:"description,omitempty"`
}
