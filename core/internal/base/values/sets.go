package values

import (
	"reflect"
	"slices"
	"sync"
	"unsafe"

	"github.com/zclconf/go-cty/cty"
)

// cty sorts a set every time it is iterated, and writes two elements out in full for each
// comparison. A run iterates the same few sets dozens of times, so their order is remembered.
var sorted struct {
	sync.Mutex
	// recent keeps each set's storage alive, so no other set can come to have its address.
	recent []sortedSet
}

type sortedSet struct {
	storage  unsafe.Pointer
	elements []cty.Value
}

const (
	rememberedSets = 32
	worthSorting   = 6
)

// setElements returns a known set's elements in cty's order. The caller must not change them.
func setElements(set cty.Value) []cty.Value {
	storage := storageOf(set)
	if storage == nil || set.LengthInt() < worthSorting {
		return set.AsValueSlice()
	}
	sorted.Lock()
	defer sorted.Unlock()
	if i := slices.IndexFunc(sorted.recent, func(s sortedSet) bool { return s.storage == storage }); i >= 0 {
		return sorted.recent[i].elements
	}
	elements := set.AsValueSlice()
	sorted.recent = append(sorted.recent[max(0, len(sorted.recent)-rememberedSets+1):], sortedSet{storage, elements})
	return elements
}

// storageOf identifies a set by the map that holds its elements, which cty never changes. Should
// cty come to store sets otherwise it returns nil, and only speed is lost.
func storageOf(set cty.Value) unsafe.Pointer {
	if held := reflect.ValueOf(set).FieldByName("v"); held.Kind() == reflect.Interface && held.Elem().Kind() == reflect.Struct {
		if buckets := held.Elem().FieldByName("vals"); buckets.Kind() == reflect.Map {
			return buckets.UnsafePointer()
		}
	}
	return nil
}
