package engine

import (
	"fmt"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/aws/service"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
	"github.com/ccplay/ccplay/core/internal/trip"
)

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
	patch, problem := service.ReadPatch(source.New(input, string(doc)))
	r.note(problem)
	return patch
}

// before returns nil when the earlier config has no such resource, which makes this one new.
func (r *reader) before(text string, sub *subject) *config.Decoded {
	if text == "" {
		return nil
	}
	file, problems := sub.parse("before", text)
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
