package page

import (
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/importer"
	"github.com/ccplay/ccplay/core/internal/page/protocol"
)

// importFiles brings a user's files in.
func importFiles(e *engine.Engine, request protocol.Request, files [][]byte) (response protocol.Response) {
	named := make([]importer.File, min(len(files), len(request.Files)))
	for i := range named {
		named[i] = importer.File{Name: request.Files[i], Data: files[i]}
	}
	response.Import, response.Problem = importer.Import(named, request.Scenario, request.Text, importer.Env{Schema: e.Schema})
	if response.Import != nil {
		response.Import.Scenario = response.Import.Scenario.Readable()
	}
	return response
}
