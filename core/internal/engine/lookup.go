package engine

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/ccplay/ccplay/core/internal/aws/catalog"
	"github.com/ccplay/ccplay/core/internal/aws/service"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/base/version"
	"github.com/ccplay/ccplay/core/internal/diagnose/finding"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
)

// AddSchemas is the command that gives the command line each release's own schemas.
const AddSchemas = "ccplay schemas add " + catalog.Repository

func (k awsccKind) load(sub *Subject) *source.Problem {
	s := k.scenario
	switch {
	case s.Schema != "":
		sub.Source, sub.SchemaText = &report.SchemaSource{Note: "The schema that this scenario brings."}, string(s.Schema)
	case sub.Type != "":
		if problem := k.lookup(sub); problem != nil || sub.SchemaText == "" {
			return problem
		}
	case hasRequest(s):
		// A patch can be stepped through even when nothing says what type it is for.
		sub.cloud = &cloudSchema{service: service.New(nil)}
		return nil
	default:
		return &source.Problem{
			Message:    "There is nothing to run yet.",
			Suggestion: "Write a resource in `config`, such as `resource \"awscc_s3_bucket\" \"this\" {}`, or give a `schema`.",
		}
	}
	var problem *source.Problem
	if sub.cloud, problem = k.cloudSchema(sub.SchemaText); problem != nil {
		return problem
	}
	sub.cloudType = sub.cloud.resource.TypeName
	sub.Type = k.release.TypeName(sub.cloudType)
	if problem := k.generate(sub); problem != nil {
		return problem
	}
	return sub.typeMismatch()
}

// lookup takes the type's schema from the catalog, or notes that the release lacks the type.
func (k awsccKind) lookup(sub *Subject) *source.Problem {
	tag := k.release.Tag()
	entry, problem := k.catalog.Lookup(k.scenario.Catalog, tag, sub.Type)
	if sub.presence = entry.Presence; problem == nil && entry.Presence == catalog.Absent {
		sub.cloudType, sub.Source = entry.CloudType, &report.SchemaSource{Catalog: entry.Version, Note: k.release.Version + " has no schema of this type."}
		if k.needsProvider(sub) {
			sub.lacking = new(k.lacks(sub, k.whyAbsent(sub)))
			return nil
		}
		entry, problem = k.anySchema(sub.Type)
	}
	if problem != nil {
		return problem
	}
	if entry.Text == "" {
		sub.Source = &report.SchemaSource{Note: "The catalog has no schema of this type.", StandIn: k.catalog.Lacks(tag, sub.Type)}
		return k.unknownType(sub)
	}
	sub.SchemaText, sub.Source = entry.Text, &report.SchemaSource{Catalog: entry.Version, StandIn: entry.Release != tag}
	switch {
	case !sub.Source.StandIn:
		sub.Source.Note = "The schema that " + tag + " shipped with."
	case entry.Release != "":
		sub.Source.Note = fmt.Sprintf("The schema of %s stands in for that of %s, which the catalog lacks.", entry.Release, tag)
	default:
		sub.Source.Note = fmt.Sprintf("The catalog's schema stands in for that of %s. It holds %s.", tag, entry.Origin)
	}
	if asked := k.scenario.Catalog; asked != "" && asked != entry.Version && !strings.HasPrefix(asked, catalog.ByRelease) {
		sub.Source.Note += fmt.Sprintf(" The scenario asks for the catalog `%.40s`, which is missing here or lacks the type.", asked)
	}
	return nil
}

// needsProvider is false for a request alone, which Cloud Control answers whatever awscc has.
func (k awsccKind) needsProvider(sub *Subject) bool {
	return sub.Instance != nil || !hasRequest(k.scenario)
}

// anySchema returns the newest schema that the catalog has of a type.
func (k awsccKind) anySchema(resourceType string) (catalog.Entry, *source.Problem) {
	for _, span := range slices.Backward(k.catalog.Spans(resourceType)) {
		if span.Presence != catalog.Absent {
			return k.catalog.Lookup("", span.From, resourceType)
		}
	}
	return k.catalog.Newest(resourceType)
}

const noHandlers = "Its schema lists no handlers, so Cloud Control cannot manage it, and awscc has only the types that it can."

func (k awsccKind) whyAbsent(sub *Subject) string {
	if len(k.catalog.Spans(sub.Type)) > 0 || !slices.Contains(k.catalog.Releases(), k.release.Tag()) {
		return ""
	}
	why := "No release up to " + slices.MaxFunc(k.catalog.Releases(), version.Compare) + " has it."
	entry, _ := k.catalog.Newest(sub.Type)
	if cloud, problem := k.cloudSchema(entry.Text); problem == nil && !cloud.resource.HasHandlers {
		return why + " " + noHandlers
	}
	return why
}

func (k awsccKind) lacks(sub *Subject, why string) finding.Finding {
	first, gone := k.elsewhere(sub.Type, func(span catalog.Span) bool { return span.Presence == catalog.Present })
	if gone != "" && sub.cloud != nil {
		// A release can list a type that fails to load, and then does not have it either.
		if last, problem := awscc.FindRelease(awscc.Previous(gone)); problem != nil || sub.cloud.provider(last, true).failure != nil {
			gone = ""
		}
	}
	var at *source.Range
	if sub.Instance != nil {
		at = sub.Instance.TypeRange
	}
	return finding.LacksType(sub.Type, k.release.Version, why, finding.Elsewhere(first, gone), at)
}

// elsewhere returns the first later release in which has is true of a type, or else the release in
// which it stopped being so.
func (k awsccKind) elsewhere(resourceType string, has func(catalog.Span) bool) (first, gone string) {
	spans := k.catalog.Spans(resourceType)
	later := sort.Search(len(spans), func(i int) bool { return version.Compare(spans[i].From, k.release.Tag()) > 0 })
	if i := slices.IndexFunc(spans[later:], has); i >= 0 {
		return spans[later+i].From, ""
	}
	for i := later - 2; i >= 0; i-- {
		if has(spans[i]) {
			return "", spans[i+1].From
		}
	}
	return "", ""
}

func (k awsccKind) generate(sub *Subject) *source.Problem {
	// Where a release is known to have the type, or may have it from an edited copy of the schema, a
	// property that stops ccplay's generator should not stop a scenario that has nothing to do with it.
	fromCatalog := sub.Source.Catalog != ""
	p := sub.cloud.provider(k.release, fromCatalog && sub.presence == catalog.Present && (sub.Instance != nil || hasRequest(k.scenario)))
	sub.Key = fmt.Sprintf("%s %s %08x %t", k.release.From, sub.Source.Catalog, sub.cloud.checksum, p.resource != nil)
	switch {
	case p.failure != nil && p.failure.TooLarge:
		return &source.Problem{
			Message:    "The schema cannot be used: " + p.failure.Reason + ".",
			Suggestion: "Keep only the properties that show the fault.",
			Range:      sub.cloud.resource.Outline.Name(p.failure.At),
		}
	case !k.needsProvider(sub):
	case sub.presence == catalog.Suppressed:
		why := "The release lists the type, but makes no resource of it."
		if p.failure != nil {
			why = "The release leaves the type out: " + p.failure.Reason + "."
		}
		sub.lacking = new(k.lacks(sub, why))
	case p.failure != nil:
		sub.lacking = new(finding.Ungenerated(sub.cloud.resource, sub.Type, p.failure))
	case sub.Source.StandIn && !sub.cloud.resource.HasHandlers && !strings.HasPrefix(sub.Source.Catalog, catalog.ByRelease):
		sub.lacking = new(finding.LacksType(sub.Type, k.release.Version, noHandlers, "", nil))
	}
	if p.failure == nil && sub.lacking == nil {
		sub.AWSCC, sub.Schema, sub.printed = p.resource, p.resource.Schema, p.printed
	}
	return nil
}

func (k awsccKind) unknownType(sub *Subject) *source.Problem {
	problem := &source.Problem{
		Message:    fmt.Sprintf("%s has no resource type `%s`.", k.release.Version, sub.Type),
		Suggestion: "If the type is newer, pick a later release or give its schema.",
	}
	if sub.Source.StandIn {
		problem.Message = fmt.Sprintf("The catalog has no resource type `%s`.", sub.Type)
		problem.Suggestion = "The release may have it all the same, so get the release's own schema."
	}
	if near := k.catalog.Nearest(k.release.Tag(), sub.Type); near != "" {
		if !strings.Contains(sub.Type, "::") {
			near = k.release.TypeName(near)
		}
		problem.Suggestion = fmt.Sprintf("Did you mean `%s`? %s", near, problem.Suggestion)
	}
	return problem
}

// lack reports a type that the release does not have.
func (r *Result) lack() {
	sub := r.Subject
	if r.findings = []finding.Finding{*sub.lacking}; sub.Instance == nil {
		return
	}
	// With a schema that only stands in, the release may have the type all the same.
	if r.Action = terraform.ActionError; !sub.Source.StandIn {
		r.Errors = []terraform.Error{{
			Summary: "Invalid resource type", Range: sub.Instance.TypeRange,
			Detail: fmt.Sprintf("The provider hashicorp/awscc does not support resource type %q.", sub.Type),
		}}
	}
}

// findElsewhere tells an attribute that other releases have from one that none has.
func (k awsccKind) findElsewhere(r *Result) {
	sub := r.Subject
	if sub.Source == nil || sub.Source.StandIn || sub.Source.Catalog == "" {
		return
	}
	for i, f := range r.findings {
		at := slices.IndexFunc(r.Trace.Config.Strays, func(s config.Stray) bool { return s.NameRange == f.Place.Config })
		if f.Code != finding.UnknownAttribute || at < 0 {
			continue
		}
		stray := r.Trace.Config.Strays[at]
		first, gone := k.elsewhere(sub.Type, func(span catalog.Span) bool {
			other := k.Schema(scenario.Scenario{Release: span.From}, sub.Type)
			a := other.At(stray.Parent.GetAttr(stray.Name))
			return a != nil && a.Name == stray.Name
		})
		if elsewhere := finding.Elsewhere(first, gone); elsewhere != "" {
			r.findings[i] = finding.LacksAttribute(f, k.release.Version, elsewhere)
		}
	}
}

// placeStrays reads other releases' schemas, so a quick run leaves it out.
func (r *Result) placeStrays() {
	if k, ok := r.Subject.kind.(awsccKind); ok && r.Trace != nil && r.Trace.Config != nil && len(r.Trace.Config.Strays) > 0 {
		k.findElsewhere(r)
	}
}
