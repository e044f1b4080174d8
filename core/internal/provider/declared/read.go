package declared

import (
	"fmt"
	"strconv"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// ReadResult reads what the provider returns. Its sets become lists, which keeps their order and
// their duplicates.
func ReadResult(s *schema.Object, doc string) (*Result, *source.Problem) {
	if doc == "" {
		return nil, nil
	}
	text := source.New("result", doc)
	v, problem := jsonv.Parse(text)
	if problem != nil {
		return nil, problem
	}
	listed, problem := values.FromJSON(text, v, setsAsLists(s.Type))
	if problem == nil {
		problem = findStray(text, nil, v, s.Type)
	}
	return &Result{Document: v, Listed: listed}, problem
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
func findStray(text *source.Text, path jsonv.Path, v any, t cty.Type) *source.Problem {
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
		var problem *source.Problem
		switch {
		case t.IsMapType():
			problem = findStray(text, path.Child(name), members[name], t.ElementType())
		case !t.IsObjectType():
		case t.HasAttribute(name):
			problem = findStray(text, path.Child(name), members[name], t.AttributeType(name))
		default:
			problem = &source.Problem{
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
