package service

import (
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/jsonpatch"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/memo"
)

// Patch is a patch as the service has read it, ready for any number of models. It is not safe for
// concurrent use.
type Patch struct {
	Operations []jsonpatch.Operation
	read       []operation
	// sent holds what came of the last few updates with it.
	sent memo.Recent[target, checked]
}

type operation struct {
	name       string
	path, from pointer
	payload
}

// payload is an operation's value, and what the patch library has made of that operation so far,
// which is the same at any path.
type payload struct {
	value   any
	earlier map[window]edited
}

// Patches remembers the patches that were read. A nil one remembers nothing.
type Patches struct {
	recent   memo.Recent[operationList, *Patch]
	payloads map[[2]string]payload
}

type operationList []jsonpatch.Operation

func (l operationList) Same(other operationList) bool {
	return slices.EqualFunc(l, other, jsonpatch.Operation.Equal)
}

// NewPatch reads the operations' paths and values.
func NewPatch(operations []jsonpatch.Operation) *Patch { return new(Patches).Read(operations) }

// Read is NewPatch, unless the same operations have been read before.
func (ps *Patches) Read(operations []jsonpatch.Operation) *Patch {
	if ps == nil {
		return NewPatch(operations)
	}
	return ps.recent.Get(operations, func() *Patch {
		p := &Patch{Operations: operations, read: make([]operation, len(operations))}
		for i, op := range operations {
			name := strings.ToLower(op.Op)
			p.read[i] = operation{name: name, path: readPointer(op.Path), payload: ps.payload(name, string(op.Value))}
			if op.From != nil {
				p.read[i].from = readPointer(*op.From)
			}
		}
		return p
	})
}

func (ps *Patches) payload(name, text string) payload {
	if ps.payloads == nil {
		ps.payloads = map[[2]string]payload{}
	}
	p, known := ps.payloads[[2]string{name, text}]
	if !known {
		p.value, _ = jsonv.Decode(text)
		p.earlier = map[window]edited{}
		ps.payloads[[2]string{name, text}] = p
	}
	return p
}

type target struct {
	service *Service
	live    map[string]any
}

func (t target) Same(other target) bool {
	return t.service == other.service && jsonv.Equal(t.live, other.live)
}

type checked struct {
	applied    *Applied
	violations []Violation
}

// send applies the patch to a live model, and returns the rules that it breaks.
func (p *Patch) send(s *Service, live map[string]any) (*Applied, []Violation) {
	c := p.sent.Get(target{s, live}, func() checked {
		applied := p.Apply(live, nil)
		return checked{applied, s.CheckUpdate(live, p, applied)}
	})
	return c.applied, slices.Clone(c.violations)
}
