// Package anyprovider works back from "Provider produced inconsistent result after apply" and its kin
// to the smallest schema, config and result that give the same sentences, for any provider. Whatever
// the scenario brings is used as it is, and a run checks each guess.
package anyprovider

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
	"github.com/ccplay/ccplay/core/internal/terraform/consistency"
)

// mostClaims bounds the sentences that one scenario is built from.
const mostClaims = 200

// The block that is added to a config that does not plan what the error shows.
const (
	standInHeading = "\n# Written from the error.\n"
	standInName    = "as_in_the_error"
)

// Recognises reports whether an error text is one that Explain can work from.
func Recognises(text string) bool { return consistency.Sentences(text) != nil }

// Forget returns s without what an earlier Explain added.
func Forget(s scenario.Scenario) scenario.Scenario {
	if s.SDK == "" || !Recognises(s.LoggedError) {
		return s
	}
	_, block, _ := strings.Cut(s.Config, `resource "`)
	bare := s.WithoutGuesses()
	if s.Resource != bare.Resource {
		bare.Config, _, _ = strings.Cut(bare.Config, standInHeading)
	}
	if !bare.HasConfig() && bare.Type == "" {
		bare.Type, _, _ = strings.Cut(block, `"`)
	}
	return bare
}

// search is what all attempts share.
type search struct {
	engine    *engine.Engine
	claims    []claim
	sentences []string
	address   terraform.Address
	// instance is the resource in the scenario's config, or nil.
	instance *config.Resource
}

// Explain fills in what a scenario for another provider lacks, and marks that as assumed. The advice
// says why, if the scenario still does not give its logged error.
func Explain(e *engine.Engine, s scenario.Scenario) (_ scenario.Scenario, advice []string) {
	s = Forget(s)
	claims, unread := readClaims(s.LoggedError)
	if unread != nil {
		advice = append(advice, "ccplay cannot read "+prose.Code(prose.Brief(unread[0]))+". Was the error cut short or edited?")
	}
	if len(claims) == 0 {
		return withLikelySDK(e, s), advice
	}
	x := &search{engine: e, claims: claims[:min(len(claims), mostClaims)]}
	x.sentences = slices.DeleteFunc(consistency.Sentences(s.LoggedError), func(sentence string) bool { return slices.Contains(unread, sentence) })
	s = x.identify(s)
	candidates := sdks
	if s.SDK != "" {
		candidates = []string{s.SDK}
	}
	var best *attempt
	var fitting []string
	for _, sdk := range candidates {
		a, fits := x.try(s.With(map[string]string{"sdk": sdk}))
		if best == nil || fits && fitting == nil {
			best = a
		}
		if fits {
			fitting = append(fitting, sdk)
		}
	}
	if s.SDK == "" {
		best.assume("sdk", sdkText(best.s.SDK, fitting, "gives this error"), "")
	}
	if fitting == nil {
		advice = append(advice, "No scenario gives this error yet. "+strings.TrimSuffix(best.obstacle, ".")+".")
	}
	best.s.Assumed = scenario.Assumed(append(best.s.Assumptions(), best.guesses...))
	return best.s, advice
}

var addressInError = regexp.MustCompile(`(?:applying changes to|unknown value for) ((?:module\.[\w-]+(?:\[[^\]]*\])?\.)*[\w-]+\.[\w-]+(?:\[[^\]]*\])?)`)

// identify finds the resource that failed, and picks it in the config.
func (x *search) identify(s scenario.Scenario) scenario.Scenario {
	x.address = terraform.Address{Type: cmp.Or(s.Type, "example_thing"), Name: "this"}
	named := ""
	if found := addressInError.FindStringSubmatch(s.LoggedError); found != nil {
		if address, ok := terraform.ParseAddress(found[1]); ok {
			x.address, named = address, found[1]
		}
	}
	if !s.HasConfig() {
		return s
	}
	local := x.address.Type + "." + x.address.Name
	for _, resource := range []string{s.Resource, named, local + string(x.address.Key), local} {
		probe := s.With(map[string]string{"sdk": scenario.Framework, "providerSchema": "{}", "behaviors": "", "resource": resource})
		if sub, _ := x.engine.Subject(probe); sub.Instance != nil && (named == "" || sub.Instance.Type == x.address.Type) && (resource != "" || named == "") {
			x.instance, x.address.Type, s.Resource = sub.Instance, sub.Instance.Type, resource
			break
		}
	}
	return s
}

// try returns the first attempt that gives the error, or else the one that changes least.
func (x *search) try(s scenario.Scenario) (first *attempt, fits bool) {
	// A string that no config sets is most often an identifier or a time, and anything else a default.
	likelyDefault := !slices.ContainsFunc(x.claims, func(c claim) bool { return c.symptom == changed && c.was.shape.kind == stringKind })
	for _, fresh := range []bool{false, true} {
		if !fresh && x.instance == nil {
			continue
		}
		for _, byDefault := range []bool{likelyDefault, !likelyDefault} {
			a := &attempt{search: x, s: s, fresh: fresh, byDefault: byDefault}
			if a.build() {
				return a, true
			}
			if first = cmp.Or(first, a); a.s.Behaviors == s.Behaviors {
				break // The provider planned nothing by itself, so the other way is the same.
			}
		}
	}
	return first, false
}

func (x *search) isGivenBy(errs []terraform.Error) bool {
	var given []string
	for _, e := range errs {
		given = append(given, consistency.Sentences(e.Detail)...)
	}
	return consistency.Covers(given, x.sentences)
}
