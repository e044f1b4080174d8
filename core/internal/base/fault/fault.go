// Package fault is the one place that recovers from a panic.
package fault

import (
	"fmt"

	"github.com/ccplay/ccplay/core/internal/base/source"
)

// Fault is a panic in ccplay's own code.
type Fault struct{ Cause any }

// Problem is what the user is shown.
func (f *Fault) Problem() *source.Problem {
	return &source.Problem{
		Message:    fmt.Sprintf("ccplay failed on this input: %.200v.", f.Cause),
		Suggestion: "That is a fault in ccplay; please report it with a link to this scenario.",
	}
}

// Omitted is what the small wasm module panics with in place of code that it leaves out. The page
// then sends the same request to the large module.
type Omitted struct{}

// Catch runs work and returns its panic, or nil. In a test it lets the panic through, so that no
// test or fuzz run passes over one.
func Catch(work func()) *Fault { return catch(work, underTest()) }

func catch(work func(), strict bool) *Fault {
	cause := recovered(work, func(cause any) bool { return !strict && cause != Omitted{} })
	if cause == nil {
		return nil
	}
	return &Fault{cause}
}

// Crash runs a provider's library, whose panics are part of what is modelled. It returns the
// message of one, or "".
func Crash(library func()) string {
	if cause := recovered(library, func(any) bool { return true }); cause != nil {
		return fmt.Sprint(cause)
	}
	return ""
}

// Stop runs work that may end early by panicking with a T. Any other panic goes on.
func Stop[T any](work func()) (T, bool) {
	stop, stopped := recovered(work, func(cause any) bool { _, is := cause.(T); return is }).(T)
	return stop, stopped
}

func recovered(work func(), accept func(cause any) bool) (cause any) {
	defer func() {
		if cause = recover(); cause != nil && !accept(cause) {
			panic(cause)
		}
	}()
	work()
	return nil
}
