// Package engine turns a scenario into a report: one run, then reruns under other releases and with
// each fix that is to be proven.
package engine

import (
	"github.com/ccplay/ccplay/core/internal/aws/catalog"
	"github.com/ccplay/ccplay/core/internal/aws/service"
	"github.com/ccplay/ccplay/core/internal/base/fault"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/diagnose/finding"
	"github.com/ccplay/ccplay/core/internal/diagnose/intent"
	"github.com/ccplay/ccplay/core/internal/diagnose/trace"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform/lifecycle"
	"github.com/ccplay/ccplay/core/internal/terraform/providerschema"
)

// Engine keeps what it has read. It serves one call at a time; Each spreads work over several.
type Engine struct {
	catalog        *catalog.Catalog
	schemas        map[string]*cloudSchema
	schemaBytes    int
	config, before loaded
	// providerSchema is the last large one, since a whole provider's runs to megabytes.
	providerSchema *providerschema.File
	established    established
	// isFull is true during a full run.
	isFull bool
	shared sharedWork
	// runsEveryRelease is set by the test that proves it needless.
	runsEveryRelease bool
}

// sharedWork is what a run and its reruns need do only once.
type sharedWork struct {
	provider awscc.Memory
	patches  *service.Patches
	updates  intent.Memory
}

// New returns an engine that takes schemas from c.
func New(c *catalog.Catalog) *Engine {
	return &Engine{catalog: c, schemas: map[string]*cloudSchema{}}
}

// Catalog returns the one that the engine takes schemas from.
func (e *Engine) Catalog() *catalog.Catalog { return e.catalog }

// Options choose how much a run works out. With none set it has all that a program needs.
type Options struct {
	// Quick leaves out the search of live orders, so that the verdict keeps up with typing.
	Quick bool
	// Full adds what takes further runs: the comparison of releases and the proven remedies.
	Full bool
	// NoSchema leaves the printed provider schema out of the report, and NoChoices the other addresses.
	NoSchema, NoChoices bool
	// NoDocuments leaves out the states, the planned values and the plan's text.
	NoDocuments bool
	// NoNeedlessPatch leaves out the safe patch, the commands and each step's reason, unless a finding lies in the patch.
	NoNeedlessPatch bool
}

// Result is a report and what it was made from.
type Result struct {
	*report.Report
	// Subject is never nil, and Trace is nil when the scenario could not be run.
	Subject *Subject
	Trace   *trace.Trace

	findings []finding.Finding
}

// Run gives the same report for the same scenario. A panic becomes the report's fault.
func (e *Engine) Run(s scenario.Scenario, o Options) *Result {
	s, problem := s.Clean()
	if problem != nil {
		return Unusable(*problem)
	}
	if e.isFull = o.Full; !e.runsEveryRelease {
		e.shared = sharedWork{awscc.NewMemory(), new(service.Patches), intent.NewMemory()}
	}
	defer func() { e.isFull, e.shared = false, sharedWork{} }()
	var r *Result
	failure := fault.Catch(func() {
		first := e.diagnose(s, !o.Quick)
		if !o.Quick {
			first.placeStrays()
		}
		first.conclude(s)
		first.document(s, o)
		if first.Trace != nil && first.Trace.Author == trace.Person && first.Trace.Config != nil {
			first.Unpatched = &e.once(s.With(map[string]string{"patch": ""}), !o.Quick).Verdict
		}
		if r = first; o.Full && len(r.Problems) == 0 {
			if r.needsAccount(s) {
				e.account(s, r)
			}
			e.explore(s, r)
		}
	})
	if failure != nil {
		if r == nil {
			r = Unusable(*failure.Problem())
		}
		r.Fault = failure.Problem()
	}
	for _, f := range r.findings {
		r.Findings = append(r.Findings, f.Report())
	}
	return r
}

func newResult() *Result {
	return &Result{Report: &report.Report{Findings: []report.Finding{}, Assumptions: []report.Assumption{}}, Subject: &Subject{}}
}

// Unusable returns the result of input that cannot be run.
func Unusable(problems ...source.Problem) *Result {
	r := newResult()
	r.Problems = problems
	r.conclude(scenario.Scenario{})
	return r
}

// once runs a clean scenario a single time, as far as the findings and the verdict. Unless thorough,
// it tries no other live order.
func (e *Engine) once(s scenario.Scenario, thorough bool) *Result {
	r := e.diagnose(s, thorough)
	r.conclude(s)
	return r
}

func (e *Engine) diagnose(s scenario.Scenario, thorough bool) *Result {
	r := newResult()
	r.Subject, r.Problems = e.subject(s)
	switch r.Subject.describe(r.Report); {
	case r.Problems != nil:
	case r.Subject.lacking != nil:
		r.lack()
	default:
		r.Trace, r.Problems = e.trace(s, r.Subject)
	}
	if r.Trace != nil && r.Problems == nil {
		if thorough {
			r.Trace.TryOrders()
		}
		r.summarise()
		r.findings = finding.All(r.Trace)
		r.compareWithLog(s)
	}
	return r
}

func (e *Engine) trace(s scenario.Scenario, sub *Subject) (*trace.Trace, []source.Problem) {
	in, d := lifecycle.Input{Schema: sub.Schema}, &documents{}
	if sub.Instance != nil {
		in.Address, in.Config = sub.Instance.Address, d.decode(sub.Instance, sub.Schema)
		earlier, problems := e.Earlier(s, sub)
		d.problems = append(d.problems, problems...)
		in.Before = d.decode(earlier, sub.Schema)
		d.takePlan(s, sub, &in)
	}
	return sub.kind.trace(sub, in, d)
}
