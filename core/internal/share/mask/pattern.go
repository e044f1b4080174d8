package mask

import (
	"iter"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/aws/service"
)

// lookaround finds the assertions that Go lacks. Without them a pattern allows more, and each
// stand-in is still checked against the whole of it.
var lookaround = regexp.MustCompile(`\(\?<?[=!](?:[^()\\]|\\.|\((?:[^()\\]|\\.)*\))*\)`)

// largeCount finds the upper counts that Go refuses.
var largeCount = regexp.MustCompile(`,\s*\d{4,}\}`)

// Up to mostBranches of each alternation are tried, and a sample has up to longestSample characters.
const (
	mostBranches  = 4
	longestSample = 4096
)

// matching gives series whose members match a pattern, as far as Go can read it.
func matching(pattern string, d demands) iter.Seq[series] {
	return func(yield func(series) bool) {
		text, _ := service.GoPattern(pattern)
		tree, err := syntax.Parse(largeCount.ReplaceAllString(lookaround.ReplaceAllString(text, ""), ",}"), syntax.Perl)
		if err != nil {
			return
		}
		for branch := range mostBranches {
			for _, spare := range []int{3, 0} {
				least := sample{branch: branch}
				least.add(tree)
				s := sample{branch: branch, spare: max(spare, d.shortest-len(least.sets))}
				if s.add(tree); len(s.sets) > 0 && !yield(counted(s.sets)) {
					return
				}
			}
		}
	}
}

// sample is one way through a pattern: for each character, those that may stand there. It is built
// from the end, so that the last repeat takes the spare length and counts the stand-ins.
type sample struct {
	sets          []string
	branch, spare int
}

func (s *sample) put(set string) { s.sets = slices.Insert(s.sets, 0, set) }

func (s *sample) add(r *syntax.Regexp) {
	if len(s.sets) > longestSample {
		return
	}
	switch r.Op {
	case syntax.OpLiteral:
		text := string(r.Rune)
		for i := len(text) - 1; i >= 0; i-- {
			s.put(text[i : i+1])
		}
	case syntax.OpCharClass:
		s.put(membersOf(r.Rune))
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		s.put(alphabet)
	case syntax.OpCapture, syntax.OpConcat:
		for _, inner := range slices.Backward(r.Sub) {
			s.add(inner)
		}
	case syntax.OpAlternate:
		s.add(r.Sub[min(s.branch, len(r.Sub)-1)])
	case syntax.OpStar:
		s.repeat(r.Sub[0], 0, -1)
	case syntax.OpPlus:
		s.repeat(r.Sub[0], 1, -1)
	case syntax.OpQuest:
		s.repeat(r.Sub[0], 0, 1)
	case syntax.OpRepeat:
		s.repeat(r.Sub[0], r.Min, r.Max)
	}
}

// repeat takes most as -1 for no bound.
func (s *sample) repeat(r *syntax.Regexp, least, most int) {
	for n := 0; n < least || s.spare > 0 && (most < 0 || n < most); n++ {
		length, spare := len(s.sets), s.spare
		if s.add(r); len(s.sets) == length {
			return
		}
		if n >= least {
			s.spare = spare - (len(s.sets) - length)
		}
	}
}

// membersOf picks the plainest characters of a class, which is given as pairs that bound a range.
func membersOf(class []rune) string {
	for _, choice := range []string{alphabet, "0123456789", strings.ToUpper(alphabet), "-", "_", ".", "/", ":", " ", "!#$%&'()*+,;<=>?@[]^`{|}~"} {
		members := strings.Map(func(r rune) rune {
			for i := 0; i < len(class); i += 2 {
				if class[i] <= r && r <= class[i+1] {
					return r
				}
			}
			return -1
		}, choice)
		if members != "" {
			return members
		}
	}
	return "?"
}
