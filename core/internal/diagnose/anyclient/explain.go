// Package anyclient works back from an error of Cloud Control to a request and a live model that give
// it, when there is no HCL to plan them from: for Pulumi, the AWS CLI, or Terraform's error alone.
// Whatever the scenario brings is used as it is, and a run checks each guess.
package anyclient

import (
	"github.com/ccplay/ccplay/core/internal/aws/sample"
	"github.com/ccplay/ccplay/core/internal/aws/service"
	"github.com/ccplay/ccplay/core/internal/base/jsonpatch"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/diagnose/intent"
	"github.com/ccplay/ccplay/core/internal/diagnose/symptom"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform"
)

// mostTries bounds the runs of one search.
const mostTries = 64

// Forget returns s without what an earlier Explain added.
func Forget(s scenario.Scenario) scenario.Scenario {
	if s.HasConfig() || s.SDK != "" || s.LoggedError == "" {
		return s
	}
	return s.WithoutGuesses()
}

// exchange is a guess at what the scenario lacks. Each sentence says what is special about its document.
type exchange struct {
	live, desired           map[string]any
	patch                   []jsonpatch.Operation
	aboutLive, aboutRequest string
}

// guesser makes up exchanges for one resource type.
type guesser struct {
	*service.Service
	maker  *sample.Maker
	claims []symptom.Claim
	// live and patch are the scenario's own, or nil.
	live  map[string]any
	patch []jsonpatch.Operation
	// replacesWhole is true for a client that sends a top-level property whole when a part of it changes.
	replacesWhole bool
}

// Explain adds the request and the live model that a scenario with no config lacks, if some give its
// logged error, and marks them as assumed.
func Explain(e *engine.Engine, s scenario.Scenario) scenario.Scenario {
	s = Forget(s)
	run := func(s scenario.Scenario) *engine.Result {
		return e.Run(s, engine.Options{Quick: true, NoSchema: true})
	}
	failure := symptom.Read(s.LoggedError)
	if len(failure.Claims) == 0 && !failure.IsNotUpdatable() || s.LoggedDesiredState != "" {
		return s
	}
	r := run(s)
	if r.Trace == nil || r.Problems != nil || r.CloudType == "" || r.Trace.Evidence.GivesError {
		return s
	}
	remote := r.Trace.Remote
	g := &guesser{Service: remote.Service, maker: sample.New(remote.Service), claims: failure.Claims, live: remote.Live, patch: r.Trace.Patch()}
	g.replacesWhole = s.Client == scenario.Pulumi
	guesses := g.updates()
	if failure.Operation == terraform.ActionCreate {
		guesses = g.creates()
	}
	for _, x := range guesses[:min(len(guesses), mostTries)] {
		if tried := g.assuming(s, x); tried.Assumed != s.Assumed {
			if t := run(tried).Trace; t != nil && t.Evidence.GivesError {
				return tried
			}
		}
	}
	return s
}

func (g *guesser) assuming(s scenario.Scenario, x exchange) scenario.Scenario {
	guesses := s.Assumptions()
	assume := func(input, document, text, confirm string) {
		s, guesses = s.With(map[string]string{input: document}), append(guesses, scenario.Guess{Input: input, Text: text, Confirm: confirm})
	}
	showRequest := map[string]string{"": "TF_LOG=DEBUG terraform apply", scenario.Pulumi: "pulumi up --logflow --logtostderr -v=9"}[s.Client]
	if x.desired != nil {
		assume("loggedDesiredState", jsonv.Pretty(x.desired)+"\n", x.aboutRequest+" The rest of it is made up.", showRequest)
	}
	if x.patch != nil && g.patch == nil {
		field := "loggedPatch"
		if s.Client == scenario.AWSCLI {
			field = "patch"
		}
		assume(field, jsonpatch.Pretty(x.patch), x.aboutRequest, showRequest)
	}
	if x.live != nil && g.live == nil {
		identifier := s.Identifier
		if identifier == "" {
			identifier = service.UnknownIdentifier
		}
		assume("live", jsonv.Pretty(x.live)+"\n", x.aboutLive, intent.ReadCommand(g.Schema.TypeName, identifier))
	}
	s.Assumed = scenario.Assumed(guesses)
	return s
}
