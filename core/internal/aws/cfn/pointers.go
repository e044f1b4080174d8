package cfn

import "slices"

// PointerLists are the members of a resource schema that list properties by pointer.
var PointerLists = []string{
	"primaryIdentifier", "readOnlyProperties", "writeOnlyProperties", "createOnlyProperties",
	"conditionalCreateOnlyProperties", "deprecatedProperties", "nonPublicProperties",
}

// Declares reports whether an entry of one of the PointerLists leads to a property.
func (r *Resource) Declares(pointer string) bool {
	_, missing := r.Follow(pointer)
	return missing == ""
}

// Follow goes along a pointer as far as the schema has it, and returns the last property reached and the
// segment that it lacks, or "". The step into an array's elements may be written * or left out, and
// anything may lie inside an object that declares no members.
func (r *Resource) Follow(pointer string) (last Property, missing string) {
	last = r.At(nil)
	for _, segment := range propertyPath(pointer) {
		if items := last.Child("*"); segment != "*" && len(last.Child(segment).Nodes) == 0 && len(items.Nodes) > 0 {
			last = items
		}
		next := last.Child(segment)
		if len(next.Nodes) > 0 {
			last = next
			continue
		}
		kinds := Strings(last.Keyword("type"))
		if len(last.Names()) == 0 && last.Keyword("additionalProperties") != false && (kinds == nil || slices.Contains(kinds, "object")) {
			return last, ""
		}
		if segment == "" {
			segment = "/"
		}
		return last, segment
	}
	return last, ""
}
