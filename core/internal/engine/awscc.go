package engine

import (
	"fmt"
	"slices"

	"github.com/ccplay/ccplay/core/internal/aws/service"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/diagnose/trace"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/scenario"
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
	for _, cloudType := range k.catalog.Types(k.release.Tag()) {
		types = append(types, k.release.TypeName(cloudType))
	}
	return types
}

// accepts prefers the type that the scenario's own schema is for.
func (k awsccKind) accepts(inConfig []string) func(string) bool {
	if s := k.scenario; s.Schema != "" && s.Resource == "" {
		if cloud, problem := k.cloudSchema(string(s.Schema)); problem == nil {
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
	p := &awscc.Provider{Resource: sub.AWSCC.ForOneRun(), Remote: remote, Identifier: s.Identifier, Override: d.patch("patch", s.Patch)}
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
