package leftover_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/ccplay/ccplay/core/internal/dev/fixture"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/page/leftover"
	"github.com/ccplay/ccplay/core/internal/page/protocol"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

var shared = engine.New(fixture.Catalog)

type set = map[string]string

const (
	queue = `resource "awscc_sqs_queue" "jobs" { queue_name = "jobs" }` + "\n"
	logs  = `resource "awscc_s3_bucket" "this" {
  bucket_name = "acme-logs"
  tags        = [{ key = "Owner", value = "data" }, { key = "Tier", value = "cold" }]
}
`
	logsLive = `{"BucketName": "acme-logs", "Tags": [{"Key": "Tier", "Value": "cold"}, {"Key": "Owner", "Value": "data"}]}`
)

func TestWhatStepsAside(t *testing.T) {
	tags, other := fixture.Example(t, "tags-remove-three"), fixture.Example(t, "map-keys-added")
	edited := func(text string, pairs ...string) string { return strings.NewReplacer(pairs...).Replace(text) }
	own := scenario.Scenario{Config: logs, Before: logs, Live: logsLive, Release: "1.60.0"}
	fixed := map[string]scenario.Scenario{}
	for _, remedy := range shared.Run(tags, engine.Options{Full: true}).Findings[0].Remedies {
		fixed[remedy.Label] = tags.With(remedy.Set)
	}
	retagged := set{"config": edited(tags.Config, "atlas", "zeus")}

	for _, c := range []struct {
		name             string
		example, earlier scenario.Scenario
		change           set
		want             string
		another          bool
	}{
		{"another type", tags, tags, set{"config": queue}, "before live release", true},
		{"another bucket at the same address", tags, tags, set{"config": logs}, "before live release", true},
		{"a bucket with nothing in it yet", tags, tags, set{"config": `resource "awscc_s3_bucket" "this" {}`}, "before live release", true},
		{"a type that the catalog lacks", tags, tags, set{"config": fixture.WidgetConfig("")}, "before live release", true},
		{"a release that the user picked", tags, tags.With(set{"release": "1.60.0"}), set{"config": queue}, "before live", true},
		{"another before", tags, tags, set{"before": logs}, "release live", false},
		{"a before that is renamed by typing", tags, tags, set{"before": edited(tags.Before, "example-", "example-m")}, "release live", false},
		{"documents that came ahead of their config", tags, tags.With(set{"before": logs, "live": logsLive}), set{"config": logs}, "release", true},
		{"documents that come with it", tags, tags, set{"config": queue, "live": "{}"}, "before release", true},
		{"the user's own documents", scenario.Scenario{}, own, set{"config": queue}, "before live", true},
		{"a picked address", scenario.Scenario{}, own.With(set{"resource": "awscc_s3_bucket.this"}), set{"config": queue}, "before live resource", true},
		{"another resource of the same config", scenario.Scenario{}, own.With(set{"config": logs + queue}), set{"resource": "awscc_sqs_queue.jobs"}, "live", false},
		{"awscc over another provider", other, other, set{"config": queue}, "result providerSchema sdk", true},
		{"another type of such a provider", other, other, set{"config": `resource "acme_user" "a" {}`}, "result providerSchema", true},
		{"the safe patch", tags, fixed["Use the safe patch"], retagged, "patch", false},
		{"another fix's patch", tags, fixed["Reverse the removes"], retagged, "patch", false},

		{"a changed tag", tags, tags, retagged, "", false},
		{"a changed tag in before", tags, tags, set{"before": edited(tags.Before, "atlas", "zeus")}, "", false},
		{"a new name", tags, tags, set{"config": edited(tags.Config, "example-bucket", "b")}, "", false},
		{"a new label", tags, tags, set{"config": edited(tags.Config, `"this"`, `"main"`)}, "", false},
		{"a new name for another provider's type", other, other, set{"config": edited(other.Config, "example_profile", "acme_profile")}, "", false},
		{"all tags deleted", tags, tags, set{"config": `resource "awscc_s3_bucket" "this" { bucket_name = "example-bucket" }`}, "", false},
		{"a patch that the user wrote", tags, tags.With(set{"patch": `[{"op": "remove", "path": "/Tags"}]`}), retagged, "", false},
		{"a comment beside a fix's patch", tags, fixed["Use the safe patch"], set{"config": tags.Config + "# note"}, "", false},
	} {
		got := leftover.Find(shared, protocol.Edit{Earlier: c.earlier, Example: c.example}, c.earlier.With(c.change))
		if !slices.Equal(got.Fields, strings.Fields(c.want)) || got.IsAnother != c.another || got.IsUnfinished {
			t.Errorf("%s: got %+v, want %q, another %v", c.name, got, c.want, c.another)
		}
	}
}

func TestHalfTypedInputIsNotJudged(t *testing.T) {
	tags := fixture.Example(t, "tags-remove-three")
	for _, change := range []set{
		{"config": ""},
		{"config": `resource "awscc_sqs_queue" "jobs" {`},
		{"config": strings.Replace(tags.Config, "s3_bucket", "s3_buck", 1)},
		{"before": "resource {"},
	} {
		if got := leftover.Find(shared, protocol.Edit{Earlier: tags, Example: tags}, tags.With(change)); !got.IsUnfinished || got.Fields != nil {
			t.Errorf("%v: got %+v", change, got)
		}
	}
}
