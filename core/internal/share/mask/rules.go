package mask

import (
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/ccplay/ccplay/core/internal/aws/cfn"
	"github.com/ccplay/ccplay/core/internal/aws/service"
)

// rules are what a resource schema asks of the values at one place. A stand-in must pass those that
// its value passes, and break those that it breaks.
type rules struct {
	enum, patterns []string
	matchers       []func(string) bool
	// A value is on one side of each length and bound: below it, or at it or above.
	lengths, bounds []float64
	multiples       []float64
}

func rulesOf(nodes []cfn.Node) *rules {
	r := &rules{}
	for _, n := range nodes {
		r.enum = append(r.enum, cfn.Strings(n.Keys["enum"])...)
		if pattern := n.Text("pattern"); pattern != "" {
			r.addPattern(pattern)
		}
		add := func(to *[]float64, keyword string, step func(float64) float64) {
			if number, ok := n.Keys[keyword].(json.Number); ok {
				f, _ := number.Float64()
				*to = append(*to, step(f))
			}
		}
		same := func(f float64) float64 { return f }
		above := func(f float64) float64 { return math.Nextafter(f, math.Inf(1)) }
		add(&r.lengths, "minLength", same)
		add(&r.lengths, "maxLength", func(f float64) float64 { return f + 1 })
		add(&r.bounds, "minimum", same)
		add(&r.bounds, "exclusiveMaximum", same)
		add(&r.bounds, "maximum", above)
		add(&r.bounds, "exclusiveMinimum", above)
		add(&r.multiples, "multipleOf", same)
	}
	return r
}

func (r *rules) addPattern(pattern string) {
	if !slices.Contains(r.patterns, pattern) {
		r.patterns, r.matchers = append(r.patterns, pattern), append(r.matchers, service.Matcher(pattern))
	}
}

// demands are all the rules on one value, with how that value fares.
type demands struct {
	// passed are the patterns that it matches.
	passed []string
	checks []func(string) bool
	// A stand-in has from shortest to longest characters, and as a number is at least least.
	shortest, longest int
	least             float64
}

func demandsOn(v *value) demands {
	d := demands{shortest: 1, longest: math.MaxInt}
	alike := func(test func(string) bool) {
		want := test(v.text)
		d.checks = append(d.checks, func(text string) bool { return test(text) == want })
	}
	number := func(text string) float64 { f, _ := strconv.ParseFloat(text, 64); return f }
	for _, r := range v.rules {
		for i, matches := range r.matchers {
			if alike(matches); matches(v.text) {
				d.passed = append(d.passed, r.patterns[i])
			}
		}
		for _, length := range r.lengths {
			if float64(utf8.RuneCountInString(v.text)) >= length {
				d.shortest = max(d.shortest, int(length))
			} else {
				d.longest = min(d.longest, int(min(length, math.MaxInt32))-1)
			}
		}
		for _, bound := range r.bounds {
			if alike(func(text string) bool { return number(text) >= bound }); number(v.text) >= bound {
				d.least = max(d.least, bound)
			}
		}
		for _, step := range r.multiples {
			alike(func(text string) bool { return math.Mod(number(text), step) == 0 })
		}
	}
	return d
}

func (d demands) allow(text string) bool {
	length := utf8.RuneCountInString(text)
	return length >= d.shortest && length <= d.longest && !slices.ContainsFunc(d.checks, func(check func(string) bool) bool { return !check(text) })
}
