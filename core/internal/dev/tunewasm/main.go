// Command tunewasm rewrites, in place, modules that Go's linker wrote, so that they pack smaller and run
// faster. What they compute stays the same.
//
//	tunewasm FILE...
package main

import (
	"bytes"
	"encoding/binary"
	"io"
	"log"
	"os"
	"slices"
)

const (
	headerSize  = 8
	codeSection = 10
	dataSection = 11
)

func main() {
	for _, name := range os.Args[1:] {
		module, err := os.ReadFile(name)
		if err == nil {
			module, err = tune(module)
		}
		if err == nil {
			err = os.WriteFile(name, module, 0o600)
		}
		if err != nil {
			log.Fatalf("%s: %v", name, err)
		}
	}
}

func tune(module []byte) ([]byte, error) {
	in := bytes.NewBuffer(module)
	out := slices.Clone(in.Next(headerSize))
	for in.Len() > 0 {
		id := in.Next(1)[0]
		body, err := sized(in)
		switch {
		case err != nil:
		case id == codeSection:
			body, err = tuneFunctions(bytes.NewBuffer(body))
		case id == dataSection:
			body, err = joinSegments(bytes.NewBuffer(body))
		}
		if err != nil {
			return nil, err
		}
		out = appendSized(append(out, id), body)
	}
	return out, nil
}

func tuneFunctions(in *bytes.Buffer) ([]byte, error) {
	count, err := binary.ReadUvarint(in)
	if err != nil {
		return nil, err
	}
	out := binary.AppendUvarint(nil, count)
	for range count {
		body, err := sized(in)
		if err != nil {
			return nil, err
		}
		f, err := readFunction(body)
		if err != nil {
			return nil, err
		}
		if f != nil {
			body = f.write()
		}
		out = appendSized(out, body)
	}
	return out, nil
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
