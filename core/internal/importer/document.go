package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/importer/pasted"
	"github.com/ccplay/ccplay/core/internal/page/protocol"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

func get(v any, path ...string) any {
	found, _ := jsonv.Get(v, path)
	return found
}

func str(v any, path ...string) string {
	text, _ := get(v, path...).(string)
	return text
}

func list(v any, path ...string) []any {
	elements, _ := get(v, path...).([]any)
	return elements
}

func object(v any, path ...string) map[string]any {
	members, _ := get(v, path...).(map[string]any)
	return members
}

// held returns a member that is a JSON document or a string that holds one, as text.
func held(v any, name string) string {
	switch member := get(v, name).(type) {
	case nil:
		return ""
	case string:
		return member
	default:
		return jsonv.Compact(member)
	}
}

// pretty lays out a JSON text for an editor. What is not valid is kept, for the editor to mark.
func pretty(text string) func(scenario.Scenario) string {
	return func(scenario.Scenario) string {
		if v, ok := jsonv.Decode(text); ok {
			return jsonv.Pretty(v) + "\n"
		}
		return text
	}
}

// readJSON reads text that is one JSON document. Otherwise it returns false, with a problem if the
// text seems meant to be one.
func (e *evidence) readJSON(text string) (isJSON bool, problem *source.Problem) {
	first, _, _ := strings.Cut(text[:min(len(text), 1024)], "\n")
	opening := strings.TrimLeft(strings.TrimPrefix(text[:min(len(text), 256)], "["), " \t\n")
	if !hasAnyPrefix(opening, "{", `"`, "]") || containsAny(first, `"@level"`, `"@message"`) {
		return false, nil
	}
	v, problem := jsonv.Parse(source.New(cmp.Or(e.file, "The text"), text))
	if problem != nil {
		return false, located(problem)
	}
	if inner, quoted := v.(string); quoted {
		v, _ = jsonv.Decode(inner)
		text = inner
	}
	return true, e.readDocument(v, text)
}

// located puts a problem's place into words, since the file is in no editor.
func located(problem *source.Problem) *source.Problem {
	if problem.Range != nil {
		problem.Suggestion = fmt.Sprintf("See line %d, column %d. %s", problem.Range.Line, problem.Range.Column, problem.Suggestion)
	}
	problem.Message, problem.Range = strings.NewReplacer("`The text`", "The text", "`The HCL`", "The HCL").Replace(problem.Message), nil
	return problem
}

// readEmbedded reads the JSON documents that start a line among other text, such as the command
// that printed them. It reports whether it recognised any.
func (e *evidence) readEmbedded(text string) bool {
	before := e.recognised
	for _, document := range pasted.Documents(text) {
		_, _ = e.readJSON(document) // What is not JSON here is just more of the other text.
	}
	return e.recognised > before
}

// readFragment reads members that were pasted without their braces, or with dots for what was cut.
func (e *evidence) readFragment(text string) {
	if len(text) > maxHCL {
		return
	}
	var kept strings.Builder
	for line := range strings.Lines(text) {
		if strings.Trim(line, ".… \t\n,") != "" {
			kept.WriteString(line)
		}
	}
	before := e.recognised
	mended := withoutTrailingCommas(kept.String())
	for _, candidate := range []string{mended, "{" + mended + "}"} {
		if v, ok := jsonv.Decode(candidate); ok && e.readDocument(v, candidate) == nil && e.recognised > before {
			return
		}
	}
	members := map[string]any{}
	for _, name := range []string{"TypeName", "Identifier", "PatchDocument", "DesiredState", "Properties"} {
		if value := stringMember(text, name); value != "" {
			members[name] = value
		}
	}
	e.readAPI(members)
}

func withoutTrailingCommas(text string) string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	for i, line := range lines {
		if i == len(lines)-1 || hasAnyPrefix(strings.TrimSpace(lines[i+1]), "}", "]") {
			lines[i] = strings.TrimRight(line, ", \t")
		}
	}
	return strings.Join(lines, "\n")
}

func (e *evidence) readDocument(v any, text string) *source.Problem {
	has := func(path ...string) bool { return get(v, path...) != nil }
	members := object(v)
	elements, isArray := v.([]any)
	switch name := e.baseName(); {
	case isArray && (len(elements) == 0 || has("0", "op")):
		e.loose = append(e.loose, e.part("A patch of "+prose.Count(len(elements), "operation"), fieldPatch, stated, pretty(text)))
	case str(v, "op") != "" && has("path"):
		e.loose = append(e.loose, e.part("A patch of 1 operation", fieldPatch, stated, pretty("["+text+"]")))
	case len(members) == 0:
	case has("resource_changes") || has("planned_values"):
		e.readPlan(v)
	case has("provider_schemas") || has("resource_schemas") || has("block") || has("block_types"):
		e.addProviderSchema(v)
	case has("values", "root_module") || has("resources") && has("version") || has("instances") || has("attributes") && has("schema_version"):
		e.readState(v)
	case has("format_version"):
		e.note("A plan or state that has no resources")
	case str(v, "typeName") != "" && has("properties"):
		e.addSchema(str(v, "typeName"), text)
	case str(v, "TypeName") != "" && str(v, "Schema") != "":
		e.addSchema(str(v, "TypeName"), str(v, "Schema"))
	case e.readAPI(v):
	case name == "result.json" || name == "behaviors.json":
		field := strings.TrimSuffix(name, ".json")
		e.addLoose("A scenario's "+prose.Code(field), field, stated, text+"\n")
	default:
		return e.readPlainObject(members, text)
	}
	return nil
}

// readPlainObject tells a scenario, a live model and a resource's attributes apart by their names.
func (e *evidence) readPlainObject(members map[string]any, text string) *source.Problem {
	s, problem := scenario.Parse([]byte(text))
	names := jsonv.Keys(members)
	capital := func(name string) bool { return name != "" && unicode.IsUpper(rune(name[0])) }
	switch {
	case problem == nil:
		e.setBase(s, "A scenario")
	case str(members, fieldConfig) != "" && members["id"] == nil:
		problem.Range = nil
		return problem
	case 2*len(slices.DeleteFunc(slices.Clone(names), capital)) <= len(names) && members["id"] == nil:
		e.recognised++
		e.models = append(e.models, model{e.file, text})
	case members["id"] != nil || e.baseName() == "state.json":
		e.loose = append(e.loose, e.part("A resource's attributes", fieldState, stated, pretty(text)))
	}
	return nil
}

func (e *evidence) setBase(s scenario.Scenario, what string) {
	e.base = &s
	e.recognised++
	e.found = append(e.found, protocol.Found{File: e.file, What: what, Field: "scenario"})
}

func (e *evidence) addSchema(cloudType, text string) {
	s := &sighting{identity: ofType(cloudType), wholeType: true}
	s.add(e.part("The resource schema of "+prose.Code(cloudType), fieldSchema, stated, fixed(strings.TrimSpace(text)+"\n")))
	e.sightings = append(e.sightings, s)
}

func (e *evidence) addProviderSchema(schemas any) {
	e.loose = append(e.loose, e.part("A provider schema", fieldProviderSchema, stated, func(s scenario.Scenario) string { return narrowed(schemas, s.Type) }))
}

// narrowed keeps one resource type of a whole provider's schemas, which would not fit in a link.
func narrowed(schemas any, resourceType string) string {
	providers := object(schemas, "provider_schemas")
	for _, name := range jsonv.Keys(providers) {
		if one := get(providers[name], "resource_schemas", resourceType); one != nil {
			return jsonv.Pretty(map[string]any{"resource_schemas": map[string]any{resourceType: one}}) + "\n"
		}
	}
	return jsonv.Compact(schemas)
}

// readAPI reads a Cloud Control request or reply, as the AWS CLI prints it.
func (e *evidence) readAPI(v any) bool {
	if descriptions := list(v, "ResourceDescriptions"); descriptions != nil {
		for _, description := range descriptions {
			e.readAPI(map[string]any{"TypeName": get(v, "TypeName"), "ResourceDescription": description})
		}
		return true
	}
	inner := v
	for _, wrapper := range []string{"ResourceDescription", "ProgressEvent"} {
		if wrapped := object(v, wrapper); wrapped != nil {
			inner = wrapped
		}
	}
	s := &sighting{identity: ofType(cmp.Or(str(v, "TypeName"), str(inner, "TypeName")))}
	s.identifier = str(inner, "Identifier")
	// A live model may have a property of its own that is called Properties.
	if model := held(inner, "Properties"); model != "" && len(object(inner)) <= 3 && (s.identifier != "" || len(object(inner)) == 1) {
		s.values = model
		s.add(e.part("The live model", fieldLive, stated, pretty(model)))
	}
	if patch := held(inner, "PatchDocument"); patch != "" {
		e.addRequest(s, fieldLoggedPatch, patch)
	} else if desired := held(inner, "DesiredState"); strings.HasPrefix(desired, "{") {
		e.addRequest(s, fieldLoggedDesired, desired)
	}
	if status := str(inner, "OperationStatus"); status == "FAILED" {
		e.addError(s, failedOperation(str(inner, "Operation"))+handlerFailure(str(inner, "StatusMessage"), str(inner, "ErrorCode")))
	} else if status != "" && object(v, "ProgressEvent") != nil {
		e.note("A progress event. Its model is the one after the patch, not the live one")
		return true
	}
	if len(s.parts) == 0 {
		return false
	}
	e.addIdentifier(s)
	e.sightings = append(e.sightings, s)
	return true
}

func (e *evidence) addRequest(s *sighting, field, document string) {
	what := "The patch that was sent"
	if s.request, s.interest = true, updated; field == fieldLoggedDesired {
		what, s.interest, s.values = "The desired state that was sent", created, document
	}
	s.add(e.part(what, field, witnessed, pretty(document)))
}

func (e *evidence) addError(s *sighting, text string) {
	s.interest, s.failure = failed, text
	s.add(e.part("The error", fieldLoggedError, stated, fixed(text)))
}

func (e *evidence) addIdentifier(s *sighting) {
	if s.identifier != "" && !slices.ContainsFunc(s.parts, func(p part) bool { return p.field == fieldIdentifier }) {
		s.add(e.part("The identifier "+prose.Code(s.identifier), fieldIdentifier, stated, fixed(s.identifier)))
	}
}

// failedOperation starts the text of an error that names its operation only as CREATE or UPDATE.
func failedOperation(operation string) string {
	return map[string]string{"CREATE": "CreateResource failed. ", "UPDATE": "UpdateResource failed. "}[operation]
}

func handlerFailure(message, errorCode string) string {
	return "StatusMessage: " + message + ". ErrorCode: " + errorCode
}
