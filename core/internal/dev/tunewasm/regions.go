package main

import "slices"

// region is a piece alone, a loop or a whole function. Its parts are in an order in which every jump
// goes forward, except those to the first piece of a loop.
type region struct {
	first *piece
	parts []*region
	outer *region
	// isTarget is true if a branch leads to it, for which a block must end before it.
	isTarget bool
	// hasTable is true if it is entered elsewhere than at its first piece.
	hasTable bool
}

// layout is a function's pieces, sorted into regions.
type layout struct {
	*function
	whole *region
	alone map[*piece]*region
}

func newLayout(f *function) *layout {
	l := &layout{function: f, alone: map[*piece]*region{}}
	l.whole = l.arrange(f.pieces)
	for p, from := range l.alone {
		for _, target := range p.successors() {
			// A goto can lead into the middle of a loop, which only a table can do here.
			if _, part := l.meet(from, target); part.first != target {
				target.isEntry = true
			}
		}
	}
	for p, r := range l.alone {
		for ; p.isEntry && r.outer != nil; r = r.outer {
			r.isTarget = true
			r.outer.hasTable = r.outer.hasTable || r.outer.first != p
		}
		successors := p.successors()
		if l.fallsThrough(p) {
			successors = successors[:len(successors)-1]
		}
		for _, target := range successors {
			_, part := l.meet(l.alone[p], target)
			part.isTarget = true
		}
	}
	return l
}

// arrange sorts pieces into a region that starts with the first, and drops those that nothing reaches.
// Its parts are the strongly connected components, by Tarjan's method, without the jumps to the first.
func (l *layout) arrange(pieces []*piece) *region {
	const unseen, placed = -1, 1 << 30
	r, height := &region{first: pieces[0]}, make(map[*piece]int, len(pieces))
	for _, p := range pieces[1:] {
		height[p] = unseen
	}
	var stack []*piece
	var visit func(p *piece) (lowest int)
	visit = func(p *piece) int {
		switch h, isInside := height[p]; {
		case !isInside:
			return placed
		case h != unseen:
			return h
		}
		own, lowest := len(stack), placed
		height[p], stack = own, append(stack, p)
		for _, target := range p.successors() {
			lowest = min(lowest, visit(target))
		}
		if lowest < own {
			return lowest
		}
		for _, member := range stack[own:] {
			height[member] = placed
		}
		if lowest == own {
			r.parts = append(r.parts, l.arrange(stack[own:]))
		} else {
			r.parts = append(r.parts, l.single(p))
		}
		stack = stack[:own]
		return placed
	}
	for _, p := range r.first.successors() {
		visit(p)
	}
	for _, p := range pieces {
		if p.isEntry {
			visit(p)
		}
	}
	r.parts = append(r.parts, l.single(r.first))
	slices.Reverse(r.parts)
	for _, part := range r.parts {
		part.outer = r
	}
	return r
}

func (l *layout) single(p *piece) *region {
	l.alone[p] = &region{first: p}
	return l.alone[p]
}

// meet returns the innermost region around from that holds target too, and its part that does.
func (l *layout) meet(from *region, target *piece) (shared, part *region) {
	for shared = from.outer; ; shared = shared.outer {
		if part = l.partOf(shared, target); part != nil {
			return shared, part
		}
	}
}

// partOf returns the part of r that holds p, or nil.
func (l *layout) partOf(r *region, p *piece) *region {
	part := l.alone[p]
	for part != nil && part.outer != r {
		part = part.outer
	}
	return part
}

// fallsThrough reports whether a piece goes on with the part that follows it.
func (l *layout) fallsThrough(p *piece) bool {
	r := l.alone[p]
	following := r.outer.parts[slices.Index(r.outer.parts, r)+1:]
	return p.next != nil && len(following) > 0 && following[0] == l.partOf(r.outer, p.next)
}
