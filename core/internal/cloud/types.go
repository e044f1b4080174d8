package cloud

import (
	"strings"

	"github.com/ccplay/ccplay/core/internal/aws/cfn"
	"github.com/ccplay/ccplay/core/internal/aws/sample"
	"github.com/ccplay/ccplay/core/internal/aws/service"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

// resourceType is one type and its resources.
type resourceType struct {
	*service.Service
	// base is what the scenario of each write starts from.
	base  scenario.Scenario
	maker *sample.Maker
	// made counts the values that have been made up.
	made int
	// models holds the JSON that a read gives, by identifier.
	models map[string]string
}

// resourceType returns the named type, if it has a handler for an action. What an update needs is left
// to the engine, for which the action is empty.
func (c *Cloud) resourceType(name, action string) (*resourceType, *Error) {
	if !cfn.IsTypeName(name) {
		return nil, exception("Validation", "TypeName must have three parts, as AWS::S3::Bucket does, and is %.200q", name)
	}
	t := c.types[name]
	if t == nil {
		base := scenario.Scenario{Release: c.options.Release, Type: name}
		if schema := c.own[name]; schema != "" {
			base.Type, base.Schema = "", schema
		}
		r := c.load(base)
		if r.Trace == nil || r.CloudType != name {
			return nil, exception("TypeNotFound", "The type '%s' cannot be found.", name)
		}
		base.Catalog = r.SchemaSource.Catalog
		t = &resourceType{Service: r.Trace.Remote.Service, base: base, maker: sample.New(r.Trace.Remote.Service), models: map[string]string{}}
		c.types[name] = t
	}
	// A schema written by hand often lists no handlers at all.
	_, handled := jsonv.Get(t.Schema.Document, jsonv.Path{"handlers", strings.ToLower(action)})
	if !handled && action != "" && (t.Schema.HasHandlers || t.base.Schema == "") {
		return nil, exception("UnsupportedAction", "Resource type %s does not support %s action", name, action)
	}
	return t, nil
}

// load reads a scenario's schema. With a request to look at, the engine takes a type whether or not awscc has it.
func (c *Cloud) load(s scenario.Scenario) *engine.Result {
	s.LoggedDesiredState = "{}"
	return c.engine.Run(s, engine.Options{Quick: true, NoSchema: true})
}

// locate returns the type and the identifier that a request names. The identifier may be written as a
// JSON object of its parts.
func (c *Cloud) locate(in input, action string) (*resourceType, string, *Error) {
	const longestIdentifier = 1024
	if failure := require("Identifier", in.Identifier, longestIdentifier); failure != nil {
		return nil, "", failure
	}
	t, failure := c.resourceType(in.TypeName, action)
	if failure != nil {
		return nil, "", failure
	}
	if v, _ := jsonv.Decode(in.Identifier); t.models[in.Identifier] == "" {
		if parts, ok := v.(map[string]any); ok && t.Identify(parts) != "" {
			return t, t.Identify(parts), nil
		}
	}
	return t, in.Identifier, nil
}

func (t *resourceType) notFound(identifier string) *Error {
	return exception("ResourceNotFound", "Resource of type '%s' with identifier '%s' was not found.", t.Schema.TypeName, identifier)
}

// description is the API's ResourceDescription.
type description struct{ Identifier, Properties string }

func (c *Cloud) get(in input) (any, *Error) {
	t, identifier, failure := c.locate(in, "READ")
	switch {
	case failure != nil:
		return nil, failure
	case t.models[identifier] == "":
		return nil, t.notFound(identifier)
	}
	return map[string]any{"TypeName": in.TypeName, "ResourceDescription": description{identifier, t.models[identifier]}}, nil
}

// list keeps the resources that have the top-level values of the request's ResourceModel.
func (c *Cloud) list(in input) (any, *Error) {
	t, failure := c.resourceType(in.TypeName, "LIST")
	if failure != nil {
		return nil, failure
	}
	v, _ := jsonv.Decode(in.ResourceModel)
	filter, ok := v.(map[string]any)
	if !ok && in.ResourceModel != "" {
		return nil, exception("Validation", "ResourceModel must hold a JSON object")
	}
	var found []description
	for _, identifier := range jsonv.Keys(t.models) {
		if len(filter) == 0 || hasAll(t.model(identifier), filter) {
			found = append(found, description{identifier, t.models[identifier]})
		}
	}
	found, next, failure := page(in, found, func(d description) string { return d.Identifier })
	return struct {
		TypeName             string
		ResourceDescriptions []description
		NextToken            string `json:",omitempty"`
	}{in.TypeName, found, next}, failure
}

// model returns nil for a resource that does not exist.
func (t *resourceType) model(identifier string) map[string]any {
	v, _ := jsonv.Decode(t.models[identifier])
	model, _ := v.(map[string]any)
	return model
}

func hasAll(model, wanted map[string]any) bool {
	for name, v := range wanted {
		if !jsonv.Equal(model[name], v) {
			return false
		}
	}
	return true
}
