package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
)

// The opcodes that are told apart.
const (
	opUnreachable  = 0x00
	opNop          = 0x01
	opBlock        = 0x02
	opLoop         = 0x03
	opIf           = 0x04
	opElse         = 0x05
	opEnd          = 0x0b
	opBr           = 0x0c
	opBrIf         = 0x0d
	opBrTable      = 0x0e
	opReturn       = 0x0f
	opCall         = 0x10
	opCallIndirect = 0x11
	opDrop         = 0x1a
	opSelect       = 0x1b
	opLocalGet     = 0x20
	opLocalSet     = 0x21
	opGlobalSet    = 0x24
	opFirstLoad    = 0x28
	opLastStore    = 0x3e
	opI32Const     = 0x41
	opI64Const     = 0x42
	opF32Const     = 0x43
	opF64Const     = 0x44
	opI32Eqz       = 0x45
	opI32Sub       = 0x6b
	opLastNumeric  = 0xc4
	opExtended     = 0xfc

	// noResult is the type of a block that leaves nothing.
	noResult = 0x40
)

// instruction is an opcode with its immediates, as encoded.
type instruction []byte

func (i instruction) op() byte { return i[0] }

// arg returns the first immediate, which must not be negative.
func (i instruction) arg() int {
	n, _ := binary.Uvarint(i[1:])
	return int(n)
}

// labels returns those of a br_table, the default last.
func (i instruction) labels() []int {
	labels, in := make([]int, i.arg()+1), bytes.NewBuffer(i[1:])
	_, _ = binary.ReadUvarint(in)
	for k := range labels {
		n, _ := binary.ReadUvarint(in)
		labels[k] = int(n)
	}
	return labels
}

// decode cuts code into instructions. It refuses one that Go is not known to write.
func decode(code []byte) ([]instruction, error) {
	var all []instruction
	for len(code) > 0 {
		size, numbers := 1, 0
		switch op := code[0]; {
		case op == opBrTable:
			numbers = instruction(code).arg() + 2
		case op == opCallIndirect, opFirstLoad <= op && op <= opLastStore:
			numbers = 2
		case opBlock <= op && op <= opIf, op == opBr, op == opBrIf, op == opCall, opLocalGet <= op && op <= opGlobalSet, opLastStore < op && op <= opI64Const:
			numbers = 1
		case op == opF32Const:
			size += 4
		case op == opF64Const:
			size += 8
		case op == opExtended && instruction(code).arg() < len(extendedNumbers):
			numbers = extendedNumbers[instruction(code).arg()]
		case op <= opNop, op == opElse, op == opEnd, op == opReturn, op == opDrop, op == opSelect, opI32Eqz <= op && op <= opLastNumeric:
		default:
			return nil, fmt.Errorf("the opcode %#x is new to this program", op)
		}
		for ; numbers > 0 && size < len(code); size++ {
			if code[size] < 0x80 {
				numbers--
			}
		}
		if numbers > 0 || size > len(code) {
			return nil, io.ErrUnexpectedEOF
		}
		all, code = append(all, code[:size]), code[size:]
	}
	return all, nil
}

// extendedNumbers counts what follows opExtended, by the first of those numbers: eight conversions, and
// four operations on memory.
var extendedNumbers = [...]int{1, 1, 1, 1, 1, 1, 1, 1, 3, 2, 3, 2}

func appendOp(code []byte, op byte, arg int) []byte {
	return binary.AppendUvarint(append(code, op), uint64(arg))
}

// appendConst writes an i32.const that is not negative. Its encoding is signed.
func appendConst(code []byte, n int) []byte {
	code = appendOp(code, opI32Const, n)
	if last := len(code) - 1; code[last]&0x40 != 0 {
		code[last] |= 0x80
		code = append(code, 0)
	}
	return code
}
