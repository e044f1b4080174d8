package service

import (
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
)

// Departure is a way in which the service's reading of an operation departs from RFC 6902 or 6901.
type Departure int

// The departures.
const (
	NoDeparture Departure = iota
	NameCaseIgnored
	QuotesDropped
	EscapeDecodedTwice
	BadEscapeKept
	BareName
	FirstSegmentSkipped
	EmptyPathIsMember
	LooseIndex
	MissingRemoveIgnored
	MissingSourceIsNull
	MovedIntoItself
)

// pointer is a path as the service reads it.
type pointer struct {
	segments jsonv.Path
	// printed is how the service's errors show it.
	printed   string
	departure Departure
}

func readPointer(text string) pointer {
	var p pointer
	switch {
	case strings.Contains(text, `"`):
		p.departure = QuotesDropped
	case strings.Contains(text, "~01"):
		p.departure = EscapeDecodedTwice
	case strings.Count(text, "~") > strings.Count(text, "~0")+strings.Count(text, "~1"):
		p.departure = BadEscapeKept
	}
	parts := strings.Split(strings.ReplaceAll(text, `"`, ""), "/")
	for i, part := range parts {
		parts[i] = strings.ReplaceAll(strings.ReplaceAll(part, "~0", "~"), "~1", "/")
	}
	p.segments, p.printed = parts[1:], "/"+strings.Join(parts, "/")
	switch {
	case parts[0] == "":
	case len(parts) == 1:
		p.segments, p.departure = parts, BareName
	default:
		p.departure = FirstSegmentSkipped
	}
	return p
}

// Addressable reports whether the service reads a member's name back from a pointer as it was written.
func Addressable(name string) bool { return readPointer(jsonv.Path{name}.String()).segments[0] == name }
