package example

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/ccplay/ccplay/core/internal/report"
)

func TestEveryFieldSurvivesAFolder(t *testing.T) {
	want := Example{Meta: Meta{Title: "<T>", Order: 2, Expect: Expect{Status: report.StatusOK, Findings: []string{}}}}
	for _, f := range want.Scenario.Fields() {
		*f.Text = "the " + f.Name + "\n"
	}
	dir := fstest.MapFS{}
	for name, data := range Files(want) {
		dir[name] = &fstest.MapFile{Data: data}
	}
	got, err := Load(dir)
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("error %v, difference:\n%s", err, diff)
	}
}

func TestLoadNeedsOnlyOneFile(t *testing.T) {
	got, err := Load(fstest.MapFS{"main.tf": {Data: []byte("\ufeffa\r\n")}})
	if err != nil || got.Scenario.Config != "a\n" {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestLoadRefuses(t *testing.T) {
	for want, dir := range map[string]fstest.MapFS{
		"the folder is no example":             {"notes.txt": {}},
		`example.json: unknown field "relese"`: {"example.json": {Data: []byte(`{"relese": "1.18.0"}`)}},
	} {
		if _, err := Load(dir); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want %s", err, want)
		}
	}
}

func TestOutcomeListsEachCodeOnce(t *testing.T) {
	r := &report.Report{Findings: []report.Finding{{Code: "b"}, {Code: "a"}, {Code: "b"}}}
	if diff := cmp.Diff([]string{"a", "b"}, Outcome(r).Findings); diff != "" {
		t.Error(diff)
	}
}
