// Package service models what AWS Cloud Control does with a desired state or a patch before a type's
// own handler sees it. docs/cloud-control.md gives the source of each rule.
package service

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/ccplay/ccplay/core/internal/aws/cfn"
	"github.com/ccplay/ccplay/core/internal/base/jsonpatch"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
)

// maxDocument is the API's limit on DesiredState and PatchDocument, in characters.
const maxDocument = 262144

// Service answers requests for one resource type. It is safe for concurrent use.
type Service struct {
	Schema    *cfn.Resource
	validator validator
}

// New is cheap: each part of the schema is compiled when a value first reaches it. With a nil
// schema the Service only applies patches.
func New(schema *cfn.Resource) *Service {
	if schema == nil {
		schema = &cfn.Resource{Updatable: true}
	}
	return &Service{Schema: schema, validator: validator{resource: schema}}
}

// Validate holds a model against the schema.
func (s *Service) Validate(document any) []Violation {
	return s.validator.validate(s.Schema.Root(), document)
}

// Fits reports whether a value satisfies one subschema of the resource schema.
func (s *Service) Fits(n cfn.Node, value any) bool { return len(s.validator.validate(n, value)) == 0 }

// CheckCreate returns the rules that a desired state breaks.
func (s *Service) CheckCreate(desired any) []Violation {
	return append(checkSize("DesiredState", jsonv.Compact(desired)), s.Validate(desired)...)
}

// CheckUpdate returns the rules that a patch breaks, given what it did to live.
func (s *Service) CheckUpdate(live any, patch *Patch, applied *Applied) []Violation {
	vs := checkSize("PatchDocument", jsonpatch.Compact(patch.Operations))
	if !s.Schema.Updatable {
		vs = append(vs, Violation{
			Kind: NoUpdate, SchemaPath: jsonv.Path{"handlers"}, Refuses: true,
			Text: fmt.Sprintf("Resource type %s does not support UPDATE action", s.Schema.TypeName),
		})
	}
	if applied.Failed >= 0 {
		failed := applied.Steps[applied.Failed]
		vs = append(vs, Violation{Kind: Operation, Path: failed.Target, Step: applied.Failed + 1, Text: failed.Failure.Text, Refuses: true})
	}
	vs = slices.Concat(vs, s.checkWriteOnly(applied), s.checkImmutable(live, applied))
	if applied.Failed < 0 {
		vs = append(vs, s.Validate(applied.Result)...)
	}
	return vs
}

func checkSize(field, text string) []Violation {
	size := utf8.RuneCountInString(text)
	if size <= maxDocument {
		return nil
	}
	return []Violation{{
		Kind: Size, Refuses: true,
		Text: fmt.Sprintf("%s has %d characters, and the limit is %d", field, size, maxDocument),
	}}
}

// Readable returns a model as a read would: without its write-only values.
func (s *Service) Readable(model any) map[string]any {
	if members, _ := model.(map[string]any); members == nil {
		return map[string]any{}
	}
	return s.readable(nil, model).(map[string]any)
}

func (s *Service) readable(path jsonv.Path, v any) any {
	hidden := s.Schema.WriteOnly
	if !slices.ContainsFunc(hidden, func(listed jsonv.Path) bool { return cfn.Paths{listed[:min(len(listed), len(path))]}.Covers(path) }) {
		return v
	}
	if members, ok := v.(map[string]any); ok {
		shown := maps.Clone(members)
		maps.DeleteFunc(shown, func(name string, _ any) bool { return hidden.Covers(append(path, name)) })
		if len(shown) < len(members) {
			v = shown
		}
	}
	return jsonv.Revise(v, func(segment string, child any) any { return s.readable(append(path, segment), child) })
}

// Identify returns the primary identifier of a model, or "" if it lacks a part.
func (s *Service) Identify(model map[string]any) string {
	var parts []string
	for _, path := range s.Schema.PrimaryIdentifier {
		v, _ := jsonv.Get(model, path)
		if v == nil || v == "" {
			return ""
		}
		parts = append(parts, fmt.Sprint(v))
	}
	return strings.Join(parts, "|")
}
