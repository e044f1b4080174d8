package engine

import (
	"fmt"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/aws/service"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/diagnose/symptom"
	"github.com/ccplay/ccplay/core/internal/diagnose/trace"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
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
	remote := &service.Remote{Service: sub.cloud.service, Patches: k.shared.patches, Live: d.object("live", s.Live), Result: d.object("result", s.Result)}
	if s.LoggedError != "" {
		remote.Service = remote.Checking(symptom.Read(s.LoggedError).InvalidPaths())
	}
	p := &awscc.Provider{Resource: sub.AWSCC.ForOneRun(k.shared.provider), Remote: remote, Identifier: s.Identifier, Override: d.patch("patch", s.Patch)}
	if in.Schema != nil {
		in.State = d.state(s.State, in.Schema)
	}
	if in.Config != nil {
		if d.problems != nil {
			return nil, d.problems
		}
		return k.fromLastApply(sub, in, p)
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

// earlierApply is what the state and the live model that `before` leads to depend on.
type earlierApply struct {
	before     *config.Decoded
	resource   *awscc.Resource
	live       scenario.Doc
	identifier string
}

// established is the last earlierApply and what it left.
type established struct {
	earlierApply
	state cty.Value
	live  map[string]any
	// memory has the translations of both.
	memory awscc.Memory
}

// fromLastApply makes the trip, and applies `before` only if that has changed, as it does not while the
// config is typed. A comparison of releases must see all that a release does, so it applies it always.
func (k awsccKind) fromLastApply(sub *Subject, in lifecycle.Input, p *awscc.Provider) (*trace.Trace, []source.Problem) {
	if in.Before == nil || !in.State.IsNull() || in.Planned != nil || k.isFull {
		return trace.OfAWSCC(in, p, k.shared.updates)
	}
	now := earlierApply{in.Before, sub.AWSCC, k.scenario.Live, p.Identifier}
	if last := k.established; last.earlierApply == now {
		in.State, p.Remote.Live, p.Resource = last.state, last.live, sub.AWSCC.ForOneRun(last.memory.Clone())
		return trace.OfAWSCC(in, p, k.shared.updates)
	}
	t, problems := trace.OfAWSCC(in, p, k.shared.updates)
	if problems == nil {
		k.established = established{now, t.State, p.Remote.Live, k.shared.provider}
	}
	return t, problems
}
