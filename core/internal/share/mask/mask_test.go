package mask_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/ccplay/ccplay/core/internal/aws/catalog/local"
	"github.com/ccplay/ccplay/core/internal/dev/fixture"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/page"
	"github.com/ccplay/ccplay/core/internal/page/protocol"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/share/mask"
)

var core = engine.New(local.Catalog())

func ask(t *testing.T, request protocol.Request) protocol.Response {
	t.Helper()
	response := page.Handle(core, request, nil)
	if response.Problem != nil {
		t.Fatal(response.Problem)
	}
	return response
}

func allText(s scenario.Scenario) string {
	texts := []string{fmt.Sprint(s.Files, s.BeforeFiles)}
	for _, f := range s.Fields() {
		texts = append(texts, *f.Text)
	}
	return strings.Join(texts, "\n")
}

// mustMask also checks the findings and operations, apart from the proof that Mask makes.
func mustMask(t *testing.T, s scenario.Scenario, keep ...string) *protocol.Masked {
	t.Helper()
	masked, problem := mask.Mask(core, s, keep)
	if problem != nil {
		t.Fatalf("%s\n%s", problem.Message, allText(s))
	}
	outcome := func(s scenario.Scenario) []string {
		r := core.Run(s, engine.Options{}).Report
		lines := slices.Sorted(slices.Values(fixture.Codes(r)))
		for _, op := range r.Patch {
			lines = append(lines, op.Op+regexp.MustCompile(`/\d{1,3}\b`).FindString(op.Path))
		}
		return lines
	}
	if was, is := outcome(s), outcome(masked.Scenario); !slices.Equal(was, is) {
		t.Errorf("the outcome was %q and is %q", was, is)
	}
	return masked
}

func needed(masked *protocol.Masked) (texts []string) {
	for _, v := range masked.Values {
		if v.Needed {
			texts = append(texts, v.Value)
		}
	}
	return texts
}

func TestReportedLeaks(t *testing.T) {
	private := regexp.MustCompile(`(?i)made\w?up|acme|4815|10\.42|0a1b2c|jane|ller|DB_|bkt|licence|Mid_admin|rotate`)
	files, _ := filepath.Glob("testdata/*.json")
	if len(files) == 0 {
		t.Fatal("there are no inputs")
	}
	for _, name := range files {
		t.Run(name, func(t *testing.T) {
			var s scenario.Scenario
			if text, err := os.ReadFile(name); err != nil || json.Unmarshal(text, &s) != nil {
				t.Fatal("it cannot be read")
			}
			if strings.Contains(name, "broken") {
				if masked, problem := mask.Mask(core, s, nil); masked != nil || !strings.Contains(problem.Message, "must run first") {
					t.Errorf("got %v, %v", masked, problem)
				}
				return
			}
			minimise := func(s scenario.Scenario) scenario.Scenario {
				return ask(t, protocol.Request{Op: "minimise", Scenario: s}).Rewrite.Scenario
			}
			masked := mustMask(t, s).Scenario
			for _, out := range []scenario.Scenario{masked, minimise(masked), mustMask(t, minimise(s)).Scenario} {
				if found := private.FindAllString(allText(out), -1); found != nil {
					t.Errorf("%q are left in\n%s", found, allText(out))
				}
			}
		})
	}
}

func TestWhatIsWritten(t *testing.T) {
	s := scenario.Scenario{Config: `# The payroll job
variable "team" { default = "Finance" }
resource "awscc_iam_role" "payroll" {
  role_name            = "acme-payroll"
  path                 = "/"
  max_session_duration = 7200
  assume_role_policy_document = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "lambda.amazonaws.com" } }]
  })
  managed_policy_arns  = ["arn:aws:iam::aws:policy/ReadOnlyAccess"]
  permissions_boundary = "arn:aws:iam::210987654321:policy/acme-payroll"
  description          = "for ${aws_sqs_queue.wages.name}"
  tags                 = [{ key = "Team", value = var.team }, { key = "Cost", value = "Finance" }]
}`}
	want := `resource "awscc_iam_role" "this" {
  role_name            = "role-name-a"
  path                 = "/"
  max_session_duration = 1000
  assume_role_policy_document = jsonencode({
    Statement = [
      {
        Action    = "sts:AssumeRole"
        Effect    = "Allow"
        Principal = { Service = "lambda.amazonaws.com" }
      },
    ]
    Version = "2012-10-17"
  })
  managed_policy_arns  = ["arn:aws:iam::aws:policy/ReadOnlyAccess"]
  permissions_boundary = "arn:aws:iam::100000000001:policy/role-name-a"
  description          = "description-a ${var.unknown_a}"
  tags = [
    { key = "tag-b", value = "value-a" },
    { key = "tag-a", value = "value-a" },
  ]
}
`
	if got := mustMask(t, s).Scenario.Config; got != want {
		t.Error(got)
	}
}

func TestStandInsFollowTheSchema(t *testing.T) {
	for rules, value := range map[string]string{
		`"type": "string", "pattern": "^vpce-svc-[0-9a-f]{17}$"`:          `"vpce-svc-0a1b2c3d4e5f67890"`,
		`"type": "string", "pattern": "^(?!aws:)[A-Z][A-Z_]{5,2048}$"`:    `"PAYROLL"`,
		`"type": "string", "pattern": "^arn:aws:kms:.+:key/[a-f\\d]{8}$"`: `"arn:aws:kms:eu-west-1:210987654321:key/0a1b2c3d"`,
		`"type": "string", "pattern": "^[a-z-]+$"`:                        `"Not Allowed"`,
		`"type": "string", "minLength": 40`:                               `"` + strings.Repeat("long", 12) + `"`,
		`"type": "string", "maxLength": 2`:                                `"de"`,
		`"type": "string", "maxLength": 20`:                               `"` + strings.Repeat("long", 12) + `"`,
		`"type": "string", "format": "date-time"`:                         `"1984-03-07T10:00:00+01:00"`,
		`"type": "string", "enum": ["On", "Off"]`:                         `"hunter2"`,
		`"type": "integer", "minimum": 1150, "maximum": 9000`:             `5432`,
		`"type": "integer", "maximum": 5000`:                              `5432`,
		`"type": "number", "maximum": 1`:                                  `0.37`,
	} {
		s := scenario.Scenario{Schema: fixture.Widget(`"Thing": {`+rules+`}`, ""), Config: fixture.WidgetConfig("thing = " + value)}
		if masked := mustMask(t, s); needed(masked) != nil || strings.Contains(masked.Scenario.Config, value) {
			t.Errorf("%s: %s", rules, masked.Scenario.Config)
		}
	}
}

func TestOrderInASetOfObjects(t *testing.T) {
	// In its quotes, "Cost Centre" sorts before "Cost".
	bucket := func(keys string) string {
		return fixture.Bucket(`tags = [for k in ` + keys + ` : { key = k, value = "v" }]`)
	}
	s := scenario.Scenario{Release: "1.18.0", Before: bucket(`["Cost", "Cost Centre", "true", "zone", "10", "9"]`), Config: bucket(`["Cost", "zone"]`)}
	if masked := mustMask(t, s); needed(masked) != nil {
		t.Error(masked.Warnings)
	}
}

func TestADefaultIsPublicOnlyInItsOwnPlace(t *testing.T) {
	s := scenario.Scenario{
		Schema: fixture.Widget(`"User": {"type": "string", "default": "admin"}, "Password": {"type": "string"}`, ""),
		Config: fixture.WidgetConfig("user = \"admin\"\npassword = \"admin\""),
	}
	if got := mustMask(t, s).Scenario.Config; !strings.Contains(got, `"admin"`) || !strings.Contains(got, `password = "password-a"`) {
		t.Error(got)
	}
}

func TestOnlyWhatTheOutcomeNeedsIsKept(t *testing.T) {
	for name, want := range map[string]int{"misspelt-nested": 1, "bad-enum": 1, "value-rewritten": 0, "tags-remove-three": 0, "set-noise": 0} {
		masked := mustMask(t, fixture.Example(t, name))
		if kept := needed(masked); len(kept) != want || want > 0 && !strings.Contains(masked.Warnings[0], kept[0]) {
			t.Errorf("%s keeps %q, and warns %q", name, kept, masked.Warnings)
		}
	}
}

func TestASensitiveValueIsKeptOnlyOnRequest(t *testing.T) {
	const value = "block_public_acl"
	s := scenario.Scenario{Config: fixture.Bucket(`public_access_block_configuration = { block_public_acl = true }`), Sensitive: `["public_access_block_configuration"]`}
	if masked, problem := mask.Mask(core, s, nil); masked != nil || !strings.Contains(problem.Message, "sensitive") {
		t.Errorf("got %v, %v", masked, problem)
	}
	if masked := mustMask(t, s, value); !strings.Contains(masked.Scenario.Config, value) || !strings.Contains(masked.Warnings[0], "sensitive") {
		t.Error(masked)
	}
}

func TestAKeptValueKeepsItsPlaceInTheOrder(t *testing.T) {
	s := fixture.Example(t, "tags-remove-three")
	for _, v := range mustMask(t, s).Values {
		if masked := mustMask(t, s, v.Value); needed(masked) != nil || !strings.Contains(allText(masked.Scenario), v.Value) {
			t.Errorf("keeping %s gives %s", v.Value, allText(masked.Scenario))
		}
	}
}

func TestAGuessStaysAGuess(t *testing.T) {
	masked := mustMask(t, scenario.Scenario{Config: fixture.Bucket("tags = [for i in range(var.n) : { key = \"k${i}\", value = \"⟨x⟩\" }]")})
	if r := core.Run(masked.Scenario, engine.Options{}); r.Verdict.Certainty != "assumed" {
		t.Errorf("%s for\n%s", r.Verdict.Certainty, allText(masked.Scenario))
	}
	masked = mustMask(t, scenario.Scenario{Config: fixture.Bucket(`tags = [{ key = "k", value = "⟨x⟩" }]`)})
	if r := core.Run(masked.Scenario, engine.Options{}); r.Verdict.Certainty == "assumed" {
		t.Errorf("a literal became a placeholder in\n%s", masked.Scenario.Config)
	}
}

func TestALoggedErrorKeepsOnlyTheToolsWords(t *testing.T) {
	s := scenario.Scenario{
		Config: `resource "awscc_s3_bucket" "wages" { bucket_name = "acme wages" }`,
		LoggedError: `with module.hr.awscc_s3_bucket.wages["eu"], StatusCode: 400, RequestID: 7f3a-11, api error AccessDenied: ` +
			`arn:aws:iam::210987654321:user/ann may not update acme wages from 10.1.2.3 (#/Tags/12/Key: expected maxLength: 128)`,
	}
	want := `with awscc_s3_bucket.this, StatusCode: 400, RequestID: text-a, api error AccessDenied: ` +
		`arn:aws:iam::100000000001:user/name-a may not update bucket-name-a from 10.0.100.100 (#/Tags/12/Key: expected maxLength: 128)`
	if got := mustMask(t, s).Scenario.LoggedError; got != want {
		t.Error(got)
	}
}
