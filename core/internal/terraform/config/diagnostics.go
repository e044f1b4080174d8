package config

import (
	"cmp"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/config/eval"
)

// maxErrors bounds the errors of one resource, which a dynamic block can multiply.
const maxErrors = 200

func diagnostic(at hcl.Range, summary, detail string) *hcl.Diagnostic {
	return &hcl.Diagnostic{Severity: hcl.DiagError, Summary: summary, Detail: detail, Subject: &at}
}

// places holds the files that ranges can lie in, by name.
type places map[string]*file

func (p places) place(r hcl.Range) *source.Range {
	if f := p[r.Filename]; f != nil {
		return f.text.Range(r.Start.Byte, r.End.Byte)
	}
	return nil
}

func (p places) problems(diagnostics hcl.Diagnostics) (problems []source.Problem) {
	for _, e := range p.errors(diagnostics) {
		if len(problems) < maxProblems {
			problems = append(problems, source.Problem{Message: e.Summary + ".", Suggestion: e.Detail, Range: cmp.Or(e.Range, &source.Range{})})
		}
	}
	return problems
}

// errors lists diagnostics in the order of the text, each once.
func (p places) errors(diagnostics hcl.Diagnostics) []terraform.Error {
	for _, d := range diagnostics {
		if d.Subject == nil {
			d.Subject = &hcl.Range{}
		}
	}
	order := func(a, b *hcl.Diagnostic) int {
		return cmp.Or(cmp.Compare(a.Subject.Filename, b.Subject.Filename), a.Subject.Start.Byte-b.Subject.Start.Byte, cmp.Compare(a.Summary, b.Summary), cmp.Compare(a.Detail, b.Detail))
	}
	slices.SortFunc(diagnostics, order)
	var errors []terraform.Error
	for i, d := range diagnostics {
		if len(errors) < maxErrors && (i == 0 || order(diagnostics[i-1], d) != 0) {
			errors = append(errors, terraform.Error{Summary: d.Summary, Detail: eval.Shown(d.Detail), Range: p.place(*d.Subject)})
		}
	}
	return errors
}

// guard runs work that evaluates, and reports the limit that ended it.
func (p places) guard(work func()) []source.Problem {
	if limit := eval.Guard(work); limit != nil {
		return []source.Problem{{Message: eval.Shown(limit.Message), Suggestion: limit.Suggestion, Range: p.place(limit.Range)}}
	}
	return nil
}
