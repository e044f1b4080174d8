package symptom

import (
	"slices"
	"strings"
)

const (
	pasteLog    = "the `TF_LOG=DEBUG` output of the apply"
	pasteLive   = "the output of `aws cloudcontrol get-resource`"
	pasteConfig = "the resource's HCL"
	pastePlan   = "`terraform show -json` of the plan"
	pasteUpdate = pasteLog + ", or " + pastePlan + " with " + pasteLive
)

// usual ties words in an error to what they usually mean.
type usual struct {
	words []string
	// codes are those of the findings that cause it, the likeliest first.
	codes            []string
	meaning, confirm string
}

func table() []usual {
	of := func(texts ...string) []string { return texts }
	return []usual{
		{of("index Out of bound"), of("remove-order", "wrong-element"), "an earlier remove shifted the list that a later operation indexes", pasteUpdate},
		{of("noSuchPath in source", "writeOnlyProperties ["), of("write-only-patch", "wrong-element"),
			"the patch aims at a write-only value, or at a list that AWS holds in another order", pasteUpdate},
		{of("createOnlyProperties ["), of("write-only-create-only", "immutable-changed"),
			"the patch sends a write-only value again, or replaces the parent of a create-only one", pasteLog + ", or " + pastePlan},
		{of("readOnlyProperties ["), of("immutable-changed"), "the patch replaces the parent of a value that AWS filled in", pasteUpdate},
		{of("does not support UPDATE action"), of("immutable-changed"), "the type cannot be updated at all, and the plan was an update", pastePlan},
		{of("ErrorCode: NotUpdatable"), of("conditional-create-only"), "the service cannot make this change in place", pastePlan},
		{of("Unrecognized field", "extraneous key ["), of("untranslated-name"), "a key reached AWS in another spelling than the schema's, or AWS itself returns one that the schema lacks", pasteConfig},
		{of("required key ["), of("empty-dropped", "untranslated-name", "unknown-attribute", "write-only-patch"),
			"a required value is empty, misspelt or write-only, and so is not sent", pasteConfig + " and " + pasteLog},
		{of("Model validation failed"), of("invalid-value", "live-invalid"),
			"the config, or the model that AWS itself holds, breaks the schema", pasteConfig + " and, for an update, " + pasteLive},
		{of("inconsistent result after apply", "produced an unexpected new value", "invalid result object after apply"), of("inconsistent-result"),
			"the provider returned something other than it planned", pasteConfig + " and, unless the provider is awscc, `terraform providers schema -json`"},
		{of("Unexpected Identity Change"), of("identity-changed"), "AWS returns the identifier in another form", pasteConfig + " and " + pasteLive},
		{of("Invalid RFC3339 String Value", "Duplicate Set Element"), of("provider-error", "invalid-value"),
			"the provider cannot read a value that AWS returns", pasteConfig + " and " + pasteLive},
		{of("Incorrect attribute value type", "Inappropriate value for attribute", "Unsupported block type"), of("wrong-shape"),
			"a value has another type than the schema wants", pasteConfig},
		{of("Unsupported argument"), of("unknown-attribute"), "the config sets a name that the release lacks", pasteConfig},
		{of("Invalid Attribute Value", "Missing Attribute Value"), of("invalid-value"), "a value breaks a rule of the schema", pasteConfig},
		{of("does not support resource type"), of("cannot-generate", "not-in-release"), "the release lacks the type", "the type's resource schema"},
		{of("exceeded max wait time", "Still modifying..."), of("empty-patch"), "the provider sent an empty patch", pasteLog + ", or " + pastePlan},
	}
}

func (e Error) holds(words ...string) bool {
	return slices.ContainsFunc(words, func(w string) bool { return strings.Contains(e.Text, w) })
}

// Codes lists the findings that most likely explain the error. It is nil for an unknown one.
func (e Error) Codes() (codes []string) {
	for _, u := range table() {
		for _, code := range u.codes {
			if e.holds(u.words...) && !slices.Contains(codes, code) {
				codes = append(codes, code)
			}
		}
	}
	return codes
}

// IsHandlers reports whether the error arose after Cloud Control took the request, in words that no
// run here can give.
func (e Error) IsHandlers() bool {
	return len(e.Claims) == 0 && e.holds("Operation Incomplete", "StatusMessage:", "ErrorCode: ", "Unrecognized field", "exceeded max wait time", "Still modifying...")
}

// IsNotUpdatable reports whether the handler would not make the change in place. It does not say which.
func (e Error) IsNotUpdatable() bool { return e.IsHandlers() && e.holds("ErrorCode: NotUpdatable") }

// Meaning says where the error usually comes from, and what to paste to settle it, a sentence each.
func (e Error) Meaning() (meaning, paste string) {
	for _, u := range table() {
		if e.holds(u.words...) {
			return "This error usually means that " + u.meaning + ".", "To confirm it, paste " + u.confirm + "."
		}
	}
	if e.IsHandlers() {
		return "This error comes from the service's own handler, which ccplay cannot predict.", "To see what was sent, paste " + pasteLog + "."
	}
	return "ccplay does not know this error.", "To see what was sent, paste " + pasteConfig + " and " + pasteLog + "."
}
