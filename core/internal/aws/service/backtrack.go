package service

import (
	"math"
	"strconv"
	"strings"
)

// maxBacktracking is the most steps that one match may be able to take. The bound is worked out
// beforehand, because regexp2's timeout relies on a goroutine that wasm never gets to run during a
// match, and because a timeout would make the same input give different reports.
const maxBacktracking = 2e6

// cost bounds the work on part of a pattern: how many ways it can match, and the steps to try all.
type cost struct{ ways, steps float64 }

// costReader walks a pattern that is known to compile.
type costReader struct {
	rest   string
	length float64
}

// worstCase bounds the steps that a backtracking search for a pattern takes in text of a length.
func worstCase(pattern string, length int) float64 {
	r := costReader{rest: pattern, length: float64(length)}
	c, alternatives := r.alternatives()
	if anchored := strings.HasPrefix(pattern, "^") || strings.HasPrefix(pattern, `\A`); anchored && alternatives == 1 {
		return c.steps
	}
	return c.steps * (r.length + 1)
}

func (r *costReader) alternatives() (total cost, n int) {
	for n = 1; ; n++ {
		sequence := cost{ways: 1}
		for r.rest != "" && r.rest[0] != '|' && r.rest[0] != ')' {
			c := r.repeated(r.atom())
			sequence = cost{sequence.ways * c.ways, sequence.steps + sequence.ways*c.steps}
		}
		total = cost{total.ways + sequence.ways, total.steps + sequence.steps + 1}
		if !r.skip("|") {
			return total, n
		}
	}
}

func (r *costReader) skip(prefix string) (found bool) {
	r.rest, found = strings.CutPrefix(r.rest, prefix)
	return found
}

func (r *costReader) atom() cost {
	switch {
	case r.skip("("):
		looks := r.skip("?=") || r.skip("?!") || r.skip("?<=") || r.skip("?<!")
		r.skip("?")
		c, _ := r.alternatives()
		if r.skip(")"); looks {
			c.ways = 1
		}
		return c
	case r.skip("["):
		for r.rest != "" && !r.skip("]") {
			if r.skip("[:") {
				_, r.rest, _ = strings.Cut(r.rest, ":]")
			} else {
				r.character()
			}
		}
	default:
		r.character()
	}
	return cost{1, 1}
}

func (r *costReader) character() {
	if r.skip(`\x{`) || r.skip(`\p{`) || r.skip(`\P{`) {
		_, r.rest, _ = strings.Cut(r.rest, "}")
		return
	}
	r.skip(`\`)
	r.rest = r.rest[min(1, len(r.rest)):]
}

func (r *costReader) repeated(c cost) cost {
	least, most, ok := r.quantifier()
	if !ok {
		return c
	}
	r.skip("?")
	most = max(least, min(most, r.length))
	if c.ways == 1 {
		return cost{most - least + 1, (most + 1) * c.steps}
	}
	ways := 2 * math.Pow(c.ways, most)
	return cost{ways, ways * c.steps}
}

func (r *costReader) quantifier() (least, most float64, ok bool) {
	switch {
	case r.skip("*"):
		return 0, math.Inf(1), true
	case r.skip("+"):
		return 1, math.Inf(1), true
	case r.skip("?"):
		return 0, 1, true
	case !strings.HasPrefix(r.rest, "{"):
		return 0, 0, false
	}
	counts, rest, _ := strings.Cut(r.rest[1:], "}")
	from, to, ranged := strings.Cut(counts, ",")
	low, err := strconv.ParseUint(from, 10, 32)
	if err != nil {
		return 0, 0, false
	}
	r.rest, least, most = rest, float64(low), float64(low)
	if high, err := strconv.ParseUint(to, 10, 32); err == nil {
		most = float64(high)
	} else if ranged {
		most = math.Inf(1)
	}
	return least, most, true
}
