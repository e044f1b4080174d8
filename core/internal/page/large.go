//go:build !nosdk

package page

import (
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/page/protocol"
)

// answerLarge answers the requests that a first verdict does not need, which only the large wasm module holds.
func answerLarge(e *engine.Engine, request protocol.Request, files [][]byte) protocol.Response {
	switch request.Op {
	case "import":
		return importFiles(e, request, files)
	default:
		return export(e, request)
	}
}
