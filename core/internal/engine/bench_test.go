package engine

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/ccplay/ccplay/core/internal/scenario"
)

func benchmark(b *testing.B, s scenario.Scenario, o Options) {
	b.Helper()
	b.ReportAllocs()
	for b.Loop() {
		delete(shared.files, "config") // An edit changes it.
		if _, err := json.Marshal(shared.Run(s, o)); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkEdit(b *testing.B) {
	benchmark(b, fromExample(b, "tags-remove-three"), Options{View: true})
}

func BenchmarkEditInFull(b *testing.B) {
	benchmark(b, fromExample(b, "tags-remove-three"), Options{View: true, Full: true})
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
				benchmark(b, scenario.Scenario{Before: tagged("old"), Config: tagged("new")}, Options{View: true})
			})
		}
	}
}

// BenchmarkLargestSchemas starts cold each time, as the command line does.
func BenchmarkLargestSchemas(b *testing.B) {
	for _, cloudType := range []string{"AWS::QuickSight::Dashboard", "AWS::WAFv2::WebACL"} {
		b.Run(cloudType, func(b *testing.B) {
			for b.Loop() {
				if _, err := json.Marshal(New(shared.catalog).Run(scenario.Scenario{Type: cloudType}, Options{})); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
