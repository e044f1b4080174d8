package service

import (
	"encoding/json"
	"fmt"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/report"
)

// SafePatch returns a patch that makes the planned change whatever order the live arrays are in: it
// uses no index, and passes every rule of this package. When there is none it returns nil and a
// sentence that says why. When nothing needs sending it returns an empty patch and such a sentence.
func (s *Service) SafePatch(u Update) (patch []report.Operation, whyNone string) {
	p := s.purposeOf(u)
	if p.unknown {
		return nil, "The patch does not apply and there is no plan, so what it was for is not known."
	}
	target := merger{lawful: true}.merge(p.root, u.Live, p.believed, p.wanted)
	patch = safeOperations([]report.Operation{}, p.root, versions{u.Live, p.believed, p.wanted, target})
	if len(patch) == 0 {
		return patch, "No patch is needed: nothing that an update can change differs from the plan."
	}
	safe := &purpose{patch: patch, root: p.root}
	for _, v := range s.check(Update{Live: u.Live, Patch: patch}, safe.apply(u.Live)) {
		if v.Refuses && (u.Excused == nil || !v.ExcusedBy(u.Excused)) {
			return nil, s.obstacle(v, p.wanted)
		}
	}
	return patch, ""
}

// safeOperations turns v.live into v.patched, entering objects and never arrays.
func safeOperations(patch []report.Operation, at *place, v versions) []report.Operation {
	_, wasObject := v.live.(map[string]any)
	_, isObject := v.patched.(map[string]any)
	writeOnly := at.resource.WriteOnly.Covers(at.path)
	if wasObject && isObject && !writeOnly && addressable(names(v.live, v.patched)) {
		for _, name := range names(v.live, v.patched) {
			patch = safeOperations(patch, at.child(name),
				versions{member(v.live, name), member(v.believed, name), member(v.wanted, name), member(v.patched, name)})
		}
		return patch
	}
	if jsonv.Equal(v.live, v.patched) && !reordersOnPurpose(at, v) {
		return patch
	}
	op := report.Operation{Op: opRemove, Path: at.path.String()}
	if !isAbsent(v.patched) {
		op.Op, op.Value = opReplace, json.RawMessage(jsonv.Compact(v.patched))
		if isAbsent(v.live) || writeOnly {
			op.Op = opAdd
		}
	}
	return append(patch, op)
}

// reordersOnPurpose reports whether the plan changes an array that this live model merely happens
// to hold in the planned order already.
func reordersOnPurpose(at *place, v versions) bool {
	_, isArray := v.patched.([]any)
	r := at.resource
	return isArray && !r.ReadOnly.Covers(at.path) && !r.CreateOnly.Covers(at.path) &&
		!isAbsent(v.wanted) && !jsonv.Equal(v.believed, v.wanted)
}

// addressable reports whether the service reads each name back from a pointer as it was written.
func addressable(members []string) bool {
	for _, name := range members {
		if readPointer(jsonv.Path{name}.String()).segments[0] != name {
			return false
		}
	}
	return true
}

func (s *Service) obstacle(v Violation, wanted any) string {
	const none = "No patch can pass: "
	path := v.Path
	if v.Member != "" {
		path = path.Child(v.Member)
	}
	_, planned := jsonv.Get(wanted, path)
	switch {
	case v.Kind == NoUpdate:
		return none + "this type has no update handler, so the resource must be replaced."
	case v.Kind == CreateOnly:
		return none + code(path.String()) + " is create-only, so the resource must be replaced."
	case v.Kind == ReadOnly:
		return none + "the change would alter " + code(path.String()) + ", which is read-only."
	case v.Keyword == "required" && s.resource.WriteOnly.Covers(path) && s.resource.CreateOnly.Covers(path):
		return none + code(path.String()) + " is required and write-only, so it must be sent again, and create-only, so it cannot be."
	case v.Kind == Schema && planned:
		return none + "the planned model breaks the schema (" + code(v.Text) + ")."
	case v.Kind == Schema:
		return fmt.Sprintf("No patch that makes only the planned change can pass (%s). Give %s a valid value first.", code(v.Text), code(path.String()))
	}
	return none + v.Text + "."
}
