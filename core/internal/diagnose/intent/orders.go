package intent

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/ccplay/ccplay/core/internal/aws/model"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/report"
)

// The order search tries all orders up to maxOrders, or maxRepatches when each needs a new patch, and
// otherwise samples. It tries fewer on large inputs, to stay within orderWork, counted in values.
const (
	maxOrders        = 120
	maxRepatches     = 24
	maxSample        = 48
	minOrders        = 4
	orderWork        = 20000
	workPerOperation = 10
)

// shuffled is a live array whose order is searched.
type shuffled struct {
	path jsonv.Path
	size int
}

// TryOrders applies the patch to other orders of the unordered live arrays that it indexes into:
// all when there are few, and otherwise a seeded sample. It returns nil when there is no such array.
//
// repatch may be nil. It gives the update that the provider would make for another live model, or
// false if it would send no patch, which counts as right.
func (in *Intent) TryOrders(repatch func(live any) (Exchange, bool)) *report.Orders {
	p, u := new(*in), in.Exchange
	arrays := in.followed().arrays
	if len(arrays) == 0 || p.unknown {
		return nil
	}
	if p.basis == nil {
		p.basis = u.Live
	}
	limit, sample := maxOrders, maxSample
	if repatch != nil {
		limit, sample = maxRepatches, maxRepatches
	}
	size, _ := model.Measure(u.Live)
	orders, all := ordersOf(arrays, max(minOrders, min(limit, orderWork/(size+workPerOperation*len(u.Patch.Operations)))), sample)
	found := &report.Orders{Tried: len(orders), All: all}
	for _, a := range arrays {
		found.Arrays = append(found.Arrays, a.path.String())
	}
	slices.Sort(found.Arrays)
	wrong := func(serial int, live any) bool {
		x, sent := u, true
		if x.Live = live; repatch != nil {
			x, sent = repatch(live)
		} else if !u.isDiffOfPlan() {
			return p.goesWrong(live) // Its intent was read from the present order, so no other run shares it.
		}
		return sent && in.Memory.wrong.Get(attempt{in.service, x, serial}, func() bool {
			if u.isDiffOfPlan() && x.asksAs(u) {
				return p.goesWrong(live)
			}
			return Of(in.service, x).goesWrong(live)
		})
	}
	for serial, order := range orders {
		live := u.Live
		for i, a := range arrays {
			live = permute(live, a.path, order[i])
		}
		if wrong(serial, live) {
			if found.Wrong++; found.Failing == "" {
				found.Failing = jsonv.Pretty(live) + "\n"
			}
		}
	}
	found.Summary = summarise(found)
	return found
}

// goesWrong leaves aside failures and damage that have nothing to do with an index.
func (in *Intent) goesWrong(live any) bool {
	r := in.follow(live, false)
	for i, uses := range r.uses {
		if use := decisive(uses); use != nil && use.missed && r.Steps[i].Failure != nil {
			return true
		}
	}
	return slices.ContainsFunc(r.uses, damagedBy(in.damage(live, r.Result)).touches)
}

// indexedArrays lists inner arrays first, so that each path holds until its array has been permuted.
func (r *run) indexedArrays() []shuffled {
	var arrays []shuffled
	seen := map[*array]bool{}
	for _, uses := range r.uses {
		for _, use := range uses {
			if a := use.array; !seen[a] && a.Live && len(a.Originals) > 1 && a.position.IsUnordered(a.Initial.([]any)) {
				arrays = append(arrays, shuffled{home(a.Node), len(a.Originals)})
			}
			seen[use.array] = true
		}
	}
	slices.SortStableFunc(arrays, func(a, b shuffled) int { return len(b.path) - len(a.path) })
	return arrays
}

// ordersOf returns distinct orders, each a permutation for every array, the present one first.
func ordersOf(arrays []shuffled, limit, sample int) (orders [][][]int, all bool) {
	total := 1
	for _, a := range arrays {
		for n := 2; n <= a.size && total <= limit; n++ {
			total *= n
		}
	}
	if all = total <= limit; !all {
		total = min(limit, sample)
	}
	random := rand.NewPCG(1, 1)
	seen := map[string]bool{}
	for serial := 0; len(orders) < total; serial++ {
		// Counting through every choice of a shuffle gives each permutation once.
		rest := serial
		choose := func(n int) int {
			if !all && serial > 0 {
				return int(random.Uint64()>>33) % n
			}
			choice := rest % n
			rest /= n
			return choice
		}
		order := make([][]int, len(arrays))
		var key []byte
		for i, a := range arrays {
			order[i] = permutation(a.size, choose)
			for _, index := range order[i] {
				key = append(strconv.AppendInt(key, int64(index), 10), ' ')
			}
		}
		if !seen[string(key)] {
			seen[string(key)] = true
			orders = append(orders, order)
		}
	}
	return orders, all
}

func permutation(size int, choose func(n int) int) []int {
	order := make([]int, size)
	for i := range order {
		order[i] = i
	}
	for i := range size - 1 {
		j := i + choose(size-i)
		order[i], order[j] = order[j], order[i]
	}
	return order
}

func summarise(o *report.Orders) string {
	which, of := "sampled", prose.Code(o.Arrays[0])
	if o.All {
		which = "possible"
	}
	switch others := len(o.Arrays) - 1; {
	case others == 1:
		of += " and " + prose.Code(o.Arrays[1])
	case others > 1:
		of += " and " + prose.Count(others, "other array")
	}
	switch o.Wrong {
	case 0:
		return fmt.Sprintf("The patch is right in all %d %s orders of %s.", o.Tried, which, of)
	case o.Tried:
		return fmt.Sprintf("The patch is wrong in all %d %s orders of %s.", o.Tried, which, of)
	}
	return fmt.Sprintf("The patch is wrong in %d of %d %s orders of %s.", o.Wrong, o.Tried, which, of)
}

// Reorder returns live with the array at pointer permuted. order lists the array's present indexes
// in their new order.
func Reorder(live any, pointer string, order []int) (any, error) {
	path := jsonv.ParsePath(pointer)
	v, _ := jsonv.Get(live, path)
	elements, ok := v.([]any)
	if !ok {
		return nil, fmt.Errorf("the live model has no array at %s", prose.Code(pointer))
	}
	if !slices.Equal(slices.Sorted(slices.Values(order)), permutation(len(elements), func(int) int { return 0 })) {
		return nil, errors.New("the new order must name each of the array's " + prose.Count(len(elements), "element") + " once")
	}
	return permute(live, path, order), nil
}

// permute copies only the containers on the way to the array at path, which must be there.
func permute(v any, path jsonv.Path, order []int) any {
	elements, _ := v.([]any)
	if len(path) == 0 {
		permuted := make([]any, len(order))
		for i, from := range order {
			permuted[i] = elements[from]
		}
		return permuted
	}
	if members, ok := v.(map[string]any); ok {
		members = maps.Clone(members)
		members[path[0]] = permute(members[path[0]], path[1:], order)
		return members
	}
	i, _ := strconv.Atoi(path[0])
	elements = slices.Clone(elements)
	elements[i] = permute(elements[i], path[1:], order)
	return elements
}
