package values

import (
	"reflect"
	"slices"

	"github.com/zclconf/go-cty/cty"
)

// Same reports whether two objects or collections are copies of one value, which takes no look inside
// them. Most of a state passes from step to step untouched. Values that are not the same may still be equal.
func Same(a, b cty.Value) bool {
	first, second := content(a), content(b)
	kind := first.Kind()
	return kind == second.Kind() && (kind == reflect.Slice || kind == reflect.Map) && first.Len() > 0 &&
		first.Len() == second.Len() && first.Pointer() == second.Pointer()
}

// isCopy is Same for any two values of one attribute or element.
func isCopy(a, b cty.Value) bool {
	switch t := a.Type(); {
	case a.IsMarked() || b.IsMarked():
		return false
	case t.IsPrimitiveType():
		return a == b
	case a.IsNull():
		return b.IsNull() && t != cty.DynamicPseudoType && b.Type() != cty.DynamicPseudoType && !b.Type().IsPrimitiveType()
	}
	return Same(a, b)
}

// content returns the slice or map in which cty holds a value's parts, since it offers no other way to tell copies.
func content(v cty.Value) reflect.Value {
	held := reflect.ValueOf(v).Field(1).Elem()
	if held.Kind() == reflect.Struct && v.Type().IsSetType() && !v.IsMarked() {
		return held.Field(0)
	}
	return held
}

// SamePath is Path.Equals, which is slow to compare two indexes, for paths that mostly differ at their end.
func SamePath(a, b cty.Path) bool {
	if len(a) != len(b) {
		return false
	}
	for i, step := range slices.Backward(a) {
		index, isIndex := step.(cty.IndexStep)
		other, _ := b[i].(cty.IndexStep)
		if isShared := isIndex && index.Key.Type() == cty.Number && index.Key == other.Key; !isShared && !a[i:i+1].Equals(b[i:i+1]) {
			return false
		}
	}
	return true
}
