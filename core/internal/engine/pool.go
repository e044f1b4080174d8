package engine

import (
	"iter"
	"runtime"

	"github.com/ccplay/ccplay/core/internal/aws/catalog"
)

// mostWorkers bounds memory, as each worker may hold a large input.
const mostWorkers = 4

// backlog is how many jobs may wait for each worker. With too few, workers idle while the next is handed over.
const backlog = 12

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
		// A worker lasts, since a new goroutine would have to grow its stack again for every job.
		tasks := make(chan func(*Engine), backlog*len(pool))
		for _, e := range pool {
			go func() {
				for task := range tasks {
					task(e)
				}
			}()
		}
		pending := make(chan chan Result, backlog*len(pool))
		go func() {
			defer close(pending)
			defer close(tasks)
			for job := range jobs {
				result := make(chan Result, 1)
				pending <- result
				tasks <- func(e *Engine) { result <- work(e, job) }
			}
		}()
		wanted := true
		for result := range pending {
			wanted = wanted && yield(<-result)
		}
	}
}
