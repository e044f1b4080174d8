package jsonv

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/source"
)

// MaxDepth bounds the nesting of a document. A stack overflow cannot be recovered from in wasm.
const MaxDepth = 100

// maxNumber bounds a number's length and its exponent, since spelling out 1e100000000 never ends.
const maxNumber = 400

// Parse reads a document that is within the limits, or says where it goes wrong.
func Parse(text *source.Text) (any, *source.Problem) {
	if problem := Check(text); problem != nil {
		return nil, problem
	}
	decoder := json.NewDecoder(strings.NewReader(text.Body))
	decoder.UseNumber()
	var v any
	err := decoder.Decode(&v)
	var syntax *json.SyntaxError
	at, reason := len(text.Body), "the text ends too early"
	switch rest := strings.TrimLeft(text.Body[decoder.InputOffset():], " \t\r\n"); {
	case err == nil && rest == "":
		return v, nil
	case err == nil:
		at, reason = len(text.Body)-len(rest)+1, "more text follows the document"
	case errors.As(err, &syntax):
		at, reason = int(syntax.Offset), syntax.Error()
	}
	if odd := text.Lookalike(at - 1); odd != nil {
		return nil, odd
	}
	return nil, text.Problem(at-1, at, fmt.Sprintf("%s is not valid JSON: %s.", text.Name(), reason),
		"Look for a missing quote or bracket, a trailing comma, a comment or a Markdown fence.")
}

// Decode is Parse for text that is no input of its own, such as JSON inside a string.
func Decode(text string) (any, bool) {
	v, problem := Parse(source.New("", text))
	return v, problem == nil
}

// Check refuses text that nests too deeply or holds an enormous number, without parsing it.
func Check(text *source.Text) *source.Problem {
	body, depth := text.Body, 0
	for i := 0; i < len(body); i++ {
		switch c := body[i]; {
		case c == '"':
			i = endOfString(body, i) - 1
		case c == '[' || c == '{':
			if depth++; depth > MaxDepth {
				return text.Problem(i, i+1, fmt.Sprintf("`%s` nests deeper than the limit of %d levels.", text.Input, MaxDepth),
					"Keep only the part that shows the fault.")
			}
		case c == ']' || c == '}':
			depth--
		case c >= '0' && c <= '9':
			end := endOfScalar(body, i)
			if isEnormous(body[i:end]) {
				return text.Problem(i, end, fmt.Sprintf("`%s` holds a number past the limit of %d digits.", text.Input, maxNumber),
					"Write it as a string.")
			}
			i = end - 1
		}
	}
	return nil
}

func isEnormous(number string) bool {
	at := strings.IndexAny(number, "eE")
	if at < 0 {
		return len(number) > maxNumber
	}
	exponent, err := strconv.Atoi(number[at+1:])
	return len(number) > maxNumber || errors.Is(err, strconv.ErrRange) || max(exponent, -exponent) > maxNumber
}

// endOfString returns the offset after the string that starts at i.
func endOfString(body string, i int) int {
	for i++; i < len(body); i++ {
		switch body[i] {
		case '\\':
			i++
		case '"':
			return i + 1
		}
	}
	return len(body)
}

func endOfScalar(body string, i int) int {
	if n := strings.IndexAny(body[i:], ",]} \t\r\n\"[{"); n >= 0 {
		return i + n
	}
	return len(body)
}
