package awscc

import (
	"fmt"
	"slices"
	"time"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/terraform"
)

// Refresh reads the live model into a new state.
func (r *Resource) Refresh(prior cty.Value, live map[string]any) (cty.Value, []terraform.Error) {
	if r.ReordersOnRead {
		live = matchOrder(live, r.Desired(prior))
	}
	reader := modelReader{Resource: r}
	state := reader.state(live, prior)
	if reader.crash != nil {
		return prior, reader.crashed("ReadResource")
	}
	for _, path := range r.writeOnlyPaths() {
		state = put(state, path, values.At(prior, path))
	}
	state = values.With(state, "id", prior.GetAttr("id"))
	state = r.keepEquivalent(r.root, prior, state)
	if errs := slices.Concat(reader.duplicates, r.identifierErrors(), r.timeErrors(state)); errs != nil {
		return state, errs
	}
	return state, r.identityErrors(prior, state)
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
	s := r.root
	for _, segment := range pointer {
		a := s.attribute(segment)
		if a == nil {
			return nil, false
		}
		path, s = path.GetAttr(a.Name), r.fields[a].Shape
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

// Path translates a pointer into the model as far as objects lead.
func (r *Resource) Path(pointer jsonv.Path) cty.Path {
	for ; ; pointer = pointer[:len(pointer)-1] {
		if path, ok := r.attributePath(pointer); ok {
			return path
		}
	}
}

func (m *modelReader) crashed(method string) []terraform.Error {
	e := terraform.Crash(method)
	e.Path = m.Path(m.crash)
	return []terraform.Error{e}
}

// BadTime is the summary of the error for a time that does not parse.
const BadTime = "Invalid RFC3339 String Value"

// timeErrors checks a state or plan as the framework does, which is at the top level only.
func (r *Resource) timeErrors(v cty.Value) (errs []terraform.Error) {
	for _, a := range r.Schema.Attributes {
		if !r.fields[a].Shape.time || !values.Present(v.GetAttr(a.Name)) {
			continue
		}
		text := v.GetAttr(a.Name).AsString()
		if _, err := time.Parse(time.RFC3339, text); err != nil {
			errs = append(errs, terraform.Error{
				Summary: BadTime, Path: cty.GetAttrPath(a.Name),
				Detail: fmt.Sprintf("A string value was provided that is not valid RFC3339 string format.\n\nGiven Value: %s\nError: %v", text, err),
			})
		}
	}
	return errs
}
