//go:build nosdk

package engine

import (
	"github.com/ccplay/ccplay/core/internal/base/fault"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

func (*Engine) account(scenario.Scenario, *Result) { panic(fault.Omitted{}) }
