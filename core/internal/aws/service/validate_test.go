package service

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ccplay/ccplay/core/internal/aws/catalog/local"
	"github.com/ccplay/ccplay/core/internal/aws/cfn"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/dev/shorthand"
)

func TestValidationTexts(t *testing.T) {
	const failed = "#/A: failed validation constraint for keyword "
	for _, c := range []struct{ schema, value, want string }{
		{`{'type': 'integer'}`, `'300'`, "#/A: expected type: Integer, found: String"},
		{`{'type': 'array'}`, `{}`, "#/A: expected type: JSONArray, found: JSONObject"},
		{`{'required': ['Y', 'X']}`, `{}`, "#/A: required key [X] not found\n#/A: required key [Y] not found"},
		{`{'items': {'additionalProperties': false}}`, `[{'X': 1}]`, "#/A/0: extraneous key [X] is not permitted"},
		{`{'minItems': 1}`, `[]`, "#/A: expected minimum item count: 1, found: 0"},
		{`{'maxLength': 1}`, `'éé'`, "#/A: expected maxLength: 1, actual: 2"},
		{`{'uniqueItems': true}`, `[1, 1.0]`, "#/A: array items are not unique"},
		{`{'dependencies': {'X': ['Y']}}`, `{'X': 1}`, "#/A: property [Y] is required"},
		{`{'enum': ['a']}`, `'b'`, failed + "[enum]"},
		{`{'maximum': 1}`, `2`, failed + "[maximum]"},
		{`{'not': {}}`, `2`, failed + "[not]"},
		{`{'format': 'date-time'}`, `'today'`, failed + "[format]"},
		{`{'patternProperties': {'^a': {'type': 'string'}}, 'additionalProperties': false}`, `{'a': 1, 'b': 1}`,
			"#/A: extraneous key [b] is not permitted\n#/A/a: expected type: String, found: Integer"},
		{`{'oneOf': [{'type': 'array'}, {'required': ['X']}]}`, `{}`,
			"#/A: #: 0 subschemas matched instead of one\n#/A: expected type: JSONArray, found: JSONObject\n#/A: required key [X] not found"},
		{`{'oneOf': [{'required': ['X']}, {'required': ['Y']}]}`, `{'X': 1, 'Y': 1}`, "#/A: #: 2 subschemas matched instead of one"},
		{`{'$ref': '#/definitions/Tree', 'maxProperties': 0}`, `{'Next': {'Next': 1}}`, "#/A/Next/Next: expected type: JSONObject, found: Integer"},
		// Keywords that break the meta-schema are left aside, and the rest still count.
		{`{'type': 'text', 'required': true, 'minLength': 'one', 'maxLength': 1}`, `'ab'`, "#/A: expected maxLength: 1, actual: 2"},
		{`{'not': {'$ref': 'file:///schema.json', 'type': 'string'}}`, `1`, ""},
	} {
		s := New(shorthand.Schema(t, `'properties': {'A': `+c.schema+`},
			'definitions': {'Tree': {'type': 'object', 'properties': {'Next': {'$ref': '#/definitions/Tree'}}}}`))
		if c.want != "" {
			c.want = "ValidationException: Model validation failed (" + c.want + ")"
		}
		if got := refusalText(s.CheckCreate(shorthand.Doc(t, "{'A': "+c.value+"}"))); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.schema, got, c.want)
		}
	}
}

func TestBranchesCanBeExcused(t *testing.T) {
	s := New(shorthand.Schema(t, `'properties': {'A': {'anyOf': [{'required': ['X']}, {'properties': {'Y': {'pattern': '^arn'}}}]}}`))
	v := s.CheckCreate(shorthand.Doc(t, "{'A': {'Y': 'later'}}"))[0]
	if leaves := v.Leaves(); len(leaves) != 2 || leaves[1].SchemaPath.String() != "/properties/A/anyOf/1/properties/Y/pattern" {
		t.Errorf("got leaves %+v", leaves)
	}
	for pointer, want := range map[string]bool{"/A/Y": true, "/A/Z": false} {
		if v.ExcusedBy(func(leaf Violation) bool { return leaf.Path.String() == pointer }) != want {
			t.Errorf("excusing %s: want %v", pointer, want)
		}
	}
}

func TestSchemaThatExplodesIsNotValidated(t *testing.T) {
	var definitions strings.Builder
	for i := range 40 {
		fmt.Fprintf(&definitions, "'D%d': {'oneOf': [{'$ref': '#/definitions/D%d'}, {'$ref': '#/definitions/D%[2]d'}]}, ", i, i+1)
	}
	s := New(shorthand.Schema(t, "'properties': {'A': {'$ref': '#/definitions/D0'}, 'B': {'type': 'string'}}, 'definitions': {"+definitions.String()+"'D40': {}}"))
	if vs := s.CheckCreate(shorthand.Doc(t, "{'A': 1}")); len(vs) != 1 || vs[0].Kind != Unchecked || vs[0].Refuses {
		t.Errorf("got %+v", vs)
	}
	if vs := s.CheckCreate(shorthand.Doc(t, "{'B': 1}")); len(vs) != 1 || vs[0].Keyword != "type" {
		t.Errorf("afterwards, got %+v", vs)
	}
}

func TestJavaPatterns(t *testing.T) {
	long := strings.Repeat("a", 200)
	for _, c := range []struct {
		pattern, value string
		want           bool
	}{
		{`^(?!aws:)[\p{L}:]*$`, "aws:" + long, false},
		{`^(?!aws:)[\p{L}:]*$`, "é:" + long, true},
		{`^(?!svc-)(?!.*[-]$)(?!.*[-]{2})[a-z0-9-]+$`, long + "--a", false},
		{`^\w*(?<!_)$`, "é", false},
		{`^\S{1,2000}$`, "a b", false},
		{`\A[\u0061-\u0063]+\Z`, "abd", false},
		{`\A[\u0061-\u0063]+\Z`, "abc\n", true},
		{`^[\p{Graph}\x20]*\p{Alpha}$`, "a b1", false},
		{`^(a+)+$`, long + "!", false},
		{`^(?=a)(a+)+$`, "aa!", false},
		// These cannot be decided, so they pass.
		{`^(?=a)(a+)+$`, long + "!", true},
		{`^(?=a)(a|a)*$`, long + "!", true},
		{`(?=a).*.*.*.*.*!x`, long + "!", true},
		{`^[a-z&&[^b]]$`, "c", true},
		{`^(a$`, "b", true},
	} {
		if got := (&pattern{text: c.pattern}).MatchString(c.value); got != c.want {
			t.Errorf("%s on %.20q: got %v", c.pattern, c.value, got)
		}
	}
}

func FuzzPattern(f *testing.F) {
	f.Add(`^(?!a)[[:alpha:]\]]{1,2000}(b|\u0063)*?\p{Alpha}\Z`, "bcd")
	f.Add(`(?<n>a{2,})(?i)x{,3}\p{`, "aa")
	f.Fuzz(func(t *testing.T, text, value string) {
		if p := (&pattern{text: text}); p.MatchString(value) && !strings.HasSuffix(value, "\n") && !p.MatchString(value+"\n") {
			t.Error("a final line break made a match fail")
		}
	})
}

func BenchmarkFirstValidation(b *testing.B) {
	entry, problem := local.Catalog().Newest("AWS::S3::Bucket")
	if problem != nil {
		b.Skip(problem)
	}
	r, _ := cfn.Parse(source.New("schema", entry.Text))
	model := shorthand.Doc(b, "{'Tags': [{'Key': 'a', 'Value': '1'}]}")
	for b.Loop() {
		New(r).CheckCreate(model)
	}
}
