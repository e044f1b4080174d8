package core_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ccplay/ccplay/core"
	"github.com/ccplay/ccplay/core/internal/aws/catalog/local"
	"github.com/ccplay/ccplay/core/internal/scenario/example"
)

var update = flag.Bool("update", false, "rewrite the snapshots in testdata")

// A change to any example's report shows up in the diff of its snapshot.
func TestSnapshots(t *testing.T) {
	folders, err := filepath.Glob("../examples/*/example.json")
	if err != nil || len(folders) == 0 {
		t.Fatalf("%d examples, error %v", len(folders), err)
	}
	c := core.New(local.Read)
	for _, meta := range folders {
		name := filepath.Base(filepath.Dir(meta))
		t.Run(name, func(t *testing.T) {
			e, err := example.Load(os.DirFS(filepath.Dir(meta)))
			if err != nil {
				t.Fatal(err)
			}
			got, path := snapshot(t, c.Run(e.Scenario.File())), filepath.Join("testdata", name+".json")
			if *update {
				if err := os.WriteFile(path, got, 0o600); err != nil {
					t.Fatal(err)
				}
			}
			want, _ := os.ReadFile(path) // A missing snapshot differs too.
			if diff := cmp.Diff(string(want), string(got)); diff != "" {
				t.Errorf("if this is meant, run `go test ./core -update`:\n%s", diff)
			}
		})
	}
}

// snapshot leaves out the provider schema, which is made from AWS's, and the rows of the comparison
// of releases, which repeat the request.
func snapshot(t *testing.T, report []byte) []byte {
	var fields map[string]any
	if err := json.Unmarshal(report, &fields); err != nil {
		t.Fatal(err)
	}
	delete(fields, "providerSchema")
	if releases, ok := fields["releases"].(map[string]any); ok {
		fields["releases"] = releases["summary"]
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	if err := encoder.Encode(fields); err != nil {
		t.Fatal(err)
	}
	return text.Bytes()
}
