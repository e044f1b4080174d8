package engine

import (
	"iter"
	"runtime"

	"github.com/ccplay/ccplay/core/internal/aws/catalog"
)

// mostWorkers bounds memory, as each worker may hold a large input.
const mostWorkers = 4

// Each works on several jobs at once, each with an engine to itself. It yields every result as
// soon as those before it are out, so a program can wait for one answer before it sends more.
func Each[Job, Result any](c *catalog.Catalog, jobs iter.Seq[Job], work func(*Engine, Job) Result) iter.Seq[Result] {
	return func(yield func(Result) bool) {
		workers := min(runtime.GOMAXPROCS(0), mostWorkers)
		idle := make(chan *Engine, workers)
		for range workers {
			idle <- New(c)
		}
		pending := make(chan chan Result, 4*workers)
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
