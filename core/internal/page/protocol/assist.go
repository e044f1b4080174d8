package protocol

// Completions are offers to replace the text between From and the cursor.
type Completions struct {
	From    int          `json:"from"`
	Options []Completion `json:"options"`
}

// Completion is one offer. Kind is "type", "attribute" or "value".
type Completion struct {
	Label  string `json:"label"`
	Kind   string `json:"kind"`
	Insert string `json:"insert,omitempty"`
	Detail string `json:"detail,omitempty"`
	Info   string `json:"info,omitempty"`
}

// Hover describes the attribute under the cursor.
type Hover struct {
	From        int    `json:"from"`
	To          int    `json:"to"`
	Title       string `json:"title"`
	Detail      string `json:"detail"`
	Description string `json:"description,omitempty"`
}
