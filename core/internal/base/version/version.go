// Package version reads and compares the version numbers of releases.
package version

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var pattern = regexp.MustCompile(`^v?(\d{1,4})\.(\d{1,4})(?:\.(\d{1,4}))?$`)

// Parse returns a version such as v1.18 as 1.18.0, or "" if the text is none.
func Parse(text string) string {
	if !pattern.MatchString(text) {
		return ""
	}
	n := numbers(strings.TrimPrefix(text, "v"))
	return fmt.Sprintf("%d.%d.%d", n[0], n[1], n[2])
}

// Compare orders two versions that Parse has given. A name, such as a branch's, comes after them all.
func Compare(a, b string) int {
	x, y := numbers(a), numbers(b)
	return slices.Compare(x[:], y[:])
}

func numbers(text string) (n [3]int) {
	for i := 0; i < len(n) && text != ""; i++ {
		var part string
		var err error
		part, text, _ = strings.Cut(text, ".")
		if n[i], err = strconv.Atoi(part); err != nil {
			n[i] = math.MaxInt32
		}
	}
	return n
}
