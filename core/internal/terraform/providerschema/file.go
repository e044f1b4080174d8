// Package providerschema reads the schema of any provider's resource, and the behaviours that a
// printed schema cannot tell.
package providerschema

import (
	"fmt"
	"maps"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/source"
)

// Example is the smallest useful schema, for suggestions.
const Example = `{"attributes": {"name": {"type": "string", "required": true}}}`

// File is a parsed schema document: one resource's {"block": ...}, a bare block, one provider's
// {"resource_schemas": ...}, or all of `terraform providers schema -json`. It is immutable.
type File struct {
	Text string
	root any
	// blocks locates each resource type's block. A lone resource has the type "".
	blocks map[string]jsonv.Path
}

// Parse reads the text of a scenario's providerSchema.
func Parse(body string) (*File, *source.Problem) {
	text := source.New("providerSchema", body)
	root, problem := jsonv.Parse(text)
	if problem != nil {
		return nil, problem
	}
	f := &File{Text: body, root: root, blocks: map[string]jsonv.Path{}}
	top, isObject := root.(map[string]any)
	has := func(name string) bool { _, ok := top[name]; return ok }
	switch {
	case has("provider_schemas") || has("format_version"):
		for _, provider := range jsonv.Keys(f.members(jsonv.Path{"provider_schemas"})) {
			f.addResources(jsonv.Path{"provider_schemas", provider, "resource_schemas"})
		}
	case has("resource_schemas"):
		f.addResources(jsonv.Path{"resource_schemas"})
	case has("block"):
		f.blocks[""] = jsonv.Path{"block"}
	case has("typeName") && has("properties"):
		return nil, text.Problem(0, 1, "`providerSchema` holds a CloudFormation resource schema.", "Give it as `schema`, and choose the awscc provider.")
	case has("attributes") || has("block_types") || isObject && len(top) == 0:
		f.blocks[""] = nil
	default:
		return nil, text.Problem(0, 1, "`providerSchema` has no `block`, `attributes` or `provider_schemas`.",
			"Paste the output of `terraform providers schema -json`, or write one like `"+Example+"`.")
	}
	if len(f.blocks) == 0 {
		return nil, text.Problem(0, 1, "`providerSchema` describes no resource.", "Run `terraform init`, then `terraform providers schema -json` again.")
	}
	return f, nil
}

func (f *File) members(path jsonv.Path) map[string]any {
	v, _ := jsonv.Get(f.root, path)
	members, _ := v.(map[string]any)
	return members
}

func (f *File) addResources(path jsonv.Path) {
	for name := range f.members(path) {
		if _, taken := f.blocks[name]; !taken {
			f.blocks[name] = path.Child(name).Child("block")
		}
	}
}

// Types lists the resource types in order. A lone resource's schema names none, and fits any.
func (f *File) Types() []string {
	if _, lone := f.blocks[""]; lone {
		return nil
	}
	return jsonv.Keys(f.blocks)
}

// Has reports whether the file can describe the resource type.
func (f *File) Has(resourceType string) bool {
	_, lone := f.blocks[""]
	_, named := f.blocks[resourceType]
	return lone || named
}

// Locate returns where in the document a resource type's block is.
func (f *File) Locate(resourceType string) (jsonv.Path, *source.Problem) {
	for name, path := range f.blocks {
		if name == resourceType || name == "" || resourceType == "" && len(f.blocks) == 1 {
			return path, nil
		}
	}
	types := f.Types()
	some := "`" + strings.Join(types[:min(len(types), 3)], "`, `") + "`"
	if resourceType == "" {
		return nil, &source.Problem{
			Message:    fmt.Sprintf("`providerSchema` describes %d resource types.", len(types)),
			Suggestion: "Write a resource block of one of them, such as " + some + ".",
		}
	}
	problem := &source.Problem{Message: fmt.Sprintf("`providerSchema` has no resource type `%s`.", resourceType), Suggestion: "Its types include " + some + "."}
	if near := source.Nearest(resourceType, types); near != "" {
		problem.Suggestion = "Did you mean `" + near + "`?"
	}
	return nil, problem
}

// with returns a copy of v that has replacement at path, which leads through objects only.
func with(v any, path jsonv.Path, replacement any) any {
	if len(path) == 0 {
		return replacement
	}
	old, _ := v.(map[string]any)
	members := map[string]any{}
	maps.Copy(members, old)
	members[path[0]] = with(members[path[0]], path[1:], replacement)
	return members
}
