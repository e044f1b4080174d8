package local_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ccplay/ccplay/core/internal/aws/catalog"
	"github.com/ccplay/ccplay/core/internal/aws/catalog/local"
	"github.com/ccplay/ccplay/core/internal/dev/fixture"
)

const widget, gadget = "AWS::Test::Widget", "AWS::Test::Gadget"

func threeReleases(t *testing.T) *fixture.Repository {
	t.Helper()
	r := fixture.NewRepository(t)
	r.Release("0.51.0", map[string]string{widget: "too old"})
	r.Release("1.9.0", map[string]string{widget: "first"})
	r.Release("1.10.0", map[string]string{widget: "second", gadget: "gadget"})
	r.Release("1.11.0", map[string]string{widget: "first", gadget: "gadget"}, gadget)
	return r
}

// emptyCatalog holds a base set with no types, which saves writing the real one.
func emptyCatalog(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, catalog.IndexFile), []byte(`[{"version": "`+local.BaseVersion+`"}]`), 0o600); err != nil {
		t.Fatal(err)
	}
	return dir
}

func add(dir, source string) (last string, err error) {
	_, err = local.Build(dir, []string{source}, func(text string) { last = text })
	return last, err
}

func open(dir string) *catalog.Catalog {
	return catalog.New(func(name string) ([]byte, error) { return os.ReadFile(filepath.Join(dir, name)) })
}

func TestEveryKindOfSourceGivesEachReleaseItsOwn(t *testing.T) {
	r, bundle := threeReleases(t), filepath.Join(t.TempDir(), "history.bundle")
	r.Git("bundle", "create", "--quiet", bundle, "--tags")
	for _, source := range []string{r.Dir, bundle, "file://" + r.Dir} {
		dir := emptyCatalog(t)
		if said, err := add(dir, source); err != nil || said != "Added 3 releases and 3 schemas." {
			t.Fatalf("%s: %q, %v", source, said, err)
		}
		c := open(dir)
		for _, want := range []struct {
			release, cloudType, text, from string
			presence                       catalog.Presence
		}{
			{"1.9.0", widget, "first", "1.9.0", catalog.Present},
			{"1.10.0", widget, "second", "1.10.0", catalog.Present},
			{"1.11.0", widget, "first", "1.11.0", catalog.Present},
			{"1.40.0", widget, "first", "1.11.0", catalog.Present},
			{"1.9.0", gadget, "", "1.9.0", catalog.Absent},
			{"1.11.0", gadget, "gadget", "1.11.0", catalog.Suppressed},
		} {
			got, problem := c.Lookup("", want.release, want.cloudType)
			if problem != nil || got.Text != want.text || got.Release != want.from || got.Presence != want.presence {
				t.Errorf("%s: got %+v and %v, want %+v", source, got, problem, want)
			}
		}
		if got := c.Types("1.10.0"); !slices.Equal(got, []string{gadget, widget}) || len(c.Types("1.11.0")) != 1 {
			t.Errorf("%s: 1.10.0 has %v, and 1.11.0 %v", source, got, c.Types("1.11.0"))
		}
	}
}

func TestASecondRunAddsWhatIsNewAndAFailureNothing(t *testing.T) {
	r, dir := threeReleases(t), emptyCatalog(t)
	expect := func(want string) {
		t.Helper()
		if said, err := add(dir, r.Dir); err != nil || said != want {
			t.Fatalf("got %q and %v, want %q", said, err, want)
		}
	}
	expect("Added 3 releases and 3 schemas.")
	expect("Added 0 releases and 0 schemas.")
	r.Release("1.12.0", map[string]string{widget: "third", gadget: "gadget"})
	expect("Added 1 release and 1 schema.")

	// A link that was made when 1.11.0 was the newest goes on getting that schema.
	if got, _ := open(dir).Lookup(catalog.ByRelease+"-1.11.0", "1.12.0", widget); got.Text != "first" {
		t.Errorf("the pinned lookup gives %+v", got)
	}

	r.Release("1.13.0", map[string]string{widget: "fourth"})
	r.Write(catalog.ListingPath, "{")
	r.Tag("1.14.0")
	if _, err := add(dir, r.Dir); err == nil || !strings.Contains(err.Error(), "v1.14.0") {
		t.Errorf("the error is %v", err)
	}
	if got, _ := open(dir).Lookup("", "1.13.0", widget); got.Text != "third" || got.Release != "1.12.0" {
		t.Errorf("after the failure the catalog gives %+v", got)
	}
}
