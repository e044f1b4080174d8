package eval

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/values"
)

// While it is evaluated, a placeholder is a string: an expression between two characters that Unicode
// keeps out of text. So it passes through templates, collections and jsonencode like any other value.
// A string that is one placeholder and nothing else stands for a value of any type, and takes its
// shape where it is used. What leaves the evaluator has angle brackets, which mean nothing by themselves.
const (
	opening = "\ufdd0"
	closing = "\ufdd1"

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
		case strings.ContainsRune(opening+closing+"⟨⟩", r):
			return -1
		}
		return r
	}, expr)
	if len(plain) > maxExprLength {
		plain = fmt.Sprintf("%s… #%08x", strings.ToValidUTF8(plain[:maxExprLength/2], ""), crc32.ChecksumIEEE([]byte(expr)))
	}
	return cty.StringVal(opening + plain + closing)
}

var brackets = strings.NewReplacer(opening, "⟨", closing, "⟩")

// Shown writes the placeholders in a text for people.
func Shown(text string) string { return brackets.Replace(text) }

// Unknown returns the value that is given for an expression, or else its placeholder. One that is
// worked out from operands stands for whatever those do.
func (e *Evaluator) Unknown(expr string, operands ...cty.Value) cty.Value {
	v := Placeholder(expr)
	name, _ := Whole(v)
	if given, ok := e.names.Given(name); ok {
		return given
	}
	if origins := e.Origins(operands...); origins != nil {
		e.origins[name] = origins
	}
	return v
}

// member is Unknown for a part of what another placeholder stands for.
func (e *Evaluator) member(expr, step string) cty.Value {
	if e.origins[expr] == nil {
		return e.Unknown(expr + step)
	}
	return e.Unknown(expr+step, Placeholder(expr))
}

// mostOrigins bounds what one placeholder is traced back to.
const mostOrigins = 8

// Origins lists the expressions that would have to be given for weighed values to have no placeholder.
func (e *Evaluator) Origins(operands ...cty.Value) (origins []string) {
	note := func(text string) {
		for _, expr, rest, found := Cut(text); found; _, expr, rest, found = Cut(rest) {
			if e.origins[expr] == nil {
				expr, _, _ = strings.Cut(strings.TrimSuffix(expr, keySuffix), "[*]")
			}
			from := e.origins[expr]
			if from == nil {
				from = []string{expr}
			}
			for _, origin := range from {
				if len(origins) < mostOrigins && !slices.Contains(origins, origin) {
					origins = append(origins, origin)
				}
			}
		}
	}
	for _, v := range operands {
		if isString(v) {
			note(v.AsString())
		}
		values.Each(v, func(step cty.PathStep, child cty.Value) {
			if isMapping(v) {
				note(values.Name(step))
			}
			for _, origin := range e.Origins(child) {
				note(opening + origin + closing)
			}
		})
	}
	return origins
}

// Guess is something assumed of a placeholder in order to go on.
type Guess struct {
	Expr, Text string
	Range      hcl.Range
}

// Assume notes that v, which holds a placeholder, is taken to be as the text says.
func (e *Evaluator) Assume(v cty.Value, text string, at hcl.Range) {
	for _, expr := range e.Origins(v) {
		if !slices.ContainsFunc(e.Guesses, func(g Guess) bool { return g.Expr == expr }) && len(e.Guesses) < mostGuesses {
			e.Guesses = append(e.Guesses, Guess{expr, text, at})
		}
	}
}

const mostGuesses = 50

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

// Bool returns the bool that stands for expr: true, unless expr is a negation.
func Bool(expr string) cty.Value {
	return cty.BoolVal((len(expr)-len(strings.TrimLeft(expr, "!")))%2 == 0)
}
