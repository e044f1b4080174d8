package project

import (
	"archive/zip"
	"bytes"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ccplay/ccplay/core/internal/dev/fixture"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/page/protocol"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/scenario/example"
)

var repository = map[string]string{
	"README.md":                     "Not used.",
	"envs/dev/main.tf":              `module "q" { source = "../../modules/queue" }`,
	"envs/prod/main.tf":             "variable \"n\" { default = 2 }\nmodule \"q\" {\n source = \"../../modules/queue\"\n count = var.n\n}\n",
	"envs/prod/large.tfvars":        "n = 5\n",
	"envs/prod/terraform.tfstate":   `{"secret": 1}`,
	"envs/prod/.terraform.lock.hcl": "provider \"registry.terraform.io/hashicorp/awscc\" {\n  version = \"1.18.0\"\n}\n",
	"modules/queue/main.tf":         `resource "awscc_sqs_queue" "this" { queue_name = file("${path.module}/name.txt") }`,
	"modules/queue/name.txt":        "orders",
	"other/main.tf":                 `resource "aws_vpc" "this" {}`,
}

// opened does as the page does, and also returns the paths that were asked for.
func opened(t *testing.T, files map[string]string, folder protocol.Folder) (*protocol.Opened, []string) {
	t.Helper()
	folder.Paths = slices.Collect(maps.Keys(files))
	var names []string
	var sent [][]byte
	for range 5 {
		got, problem := Open(engine.New(fixture.Catalog), folder, names, sent)
		if problem != nil {
			t.Fatal(problem)
		}
		if got.Need == nil {
			return got, names
		}
		for _, name := range got.Need {
			names, sent = append(names, name), append(sent, []byte(files[name]))
		}
	}
	t.Fatal("it never stops asking for files")
	return nil, nil
}

func zipped(t *testing.T, files map[string]string, rename func(string) string) [][]byte {
	t.Helper()
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for name, text := range files {
		w, _ := archive.Create(rename(name))
		if _, err := w.Write([]byte(text)); err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return [][]byte{packed.Bytes()}
}

func TestOpenPicksTheRootAndReadsOnlyWhatItUses(t *testing.T) {
	got, asked := opened(t, repository, protocol.Folder{})
	want := &protocol.Opened{NeedBytes: got.NeedBytes, Roots: []string{"envs/prod", "envs/dev"}, VarFiles: []string{"envs/prod/large.tfvars"}}
	want.Scenario = &scenario.Scenario{Root: "envs/prod", Release: "1.18.0", Files: scenario.Files{}}
	for _, name := range []string{"envs/prod/main.tf", "modules/queue/main.tf", "modules/queue/name.txt"} {
		want.Scenario.Files[name] = repository[name]
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if slices.Contains(asked, "README.md") || slices.Contains(asked, "envs/prod/terraform.tfstate") {
		t.Errorf("it read %v", asked)
	}
	if got, _ = opened(t, repository, protocol.Folder{Root: "envs/dev"}); got.Scenario.Root != "envs/dev" || len(got.VarFiles) > 0 {
		t.Errorf("root %s with the tfvars files %v", got.Scenario.Root, got.VarFiles)
	}
	got, _ = opened(t, repository, protocol.Folder{VarFile: "envs/prod/large.tfvars"})
	if rows, _ := table(t, *got.Scenario, ""); len(rows) != 5 {
		t.Errorf("%d instances with large.tfvars, want 5", len(rows))
	}
}

func TestZipOpensAsItsFolder(t *testing.T) {
	want, _ := opened(t, repository, protocol.Folder{})
	saved := map[string]string{}
	for name, text := range repository {
		saved[name] = "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")
	}
	fromMac := maps.Clone(repository)
	fromMac["../__MACOSX/repo/._main.tf"] = "\x00"
	for name, files := range map[string][][]byte{
		"plain":   zipped(t, repository, func(name string) string { return "./" + name }),
		"macOS":   zipped(t, fromMac, func(name string) string { return "repo/" + name }),
		"Windows": zipped(t, saved, func(name string) string { return strings.ReplaceAll("repo/"+name, "/", `\`) }),
	} {
		got, problem := Open(engine.New(fixture.Catalog), protocol.Folder{}, nil, files)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: %v %s", name, problem, diff)
		}
	}
	cut := zipped(t, repository, strings.Clone)[0][:300]
	if _, problem := Open(engine.New(fixture.Catalog), protocol.Folder{}, nil, [][]byte{cut}); problem == nil || !strings.Contains(problem.Message, "cut short") {
		t.Errorf("half a zip gives %v", problem)
	}
}

func TestExampleFolderOpensWhole(t *testing.T) {
	want, files := fixture.Example(t, "tags-remove-three"), map[string]string{}
	for name, data := range example.Files(example.Example{Scenario: want}) {
		files[name] = string(data)
	}
	got, _ := opened(t, files, protocol.Folder{})
	if diff := cmp.Diff(&want, got.Scenario); diff != "" {
		t.Error(diff)
	}
}

// table works through every batch, two instances at a time.
func table(t *testing.T, s scenario.Scenario, upgrade string) (standings map[string]string, safest string) {
	t.Helper()
	e, standings := engine.New(fixture.Catalog), map[string]string{}
	for batch := (&protocol.Batch{Count: 2, Upgrade: upgrade}); batch != nil; {
		part, problem := Table(e, s, *batch)
		if problem != nil {
			t.Fatal(problem)
		}
		for _, row := range part.Rows {
			standings[row.Address] += row.Standing
		}
		batch, safest = part.Next, part.Safest
	}
	return standings, safest
}

func TestTable(t *testing.T) {
	s := fixture.Example(t, "tags-remove-three")
	s.Config = `resource "awscc_no_such" "a" {}` + "\n" + `resource "awscc_sqs_queue" "b" {}` + "\n" + s.Config
	s.Live = ""
	rows, _ := table(t, s, "")
	if diff := cmp.Diff(map[string]string{"awscc_no_such.a": "unchecked", "awscc_sqs_queue.b": "passes", "awscc_s3_bucket.this": "fails"}, rows); diff != "" {
		t.Error(diff)
	}
	rows, safest := table(t, s, "main")
	if diff := cmp.Diff(map[string]string{"awscc_no_such.a": "not compared", "awscc_sqs_queue.b": "same", "awscc_s3_bucket.this": "better"}, rows); diff != "" {
		t.Error(diff)
	}
	if !strings.Contains(safest, "is the newest release in which nothing gets worse") {
		t.Errorf("the safest release: %q", safest)
	}
}
