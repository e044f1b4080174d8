package eval

import (
	"regexp"
	"regexp/syntax"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/base/values"
)

// The functions here run before a call. Its arguments may still be of the wrong number or type.

// produces charges for a string of count parts of a size, before it is made.
func (c *call) produces(count, size int) {
	if size > 0 && count > maxLength/size {
		checkLength(maxLength+1, c.at)
	}
	c.spend(count * size / bytesPerStep)
}

// scanCost is for functions that go through a string a character at a time.
func scanCost(c *call) { c.spend(len(c.text(0)) / 4) }

func parseIntCost(c *call) {
	if len(c.text(0)) > maxExponent {
		refuseNumber(c.at)
	}
}

func indentCost(c *call) {
	if len(c.args) > 0 && c.args[0].Type() == cty.Number && values.Present(c.args[0]) {
		spaces, _ := c.args[0].AsBigFloat().Int64()
		c.produces(1+strings.Count(c.text(1), "\n"), int(max(spaces, 0)))
	}
}

func joinCost(c *call) {
	for _, list := range c.args {
		if isSequence(list) {
			c.produces(list.LengthInt(), len(c.text(0)))
		}
	}
}

// formatCost charges for each verb's width, precision and argument, once for every result.
func formatCost(c *call) {
	results, sizes := 1, make([]int, len(c.args))
	for i, arg := range c.args {
		sizes[i] = c.Weigh(arg, c.at).steps
		if c.name == "formatlist" && isSequence(arg) && arg.LengthInt() > 0 {
			results, sizes[i] = max(results, arg.LengthInt()), sizes[i]/arg.LengthInt()
		}
	}
	c.spend(results * (callSteps + len(c.text(0))/4))
	next := 1
	for _, rest, found := strings.Cut(c.text(0), "%"); found; _, rest, found = strings.Cut(rest, "%") {
		end := len(rest) - len(strings.TrimLeft(rest, "0123456789#+- .[]"))
		if end == len(rest) {
			return
		}
		options, verb := rest[:end], rest[end]
		if rest = rest[end+1:]; verb == '%' {
			continue
		}
		options, index, indexed := strings.Cut(options, "[")
		if indexed {
			next, _ = strconv.Atoi(strings.TrimSuffix(index, "]"))
		}
		for digits := range strings.FieldsFuncSeq(options, func(r rune) bool { return r < '0' }) {
			// Atoi gives the largest int for a number that is out of range.
			size, _ := strconv.Atoi(digits)
			c.produces(results, size)
		}
		if next > 0 && next < len(c.args) {
			c.spend(results * 4 * sizes[next])
			if strings.IndexByte("bdoxXeEfgG", verb) >= 0 {
				checkNumerics(c.args[next], c.at)
			}
		}
		next++
	}
}

// spendOnMatching charges for finding up to most matches, and returns how many there are. Each
// search may read the whole text with every instruction of the pattern.
func (c *call) spendOnMatching(pattern, text string, most int) int {
	c.spend(20 + 4*len(pattern))
	parsed, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return 0
	}
	size := patternSize(parsed)
	c.spend(4*size + size*len(text)/bytesPerStep)
	compiled, err := regexp.Compile(pattern)
	if err != nil {
		return 0
	}
	each := 1 + parsed.MaxCap() + size*len(text)/48
	matches := len(compiled.FindAllStringIndex(text, min(most, 1+(c.budget-c.spent)/each)))
	c.spend(matches * each)
	return matches
}

// patternSize estimates a pattern's instructions without compiling it.
func patternSize(r *syntax.Regexp) int {
	size := 1 + len(r.Rune)/2
	for _, sub := range r.Sub {
		size += patternSize(sub)
	}
	return size * max(1, r.Min, r.Max)
}

func replaceCost(c *call) {
	text, replacement := c.text(0), c.text(2)
	pattern, isPattern := slashed(c.text(1))
	if !isPattern {
		c.produces(strings.Count(text, c.text(1)), len(replacement))
		return
	}
	c.produces(c.spendOnMatching(pattern, text, maxSteps), len(replacement))
	c.produces(strings.Count(replacement, "$"), len(text))
}

func csvCost(c *call) {
	text := c.text(0)
	header, _, _ := strings.Cut(strings.TrimLeft(text, "\r\n"), "\n")
	c.spend(2*strings.Count(text, ",") + (1+strings.Count(text, "\n"))*(2+len(header)/bytesPerStep))
}

// jsonCost allows for cty reading a value again at every level around it.
func jsonCost(c *call) {
	text := c.text(0)
	if problem := jsonv.Check(source.New("", text)); problem != nil {
		Refuse(c.at, "The JSON given to `jsondecode` is past a limit. "+problem.Message, problem.Suggestion)
	}
	c.spend(len(text) / 4)
	if document, ok := jsonv.Decode(text); ok {
		jsonv.Walk(document, func(path jsonv.Path, v any) bool {
			s, _ := v.(string)
			c.spend((2 + len(path)) * (1 + len(s)/64))
			return true
		})
	}
}

// unifyCost is for functions that compare the type of each argument with that of every other.
func unifyCost(c *call) {
	for _, arg := range c.args {
		if t := arg.Type(); t.IsCollectionType() {
			w := c.Weigh(cty.NullVal(t), c.at)
			c.spend(w.steps * len(c.args) / 8)
		}
	}
}

// setCost allows for building the result again with each argument.
func setCost(c *call) {
	unifyCost(c)
	c.spend(c.Weigh(cty.TupleVal(c.args), c.at).steps * len(c.args) / 2)
}

func productCost(c *call) {
	count, each := 1, 0
	for _, arg := range c.args {
		if isSequence(arg) && arg.LengthInt() > 0 {
			w := c.Weigh(arg, c.at)
			c.spendOnUnifying(w, c.at)
			count, each = min(count*arg.LengthInt(), maxSteps+1), each+w.steps/arg.LengthInt()
		}
	}
	c.spend(count * each)
}
