package engine

import (
	"fmt"
	"slices"

	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
)

// subject is what an awscc scenario is about: a resource type in a release.
type subject struct {
	release awscc.Release
	// instance is nil when there is no config.
	instance *config.Resource
	cloud    *cloudSchema
	from     *report.SchemaSource
	*provider
	parse func(input, text string) (*config.File, []report.Problem)
}

type parsedFile struct {
	text string
	file *config.File
}

func (e *Engine) parse(input, text string) (*config.File, []report.Problem) {
	if last := e.files[input]; last.file != nil && last.text == text {
		return last.file, nil
	}
	file, problems := config.Parse(source.New(input, text))
	e.files[input] = parsedFile{text, file}
	return file, problems
}

func only(problem *report.Problem) []report.Problem {
	if problem == nil {
		return nil
	}
	return []report.Problem{*problem}
}

// subject returns as much as it could find out before any problem.
func (e *Engine) subject(s scenario.Scenario) (*subject, []report.Problem) {
	sub := &subject{parse: e.parse}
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
	file, problems := e.parse("config", s.Config)
	if problems != nil {
		return problems
	}
	accept := awscc.IsType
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
