package share_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ccplay/ccplay/core/internal/aws/catalog/local"
	"github.com/ccplay/ccplay/core/internal/dev/fixture"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/page"
	"github.com/ccplay/ccplay/core/internal/page/protocol"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/scenario/example"
	"github.com/ccplay/ccplay/core/internal/share"
)

const examples = "../../../examples/"

var core = engine.New(local.Catalog())

func ask(t *testing.T, request protocol.Request) protocol.Response {
	t.Helper()
	response := page.Handle(core, request, nil)
	if response.Problem != nil {
		t.Fatal(response.Problem)
	}
	return response
}

func load(t *testing.T, name string) scenario.Scenario {
	t.Helper()
	e, err := example.Load(os.DirFS(examples + name))
	if err != nil {
		t.Fatal(err)
	}
	return e.Scenario
}

func findings(s scenario.Scenario) []string {
	return example.Outcome(core.Run(s, engine.Options{}).Report).Findings
}

func allText(s scenario.Scenario) string {
	var b strings.Builder
	for _, f := range s.Fields() {
		b.WriteString(*f.Text + "\n")
	}
	return b.String()
}

func TestMinimiseSevenTags(t *testing.T) {
	s := ask(t, protocol.Request{Op: "minimise", Scenario: load(t, "tags-remove-three")}).Rewrite.Scenario
	before, live := strings.Count(s.Before, "key ="), strings.Count(string(s.Live), `"Key"`)
	if before > 3 || live != before || strings.Count(s.Before, "value =") > before || !slices.Contains(findings(s), "remove-order") {
		t.Error(allText(s))
	}
}

func TestMinimiseWritesOutWhatIsComputed(t *testing.T) {
	bucket := func(count int) string {
		return fmt.Sprintf(`locals { n = %d }
resource "aws_vpc" "other" {}
resource "awscc_s3_bucket" "b" {
  bucket_name = aws_vpc.other.id
  tags        = [for i in range(local.n) : { key = "k${i}", value = "v" }]
}`, count)
	}
	s := scenario.Scenario{Release: "1.18.0", Before: bucket(200), Config: bucket(150)}
	s = ask(t, protocol.Request{Op: "minimise", Scenario: s, Text: "remove-order"}).Rewrite.Scenario
	if strings.Count(s.Before, "key =") > 3 || strings.Contains(s.Config, "aws_vpc") || !slices.Contains(findings(s), "remove-order") {
		t.Error(allText(s))
	}
}

func TestMinimiseTakesADirectoryAndKeepsItsMarks(t *testing.T) {
	directory := func(keys string) scenario.Files {
		return scenario.Files{
			"main.tf":   "variable \"licence\" {\n sensitive = true\n default = \"Made1Up\"\n}\nmodule \"m\" {\n source = \"./m\"\n v = var.licence\n}",
			"m/main.tf": "variable \"v\" {}\nresource \"awscc_s3_bucket\" \"b\" {\n tags = [for k in " + keys + " : { key = k, value = var.v }]\n}",
		}
	}
	s := scenario.Scenario{Release: "1.18.0", BeforeFiles: directory(`["a", "b", "c", "d", "e", "f"]`), Files: directory(`["c", "f"]`)}
	s = ask(t, protocol.Request{Op: "minimise", Scenario: s, Text: "remove-order"}).Rewrite.Scenario
	if len(s.Files) > 0 || strings.Count(s.Before, "key =") > 3 || !slices.Contains(findings(s), "remove-order") {
		t.Error(allText(s))
	}
	if warning := ask(t, protocol.Request{Op: "sensitive", Scenario: s}).Text; !strings.Contains(warning, "`tags.value`") {
		t.Errorf("got the warning %q", warning)
	}
}

func TestMarkdownSaysWhatTheVerdictRestsOn(t *testing.T) {
	bucket := func(tags string) string { return fixture.Bucket("tags = [" + tags + `{ key = "z", value = var.env }]`) }
	s := scenario.Scenario{Release: "1.18.0", Before: bucket(`{ key = "a", value = "1" }, { key = "b", value = "2" }, `), Config: bucket("")}
	r := core.Run(s, engine.Options{Full: true}).Report
	r.Findings[0].Remedies[0].Note = "`hidden-drift` remains."
	text := share.Markdown(s, r, "")
	for _, want := range []string{
		"### What this rests on", "- (made-up) `var.env` is not known", "To confirm: `aws cloudcontrol get-resource",
		"There is no command until you give `var.env`", "\n  - Upgrade to 1.45.0. `hidden-drift` remains.\n",
	} {
		if !strings.Contains(text, want) {
			t.Fatalf("%q is not in\n%s", want, text)
		}
	}
}

func TestMinimiseNeedsAFinding(t *testing.T) {
	s := load(t, "tags-remove-three")
	if rewrite := ask(t, protocol.Request{Op: "minimise", Scenario: s, Text: "empty-patch"}).Rewrite; rewrite.Faithful || rewrite.Scenario.Before != s.Before {
		t.Error(rewrite.Summary)
	}
}

func TestEveryExampleSurvivesSharing(t *testing.T) {
	folders, err := os.ReadDir(examples)
	if err != nil {
		t.Fatal(err)
	}
	for _, folder := range slices.DeleteFunc(folders, func(f fs.DirEntry) bool { return !f.IsDir() }) {
		t.Run(folder.Name(), func(t *testing.T) {
			s := load(t, folder.Name())
			if masked := ask(t, protocol.Request{Op: "mask", Scenario: s}).Masked; !slices.Equal(findings(masked.Scenario), findings(s)) {
				t.Error(allText(masked.Scenario))
			}
			if r := core.Run(s, engine.Options{}).Report; len(r.Findings) > 0 {
				small := ask(t, protocol.Request{Op: "minimise", Scenario: s}).Rewrite
				if !slices.Contains(findings(small.Scenario), r.Findings[0].Code) {
					t.Error(small.Summary)
				}
			}
			archive := ask(t, protocol.Request{Op: "folder", Scenario: s}).Archive
			zipped, err := zip.NewReader(bytes.NewReader(archive.Data), int64(len(archive.Data)))
			if err != nil {
				t.Fatal(err)
			}
			dir, _ := fs.Sub(zipped, strings.TrimSuffix(archive.Name, ".zip"))
			e, err := example.Load(dir)
			if err != nil {
				t.Fatal(err)
			}
			if got := example.Outcome(core.Run(e.Scenario, engine.Options{Full: true}).Report); e.Scenario.Config != s.Config || !reflect.DeepEqual(got, e.Meta.Expect) {
				t.Errorf("the folder expects %v and gives %v", e.Meta.Expect, got)
			}
		})
	}
}

func TestMarkdown(t *testing.T) {
	s := load(t, "tags-remove-three")
	s.Config += "/*\n````\n# no heading\n*/\n"
	text := ask(t, protocol.Request{Op: "markdown", Scenario: s, Text: "https://example.com/#a>b"}).Text
	for _, want := range []string{
		"hashicorp/awscc 1.18.0", "(<https://example.com/#a%3Eb>)", "`````hcl\n" + s.Config + "`````\n",
		`{ "op": "remove", "path": "/Tags/`, "1. `remove /Tags/", "### Error", "`remove-order`",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in\n%s", want, text)
		}
	}
}
