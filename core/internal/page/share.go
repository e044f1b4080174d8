package page

import (
	"errors"
	"fmt"

	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/page/protocol"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/share"
)

// export answers the requests that take a reproduction out.
func export(e *engine.Engine, request protocol.Request) (response protocol.Response) {
	s, problem := request.Scenario.Clean()
	if problem != nil {
		return protocol.Response{Problem: problem}
	}
	switch request.Op {
	case "secrets":
		response.Secrets = share.Secrets(s, shareEnv(e, s))
	case "redact":
		response.Rewrite = share.Redact(s, request.Values, shareEnv(e, s))
	case "minimise":
		response.Rewrite = share.Minimise(s, request.Text, shareEnv(e, s))
	case "markdown":
		response.Text = share.Markdown(s, e.Run(s, engine.Options{}).Report, request.Text)
	case "folder":
		var err error
		if response.Archive, err = share.Folder(e.Pin(s), e.Run(s, engine.Options{}).Report); err != nil && !errors.As(err, &response.Problem) {
			response.Problem = &source.Problem{Message: err.Error()}
		}
	default:
		response.Problem = &source.Problem{Message: fmt.Sprintf("There is no request `%.40s`.", request.Op)}
	}
	return response
}

func shareEnv(e *engine.Engine, s scenario.Scenario) share.Env {
	sub, _ := e.Subject(s)
	env := share.Env{Schema: sub.Schema, Run: func(s scenario.Scenario) *report.Report { return e.Run(s, engine.Options{}).Report }}
	if sub.AWSCC != nil {
		env.Cloud = sub.AWSCC.Cloud
	}
	return env
}
