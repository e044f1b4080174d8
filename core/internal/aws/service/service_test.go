package service

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ccplay/ccplay/core/internal/aws/cfn"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/report"
)

// doc reads JSON in which ' stands for ". An empty text is nil.
func doc(tb testing.TB, text string) any {
	tb.Helper()
	v, ok := jsonv.Decode(strings.ReplaceAll(text, "'", `"`))
	if !ok && text != "" {
		tb.Fatalf("not JSON: %s", text)
	}
	return v
}

// ops reads operations such as "remove /A/0; add /B 1; move /C /D", where move and copy give from first.
func ops(tb testing.TB, text string) []report.Operation {
	tb.Helper()
	var patch []report.Operation
	for one := range strings.SplitSeq(text, "; ") {
		words := append(strings.SplitN(one, " ", 3), "", "")
		op := report.Operation{Op: words[0], Path: words[1]}
		if op.Op == opMove || op.Op == opCopy {
			op.From, op.Path = &words[1], words[2]
		} else if words[2] != "" {
			op.Value = []byte(jsonv.Compact(doc(tb, words[2])))
		}
		patch = append(patch, op)
	}
	return patch
}

func serviceFor(tb testing.TB, members string) *Service {
	tb.Helper()
	r, problem := cfn.Parse(source.New("schema", jsonv.Compact(doc(tb, "{'typeName': 'Test::Unit::Thing', "+members+"}"))))
	if problem != nil {
		tb.Fatal(problem)
	}
	return New(r)
}

func refusalText(vs []Violation) string {
	refusal := Refusal(vs)
	if refusal == nil {
		return ""
	}
	var texts []string
	for _, e := range append([]report.CloudError{*refusal}, refusal.Others...) {
		texts = append(texts, e.Exception+": "+e.Message)
	}
	return strings.Join(texts, " | ")
}

const ruled = `
	'properties': {
		'Arn': {'type': 'string', 'pattern': '^arn:'}, 'Name': {'type': 'string'}, 'Size': {'type': 'integer'},
		'Engine': {'type': 'string'}, 'Secret': {'type': 'object'}, 'Seed': {'type': 'string'}, 'Network': {'type': 'object'},
		'Zones': {'type': 'array', 'insertionOrder': false}, 'Disks': {'type': 'array', 'insertionOrder': false},
		'Notes': {'type': 'array', 'minItems': 1}
	},
	'readOnlyProperties': ['/properties/Arn', '/properties/Network/Address', '/properties/Disks/*/Id'],
	'createOnlyProperties': ['/properties/Name', '/properties/Seed', '/properties/Zones', '/properties/Network/Family', '/properties/Disks/*/Kind'],
	'conditionalCreateOnlyProperties': ['/properties/Engine'],
	'writeOnlyProperties': ['/properties/Secret', '/properties/Seed']`

const ruledLive = `{'Arn': 'unlike its pattern', 'Name': 'n', 'Size': 1, 'Engine': 'e', 'Zones': ['a', 'b'],
	'Network': {'Address': 'x', 'Family': 'v4', 'Open': true},
	'Disks': [{'Id': '1', 'Kind': 'ssd', 'Mount': '/a'}, {'Id': '2', 'Kind': 'hdd', 'Mount': '/b'}]}`

func TestPropertyRules(t *testing.T) {
	const (
		readOnly   = "ValidationException: Invalid patch update: readOnlyProperties [%s] cannot be updated"
		createOnly = "NotUpdatableException: Invalid patch update: createOnlyProperties [%s] cannot be updated"
	)
	s := serviceFor(t, ruled)
	for patch, want := range map[string]string{
		"replace /Size 2":                        "",
		"add /Secret {'A': 1}":                   "",
		"replace /Engine 'f'":                    "",
		"replace /Name 'n'":                      "",
		"replace /Zones ['b', 'a']":              "",
		"test /Name 'n'":                         "",
		"remove /Disks/0":                        "",
		"add /Disks/0 {'Kind': 'new'}":           "",
		"replace /Arn 'unlike its pattern'":      fmt.Sprintf(readOnly, "/properties/Arn"),
		"move /Arn /Engine":                      fmt.Sprintf(readOnly, "/properties/Arn"),
		"replace /Name 'm'; add /Seed 's'":       fmt.Sprintf(createOnly, "/properties/Name, /properties/Seed"),
		"replace /Disks/1/Kind 'ssd'":            fmt.Sprintf(createOnly, "/properties/Disks/*/Kind"),
		"replace /Network {'Family': 'v4'}":      fmt.Sprintf(readOnly, "/properties/Network/Address"),
		"remove /Disks/1/Id; replace /Size 1.50": fmt.Sprintf(readOnly, "/properties/Disks/*/Id") + " | ValidationException: Model validation failed (#/Size: expected type: Integer, found: Double)",
		"remove /Network":                        fmt.Sprintf(readOnly+" | "+createOnly, "/properties/Network/Address", "/properties/Network/Family"),
		"replace /Secret {}": "ValidationException: [REPLACE Operation] noSuchPath in source, path provided : //Secret | " +
			"ValidationException: Invalid patch update: writeOnlyProperties [/Secret] can only be updated using 'add' operation",
	} {
		if got := refusalText(s.Update(Update{Live: doc(t, ruledLive), Patch: ops(t, patch)}).Violations); got != want {
			t.Errorf("%s:\n got %s\nwant %s", patch, got, want)
		}
	}
}

func TestViolationsThatDoNotRefuse(t *testing.T) {
	out := serviceFor(t, ruled).Update(Update{Live: doc(t, ruledLive), Patch: ops(t, "replace /Engine 'f'; replace /Name 'n'")})
	var got []string
	for _, v := range out.Violations {
		got = append(got, fmt.Sprint(v.Kind, v.Path, v.SchemaPath, v.Step, v.Refuses))
	}
	want := fmt.Sprint(CreateOnly, " /Name /createOnlyProperties/0 2 false,", ConditionalCreateOnly, " /Engine /conditionalCreateOnlyProperties/0 1 false")
	if strings.Join(got, ",") != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestNoUpdateHandler(t *testing.T) {
	out := serviceFor(t, "'properties': {}, 'handlers': {'create': {}}").Update(Update{Live: doc(t, "{}"), Patch: ops(t, "add /A 1")})
	const want = "UnsupportedActionException: Resource type Test::Unit::Thing does not support UPDATE action"
	if got := refusalText(out.Violations); got != want {
		t.Errorf("got %s", got)
	}
}

func TestSizeLimitCountsCharacters(t *testing.T) {
	fitting := strings.Repeat("é", maxDocument-len(`{"A":""}`))
	if vs := New(nil).Create(map[string]any{"A": fitting}); vs != nil {
		t.Errorf("at the limit: %v", vs[0].Text)
	}
	if vs := New(nil).Create(map[string]any{"A": fitting + "x"}); len(vs) != 1 || vs[0].Kind != Size {
		t.Errorf("past the limit: %d violations", len(vs))
	}
}

func TestReadPatchProblems(t *testing.T) {
	for text, want := range map[string]string{
		`{"op":"add"}`:                    "1: The patch is not an array",
		`[1]`:                             "2: Operation 1 is not an object",
		`[{"op":"remvoe","path":"/A"}]`:   "3: Operation 1 has the unknown name `remvoe`. Did you mean `remove`?",
		`[{"op":"add","path":"/A"}]`:      "2: Operation 1 has no `value`",
		`[{"op":"move","path":"/A"}]`:     "2: Operation 1 has no `from`",
		`[{"op":"remove","path":["/A"]}]`: "17: Operation 1 has no `path` string",
	} {
		_, problem := ReadPatch(source.New("patch", text))
		if problem == nil || !strings.HasPrefix(fmt.Sprintf("%d: %s", problem.Range.Column, problem), want) {
			t.Errorf("%s: got %v, want %s", text, problem, want)
		}
	}
	const text = `[{"op":"add","path":"/A","value":null},{"op":"COPY","from":"","path":"/B"}]`
	if patch, problem := ReadPatch(source.New("patch", text)); problem != nil || patchText(patch) != text {
		t.Errorf("got %s, %v", patchText(patch), problem)
	}
}

func TestCommandQuotesForTheShell(t *testing.T) {
	got := Command("AWS::S3::Bucket", "-a'; $(b)", []report.Operation{{Op: opAdd, Path: "/A", Value: []byte(`"it's"`)}})
	const want = `aws cloudcontrol update-resource \
  --type-name 'AWS::S3::Bucket' \
  --identifier='-a'\''; $(b)' \
  --patch-document '[{"op":"add","path":"/A","value":"it'\''s"}]'`
	if got != want {
		t.Errorf("got\n%s", got)
	}
}
