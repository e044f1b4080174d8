package engine_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ccplay/ccplay/core/internal/aws/catalog"
	"github.com/ccplay/ccplay/core/internal/aws/catalog/local"
	"github.com/ccplay/ccplay/core/internal/base/version"
	"github.com/ccplay/ccplay/core/internal/dev/fixture"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

// withHistory gives an engine a widget that comes in 1.10.0, gains Size in 1.20.0, and from 1.30.0 has
// a Mode that must be "fast".
func withHistory(t *testing.T) *engine.Engine {
	t.Helper()
	widget := func(properties string) map[string]string {
		text := fixture.Widget(`"Name": {"type": "string"}, `+properties, `, "primaryIdentifier": ["/properties/Name"], "handlers": {"create": {}}`)
		return map[string]string{"AWS::Test::Widget": string(text)}
	}
	r, dir := fixture.NewRepository(t), t.TempDir()
	// Each row of the provider's own table needs a release.
	rows := awscc.Ranges()
	for _, release := range []struct {
		version string
		schemas map[string]string
	}{
		{"0.52.0", map[string]string{"AWS::Test::Other": "{}"}},
		{"1.10.0", widget(`"Mode": {"type": "string"}`)},
		{"1.20.0", widget(`"Mode": {"type": "string"}, "Size": {"type": "integer"}`)},
		{"1.30.0", widget(`"Mode": {"type": "string", "enum": ["fast"]}, "Size": {"type": "integer"}`)},
		{awscc.Newest, widget(`"Mode": {"type": "string", "enum": ["fast"]}, "Size": {"type": "integer"}`)},
	} {
		for ; version.Compare(rows[0].Version, release.version) <= 0; rows = rows[1:] {
			if rows[0].Version != release.version {
				r.Tag(rows[0].Version)
			}
		}
		r.Release(release.version, release.schemas)
	}
	if _, err := local.Build(dir, []string{r.Dir}, func(string) {}); err != nil {
		t.Fatal(err)
	}
	return engine.New(catalog.New(func(name string) ([]byte, error) { return os.ReadFile(filepath.Join(dir, name)) }))
}

func TestThePickedReleaseDecidesTheSchema(t *testing.T) {
	e := withHistory(t)
	for _, c := range []struct {
		release, body, codes, remedy, says string
		certainty                          report.Certainty
	}{
		{"0.52.0", ``, "error not-in-release", "Upgrade to 1.10.0", "It first comes with 1.10.0", report.Exact},
		{"1.10.0", `size = 1`, "error not-in-release", "Upgrade to 1.20.0", "1.20.0", report.Exact},
		{"1.20.0", `size = 1`, "", "", "Works in every release that can run it", report.Modelled},
		{"1.96.0", `mode = "slow"`, "error invalid-value", "", "broken since 1.30.0", report.Exact},
		{"1.99.0", `colour = "red"`, "error unknown-attribute", "", "cannot be compared", report.Assumed},
	} {
		r := e.Run(scenario.Scenario{Release: c.release, Config: fixture.WidgetConfig("name = \"w\"\n" + c.body)}, engine.Options{Full: true}).Report
		remedy := ""
		if len(r.Findings) > 0 && len(r.Findings[0].Remedies) > 0 && (c.remedy != "" || r.Findings[0].Remedies[0].Deletes) {
			remedy = r.Findings[0].Remedies[0].Label
		}
		said := r.Verdict.Detail + " " + r.Releases.Summary
		if codes := strings.Join(fixture.Codes(r), ", "); codes != c.codes || remedy != c.remedy || !strings.Contains(said, c.says) || r.Verdict.Certainty != c.certainty {
			t.Errorf("%+v: got %q, %q, %s: %s", c, codes, remedy, r.Verdict.Certainty, said)
		}
	}
}

func TestALinkReplaysOnEitherCatalog(t *testing.T) {
	const config = `resource "awscc_sqs_queue" "q" {}`
	old := withHistory(t).Run(scenario.Scenario{Config: config, Release: "1.96.0", Catalog: local.BaseVersion}, engine.Options{})
	if old.SchemaSource.Catalog != local.BaseVersion || old.Verdict.Status != report.StatusOK {
		t.Errorf("a link that names the base set gives %+v with %+v", old.Verdict, old.SchemaSource)
	}
	newer := shared.Run(scenario.Scenario{Config: config, Release: "1.96.0", Catalog: catalog.ByRelease}, engine.Options{})
	if !newer.SchemaSource.StandIn || newer.Verdict.Status != report.StatusOK {
		t.Errorf("a link that names the history gives %+v with %+v", newer.Verdict, newer.SchemaSource)
	}
}
