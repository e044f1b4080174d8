package cloudcontrol

import (
	"regexp"
	"strings"
	"time"

	"github.com/dlclark/regexp2"
)

// A match that backtracks is abandoned after matchTimeout. After maxTimeouts of those, the model's
// remaining values are not matched against patterns that could backtrack.
const (
	matchTimeout = 250 * time.Millisecond
	maxTimeouts  = 2
)

// patterns holds a schema's regular expressions, which are Java's.
type patterns struct {
	byText   map[string]*pattern
	timeouts int
}

// pattern is compiled on first use. What cannot be compiled or decided counts as a match, so that
// ccplay never refuses a value for a reason of its own.
type pattern struct {
	all   *patterns
	text  string
	match func(string) bool
}

func (all *patterns) get(text string) *pattern {
	if all.byText == nil {
		all.byText = map[string]*pattern{}
	}
	if all.byText[text] == nil {
		all.byText[text] = &pattern{all: all, text: text}
	}
	return all.byText[text]
}

// String implements jsonschema.Regexp.
func (p *pattern) String() string { return p.text }

// MatchString implements jsonschema.Regexp.
func (p *pattern) MatchString(s string) bool {
	if p.match == nil {
		p.match = p.compile()
	}
	return p.match(s)
}

func (p *pattern) compile() func(string) bool {
	if linear, err := regexp.Compile(p.text); err == nil {
		return linear.MatchString
	}
	backtracking, err := regexp2.Compile(strings.Clone(p.text), regexp2.None)
	if err != nil {
		return func(string) bool { return true }
	}
	backtracking.MatchTimeout = matchTimeout
	return func(s string) bool {
		if p.all.timeouts >= maxTimeouts {
			return true
		}
		matched, err := backtracking.MatchString(s)
		if err != nil {
			p.all.timeouts++
		}
		return matched || err != nil
	}
}
