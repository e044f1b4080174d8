// Package cfn reads a CloudFormation resource schema as the service understands it. The provider's
// reading, which has quirks of its own, is in package awscc.
package cfn

import (
	"regexp"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/source"
)

// Resource is a resource schema whose references all resolve.
type Resource struct {
	TypeName string
	Document map[string]any
	Outline  *jsonv.Outline

	ReadOnly, CreateOnly, ConditionalCreateOnly, WriteOnly, PrimaryIdentifier Paths
	// Updatable is false when the schema lists handlers and none is for update.
	Updatable bool
	// HasHandlers is false for a type that only CloudFormation itself can manage, and often for a
	// schema written by hand.
	HasHandlers bool
}

var typeName = regexp.MustCompile(`^[A-Za-z0-9]{2,64}::[A-Za-z0-9]{2,64}::[A-Za-z0-9]{2,64}$`)

// IsTypeName reports whether a name follows CloudFormation's rule, which also keeps it safe as a file name.
func IsTypeName(name string) bool { return typeName.MatchString(name) }

// Parse reads a resource schema, or says where it cannot be used.
func Parse(text *source.Text) (*Resource, *source.Problem) {
	v, problem := jsonv.Parse(text)
	if problem != nil {
		return nil, problem
	}
	r := &Resource{Outline: jsonv.NewOutline(text)}
	r.Document, _ = v.(map[string]any)
	r.TypeName, _ = r.Document["typeName"].(string)
	if !typeName.MatchString(r.TypeName) {
		return nil, r.problem(jsonv.Path{"typeName"}, "The schema has no `typeName` of the form `AWS::Service::Thing`.",
			"Get a resource schema with `aws cloudformation describe-type --type RESOURCE --type-name NAME --query Schema --output text`.")
	}
	if _, ok := r.Document["properties"].(map[string]any); !ok {
		return nil, r.problem(jsonv.Path{"properties"}, "The schema has no `properties` object.",
			"Add one, with a member for each property of the resource.")
	}
	if problem := r.checkReferences(); problem != nil {
		return nil, problem
	}
	r.ReadOnly, r.CreateOnly = r.paths("readOnlyProperties"), r.paths("createOnlyProperties")
	r.ConditionalCreateOnly = r.paths("conditionalCreateOnlyProperties")
	r.WriteOnly, r.PrimaryIdentifier = r.paths("writeOnlyProperties"), r.paths("primaryIdentifier")
	handlers, listed := r.Document["handlers"].(map[string]any)
	r.Updatable, r.HasHandlers = !listed || handlers["update"] != nil, listed
	return r, nil
}

// Transform returns the propertyTransform expression for a path in the model, or "".
func (r *Resource) Transform(path jsonv.Path) string {
	transforms, _ := r.Document["propertyTransform"].(map[string]any)
	for _, pointer := range jsonv.Keys(transforms) {
		if (Paths{propertyPath(pointer)}).Covers(path) {
			expression, _ := transforms[pointer].(string)
			return expression
		}
	}
	return ""
}

func (r *Resource) problem(at jsonv.Path, message, suggestion string) *source.Problem {
	return &source.Problem{Message: message, Suggestion: suggestion, Range: r.Outline.Name(at)}
}

func (r *Resource) paths(list string) Paths {
	var paths Paths
	for _, pointer := range Strings(r.Document[list]) {
		paths = append(paths, propertyPath(pointer))
	}
	return paths
}

func propertyPath(pointer string) jsonv.Path {
	return strings.Split(strings.TrimPrefix(pointer, "/properties/"), "/")
}
