package main

import (
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/report"
)

// errorTexts is what someone who meets an example's fault may search the gallery for.
func errorTexts(r *report.Report) string {
	var lines []string
	for _, e := range r.Errors {
		lines = append(lines, e.Summary, strings.Join(strings.Fields(e.Detail), " "))
	}
	if r.CloudError != nil {
		lines = append(lines, r.CloudError.Exception, prose.FirstLine(r.CloudError.Message))
	}
	for _, f := range r.Findings {
		lines = append(lines, f.Code, f.Title)
	}
	slices.Sort(lines)
	return strings.Join(slices.Compact(lines), "\n")
}
