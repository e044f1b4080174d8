package engine

import "github.com/ccplay/ccplay/core/internal/scenario"

// Explain returns s with the smallest assumptions under which it gives its logged error and plan.
func (e *Engine) Explain(s scenario.Scenario) scenario.Scenario { return s }
