package declared

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// mostRows bounds the rows of a comparison, and the findings of one kind.
const mostRows = 100

// findings lists what each kind of finding sees, the gravest first.
func (r *run) findings() []report.Finding {
	all := slices.Concat(r.crashFindings(), r.configFindings(), r.collisionFindings(),
		r.inconsistentFindings(), r.nullVsEmptyFindings(), r.replacementFindings())
	if len(all) == 0 {
		all = r.perpetualFindings()
	}
	order := []report.Severity{report.SeverityError, report.SeverityWarning, report.SeverityNote}
	slices.SortStableFunc(all, func(a, b report.Finding) int {
		return slices.Index(order, a.Severity) - slices.Index(order, b.Severity)
	})
	return all
}

func (r *run) place(path cty.Path, stage string) report.Place {
	p := report.Place{Attribute: schema.PathText(path), Config: r.decoded.Range(path), Stage: stage}
	p.SchemaPointer, p.Schema = r.resource.Place(schema.NamePath(path))
	return p
}

// settles reports whether the plan after the apply is empty.
func (r *run) settles() bool { return r.next != nil && r.next.Action == report.ActionNone }

// asList offers to declare the named set as a list, where the schema declares it by itself.
func (r *run) asList(name string) []report.Remedy {
	text, ok := r.resource.AsList(name)
	if !ok {
		return nil
	}
	return []report.Remedy{{Label: "Declare `" + name + "` as a list", Set: map[string]string{"providerSchema": text}}}
}

func (r *run) withBehavior(label, behavior string, value any, names ...string) report.Remedy {
	return report.Remedy{Label: label, Set: map[string]string{"behaviors": r.resource.WithBehavior(behavior, value, names...)}}
}
