package share_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ccplay/ccplay/core/internal/aws/catalog/local"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/page"
	"github.com/ccplay/ccplay/core/internal/page/protocol"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/scenario/example"
)

const examples = "../../../examples/"

var core = engine.New(local.Catalog())

func ask(t *testing.T, request protocol.Request) protocol.Response {
	t.Helper()
	response := page.Handle(core, request, nil)
	if response.Problem != nil {
		t.Fatal(response.Problem)
	}
	return response
}

func load(t *testing.T, name string) scenario.Scenario {
	t.Helper()
	e, err := example.Load(os.DirFS(examples + name))
	if err != nil {
		t.Fatal(err)
	}
	return e.Scenario
}

func findings(s scenario.Scenario) []string {
	return example.Outcome(core.Run(s, engine.Options{}).Report).Findings
}

func allText(s scenario.Scenario) string {
	var b strings.Builder
	for _, f := range s.Fields() {
		b.WriteString(*f.Text + "\n")
	}
	return b.String()
}

// redactAll replaces everything that is listed.
func redactAll(t *testing.T, s scenario.Scenario) (kinds map[string]string, rewrite *protocol.Rewrite) {
	t.Helper()
	secrets := ask(t, protocol.Request{Op: "secrets", Scenario: s}).Secrets
	kinds = map[string]string{}
	var chosen, standIns []string
	for _, secret := range secrets {
		if slices.Contains(standIns, secret.StandIn) || secret.StandIn == secret.Value {
			t.Errorf("%s is not a stand-in of its own", secret.StandIn)
		}
		kinds[secret.Value], chosen, standIns = secret.Kind, append(chosen, secret.Value), append(standIns, secret.StandIn)
	}
	return kinds, ask(t, protocol.Request{Op: "redact", Scenario: s, Values: chosen}).Rewrite
}

const vaultSchema = `{
  "typeName": "Test::Vault::Box",
  "properties": {
    "Name": {"type": "string"},
    "Role": {"type": "string", "pattern": "^arn:aws:iam::\\d{12}:role/[a-z0-9-]+$"},
    "Code": {"type": "string", "minLength": 10},
    "Mode": {"type": "string", "enum": ["Private"]},
    "Note": {"type": "string"},
    "Policy": {"type": "object"}
  },
  "additionalProperties": false,
  "writeOnlyProperties": ["/properties/Code", "/properties/Mode"],
  "primaryIdentifier": ["/properties/Name"]
}`

func TestRedact(t *testing.T) {
	box := func(note string) string {
		return `variable "pin" {
  sensitive = true
  default   = "tulip-harbour"
}
resource "aws_db_instance" "other" { password = "swordfish" }
resource "awscc_vault_box" "b" {
  name   = "acme-payroll"
  role   = "arn:aws:iam::210987654321:role/acme-payroll"
  code   = "qu\"o<te>\\zèbra!"
  mode   = "Private"
  policy = jsonencode({ Owner = "ann.lee@acme.org", Managed = "arn:aws:iam::aws:policy/ReadOnlyAccess" })
  note   = <<-E
    ` + note + ` ${var.pin} AKIAIOSFODNN7EXAMPLE
    -----BEGIN PRIVATE KEY-----
    MIIEvQIBADANBgkqhkiG9w0BAQEFAASC
    -----END PRIVATE KEY-----
  E
}`
	}
	s := scenario.Scenario{
		Schema: vaultSchema, Before: box("old"), Config: box("new"), Identifier: "acme-payroll",
		LoggedPatch: `[{"op":"add","path":"/Code","value":"qu\"o\u003cte\u003e\\zèbra!"}]`,
		LoggedError: `{"body":"{\"Code\":\"qu\\\"o<te>\\\\z\\u00e8bra!\",\"ApiKey\":\"lan\\\"tern\"}"} for\nann.lee@acme.org in bucket-210987654321`,
	}
	kinds, rewrite := redactAll(t, s)
	want := map[string]string{
		"210987654321": "account id", "arn:aws:iam::210987654321:role/acme-payroll": "ARN", "acme-payroll": "name in an ARN",
		"ann.lee@acme.org": "e-mail address", "AKIAIOSFODNN7EXAMPLE": "access key", "MIIEvQIBADANBgkqhkiG9w0BAQEFAASC": "key",
		`qu"o<te>\zèbra!`: "write-only value", "tulip-harbour": "sensitive value", "swordfish": "password or token", `lan"tern`: "password or token",
	}
	if !reflect.DeepEqual(kinds, want) {
		t.Errorf("got %q", kinds)
	}
	text := allText(rewrite.Scenario)
	for _, part := range []string{"2109", "acme", "payroll", "ann.lee", "IOSFOD", "MIIE", "bra!", "tulip", "swordf", "tern\\"} {
		if strings.Contains(text, part) {
			t.Errorf("%s is left in\n%s", part, text)
		}
	}
	if !rewrite.Faithful || !strings.Contains(rewrite.Scenario.Config, "100000000001:role/"+rewrite.Scenario.Identifier) {
		t.Errorf("%s\n%s", rewrite.Summary, text)
	}
	if again, _ := redactAll(t, rewrite.Scenario); len(again) > 0 {
		t.Errorf("stand-ins are listed as private: %q", again)
	}
}

func TestRedactFindsWhatASecretIsBuiltFrom(t *testing.T) {
	for _, code := range []string{`"${local.start}-lantern"`, `base64encode("marigold-lantern")`, "<<-E\n    marigold $${x}\n      lantern\n  E"} {
		s := scenario.Scenario{Schema: vaultSchema, Config: "locals { start = \"marigold\" }\nresource \"awscc_vault_box\" \"b\" {\n  code = " + code + "\n}"}
		_, rewrite := redactAll(t, s)
		text := rewrite.Scenario.Config
		if !strings.Contains(code, "local") {
			_, text, _ = strings.Cut(text, "\n")
		}
		if !rewrite.Faithful || strings.Contains(text, "marigold") || strings.Contains(text, "lantern") {
			t.Errorf("%s\n%s", rewrite.Summary, text)
		}
	}
}

func TestRedactLeavesNamesAndOtherValues(t *testing.T) {
	s := scenario.Scenario{Schema: vaultSchema, Config: `resource "awscc_vault_box" "note" {
  note = "note notes 210987654321 2109876543210 310987654321"
}`}
	got := ask(t, protocol.Request{Op: "redact", Scenario: s, Values: []string{"note", "210987654321"}}).Rewrite.Scenario
	if want := strings.Replace(s.Config, `"note notes 210987654321`, `"xxxb notes 100000000001`, 1); got.Config != want || got.Schema != s.Schema {
		t.Error(got.Config)
	}
}

func TestRedactSaysWhenTheFindingsChange(t *testing.T) {
	s := scenario.Scenario{Schema: vaultSchema, Config: `resource "awscc_vault_box" "b" { mode = "Private" }`}
	rewrite := ask(t, protocol.Request{Op: "redact", Scenario: s, Values: []string{"Private"}}).Rewrite
	if rewrite.Faithful || !strings.Contains(rewrite.Summary, "also gives `invalid-value`") {
		t.Error(rewrite.Summary)
	}
}

func TestMinimiseSevenTags(t *testing.T) {
	s := ask(t, protocol.Request{Op: "minimise", Scenario: load(t, "tags-remove-three")}).Rewrite.Scenario
	before, live := strings.Count(s.Before, "key ="), strings.Count(string(s.Live), `"Key"`)
	if before > 3 || live != before || strings.Count(s.Before, "value =") > before || !slices.Contains(findings(s), "remove-order") {
		t.Error(allText(s))
	}
}

func TestMinimiseWritesOutWhatIsComputed(t *testing.T) {
	bucket := func(count int) string {
		return fmt.Sprintf(`locals { n = %d }
resource "aws_vpc" "other" {}
resource "awscc_s3_bucket" "b" {
  bucket_name = aws_vpc.other.id
  tags        = [for i in range(local.n) : { key = "k${i}", value = "v" }]
}`, count)
	}
	s := scenario.Scenario{Release: "1.18.0", Before: bucket(200), Config: bucket(150)}
	s = ask(t, protocol.Request{Op: "minimise", Scenario: s, Text: "remove-order"}).Rewrite.Scenario
	if strings.Count(s.Before, "key =") > 3 || strings.Contains(s.Config, "aws_vpc") || !slices.Contains(findings(s), "remove-order") {
		t.Error(allText(s))
	}
}

func TestMinimiseNeedsAFinding(t *testing.T) {
	s := load(t, "tags-remove-three")
	if rewrite := ask(t, protocol.Request{Op: "minimise", Scenario: s, Text: "empty-patch"}).Rewrite; rewrite.Faithful || rewrite.Scenario.Before != s.Before {
		t.Error(rewrite.Summary)
	}
}

func TestEveryExampleSurvivesSharing(t *testing.T) {
	folders, err := os.ReadDir(examples)
	if err != nil {
		t.Fatal(err)
	}
	for _, folder := range slices.DeleteFunc(folders, func(f fs.DirEntry) bool { return !f.IsDir() }) {
		t.Run(folder.Name(), func(t *testing.T) {
			s := load(t, folder.Name())
			if _, rewrite := redactAll(t, s); !rewrite.Faithful {
				t.Error(rewrite.Summary)
			}
			if r := core.Run(s, engine.Options{}).Report; len(r.Findings) > 0 {
				small := ask(t, protocol.Request{Op: "minimise", Scenario: s}).Rewrite
				if !slices.Contains(findings(small.Scenario), r.Findings[0].Code) {
					t.Error(small.Summary)
				}
			}
			archive := ask(t, protocol.Request{Op: "folder", Scenario: s}).Archive
			zipped, err := zip.NewReader(bytes.NewReader(archive.Data), int64(len(archive.Data)))
			if err != nil {
				t.Fatal(err)
			}
			dir, _ := fs.Sub(zipped, strings.TrimSuffix(archive.Name, ".zip"))
			e, err := example.Load(dir)
			if err != nil {
				t.Fatal(err)
			}
			if got := example.Outcome(core.Run(e.Scenario, engine.Options{Full: true}).Report); e.Scenario.Config != s.Config || !reflect.DeepEqual(got, e.Meta.Expect) {
				t.Errorf("the folder expects %v and gives %v", e.Meta.Expect, got)
			}
		})
	}
}

func TestMarkdown(t *testing.T) {
	s := load(t, "tags-remove-three")
	s.Config += "/*\n````\n# no heading\n*/\n"
	text := ask(t, protocol.Request{Op: "markdown", Scenario: s, Text: "https://example.com/#a>b"}).Text
	for _, want := range []string{
		"hashicorp/awscc 1.18.0", "(<https://example.com/#a%3Eb>)", "`````hcl\n" + s.Config + "`````\n",
		`{ "op": "remove", "path": "/Tags/`, "1. `remove /Tags/", "### Error", "`remove-order`",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in\n%s", want, text)
		}
	}
}
