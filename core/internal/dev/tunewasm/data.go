package main

import (
	"bytes"
	"encoding/binary"
	"errors"
)

// An active segment of memory 0 starts with these bytes and its offset, and then has endOfOffset.
const startOfSegment, endOfOffset = "\x00\x41", "\x0b"

// joinSegments gives one data segment that starts at address 0. The linker cuts the data into 100,000 to
// leave out runs of zeros. Their offsets pack far worse than the zeros would, and add about a twentieth
// to the download.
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
