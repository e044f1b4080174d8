package declared

import (
	"fmt"
	"slices"
	"strconv"
	"sync"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform/providerschema"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// NeedsSDK reports whether running s takes the legacy SDK and this build lacks it.
func NeedsSDK(s scenario.Scenario) bool { return isLegacy(s) && !hasSDK }

func isLegacy(s scenario.Scenario) bool { return s.SDK == scenario.SDKv1 || s.SDK == scenario.SDKv2 }

// Types lists the resource types that the scenario's provider schema names.
func Types(s scenario.Scenario) []string {
	file, problem := schemaFile(s)
	if problem != nil {
		return nil
	}
	return file.Types()
}

// Schema returns the schema of a resource type, which may be "" when the scenario has only one.
func Schema(s scenario.Scenario, resourceType string) (*schema.Object, *report.Problem) {
	file, problem := schemaFile(s)
	if problem != nil {
		return nil, problem
	}
	resource, problem := file.Resource(resourceType, string(s.Behaviors), isLegacy(s))
	if problem != nil {
		return nil, problem
	}
	return resource.Object, nil
}

// largeFile keeps the last large schema, since a whole provider's runs to megabytes and every
// keystroke would parse it again. The small ones that remedies make do not displace it.
var largeFile struct {
	sync.Mutex
	text scenario.Doc
	file *providerschema.File
}

const largeFrom = 64 << 10

func schemaFile(s scenario.Scenario) (*providerschema.File, *report.Problem) {
	if s.ProviderSchema == "" {
		return nil, &report.Problem{
			Message:    "This kind of provider needs a `providerSchema`.",
			Suggestion: "Paste the output of `terraform providers schema -json`, or write one like `" + providerschema.Example + "`.",
		}
	}
	if len(s.ProviderSchema) < largeFrom {
		return providerschema.Parse(string(s.ProviderSchema))
	}
	largeFile.Lock()
	defer largeFile.Unlock()
	if largeFile.text != s.ProviderSchema {
		file, problem := providerschema.Parse(string(s.ProviderSchema))
		if problem != nil {
			return nil, problem
		}
		largeFile.text, largeFile.file = s.ProviderSchema, file
	}
	return largeFile.file, nil
}

// readState reads a prior state. No state is a null one.
func readState(s *schema.Object, doc scenario.Doc, legacy bool) (cty.Value, *report.Problem) {
	if doc == "" {
		return cty.NullVal(s.Type), nil
	}
	text := source.New("state", string(doc))
	v, problem := jsonv.Parse(text)
	if problem != nil {
		return cty.NilVal, problem
	}
	members, _ := v.(map[string]any)
	known := len(members) == 0
	for name := range members {
		known = known || s.Get(name) != nil
	}
	if !known {
		return cty.NilVal, text.Problem(0, 1, "`state` has none of the schema's attributes.",
			"Give one resource's attributes alone. Import takes them from a whole state file.")
	}
	state, problem := values.FromJSON(text, v, s.Type)
	if problem != nil {
		return cty.NilVal, problem
	}
	if id := members["id"]; legacy && v != nil && (id == nil || id == "") {
		return cty.NilVal, text.Problem(0, 1, "`state` has no `id`, and to the legacy SDK a resource without one does not exist.", "Add `\"id\": \"id-1\"`.")
	}
	return withEmptyBlocks(s, state), nil
}

// readResult reads what the provider returns. Its sets become lists, which keeps their order and
// their duplicates.
func readResult(s *schema.Object, doc scenario.Doc) (*result, *report.Problem) {
	if doc == "" {
		return nil, nil
	}
	text := source.New("result", string(doc))
	v, problem := jsonv.Parse(text)
	if problem != nil {
		return nil, problem
	}
	listed, problem := values.FromJSON(text, v, setsAsLists(s.Type))
	if problem == nil {
		problem = findStray(text, nil, v, s.Type)
	}
	return &result{document: v, listed: listed}, problem
}

func setsAsLists(t cty.Type) cty.Type {
	switch {
	case t.IsObjectType():
		members := map[string]cty.Type{}
		for name, member := range t.AttributeTypes() {
			members[name] = setsAsLists(member)
		}
		return cty.Object(members)
	case t.IsMapType():
		return cty.Map(setsAsLists(t.ElementType()))
	case t.IsCollectionType():
		return cty.List(setsAsLists(t.ElementType()))
	}
	return t
}

// findStray refuses a name that t lacks, since dropping it would hide a difference from the plan.
func findStray(text *source.Text, path jsonv.Path, v any, t cty.Type) *report.Problem {
	elements, _ := v.([]any)
	for i, element := range elements {
		if t.IsCollectionType() {
			if problem := findStray(text, path.Child(strconv.Itoa(i)), element, t.ElementType()); problem != nil {
				return problem
			}
		}
	}
	members, _ := v.(map[string]any)
	for _, name := range jsonv.Keys(members) {
		var problem *report.Problem
		switch {
		case t.IsMapType():
			problem = findStray(text, path.Child(name), members[name], t.ElementType())
		case !t.IsObjectType():
		case t.HasAttribute(name):
			problem = findStray(text, path.Child(name), members[name], t.AttributeType(name))
		default:
			problem = &report.Problem{
				Message:    fmt.Sprintf("`%s` has `%s`, which is not in the provider schema.", text.Input, name),
				Suggestion: "Remove it, or add the attribute to the schema.",
				Range:      jsonv.NewOutline(text).Name(path.Child(name)),
			}
			if near := source.Nearest(name, jsonv.Keys(t.AttributeTypes())); near != "" {
				problem.Suggestion = "Did you mean `" + near + "`?"
			}
		}
		if problem != nil {
			return problem
		}
	}
	return nil
}

// withEmptyBlocks stores a null collection of blocks as an empty one, as Terraform does.
func withEmptyBlocks(s *schema.Object, object cty.Value) cty.Value {
	return values.Map(object, func(step cty.PathStep, v cty.Value) cty.Value {
		switch a := s.Get(values.Name(step)); {
		case !a.Block:
			return v
		case a.Nesting == schema.Single:
			return withEmptyBlocks(a.Nested, v)
		case v.IsNull():
			return zero(a.Type)
		case !slices.ContainsFunc(a.Nested.Attributes, func(inner *schema.Attribute) bool { return inner.Block }):
			return v // Rebuilding a large set is slow.
		default:
			return values.Map(v, func(_ cty.PathStep, block cty.Value) cty.Value { return withEmptyBlocks(a.Nested, block) })
		}
	})
}
