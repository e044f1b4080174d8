package main

import (
	"encoding/binary"
	"slices"
)

// writer writes a function's regions as blocks and loops.
type writer struct {
	*layout
	code []byte
	// labels holds what a branch to each open block or loop leads to, outermost first. One that a piece
	// itself has opened is nil.
	labels []*region
}

func (f *function) write() []byte {
	w := writer{layout: newLayout(f), code: f.head}
	w.region(w.whole)
	return append(w.code, f.tail...)
}

func (w *writer) open(op byte, leadsTo *region) {
	w.code, w.labels = append(w.code, op, noResult), append(w.labels, leadsTo)
}

func (w *writer) end() {
	w.code, w.labels = append(w.code, opEnd), w.labels[:len(w.labels)-1]
}

// depth returns the number by which a branch names the innermost label that leads to r.
func (w *writer) depth(r *region) int {
	depth := 0
	for w.labels[len(w.labels)-1-depth] != r {
		depth++
	}
	return depth
}

func (w *writer) region(r *region) {
	if r != w.whole {
		w.open(opLoop, r.parts[0])
		defer w.end()
	}
	for _, part := range slices.Backward(r.parts[1:]) {
		if part.isTarget {
			w.open(opBlock, part)
		}
	}
	if r.hasTable {
		w.dispatch(r)
	}
	for i, part := range r.parts {
		if i > 0 && part.isTarget {
			w.end()
		}
		if part.parts != nil {
			w.region(part)
		} else {
			w.piece(part)
		}
	}
}

// dispatch leads a counter that is not 0 to its part.
func (w *writer) dispatch(r *region) {
	w.code = append(w.code, opLocalGet, 0)
	w.open(opIf, r.parts[0])
	inside := func(p *piece) bool { return p.isEntry && w.partOf(r, p) != nil }
	from := slices.IndexFunc(w.table, inside)
	// No other counter comes here, so each gets the label before it, which packs best.
	var labels []int
	for _, p := range w.table[from:] {
		if inside(p) {
			labels = append(labels, w.depth(w.partOf(r, p)))
		} else {
			labels = append(labels, labels[len(labels)-1])
		}
	}
	for n := len(labels); n > 1 && labels[n-1] == labels[n-2]; n-- {
		labels = labels[:n-1]
	}
	if w.code = append(w.code, opLocalGet, 0); from > 0 {
		w.code = append(appendConst(w.code, from), opI32Sub)
	}
	w.code = appendOp(w.code, opBrTable, len(labels)-1)
	for _, label := range labels {
		w.code = binary.AppendUvarint(w.code, uint64(label))
	}
	w.end()
}

func (w *writer) piece(r *region) {
	p := r.first
	for _, s := range p.steps {
		switch {
		case s.target != nil:
			part := w.aim(r, s.target)
			w.code = appendOp(w.code, s.op(), w.depth(part))
			continue
		case s.leaves:
			w.code = appendOp(w.code, s.op(), len(w.labels))
			continue
		case s.op() == opEnd:
			w.labels = w.labels[:len(w.labels)-1]
		case opBlock <= s.op() && s.op() <= opIf:
			w.labels = append(w.labels, nil)
		}
		w.code = append(w.code, s.instruction...)
	}
	switch {
	case w.fallsThrough(p):
		w.aim(r, p.next)
	case p.next != nil:
		part := w.aim(r, p.next)
		w.code = appendOp(w.code, opBr, w.depth(part))
	case len(p.steps) == 0 || p.steps[len(p.steps)-1].op() != opReturn:
		w.code = append(w.code, opUnreachable)
	}
}

// aim returns the part to branch to for a target, and sets the counter if a table lies on the way.
func (w *writer) aim(from *region, target *piece) *region {
	shared, part := w.meet(from, target)
	switch {
	case part.first != target:
		w.code = append(appendConst(w.code, target.counter), opLocalSet, 0)
	case part.hasTable, part == shared.parts[0] && shared.hasTable:
		w.code = append(appendConst(w.code, 0), opLocalSet, 0)
	}
	return part
}
