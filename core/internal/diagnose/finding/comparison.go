package finding

import (
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

func compare(differences ...difference) *report.Comparison {
	c := &report.Comparison{Left: "Planned", Right: "Read from AWS"}
	for _, diff := range differences[:min(len(differences), mostRows)] {
		row := report.Difference{Path: schema.PathText(diff.Path), Left: values.Text(diff.Value), Right: values.Text(diff.prior)}
		if diff.kind == otherDifference && values.Present(diff.prior) && values.Present(diff.Value) && diff.Value.Type().IsCollectionType() {
			row.Left, row.Right, row.Note = unshared(diff.Value, diff.prior), unshared(diff.prior, diff.Value), "Only the elements that differ are shown."
		}
		c.Rows = append(c.Rows, row)
	}
	return c
}

// unshared writes the elements of a collection that the other one lacks.
func unshared(collection, other cty.Value) string {
	texts := func(v cty.Value) (all []string) {
		values.Each(v, func(step cty.PathStep, element cty.Value) {
			if text := values.Text(element); v.Type().IsMapType() {
				all = append(all, strconv.Quote(values.Name(step))+" = "+text)
			} else {
				all = append(all, text)
			}
		})
		return all
	}
	count := map[string]int{}
	for _, text := range texts(other) {
		count[text]++
	}
	return strings.Join(slices.DeleteFunc(texts(collection), func(text string) bool { count[text]--; return count[text] >= 0 }), "\n")
}
