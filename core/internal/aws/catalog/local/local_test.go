package local

import (
	"archive/zip"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ccplay/ccplay/core/internal/aws/catalog"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func lookup(t *testing.T, c *catalog.Catalog, version, resourceType string) catalog.Entry {
	t.Helper()
	entry, problem := c.Lookup(version, "", resourceType)
	if problem != nil {
		t.Fatal(problem)
	}
	return entry
}

func TestEveryBaseTypeIsFoundAndWithinTheLimits(t *testing.T) {
	t.Setenv("CCPLAY_CATALOG", "")
	c := Catalog()
	if got := len(c.Types("")); got != 1395 {
		t.Errorf("there are %d types", got)
	}
	for _, cloudType := range c.Types("") {
		entry := lookup(t, c, "", awscc.TypeName(cloudType))
		if _, problem := (scenario.Scenario{Schema: scenario.Doc(entry.Text)}).Clean(); problem != nil || entry.CloudType != cloudType {
			t.Errorf("%s is found as %s, problem %v", cloudType, entry.CloudType, problem)
		}
	}
}

func TestAnotherChecksumIsRefused(t *testing.T) {
	if _, err := download(baseModule, "h1:other"); err == nil || !strings.Contains(err.Error(), "is pinned") {
		t.Errorf("the error is %v", err)
	}
}

func TestAddedSetsKeepOldLinksWorking(t *testing.T) {
	dir, first, second := t.TempDir(), t.TempDir(), filepath.Join(t.TempDir(), "schemas.zip")
	must(t, os.WriteFile(filepath.Join(first, "any.json"), []byte("\ufeff"+`{"description":"first","typeName":"AWS::S3::Bucket"}`), 0o600))
	file, err := os.Create(second)
	must(t, err)
	archive := zip.NewWriter(file)
	must(t, archive.AddFS(fstest.MapFS{
		"aws-s3-bucket.json":   {Data: []byte(`{"typeName":"AWS::S3::Bucket","description":"second"}`)},
		"__MACOSX/._junk.json": {Data: []byte{0, 5}},
	}))
	must(t, archive.Close())
	must(t, file.Close())

	once, err := Build(dir, []string{first}, func(string) {})
	must(t, err)
	twice, err := Build(dir, []string{first, second}, func(string) {})
	must(t, err)
	if len(twice) != 3 || twice[1].Version != once[1].Version {
		t.Fatalf("there are %d sets, and the first addition's version went from %s to %s", len(twice), once[1].Version, twice[1].Version)
	}
	t.Setenv("CCPLAY_CATALOG", dir)
	c := Catalog()
	for version, want := range map[string]string{"": "\n  \"description\": \"second\"", once[1].Version: `"first"`, BaseVersion: `"BucketName"`} {
		if entry := lookup(t, c, version, "awscc_s3_bucket"); !strings.Contains(entry.Text, want) {
			t.Errorf("version %q gives %.80s", version, entry.Text)
		}
	}
	if entry := lookup(t, c, "", "awscc_sqs_queue"); entry.Version != BaseVersion {
		t.Errorf("a type that only the base set has comes from %s", entry.Version)
	}
	_, err = os.Stat(filepath.Join(dir, BaseVersion, "LICENSE"))
	must(t, err)
}

func TestScanRefuses(t *testing.T) {
	schema := &fstest.MapFile{Data: []byte(`{"typeName":"AWS::S3::Bucket"}`)}
	for want, files := range map[string]fstest.MapFS{
		"no .json file there has a typeName": {"a.json": {Data: []byte(`{"a":1}`)}},
		"a.json: not valid JSON":             {"a.json": {Data: []byte(`{"a":`)}},
		"is not a type name":                 {"a.json": {Data: []byte(`{"typeName":"../../x"}`)}},
		"both describe AWS::S3::Bucket":      {"a.json": schema, "b/a.json": schema},
	} {
		if _, err := scan(files); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want %s", err, want)
		}
	}
}
