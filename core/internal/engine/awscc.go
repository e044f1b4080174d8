package engine

import (
	"fmt"
	"slices"

	"github.com/ccplay/ccplay/core/internal/aws/service"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/diagnose/finding"
	"github.com/ccplay/ccplay/core/internal/diagnose/trace"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/lifecycle"
)

// awsccKind runs one release of the awscc provider.
type awsccKind struct {
	*Engine
	scenario scenario.Scenario
	release  awscc.Release
}

func (k awsccKind) types() []string {
	var types []string
	for _, cloudType := range k.catalog.Types() {
		types = append(types, k.release.TypeName(cloudType))
	}
	return types
}

// accepts prefers the type that the scenario's own schema is for.
func (k awsccKind) accepts(inConfig []string) func(string) bool {
	if s := k.scenario; s.Schema != "" && s.Resource == "" {
		if cloud, _, problem := k.cloudSchema(s, ""); problem == nil {
			if name := k.release.TypeName(cloud.resource.TypeName); slices.Contains(inConfig, name) {
				return func(resourceType string) bool { return resourceType == name }
			}
		}
	}
	return awscc.IsType
}

// hasRequest reports whether a scenario has something to look at even without a config.
func hasRequest(s scenario.Scenario) bool {
	return s.Patch != "" || s.LoggedPatch != "" || s.LoggedDesiredState != "" || s.LoggedError != ""
}

func (k awsccKind) load(sub *Subject) (problem *source.Problem) {
	s := k.scenario
	switch {
	case sub.Type != "" || s.Schema != "":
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
	if sub.cloud, sub.Source, problem = k.cloudSchema(s, sub.Type); problem != nil {
		return problem
	}
	// The catalog's schema is not the release's own, so a property that stops generation should
	// not stop a scenario that has nothing to do with it.
	p := sub.cloud.provider(k.release, sub.Source.Catalog != "" && (sub.Instance != nil || hasRequest(s)))
	sub.Type, sub.SchemaText, sub.failure = k.release.TypeName(sub.cloud.resource.TypeName), sub.cloud.text, p.failure
	sub.Key = fmt.Sprintf("%s %s %08x %t", k.release.From, sub.Source.Catalog, sub.cloud.checksum, p.resource != nil)
	if p.failure == nil {
		sub.AWSCC, sub.Schema, sub.printed = p.resource, p.resource.Schema, p.printed
	} else if p.failure.TooLarge {
		return &source.Problem{
			Message:    "The schema cannot be used: " + p.failure.Reason + ".",
			Suggestion: "Keep only the properties that show the fault.",
			Range:      sub.cloud.resource.Outline.Name(p.failure.At),
		}
	}
	return sub.typeMismatch()
}

func (sub *Subject) typeMismatch() *source.Problem {
	switch {
	case sub.Instance == nil || sub.Instance.Type == sub.Type:
		return nil
	case sub.Source.Catalog == "":
		return &source.Problem{
			Message:    fmt.Sprintf("The schema is for `%s`, not for `%s`.", sub.Type, sub.Instance.Type),
			Suggestion: "Change the resource's type, or clear the schema to use the catalog's.",
		}
	}
	return &source.Problem{
		Message:    fmt.Sprintf("The provider has no resource type `%s`.", sub.Instance.Type),
		Suggestion: fmt.Sprintf("Did you mean `%s`?", sub.Type),
	}
}

func (k awsccKind) trace(sub *Subject, in lifecycle.Input, d *documents) (*trace.Trace, []source.Problem) {
	s := k.scenario
	remote := &service.Remote{Service: sub.cloud.service, Live: d.object("live", s.Live), Result: d.object("result", s.Result)}
	p := &awscc.Provider{Resource: sub.AWSCC, Remote: remote, Identifier: s.Identifier, Override: d.patch("patch", s.Patch)}
	if in.Schema != nil {
		in.State = d.state(s.State, in.Schema)
	}
	if in.Config != nil {
		if d.problems != nil {
			return nil, d.problems
		}
		return trace.OfAWSCC(in, p)
	}
	author, desired := trace.Person, d.object("loggedDesiredState", s.LoggedDesiredState)
	if p.Override == nil {
		author, p.Override = trace.Logged, d.patch("loggedPatch", s.LoggedPatch)
	}
	if d.problems != nil {
		return nil, d.problems
	}
	return trace.OfRequest(in, p, author, desired)
}

// ungenerated reports a type that the provider's generator stops at.
func (r *Result) ungenerated() {
	sub := r.Subject
	r.findings = []finding.Finding{finding.Ungenerated(sub.cloud.resource, sub.Type, sub.failure)}
	if sub.Instance == nil {
		return
	}
	// With the catalog's schema the release may have the type all the same, from an edited copy.
	if r.Action = terraform.ActionError; sub.Source.Catalog == "" {
		r.Errors = []terraform.Error{{
			Summary: "Invalid resource type", Range: sub.Instance.TypeRange,
			Detail: fmt.Sprintf("The provider hashicorp/awscc does not support resource type %q.", sub.Type),
		}}
	}
}
