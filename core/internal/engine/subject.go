package engine

import (
	"encoding/json"
	"strings"

	"github.com/ccplay/ccplay/core/internal/aws/catalog"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/diagnose/finding"
	"github.com/ccplay/ccplay/core/internal/diagnose/trace"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
	"github.com/ccplay/ccplay/core/internal/terraform/lifecycle"
	"github.com/ccplay/ccplay/core/internal/terraform/providerschema"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// Subject is what a scenario is about: a resource type of one provider.
type Subject struct {
	// Instance is nil when there is no config.
	Instance *config.Resource
	// Choices are all the instances that could have been picked, and Skipped the modules that are missing.
	Choices []*config.Resource
	Skipped []source.Problem
	Type    string
	// Schema is nil when the provider lacks the type.
	Schema *schema.Object
	// Key changes whenever Schema does.
	Key string

	// Release and what follows are set for awscc. SchemaText is the resource schema.
	Release    *awscc.Release
	AWSCC      *awscc.Resource
	SchemaText string
	Source     *report.SchemaSource

	kind      providerKind
	cloud     *cloudSchema
	cloudType string
	presence  catalog.Presence
	// lacking says why the release has no such type.
	lacking  *finding.Finding
	declared *providerschema.Resource
	printed  func() json.RawMessage
}

// providerKind is all that the engine does differently for awscc and for other providers.
type providerKind interface {
	// types lists the resource types on offer.
	types() []string
	// accepts returns the test for a resource that can be picked, given the types in a config.
	accepts(inConfig []string) func(resourceType string) bool
	// load fills in the subject's schema.
	load(sub *Subject) *source.Problem
	// trace reads the scenario's remaining documents and makes the trip.
	trace(sub *Subject, in lifecycle.Input, d *documents) (*trace.Trace, []source.Problem)
}

// begin returns a subject that knows only its provider.
func (e *Engine) begin(s scenario.Scenario) (*Subject, *source.Problem) {
	sub := &Subject{Type: s.Type}
	if s.Type == "" && !s.HasConfig() {
		sub.Type = typeOfPlan(s)
	}
	if s.SDK != "" {
		file, problem := e.schemaFile(s)
		sub.kind = declaredKind{s, file}
		return sub, problem
	}
	if s.Client != "" && !s.HasConfig() {
		newest, problem := awscc.FindRelease("")
		sub.kind = clientKind{awsccKind{e, s, newest}}
		return sub, problem
	}
	release, problem := awscc.FindRelease(s.Release)
	if problem == nil {
		sub.kind, sub.Release = awsccKind{e, s, release}, &release
	}
	return sub, problem
}

// Subject returns as much as can be found out about a scenario before any problem.
func (e *Engine) Subject(s scenario.Scenario) (*Subject, []source.Problem) {
	s, problem := s.Clean()
	if problem != nil {
		return &Subject{}, source.Problems(problem)
	}
	return e.subject(s)
}

func (e *Engine) subject(s scenario.Scenario) (*Subject, []source.Problem) {
	sub, problem := e.begin(s)
	if problem != nil {
		return sub, source.Problems(problem)
	}
	if s.HasConfig() {
		return e.pick(s, sub)
	}
	return sub, source.Problems(sub.kind.load(sub))
}

// Types lists the resource types that a scenario's provider has.
func (e *Engine) Types(s scenario.Scenario) []string {
	s, _ = s.Clean()
	if sub, problem := e.begin(s); problem == nil {
		return sub.kind.types()
	}
	return nil
}

// Schema returns a resource type's provider schema as a scenario would have it, or nil.
func (e *Engine) Schema(s scenario.Scenario, resourceType string) *schema.Object {
	s, problem := s.Clean()
	if problem != nil {
		return nil
	}
	sub, problem := e.begin(s)
	sub.Type, sub.Instance = resourceType, &config.Resource{Address: terraform.Address{Type: resourceType}}
	if problem != nil || sub.kind.load(sub) != nil {
		return nil
	}
	return sub.Schema
}

// Pin names the release and the catalog that s runs with today, so that it runs the same later.
func (e *Engine) Pin(s scenario.Scenario) scenario.Scenario {
	sub, _ := e.Subject(s)
	if sub.Release != nil && strings.TrimSpace(s.Release) == "" {
		s.Release = sub.Release.Version
	}
	if sub.Source != nil && s.Catalog == "" {
		s.Catalog = sub.Source.Catalog
	}
	return s
}

// describe starts a report with what is known of its subject.
func (sub *Subject) describe(r *report.Report) {
	if sub.Instance != nil {
		r.Resource, r.ResourceType = sub.Instance.String(), sub.Instance.Type
	}
	if sub.printed != nil || sub.lacking != nil {
		r.ResourceType = sub.Type
	}
	if sub.Source != nil {
		r.CloudType, r.SchemaSource = sub.cloudType, sub.Source
	}
	if sub.Release != nil {
		r.Release = &report.Release{Version: sub.Release.Version}
		if r.Release.Basis, r.Release.Note = sub.Release.Basis(); r.CloudType != "" {
			r.Release.SchemaURL = catalog.URL(sub.Release.Tag(), catalog.SchemaPath(r.CloudType))
		}
	}
}
