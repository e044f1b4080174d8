package sample

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"

	"github.com/ccplay/ccplay/core/internal/aws/service"
)

// matches returns forms that spell out a pattern, each taking other branches or another length. They
// are only attempts, since what Go cannot parse is taken out of the pattern first.
func matches(java string, least int) []form {
	if java == "" {
		return nil
	}
	parse := sync.OnceValue(func() *syntax.Regexp {
		text, _ := service.GoPattern(java)
		re, _ := syntax.Parse(simplified(text), syntax.Perl)
		return re
	})
	var all []form
	for branch := range 4 {
		for _, length := range []int{least, least + 3} {
			all = append(all, func(n int) any {
				if parse() == nil {
					return nil
				}
				shortest := &speller{branch: branch}
				shortest.write(parse())
				s := &speller{branch: branch, extra: length - len(shortest.slots)}
				if s.write(parse()); len(s.slots) == 0 {
					return nil
				}
				return s.spell(n)
			})
		}
	}
	return all
}

var (
	largeCount = regexp.MustCompile(`(\{\d+),\d{3,}\}`)
	possessive = regexp.MustCompile(`([^\\][*+?}])\+`)
	lookaround = regexp.MustCompile(`^\(\?<?[=!]`)
)

// simplified leaves out lookarounds, possessive marks and large upper bounds.
func simplified(pattern string) string {
	var b strings.Builder
	skipping, inClass := 0, false
	for i := 0; i < len(pattern); i++ {
		token, wasSkipping := pattern[i:i+1], skipping > 0
		switch {
		case token == `\` && i+1 < len(pattern):
			token = pattern[i : i+2]
			i++
		case token == "[" || token == "]":
			inClass = token == "["
		case inClass:
		case token == "(" && (skipping > 0 || lookaround.MatchString(pattern[i:])):
			skipping++
		case token == ")" && skipping > 0:
			skipping--
		}
		if skipping == 0 && !wasSkipping {
			b.WriteString(token)
		}
	}
	return possessive.ReplaceAllString(largeCount.ReplaceAllString(b.String(), "$1,}"), "$1")
}

// speller turns a pattern into slots: for each position of a text, the characters that may stand there.
type speller struct {
	// branch picks among alternatives, and extra is how many more characters are wanted than needed.
	branch, extra int
	slots         [][]rune
	steps         int
}

// alphabet holds the characters that are used where there is a choice, the plainest first.
const alphabet = "abcdefghijklmnopqrstuvwxyz1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ"

func (s *speller) write(re *syntax.Regexp) {
	if s.steps++; s.steps > 4*maxLength {
		return
	}
	switch re.Op {
	case syntax.OpLiteral:
		for _, r := range re.Rune {
			s.slots = append(s.slots, []rune{r})
		}
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		s.slots = append(s.slots, []rune(alphabet))
	case syntax.OpCharClass:
		if choices := inClass(re.Rune); choices != nil {
			s.slots = append(s.slots, choices)
		}
	case syntax.OpAlternate:
		s.write(re.Sub[s.branch%len(re.Sub)])
	case syntax.OpStar:
		s.repeat(re.Sub[0], 0, -1)
	case syntax.OpPlus:
		s.repeat(re.Sub[0], 1, -1)
	case syntax.OpQuest:
		s.repeat(re.Sub[0], 0, 1)
	case syntax.OpRepeat:
		s.repeat(re.Sub[0], re.Min, re.Max)
	default:
		for _, sub := range re.Sub {
			s.write(sub)
		}
	}
}

// repeat writes re at least once if it is one character that may go on, since `[a-z]*` is seldom
// meant to be empty. most is -1 for no bound.
func (s *speller) repeat(re *syntax.Regexp, least, most int) {
	if len(re.Sub) == 0 && re.Op != syntax.OpLiteral && (most < 0 || most > 1) && s.branch < 3 {
		least = max(least, 1)
	}
	for i := 0; i != most && (i < least || s.extra > 0) && s.steps <= 4*maxLength; i++ {
		before, extra := len(s.slots), s.extra
		if i >= least {
			s.extra = 0
		}
		if s.write(re); i >= least {
			s.extra = extra - (len(s.slots) - before)
		}
		if len(s.slots) == before {
			return
		}
	}
}

// inClass returns the plain characters of a class, or else its first that prints. ranges holds the
// first and last of each range.
func inClass(ranges []rune) []rune {
	var choices []rune
	for _, r := range alphabet {
		for bounds := range slices.Chunk(ranges, 2) {
			if bounds[0] <= r && r <= bounds[1] {
				choices = append(choices, r)
			}
		}
	}
	for bounds := range slices.Chunk(ranges, 2) {
		if choices == nil && bounds[1] >= ' ' {
			choices = []rune{max(bounds[0], ' ')}
		}
	}
	return choices
}

// spell counts to n in the slots, the last one fastest.
func (s *speller) spell(n int) string {
	text := make([]rune, len(s.slots))
	for i, choices := range slices.Backward(s.slots) {
		text[i], n = choices[n%len(choices)], n/len(choices)
	}
	return string(text)
}
