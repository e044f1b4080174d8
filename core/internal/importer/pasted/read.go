// Package pasted undoes what happens to a tool's output on its way to ccplay: compression, another
// encoding, colour, the prefix that a CI system or a mail quote puts before each line, and wrapping.
package pasted

import (
	"bytes"
	"compress/gzip"
	"io"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

// Subject names a file at the start of a sentence. A paste has no name.
func Subject(name string) string {
	if name == "" {
		return "The text"
	}
	return prose.Code(name)
}

// Read returns a file's text as the tool printed it. limit bounds its size once unpacked.
func Read(name string, data []byte, limit int) (string, *source.Problem) {
	data, problem := unpack(name, data, limit)
	if problem != nil {
		return "", problem
	}
	text, err := source.Decode(data)
	if err != nil || strings.Contains(text[:min(len(text), 4096)], "\x00") {
		return "", &source.Problem{
			Message:    Subject(name) + " is not text: it holds NUL bytes or broken UTF-16.",
			Suggestion: "For a saved plan, use the output of `terraform show -json PLANFILE`. Otherwise save the file as UTF-8.",
		}
	}
	// A log has the output of many programs, and a stray byte of one should not cost the rest.
	if !isLog(text) {
		if problem := source.CheckUTF8(Subject(name), text); problem != nil {
			return "", problem
		}
	}
	return Strip(unwrap(text)), nil
}

func unpack(name string, data []byte, limit int) ([]byte, *source.Problem) {
	if bytes.HasPrefix(data, []byte("\x1f\x8b")) {
		r, err := gzip.NewReader(bytes.NewReader(data))
		if err == nil {
			data, err = io.ReadAll(io.LimitReader(r, int64(limit)+1))
		}
		if err != nil {
			return nil, &source.Problem{Message: Subject(name) + " is a gzip file that is damaged or cut short.", Suggestion: "Download it again, or give the unpacked text."}
		}
	}
	if len(data) > limit {
		return nil, scenario.TooLarge(Subject(name), limit)
	}
	return data, nil
}
