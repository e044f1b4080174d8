package anyprovider

import (
	"encoding/json"
	"math/big"
	"regexp"
	"strconv"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
)

// unknown stands in a JSON value for what is known only after apply.
type unknown struct{}

// literal is a value that Terraform printed in Go's syntax, as JSON and the type that it showed.
type literal struct {
	value any
	shape *shape
}

// scanner reads a sentence from left to right. Once it has failed, everything it reads is empty.
type scanner struct {
	rest   string
	failed bool
	depth  int
}

// take consumes words if they come next. Spaces before them make no difference.
func (s *scanner) take(words string) bool {
	rest, ok := strings.CutPrefix(strings.TrimLeft(s.rest, " "), words)
	if ok && !s.failed {
		s.rest = rest
	}
	return ok && !s.failed
}

func (s *scanner) need(words string) { s.failed = !s.take(words) }

// match consumes what a pattern that starts with ^ matches next, or fails.
func (s *scanner) match(pattern *regexp.Regexp) string {
	s.rest = strings.TrimLeft(s.rest, " ")
	found := pattern.FindString(s.rest)
	s.failed = s.failed || found == ""
	s.rest = s.rest[len(found):]
	return found
}

var (
	word    = regexp.MustCompile(`^[\w-]+`)
	count   = regexp.MustCompile(`^\d{1,9}`)
	number  = regexp.MustCompile(`^-?\d{1,200}(\.\d{1,200})?(e[+-]?\d{1,2})?`)
	quoted  = regexp.MustCompile(`^"(?:[^"\\]|\\.)*"`)
	methods = regexp.MustCompile(`^(?:\.\w+\((?:"(?:[^"\\]|\\.)*"|[^()"]|\([^()]*\))*\))*`)
)

func (s *scanner) text() string {
	text, err := strconv.Unquote(s.match(quoted))
	s.failed = s.failed || err != nil
	return text
}

func (s *scanner) count() int {
	n, _ := strconv.Atoi(s.match(count))
	s.failed = s.failed || n > mostElements
	return n
}

// mostElements bounds the counts and indexes in a sentence, since that many elements are made up.
const mostElements = 1000

// items reads what stands between braces, with commas between.
func (s *scanner) items(item func()) {
	for s.need("{"); !s.failed && !s.take("}"); s.take(",") {
		item()
	}
}

func (s *scanner) enter() (leave func()) {
	s.depth++
	s.failed = s.failed || s.depth > jsonv.MaxDepth/4
	return func() { s.depth-- }
}

func (s *scanner) literal() literal {
	defer s.enter()()
	if s.take("null") {
		return literal{shape: &shape{}}
	}
	if s.need("cty."); s.failed {
		return literal{shape: &shape{}}
	}
	l := s.call(s.match(word))
	s.rest = s.rest[len(methods.FindString(s.rest)):] // Refinements and marks say nothing of the value.
	return l
}

func (s *scanner) call(name string) (l literal) {
	switch name {
	case "True", "False":
		return literal{name == "True", &shape{kind: boolKind}}
	case "DynamicVal":
		return literal{unknown{}, &shape{kind: dynamicKind, computed: true}}
	case "EmptyObjectVal":
		return literal{map[string]any{}, &shape{kind: objectKind}}
	case "EmptyTupleVal":
		return literal{[]any{}, &shape{kind: dynamicKind}}
	}
	s.need("(")
	defer s.need(")")
	collection := kind(strings.ToLower(strings.TrimSuffix(strings.TrimSuffix(name, "Empty"), "Val")))
	switch name {
	case "StringVal":
		return literal{s.text(), &shape{kind: stringKind}}
	case "NumberIntVal", "NumberFloatVal", "MustParseNumberVal":
		return literal{s.number(name == "NumberFloatVal"), &shape{kind: numberKind}}
	case "NullVal":
		return literal{nil, s.typeName()}
	case "UnknownVal":
		l = literal{unknown{}, s.typeName()}
		l.shape.computed = true
	case "ListValEmpty", "SetValEmpty":
		return literal{[]any{}, &shape{kind: collection, element: s.typeName()}}
	case "MapValEmpty":
		return literal{map[string]any{}, &shape{kind: mapKind, element: s.typeName()}}
	case "ListVal", "SetVal", "TupleVal":
		return s.sequence(collection)
	case "MapVal", "ObjectVal":
		return s.mapping(collection)
	default:
		l.shape, s.failed = &shape{}, true
	}
	return l
}

// number spells a float64 out in full. Its short form would be read back as another number.
func (s *scanner) number(isFloat bool) json.Number {
	const precision = 512 // That of Terraform's numbers.
	s.take(`"`)
	text := s.match(number)
	s.take(`"`)
	n, _, err := big.ParseFloat(text, 10, precision, big.ToNearestEven)
	if err != nil {
		return "0"
	}
	if isFloat {
		nearest, _ := n.Float64()
		n.SetFloat64(nearest)
	}
	return json.Number(n.Text('f', -1))
}

func (s *scanner) sequence(k kind) literal {
	elements, whole := []any{}, &shape{kind: k, element: &shape{}}
	s.need("[]cty.Value")
	s.items(func() {
		element := s.literal()
		elements = append(elements, element.value)
		whole.element.merge(element.shape)
	})
	if k == "tuple" {
		whole = &shape{kind: dynamicKind}
	}
	return literal{elements, whole}
}

func (s *scanner) mapping(k kind) literal {
	members, whole := map[string]any{}, &shape{kind: k}
	s.need("map[string]cty.Value")
	s.items(func() {
		name := s.text()
		s.need(":")
		member := s.literal()
		members[name] = member.value
		if elements, ok := member.value.([]any); ok && len(elements) == 0 && k == objectKind {
			body, _ := member.shape.nested()
			member.shape.emptyInside = body != nil
		}
		whole.child(name).merge(member.shape)
	})
	return literal{members, whole}
}

func (s *scanner) typeName() *shape {
	defer s.enter()()
	if s.need("cty."); s.failed {
		return &shape{}
	}
	t := &shape{kind: kind(strings.ToLower(s.match(word)))}
	switch t.kind {
	case stringKind, numberKind, boolKind:
		return t
	case "emptyobject":
		return &shape{kind: objectKind}
	case "dynamicpseudotype", "emptytuple":
		return &shape{kind: dynamicKind}
	}
	s.need("(")
	defer s.need(")")
	switch t.kind {
	case listKind, setKind, mapKind:
		t.element = s.typeName()
	case objectKind:
		s.need("map[string]cty.Type")
		s.items(func() {
			name := s.text()
			s.need(":")
			t.child(name).merge(s.typeName())
		})
	default:
		s.need("[]cty.Type")
		s.items(func() { s.typeName() })
		t.kind = dynamicKind
	}
	return t
}
