package source

import (
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode turns a file's bytes into clean text: UTF-8, or UTF-16 where a byte order mark says so.
func Decode(data []byte) (string, error) {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return Clean(string(decoded)), err
}
