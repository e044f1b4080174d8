// Package engine turns a scenario into a report, and answers the page's other requests.
package engine

import (
	"fmt"
	"sync"

	"github.com/ccplay/ccplay/core/internal/aws/catalog"
	"github.com/ccplay/ccplay/core/internal/provider/declared"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/wasmsize"
)

// Engine keeps the schemas that it has read. It is safe for concurrent use; calls take turns.
type Engine struct {
	catalog *catalog.Catalog
	lock    sync.Mutex
	schemas map[string]*cloudSchema
	// files holds the last text that parsed for each HCL input. Most reruns change neither.
	files map[string]parsedFile
}

// New returns an engine that takes schemas from c.
func New(c *catalog.Catalog) *Engine {
	return &Engine{catalog: c, schemas: map[string]*cloudSchema{}, files: map[string]parsedFile{}}
}

// Options choose how much a run works out. With neither set it has all that a program needs.
type Options struct {
	// View adds what only the page draws. Without Full it leaves out the search of live orders, so
	// that the verdict keeps up with typing.
	View bool
	// Full adds what takes further runs: the comparison of releases and the proven remedies.
	Full bool
}

// Run never panics, and gives the same report for the same scenario.
func (e *Engine) Run(s scenario.Scenario, o Options) *report.Report {
	e.lock.Lock()
	defer e.lock.Unlock()
	return e.run(s, o)
}

func (e *Engine) run(s scenario.Scenario, o Options) *report.Report {
	s, problem := s.Clean()
	if problem != nil {
		return Unusable(*problem)
	}
	r := e.once(s, depth{view: o.View, orders: o.Full || !o.View, documents: true})
	if o.Full && len(r.Problems) == 0 {
		e.explore(s, r)
	}
	return r
}

// depth is what one pass works out beyond findings and verdict.
type depth struct{ view, orders, documents bool }

// once runs a clean scenario a single time.
func (e *Engine) once(s scenario.Scenario, d depth) (r *report.Report) {
	defer func() {
		if cause := recover(); cause == (wasmsize.Omitted{}) {
			panic(cause)
		} else if cause != nil {
			r = Unusable(*internalFault(cause))
		}
	}()
	if s.SDK == "" {
		r = e.runAWSCC(s, d)
	} else {
		r = declared.Run(s, d.view)
	}
	conclude(r)
	return r
}

// Unusable returns the report of input that cannot be run.
func Unusable(problems ...report.Problem) *report.Report {
	r := &report.Report{Problems: problems}
	conclude(r)
	return r
}

// internalFaultPrefix lets the fuzz tests tell a caught panic from a refusal.
const internalFaultPrefix = "ccplay failed on this input: "

func internalFault(cause any) *report.Problem {
	return &report.Problem{
		Message:    fmt.Sprintf("%s%.200v.", internalFaultPrefix, cause),
		Suggestion: "That is a fault in ccplay; please report it with a link to this scenario.",
	}
}
