package awscc

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// NoIdentifier is the summary of the error for a primary identifier that cannot be found.
const NoIdentifier = "State Read Error"

// Refresh reads the live model into a new state.
func (r *Resource) Refresh(prior cty.Value, live map[string]any) (cty.Value, []terraform.Error) {
	if r.ReordersOnRead {
		live = jsonv.Clone(live).(map[string]any)
		matchOrder(live, r.Desired(prior))
	}
	reader := modelReader{Resource: r}
	state, _ := reader.object(r.root, live)
	for _, path := range r.writeOnlyPaths() {
		state = put(state, path, values.At(prior, path))
	}
	state = values.With(state, "id", prior.GetAttr("id"))
	return r.keepEquivalent(r.root, prior, state), append(reader.duplicates, r.identifierErrors()...)
}

// writeOnlyPaths lists the write-only properties that the provider can name: those that no array
// lies above.
func (r *Resource) writeOnlyPaths() []cty.Path {
	var paths []cty.Path
	for _, listed := range r.Cloud.WriteOnly {
		if path, ok := r.attributePath(listed); ok {
			paths = append(paths, path)
		}
	}
	return paths
}

// TracksWriteOnly reports whether the provider heeds an entry of writeOnlyProperties.
func (r *Resource) TracksWriteOnly(listed jsonv.Path) bool {
	_, ok := r.attributePath(listed)
	return ok
}

func (r *Resource) attributePath(pointer jsonv.Path) (cty.Path, bool) {
	var path cty.Path
	object := r.Schema
	for _, segment := range pointer {
		if object == nil {
			return nil, false
		}
		i := slices.IndexFunc(object.Attributes, func(a *schema.Attribute) bool { return a.Property == segment })
		if i < 0 {
			return nil, false
		}
		a := object.Attributes[i]
		path, object = path.GetAttr(a.Name), r.fields[a].Shape.Object
	}
	return path, true
}

// put sets the attribute at path. A missing parent is made, with its other attributes null, even
// when v is null too.
func put(object cty.Value, path cty.Path, v cty.Value) cty.Value {
	if len(path) == 0 {
		return v
	}
	name := values.Name(path[0])
	return values.With(object, name, put(values.Attr(object, name), path[1:], v))
}

// identifierErrors fails for a primary identifier that is no top-level attribute.
func (r *Resource) identifierErrors() []terraform.Error {
	if !r.LooksUpIdentifier {
		return nil
	}
	for _, path := range r.Cloud.PrimaryIdentifier {
		if name := r.Snake(strings.Join(path, "")); r.Schema.Get(name) == nil && name != "provider" {
			return []terraform.Error{{
				Summary: NoIdentifier,
				Detail:  fmt.Sprintf("AttributeName(%q) still remains in the path: could not find attribute or block %[1]q in schema", name),
			}}
		}
	}
	return nil
}
