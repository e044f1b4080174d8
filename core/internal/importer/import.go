// Package importer turns what people have after a failed apply (logs, plans, state, CLI output, error
// text and HCL) into a scenario. docs/import.md lists the formats.
package importer

import (
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/importer/pasted"
	"github.com/ccplay/ccplay/core/internal/page/protocol"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// MaxSize bounds the bytes of one import, all files together.
const MaxSize = 128_000_000

// File is one pasted text or dropped file. Name may be empty.
type File struct {
	Name string
	Data []byte
	// Field, if set, is the scenario field that the text is for, whatever it looks like.
	Field string
}

// Env is what an import needs from the rest of the core.
type Env struct {
	// Schema gives a resource type's provider schema under a scenario's release and schemas, or nil.
	Schema func(s scenario.Scenario, resourceType string) *schema.Object
	// CloudTypes lists the CloudFormation types that have a schema.
	CloudTypes func() []string
	// Explain adds what must be assumed for a scenario to give its logged error or plan, and advises if
	// nothing does.
	Explain func(s scenario.Scenario, resourceType string) (scenario.Scenario, []string)
}

func (env Env) cloudTypes() []string {
	if env.CloudTypes == nil {
		return nil
	}
	return env.CloudTypes()
}

const accepted = "ccplay reads `TF_LOG` output, a plan, a state file, an error of Terraform or Pulumi, `aws cloudcontrol` commands and " +
	"their output, a JSON Patch, `.tf` files, a resource schema, a provider schema and a scenario."

// Import reads files and makes a scenario of one resource in them: the one that resource names, or
// else the one that failed or changes. The result builds on into if that is about the same resource.
// A file that is not understood is a problem only when no other is.
func Import(files []File, into scenario.Scenario, resource string, env Env) (*protocol.Import, *source.Problem) {
	size := 0
	for _, f := range files {
		size += len(f.Data)
	}
	if size > MaxSize {
		return nil, scenario.TooLarge("The import", MaxSize)
	}
	e := &evidence{env: env, room: MaxSize}
	var problems []*source.Problem
	for _, f := range files {
		if problem := e.readFile(f); problem != nil {
			if f.Field != "" {
				return nil, problem
			}
			problems = append(problems, problem)
		}
	}
	switch {
	case len(files) == 0:
		return nil, &source.Problem{Message: "There is nothing to import.", Suggestion: accepted}
	case len(problems) == len(files):
		return nil, problems[0]
	}
	result, problem := e.assemble(into, strings.TrimSpace(resource))
	if problem != nil {
		return nil, problem
	}
	for _, p := range problems {
		result.Advice = append(result.Advice, p.Error())
	}
	return result, nil
}

// The scenario fields that an import fills.
const (
	fieldConfig         = "config"
	fieldBefore         = "before"
	fieldState          = "state"
	fieldLive           = "live"
	fieldPatch          = "patch"
	fieldSchema         = "schema"
	fieldProviderSchema = "providerSchema"
	fieldRelease        = "release"
	fieldIdentifier     = "identifier"
	fieldLoggedPatch    = "loggedPatch"
	fieldLoggedDesired  = "loggedDesiredState"
	fieldLoggedError    = "loggedError"
	fieldLoggedPlan     = "loggedPlan"
	fieldClient         = "client"
	fieldType           = "type"
	fieldPlanned        = "planned"
	fieldSensitive      = "sensitive"
)

// trust decides between two texts for one field. Among equals the later file wins.
type trust int

const (
	// hinted is a guess, or a copy that may be out of date.
	hinted trust = iota
	// stated was given as such.
	stated
	// witnessed is what the run itself saw.
	witnessed
)

// part is the text for one scenario field.
type part struct {
	file, what, field string
	trust             trust
	// text is called only for the chosen resource, on the scenario as far as it is known.
	text func(scenario.Scenario) string
}

func fixed(text string) func(scenario.Scenario) string {
	return func(scenario.Scenario) string { return text }
}

// evidence is everything found in the files.
type evidence struct {
	env Env
	// file names the file being read.
	file string
	// room is how much more text the files may unpack to.
	room int
	// base is a whole scenario among the files.
	base      *scenario.Scenario
	sightings []*sighting
	// loose parts belong to whichever resource is chosen.
	loose []part
	// configs and befores are HCL files, to be joined.
	configs, befores []hclFile
	// models are documents that may be a live model or a desired state, and referred the files that
	// commands send.
	models   []model
	referred []referred
	found    []protocol.Found
	advice   []string
	// recognised counts what has been found so far.
	recognised int
}

func (e *evidence) readFile(f File) *source.Problem {
	e.file = f.Name
	text, problem := pasted.Read(f.Name, f.Data, e.room)
	if problem != nil {
		return problem
	}
	if e.room -= len(text); strings.TrimSpace(text) == "" {
		return &source.Problem{Message: e.subject() + " is empty.", Suggestion: accepted}
	}
	before := e.recognised
	if f.Field != "" {
		return e.readAs(f.Field, strings.TrimSpace(text))
	}
	problem = e.readText(text, true)
	switch {
	case e.recognised > before:
		if problem != nil {
			e.advise(problem.Error())
		}
		return nil
	case problem != nil:
		return problem
	}
	return &source.Problem{Message: e.subject() + " holds nothing that ccplay recognises.", Suggestion: accepted}
}

// subject names the file being read, at the start of a sentence.
func (e *evidence) subject() string { return pasted.Subject(e.file) }

func (e *evidence) part(what, field string, t trust, text func(scenario.Scenario) string) part {
	e.recognised++
	return part{file: e.file, what: what, field: field, trust: t, text: text}
}

func (e *evidence) addLoose(what, field string, t trust, text string) {
	e.loose = append(e.loose, e.part(what, field, t, fixed(text)))
}

// note lists something that was recognised and fills no field.
func (e *evidence) note(what string) {
	e.recognised++
	e.found = append(e.found, protocol.Found{File: e.file, What: what})
}

func (e *evidence) advise(text string) {
	if text != "" && !slices.Contains(e.advice, text) {
		e.advice = append(e.advice, text)
	}
}
