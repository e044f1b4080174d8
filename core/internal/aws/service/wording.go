package service

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
)

// violationsOf flattens the library's tree of errors, in the order of their places in the model.
func violationsOf(e *jsonschema.ValidationError, model any) []Violation {
	vs := collect(nil, e, model)
	slices.SortFunc(vs, func(a, b Violation) int {
		return cmp.Or(slices.CompareFunc(a.Path, b.Path, compareSegments), strings.Compare(a.Text, b.Text),
			slices.Compare(a.SchemaPath, b.SchemaPath))
	})
	return vs
}

func compareSegments(a, b string) int {
	i, errA := strconv.Atoi(a)
	j, errB := strconv.Atoi(b)
	switch {
	case errA == nil && errB == nil:
		return cmp.Or(cmp.Compare(i, j), strings.Compare(a, b))
	case errA == nil:
		return -1
	case errB == nil:
		return 1
	}
	return strings.Compare(a, b)
}

func collect(vs []Violation, e *jsonschema.ValidationError, model any) []Violation {
	path := jsonv.Path(e.InstanceLocation)
	add := func(keyword, member, text string) {
		vs = append(vs, Violation{
			Kind: Schema, Path: path, Keyword: keyword, Member: member, Refuses: true,
			SchemaPath: jsonv.ParsePath(e.SchemaURL).Child(keyword), Text: "#" + path.String() + ": " + text,
		})
	}
	addBranches := func(keyword, text string) {
		add(keyword, "", "#: "+text)
		for _, cause := range e.Causes {
			last := &vs[len(vs)-1]
			last.Branches = append(last.Branches, violationsOf(cause, model))
		}
	}
	switch k := e.ErrorKind.(type) {
	case *kind.Schema, *kind.Group, *kind.AllOf, *kind.RefCycle:
		for _, cause := range e.Causes {
			vs = collect(vs, cause, model)
		}
	case *kind.Required:
		for _, name := range k.Missing {
			add("required", name, "required key ["+name+"] not found")
		}
	case *kind.Dependency:
		for _, name := range k.Missing {
			add("dependencies", name, "property ["+name+"] is required")
		}
	case *kind.AdditionalProperties:
		for _, name := range k.Properties {
			add("additionalProperties", name, "extraneous key ["+name+"] is not permitted")
		}
	case *kind.OneOf:
		addBranches("oneOf", fmt.Sprintf("%d subschemas matched instead of one", len(k.Subschemas)))
	case *kind.AnyOf:
		addBranches("anyOf", fmt.Sprintf("no subschema matched out of the total %d subschemas", len(e.Causes)))
	case *kind.Type:
		value, _ := jsonv.Get(model, path)
		add("type", "", typeText(k.Want, value))
	default:
		keyword, text := keywordText(k)
		add(keyword, "", text)
	}
	return vs
}

func keywordText(k jsonschema.ErrorKind) (keyword, text string) {
	keyword = "not" // The one kind that names no keyword.
	if path := k.KeywordPath(); len(path) > 0 {
		keyword = path[0]
	}
	switch k := k.(type) {
	case *kind.MinProperties:
		text = fmt.Sprintf("minimum size: [%d], found: [%d]", k.Want, k.Got)
	case *kind.MaxProperties:
		text = fmt.Sprintf("maximum size: [%d], found: [%d]", k.Want, k.Got)
	case *kind.MinItems:
		text = fmt.Sprintf("expected minimum item count: %d, found: %d", k.Want, k.Got)
	case *kind.MaxItems:
		text = fmt.Sprintf("expected maximum item count: %d, found: %d", k.Want, k.Got)
	case *kind.MinLength:
		text = fmt.Sprintf("expected minLength: %d, actual: %d", k.Want, k.Got)
	case *kind.MaxLength:
		text = fmt.Sprintf("expected maxLength: %d, actual: %d", k.Want, k.Got)
	case *kind.UniqueItems:
		text = "array items are not unique"
	case *kind.Contains:
		text = "expected at least one array item to match 'contains' schema"
	default:
		text = "failed validation constraint for keyword [" + keyword + "]"
	}
	return keyword, text
}

// typeText uses the names of the Java classes that the service parses JSON into.
func typeText(want []string, value any) string {
	classes := map[string]string{
		"array": "JSONArray", "object": "JSONObject", "string": "String", "boolean": "Boolean",
		"integer": "Integer", "number": "Number", "null": "Null",
	}
	wanted := make([]string, len(want))
	for i, name := range want {
		wanted[i] = classes[name]
	}
	found := classes["null"]
	switch v := value.(type) {
	case []any:
		found = classes["array"]
	case map[string]any:
		found = classes["object"]
	case string:
		found = classes["string"]
	case bool:
		found = classes["boolean"]
	case json.Number:
		if found = classes["integer"]; strings.ContainsAny(string(v), ".eE") {
			found = "Double"
		}
	}
	return "expected type: " + strings.Join(wanted, " or ") + ", found: " + found
}
