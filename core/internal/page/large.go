//go:build !nosdk

package page

import (
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/page/project"
	"github.com/ccplay/ccplay/core/internal/page/protocol"
)

// answerLarge answers the requests that a first verdict does not need, which only the large wasm module holds.
func answerLarge(e *engine.Engine, request protocol.Request, files [][]byte) protocol.Response {
	switch request.Op {
	case "import":
		return importFiles(e, request, files)
	case "open":
		opened, problem := project.Open(e, request.Folder, request.Files, files)
		return protocol.Response{Opened: opened, Problem: problem}
	case "table":
		table, problem := project.Table(e, request.Scenario, request.Batch)
		return protocol.Response{Table: table, Problem: problem}
	case "hunt":
		hunting, problem := huntOn(e, request.Scenario, request.Hunting.Sofar)
		return protocol.Response{Hunting: hunting, Problem: problem}
	default:
		return export(e, request)
	}
}
