package engine

import (
	"errors"
	"fmt"

	"github.com/ccplay/ccplay/core/internal/importer"
	"github.com/ccplay/ccplay/core/internal/page/protocol"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/share"
)

// exchange answers the requests that bring a user's files in or take a reproduction out.
func (e *Engine) exchange(request protocol.Request, files [][]byte) (response protocol.Response) {
	if request.Op == "import" {
		named := make([]importer.File, min(len(files), len(request.Files)))
		for i := range named {
			named[i] = importer.File{Name: request.Files[i], Data: files[i]}
		}
		response.Import, response.Problem = importer.Import(named, request.Scenario, request.Text, importer.Env{Schema: e.schema})
		if response.Import != nil {
			response.Import.Scenario = response.Import.Scenario.Readable()
		}
		return response
	}
	s, problem := request.Scenario.Clean()
	if problem != nil {
		return protocol.Response{Problem: problem}
	}
	switch request.Op {
	case "secrets":
		response.Secrets = share.Secrets(s, e.shareEnv(s))
	case "redact":
		response.Rewrite = share.Redact(s, request.Values, e.shareEnv(s))
	case "minimise":
		response.Rewrite = share.Minimise(s, request.Text, e.shareEnv(s))
	case "markdown":
		response.Text = share.Markdown(s, e.run(s, Options{}), request.Text)
	case "folder":
		var err error
		if response.Archive, err = share.Folder(e.pin(s), e.run(s, Options{})); err != nil && !errors.As(err, &response.Problem) {
			response.Problem = &report.Problem{Message: err.Error()}
		}
	default:
		response.Problem = &report.Problem{Message: fmt.Sprintf("There is no request `%.40s`.", request.Op)}
	}
	return response
}

func (e *Engine) shareEnv(s scenario.Scenario) share.Env {
	env := share.Env{Run: func(s scenario.Scenario) *report.Report { return e.run(s, Options{}) }}
	if s.SDK != "" {
		env.Schema = e.schema(s, e.once(s, depth{}).ResourceType)
	} else if sub, _ := e.subject(s); sub.provider != nil && sub.resource != nil {
		env.Schema, env.Cloud = sub.resource.Schema, sub.cloud.resource
	}
	return env
}
