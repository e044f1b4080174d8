package engine_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/ccplay/ccplay/core/internal/dev/fixture"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/page"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

func benchmark(b *testing.B, s scenario.Scenario, full bool) {
	b.Helper()
	b.ReportAllocs()
	for b.Loop() {
		s.Config += " " // An edit changes it.
		if _, err := json.Marshal(page.Run(shared, s, full)); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkEdit(b *testing.B) {
	benchmark(b, fixture.Example(b, "tags-remove-three"), false)
}

func BenchmarkEditInFull(b *testing.B) {
	benchmark(b, fixture.Example(b, "tags-remove-three"), true)
}

// BenchmarkTags changes every tag, which gives an operation for each: in a list, then in a set.
func BenchmarkTags(b *testing.B) {
	for _, resourceType := range []string{"awscc_s3_bucket", "awscc_ec2_ipam"} {
		for _, n := range []int{100, 1000} {
			tagged := func(value string) string {
				var tags strings.Builder
				for i := range n {
					fmt.Fprintf(&tags, "    { key = \"key-%d\", value = \"%s\" },\n", i, value)
				}
				return fmt.Sprintf("resource %q \"this\" {\n  tags = [\n%s  ]\n}\n", resourceType, &tags)
			}
			b.Run(fmt.Sprint(resourceType, "/", n), func(b *testing.B) {
				benchmark(b, scenario.Scenario{Before: tagged("old"), Config: tagged("new")}, false)
			})
		}
	}
}

// BenchmarkLargestSchemas starts cold each time, as the command line does.
func BenchmarkLargestSchemas(b *testing.B) {
	for _, cloudType := range []string{"AWS::QuickSight::Dashboard", "AWS::WAFv2::WebACL"} {
		b.Run(cloudType, func(b *testing.B) {
			for b.Loop() {
				if _, err := json.Marshal(engine.New(fixture.Catalog).Run(scenario.Scenario{Type: cloudType}, engine.Options{}).Report); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
