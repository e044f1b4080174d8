package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/ccplay/ccplay/core/internal/dev/fixture"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

// gadget has a property for each thing that AWS is known to do.
var gadget = fixture.Widget(`
	"Title": {"type": "string"}, "Note": {"type": "string", "pattern": "^(?!x)[a-z]+$"}, "Zone": {"type": "string"},
	"Mode": {"type": "string", "enum": ["ON", "OFF"]}, "Size": {"type": "integer", "minimum": 1},
	"Secret": {"type": "string"}, "Seed": {"type": "string"}, "Policy": {"type": "object"},
	"CreatedAt": {"type": "string", "format": "date-time"}, "StartedAt": {"type": "string", "format": "date-time"},
	"Link": {"type": "string", "pattern": "^https:"}, "Bus": {"type": "string"}, "Text": {"type": "string"},
	"Until": {"type": "string", "format": "date-time"},
	"Words": {"type": "array", "items": {"type": "string"}},
	"Hosts": {"type": "array", "insertionOrder": false, "uniqueItems": true, "items": {"type": "string"}},
	"Filter": {"type": "object", "properties": {"Deny": {"type": "array", "minItems": 1, "items": {"type": "string"}}, "On": {"type": "boolean"}}},
	"Source": {"type": "object", "properties": {"Url": {"type": "string"}, "Arn": {"type": "string"}}, "oneOf": [{"required": ["Url"]}, {"required": ["Arn"]}]},
	"Rules": {"type": "array", "items": {"type": "object", "properties": {"Name": {"type": "string"}, "Port": {"type": "integer"}, "Cidr": {"type": "string"}}}},
	"Tags": {"type": "array", "insertionOrder": false, "uniqueItems": true,
		"items": {"type": "object", "required": ["Key"], "properties": {"Key": {"type": "string"}, "Value": {"type": "string"}, "Owner": {"type": "string"}}}}`,
	`, "primaryIdentifier": ["/properties/Title"], "readOnlyProperties": ["/properties/CreatedAt", "/properties/StartedAt", "/properties/Link"],
	"conditionalCreateOnlyProperties": ["/properties/Bus"],
	"createOnlyProperties": ["/properties/Title", "/properties/Zone", "/properties/Seed"], "writeOnlyProperties": ["/properties/Secret", "/properties/Seed"]`)

func gadgetWith(body string) scenario.Scenario {
	return scenario.Scenario{Schema: gadget, Config: fixture.WidgetConfig("title = \"Main\"\n" + body)}
}

func refusal(message string) string {
	return "╷\n│ Error: AWS SDK Go Service Operation Unsuccessful\n│\n│ Calling Cloud Control API service UpdateResource operation returned: operation error CloudControl: UpdateResource,\n" +
		"│ https response error StatusCode: 400, RequestID: 1, api error ValidationException: " + strings.ReplaceAll(message, " ", "\n│ ") + "\n╵\n"
}

func invalid(rule string) string { return refusal("Model validation failed (" + rule + ")") }

func identityChange(was, now string) string {
	const identity = ` Identity: tftypes.Object["title":tftypes.String]<"region":tftypes.String<"r">, "title":tftypes.String<%q>>`
	return fmt.Sprintf("Current"+identity+" New"+identity, was, now)
}

func drawn(lines ...string) string {
	symbol := "~"
	if strings.Contains(fmt.Sprint(lines), "replacement") {
		symbol = "-/+"
	}
	return symbol + ` resource "awscc_test_widget" "this" {` + "\n" + strings.Join(lines, "\n") + "\n}\n"
}

func guesses(s scenario.Scenario) string { return fmt.Sprint(s.Assumptions()) }

func TestEvidenceLeadsToItsCause(t *testing.T) {
	const twoTags = `tags = [{ key = "a", value = "1" }, { key = "b", owner = "me" }]`
	for name, c := range map[string]struct{ body, release, logged, code, assumed string }{
		"empty list":      {"size = 2\nfilter = { on = true }", "", invalid("#/Filter/Deny: expected minimum item count: 1, found: 0"), "live-invalid", "`Deny` as `[]`"},
		"missing parent":  {"size = 2", "", invalid("#/Filter/Deny: expected minimum item count: 1, found: 0"), "live-invalid", "`Deny` as `[]`"},
		"empty string":    {"size = 2", "", invalid("#/Note: failed validation constraint for keyword [pattern]"), "live-invalid", "`Note` as `\"\"`"},
		"two rules":       {`note = "a"`, "", invalid("#/Size: failed validation constraint for keyword [minimum] #/Mode: failed validation constraint for keyword [enum]"), "live-invalid", "`Size` as `0` and `Mode`"},
		"both of a pair":  {"size = 2\nsource = { url = \"u\" }", "", invalid("#/Source: #: 2 subschemas matched instead of one"), "live-invalid", "`Arn` as well"},
		"placeholder":     {"size = 2\nnote = var.note", "", invalid("#/Note: failed validation constraint for keyword [pattern]"), "invalid-value", "`var.note`"},
		"order of a set":  {twoTags, "1.90.0", refusal("[REPLACE Operation] noSuchPath in source, path provided : //Tags/1/Owner"), "wrong-element", "`Tags` in another order"},
		"removes":         {twoTags, "", refusal("index Out of bound, index is greater than 2"), "remove-order", "1.44.0"},
		"removes as text": {`words = ["a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k"]`, "1.58.0", refusal("index Out of bound, index is greater than 11"), "remove-order", "`/Words`"},
		"write-only":      {`secret = "s"`, "", refusal("[REPLACE Operation] noSuchPath in source, path provided : //Secret"), "write-only-patch", "0.77.0"},
		"resent":          {"size = 2\nseed = \"s\"", "", refusal("Invalid patch update: createOnlyProperties [/properties/Seed] cannot be updated"), "write-only-create-only", "an update"},
		"once set":        {"size = 2", "", refusal("Invalid patch update: createOnlyProperties [/properties/Seed] cannot be updated"), "write-only-create-only", "once set `/Seed`"},
		"time":            {"", "", "Invalid RFC3339 String Value\n\nGiven Value: \nError: parsing time \"\"", "provider-error", "`StartedAt` as `\"\"`"},
		"identity":        {"", "", identityChange("Main", "main"), "identity-changed", "`Title` as `\"main\"`"},
		"configured time": {`until = "2030-01-02T00:00:00Z"`, "", "Given Value: 2030-01-02 00:00\nError: parsing time", "provider-error", "`Until` as"},
		"read-only":       {"size = 2", "", invalid("#/Link: failed validation constraint for keyword [pattern]"), "live-invalid", "`Link` as `\"\"`"},
		"not updatable":   {"size = 2\nbus = \"b\"", "", "UpdateResource operation completion returned: StatusMessage: No. ErrorCode: NotUpdatable", "conditional-create-only", "changed `/Bus`"},
		"longer set":      {twoTags, "", "produced an unexpected new value: .tags: length changed from 2 to 3.", "inconsistent-result", "3 elements"},

		"case":      {`note = "abc"`, "", drawn(`~ note = "ABC" -> "abc"`), "value-normalised", "`note` as `\"ABC\"`"},
		"in a set":  {`hosts = ["A", "b", "c"]`, "", drawn("~ hosts = [", `- "a",`, `+ "A",`, "# (2 unchanged elements hidden)", "]"), "value-normalised", "`hosts`"},
		"in a list": {`rules = [{ name = "a", cidr = "x" }, { name = "b", cidr = "y" }]`, "", drawn("~ rules = [", "~ {", `~ cidr = "z" -> "y"`, `name = "b"`, "},", "# (1 unchanged element hidden)", "]"), "value-normalised", "`rules[1].cidr`"},
		"in a set of objects": {`tags = [{ key = "Env", value = "1", owner = "o" }, { key = "b", value = "2", owner = "o" }]`, "", drawn("~ tags = [", "- {", `- key = "env" -> null`, `- owner = "o" -> null`, `- value = "1" -> null`, "},",
			"+ {", `+ key = "Env"`, `+ owner = "o"`, `+ value = "1"`, "},", "# (1 unchanged element hidden)", "]"), "value-normalised", "`tags`"},
		"hidden member moves": {`rules = [{ name = "a", port = 1 }, { name = "b" }]`, "1.90.0", drawn("~ rules = [", "~ {", `~ name = "b" -> "a"`, "+ port = 1", "},",
			"~ {", `~ name = "a" -> "b"`, "# (1 unchanged attribute hidden)", "},", "]"), "order-only-diff", "`rules` in another order"},
		"two references": {`text = "${var.app}-${var.env}"`, "", drawn(`~ text = "shop-prod" -> "Shop-Prod"`), "value-normalised", "`var.app` and `var.env`"},
		"each value":     {"for_each = var.all\nwords = each.value.words", "1.47.0", drawn("~ words = [", `+ "a",`, `"b",`, `- "a",`, "]"), "order-only-diff", "`var.all[*].words`"},
		"two values":     {"text = \"1 GB\"\nsize = 2", "1.90.0", drawn("~ size = 8 -> 2", `~ text = "1024" -> "1 GB"`), "value-normalised", "`size` as `8` and `text`"},
		"order":          {`words = ["a", "b", "c", "d"]`, "", drawn("~ words = [", "# (1 unchanged element hidden)", `"b",`, `- "d",`, `"c",`, `+ "d",`, "]"), "order-only-diff", "1.84.0"},
		"references":     {"words = [aws_x.a.id, aws_x.b.id]", "1.47.0", drawn("~ words = [", `+ "i-a",`, `"i-b",`, `- "i-a",`, "]"), "order-only-diff", "`aws_x.a.id`"},
		"variable":       {"words = var.words", "1.47.0", drawn("~ words = [", "# (2 unchanged elements hidden)", `"b",`, `- "d",`, `"c",`, `+ "d",`, "]"), "order-only-diff", "`var.words`"},
		"repeats":        {`words = ["a", "b", "a"]`, "", drawn("~ words = [", "# (1 unchanged element hidden)", `"b",`, `+ "a",`, "]"), "refresh-rewrites", "has not changed"},
		"sorted JSON": {`policy = jsonencode({ S = [{ A = ["y", "x"] }] })`, "", drawn("~ policy = jsonencode(", "~ {", "~ S = [", "~ {", "~ A = [", `- "x",`, `"y",`, `+ "x",`, "]", "},", "]", "}", ")"),
			"refresh-rewrites", "has not changed"},
		"unknown forces": {"size = 2", "", drawn("~ size = 1 -> 2", "+ zone = (known after apply) # forces replacement"), "needless-replacement", "0.76.0"},
		"edit":           {twoTags, "1.18.0", drawn("~ tags = [", "- {", `- key = "c" -> null`, "},", "- {", `- key = "d" -> null`, "},", "# (2 unchanged elements hidden)", "]"), "remove-order", "changed in `tags`"},
	} {
		s := gadgetWith(c.body)
		if s.Release, s.LoggedError = c.release, c.logged; strings.Contains(c.logged, ` resource "`) {
			s.LoggedError, s.LoggedPlan = "", c.logged
		}
		bare := shared.Run(s, engine.Options{Quick: true})
		if bare.Verdict.Status == report.StatusOK || !strings.Contains(fmt.Sprint(fixture.Codes(bare.Report)), "unconfirmed") {
			t.Errorf("%s: it passes with nothing assumed: %v", name, fixture.Codes(bare.Report))
		}
		explained := shared.Explain(s)
		r := shared.Run(explained, engine.Options{})
		codes := fmt.Sprint(fixture.Codes(r.Report))
		if !strings.Contains(codes, c.code) || strings.Contains(codes, "unconfirmed") || !strings.Contains(guesses(explained), c.assumed) || !slices.Contains([]report.Certainty{report.Assumed, report.Unknown}, r.Verdict.Certainty) {
			t.Errorf("%s: want %s assuming %s, got %s %s assuming %s", name, c.code, c.assumed, r.Verdict.Certainty, codes, guesses(explained))
		}
	}
}

func finding(r *engine.Result, code string) report.Finding {
	if i := slices.IndexFunc(r.Findings, func(f report.Finding) bool { return f.Code == code }); i >= 0 {
		return r.Findings[i]
	}
	return report.Finding{}
}

func TestARunOffersTheAssumptionAndThenTheOthers(t *testing.T) {
	s := gadgetWith(`zone = "z"` + "\n" + `note = "new"`)
	s.Release, s.LoggedPlan = "1.90.0", drawn(`~ note = "old" -> "new"`)
	offered := finding(shared.Run(s, engine.Options{Full: true}), "unconfirmed-plan").Remedies
	if len(offered) != 2 {
		t.Fatalf("got %+v", offered)
	}
	s = s.With(offered[0].Set)
	r := shared.Run(s, engine.Options{Full: true})
	if !strings.HasPrefix(r.Verdict.Headline, "If you did not change `note`") || len(finding(r, "value-normalised").Remedies) == 0 {
		t.Errorf("got %q, %+v", r.Verdict.Headline, r.Findings)
	}
	edited := s.With(finding(r, "other-explanation").Remedies[0].Set)
	if r = shared.Run(edited, engine.Options{}); r.Verdict.Status != report.StatusOK || edited.Live != "" || !strings.Contains(guesses(edited), "changed in `note`") {
		t.Errorf("got %+v assuming %s", r.Verdict, guesses(edited))
	}
}

func TestWhatIsGivenIsNeverVaried(t *testing.T) {
	s := gadgetWith("size = 2")
	s.Release, s.Live, s.LoggedError = "1.90.0", `{"Title": "Main", "Size": 1}`, invalid("#/Note: failed validation constraint for keyword [pattern]")
	if got := shared.Explain(s); got.Assumed != "" {
		t.Errorf("assumed %s", guesses(got))
	}
	// What an earlier search assumed gives way to it.
	s.Live = ""
	again := shared.Explain(shared.Explain(s).With(map[string]string{"live": `{"Title": "Main", "Size": 1, "Note": "X"}`}))
	if again.Assumed != "" || again.Before != "" {
		t.Errorf("assumed %s", guesses(again))
	}
}

func TestWhereNothingFitsItSaysWhatWasTried(t *testing.T) {
	s := gadgetWith("size = 2")
	s.LoggedError = invalid("#/Filter/Deny: expected minimum item count: 7, found: 0")
	r := shared.Run(shared.Explain(s), engine.Options{Full: true})
	if f := finding(r, "unconfirmed-error"); r.Verdict.Status != report.StatusWarning || !strings.Contains(f.Cause, "Ruled out") || !strings.Contains(f.Cause, "older releases") || r.Releases != nil {
		t.Errorf("got %+v", r.Verdict)
	}
}

func TestHiddenElementsLeaveTheIndexOpen(t *testing.T) {
	s := gadgetWith(`rules = [{ cidr = "x", port = 1 }, { cidr = "x", port = 2 }]`)
	s.Release, s.LoggedPlan = "1.90.0", drawn("~ rules = [", "~ {", `~ cidr = "y" -> "x"`, "},", "# (1 unchanged element hidden)", "]")
	if r := shared.Run(shared.Explain(s), engine.Options{}); finding(r, "open-indexes").Place.Attribute != "rules" {
		t.Errorf("got %v", fixture.Codes(r.Report))
	}
	s.Before = strings.Replace(s.Config, `"x", port = 2`, `"y", port = 2`, 1)
	if r := shared.Run(s, engine.Options{}); len(r.Findings) > 0 {
		t.Errorf("with the earlier config: %v", fixture.Codes(r.Report))
	}
}

func TestAPlanAloneGivesItsConfig(t *testing.T) {
	s := shared.Explain(scenario.Scenario{Schema: gadget, LoggedPlan: drawn(`~ note = "ABC" -> "abc"`)})
	if r := shared.Run(s, engine.Options{}); !strings.Contains(s.Config, `note = "abc"`) || finding(r, "value-normalised").Code == "" {
		t.Errorf("got %v for %s", fixture.Codes(r.Report), s.Config)
	}
}

func TestAnIdentityGivesWhatTheConfigLacks(t *testing.T) {
	for _, config := range []string{"", fixture.WidgetConfig(`title = "${var.env}-Main"`)} {
		s := shared.Explain(scenario.Scenario{Schema: gadget, Config: config, LoggedError: identityChange("Prod-Main", "prod-main")})
		if r := shared.Run(s, engine.Options{Full: true}); fmt.Sprint(fixture.Codes(r.Report)) != "[error identity-changed]" {
			t.Errorf("got %v assuming %s", fixture.Codes(r.Report), guesses(s))
		}
	}
}

func TestAnUnreadableTimeMayBeAnother(t *testing.T) {
	s := gadgetWith("")
	s.LoggedError = "Given Value: \nError: parsing time"
	if f := finding(shared.Run(shared.Explain(s), engine.Options{}), "provider-error"); !strings.HasSuffix(f.Cause, "other times: `created_at`, `until`.") {
		t.Errorf("got %q", f.Cause)
	}
}

func TestALoggedPatchGivesItsPast(t *testing.T) {
	s := gadgetWith(`words = ["a", "b", "c"]` + "\nsize = 2")
	s.Release, s.LoggedError = "1.18.0", refusal("index Out of bound, index is greater than 3")
	s.LoggedPatch = `[{"op": "replace", "path": "/Size", "value": 2}, {"op": "remove", "path": "/Words/0"}, {"op": "remove", "path": "/Words/4"}]`
	if r := shared.Run(shared.Explain(s), engine.Options{}); !r.Logged.Equal || !fixture.HasError(r.Report, "remove-order") {
		t.Errorf("got %v for %s", fixture.Codes(r.Report), r.RequestText())
	}
}

func TestAPlanIsAnsweredWithWhyItChanges(t *testing.T) {
	for want, c := range map[string]struct{ body, logged string }{
		"The service returns `\"B\"` for `\"b\"`": {`bus = "b"`, drawn(`~ bus = "B" -> "b"`)},
		"The service returns `\"x\"` for `[\"x\"]`": {`policy = jsonencode({ A = ["x"], B = 1 })`,
			drawn("~ policy = jsonencode(", "~ {", `~ A = "x" -> [`, `+ "x",`, "]", `~ B = "1" -> 1`, "}", ")")},
	} {
		s := gadgetWith(c.body)
		s.Release, s.LoggedPlan = "1.90.0", c.logged
		if v := shared.Run(shared.Explain(s), engine.Options{}).Verdict; !strings.HasPrefix(v.Headline, "AWS rewrites") || !strings.HasPrefix(v.Detail, want) {
			t.Errorf("want %s, got %+v", want, v)
		}
	}
}

// Every recorded plan is read, and its patch comes back from the drawing and the config alone.
func TestRecordedPlansLeadBackToTheirRequests(t *testing.T) {
	tried := 0
	for _, c := range fixture.Named(t) {
		if c.Want["action"] != "update" && c.Want["action"] != "replace" {
			continue
		}
		want := shared.Run(c.Scenario, engine.Options{Quick: true, NoSchema: true})
		s := c.Scenario
		s.State, s.Live, s.Result, s.LoggedPlan = "", "", "", want.PlanText
		got := shared.Run(shared.Explain(s), engine.Options{Quick: true, NoSchema: true})
		if tried++; got.Trace.Evidence.LacksPlan() || got.RequestText() != want.RequestText() {
			t.Errorf("%s: %v\n%s", c.Name, fixture.Codes(got.Report), got.RequestText())
		}
	}
	if tried < 50 {
		t.Errorf("only %d plans", tried)
	}
}

func BenchmarkSearchOfEveryRelease(b *testing.B) {
	s := scenario.Scenario{
		Config:      fixture.Bucket(`tags = [{ key = "a", value = "1" }, { key = "b", value = "2" }]`),
		LoggedError: invalid("#/Tags: expected minimum item count: 7, found: 0"),
	}
	for b.Loop() {
		shared.Explain(s)
	}
}
