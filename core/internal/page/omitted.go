//go:build nosdk

package page

import (
	"github.com/ccplay/ccplay/core/internal/base/fault"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/page/protocol"
)

func answerLarge(*engine.Engine, protocol.Request, [][]byte) protocol.Response {
	panic(fault.Omitted{})
}
