package main

import (
	"bufio"
	"errors"
	"flag"
	"io"
	"iter"
	"runtime"

	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

func batchCommand(a *app, _ *flag.FlagSet) action {
	return func(operands []string) (int, error) {
		if len(operands) > 0 {
			return 0, misuse("batch", "batch reads standard input: `ccplay batch < FILE`.")
		}
		var readErr error
		for answer := range inOrder(a, lines(a.stdin, &readErr), answerLine) {
			a.stdout.write(answer)
		}
		return exitOK, readErr
	}
}

func answerLine(e *engine.Engine, line []byte) string {
	s, problem := scenario.Parse(line)
	if problem == nil {
		answer, err := encode(e.Run(s, engine.Options{}), "")
		if err == nil {
			return answer
		}
		problem = new(asProblem(err))
	}
	answer, _ := encode(engine.Unusable(*problem), "") // Such a report holds only text.
	return answer
}

// lines yields each line. Of one that is too long it keeps just enough for the parser to refuse it.
func lines(from io.Reader, readErr *error) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		reader := bufio.NewReaderSize(from, 1<<16)
		var line []byte
		for {
			part, err := reader.ReadSlice('\n')
			if len(line) <= scenario.MaxFile {
				line = append(line, part...)
			}
			if errors.Is(err, bufio.ErrBufferFull) {
				continue
			}
			if len(line) > 0 && !yield(line) {
				return
			}
			if line = nil; err != nil {
				if !errors.Is(err, io.EOF) {
					*readErr = err
				}
				return
			}
		}
	}
}

// mostWorkers bounds memory, as each worker may hold a large input.
const mostWorkers = 4

// inOrder works on several jobs at once, each with an engine to itself. It yields every result as
// soon as those before it are out, so a program can wait for one answer before it sends more.
func inOrder[Job, Result any](a *app, jobs iter.Seq[Job], work func(*engine.Engine, Job) Result) iter.Seq[Result] {
	return func(yield func(Result) bool) {
		workers := min(runtime.GOMAXPROCS(0), mostWorkers)
		idle := make(chan *engine.Engine, workers)
		for range workers {
			idle <- a.engine()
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
