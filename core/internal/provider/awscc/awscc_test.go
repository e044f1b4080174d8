package awscc

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	mattbaird "github.com/mattbaird/jsonpatch"

	"github.com/ccplay/ccplay/core/internal/base/jsonpatch"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/aws/cfn"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/base/values"
)

func behavior(t *testing.T, version string) Behavior {
	t.Helper()
	release, problem := FindRelease(version)
	if problem != nil {
		t.Fatal(problem)
	}
	return release.Behavior
}

func document(t *testing.T, text string) map[string]any {
	t.Helper()
	v, ok := jsonv.Decode(text)
	if !ok {
		t.Fatalf("%s is not JSON", text)
	}
	return v.(map[string]any)
}

func generated(t *testing.T, version, text string) (*Resource, *Failure) {
	t.Helper()
	cloud, problem := cfn.Parse(source.New("schema", text))
	if problem != nil {
		t.Fatal(problem)
	}
	return Generate(cloud, behavior(t, version))
}

func TestSnake(t *testing.T) {
	for property, want := range map[string]string{
		"SSEKMSKeyId": "ssekms_key_id", "Ipv6Address": "ipv_6_address", "S3Bucket": "s3_bucket", "CNAMEs": "cnames",
		"CloudWatchLogs": "cloudwatch_logs", "ProviderARNs": "provider_ar_ns", "OTelEndpoint": "otel_endpoint",
	} {
		if got := behavior(t, "").Snake(property); got != want {
			t.Errorf("%s gives %s, want %s", property, got, want)
		}
	}
	if got := behavior(t, "1.81.0").Snake("OTel"); got != "o_tel" {
		t.Errorf("before 1.82.0, OTel gives %s", got)
	}
}

func TestReleaseBasis(t *testing.T) {
	for version, want := range map[string]string{
		"v1.18": "1.18.0 1.15.0 recorded", "1.9.0": "1.9.0 0.78.0 inferred", "1.45.0": "1.45.0 1.45.0 inferred", "1.100.0": "1.100.0 1.96.0 newer",
	} {
		r, _ := FindRelease(version)
		basis, _ := r.Basis()
		if got := fmt.Sprint(r.Version, " ", r.From, " ", basis); got != want {
			t.Errorf("%s gives %s, want %s", version, got, want)
		}
	}
}

// The recordings have no release between 1.18.0 and 1.58.0, nor a type that fails to generate.
func TestGenerationStops(t *testing.T) {
	const text = `{"type": "string"}`
	for _, c := range []struct{ stops, generates, properties, reason string }{
		{"", "", `"Arn": ` + text + `, "ARN": ` + text, "both become"},
		{"", "", `"Lifecycle": ` + text, "reserves"},
		{"", "", `"A": {"type": "object", "properties": {"B": {"$ref": "#/properties/A"}}}`, "recursive"},
		{"", "", `"A": {"type": "array", "items": {"type": "array", "items": ` + text + `}}`, "list of list of string"},
		{"", "", `"A": {"type": "array", "uniqueItems": true, "insertionOrder": false, "items": {"type": "object"}}`, "set of schemaless"},
		{"0.72.0", "0.73.0", `"Provider": ` + text, "reserves"},
		{"0.72.0", "0.73.0", `"Id": ` + text, "not the primary identifier"},
		{"0.77.0", "0.78.0", `"A": {}`, "no type"},
		{"1.51.0", "1.52.0", `"A": {"type": "array", "items": {"type": "object", "patternProperties": {"": ` + text + `}}}`, "list of map"},
	} {
		schema := `{"typeName": "AWS::Test::Widget", "properties": {` + c.properties + `}}`
		if _, failure := generated(t, c.stops, schema); failure == nil || !strings.Contains(failure.Reason, c.reason) {
			t.Errorf("%s: got %+v, want %q", c.properties, failure, c.reason)
		}
		if _, failure := generated(t, c.generates, schema); c.generates != "" && failure != nil {
			t.Errorf("%s: %s gives %+v", c.properties, c.generates, failure)
		}
	}
}

func TestPatchByRelease(t *testing.T) {
	believed := document(t, `{"A": [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10], "B": 1, "M": {"x/y": 1}}`)
	wanted := document(t, `{"A": [0, 1, 3, 4, 5, 6, 7, 8], "B": 2, "M": {"z": null}}`)
	for version, want := range map[string]string{
		"1.44.0": "remove /A/2, remove /A/9, remove /A/10, replace /B, remove /M/x~1y, add /M/z",
		"1.45.0": "remove /M/x~1y, remove /A/9, remove /A/2, remove /A/10, replace /B, add /M/z",
		"1.59.0": "remove /M/x~1y, remove /A/10, remove /A/9, remove /A/2, replace /B, add /M/z",
		"1.85.0": "remove /M/x~1y, replace /B, add /M/z, replace /A",
	} {
		// The library's own order is random.
		for range 10 {
			patch, err := (&Resource{Behavior: behavior(t, version)}).Patch(believed, wanted)
			var got []string
			for _, op := range patch {
				got = append(got, op.Op+" "+op.Path)
			}
			if err != nil || strings.Join(got, ", ") != want {
				t.Fatalf("%s gives %v, %v", version, got, err)
			}
		}
	}
}

func TestValidatorsThatNoRecordingTrips(t *testing.T) {
	r, _ := generated(t, "", `{"typeName": "AWS::Test::Widget", "properties": {
		"Count1": {"type": "integer", "maximum": 5}, "Ratio": {"type": "number", "minimum": 0.0000001},
		"Doc": {"type": "object"}, "At": {"type": "string", "format": "date-time"},
		"Name": {"type": "string", "pattern": "^(?!aws)"},
		"Labels": {"type": "object", "patternProperties": {"": {"type": "string", "maxLength": 1}}}}}`)
	for text, want := range map[string]string{
		`{"count_1": 6}`: "Invalid Attribute Value", `{"count_1": 1.5}`: "Int64 Type Validation Error",
		`{"doc": "{"}`: "Invalid JSON String Value", `{"at": "today"}`: "Invalid RFC3339 String Value",
		`{"ratio": 0, "name": "aws", "labels": {"a": "long"}}`: "",
	} {
		config, _ := values.FromJSON(source.New("", text), document(t, text), r.Schema.Type)
		var got []string
		for _, invalid := range r.Validate(config) {
			got = append(got, invalid.Summary)
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%s gives %q, want %q", text, got, want)
		}
	}
}

// These serve the test of translation, which needs the catalog and so cannot be in this package.
var Generated = generated

func (r *Resource) Root() (*Shape, int) { return r.root, r.root.size }

func (r *Resource) Read(model map[string]any) cty.Value {
	v, _ := (&modelReader{Resource: r}).object(r.root, model)
	return v
}

func TestALongArrayIsDiffedAsTheLibraryWould(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	list := func(size int) map[string]any {
		elements := make([]any, size)
		for i := range elements {
			elements[i] = strconv.Itoa(random.IntN(12))
		}
		return map[string]any{"List": elements}
	}
	for range 200 {
		size := longArray + 1 + random.IntN(20)
		believed, wanted := list(size+random.IntN(2)*9), list(size+1+random.IntN(5))
		want, _ := mattbaird.CreatePatch([]byte(jsonv.Compact(believed)), []byte(jsonv.Compact(wanted)))
		got, err := diff(believed, wanted)
		if err != nil || !slices.EqualFunc(got, want, func(a jsonpatch.Operation, b mattbaird.JsonPatchOperation) bool {
			return a.Op == b.Operation && a.Path == b.Path && (b.Value == nil || string(a.Value) == jsonv.Compact(b.Value))
		}) {
			t.Fatalf("%v to %v: got %s, want %v", believed, wanted, jsonpatch.Compact(got), want)
		}
	}
}
