package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ccplay/ccplay/core/internal/aws/catalog/local"
	"github.com/ccplay/ccplay/core/internal/report"
)

const (
	examples = "../../../examples/"
	pastes   = "../../internal/importer/testdata/"
	bucket   = "resource \"awscc_s3_bucket\" \"b\" {\n  bucket_name = \"abc\"\n}\n"
)

var testCatalog = local.Catalog()

type outcome struct {
	status         int
	stdout, stderr string
}

func ccplay(stdin string, args ...string) outcome { return ccplayOn(terminal{}, stdin, args...) }

// ccplayOn runs the program with both its outputs like the given terminal.
func ccplayOn(like terminal, stdin string, args ...string) outcome {
	var out, errOut strings.Builder
	stdout, stderr := like, like
	stdout.out, stderr.out = &out, &errOut
	a := app{stdin: strings.NewReader(stdin), stdout: &stdout, stderr: &stderr, catalog: testCatalog}
	status := a.main(args)
	return outcome{status, out.String(), errOut.String()}
}

// expect checks the status, and that the output, on either stream, holds each text.
func (o outcome) expect(t *testing.T, status int, texts ...string) outcome {
	t.Helper()
	if o.status != status {
		t.Fatalf("the status is %d, want %d\n%.2000s%.2000s", o.status, status, o.stdout, o.stderr)
	}
	for _, text := range texts {
		if !strings.Contains(o.stdout+o.stderr, text) {
			t.Errorf("the output lacks %q:\n%.3000s%.2000s", text, o.stdout, o.stderr)
		}
	}
	return o
}

func parseReport(t *testing.T, text string) *report.Report {
	t.Helper()
	var r report.Report
	if err := json.Unmarshal([]byte(text), &r); err != nil {
		t.Fatalf("%v in %.200s", err, text)
	}
	return &r
}

func writeFile(t *testing.T, dir, name, text string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestUsage(t *testing.T) {
	ccplay("").expect(t, exitUnusable, "ccplay run ")
	ccplay("", "--help").expect(t, exitOK, "ccplay check ")
	ccplay("", "help", "run").expect(t, exitOK, "--release VERSION")
	ccplay("", "chek").expect(t, exitUnusable, "Did you mean `ccplay check`?")
	ccplay("", "run", "--relase", "1").expect(t, exitUnusable, "relase", "ccplay run --help")
	for _, name := range []string{"run", "link", "import", "check"} {
		ccplay("", name).expect(t, exitUnusable, "ccplay "+name+" --help")
		ccplay("", name, "missing.json").expect(t, exitUnusable, "missing.json cannot be read")
	}
}

func TestEachCommandHasItsOwnHelp(t *testing.T) {
	seen := map[string]bool{"": true}
	for _, c := range commands {
		h := c.help()
		if h.summary == "" || seen[h.text] {
			t.Errorf("%s has no help of its own", c.name)
		}
		seen[h.text] = true
		ccplay("", c.name, "--help").expect(t, exitOK, h.synopsis+": "+h.summary, h.text)
	}
}
