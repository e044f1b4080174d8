package service

import (
	"slices"

	"github.com/ccplay/ccplay/core/internal/base/jsonpatch"
)

// Remote is one resource as Cloud Control holds it, through one write.
type Remote struct {
	*Service
	// Live is the model before the write. Result, if set, is what the type's handler leaves after
	// it, which also means that the service accepted.
	Live, Result map[string]any
	// Excuse may name violations that are the model's doing and not the request's.
	Excuse func(v Violation, document any) bool
	// Patches may be shared with other runs.
	Patches *Patches

	// Desired is set by Create, and Patch and Applied by Update.
	Desired map[string]any
	Patch   *Patch
	Applied *Applied
	// Violations are those of the request, and Refusal the answer unless the service accepted.
	Violations []Violation
	Refusal    *Refusal
}

// Create sends a desired state.
func (r *Remote) Create(desired map[string]any) {
	r.Desired = desired
	r.judge(r.CheckCreate(desired))
}

// Update sends a patch.
func (r *Remote) Update(operations []jsonpatch.Operation) {
	var violations []Violation
	r.Patch = r.Patches.Read(operations)
	r.Applied, violations = r.Patch.send(r.Service, r.Live)
	r.judge(violations)
}

func (r *Remote) judge(violations []Violation) {
	r.Violations = slices.DeleteFunc(violations, func(v Violation) bool { return r.Excuses(v, r.Written()) })
	if !r.Accepted() {
		r.Refusal = Refuse(r.Violations)
	}
}

// Excuses reports whether a document's violation would not arise in AWS. A derived live model, for
// one, lacks the required values that only AWS can fill in.
func (r *Remote) Excuses(v Violation, document any) bool {
	return v.ExcusedBy(func(v Violation) bool {
		filledIn := v.Keyword == "required" && r.Applied != nil && r.Schema.ReadOnly.Covers(v.Subject())
		return v.Kind == Schema && (filledIn || r.Excuse != nil && r.Excuse(v, document))
	})
}

// Accepted reports whether the service is known to have taken the request.
func (r *Remote) Accepted() bool { return r.Result != nil }

// Applies reports whether there is a patch and every operation of it applies.
func (r *Remote) Applies() bool { return r.Applied != nil && r.Applied.Failed < 0 }

// Written returns the document that the service validated, or nil.
func (r *Remote) Written() any {
	switch {
	case r.Applies():
		return r.Applied.Result
	case r.Desired != nil:
		return r.Desired
	}
	return nil
}

// Read returns the model that a read gives now.
func (r *Remote) Read() map[string]any {
	switch {
	case r.Result != nil:
		return r.Result
	case r.Written() != nil:
		return r.Readable(r.Written())
	}
	return r.Readable(r.Live)
}

// UnknownIdentifier stands where a resource's identifier is not known.
const UnknownIdentifier = "IDENTIFIER"
