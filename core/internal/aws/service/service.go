// Package service models what AWS Cloud Control does with a desired state or a patch before a
// type's own handler sees it. docs/cloud-control.md gives the source of each rule.
package service

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/ccplay/ccplay/core/internal/aws/cfn"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/report"
)

// maxDocument is the API's limit on DesiredState and PatchDocument, in characters.
const maxDocument = 262144

// Service answers requests for one resource type. It is safe for concurrent use.
type Service struct {
	resource  *cfn.Resource
	validator validator
}

// New is cheap: each part of the schema is compiled when a value first reaches it. With a nil
// resource the Service only steps through patches.
func New(r *cfn.Resource) *Service {
	if r == nil {
		r = &cfn.Resource{Updatable: true}
	}
	return &Service{resource: r, validator: validator{resource: r}}
}

// Update is a patch, the model that it applies to, and what is known of its purpose.
type Update struct {
	Live any
	// Believed and Wanted are the prior state and the plan, each as desired state, or nil when they
	// are not known. They lack what the provider drops, and Wanted lacks unknown values.
	Believed, Wanted any
	Patch            []report.Operation
	// Diffed is true for the provider's patch, whose indexes name elements as they stood before the
	// patch. A user's patch is read in sequence, unless only another reading explains it.
	Diffed bool
	// Excused may name violations that must not stand in the way of a safe patch.
	Excused func(Violation) bool
}

// Outcome is what becomes of an Update.
type Outcome struct {
	Steps []report.Step
	// Applies is true when every operation does. Patched and Damage are set only then.
	Applies    bool
	Patched    any
	Violations []Violation
	// Damage lists where Patched (Right) differs from what the patch was for (Left). Each Path is a
	// pointer into Patched: that of the array, for an element that is gone.
	Damage []report.Difference
}

// Create checks a desired state.
func (s *Service) Create(desired any) []Violation {
	return append(checkSize("DesiredState", jsonv.Compact(desired)), s.validator.validate(desired)...)
}

// Update applies a patch and checks it against every rule.
func (s *Service) Update(u Update) *Outcome {
	p := s.purposeOf(u)
	r := p.apply(u.Live)
	damage := p.damage(u.Live, r.result)
	out := &Outcome{Steps: r.describe(damage), Applies: r.failure < 0}
	out.Violations = s.check(u, r)
	if out.Applies {
		out.Patched, out.Damage = r.result, damage
	}
	return out
}

func (s *Service) check(u Update, r *run) []Violation {
	vs := checkSize("PatchDocument", patchText(u.Patch))
	if !s.resource.Updatable {
		vs = append(vs, Violation{
			Kind: NoUpdate, SchemaPath: jsonv.Path{"handlers"}, Refuses: true,
			Text: fmt.Sprintf("Resource type %s does not support UPDATE action", s.resource.TypeName),
		})
	}
	if r.failure >= 0 {
		failed := r.moves[r.failure]
		vs = append(vs, Violation{Kind: Operation, Path: failed.path.segments, Step: r.failure + 1, Text: failed.err, Refuses: true})
	}
	vs = slices.Concat(vs, s.checkWriteOnly(r), s.checkImmutable(u.Live, r))
	if r.failure < 0 {
		vs = append(vs, s.validator.validate(r.result)...)
	}
	return vs
}

func checkSize(field, text string) []Violation {
	size := utf8.RuneCountInString(text)
	if size <= maxDocument {
		return nil
	}
	return []Violation{{
		Kind: Size, Refuses: true,
		Text: fmt.Sprintf("%s has %d characters, and the limit is %d", field, size, maxDocument),
	}}
}
