package schema

import (
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
)

// Equivalence is a way in which two different strings can mean the same. The framework calls it
// semantic equality, and on the legacy SDK it is a DiffSuppressFunc.
type Equivalence string

// The equivalences: the same JSON document, any letter case, and any white space at either end.
const (
	SameJSON Equivalence = "json"
	AnyCase  Equivalence = "case"
	Trimmed  Equivalence = "trim"
)

// Equivalences lists their names.
func Equivalences() []string { return []string{string(Trimmed), string(AnyCase), string(SameJSON)} }

// Holds reports whether two strings mean the same.
func (e Equivalence) Holds(a, b string) bool {
	switch e {
	case AnyCase:
		return strings.EqualFold(a, b)
	case Trimmed:
		return strings.TrimSpace(a) == strings.TrimSpace(b)
	case SameJSON:
		x, isJSON := jsonv.Decode(a)
		y, alsoJSON := jsonv.Decode(b)
		return isJSON && alsoJSON && jsonv.Equal(x, y)
	}
	return false
}
