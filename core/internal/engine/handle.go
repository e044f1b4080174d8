package engine

import (
	"cmp"
	"fmt"

	"github.com/ccplay/ccplay/core/internal/aws/service"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/page/assist"
	"github.com/ccplay/ccplay/core/internal/page/protocol"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/provider/declared"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
	"github.com/ccplay/ccplay/core/internal/trip"
	"github.com/ccplay/ccplay/core/internal/wasmsize"
)

// Handle answers one of the page's requests. files are the bytes that the request names.
func (e *Engine) Handle(request protocol.Request, files [][]byte) (response protocol.Response) {
	e.lock.Lock()
	defer e.lock.Unlock()
	defer func() {
		if cause := recover(); cause == (wasmsize.Omitted{}) {
			response = protocol.Response{NeedsSDK: true}
		} else if cause != nil {
			response = protocol.Response{Problem: internalFault(cause)}
		}
	}()
	s := request.Scenario
	if runs := request.Op != "encode" && request.Op != "complete" && request.Op != "hover"; runs && declared.NeedsSDK(s) {
		return protocol.Response{NeedsSDK: true}
	}
	switch request.Op {
	case "run":
		response.Report = e.run(s, Options{View: true, Full: request.Full})
	case "names":
		response.Names, response.Problem = e.names(s, request.Text, request.Hazards)
	case "reorder":
		response.Scenario, response.Problem = e.reorder(s, request.Text, request.Order)
	case "encode":
		var err error
		if response.Text, err = scenario.EncodeLink(e.pin(s), *cmp.Or(request.Position, &scenario.Position{})); err != nil {
			response.Problem = &report.Problem{Message: err.Error()}
		}
	case "decode":
		decoded, position, problem := scenario.DecodeLink(request.Text)
		if response.Problem = problem; problem == nil {
			decoded = decoded.Readable()
			response.Scenario, response.Position = &decoded, &position
		}
	case "complete":
		response.Completions = assist.Complete(editorText(request), request.Offset, e.assistEnv(s))
	case "hover":
		response.Hover = assist.Hover(editorText(request), request.Offset, e.assistEnv(s))
	case "format":
		response.Text, response.Problem = assist.Format(request.Text)
	default:
		return e.exchange(request, files)
	}
	return response
}

// pin names the release and the catalog that s runs with today, so that it runs the same later.
func (e *Engine) pin(s scenario.Scenario) scenario.Scenario {
	clean, problem := s.Clean()
	if problem != nil || clean.SDK != "" {
		return s
	}
	s.Release = cmp.Or(clean.Release, awscc.Newest)
	if sub, _ := e.subject(clean); sub.from != nil && s.Catalog == "" {
		s.Catalog = sub.from.Catalog
	}
	return s
}

// reorder permutes a live array. A derived live model becomes the scenario's own.
func (e *Engine) reorder(s scenario.Scenario, pointer string, order []int) (*scenario.Scenario, *report.Problem) {
	clean, problem := s.Clean()
	if problem != nil {
		return nil, problem
	}
	sub, problems := e.subject(clean)
	var in trip.Input
	if problems == nil && sub.resource != nil {
		in, problems = sub.input(clean)
	}
	if problems != nil || in.Provider == nil {
		return nil, &report.Problem{Message: "The live model cannot be reordered while the input has a problem."}
	}
	live, err := service.Reorder(trip.Run(in).Live, pointer, order)
	if err != nil {
		return nil, &report.Problem{Message: fmt.Sprintf("The live model cannot be reordered: %v.", err)}
	}
	s.Live = scenario.Doc(jsonv.Pretty(live))
	return &s, nil
}

func editorText(request protocol.Request) *source.Text {
	if request.Input == "before" {
		return source.New("before", request.Scenario.Before)
	}
	return source.New("config", request.Scenario.Config)
}

func (e *Engine) assistEnv(s scenario.Scenario) assist.Env {
	return assist.Env{
		Schema: func(resourceType string) *schema.Object { return e.schema(s, resourceType) },
		Types: func() []string {
			if s.SDK != "" {
				return declared.Types(s)
			}
			var types []string
			for _, cloudType := range e.catalog.Types() {
				types = append(types, awscc.TypeName(cloudType))
			}
			return types
		},
	}
}
