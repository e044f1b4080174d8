// Package page answers the requests of the web page.
package page

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/fault"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/diagnose/intent"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/page/leftover"
	"github.com/ccplay/ccplay/core/internal/page/names"
	"github.com/ccplay/ccplay/core/internal/page/protocol"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

// Handle answers one request. files are the bytes that the request names.
func Handle(e *engine.Engine, request protocol.Request, files [][]byte) (response protocol.Response) {
	_, omitted := fault.Stop[fault.Omitted](func() {
		if failure := fault.Catch(func() { response = answer(e, request, files) }); failure != nil {
			response = protocol.Response{Problem: failure.Problem()}
		}
	})
	response.NeedsSDK = omitted
	return response
}

func answer(e *engine.Engine, request protocol.Request, files [][]byte) (response protocol.Response) {
	e.Catalog().Offer(request.Fetched)
	s, vanished := fallBack(e, request.Scenario)
	request.Scenario = s
	switch request.Op {
	case "run":
		response.Report, response.Vanished = run(e, request), vanished
	case "locate":
		response.Downloads, response.Problem = locate(e, s, files)
	case "vet":
		response.Problem = vet(request.Text, files)
	case "names":
		response.Names, response.Problem = nameTable(e, s, request.Text, request.Hazards)
	case "reorder":
		response.Scenario, response.Problem = reorder(e, s, request.Text, request.Order)
	case "leftovers":
		response.Leftovers = leftover.Find(e, request.Edit, s)
	case "pick":
		response.Scenario = new(s.ForResource(request.Text))
	case "encode":
		link, err := scenario.EncodeLink(e.Pin(s), *cmp.Or(request.Position, &scenario.Position{}))
		response.Text, response.Problem = link, source.AsProblem(err)
	case "sensitive":
		response.Text = e.Sensitive(s).Warning()
	case "decode":
		decoded, position, problem := scenario.DecodeLink(request.Text)
		if response.Problem = problem; problem == nil {
			response.Scenario, response.Position = new(decoded.Readable()), &position
		}
	case "complete", "hover", "format", "form":
		return helpEditor(e, request)
	default:
		return answerLarge(e, request, files)
	}
	return response
}

// Run returns a report with its view. Unless it is full, it has only what keeps up with typing.
func Run(e *engine.Engine, s scenario.Scenario, full bool) *report.Report {
	return run(e, protocol.Request{Scenario: s, Full: full})
}

func nameTable(e *engine.Engine, s scenario.Scenario, query string, hazardsOnly bool) (*report.Names, *source.Problem) {
	sub, problems := e.Subject(s)
	if sub.Key == "" && problems != nil {
		return nil, &problems[0]
	}
	table := &report.Names{Rows: []report.NameRow{}}
	if sub.Schema != nil {
		table = names.Search(sub.Schema, sub.AWSCC, query, hazardsOnly)
	}
	if table.Key = sub.Key; strings.TrimSpace(string(s.Schema)) == "" {
		table.SchemaText = sub.SchemaText
	}
	return table, nil
}

// reorder permutes a live array. A derived live model becomes the scenario's own.
func reorder(e *engine.Engine, s scenario.Scenario, pointer string, order []int) (*scenario.Scenario, *source.Problem) {
	t := e.Run(s, engine.Options{Quick: true, NoSchema: true}).Trace
	if t == nil || t.Remote == nil {
		return nil, &source.Problem{Message: "The live model cannot be reordered while the input has a problem."}
	}
	live, err := intent.Reorder(t.Remote.Live, pointer, order)
	if err != nil {
		return nil, &source.Problem{Message: fmt.Sprintf("The live model cannot be reordered: %v.", err)}
	}
	s.Live = scenario.Doc(jsonv.Pretty(live))
	return &s, nil
}
