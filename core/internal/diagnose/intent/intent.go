// Package intent works out what a patch was for: which element each index meant and which it hit,
// what damage that leaves, how it fares in other live orders, and what patch would be safe.
package intent

import (
	"slices"

	"github.com/ccplay/ccplay/core/internal/aws/model"
	"github.com/ccplay/ccplay/core/internal/aws/service"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/report"
)

// Exchange is an update in JSON alone, so it can come from any client of Cloud Control.
type Exchange struct {
	Live any
	// Believed and Wanted are the client's picture of the resource before and after, or nil when they
	// are not known. They lack what the client drops, and Wanted lacks unknown values.
	Believed, Wanted any
	Patch            *service.Patch
	// Diffed is true for a patch that a program made by diffing, whose indexes name elements as they
	// stood before the patch. A person's patch is read in sequence, unless only another way explains it.
	Diffed bool
}

func (x Exchange) isDiffOfPlan() bool { return x.Diffed && x.Believed != nil && x.Wanted != nil }

// indexing says what a patch's indexes count in.
type indexing struct {
	// beforePatch is true when an index names an element as it stood before the first operation, and
	// false when it means whatever is there by then.
	beforePatch bool
	// basis is the document that the indexes were taken from, or nil for the live model.
	basis any
}

// Intent is what a patch is for: to turn believed into wanted.
type Intent struct {
	Exchange
	// Memory may be shared with other runs.
	Memory Memory
	// Passes is set when the patch is known to break no rule of the service.
	Passes bool

	indexing
	service          *service.Service
	believed, wanted any
	// unknown is true when there is no plan and the patch applies under no indexing.
	unknown bool
	root    *model.Position
}

// Of takes the intent from the plan. Where there is none, it is what the patch would do if each
// operation found the element that it meant.
func Of(s *service.Service, x Exchange) *Intent {
	in := &Intent{Exchange: x, service: s, believed: x.Believed, wanted: x.Wanted, root: model.Root(s.Schema)}
	planned := x.Believed != nil && x.Wanted != nil && (x.Diffed || !jsonv.Equal(x.Believed, x.Wanted))
	if planned {
		in.root.Learn(x.Believed)
		in.root.Learn(x.Wanted)
		if x.Diffed {
			in.indexing = indexing{beforePatch: true, basis: x.Believed}
			return in
		}
		for _, in.indexing = range []indexing{{}, {beforePatch: true}, {beforePatch: true, basis: x.Believed}} {
			if r := in.follow(x.Live, true); r.Failed < 0 && len(in.damage(x.Live, r.Result)) == 0 {
				return in
			}
		}
	}
	in.indexing = indexing{beforePatch: x.Diffed}
	meant := in.follow(x.Live, true)
	if meant.Failed >= 0 {
		in.beforePatch = !in.beforePatch
		if other := in.follow(x.Live, true); other.Failed < 0 {
			meant = other
		} else {
			in.beforePatch = x.Diffed
		}
	}
	if !planned {
		in.believed, in.wanted, in.unknown = x.Live, meant.Result, meant.Failed >= 0
		in.root.Learn(in.believed)
		in.root.Learn(in.wanted)
	}
	return in
}

// Steps describes each operation. If all apply, damage lists where the patched model (Right) differs
// from what the patch was for (Left). Each Path is a pointer into the patched model: that of the
// array, for an element that is gone.
func (in *Intent) Steps() (steps []report.Step, damage []report.Difference) {
	f := in.followed()
	return slices.Clone(f.steps), slices.Clone(f.damage)
}

// followed is what the patch does to the live model in its present order.
type followed struct {
	steps  []report.Step
	damage []report.Difference
	arrays []shuffled
}

func (in *Intent) followed() followed {
	return in.Memory.followed.Get(attempt{service: in.service, Exchange: in.Exchange}, func() followed {
		r := in.follow(in.Live, false)
		damage := in.damage(in.Live, r.Result)
		f := followed{steps: r.describe(damage), arrays: r.indexedArrays()}
		if r.Failed < 0 {
			f.damage = damage
		}
		return f
	})
}
