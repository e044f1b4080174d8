package engine

import (
	"github.com/ccplay/ccplay/core/internal/page/names"
	"github.com/ccplay/ccplay/core/internal/provider/declared"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

func (e *Engine) names(s scenario.Scenario, query string, hazardsOnly bool) (*report.Names, *report.Problem) {
	s, problem := s.Clean()
	if problem != nil {
		return nil, problem
	}
	if s.SDK != "" {
		object, problem := declared.Schema(s, e.once(s, depth{}).ResourceType)
		if problem != nil {
			return nil, problem
		}
		return names.Search(object, nil, query, hazardsOnly), nil
	}
	sub, problems := e.subject(s)
	if sub.provider == nil {
		return nil, &problems[0]
	}
	table := &report.Names{Rows: []report.NameRow{}}
	if sub.resource != nil {
		table = names.Search(sub.resource.Schema, sub.resource, query, hazardsOnly)
	}
	if table.Key = sub.key(); sub.from.Catalog != "" {
		table.SchemaText = sub.cloud.text
	}
	return table, nil
}
