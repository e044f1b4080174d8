package main

import (
	"bufio"
	"errors"
	"flag"
	"io"
	"iter"

	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

func batchCommand(a *app, _ *flag.FlagSet) action {
	return func(operands []string) (int, error) {
		if len(operands) > 0 {
			return 0, misuse("batch", "batch reads standard input: `ccplay batch < FILE`.")
		}
		var readErr error
		for answer := range engine.Each(a.catalog, lines(a.stdin, &readErr), answerLine) {
			a.stdout.write(answer)
		}
		return exitOK, readErr
	}
}

func answerLine(e *engine.Engine, line []byte) string {
	s, problem := scenario.Parse(line)
	if problem == nil {
		answer, err := encode(e.Run(s, engine.Options{}).Report, "")
		if err == nil {
			return answer
		}
		problem = source.AsProblem(err)
	}
	answer, _ := encode(engine.Unusable(*problem).Report, "") // Such a report holds only text.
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
