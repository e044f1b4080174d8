package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
)

// A goroutine can stop in any call, and is resumed by calling each of its functions again with a program
// counter, which is local 0. So Go writes a function as pieces behind one table:
//
//	block          ;; left to stop the goroutine
//	  loop
//	    block ... block
//	      local.get 0
//	      br_table ;; from the counter to its piece
//	    end, piece 0, end, piece 1, ...
//
// Every jump sets the counter and goes round the loop. That is slow, and hides the function's flow from
// the browser's compiler. Here jumps become branches, and only resuming goes through a table.

// function is one of that form.
type function struct {
	// head and tail are the code around the loop. The head opens the block that stops the goroutine.
	head, tail []byte
	// pieces start with an empty one, so that nothing jumps to the first.
	pieces []*piece
	// table has the piece for each value of the counter.
	table []*piece
}

// piece is code that is entered only at its start.
type piece struct {
	steps []step
	// next is where it goes on. It is nil after a return or a trap.
	next *piece
	// counter is one value that leads here, and isEntry is true if a table must lead here.
	counter int
	isEntry bool
}

// step is an instruction. A branch out of its piece is to a target or, with none, stops the goroutine.
type step struct {
	instruction
	leaves bool
	target *piece
}

var errUnknownForm = errors.New("a function's jumps are not as Go's assembler wrote them")

// readFunction returns nil for a function that has no table.
func readFunction(body []byte) (*function, error) {
	in := bytes.NewBuffer(body)
	kinds, err := binary.ReadUvarint(in)
	for ; err == nil && kinds > 0; kinds-- {
		_, err = binary.ReadUvarint(in)
		in.Next(1)
	}
	if err != nil {
		return nil, err
	}
	code, err := decode(in.Bytes())
	table := slices.IndexFunc(code, func(i instruction) bool { return i.op() == opBrTable })
	if err != nil || table < 0 {
		return nil, err
	}
	labels := code[table].labels()
	count := labels[len(labels)-1] + 1
	start := table - 1 - count
	if start < 1 || !isCounter(code[table-1], opLocalGet) || code[table+1].op() != opEnd ||
		slices.ContainsFunc(code[start:table-1], func(i instruction) bool { return i.op() != opBlock }) {
		return nil, errUnknownForm
	}
	f := &function{pieces: make([]*piece, 1+count), table: make([]*piece, len(labels))}
	for i := range f.pieces {
		f.pieces[i] = &piece{}
	}
	for counter, label := range slices.Backward(labels) {
		f.table[counter] = f.pieces[1+label]
		f.table[counter].counter = counter
	}
	hasLoop := code[start-1].op() == opLoop
	if hasLoop {
		start--
	}
	f.head = slices.Concat(body[:len(body)-in.Len()], slices.Concat(code[:start]...))
	rest, err := f.readPieces(code[table+2:], hasLoop)
	f.tail = slices.Concat(rest...)
	f.markEntries()
	return f, err
}

func isCounter(i instruction, op byte) bool { return i.op() == op && i.arg() == 0 }

// readPieces returns the code that follows the last piece.
func (f *function) readPieces(code []instruction, hasLoop bool) ([]instruction, error) {
	f.pieces[0].next = f.pieces[1]
	for n, p := range f.pieces[1:] {
		// This many blocks of later pieces lie around it.
		later := len(f.pieces) - 2 - n
		for depth := 0; len(code) > 0 && (depth > 0 || code[0].op() != opEnd); code = code[1:] {
			s := step{instruction: code[0]}
			switch s.op() {
			case opBlock, opLoop, opIf:
				depth++
			case opEnd:
				depth--
			case opBrTable:
				return nil, errUnknownForm
			case opBr, opBrIf:
				s.leaves = s.arg() >= depth
			}
			if s.leaves && s.arg() < depth+later {
				return nil, errUnknownForm
			}
			if last := len(p.steps) - 1; s.leaves && hasLoop && s.arg() == depth+later {
				if s.op() != opBr || last < 1 || p.steps[last-1].op() != opI32Const || !isCounter(p.steps[last].instruction, opLocalSet) {
					return nil, errUnknownForm
				}
				s.target, p.steps = f.table[min(p.steps[last-1].arg(), len(f.table)-1)], p.steps[:last-1]
			}
			if s.op() != opNop {
				p.steps = append(p.steps, s)
			}
		}
		if later > 0 {
			p.next = f.pieces[n+2]
		}
		if p.tidy(); len(code) == 0 {
			return nil, errUnknownForm
		}
		if later > 0 || hasLoop {
			code = code[1:]
		}
	}
	return code, nil
}

// tidy makes a last jump the piece's next, and an if that only jumps a br_if.
func (p *piece) tidy() {
	steps := p.steps[:0]
	for _, s := range p.steps {
		if n := len(steps); s.op() == opEnd && n > 1 && steps[n-2].op() == opIf && steps[n-1].target != nil && steps[n-1].op() == opBr {
			steps = append(steps[:n-2], step{instruction{opBrIf}, true, steps[n-1].target})
		} else {
			steps = append(steps, s)
		}
	}
	if p.steps = steps; len(steps) == 0 {
		return
	}
	switch last := steps[len(steps)-1]; {
	case last.op() == opBr && last.target != nil:
		p.steps, p.next = steps[:len(steps)-1], last.target
	case last.op() == opReturn, last.op() == opUnreachable:
		p.next = nil
	}
}

// markEntries finds where a goroutine can be resumed: at the start once its stack has grown, after a
// call, and at the call that runs deferred functions after a recovery, which starts its piece.
func (f *function) markEntries() {
	f.pieces[1].isEntry = true
	for n, p := range f.pieces[:len(f.pieces)-1] {
		if last := len(p.steps) - 1; last >= 0 && p.steps[last].leaves && p.steps[last].target == nil {
			f.pieces[n+1].isEntry = true
			p.isEntry = p.isEntry || len(p.steps) <= bareCall
		}
	}
}

// bareCall counts the instructions of a call that has no arguments.
const bareCall = 13

// successors lists where a piece can go on, its next last.
func (p *piece) successors() (all []*piece) {
	for _, s := range p.steps {
		if s.target != nil {
			all = append(all, s.target)
		}
	}
	if p.next != nil {
		all = append(all, p.next)
	}
	return all
}
