// Package symptom reads an error as Terraform, Pulumi or the AWS CLI printed it: what it states, whether
// a run states the same, and which findings it usually comes from.
package symptom

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/aws/service"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/consistency"
)

// Error is a printed error, or several of one resource.
type Error struct {
	// Text is on one line, without the box that Terraform draws.
	Text string
	// Operation is the Cloud Control request that failed, create or update, or else empty.
	Operation terraform.Action
	// Claims are the statements in it that have a form which ccplay knows.
	Claims []Claim
}

// Read never fails: an error of an unknown form has no claims.
func Read(text string) Error {
	var lines []string
	for line := range strings.Lines(source.Clean(text)) {
		lines = append(lines, strings.TrimSpace(strings.TrimLeft(line, " \t│╷╵")))
	}
	text = strings.Join(lines, "\n")
	e := Error{Text: strings.Join(strings.Fields(text), " ")}
	switch {
	case strings.Contains(e.Text, "UpdateResource"):
		e.Operation = terraform.ActionUpdate
	case strings.Contains(e.Text, "CreateResource"):
		e.Operation = terraform.ActionCreate
	}
	e.Claims = claimsIn(e.Text)
	sentences := consistency.Sentences(text)
	for _, sentence := range sentences[:min(len(sentences), mostClaims)] {
		e.Claims = append(e.Claims, Claim{Kind: Inconsistent, Text: sentence})
	}
	return e
}

// Of lists the claims of some kinds.
func (e Error) Of(kinds ...Kind) []Claim {
	return slices.DeleteFunc(slices.Clone(e.Claims), func(c Claim) bool { return !slices.Contains(kinds, c.Kind) })
}

// InvalidPaths lists the values that the error proves to have been validated.
func (e Error) InvalidPaths() (paths []jsonv.Path) {
	for _, c := range e.Of(Invalid) {
		paths = append(paths, c.Path)
	}
	return paths
}

// IsOfRefresh reports whether the awscc provider failed on what it read, and sent no request.
func (e Error) IsOfRefresh() bool { return len(e.Of(Identity, Time)) > 0 }

// IsGivenBy reports whether a run that ends in these errors, and this refusal if not nil, says all that
// e does. It may say more, since the service names only one of several broken rules.
func (e Error) IsGivenBy(errs []terraform.Error, refusal *service.Refusal) bool {
	if len(e.Claims) == 0 {
		return slices.ContainsFunc(errs, e.isWordedAs)
	}
	var texts []string
	for _, other := range errs {
		texts = append(texts, other.Summary+"\n"+other.Detail)
	}
	if refusal != nil {
		for _, r := range append([]service.Refusal{*refusal}, refusal.Others...) {
			texts = append(texts, r.Message)
		}
	}
	var given []Claim
	for _, text := range texts {
		other := Read(text)
		if e.Operation != "" && other.Operation != "" && e.Operation != other.Operation {
			return false
		}
		given = append(given, other.Claims...)
	}
	return !slices.ContainsFunc(e.Claims, func(c Claim) bool { return !slices.ContainsFunc(given, c.says) })
}

// subjects finds what one of Terraform's own errors is about: a name in quotes, or a validator's path.
var subjects = regexp.MustCompile(`"[\w-]+"|^Attribute \S+`)

// isWordedAs compares with an error of Terraform's or the framework's own. The rest of their sentences
// changes between versions, so the summary and the subject decide.
func (e Error) isWordedAs(other terraform.Error) bool {
	_, detail, found := strings.Cut(e.Text, other.Summary)
	if !found || Read(other.Detail).Operation != "" {
		return false
	}
	subject := subjects.FindString(other.Detail)
	return strings.TrimSpace(detail) == "" || strings.Contains(detail, strings.Join(strings.Fields(subject), " "))
}
