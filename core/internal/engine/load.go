package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/awscc"
	"github.com/ccplay/ccplay/core/internal/cloudcontrol"
	"github.com/ccplay/ccplay/core/internal/config"
	"github.com/ccplay/ccplay/core/internal/jsonv"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/source"
	"github.com/ccplay/ccplay/core/internal/trip"
	"github.com/ccplay/ccplay/core/internal/values"
)

// subject is what an awscc scenario is about: a resource type in a release.
type subject struct {
	release awscc.Release
	// instance is nil when there is no config.
	instance *config.Resource
	cloud    *cloudSchema
	from     *report.SchemaSource
	*provider
}

func isAWSCC(resourceType string) bool { return strings.HasPrefix(resourceType, "awscc_") }

func only(problem *report.Problem) []report.Problem {
	if problem == nil {
		return nil
	}
	return []report.Problem{*problem}
}

// subject returns as much as it could find out before any problem.
func (e *Engine) subject(s scenario.Scenario) (*subject, []report.Problem) {
	sub := &subject{}
	var problem *report.Problem
	if sub.release, problem = awscc.FindRelease(s.Release); problem != nil {
		return sub, only(problem)
	}
	resourceType := s.Type
	if s.Config != "" {
		if problems := e.selectInstance(s, sub); problems != nil {
			return sub, problems
		}
		resourceType = sub.instance.Type
	}
	if resourceType == "" && s.Schema == "" {
		if hasRequest(s) {
			s.Schema = anySchema
		} else {
			return sub, []report.Problem{{
				Message:    "There is nothing to run yet.",
				Suggestion: "Write a resource in `config`, such as `resource \"awscc_s3_bucket\" \"this\" {}`, or give a `schema`.",
			}}
		}
	}
	if sub.cloud, sub.from, problem = e.cloudSchema(s, resourceType); problem != nil {
		if problem.Range == nil && sub.instance != nil {
			problem.Range = sub.instance.TypeRange
		}
		return sub, only(problem)
	}
	// The catalog's schema is not the release's own, so a property that stops generation should
	// not stop a scenario that has nothing to do with it.
	sub.provider = sub.cloud.provider(sub.release, sub.from.Catalog != "" && (sub.instance != nil || hasRequest(s)))
	if sub.failure != nil && sub.failure.TooLarge {
		return sub, []report.Problem{{
			Message:    "The schema cannot be used: " + sub.failure.Reason + ".",
			Suggestion: "Keep only the properties that show the fault.",
			Range:      sub.cloud.resource.Outline.Name(sub.failure.At),
		}}
	}
	return sub, only(sub.typeMismatch())
}

// hasRequest reports whether a scenario has something to look at even without a config.
func hasRequest(s scenario.Scenario) bool {
	return s.Patch != "" || s.LoggedPatch != "" || s.LoggedDesiredState != "" || s.LoggedError != ""
}

// anySchema lets a patch be stepped through when nothing says what type it is for.
const anySchema = `{"typeName": "Any::Unnamed::Resource", "properties": {}}`

func (sub *subject) isUnnamed() bool { return sub.cloud.text == anySchema }

// selectInstance picks the scenario's resource, by default the first that its own schema is for.
func (e *Engine) selectInstance(s scenario.Scenario, sub *subject) []report.Problem {
	file, problems := config.Parse(source.New("config", s.Config))
	if problems != nil {
		return problems
	}
	accept := isAWSCC
	if s.Schema != "" && s.Resource == "" {
		if cloud, _, problem := e.cloudSchema(s, ""); problem == nil {
			if name := sub.release.TypeName(cloud.resource.TypeName); slices.Contains(file.Types(), name) {
				accept = func(resourceType string) bool { return resourceType == name }
			}
		}
	}
	sub.instance, problems = file.Select(s.Resource, accept)
	return problems
}

func (sub *subject) typeMismatch() *report.Problem {
	name := sub.release.TypeName(sub.cloud.resource.TypeName)
	if sub.instance == nil || sub.instance.Type == name {
		return nil
	}
	problem := &report.Problem{
		Message:    fmt.Sprintf("The provider has no resource type `%s`.", sub.instance.Type),
		Suggestion: fmt.Sprintf("Did you mean `%s`?", name),
		Range:      sub.instance.TypeRange,
	}
	if sub.from.Catalog == "" {
		problem.Message = fmt.Sprintf("The schema is for `%s`, not for `%s`.", name, sub.instance.Type)
		problem.Suggestion = "Change the resource's type, or clear the schema to use the catalog's."
	}
	return problem
}

// reader reads a scenario's texts and gathers their problems.
type reader struct{ problems []report.Problem }

func (r *reader) note(problem *report.Problem) { r.problems = append(r.problems, only(problem)...) }

// input reads everything else that a trip needs.
func (sub *subject) input(s scenario.Scenario) (trip.Input, []report.Problem) {
	var r reader
	in := trip.Input{
		Provider: sub.resource, Service: sub.cloud.service, Identifier: s.Identifier,
		State: cty.NullVal(sub.resource.Schema.Type), Live: r.object("live", s.Live), Result: r.object("result", s.Result),
	}
	if state := r.object("state", s.State); state != nil {
		var problem *report.Problem
		in.State, problem = values.FromJSON(source.New("state", string(s.State)), state, sub.resource.Schema.Type)
		r.note(problem)
	}
	if in.Patch = r.patch("patch", s.Patch); in.Patch == nil && sub.instance == nil {
		in.Patch, in.PatchIsLogged = r.patch("loggedPatch", s.LoggedPatch), true
	}
	if sub.instance == nil {
		in.LoggedDesired = r.object("loggedDesiredState", s.LoggedDesiredState)
	} else {
		in.Address, in.Config = sub.instance.Address, sub.instance.Decode(sub.resource.Schema)
		r.problems = append(r.problems, in.Config.Problems...)
		in.Before = r.before(s.Before, sub)
	}
	return in, r.problems
}

// object returns nil for a document that is absent or null.
func (r *reader) object(input string, doc scenario.Doc) map[string]any {
	if doc == "" {
		return nil
	}
	text := source.New(input, string(doc))
	v, problem := jsonv.Parse(text)
	object, ok := v.(map[string]any)
	if problem == nil && !ok && v != nil {
		problem = text.Problem(0, 1, fmt.Sprintf("`%s` must be a JSON object.", input), "Give the resource's own document, starting with `{`.")
	}
	if _, wrapped := object["ResourceDescription"]; wrapped || object["terraform_version"] != nil {
		problem = text.Problem(0, 1, fmt.Sprintf("`%s` holds a command's whole output, not one resource's document.", input),
			"Give it to Import, or to `ccplay import`, which takes the document out.")
	}
	r.note(problem)
	return object
}

func (r *reader) patch(input string, doc scenario.Doc) []report.Operation {
	if doc == "" {
		return nil
	}
	patch, problem := cloudcontrol.ReadPatch(source.New(input, string(doc)))
	r.note(problem)
	return patch
}

// before returns nil when the earlier config has no such resource, which makes this one new.
func (r *reader) before(text string, sub *subject) *config.Decoded {
	if text == "" {
		return nil
	}
	file, problems := config.Parse(source.New("before", text))
	if r.problems = append(r.problems, problems...); file == nil || !slices.Contains(file.Types(), sub.instance.Type) {
		return nil
	}
	sameType := func(resourceType string) bool { return resourceType == sub.instance.Type }
	instance, problems := file.Select("", sameType)
	switch {
	case instance == nil:
	case slices.Contains(instance.Choices, sub.instance.Address):
		instance, problems = file.Select(sub.instance.Address, sameType)
	case len(instance.Choices) > 1 || slices.Contains(sub.instance.Choices, instance.Address):
		// Only a lone resource whose own address is gone is taken to have been renamed.
		return nil
	}
	if r.problems = append(r.problems, problems...); instance == nil {
		return nil
	}
	decoded := instance.Decode(sub.resource.Schema)
	r.problems = append(r.problems, decoded.Problems...)
	for _, e := range decoded.Errors {
		r.note(&report.Problem{Message: "`before` cannot have been applied. " + e.Summary + ": " + e.Detail, Suggestion: "Correct it, or give `state` in its place.", Range: e.Range})
	}
	return decoded
}
