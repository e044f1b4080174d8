// Command onesegment joins the data segments of wasm modules, in place.
//
//	onesegment FILE...
//
// Go's linker cuts the data into 100,000 segments to leave out runs of zeros. Their offsets pack far
// worse than the zeros would, and add about a twentieth to the download.
package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"log"
	"os"
	"slices"
)

const (
	headerSize  = 8
	dataSection = 11
)

// An active segment of memory 0 starts with these bytes and its offset, and then has endOfOffset.
const startOfSegment, endOfOffset = "\x00\x41", "\x0b"

func main() {
	for _, name := range os.Args[1:] {
		module, err := os.ReadFile(name)
		if err == nil {
			module, err = join(module)
		}
		if err == nil {
			err = os.WriteFile(name, module, 0o600)
		}
		if err != nil {
			log.Fatalf("%s: %v", name, err)
		}
	}
}

func join(module []byte) ([]byte, error) {
	in := bytes.NewBuffer(module)
	out := slices.Clone(in.Next(headerSize))
	for in.Len() > 0 {
		id := in.Next(1)[0]
		body, err := sized(in)
		if err == nil && id == dataSection {
			body, err = joinSegments(bytes.NewBuffer(body))
		}
		if err != nil {
			return nil, err
		}
		out = appendSized(append(out, id), body)
	}
	return out, nil
}

// joinSegments gives one segment that starts at address 0.
func joinSegments(in *bytes.Buffer) ([]byte, error) {
	count, err := binary.ReadUvarint(in)
	if err != nil {
		return nil, err
	}
	var memory []byte
	for range count {
		start := string(in.Next(len(startOfSegment)))
		offset, err := binary.ReadUvarint(in)
		if err != nil || start != startOfSegment || string(in.Next(1)) != endOfOffset {
			return nil, errors.New("the data segments are not as Go's linker wrote them")
		}
		data, err := sized(in)
		if err != nil {
			return nil, err
		}
		memory = append(memory, make([]byte, max(0, int(offset)+len(data)-len(memory)))...)
		copy(memory[offset:], data)
	}
	return appendSized([]byte("\x01"+startOfSegment+"\x00"+endOfOffset), memory), nil
}

func sized(in *bytes.Buffer) ([]byte, error) {
	size, err := binary.ReadUvarint(in)
	if err != nil || size > uint64(in.Len()) {
		return nil, io.ErrUnexpectedEOF
	}
	return in.Next(int(size)), nil
}

func appendSized(to, data []byte) []byte {
	return append(binary.AppendUvarint(to, uint64(len(data))), data...)
}
