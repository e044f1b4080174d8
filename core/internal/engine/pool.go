package engine

import (
	"iter"
	"runtime"

	"github.com/ccplay/ccplay/core/internal/aws/catalog"
)

// mostWorkers bounds memory, as each worker may hold a large input.
const mostWorkers = 4

// Pool is an engine for each worker. Work of several rounds keeps one, so that nothing is read twice.
type Pool []*Engine

// NewPool returns one whose engines take schemas from c.
func NewPool(c *catalog.Catalog) Pool {
	pool := make(Pool, min(runtime.GOMAXPROCS(0), mostWorkers))
	for i := range pool {
		pool[i] = New(c)
	}
	return pool
}

// Each is EachIn a new pool.
func Each[Job, Result any](c *catalog.Catalog, jobs iter.Seq[Job], work func(*Engine, Job) Result) iter.Seq[Result] {
	return EachIn(NewPool(c), jobs, work)
}

// EachIn works on several jobs at once, each with an engine to itself. It yields every result as
// soon as those before it are out, so a program can wait for one answer before it sends more.
func EachIn[Job, Result any](pool Pool, jobs iter.Seq[Job], work func(*Engine, Job) Result) iter.Seq[Result] {
	return func(yield func(Result) bool) {
		idle := make(chan *Engine, len(pool))
		for _, e := range pool {
			idle <- e
		}
		pending := make(chan chan Result, 4*len(pool))
		go func() {
			defer close(pending)
			for job := range jobs {
				e, result := <-idle, make(chan Result, 1)
				pending <- result
				go func() {
					result <- work(e, job)
					idle <- e
				}()
			}
		}()
		wanted := true
		for result := range pending {
			wanted = wanted && yield(<-result)
		}
	}
}
