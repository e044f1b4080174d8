package page

import (
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/ccplay/ccplay/core/internal/aws/catalog"
	"github.com/ccplay/ccplay/core/internal/dev/fixture"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/page/protocol"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

const testListing = `
resource_schema "aws_test_widget" { cloudformation_type_name = "AWS::Test::Widget" }
resource_schema "aws_test_hidden" {
  cloudformation_type_name     = "AWS::Test::Hidden"
  suppress_resource_generation = true
}`

func schemaOfType(cloudType string) []byte {
	return []byte(`{"typeName": "` + cloudType + `", "properties": {"Name": {"type": "string"}}, "primaryIdentifier": ["/properties/Name"], "handlers": {"create": {}}}`)
}

// runFetched does as the page does, on a catalog that has only an old AWS::Test::Gone.
func runFetched(t *testing.T, resourceType string) *report.Report {
	t.Helper()
	files := map[string][]byte{
		catalog.IndexFile:                      []byte(`[{"version": "old", "types": {"AWS::Test": ["Gone"]}}]`),
		catalog.File("old", "AWS::Test::Gone"): schemaOfType("AWS::Test::Gone"),
	}
	e := engine.New(catalog.New(func(name string) ([]byte, error) {
		if files[name] == nil {
			return nil, fs.ErrNotExist
		}
		return files[name], nil
	}))
	request := protocol.Request{Op: "locate", Scenario: scenario.Scenario{Release: "1.60.0", Config: `resource "` + resourceType + `" "a" { name = "n" }`}}
	if first := Handle(e, request, nil).Downloads; len(first) != 1 || first[0].URL != catalog.URL("1.60.0", catalog.ListingPath) {
		t.Fatalf("the first download is %v, want the listing", first)
	}
	for _, d := range Handle(e, request, [][]byte{[]byte(testListing)}).Downloads {
		if request.Fetched = append(request.Fetched, d.File); d.URL != "" {
			files[d.File] = schemaOfType(d.Type)
		}
	}
	if again := Handle(e, request, nil).Downloads; again != nil {
		t.Errorf("it still asks for %v", again)
	}
	request.Op, request.Full = "run", true
	return Handle(e, request, nil).Report
}

func TestFetchedSchemaIsTheReleasesOwn(t *testing.T) {
	for resourceType, want := range map[string]report.Status{
		"awscc_test_widget": report.StatusOK,
		"awscc_test_hidden": report.StatusError,
		"awscc_test_gone":   report.StatusError,
		"awscc_test_nobody": report.StatusUnusable,
	} {
		r := runFetched(t, resourceType)
		if r.Verdict.Status != want || r.Fault != nil || r.SchemaSource.StandIn {
			t.Errorf("%s: verdict %+v, fault %v, source %+v; want %s on the release's own", resourceType, r.Verdict, r.Fault, r.SchemaSource, want)
		}
		if want == report.StatusError && !fixture.HasError(r, "not-in-release") {
			t.Errorf("%s: findings %v, want not-in-release", resourceType, fixture.Codes(r))
		}
	}
}

func TestFetchRefusesWhatIsNoSchema(t *testing.T) {
	e := engine.New(fixture.Catalog)
	for _, text := range []string{"", "<!doctype html><p>Sign in", "{}", `{"message": "rate limit"}`, string(schemaOfType("AWS::Test::Other"))} {
		if vet("AWS::Test::Widget", [][]byte{[]byte(text)}) == nil {
			t.Errorf("%q passes for the schema", text)
		}
		if _, problem := locate(e, scenario.Scenario{Type: "awscc_test_widget", Release: "9.0.0"}, [][]byte{[]byte(text)}); problem == nil {
			t.Errorf("%q passes for the listing", text)
		}
	}
	if problem := vet("AWS::Test::Widget", [][]byte{schemaOfType("AWS::Test::Widget")}); problem != nil {
		t.Error(problem)
	}
}

func TestVanishedAddressFallsBack(t *testing.T) {
	queues := func(names ...string) (text string) {
		for _, name := range names {
			text += `resource "awscc_sqs_queue" "` + name + `" { delay_seconds = 1 }` + "\n"
		}
		return text
	}
	for _, c := range []struct {
		config, want string
		keepsState   bool
	}{
		{queues("a", "picked"), "picked", true},
		{queues("a", "b"), "a", false},
		{queues("renamed"), "renamed", true},
	} {
		s := scenario.Scenario{Config: c.config, Resource: "awscc_sqs_queue.picked", State: `{"queue_url": "u", "delay_seconds": 2}`}
		got := Handle(engine.New(fixture.Catalog), protocol.Request{Op: "run", Scenario: s}, nil)
		if !strings.HasSuffix(got.Report.Resource, "."+c.want) || got.Vanished != (c.want != "picked") || slices.Contains(got.Report.Inputs, "state") != c.keepsState {
			t.Errorf("%s ran %s on %v, vanished %t", c.config, got.Report.Resource, got.Report.Inputs, got.Vanished)
		}
	}
}
