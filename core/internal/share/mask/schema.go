package mask

import (
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// providerSchema writes the one resource's schema anew, which leaves out its descriptions.
func (m *masker) providerSchema(string) string {
	if m.original.SDK == "" {
		return ""
	}
	printed, _ := jsonv.Decode(string(schema.Marshal(m.first.Subject.Schema)))
	return jsonv.Pretty(printed) + "\n"
}

// The keywords of a resource schema that a run reads, by what they hold.
var (
	plainKeywords = strings.Fields(`typeName type $ref enum const default format pattern required insertionOrder arrayType uniqueItems
		minItems maxItems minLength maxLength minProperties maxProperties minimum maximum exclusiveMinimum exclusiveMaximum multipleOf
		readOnlyProperties writeOnlyProperties createOnlyProperties conditionalCreateOnlyProperties deprecatedProperties
		primaryIdentifier propertyTransform`)
	subschemaKeywords = strings.Fields("items additionalProperties contains not if then else propertyNames allOf anyOf oneOf")
	namingKeywords    = strings.Fields("properties patternProperties definitions dependencies")
	handlerNames      = strings.Fields("create read update delete list")
)

// ownSchema keeps the structure of the scenario's resource schema, and none of its prose or addresses.
func (m *masker) ownSchema(text string) string {
	if text == "" || m.original.SDK != "" {
		return ""
	}
	document, _ := structure(m.resource.Document).(map[string]any)
	if listed, ok := m.resource.Document["handlers"].(map[string]any); ok {
		handlers := map[string]any{}
		for _, name := range handlerNames {
			if listed[name] != nil {
				handlers[name] = map[string]any{}
			}
		}
		document["handlers"] = handlers
	}
	return jsonv.Pretty(document) + "\n"
}

func structure(v any) any {
	switch v := v.(type) {
	case []any:
		branches := make([]any, len(v))
		for i, branch := range v {
			branches[i] = structure(branch)
		}
		return branches
	case map[string]any:
		kept := map[string]any{}
		for keyword, member := range v {
			switch named, _ := member.(map[string]any); {
			case slices.Contains(plainKeywords, keyword):
				kept[keyword] = member
			case slices.Contains(subschemaKeywords, keyword):
				kept[keyword] = structure(member)
			case slices.Contains(namingKeywords, keyword):
				members := map[string]any{}
				for name, subschema := range named {
					members[name] = structure(subschema)
				}
				kept[keyword] = members
			}
		}
		return kept
	}
	return v
}
