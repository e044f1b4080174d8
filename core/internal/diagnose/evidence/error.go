package evidence

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/aws/service"
	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/diagnose/intent"
	"github.com/ccplay/ccplay/core/internal/diagnose/symptom"
	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/lifecycle"
)

// mostOfAKind bounds the moves that one rule offers.
const mostOfAKind = 8

// towardsError returns the next assumptions for a run that does not give the logged error.
func towardsError(n node, run Run) []move {
	if run.Config == nil {
		return configFromError(n, run)
	}
	if run.AWSCC == nil || run.FailedAt == lifecycle.Validate {
		return nil
	}
	e := run.Evidence.Error
	if moves := valuesFromIdentity(n, run); moves != nil {
		return moves
	}
	moves := invalidPlaceholders(n, run)
	if run.State.IsNull() && e.Operation != terraform.ActionCreate && !n.took(stepPast) {
		moves = append(moves, pasts(n, run)...)
	}
	if run.Remote.Live != nil && !n.took(stepLive) && (n.Live == "" || isAssumed(n, "live")) {
		moves = append(moves, lives(n, run)...)
	}
	if run.AWSCC.Model != nil && n.Result == "" && !n.took(stepLive) {
		moves = append(moves, results(n, run)...)
	}
	return moves
}

func isAssumed(n node, input string) bool {
	return slices.ContainsFunc(n.moves, func(m move) bool { _, set := m.set[input]; return set })
}

func claims(run Run, kinds ...symptom.Kind) []symptom.Claim {
	return run.Evidence.Error.Of(kinds...)
}

// getResource is the command that shows whether AWS holds what was assumed.
func getResource(n node, run Run, state cty.Value) string {
	identifier := run.Identifier(n.Identifier)
	if id := values.Attr(state, "id"); values.Present(id) && id.AsString() != service.UnknownIdentifier {
		identifier = id.AsString()
	}
	if identifier == service.UnknownIdentifier {
		identifier = run.AWSCC.Identify(run.AWSCC.Desired(run.Config.Value))
	}
	if run.HoldsPlaceholder(identifier) {
		identifier = service.UnknownIdentifier
	}
	return intent.ReadCommand(run.Remote.Schema.TypeName, identifier)
}

func showState(run Run) string {
	return "terraform state show " + prose.ShellWord(run.Address.String())
}
