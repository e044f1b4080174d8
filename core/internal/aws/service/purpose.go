package service

import (
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/report"
)

// reading says what a patch's indexes count in.
type reading struct {
	// beforePatch is true when an index names an element as it stood before the first operation, and
	// false when it means whatever is there by then.
	beforePatch bool
	// basis is the document that the indexes were taken from, or nil for the live model.
	basis any
}

// purpose is what a patch is for: to turn believed into wanted.
type purpose struct {
	reading
	patch            []report.Operation
	believed, wanted any
	// unknown is true when there is no plan and no reading of the patch applies.
	unknown bool
	root    *place
}

// purposeOf takes the purpose from the plan. Where there is none, it is what the patch would do if
// each operation found the element that it meant.
func (s *Service) purposeOf(u Update) *purpose {
	p := &purpose{patch: u.Patch, believed: u.Believed, wanted: u.Wanted, root: &place{resource: s.resource}}
	planned := u.Believed != nil && u.Wanted != nil && (u.Diffed || !jsonv.Equal(u.Believed, u.Wanted))
	if planned {
		p.root.learn(u.Believed)
		p.root.learn(u.Wanted)
		if u.Diffed {
			p.reading = reading{beforePatch: true, basis: u.Believed}
			return p
		}
		for _, p.reading = range []reading{{}, {beforePatch: true}, {beforePatch: true, basis: u.Believed}} {
			if r := p.run(u.Live, true); r.failure < 0 && len(p.damage(u.Live, r.result)) == 0 {
				return p
			}
		}
	}
	p.reading = reading{beforePatch: u.Diffed}
	meant := p.run(u.Live, true)
	if meant.failure >= 0 {
		p.beforePatch = !p.beforePatch
		if other := p.run(u.Live, true); other.failure < 0 {
			meant = other
		} else {
			p.beforePatch = u.Diffed
		}
	}
	if !planned {
		p.believed, p.wanted, p.unknown = u.Live, meant.result, meant.failure >= 0
		p.root.learn(p.believed)
		p.root.learn(p.wanted)
	}
	return p
}

func (p *purpose) apply(live any) *run { return p.run(live, false) }

func (p *purpose) run(live any, obliging bool) *run {
	root := &node{initial: live, believed: p.basis, place: p.root, live: true}
	return (&run{reading: p.reading, obliging: obliging, root: root}).apply(p.patch)
}
