package config

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/terraform/config/eval"
)

// evaluation is what a Configuration has worked out so far. Named values are evaluated once, and
// shared by every instance that uses them.
type evaluation struct {
	*eval.Evaluator
	root *scope
	done map[string]*evaluated
	// pending lists the values being evaluated, outermost first.
	pending []*evaluated
	// job counts the pieces of work that have had a budget of their own.
	job int
	// referred holds the instances of resources and modules, by their placeholder's expression.
	referred map[string]instance

	listing   func() ([]*Resource, []source.Problem)
	byAddress map[string]*Resource
	types     []string
	// choices are the instances of chosenTypes, from the last selection that left some out.
	choices     []*Resource
	chosenTypes []string
	sites       map[*hclsyntax.Block]*Site
	// decoded is the last instance that was, since most reruns leave it as it is.
	decoded *Decoded
}

// evaluated is a named value, and all that evaluating it involved. A later job that uses it takes
// that over, so that its outcome does not depend on what ran before.
type evaluated struct {
	name        string
	value       cty.Value
	expansion   expansion
	diagnostics hcl.Diagnostics
	guesses     []eval.Guess
	ephemeral   bool
	// steps leaves out those of uses, and job is the last one that paid.
	steps, job int
	uses       []*evaluated
}

func (c *Configuration) start() {
	c.root = &scope{Configuration: c, module: c.modules[""]}
	c.Evaluator, c.done, c.referred = eval.New(c.root), map[string]*evaluated{}, map[string]instance{}
	c.listing = sync.OnceValues(c.list)
}

// run gives work a budget of its own, and reports the limit that ended it.
func (c *Configuration) run(in *scope, work func()) []source.Problem {
	c.job++
	c.pending = nil
	c.Restart(in)
	return c.guard(work)
}

// once evaluates a named value the first time it is needed, and refuses one that needs itself.
func (s *scope) once(name string, at hcl.Range, evaluate func(*evaluated)) *evaluated {
	name = s.prefix + name
	before := s.Spent()
	v := s.done[name]
	if v == nil {
		v = s.first(name, at, evaluate)
		s.Diagnostics = append(s.Diagnostics, v.diagnostics...)
		// Later uses repeat only the first error, or errors would double along with the references.
		v.diagnostics = v.diagnostics[:min(1, len(v.diagnostics))]
	} else {
		s.pay(v, at)
		s.Diagnostics = append(s.Diagnostics, v.diagnostics...)
	}
	for _, guess := range v.guesses {
		s.Assume(eval.Placeholder(guess.Expr), guess.Text, guess.Range)
	}
	if v.ephemeral {
		s.Ephemerals++
	}
	if len(s.pending) > 0 {
		user := s.pending[len(s.pending)-1]
		if user.steps -= s.Spent() - before; !slices.Contains(user.uses[max(0, len(user.uses)-recentUses):], v) {
			user.uses = append(user.uses, v)
		}
	}
	return v
}

// recentUses is how far back a repeated use is looked for, which keeps a loop from listing it each time.
const recentUses = 8

func (s *scope) first(name string, at hcl.Range, evaluate func(*evaluated)) *evaluated {
	if i := slices.IndexFunc(s.pending, func(v *evaluated) bool { return v.name == name }); i >= 0 {
		var cycle []string
		for _, v := range s.pending[i:min(i+8, len(s.pending))] {
			cycle = append(cycle, v.name)
		}
		eval.Refuse(at, fmt.Sprintf("`%s` depends on itself: `%s`.", name, strings.Join(append(cycle, name), "` → `")), "Break the cycle; Terraform refuses it too.")
	}
	v := &evaluated{name: name, job: s.job, steps: -s.Spent()}
	guesses, ephemerals := s.Guesses, s.Ephemerals
	s.pending, s.Guesses = append(s.pending, v), nil
	_, v.diagnostics = s.Quietly(func() cty.Value {
		return s.Within(s, func() cty.Value { evaluate(v); return v.value })
	})
	v.steps, v.guesses, v.ephemeral = v.steps+s.Spent(), s.Guesses, s.Ephemerals > ephemerals
	s.pending, s.Guesses, s.done[name] = s.pending[:len(s.pending)-1], guesses, v
	return v
}

func (c *Configuration) pay(v *evaluated, at hcl.Range) {
	if v.job != c.job {
		v.job = c.job
		c.Spend(v.steps, at)
		for _, used := range v.uses {
			c.pay(used, at)
		}
	}
}

// value is once for an expression.
func (s *scope) value(name string, at hcl.Range, x hclsyntax.Expression, bound *eval.Scope) cty.Value {
	return s.once(name, at, func(v *evaluated) { v.value = s.Value(x, bound) }).value
}
