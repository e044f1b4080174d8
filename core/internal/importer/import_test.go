package importer

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/page/protocol"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

// sample loads a real file from testdata, where the large ones are gzipped.
func sample(tb testing.TB, name string) File {
	tb.Helper()
	data, err := os.ReadFile(path.Join("testdata", name))
	if err != nil {
		var r io.Reader
		if data, err = os.ReadFile(path.Join("testdata", name+".gz")); err == nil {
			if r, err = gzip.NewReader(bytes.NewReader(data)); err == nil {
				data, err = io.ReadAll(r)
			}
		}
	}
	if err != nil {
		tb.Fatal(err)
	}
	return File{Name: path.Base(name), Data: data}
}

func typed(text string) File { return File{Data: []byte(text)} }

func importInto(tb testing.TB, into scenario.Scenario, resource string, files ...File) *protocol.Import {
	tb.Helper()
	result, problem := Import(files, into, resource, Env{})
	if problem != nil {
		tb.Fatal(problem)
	}
	return result
}

func imported(tb testing.TB, files ...File) *protocol.Import {
	tb.Helper()
	return importInto(tb, scenario.Scenario{}, "", files...)
}

// expect checks that a scenario has just the fields named, each holding its text. Documents are
// compared in compact form.
func expect(t *testing.T, s scenario.Scenario, want map[string]string) {
	t.Helper()
	for _, f := range s.Fields() {
		got := *f.Text
		if v, ok := jsonv.Decode(got); ok && f.JSON {
			got = jsonv.Compact(v)
		}
		if text, named := want[f.Name]; named != (got != "") || !strings.Contains(got, text) {
			t.Errorf("%s: got %q, want %q", f.Name, got, text)
		}
	}
}

const (
	threeRemoves = `[{"op":"remove","path":"/Tags/0"},{"op":"remove","path":"/Tags/4"},{"op":"remove","path":"/Tags/6"}]`
	liveTags     = `"Tags":[{"Key":"Modified By","Value":"AWSCC"},{"Key":"Project"`
	outOfBound   = "AWS SDK Go Service Operation Unsuccessful\n\nCalling Cloud Control API service UpdateResource operation returned: " +
		"operation error CloudControl: UpdateResource, https response error StatusCode: 400, RequestID: , " +
		"api error ValidationException: index Out of bound, index is greater than 4"
	bucket = "AWS::S3::Bucket"
)

type fields = map[string]string

func TestSamples(t *testing.T) {
	log := fields{"type": bucket, "release": "1.18.0", "identifier": "id-0", "live": liveTags, "loggedPatch": threeRemoves, "loggedError": outOfBound}
	for names, want := range map[string]fields{
		"update-debug.log":                  log,
		"update-debug.jsonl":                log,
		"update-debug.log create-debug.log": log,
		"create-debug.log":                  {"type": bucket, "release": "1.18.0", "identifier": "id-0", "loggedDesiredState": `"BucketName":"example-bucket"`},
		"error.txt":                         {"type": "awscc_s3_bucket", "loggedError": outOfBound},
		"get-resource.json":                 {"type": bucket, "identifier": "id-0", "live": liveTags},
		"terraform.tfstate.json":            {"type": "awscc_s3_bucket", "state": `"tags":[{"key":"Name"`},
		"plan.json":                         {"config": `bucket_name = "example-bucket"`, "state": `"tags":[{"key":"Modified By"`, "planned": `"actions":["update"]`},
		"before.tf main.tf plan.txt":        {"config": "Department", "before": "Modified By", "loggedPlan": "  # awscc_s3_bucket.example will be", "resource": "awscc_s3_bucket.example"},
		"plan.json terraform.tfstate.json main.tf update-debug.log get-resource.json error.txt": {
			"config": string(sample(t, "remove-order/main.tf").Data), "resource": "awscc_s3_bucket.example", "state": `"tags":[{"key":"Modified By"`,
			"release": "1.18.0", "identifier": "id-0", "live": liveTags, "loggedPatch": threeRemoves, "loggedError": outOfBound, "planned": `"actions":["update"]`,
		},
	} {
		t.Run(names, func(t *testing.T) {
			var files []File
			for name := range strings.FieldsSeq(names) {
				files = append(files, sample(t, "remove-order/"+name))
			}
			result := imported(t, files...)
			expect(t, result.Scenario, want)
			if result.Resources != nil {
				t.Errorf("one resource gave the choices %v", result.Resources)
			}
		})
	}
}

func TestInterleavedResourcesStayApart(t *testing.T) {
	for _, name := range []string{"update-debug.log", "update-debug.jsonl"} {
		for _, beside := range []string{"get-resource.json", "main.tf", "plan.json"} {
			files := []File{sample(t, "three-resources/"+name), sample(t, "three-resources/"+beside)}
			for address, want := range map[string][3]string{
				"awscc_iam_role.worker":       {"id-2", "/ManagedPolicyArns/3", "policy/D"},
				"awscc_ssm_parameter.setting": {"id-1", "/Description", `"one"`},
				"awscc_s3_bucket.logs":        {"id-0", "/Tags/11", "k11"},
			} {
				result := importInto(t, scenario.Scenario{}, address, files...)
				s := result.Scenario
				if len(result.Resources) != 3 || s.Release != "1.84.0" || s.Identifier != want[0] ||
					!strings.Contains(string(s.LoggedPatch), want[1]) || !strings.Contains(string(s.Live), want[2]) {
					t.Errorf("%s with %s, %s: got %+v", name, beside, address, result)
				}
			}
		}
	}
}

func eachLine(prefix string) func(string) string {
	return func(text string) string {
		return prefix + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n"+prefix) + "\n"
	}
}

func TestHowAFileWasSavedMakesNoDifference(t *testing.T) {
	variants := map[string]func(string) string{
		"CRLF and BOM": func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") },
		"UTF-16": func(text string) string {
			encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
			return encoded
		},
		"colour":         eachLine("\x1b[1;32m"),
		"lone CR":        func(text string) string { return strings.ReplaceAll(text, "\n", "\r") },
		"blank lines":    func(text string) string { return "\n\n" + text + "\n\n" },
		"GitHub Actions": eachLine("2026-01-02T03:04:05.1234567Z "),
		"gh run view":    eachLine("deploy\tTerraform apply\t2026-01-02T03:04:05.1234567Z "),
		"GitLab":         eachLine("2026-01-02T03:04:05.123456Z 01O "),
		"Jenkins":        eachLine("[2026-01-02T03:04:05.123Z] "),
		"Jenkins, short": eachLine("03:04:05  "),
		"Terragrunt":     eachLine("03:04:05.123 STDOUT terraform: "),
		"Markdown":       func(text string) string { return "This is what I get:\n\n```text\n" + text + "\n```\nAny ideas?\n" },
	}
	for _, name := range []string{"update-debug.log", "update-debug.jsonl", "error.txt", "get-resource.json", "main.tf", "plan.json", "terraform.tfstate.json"} {
		file := sample(t, "remove-order/"+name)
		want := imported(t, file)
		for variant, change := range variants {
			got, problem := Import([]File{{Name: name, Data: []byte(change(string(file.Data)))}}, scenario.Scenario{}, "", Env{})
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("%s, %s: %v\n%s", name, variant, problem, diff)
			}
		}
	}
}

func TestSnippets(t *testing.T) {
	const (
		entry    = "2025-03-04T10:20:41.007Z [DEBUG] provider.terraform-provider-awscc_v1.30.0_x5.exe: "
		remove   = `[{"op":"remove","path":"/Tags/0"}]`
		escaped  = `"[{\"op\":\"remove\",\"path\":\"/Tags/0\"}]"`
		resource = "resource \"awscc_s3_bucket\" \"b\" {\n}\n"
	)
	logged := fields{"release": "1.30.0", "loggedPatch": remove}
	for name, c := range map[string]struct {
		text string
		want fields
	}{
		"a bare patch":           {remove, fields{"patch": remove}},
		"a patch in a string":    {escaped, fields{"patch": remove}},
		"a PatchDocument member": {`"PatchDocument": ` + escaped + ",", fields{"loggedPatch": remove}},
		"a request cut short":    {`{"Identifier":"x","PatchDocument":` + escaped + `,"TypeNa`, fields{"loggedPatch": remove, "identifier": "x"}},
		"a terminal session": {
			"$ cat patch.json\n" + remove + "\n$ aws cloudcontrol get-resource | jq\n{\n  \"A\": 1\n}\n$ ", fields{"patch": remove, "live": `{"A":1}`},
		},
		"trailing spaces": {
			strings.ReplaceAll(updateEntries(1, "x"), "\n", " \n"), fields{"release": "1.30.0", "type": bucket, "identifier": "x", "live": "x", "loggedPatch": "/x"},
		},
		"an inner object":        {`{"Name": "a", "Properties": {"b": 1}}`, fields{"live": `"Name":"a"`}},
		"a description":          {`{"Identifier": "x", "Properties": "{\"A\":1}"}`, fields{"live": `{"A":1}`, "identifier": "x"}},
		"state with dots":        {"\"instances\": [{\"attributes\": {\n\"id\": \"x\",\n...\n}}]", fields{"state": `{"id":"x"}`}},
		"an empty patch":         {entry + "Cloud Control API PatchDocument: value=[] a=b", fields{"release": "1.30.0", "loggedPatch": "[]"}},
		"a patch in the message": {entry + "Cloud Control API PatchDocument: " + remove + ": timestamp=1", logged},
		"an unescaped value":     {entry + `CloudFormation PatchDocument: value="` + remove + `" a=b`, logged},
		"an entry with no start": {"Cloud Control API PatchDocument: value=" + escaped, fields{"loggedPatch": remove}},
		"a raw HTTP dump": {
			entry + "[DEBUG] [aws-sdk-go-v2] Request\nPOST / HTTP/1.1\n\n" + `{"Identifier":"x","PatchDocument":` + escaped + `,"TypeName":"AWS::S3::Bucket"}`,
			fields{"release": "1.30.0", "loggedPatch": remove, "identifier": "x", "type": bucket},
		},
		"JSON inside the logged JSON": {
			entry + `CloudControl DesiredState: value="{\"P\":\"{\\"a\\":\\"\u003c cfn_type=x\\"}\"}" cfn_type=AWS::S3::Bucket`,
			fields{"release": "1.30.0", "type": bucket, "loggedDesiredState": `{"P":"{\"a\":\"< cfn_type=x\"}"}`},
		},
		"a model and a patch": {
			entry + `ResourceDescription.ResourceModel: cfn_type=AWS::S3::Bucket value="{\"A\":1}"` + "\n" +
				entry + "Cloud Control API PatchDocument: cfn_type=AWS::S3::Bucket value=" + escaped + "\n" +
				entry + `ResourceDescription.ResourceModel: cfn_type=AWS::S3::Bucket value="{\"A\":2}"`,
			fields{"release": "1.30.0", "type": bucket, "loggedPatch": remove, "live": `{"A":1}`},
		},
		"the AWS CLI's error": {
			"An error occurred (ValidationException) when calling the UpdateResource operation: no", fields{"loggedError": "operation: no", "client": "aws-cli"},
		},
		"apply -json": {
			`{"@level":"error","@message":"Error: S","diagnostic":{"summary":"S","detail":"D","address":"module.m[\"a.b\"].awscc_s3_bucket.b[0]"}}`,
			fields{"type": "awscc_s3_bucket", "loggedError": "S\n\nD"},
		},
		"HCL and its error": {
			resource + "╷\n│ Error: Unsupported argument\n│\n│   on main.tf line 2, in resource \"awscc_s3_bucket\" \"b\":\n│    2: x = 1\n│\n│ No x.\n╵\n",
			fields{"config": resource, "resource": "awscc_s3_bucket.b", "loggedError": "Unsupported argument\n\nNo x."},
		},
		"a bug report": {
			"Terraform v1.9.0\n+ provider registry.terraform.io/hashicorp/awscc v1.18.0\n```hcl\n" + resource + "```\nand\n```\n" + remove + "\n```\n",
			fields{"release": "1.18.0", "config": resource, "resource": "awscc_s3_bucket.b", "patch": remove},
		},
		"a lock file": {"provider \"registry.terraform.io/hashicorp/awscc\" {\n  version = \"1.58.0\"\n}\n", fields{"release": "1.58.0"}},
		"a pinned release": {
			"terraform {\n  required_providers {\n    awscc = { version = \"= 1.2.3\" }\n  }\n}\n" + resource,
			fields{"release": "1.2.3", "config": resource, "resource": "awscc_s3_bucket.b"},
		},
		"a resource schema": {`{"typeName": "A1::B1::C1", "properties": {}}`, fields{"schema": "A1::B1::C1"}},
		"a provider schema": {
			"```\nresource \"x_a\" \"b\" {}\n```\n```\n" + `{"provider_schemas": {"x": {"resource_schemas": {"x_a": {"block": {}}, "x_z": {}}}}}` + "\n```",
			fields{"config": "x_a", "resource": "x_a.b", "providerSchema": `{"resource_schemas":{"x_a":{"block":{}}}}`},
		},
		"a scenario": {`{"release": "1.0.0", "live": {"A": 1}}`, fields{"release": "1.0.0", "live": `{"A":1}`}},
	} {
		t.Run(name, func(t *testing.T) { expect(t, imported(t, typed(c.text)).Scenario, c.want) })
	}
}

func TestProblems(t *testing.T) {
	for text, want := range map[string]string{
		" \n":                 "is empty",
		"PK\x03\x04\x00\x00":  "terraform show -json PLANFILE",
		"hello":               "ccplay reads `TF_LOG` output",
		`{"name": "package"}`: "ccplay reads `TF_LOG` output",
		"{\n\"A\": oops}":     "See line 2",
		"2025-03-04T10:20:41.007Z [INFO]  Terraform version: 1.15.5": "TF_LOG=DEBUG",
		`{"config": "x", "relase": "1"}`:                             "Did you mean `release`?",
	} {
		if _, problem := Import([]File{typed(text)}, scenario.Scenario{}, "", Env{}); problem == nil || !strings.Contains(problem.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", text, problem, want)
		}
	}
	_, problem := Import([]File{sample(t, "three-resources/plan.json")}, scenario.Scenario{}, "awscc_s3_bucket.log", Env{})
	if problem == nil || problem.Suggestion != "Did you mean `awscc_s3_bucket.logs`?" {
		t.Errorf("a misspelt resource: got %v", problem)
	}
	if _, problem = Import(slices.Repeat([]File{{Data: make([]byte, MaxSize/100)}}, 101), scenario.Scenario{}, "", Env{}); !strings.Contains(problem.Message, "128 MB") {
		t.Errorf("too much: got %v", problem)
	}
}

func TestMergingAndReplacing(t *testing.T) {
	log := imported(t, sample(t, "remove-order/update-debug.log")).Scenario
	log.Patch = "[]"
	expect(t, importInto(t, log, "", sample(t, "remove-order/main.tf")).Scenario, fields{
		"config": "Department", "resource": "awscc_s3_bucket.example", "patch": "[]",
		"release": "1.18.0", "identifier": "id-0", "live": liveTags, "loggedPatch": threeRemoves, "loggedError": outOfBound,
	})
	expect(t, importInto(t, log, "", sample(t, "remove-order/create-debug.log")).Scenario, fields{
		"type": bucket, "release": "1.18.0", "identifier": "id-0", "loggedDesiredState": "BucketName",
	})
	expect(t, importInto(t, log, "", typed(`resource "awscc_sqs_queue" "q" {}`)).Scenario, fields{"config": "queue", "resource": "awscc_sqs_queue.q"})

	three := scenario.Scenario{Config: string(sample(t, "three-resources/main.tf").Data), Release: "1.0.0", Resource: "awscc_s3_bucket.logs", State: `{"id": "b"}`}
	expect(t, importInto(t, three, "", sample(t, "three-resources/get-resource.json")).Scenario, fields{
		"config": three.Config, "release": "1.0.0", "resource": "awscc_iam_role.worker", "identifier": "id-2", "live": "policy/D",
	})
}

func updateEntries(call int, name string) string {
	const entry = "[DEBUG] provider.terraform-provider-awscc_v1.30.0_x5: HTTP %s: tf_req_id=%d cfn_type=AWS::S3::Bucket\n  http.%s.body=\n  | %s\n"
	return fmt.Sprintf(entry, "Response Received", call, "response", `{"ResourceDescription":{"Identifier":"`+name+`","Properties":"{\"BucketName\":\"`+name+`\"}"}}`) +
		fmt.Sprintf(entry, "Request Sent", call, "request", `{"Identifier":"`+name+`","PatchDocument":"[{\"op\":\"remove\",\"path\":\"/`+name+`\"}]"}`)
}

func TestResourcesOfOneTypeAreMatchedByTheirValues(t *testing.T) {
	log := typed(updateEntries(1, "west") + updateEntries(2, "east"))
	if got := imported(t, log).Resources; !slices.Equal(got, []string{"awscc_s3_bucket (west)", "awscc_s3_bucket (east)"}) {
		t.Errorf("got the choices %v", got)
	}
	a := File{Name: "a.tf", Data: []byte(`resource "awscc_s3_bucket" "a" { bucket_name = "east" }`)}
	b := File{Name: "b.tf", Data: []byte(`resource "awscc_s3_bucket" "b" { bucket_name = "west" }`)}
	expect(t, importInto(t, scenario.Scenario{}, "awscc_s3_bucket.a", log, a, b).Scenario, fields{
		"config": "# a.tf\n" + string(a.Data) + "\n\n# b.tf\n", "resource": "awscc_s3_bucket.a",
		"release": "1.30.0", "identifier": "east", "live": "east", "loggedPatch": "/east",
	})
}

func FuzzImport(f *testing.F) {
	for _, name := range []string{"error.txt", "get-resource.json", "main.tf", "plan.txt", "terraform.tfstate.json"} {
		f.Add(sample(f, "remove-order/"+name).Data, []byte(updateEntries(1, "id-0")))
	}
	f.Add([]byte(strings.ReplaceAll(referringPlan, `"awscc_a_b.ig`, `" awscc_a_b.ig`)), []byte(`{"@message":"CloudControl DesiredState","value":"{\"A\":1}","cfn_type":"A::B::C"}`))
	f.Add([]byte("03:04:05  [DEBUG] provider: Cloud Control API PatchDocument: value=\"[]\"\n"), []byte("```\n\"PatchDocument\": \"[]\"\n```"))
	f.Fuzz(func(t *testing.T, a, b []byte) {
		files := []File{{Data: a}, {Name: "before.tf", Data: b}, {Data: b}}
		result, problem := Import(files, scenario.Scenario{}, "", Env{})
		if (result == nil) == (problem == nil) {
			t.Fatalf("got %v and %v", result, problem)
		}
		if again, _ := Import(files, scenario.Scenario{}, "", Env{}); !cmp.Equal(result, again) {
			t.Errorf("two imports differ: %s", cmp.Diff(result, again))
		}
		if result != nil && result.Resources != nil {
			if _, problem := Import(files, scenario.Scenario{}, result.Resource, Env{}); problem != nil {
				t.Errorf("the choice %q cannot be picked: %v", result.Resource, problem)
			}
		}
	})
}

func BenchmarkLog50MB(b *testing.B) {
	for name, change := range map[string]func(string) string{
		"update-debug.log":   func(text string) string { return text },
		"update-debug.jsonl": func(text string) string { return text },
		"create-debug.log": func(text string) string {
			return strings.ReplaceAll(eachLine("2026-01-02T03:04:05.1234567Z \x1b[0m")(text), "\n", "\r\n")
		},
	} {
		text := change(string(sample(b, "three-resources/"+name).Data))
		file := typed(strings.Repeat(text, 50_000_000/len(text)+1))
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				imported(b, file)
			}
		})
	}
}
