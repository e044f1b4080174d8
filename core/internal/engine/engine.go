// Package engine turns a scenario into a report: one run, then reruns under other releases and with
// each fix that is to be proven.
package engine

import (
	"github.com/ccplay/ccplay/core/internal/aws/catalog"
	"github.com/ccplay/ccplay/core/internal/base/fault"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/diagnose/finding"
	"github.com/ccplay/ccplay/core/internal/diagnose/trace"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform/lifecycle"
	"github.com/ccplay/ccplay/core/internal/terraform/providerschema"
)

// Engine keeps what it has read. It serves one call at a time; Each spreads work over several.
type Engine struct {
	catalog *catalog.Catalog
	schemas map[string]*cloudSchema
	// files holds the last text that parsed for each HCL input. Most reruns change neither.
	files map[string]parsedFile
	// providerSchema is the last large one, since a whole provider's runs to megabytes.
	providerSchema *providerschema.File
}

// New returns an engine that takes schemas from c.
func New(c *catalog.Catalog) *Engine {
	return &Engine{catalog: c, schemas: map[string]*cloudSchema{}, files: map[string]parsedFile{}}
}

// Options choose how much a run works out. With none set it has all that a program needs.
type Options struct {
	// Quick leaves out the search of live orders, so that the verdict keeps up with typing.
	Quick bool
	// Full adds what takes further runs: the comparison of releases and the proven remedies.
	Full bool
	// NoSchema leaves the printed provider schema out of the report.
	NoSchema bool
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
	var r *Result
	failure := fault.Catch(func() {
		first := e.once(s, !o.Quick)
		first.document(s, o)
		if r = first; o.Full && len(r.Problems) == 0 {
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

// Unusable returns the result of input that cannot be run.
func Unusable(problems ...source.Problem) *Result {
	r := &Result{Report: &report.Report{Problems: problems, Findings: []report.Finding{}}, Subject: &Subject{}}
	r.conclude()
	return r
}

// once runs a clean scenario a single time, as far as the findings and the verdict.
func (e *Engine) once(s scenario.Scenario, tryOrders bool) *Result {
	r := &Result{Report: &report.Report{Findings: []report.Finding{}}}
	r.Subject, r.Problems = e.subject(s)
	defer r.conclude()
	if r.Subject.describe(r.Report); r.Problems != nil {
		return r
	}
	if r.Subject.failure != nil && (r.Subject.Instance != nil || !hasRequest(s)) {
		r.ungenerated()
		return r
	}
	if r.Trace, r.Problems = e.trace(s, r.Subject); r.Problems != nil {
		return r
	}
	if tryOrders {
		r.Trace.TryOrders()
	}
	r.summarise()
	r.findings = finding.All(r.Trace)
	r.compareWithLog(s)
	return r
}

func (e *Engine) trace(s scenario.Scenario, sub *Subject) (*trace.Trace, []source.Problem) {
	in, d := lifecycle.Input{Schema: sub.Schema}, &documents{}
	if sub.Instance != nil {
		in.Address, in.Config = sub.Instance.Address, d.decode(sub.Instance, sub.Schema)
		in.Before = d.decode(e.earlier(s, sub.Instance, d), sub.Schema)
	}
	return sub.kind.trace(sub, in, d)
}
