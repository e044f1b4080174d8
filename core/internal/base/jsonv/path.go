package jsonv

import (
	"slices"
	"strconv"
	"strings"
)

// Path is the decoded segments of a JSON pointer.
type Path []string

var (
	escaper   = strings.NewReplacer("~", "~0", "/", "~1")
	unescaper = strings.NewReplacer("~1", "/", "~0", "~")
)

// ParsePath decodes an RFC 6901 pointer.
func ParsePath(pointer string) Path {
	if pointer == "" {
		return nil
	}
	path := strings.Split(strings.TrimPrefix(pointer, "/"), "/")
	for i, segment := range path {
		if strings.Contains(segment, "~") {
			path[i] = unescaper.Replace(segment)
		}
	}
	return path
}

// String encodes the path as an RFC 6901 pointer.
func (p Path) String() string {
	var b strings.Builder
	b.Grow(16 * len(p))
	for _, segment := range p {
		if b.WriteByte('/'); strings.ContainsAny(segment, "~/") {
			segment = escaper.Replace(segment)
		}
		b.WriteString(segment)
	}
	return b.String()
}

// Child returns a new path, one segment longer.
func (p Path) Child(segment string) Path { return append(slices.Clip(p), segment) }

// HasPrefix reports whether p is prefix or lies under it.
func (p Path) HasPrefix(prefix Path) bool {
	return len(p) >= len(prefix) && slices.Equal(p[:len(prefix)], prefix)
}

// Get returns the value at path.
func Get(v any, path Path) (any, bool) {
	for _, segment := range path {
		switch parent := v.(type) {
		case map[string]any:
			member, ok := parent[segment]
			if !ok {
				return nil, false
			}
			v = member
		case []any:
			i, err := strconv.Atoi(segment)
			if err != nil || i < 0 || i >= len(parent) {
				return nil, false
			}
			v = parent[i]
		default:
			return nil, false
		}
	}
	return v, true
}

// Indexes returns the path with each segment that is a number replaced.
func (p Path) Indexes(with string) Path {
	replaced := slices.Clone(p)
	for i, segment := range p {
		if _, err := strconv.Atoi(segment); err == nil {
			replaced[i] = with
		}
	}
	return replaced
}
