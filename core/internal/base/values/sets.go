package values

import (
	"reflect"
	"slices"
	"sync"

	"github.com/zclconf/go-cty/cty"
)

// cty sorts a set every time it is iterated, and writes two elements out in full for each
// comparison. A run iterates the same few sets dozens of times, so their order is remembered.
var sorted struct {
	sync.Mutex
	recent []sortedSet
}

type sortedSet struct {
	set      cty.Value
	elements []cty.Value
}

const (
	rememberedSets = 32
	worthSorting   = 6
)

// setElements returns a known set's elements in cty's order. The caller must not change them.
func setElements(set cty.Value) []cty.Value {
	size := set.LengthInt()
	if size < worthSorting {
		return set.AsValueSlice()
	}
	sorted.Lock()
	recent := sorted.recent
	sorted.Unlock()
	for _, s := range slices.Backward(recent) {
		// cty's own comparisons would sort. This one is immediate for a copy of the same value.
		if len(s.elements) == size && reflect.DeepEqual(s.set, set) {
			return s.elements
		}
	}
	elements := set.AsValueSlice()
	sorted.Lock()
	defer sorted.Unlock()
	sorted.recent = append(slices.Clone(sorted.recent[max(0, len(sorted.recent)-rememberedSets+1):]), sortedSet{set, elements})
	return elements
}
