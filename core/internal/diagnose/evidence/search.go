// Package evidence works back from what a real run printed, an error or a drawn plan, to the smallest
// assumptions under which a rerun prints the same. docs/evidence.md lists what it tries.
package evidence

import (
	"cmp"
	"slices"

	"github.com/ccplay/ccplay/core/internal/diagnose/finding"
	"github.com/ccplay/ccplay/core/internal/diagnose/trace"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

// Run is one run of a scenario. Trace is nil if it cannot be run.
type Run struct {
	*trace.Trace
	Verdict report.Verdict
	// Findings has the gravest first.
	Findings []finding.Finding
}

// Env is what a search needs from the engine.
type Env struct {
	Run func(scenario.Scenario) Run
	// Releases lists the last release of each stretch in which a scenario's provider and schema stay the
	// same, newest first and without the default's.
	Releases func(scenario.Scenario) []string
}

// Fit is a scenario that reproduces its evidence.
type Fit struct {
	Scenario scenario.Scenario
	// Guesses are those that the search added, and Gist says the one that matters in a clause.
	Guesses []scenario.Guess
	Gist    string
	Verdict report.Verdict
	// Cause names the gravest finding and its place. It is empty where there is none. Title and Reason are
	// that finding's words.
	Cause, Title, Reason string

	score, release int
}

// Outcome is what a search found.
type Outcome struct {
	// Fits has the smallest first, and one for each cause.
	Fits []Fit
	// Tried says in a phrase each what was assumed in some rerun.
	Tried []string
	Runs  int
	// Cut is true when the search stopped at its bound.
	Cut bool
}

const (
	// budget bounds a search. A run spends one, and one more for each runBytes of its documents.
	budget   = 160
	runBytes = 4000
	mostFits = 4
	// slack is how much more than the best fit another may assume, and still be worth showing.
	slack = 5
)

// What an assumption costs. One that the evidence itself calls for is free.
const (
	free     = 0
	likely   = 1
	known    = 2
	unlikely = 3
)

// move is one assumption.
type move struct {
	// step names the question that it answers. No path answers one twice.
	step    step
	set     map[string]string
	guesses []scenario.Guess
	cost    int
	// gist is a clause that can follow "if", and tried a phrase for all moves of its kind.
	gist, tried string
	// ordinary marks the reading in which the user made every change and nothing is amiss with AWS.
	ordinary bool
}

type step string

// node is a scenario with the moves that led to it.
type node struct {
	scenario.Scenario
	moves []move
	cost  int
	// release counts from the default, which is 0.
	release int
}

func (n node) took(s step) bool {
	return slices.ContainsFunc(n.moves, func(m move) bool { return m.step == s })
}

// after returns the node that a move leads to. Two guesses at one field become one.
func (n node) after(m move) node {
	marks := n.Assumptions()
	for _, g := range m.guesses {
		if i := slices.IndexFunc(marks, func(old scenario.Guess) bool { return old.Input == g.Input }); i >= 0 {
			marks[i].Text += " " + g.Text
		} else {
			marks = append(marks, g)
		}
	}
	s := n.With(m.set)
	s.Assumed = scenario.Assumed(marks)
	return node{s, append(slices.Clip(n.moves), m), n.cost + m.cost, n.release}
}

// Bare returns s without what a search assumed, but for the fields to keep.
func Bare(s scenario.Scenario, keep ...string) scenario.Scenario {
	cleared, assumable := map[string]string{}, []string{"config", "values", "release", "before", "state", "live", "result"}
	if s.SDK != "" {
		assumable = []string{"values", "state"} // The rest is the importer's, from the error.
	}
	for _, g := range s.Assumptions() {
		if slices.Contains(assumable, g.Input) && !slices.Contains(keep, g.Input) {
			cleared[g.Input] = ""
		}
	}
	return s.With(cleared)
}

// Search tries assumptions, the cheapest first. It changes no field that the scenario gives.
func Search(s scenario.Scenario, env Env) Outcome {
	search := &search{env: env, given: s, queue: []node{{Scenario: s}}}
	for spent := 0; len(search.queue) > 0; {
		n := search.queue[0]
		if search.queue = search.queue[1:]; !search.isWorth(n) {
			continue
		}
		if search.Cut = spent >= budget; search.Cut {
			break
		}
		spent += 1 + (len(n.Config)+len(n.Before)+len(n.State)+len(n.Live)+len(n.Result)+len(n.LoggedPlan))/runBytes
		search.visit(n)
	}
	return search.outcome()
}

type search struct {
	Outcome
	env   Env
	given scenario.Scenario
	queue []node
}

func (s *search) isWorth(n node) bool {
	if len(s.Fits) == 0 {
		return true
	}
	best := s.Fits[0]
	switch {
	case n.release == best.release:
		return n.cost <= best.score+slack
	// Of the releases that fit equally well, the newest stands for all.
	case slices.ContainsFunc(s.Fits, func(f Fit) bool { return f.release > 0 && f.release < n.release && f.score <= n.cost }):
		return false
	}
	return n.cost < best.score || n.cost == best.score && n.LoggedPlan == ""
}

func (s *search) visit(n node) {
	run := s.env.Run(n.Scenario)
	s.Runs++
	if last := len(n.moves) - 1; last >= 0 && n.moves[last].tried != "" && !slices.Contains(s.Tried, n.moves[last].tried) {
		s.Tried = append(s.Tried, n.moves[last].tried)
	}
	if len(n.moves) == 0 && n.Release == "" && n.SDK == "" {
		for i, release := range s.env.Releases(n.Scenario) {
			next := n.after(releaseMove(n, release))
			next.release = i + 1
			s.queue = append(s.queue, next)
		}
	}
	switch {
	case run.Trace == nil:
	case run.Evidence.LacksPlan():
		s.follow(n, towardsPlan(n, run))
	case run.Evidence.LacksError():
		s.follow(n, towardsError(n, run))
	default:
		s.keep(n, run)
	}
	slices.SortStableFunc(s.queue, func(a, b node) int { return cmp.Or(a.cost-b.cost, a.release-b.release) })
}

func (s *search) follow(n node, moves []move) {
	for _, m := range moves {
		s.queue = append(s.queue, n.after(m))
	}
}

func releaseMove(n node, release string) move {
	what := "error"
	if n.LoggedError == "" {
		what = "plan"
	}
	return move{
		set: map[string]string{"release": release}, cost: known, gist: "the release is " + release + " or one like it", tried: "older releases",
		guesses: []scenario.Guess{{
			Input: "release", Confirm: "terraform version",
			Text: "No release is given, so this ran as " + release + ", the newest that gives the logged " + what + " in this way.",
		}},
	}
}

func (s *search) keep(n node, run Run) {
	f := Fit{Scenario: n.Scenario, Gist: "nothing else is assumed", Verdict: run.Verdict, Cause: causeOf(run.Findings), score: n.cost, release: n.release}
	if f.Cause != "" {
		f.Title, f.Reason = run.Findings[0].Title, run.Findings[0].Cause
	}
	heaviest := -1
	for _, m := range n.moves {
		if m.gist != "" && m.cost >= heaviest {
			f.Gist, heaviest = m.gist, m.cost
		}
		// People paste a plan because something is wrong with it, so a fault is what makes this one likely.
		if m.ordinary && slices.ContainsFunc(run.Findings, func(f finding.Finding) bool { return f.IsError() || f.Code == finding.NeedlessReplacement }) {
			f.score -= known
		}
	}
	for _, g := range n.Assumptions() {
		if !slices.Contains(s.given.Assumptions(), g) {
			f.Guesses = append(f.Guesses, g)
		}
	}
	if slices.ContainsFunc(run.Findings, func(f finding.Finding) bool { return f.Code == finding.LogDiffers }) {
		f.score += known
	}
	// Which unset values turn unknown changed between releases, so it tells them apart.
	if s.given.Release == "" && n.SDK == "" {
		f.score += unlikely * min(run.Evidence.Plan.Unknowns, 3)
	}
	s.Fits = append(s.Fits, f)
	slices.SortStableFunc(s.Fits, func(a, b Fit) int { return cmp.Or(a.score-b.score, a.release-b.release) })
}

func (s *search) outcome() Outcome {
	all := s.Fits
	s.Fits = nil
	for _, f := range all {
		otherRelease := s.given.LoggedPlan != "" && f.release != all[0].release
		if len(s.Fits) < mostFits && !otherRelease && !slices.ContainsFunc(s.Fits, func(kept Fit) bool { return kept.Cause == f.Cause }) {
			s.Fits = append(s.Fits, f)
		}
	}
	return s.Outcome
}
