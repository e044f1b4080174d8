package intent

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/ccplay/ccplay/core/internal/aws/cfn"
	"github.com/ccplay/ccplay/core/internal/aws/model"
	"github.com/ccplay/ccplay/core/internal/aws/service"
	"github.com/ccplay/ccplay/core/internal/base/jsonpatch"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/prose"
)

// SafePatch returns a patch that makes the planned change whatever order the live arrays are in: it
// uses no index, and breaks no rule of the service but those that are excused. When there is none it
// returns nil and a sentence that says why. When nothing needs sending it returns an empty patch and
// such a sentence.
func (in *Intent) SafePatch(excused func(v service.Violation, document any) bool) (patch []jsonpatch.Operation, whyNone string) {
	if in.unknown {
		return nil, "The patch does not apply and there is no plan, so what it was for is not known."
	}
	target := merger{lawful: true}.merge(in.root, in.Live, in.believed, in.wanted)
	patch = safeOperations([]jsonpatch.Operation{}, in.root, versions{in.Live, in.believed, in.wanted, target})
	if len(patch) == 0 {
		return patch, "No patch is needed: nothing that an update can change differs from the plan."
	}
	if in.Passes && slices.EqualFunc(patch, in.Patch.Operations, jsonpatch.Operation.Equal) {
		return patch, ""
	}
	safe := service.NewPatch(patch)
	applied := safe.Apply(in.Live, nil)
	for _, v := range in.service.CheckUpdate(in.Live, safe, applied) {
		if v.Refuses && (excused == nil || !excused(v, applied.Result)) {
			return nil, obstacle(in.service.Schema, v, in.wanted)
		}
	}
	return patch, ""
}

// safeOperations turns v.live into v.patched, entering objects and never arrays.
func safeOperations(patch []jsonpatch.Operation, at *model.Position, v versions) []jsonpatch.Operation {
	_, wasObject := v.live.(map[string]any)
	_, isObject := v.patched.(map[string]any)
	writeOnly := at.Resource.WriteOnly.Covers(at.Path)
	if wasObject && isObject && !writeOnly && !slices.ContainsFunc(model.Names(v.live, v.patched), func(name string) bool { return !service.Addressable(name) }) {
		for _, name := range model.Names(v.live, v.patched) {
			patch = safeOperations(patch, at.Child(name),
				versions{model.Member(v.live, name), model.Member(v.believed, name), model.Member(v.wanted, name), model.Member(v.patched, name)})
		}
		return patch
	}
	if jsonv.Equal(v.live, v.patched) && !reordersOnPurpose(at, v) {
		return patch
	}
	op := jsonpatch.Operation{Op: jsonpatch.Remove, Path: at.Path.String()}
	if !model.IsAbsent(v.patched) {
		op.Op, op.Value = jsonpatch.Replace, json.RawMessage(jsonv.Compact(v.patched))
		if model.IsAbsent(v.live) || writeOnly {
			op.Op = jsonpatch.Add
		}
	}
	return append(patch, op)
}

// reordersOnPurpose reports whether the plan changes an array that this live model merely happens
// to hold in the planned order already.
func reordersOnPurpose(at *model.Position, v versions) bool {
	_, isArray := v.patched.([]any)
	r := at.Resource
	return isArray && !r.ReadOnly.Covers(at.Path) && !r.CreateOnly.Covers(at.Path) &&
		!model.IsAbsent(v.wanted) && !jsonv.Equal(v.believed, v.wanted)
}

func obstacle(schema *cfn.Resource, v service.Violation, wanted any) string {
	const none = "No patch can pass: "
	path := v.Subject()
	_, planned := jsonv.Get(wanted, path)
	switch {
	case v.Kind == service.NoUpdate:
		return none + "this type has no update handler, so the resource must be replaced."
	case v.Kind == service.CreateOnly:
		return none + prose.Code(path.String()) + " is create-only, so the resource must be replaced."
	case v.Kind == service.ReadOnly:
		return none + "the change would alter " + prose.Code(path.String()) + ", which is read-only."
	case v.Keyword == "required" && schema.WriteOnly.Covers(path) && schema.CreateOnly.Covers(path):
		return none + prose.Code(path.String()) + " is required and write-only, so it must be sent again, and create-only, so it cannot be."
	case v.Kind == service.Schema && planned:
		return none + "the planned model breaks the schema (" + prose.Code(v.Text) + ")."
	case v.Kind == service.Schema:
		return fmt.Sprintf("No patch that makes only the planned change can pass (%s). Give %s a valid value first.", prose.Code(v.Text), prose.Code(path.String()))
	}
	return none + v.Text + "."
}
