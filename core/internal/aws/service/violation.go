package service

import (
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
)

// Kind is the rule that a Violation breaks.
type Kind int

// The kinds. Unchecked is no fault: it says that the schema was too tangled to validate against.
const (
	Operation Kind = iota
	Schema
	ReadOnly
	CreateOnly
	ConditionalCreateOnly
	WriteOnly
	Size
	NoUpdate
	Unchecked
)

// Violation is one broken rule.
type Violation struct {
	Kind Kind
	// Path is the value in the model. For required, dependencies and additionalProperties it is the
	// object, and Member is the name that is missing or not permitted.
	Path            jsonv.Path
	Keyword, Member string
	// SchemaPath is the keyword, or the entry of a property list, in the schema document.
	SchemaPath jsonv.Path
	// Step counts the patch's operations from 1. It is 0 for a violation of the schema.
	Step int
	// Text is in the service's words. For a property rule it is the property as the service lists it.
	Text string
	// Refuses is false where the service may let the request through.
	Refuses bool
	// Branches holds, for a oneOf or anyOf that no branch satisfies, what each branch objects to.
	Branches [][]Violation
}

// Subject is the value that the violation is about, which may be one that is missing.
func (v Violation) Subject() jsonv.Path {
	if v.Member != "" {
		return v.Path.Child(v.Member)
	}
	return v.Path
}

// Leaves returns v itself, or else the violations in its branches that have none of their own.
func (v Violation) Leaves() []Violation {
	if len(v.Branches) == 0 {
		return []Violation{v}
	}
	var leaves []Violation
	for _, inner := range slices.Concat(v.Branches...) {
		leaves = append(leaves, inner.Leaves()...)
	}
	return leaves
}

// ExcusedBy reports whether v would go if every violation that excuse accepts did. For a oneOf or
// anyOf it is enough that one branch is wholly excused.
func (v Violation) ExcusedBy(excuse func(Violation) bool) bool {
	return excuse(v) || slices.ContainsFunc(v.Branches, func(branch []Violation) bool {
		return !slices.ContainsFunc(branch, func(inner Violation) bool { return !inner.ExcusedBy(excuse) })
	})
}

func (v Violation) lines() []string {
	lines := []string{v.Text}
	for _, inner := range slices.Concat(v.Branches...) {
		lines = append(lines, inner.lines()...)
	}
	return lines
}

// Refuse words the violations as the service's errors, one for each kind, or returns nil when none
// refuses.
func Refuse(vs []Violation) *Refusal {
	const invalid, validation = "Invalid patch update: ", "ValidationException"
	var errors []Refusal
	for _, form := range []struct {
		kind                             Kind
		exception, before, joint, behind string
	}{
		{Size, validation, "", "\n", ""},
		{NoUpdate, "UnsupportedActionException", "", "\n", ""},
		{Operation, validation, "", "\n", ""},
		{WriteOnly, validation, invalid + "writeOnlyProperties [", ", ", "] can only be updated using 'add' operation"},
		{ReadOnly, validation, invalid + "readOnlyProperties [", ", ", "] cannot be updated"},
		{CreateOnly, "NotUpdatableException", invalid + "createOnlyProperties [", ", ", "] cannot be updated"},
		{Schema, validation, "Model validation failed (", "\n", ")"},
	} {
		var texts []string
		for _, v := range vs {
			if v.Kind == form.kind && v.Refuses {
				texts = append(texts, v.lines()...)
			}
		}
		if texts != nil {
			message := form.before + strings.Join(slices.Compact(texts), form.joint) + form.behind
			errors = append(errors, Refusal{Exception: form.exception, Message: message})
		}
	}
	if errors == nil {
		return nil
	}
	first := errors[0]
	if len(errors) > 1 {
		first.Others = errors[1:]
	}
	return &first
}

// Refusal is Cloud Control's refusal. The service names one violation and its order is unknown,
// so Others holds the rest.
type Refusal struct {
	Exception string    `json:"exception"`
	Message   string    `json:"message"`
	Others    []Refusal `json:"others,omitempty"`
}
