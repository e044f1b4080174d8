package sample

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ccplay/ccplay/core/internal/aws/cfn"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
)

// The made-up account and region of every ARN.
const (
	Account = "123456789012"
	Region  = "us-east-1"
)

// maxLength bounds a string that is made.
const maxLength = 4096

// series is the ways to write a scalar, of which those that fit come first once one is found.
type series struct {
	forms []form
	made  map[int]any
}

// form gives the nth value of one kind, or nil.
type form func(n int) any

// scalar returns the nth value, or the first where the schema has no room for so many.
func (m *Maker) scalar(p place, r reading, n int) any {
	words := []string{p.name()}
	for _, node := range r {
		words = append(words, node.Path.String())
	}
	key := strings.Join(words, " ")
	s := m.scalars[key]
	if s == nil {
		s = &series{forms: forms(p.name(), m.arnStem(p), r), made: map[int]any{}}
		m.scalars[key] = s
	}
	if v, ok := s.made[n]; ok {
		return v
	}
	s.made[n] = nil
	for i, f := range s.forms {
		if v := f(n); v != nil && m.fits(p.nodes, v) {
			s.forms[0], s.forms[i], s.made[n] = f, s.forms[0], v
			return v
		}
	}
	if n > 0 {
		s.made[n] = m.scalar(p, r, 0)
	}
	return s.made[n]
}

// arnStem starts an ARN: the resource's own where the service gives it, and otherwise anyone's.
func (m *Maker) arnStem(p place) string {
	service, thing := "example", "example"
	if s := m.service.Schema; s.ReadOnly.Covers(p.path) {
		_, rest, _ := strings.Cut(strings.ToLower(s.TypeName), "::")
		service, thing, _ = strings.Cut(rest, "::")
	}
	return strings.Join([]string{"arn:aws", service, Region, Account, thing}, ":")
}

func forms(name, arnStem string, r reading) []form {
	if constant := r.keyword("const"); constant != nil {
		return []form{func(int) any { return constant }}
	}
	if enum, _ := r.keyword("enum").([]any); len(enum) > 0 {
		var all []form
		for offset := range min(len(enum), maxElements) {
			all = append(all, func(n int) any { return enum[(n+offset)%len(enum)] })
		}
		return all
	}
	switch r.kind() {
	case "boolean":
		return []form{func(n int) any { return n%2 == 0 }}
	case "integer", "number":
		return numbers(r)
	}
	return texts(name, arnStem, r)
}

func numbers(r reading) []form {
	step := 1.0
	if multiple, ok := r.number("multipleOf"); ok && multiple > 0 {
		step = multiple
	}
	from := func(start, step float64) form {
		return func(n int) any {
			if f := start + float64(n)*step; math.Abs(f) < 1<<53 {
				return jsonv.Float(f)
			}
			return nil
		}
	}
	all := []form{from(step, step)}
	for _, keyword := range []string{"minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum"} {
		if bound, ok := r.number(keyword); ok {
			inward := 1.0
			if strings.HasSuffix(keyword, "aximum") {
				inward = -1
			}
			whole := math.Round(bound/step) * step
			all = append(all, from(whole, inward*step), from(whole+inward*step, inward*step), from(bound+inward/64, inward/64))
		}
	}
	return all
}

// word is a stem with the nth suffix: a to z, then numbers.
func word(stem string, n int) string { return stem + "-" + suffix(n) }

func suffix(n int) string {
	if n < 26 {
		return string(rune('a' + n))
	}
	return strconv.Itoa(n)
}

var firstDay = time.Date(2030, time.January, 1, 0, 0, 0, 0, time.UTC)

// texts lists first what a person would write, and then what the pattern dictates.
func texts(name, arnStem string, r reading) []form {
	least := r.count("minLength")
	if least > maxLength {
		return nil
	}
	stem := strings.ToLower(name)
	written := func(format string) form { return func(n int) any { return fmt.Sprintf(format, suffix(n)) } }
	day := func(layout string) form { return func(n int) any { return firstDay.AddDate(0, 0, n).Format(layout) } }
	var all []form
	switch format := r.text("format"); {
	case format == "date-time":
		all = append(all, day(time.RFC3339))
	case format == "date":
		all = append(all, day(time.DateOnly))
	case format == "email":
		all = append(all, written("%s@example.com"))
	case format == "ipv4":
		all = append(all, func(n int) any { return fmt.Sprintf("10.0.%d.%d", n/250, n%250+1) })
	case strings.HasPrefix(format, "uri"), strings.HasSuffix(stem, "url"):
		all = append(all, written("https://example.com/%s"))
	case strings.HasSuffix(stem, "rolearn"):
		all = append(all, written("arn:aws:iam::"+Account+":role/example-%s"))
	case strings.HasSuffix(stem, "arn"), strings.HasSuffix(stem, "arns"):
		all = append(all, written(arnStem+"/%s"))
	case slices.Contains(cfn.Strings(r.keyword("type")), "object"):
		all = append(all, written(`{"Name":"value-%s"}`))
	}
	padded := func(join string) form {
		return func(n int) any {
			return stem + strings.Repeat("x", max(0, least-len(stem+join+suffix(n)))) + join + suffix(n)
		}
	}
	all = append(all, padded("-"), padded("_"), padded(""))
	all = append(all, matches(r.text("pattern"), least)...)
	return append(all, day(time.DateOnly), written("Example-1%s!"), func(n int) any { return strings.Repeat(suffix(n), max(1, least)) })
}
