package protocol

// Form is a resource's provider schema and its behaviours, as the page's form shows them.
type Form struct {
	Entries []FormEntry `json:"entries,omitempty"`
	// Types and Modes are the choices that every entry has.
	Types []FormType `json:"types"`
	Modes []string   `json:"modes"`
	// Set gives scenario fields their text after an edit, and Message says what that took away.
	Set     map[string]string `json:"set,omitempty"`
	Message string            `json:"message,omitempty"`
}

// FormType is one choice in the menu of types.
type FormType struct {
	Group string `json:"group,omitempty"`
	Value string `json:"value"`
	Label string `json:"label"`
}

// FormEntry is an attribute or a block.
type FormEntry struct {
	Name string `json:"name"`
	// Type is one of Form.Types. Written is set when that is FormOtherType, and gives the type as HCL.
	Type    string `json:"type"`
	Written string `json:"written,omitempty"`
	// Mode is one of Form.Modes in a valid schema. A block has none.
	Mode    string       `json:"mode,omitempty"`
	Block   bool         `json:"block,omitempty"`
	Options []FormOption `json:"options,omitempty"`
	// Nested is true when it has entries of its own, and Closed when those are not listed.
	Nested  bool        `json:"nested,omitempty"`
	Closed  bool        `json:"closed,omitempty"`
	Entries []FormEntry `json:"entries,omitempty"`
}

// FormOption is a behaviour or a lesser field of an entry. Without Sample or Choices it is on or off.
type FormOption struct {
	Name  string `json:"name"`
	Label string `json:"label"`
	// Value is JSON, or empty when the option is not set. Sample and Choices are JSON too.
	Value   string   `json:"value,omitempty"`
	Sample  string   `json:"sample,omitempty"`
	Choices []string `json:"choices,omitempty"`
}

// FormOtherType is the choice for any type that has none of its own.
const FormOtherType = "other"

// FormAction is a kind of edit.
type FormAction string

// An addition goes into the entry at the edit's path, or into the resource if that is empty.
const (
	FormAddAttribute FormAction = "add attribute"
	FormAddBlock     FormAction = "add block"
	FormRemove       FormAction = "remove"
	FormRename       FormAction = "rename"
	FormSetType      FormAction = "set type"
	FormSetMode      FormAction = "set mode"
	FormSetOption    FormAction = "set option"
)

// FormEdit is one change to the entry at a dotted path.
type FormEdit struct {
	Action FormAction `json:"action"`
	Path   string     `json:"path,omitempty"`
	Option string     `json:"option,omitempty"`
	Value  string     `json:"value,omitempty"`
}
