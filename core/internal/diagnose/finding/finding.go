// Package finding diagnoses an awscc round trip. Each finding code has a file of its own, and
// docs/findings.md a paragraph.
package finding

import (
	"fmt"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/aws/service"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform/consistency"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
	"github.com/ccplay/ccplay/core/internal/trip"
)

// mostOfAKind bounds the findings of one rule, so that a long list does not bury the others.
const mostOfAKind = 5

// All returns the findings of a trip, causes before their effects. orders may be nil.
func All(t *trip.Trip, orders *report.Orders) []report.Finding {
	d := &diagnosis{Trip: t, orders: orders}
	d.planned, d.unsettled = d.differences(t.Change), d.differences(t.Next)
	d.blamed = d.assignBlame()
	var all []report.Finding
	for _, rule := range []func(*diagnosis) []report.Finding{
		leftOut, unknownAttribute, wrongShape, untranslatedName, emptyDropped, invalidValue,
		providerCrash, providerError, removeOrder, wrongElement, writeOnlyPatch, patchRejected,
		writeOnlyCreateOnly, immutableChanged, liveInvalid, inconsistentResult, emptyPatch,
		needlessReplacement, conditionalCreateOnly, orderOnlyDiff, valueNormalised, perpetualDiff,
		hiddenDrift, removalIgnored,
	} {
		found := rule(d)
		if more := len(found) - mostOfAKind; more > 0 {
			found = found[:mostOfAKind]
			found[mostOfAKind-1].Title += fmt.Sprintf(" (and %d more like it)", more)
		}
		all = append(all, found...)
	}
	return all
}

type diagnosis struct {
	*trip.Trip
	orders *report.Orders
	// planned is what the plan changes, and unsettled what the next one would.
	planned, unsettled []difference
	blamed             map[blame][]service.Violation
	// liveViolations is what the live model breaks by itself, once that has been asked.
	liveViolations []service.Violation
}

// refusal is the severity of what Cloud Control is modelled to refuse.
func (d *diagnosis) refusal() report.Severity {
	if d.Accepted() {
		return report.SeverityWarning
	}
	return report.SeverityError
}

// requestStage is where the request is shown.
func (d *diagnosis) requestStage() string {
	if d.Outcome != nil {
		return report.StagePatch
	}
	return report.StageDesired
}

// place locates a value of the plan.
func (d *diagnosis) place(p trip.Place, stage string) report.Place {
	place := d.schemaPlace(p.Pointer, stage)
	if p.Attribute != nil {
		place.Attribute, place.Config = schema.PathText(p.Path), d.Config.Range(p.ConfigPath)
	}
	return place
}

// modelPlace locates a value of a Cloud Control document.
func (d *diagnosis) modelPlace(model any, pointer jsonv.Path, step int) report.Place {
	p, _ := d.Find(model, pointer)
	p.Pointer = pointer
	place := d.place(p, d.requestStage())
	place.Step = step
	return place
}

// configPlace locates a value of the config.
func (d *diagnosis) configPlace(path cty.Path) report.Place {
	place := d.schemaPlace(d.Provider.Pointer(path), report.StageConfig)
	place.Attribute, place.Config = schema.PathText(path), d.Config.Range(path)
	return place
}

func (d *diagnosis) schemaPlace(pointer jsonv.Path, stage string) report.Place {
	place := report.Place{Pointer: pointer.String(), Stage: stage}
	for n := len(pointer); n > 0 && place.Schema == nil; n-- {
		if nodes := d.Provider.Cloud.At(pointer[:n]).Nodes; len(nodes) > 0 {
			d.pointAt(&place, nodes[0].Path)
		}
	}
	return place
}

func (d *diagnosis) pointAt(place *report.Place, inSchema jsonv.Path) {
	if len(inSchema) > 0 {
		place.SchemaPointer, place.Schema = inSchema.String(), d.Provider.Cloud.Outline.Name(inSchema)
	}
}

// code writes a path as prose does.
func code(path cty.Path) string { return "`" + schema.PathText(path) + "`" }

func inconsistentResult(d *diagnosis) []report.Finding {
	if len(d.Inconsistent) == 0 {
		return nil
	}
	f := consistency.Finding(d.Inconsistent, d.Config)
	f.Cause = "A set holds an unknown value, so the provider takes the whole set from AWS, and that one is not the set that was planned."
	f.Fix = "Set every attribute of the set's elements, so that none is unknown, and list the elements that AWS adds."
	if !d.NewState.IsWhollyKnown() {
		f.Cause = "This release finds a set's element by its value, so after it fills in one unknown attribute it loses the element and leaves the others unknown."
		f.Fix = "Upgrade the provider, or set every attribute of the set's elements."
	}
	return []report.Finding{f}
}

// BySeverity orders findings, the gravest first.
func BySeverity(a, b report.Finding) int {
	order := []report.Severity{report.SeverityError, report.SeverityWarning, report.SeverityNote}
	return slices.Index(order, a.Severity) - slices.Index(order, b.Severity)
}
