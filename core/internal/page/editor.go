package page

import (
	"slices"

	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/page/assist"
	"github.com/ccplay/ccplay/core/internal/page/protocol"
	"github.com/ccplay/ccplay/core/internal/page/schemaform"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// helpEditor answers an editor of HCL, which sends its own text, or the schema form.
func helpEditor(e *engine.Engine, request protocol.Request) (response protocol.Response) {
	s, text := request.Scenario, source.New("config", request.Text)
	env := assist.Env{
		Schema: func(resourceType string) *schema.Object { return e.Schema(s, resourceType) },
		Types:  func() []string { return typesOnOffer(e, s) },
	}
	switch request.Op {
	case "complete":
		response.Completions = assist.Complete(text, request.Offset, env)
	case "hover":
		response.Hover = assist.Hover(text, request.Offset, env)
	case "format":
		response.Text, response.Problem = assist.Format(request.Text)
	case "form":
		response.Form, response.Problem = schemaform.Show(s, request.Text, request.FormEdit, request.Expanded)
	}
	return response
}

// typesOnOffer includes the type of the scenario's own schema, which no catalog need have.
func typesOnOffer(e *engine.Engine, s scenario.Scenario) []string {
	types := e.Types(s)
	if s.SDK == "" && s.Schema != "" {
		own, _ := e.Subject(scenario.Scenario{Release: s.Release, Schema: s.Schema})
		if own.Type != "" && !slices.Contains(types, own.Type) {
			return append([]string{own.Type}, types...)
		}
	}
	return types
}
