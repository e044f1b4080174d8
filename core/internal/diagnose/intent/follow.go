package intent

import (
	"slices"
	"strconv"

	"github.com/ccplay/ccplay/core/internal/aws/model"
	"github.com/ccplay/ccplay/core/internal/aws/service"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
)

// run is a patch applied to one live model, with what each index meant.
type run struct {
	*service.Applied
	// uses holds, for each step, the array elements that its paths lead through or to.
	uses [][]indexUse

	intent *Intent
	// asMeant sends each operation to the element that it meant, as the service never does.
	asMeant bool
	arrays  map[*service.Node]*array
}

// array is what is known of one array that the patch indexes into.
type array struct {
	*service.Node
	position *model.Position
	// meant holds the element that each index was worked out for, and believed what the patch takes
	// each live element to be. An element that the live array lacks is a node of its own.
	meant    []*service.Node
	believed map[*service.Node]any
	// naming is the member that tells the elements apart, once it has been asked for.
	naming *string
}

// indexUse is one index of one operation.
type indexUse struct {
	array    *array
	path     jsonv.Path
	inSource bool
	// hit is the element at the index, and meant the one that the index was worked out for.
	hit, meant element
	// missed is true when those two are not the same, and were not equal either at that moment.
	missed bool
}

// element is an array's element at one moment. It has no node when the index is out of bounds, and
// its index is -1 when the array does not hold it.
type element struct {
	node  *service.Node
	index int
	value any
}

func (in *Intent) follow(live any, asMeant bool) *run {
	r := &run{intent: in, asMeant: asMeant, arrays: map[*service.Node]*array{}, uses: make([][]indexUse, len(in.Patch.Operations))}
	r.Applied = in.Patch.Apply(live, r.note)
	return r
}

func (r *run) note(at service.Index) int {
	elements := at.Array.Elements
	if at.Inserts {
		if r.asMeant && r.intent.beforePatch {
			return min(at.Index, len(elements))
		}
		return at.Index
	}
	a := r.array(at.Array)
	use := indexUse{array: a, path: at.Path, inSource: at.InSource, hit: element{index: at.Index}}
	if at.Index < len(elements) {
		use.hit = element{elements[at.Index], at.Index, a.glance(elements[at.Index])}
	}
	use.meant = use.hit
	if r.intent.beforePatch && at.Index < len(a.meant) && a.meant[at.Index] != use.hit.node {
		n := a.meant[at.Index]
		use.meant = element{n, indexNear(elements, n), a.glance(n)}
		use.missed = use.hit.node == nil || n.Changed || !use.hit.node.Equals(n.Initial)
	}
	r.uses[at.Step] = append(r.uses[at.Step], use)
	if r.asMeant {
		return use.meant.index
	}
	return at.Index
}

// indexNear finds an element, which is mostly where it began or, after removes, somewhat before that.
func indexNear(elements []*service.Node, n *service.Node) int {
	for i := min(n.Origin, len(elements)-1); i >= 0; i-- {
		if elements[i] == n {
			return i
		}
	}
	return slices.Index(elements, n)
}

// glance returns an element's value for its label. One that holds a long array is taken as it began,
// since building it at every step would be quadratic.
func (a *array) glance(n *service.Node) any {
	const small = 64
	if n.Changed {
		if size, _ := model.Measure(n.Initial); size <= small {
			return n.Value()
		}
	}
	return n.Initial
}

func (r *run) array(n *service.Node) *array {
	if a := r.arrays[n]; a != nil {
		return a
	}
	position, belief := r.locate(n)
	a := &array{Node: n, position: position, meant: n.Originals}
	if believed, ok := belief.([]any); ok {
		a.meant, a.believed = make([]*service.Node, len(believed)), map[*service.Node]any{}
		for i, j := range position.Pair(believed, n.Initial.([]any)).JoinRest().Partner {
			if j < 0 {
				a.meant[i] = &service.Node{Initial: believed[i], Origin: -1}
			} else {
				a.meant[i], a.believed[n.Originals[j]] = n.Originals[j], believed[i]
			}
		}
	}
	r.arrays[n] = a
	return a
}

// locate returns a node's position, and what the patch takes it to be, or nil.
func (r *run) locate(n *service.Node) (position *model.Position, believed any) {
	switch {
	case n.Parent == nil:
		position, believed = r.intent.root, r.intent.basis
	case n.Parent.IsArray():
		a := r.array(n.Parent)
		position, believed = a.position.Element(), a.believed[n]
	default:
		position, believed = r.locate(n.Parent)
		members, _ := believed.(map[string]any)
		position, believed = position.Child(n.Name), members[n.Name]
	}
	if !n.Live {
		return position, nil
	}
	return position, believed
}

// home is a live node's path in the live model.
func home(n *service.Node) jsonv.Path {
	switch {
	case n.Parent == nil:
		return nil
	case n.Parent.IsArray():
		return home(n.Parent).Child(strconv.Itoa(n.Origin))
	}
	return home(n.Parent).Child(n.Name)
}

// decisive returns a step's first index that missed, or else the innermost one of the value that the
// step takes or writes, or nil.
func decisive(uses []indexUse) (found *indexUse) {
	for i := range uses {
		switch use := &uses[i]; {
		case use.missed:
			return use
		case found == nil || use.inSource == found.inSource:
			found = use
		}
	}
	return found
}
