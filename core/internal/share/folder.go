package share

import (
	"cmp"
	"encoding/binary"
	"hash/crc32"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/page/protocol"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/scenario/example"
)

// Folder zips s as an example that expects the outcome of r, which should be a full run. It pins
// the release, so that the example keeps its meaning when a newer one is modelled.
func Folder(s scenario.Scenario, r *report.Report) (*protocol.Archive, error) {
	if len(r.Problems) > 0 {
		return nil, &source.Problem{Message: "The scenario must run before it can be an example.", Suggestion: r.Problems[0].Message, Range: r.Problems[0].Range}
	}
	if r.Release != nil {
		s.Release = cmp.Or(s.Release, r.Release.Version)
	}
	meta := example.Meta{
		Title: r.Verdict.Headline, Summary: cmp.Or(r.Verdict.Detail, r.Verdict.Headline), Group: "Reported", Expect: example.Outcome(r),
	}
	outcome := string(r.Verdict.Status)
	if len(r.Findings) > 0 {
		meta.Title, outcome = r.Findings[0].Title, r.Findings[0].Code
	}
	words := strings.FieldsFunc(strings.ToLower(strings.TrimPrefix(r.ResourceType, "awscc_")+" "+outcome), func(r rune) bool {
		return (r < '0' || r > '9') && (r < 'a' || r > 'z')
	})
	name := strings.Join(words, "-")
	name = name[:min(len(name), 100)]
	return &protocol.Archive{Name: name + ".zip", Data: zipFolder(name, example.Files(example.Example{Scenario: s, Meta: meta}))}, nil
}

// zipFolder stores files in a zip archive, uncompressed and dated 1980-01-01 so that the bytes
// repeat. archive/zip would add 47 kB to the page's download.
func zipFolder(folder string, files map[string][]byte) []byte {
	const version, firstDay = 20, 1<<5 | 1
	var entries, directory []byte
	for _, name := range jsonv.Keys(files) {
		path, data := folder+"/"+name, files[name]
		// Version needed, flags, method, time, date; checksum and sizes; lengths of name and extra field.
		header := put16(nil, version, 0, 0, 0, firstDay)
		header = put32(header, int(crc32.ChecksumIEEE(data)), len(data), len(data))
		header = put16(header, len(path), 0)

		directory = append(put16(append(directory, "PK\x01\x02"...), version), header...)
		// Comment length, disk, internal and external attributes, and where the entry starts.
		directory = append(put32(put16(directory, 0, 0, 0), 0, len(entries)), path...)
		entries = append(append(append(append(entries, "PK\x03\x04"...), header...), path...), data...)
	}
	end := put16([]byte("PK\x05\x06"), 0, 0, len(files), len(files))
	end = put16(put32(end, len(directory), len(entries)), 0)
	return append(append(entries, directory...), end...)
}

func put16(b []byte, numbers ...int) []byte {
	for _, n := range numbers {
		b = binary.LittleEndian.AppendUint16(b, uint16(n))
	}
	return b
}

func put32(b []byte, numbers ...int) []byte {
	for _, n := range numbers {
		b = binary.LittleEndian.AppendUint32(b, uint32(n))
	}
	return b
}
