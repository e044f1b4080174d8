package scenario

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestParse(t *testing.T) {
	tests := []struct {
		name, file string
		want       Scenario
	}{
		{"documents inline or as strings", `{"config": "a", "live": {"A": 1.50}, "state": "{\"b\":"}`, Scenario{Config: "a", Live: `{"A": 1.50}`, State: `{"b":`}},
		{"null is absent, but for a result", `{"config": null, "state": null, "result": null}`, Scenario{Result: "null"}},
		{"BOM and CRLF", "\ufeff{\r\n\"release\": \"1.18.0\"\r\n}\r\n", Scenario{Release: "1.18.0"}},
		{"UTF-16", "\xff\xfe{\x00\"\x00s\x00d\x00k\x00\"\x00:\x00\"\x00x\x00\"\x00}\x00", Scenario{SDK: "x"}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			got, problem := Parse([]byte(test.file))
			if diff := cmp.Diff(test.want, got); problem != nil || diff != "" {
				t.Errorf("problem %v, difference:\n%s", problem, diff)
			}
		})
	}
}

func TestParseRefuses(t *testing.T) {
	tests := []struct{ file, want string }{
		{"{\n  \"confg\": \"\"\n}", "2:3 A scenario has no field \"confg\". Did you mean `config`?"},
		{`{"config": "", "provider_schema": {}}`, "1:16 A scenario has no field \"provider_schema\". Did you mean `providerSchema`?"},
		{`{"format_version": "1.2"}`, "import the file"},
		{`{"release": 1.18}`, "1:2 `release` must be a string."},
		{`{"live": {}, "live": {}}`, "1:14 `live` is given twice."},
		{`[]`, "1:1 A scenario is a JSON object."},
		{"{\n\"config\": \"\",\n}", "3:1 `scenario` is not valid JSON"},
		{"", "1:1 `scenario` is not valid JSON: the text ends too early"},
		{`{"live":` + strings.Repeat("[", 100_000), "nests deeper than the limit"},
	}
	for _, test := range tests {
		_, problem := Parse([]byte(test.file))
		if problem == nil {
			t.Errorf("%.40q was accepted", test.file)
		} else if got := fmt.Sprintf("%d:%d %v", problem.Range.Line, problem.Range.Column, problem); !strings.Contains(got, test.want) {
			t.Errorf("%.40q gives %s\nwant %s", test.file, got, test.want)
		}
	}
}

func TestClean(t *testing.T) {
	got, problem := Scenario{Config: "\ufeffa\r\n\x1b[1mb\x1b[0m\n", Live: " \n", Release: " 1.18.0\n", SDK: "SDKv2"}.Clean()
	if diff := cmp.Diff(Scenario{Config: "a\nb\n", Release: "1.18.0", SDK: SDKv2}, got); problem != nil || diff != "" {
		t.Errorf("problem %v, difference:\n%s", problem, diff)
	}
	if _, problem := (Scenario{SDK: "v3"}).Clean(); problem == nil || !strings.Contains(problem.Suggestion, "`sdkv2`") {
		t.Errorf("an unknown SDK gives %v", problem)
	}
}

func TestEveryFieldHasALimit(t *testing.T) {
	huge := strings.Repeat("x", 40*mB)
	for _, f := range new(Scenario).Fields() {
		_, problem := Scenario{}.With(map[string]string{f.Name: huge}).Clean()
		if problem == nil || problem.Range.Input != f.Name || !strings.Contains(problem.Message, "larger than the limit") {
			t.Errorf("40 MB in %s gives %v", f.Name, problem)
		}
	}
	if _, problem := (Scenario{Config: huge[:1<<20]}).Clean(); problem != nil {
		t.Errorf("a config at the limit gives %v", problem)
	}
}

func TestDocumentsHaveALimitOfValues(t *testing.T) {
	elements := strings.Repeat("1,", maxValues)
	if _, problem := (Scenario{State: Doc("[" + elements + "1]")}).Clean(); problem == nil || !strings.Contains(problem.Message, "100,000 values") {
		t.Errorf("too many values give %v", problem)
	}
	if _, problem := (Scenario{State: Doc(`["\"` + elements + `"]`)}).Clean(); problem != nil {
		t.Errorf("commas in a string give %v", problem)
	}
}

func TestFile(t *testing.T) {
	s := Scenario{Config: "a = \"<b>\"\n", Live: `{"B":[1.0],"A":null}`, State: `{"half`, Patch: `"text"`, Schema: "null", Result: "null"}
	want := `{
  "config": "a = \"<b>\"\n",
  "state": "{\"half",
  "live": {
    "B": [
      1.0
    ],
    "A": null
  },
  "result": null,
  "patch": "\"text\"",
  "schema": "null"
}
`
	if diff := cmp.Diff(want, string(s.File())); diff != "" {
		t.Error(diff)
	}
	if again, problem := Parse(s.File()); problem != nil || string(again.File()) != want {
		t.Errorf("read back as %+v, problem %v", again, problem)
	}
}

func TestReadable(t *testing.T) {
	got := Scenario{Config: "{}", Live: `{"T":[{"K":1}]}`, State: "{\n\"a\":1}", Patch: "[", Schema: `{"z":1,"a":2}`}.Readable()
	want := Scenario{
		Config: "{}", State: "{\n\"a\":1}", Patch: "[",
		Live: "{\n  \"T\": [\n    { \"K\": 1 }\n  ]\n}\n", Schema: "{\n  \"z\": 1,\n  \"a\": 2\n}\n",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{`{"config":"a","live":{"A":[1]}}`, `{"result":null}`, `{"a":`, "\xff\xfe{\x00", `{"\u0073dk":""}`} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		s, problem := Parse(data)
		if problem != nil {
			return
		}
		if _, problem := Parse(s.Readable().File()); problem != nil {
			t.Errorf("its own file is refused: %v", problem)
		}
	})
}
