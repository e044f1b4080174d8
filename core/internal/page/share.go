//go:build !nosdk

package page

import (
	"errors"
	"fmt"

	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/page/protocol"
	"github.com/ccplay/ccplay/core/internal/share"
	"github.com/ccplay/ccplay/core/internal/share/mask"
)

// export answers the requests that take a reproduction out.
func export(e *engine.Engine, request protocol.Request) (response protocol.Response) {
	s, problem := request.Scenario.Clean()
	if problem != nil {
		return protocol.Response{Problem: problem}
	}
	switch request.Op {
	case "mask":
		response.Masked, response.Problem = mask.Mask(e, s, request.Values)
	case "minimise":
		response.Rewrite = share.Minimise(e, s, request.Text)
	case "markdown":
		response.Text = share.Markdown(s, e.Run(s, engine.Options{Full: true, NoSchema: true}).Report, request.Text)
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
