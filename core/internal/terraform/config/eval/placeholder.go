package eval

import (
	"fmt"
	"hash/crc32"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/values"
)

// A placeholder is a string: an expression between these brackets. So it passes through templates,
// collections and jsonencode like any other value. A string that is one placeholder and nothing
// else stands for a value of any type, and takes its shape where it is used.
const (
	opening = "⟨"
	closing = "⟩"

	maxExprLength = 120
)

// Placeholder returns the placeholder for an expression. It can stand inside a JSON string as it is.
func Placeholder(expr string) cty.Value {
	plain := strings.Map(func(r rune) rune {
		switch {
		case r == '"':
			return '\''
		case r == '\\':
			return '/'
		case r < ' ':
			return ' '
		case r == '⟨' || r == '⟩':
			return -1
		}
		return r
	}, expr)
	if len(plain) > maxExprLength {
		plain = fmt.Sprintf("%s… #%08x", strings.ToValidUTF8(plain[:maxExprLength/2], ""), crc32.ChecksumIEEE([]byte(expr)))
	}
	return cty.StringVal(opening + plain + closing)
}

// Cut splits text around its first placeholder, whose expression it returns.
func Cut(text string) (before, expr, after string, found bool) {
	before, rest, _ := strings.Cut(text, opening)
	if expr, after, found = strings.Cut(rest, closing); !found {
		return text, "", "", false
	}
	return before, expr, after, true
}

// Holds reports whether text has a placeholder in it.
func Holds(text string) bool {
	_, _, _, found := Cut(text)
	return found
}

// Whole returns the expression that v stands for, if v is one placeholder and nothing else.
func Whole(v cty.Value) (string, bool) {
	if !isString(v) || !strings.HasPrefix(v.AsString(), opening) || len(v.AsString()) > 2*maxExprLength {
		return "", false
	}
	_, expr, after, found := Cut(v.AsString())
	return expr, found && after == ""
}

func isWhole(v cty.Value) bool {
	_, whole := Whole(v)
	return whole
}

// holdsPlaceholder reports whether v is a string with a placeholder in it.
func holdsPlaceholder(v cty.Value) bool { return isString(v) && Holds(v.AsString()) }

// Open reports whether a map or object may have more members than it shows, because one of its keys
// is a placeholder. It returns that key's expression.
func Open(mapping cty.Value) (string, bool) {
	for key := range mapping.Elements() {
		if expr, ok := Whole(key); ok {
			return strings.TrimSuffix(expr, keySuffix), true
		}
	}
	return "", false
}

const keySuffix = " key"

// Entry returns the one key and value that the collection expr is taken to have.
func Entry(expr string) (key, value cty.Value) {
	return Placeholder(expr + keySuffix), Placeholder(expr + "[*]")
}

// Number returns the number that stands for expr.
func Number(expr string) cty.Value {
	return cty.NumberIntVal(9_000_000 + int64(crc32.ChecksumIEEE([]byte(expr))%1_000_000))
}

// describe writes a weighed operand inside a placeholder's expression. Operands are written by
// value, so that a placeholder changes just when its inputs do.
func describe(operands ...cty.Value) string {
	parts := make([]string, len(operands))
	for i, v := range operands {
		switch expr, whole := Whole(v); {
		case whole:
			parts[i] = expr
		case !values.Present(v):
			parts[i] = "null"
		case v.Type() == cty.String:
			parts[i] = "'" + v.AsString() + "'"
		case v.Type().IsPrimitiveType():
			parts[i] = Text(v)
		case isMapping(v):
			var members []string
			for key, member := range v.Elements() {
				members = append(members, key.AsString()+" = "+describe(member))
			}
			parts[i] = "{" + strings.Join(members, ", ") + "}"
		default:
			parts[i] = "[" + describe(v.AsValueSlice()...) + "]"
		}
	}
	return strings.Join(parts, ", ")
}
