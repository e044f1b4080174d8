package main

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/scenario/example"
)

const threeTags = examples + "tags-remove-three"

func TestEveryExampleGivesWhatItExpects(t *testing.T) {
	folders, err := os.ReadDir(examples)
	if err != nil || len(folders) == 0 {
		t.Fatalf("%d examples, error %v", len(folders), err)
	}
	for _, folder := range folders {
		if !folder.IsDir() {
			continue
		}
		t.Run(folder.Name(), func(t *testing.T) {
			t.Parallel()
			e, err := example.Load(os.DirFS(examples + folder.Name()))
			if err != nil {
				t.Fatal(err)
			}
			if _, err := os.Stat(examples + e.Meta.VariantOf); err != nil {
				t.Errorf("variantOf: %v", err)
			}
			got := example.Outcome(parseReport(t, ccplay("", "run", "--json", examples+folder.Name()).stdout))
			if diff := cmp.Diff(e.Meta.Expect, got); diff != "" {
				t.Errorf("-expected +got:\n%s", diff)
			}
		})
	}
}

func TestRunShowsVerdictStepsAndFix(t *testing.T) {
	o := ccplay("", "run", threeTags).expect(t, exitFault,
		"index is greater than 4", "1 ok      remove /Tags/0", "2 wrong   remove /Tags/4", "3 fails   remove /Tags/6",
		"error[remove-order]", "main.tf:3:3", "Fix: ", "aws cloudcontrol update-resource")
	if !strings.HasPrefix(o.stdout, "✗ ") || strings.Contains(o.stdout, "\x1b") || o.stderr != "" {
		t.Errorf("stdout %q, stderr %q", o.stdout, o.stderr)
	}
	ccplayOn(terminal{colour: true}, "", "run", threeTags).expect(t, exitFault, "\x1b[1;31m✗ \x1b[0m")
}

func TestEveryFormOfFileGivesTheSameReport(t *testing.T) {
	want := ccplay("", "run", "--json", threeTags).expect(t, exitFault).stdout
	e, err := example.Load(os.DirFS(threeTags))
	if err != nil {
		t.Fatal(err)
	}
	dir, link := t.TempDir(), strings.TrimSpace(ccplay("", "link", threeTags).stdout)
	saved := "\ufeff" + strings.ReplaceAll(e.Scenario.Config, "\n", "\r\n")
	for name, args := range map[string][]string{
		"flags around FILE": {"--release", "1.18.0", writeFile(t, dir, "main.tf", saved), "--before=" + threeTags + "/before.tf", "--live", threeTags + "/live.json"},
		"fragment":          {link},
		"address":           {"https://example.org/play/" + link},
		"link in a file":    {writeFile(t, dir, "link.txt", link+"\n")},
		"after --":          {"--", threeTags},
	} {
		if got := ccplay("", append([]string{"run", "--json"}, args...)...).stdout; got != want {
			t.Errorf("%s:\n%s", name, cmp.Diff(want, got))
		}
	}
	file := string(e.Scenario.File())
	ccplay("", "run", writeFile(t, dir, "scenario.json", file)).expect(t, exitFault, "error[remove-order]")
	ccplay(file, "run", "-").expect(t, exitFault, "error[remove-order]")
}

func TestRunExitStatus(t *testing.T) {
	ccplay(bucket, "run", "-").expect(t, exitOK, `"BucketName": "abc"`)
	ccplay("", "run", threeTags, "--release", "1.45.0").expect(t, exitOK)
	ccplay(`resource "awscc_s3_bucket" "b" { tags = 1 }`, "run", "-").expect(t, exitFault, "Terraform prints")
	ccplay(`resource "awscc_s3_buckt" "b" {}`, "run", "-").expect(t, exitUnusable, "-:1:10", "Did you mean `awscc_s3_bucket`?")
	ccplay("{\n  \"confg\": 1}", "run", "-").expect(t, exitUnusable, "-:2:3", "|   ^^^^^^^\n", "Did you mean `config`?")
	ccplay(bucket, "run", "-", "--release", "banana").expect(t, exitUnusable)
	ccplay(" \n", "run", threeTags, "--live", "-").expect(t, exitUnusable, "- is empty.")
	ccplay("", "run", "#v1.AAAA").expect(t, exitUnusable, "cut short")
	ccplay("", "run", t.TempDir()).expect(t, exitUnusable, "no example")
	ccplay("", "run", pastes+"remove-order/terraform.tfstate.json").expect(t, exitUnusable, "import")
	ccplay(strings.Repeat("# padding\n", 4_000_000), "run", "-").expect(t, exitUnusable, "`config` is larger than the limit")
	if r := parseReport(t, ccplay("", "run", "--json", "missing.tf").expect(t, exitUnusable).stdout); len(r.Problems) != 1 {
		t.Errorf("--json gives the problems %v", r.Problems)
	}
}

func TestRunStepsThroughAPatchAlone(t *testing.T) {
	ccplay(`[{"op": "remove", "path": "/Tags/9"}]`, "run", "--patch", "-", "--live", threeTags+"/live.json").expect(t, exitFault, "1 fails   remove /Tags/9")
}

func TestUsersTextCannotSteerTheTerminal(t *testing.T) {
	const key = `\u001b]0;title\u0007\u009b2J\u202e\r`
	input := `{"patch": [{"op": "add", "path": "/` + key + `", "value": "` + key + `"}], "live": {}}`
	steering := regexp.MustCompile(`[\x00-\x08\x0b-\x1f\x{80}-\x{9f}\x{202e}]`)
	for _, o := range []outcome{
		ccplay(input, "run", "-"), ccplay(input, "run", "--json", "-"), ccplay(input, "batch"),
		ccplay("a \x1b]0;title\a\u009b2J", "run", "-"), ccplay("", "run", "\x1b]0;title\a"),
	} {
		if text := o.stdout + o.stderr; steering.MatchString(text) || !strings.Contains(text, `\u001b]0;title\u0007`) {
			t.Errorf("the output is %q", text)
		}
	}
	if got := parseReport(t, ccplay(input, "batch").stdout).Steps[0].Operation.Path; got != "/\x1b]0;title\a\u009b2J\u202e\r" {
		t.Errorf("JSON output changes the path to %q", got)
	}
}

func TestWrapKeepsCodeWhole(t *testing.T) {
	want := []string{"één two", "three", "`a b c d e f`", "end"}
	if got := wrap("één two three `a b c d e f` end", 8); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestLinkIsShortAndPinned(t *testing.T) {
	for _, name := range []string{"tags-remove-three", "key-schema-map"} {
		if link := ccplay("", "link", examples+name).expect(t, exitOK).stdout; link[0] != '#' || len(link) >= 2000 {
			t.Errorf("%s has the link %s", name, link)
		}
	}
	s, _, problem := scenario.DecodeLink(ccplay(bucket, "link", "-").stdout)
	if problem != nil || s.Config != bucket || s.Release == "" || s.Catalog == "" || s.Schema != "" {
		t.Errorf("the link holds %+v, problem %v", s, problem)
	}
}

func TestRunSaysAtTheTopThatANewerReleaseRanAsTheNewest(t *testing.T) {
	ccplay(`resource "awscc_sqs_queue" "q" {}`, "run", "--release", "9.0.0", "-").expect(t, exitOK, "(run as "+awscc.Newest+")")
}
