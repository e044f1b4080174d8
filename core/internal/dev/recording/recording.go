// Package recording compares reports with recordings of real Terraform and real providers. Only
// tests import it.
package recording

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

// Case is one recording. Want holds the report fields that the real tools gave.
type Case struct {
	Name     string            `json:"name"`
	Scenario scenario.Scenario `json:"scenario"`
	Want     map[string]any    `json:"want"`
}

// Load reads a gzipped file that has a case on each line.
func Load(path string) ([]Case, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	lines, err := gzip.NewReader(file)
	if err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(lines)
	decoder.UseNumber()
	var cases []Case
	for decoder.More() {
		var c Case
		if err := decoder.Decode(&c); err != nil {
			return nil, err
		}
		cases = append(cases, c)
	}
	return cases, nil
}

// Mismatch describes the first recorded field that the report gets wrong, or returns "". The plan's
// text is not compared. A request or an error that the recording lacks must be missing too.
func Mismatch(c Case, r *report.Report) string {
	text, err := json.Marshal(r)
	if err != nil {
		return err.Error()
	}
	v, _ := jsonv.Decode(string(text))
	got, _ := v.(map[string]any)
	for _, field := range append(jsonv.Keys(c.Want), "desiredState", "patch", "errors") {
		if want, got := view(field, c.Want[field]), view(field, got[field]); field != "planText" && want != got {
			return fmt.Sprintf("%s:\nwant %s\n got %s\n%v", field, want, got, r.Problems)
		}
	}
	return ""
}

// view reduces a field to the text that must agree.
func view(field string, v any) string {
	elements, _ := v.([]any)
	var lines []string
	switch {
	case field == "unknown":
		for _, path := range elements {
			lines = append(lines, jsonv.Key(path))
		}
	case field == "errors":
		for _, e := range elements {
			lines = append(lines, errorView(e.(map[string]any)))
		}
	case field == "patch" && v != nil:
		lines = patchView(elements)
	default:
		return jsonv.Key(withoutNulls(v))
	}
	slices.Sort(lines)
	return strings.Join(slices.Compact(lines), " ")
}

// errorView keeps the summary and, for an inconsistent result, the sentence that names the path.
func errorView(e map[string]any) string {
	summary, detail := e["summary"].(string), e["detail"].(string)
	if !strings.Contains(summary, "inconsistent result") {
		return summary
	}
	if _, rest, ok := strings.Cut(detail, "unexpected new value: "); ok {
		detail = rest
	}
	detail, _, _ = strings.Cut(detail, "\n")
	return summary + ": " + strings.TrimRight(detail, ".")
}

// patchView numbers the operations within each array, since only there is their order not random.
func patchView(patch []any) []string {
	lines, perArray := []string{"patch"}, map[string]int{}
	for _, operation := range patch {
		path := operation.(map[string]any)["path"].(string)
		cut, position := strings.LastIndex(path, "/"), 0
		if _, err := strconv.Atoi(path[cut+1:]); err == nil {
			perArray[path[:cut]]++
			position = perArray[path[:cut]]
		}
		lines = append(lines, fmt.Sprint(position, jsonv.Key(withoutNulls(operation))))
	}
	return lines
}

func withoutNulls(v any) any {
	v = jsonv.Clone(v)
	jsonv.Walk(v, func(_ jsonv.Path, v any) bool {
		members, _ := v.(map[string]any)
		for name, member := range members {
			if member == nil {
				delete(members, name)
			}
		}
		return true
	})
	return v
}
