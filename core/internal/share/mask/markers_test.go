package mask_test

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/dev/fixture"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/page/protocol"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform"
)

// marker finds what a planter plants, in any case.
var marker = regexp.MustCompile(`(?i)qzx\d+|7319\d{4}`)

// planter makes scenarios in which every text that a user chooses holds a marker of its own.
type planter struct {
	*rand.Rand
	planted int
}

func pick[T any](p *planter, from ...T) T { return from[p.IntN(len(from))] }

func (p *planter) word() string {
	p.planted++
	return fmt.Sprintf("%sqzx%d", pick(p, "a", "Key", "m", "Z", "role"), p.planted)
}

func (p *planter) number() string {
	p.planted++
	return fmt.Sprintf("7319%04d", p.planted)
}

// fill puts a new word for each @, a number for each ^, and a quoted text of some shape for each §.
func (p *planter) fill(template string) string {
	return regexp.MustCompile(`[@^§]`).ReplaceAllStringFunc(template, func(slot string) string {
		switch slot {
		case "@":
			return p.word()
		case "^":
			return p.number()
		}
		return terraform.Quote(p.text())
	})
}

func (p *planter) text() string {
	return strings.ReplaceAll(p.fill(pick(p,
		"@", "@ @", "^", "^0000", "-^.25", "@\n@\n", `@"@\@`, "é@☃", "⟨@⟩", "@|@", "/@/@", "postgres://@:@%@.io/@", "https://@.com/@?@=@", "@%@.org",
		"arn:aws:iam::^0000:role/@", "arn:@:@:@:@:@/@:@", "arn:aws:iam::aws:policy/@", "arn:aws:s3:::@/*", "s3:Get@", "@:GetObject", "@.amazonaws.com",
		"vpc-^", "us-@-1", `{"@": ["@", ^, {"Effect": "@"}], "Name": "{\"@\":\"@\"}"}`, `"@"`, `{"@": @`,
	)), "%", "@")
}

func (p *planter) schema() scenario.Doc {
	return fixture.Widget(p.fill(`
		"Note": {"type": "string", "description": "@", "examples": ["@"], "$comment": "@", "@": "@"},
		"Name": {"type": "string"},
		"Mode": {"type": "string", "enum": ["On", "Off"]},
		"Secret": {"type": "string"},
		"Policy": {"type": "object"},
		"Labels": {"type": "object", "patternProperties": {".*": {"type": "string", "title": "@"}}},
		"Hosts": {"type": "array", "insertionOrder": false, "uniqueItems": true, "items": {"type": "string"}},
		"Tags": {"type": "array", "insertionOrder": false, "uniqueItems": true, "items": {"type": "object", "properties": {"Key": {"type": "string"}, "Value": {"type": "string"}}}}`),
		p.fill(`, "primaryIdentifier": ["/properties/Name"], "writeOnlyProperties": ["/properties/Secret"], "description": "@", "sourceUrl": "https://@.com",
		"tagging": {"permissions": ["@"]}, "handlers": {"create": {"permissions": ["@"]}, "update": {"permissions": ["@"]}, "@": {}}`))
}

// versions returns two bodies, each with some of the same arguments and elements.
func (p *planter) versions(always string, lists map[string]string, optional ...string) (before, after string) {
	bodies := []string{always, always}
	for _, name := range jsonv.Keys(lists) {
		var pool []string
		for range 5 {
			pool = append(pool, p.fill(lists[name]))
		}
		for i := range bodies {
			bodies[i] += strings.Replace(name, "…", strings.Join(slices.DeleteFunc(slices.Clone(pool), func(string) bool { return p.IntN(3) == 0 }), "\n"), 1) + "\n"
		}
	}
	for _, argument := range optional {
		same := p.fill(argument)
		for i := range bodies {
			bodies[i] += pick(p, same, same, p.fill(argument), "") + "\n"
		}
	}
	return bodies[0], bodies[1]
}

// surround puts two bodies in a file or in a module of a directory, among other blocks.
func (p *planter) surround(s *scenario.Scenario, resourceType, before, after string) {
	name, variable, key, module := p.word(), p.word(), p.word(), p.word()
	others := p.fill("# @\n/* @ */\nlocals { @ = § }\nprovider \"awscc\" { secret_key = § }\nresource \"other_thing\" \"@\" { @ = § }\n") +
		p.fill("variable \""+variable+"\" {\n description = §\n}\n")
	each := p.fill(`for_each = { ` + key + ` = §, @ = § }`)
	file := func(body string) string {
		return others + fmt.Sprintf("resource %q %q {\n%s # %s\n%s}\n", resourceType, name, each, p.word(), strings.ReplaceAll(body, "GIVEN", "var."+variable))
	}
	s.Resource = fmt.Sprintf("%s.%s[%q]", resourceType, name, key)
	if p.IntN(2) == 0 {
		s.Before, s.Config = file(before), file(after)
		s.Values = scenario.Doc(jsonv.Compact(map[string]any{"var." + variable: p.text(), p.word(): p.word()}))
		return
	}
	s.Root, s.Resource = p.word(), "module."+module+"."+s.Resource
	path, call := s.Root+"/"+module+"/"+p.word()+".tf", p.fill(fmt.Sprintf("module %q {\n source = \"./%[1]s\"\n %s = §\n}\n", module, variable))
	s.BeforeFiles = scenario.Files{s.Root + "/main.tf": call, path: file(before)}
	s.Files = scenario.Files{s.Root + "/main.tf": call, path: file(after), p.fill("@/@.txt"): p.text()}
}

func (p *planter) awscc() scenario.Scenario {
	s := scenario.Scenario{Release: pick(p, "1.18.0", "1.58.0", "1.96.0"), Schema: p.schema(), Identifier: p.fill("@|@"), Catalog: p.word()}
	before, after := p.versions(p.fill("name = \"@\"\nmode = \"On\"\n"),
		map[string]string{"tags = [\n…\n]": "{ key = §, value = § },", "hosts = [\n…\n]": "§,", "labels = {\n…\n}": "@ = §"},
		pick(p, "note = GIVEN", "note = each.value", "note = each.key", `note = "@-${@_thing.@.@}/@"`, "note = base64encode(§)"),
		"secret = sensitive(§)", `policy = jsonencode({ @ = [§, ^], Statement = [{ Action = §, Resource = §, Condition = { Bool = { @ = § } } }] })`,
		`lifecycle { ignore_changes = [labels["@"]] }`)
	p.surround(&s, "awscc_test_widget", before, after)
	return s
}

func (p *planter) otherProvider() scenario.Scenario {
	s := scenario.Scenario{
		SDK: pick(p, scenario.Framework, scenario.SDKv2), Release: p.word(), Schema: p.schema(),
		ProviderSchema: scenario.Doc(p.fill(`{"provider_schemas": {"@/@": {"resource_schemas": {"@": {"block": {}}, "sample_box": {"block": {"description": "@",
			"attributes": {"id": {"type": "string", "computed": true}, "note": {"type": "string", "optional": true, "description": "@"},
				"size": {"type": "number", "optional": true, "sensitive": true}, "labels": {"type": ["map", "string"], "optional": true},
				"extra": {"type": ["map", "string"], "computed": true}},
			"block_types": {"rule": {"nesting_mode": "set", "block": {"attributes": {"host": {"type": "string", "optional": true}}}}}}}}}}}`)),
		Behaviors: scenario.Doc(p.fill(`{"extra": {"planAddKeys": {"@": "@"}}}`)),
		Result:    scenario.Doc(pick(p, "", p.fill(`{"id": "@", "labels": {"@": "@"}, "size": ^}`))),
	}
	before, after := p.versions("", map[string]string{"…": "rule { host = § }", "labels = {\n…\n}": "@ = §"}, "note = GIVEN", "size = ^",
		"dynamic \"rule\" {\n for_each = [§, §]\n content { host = rule.value }\n}")
	p.surround(&s, "sample_box", before, after)
	return s
}

// addRealRun gives a scenario what a real run would have left, and markers that only that holds.
func (p *planter) addRealRun(s *scenario.Scenario) {
	r := core.Run(*s, engine.Options{})
	sometimes := func(v any) scenario.Doc {
		if text, _ := json.MarshalIndent(v, "", " "); p.IntN(2) == 0 && string(text) != "null" {
			return scenario.Doc(text)
		}
		return ""
	}
	s.State, s.Sensitive = sometimes(r.Refreshed), sometimes([]string{"secret", p.fill(`labels["@"]`), p.word()})
	s.Assumed = sometimes([]scenario.Guess{{Input: "live", Text: p.text(), Confirm: p.word()}, {Input: p.word()}})
	s.LoggedPlan = pick(p, "", r.PlanText, r.PlanText+p.fill("  # @.@ will be created\n  + @ = §\n"))
	s.LoggedError = pick(p, "", p.fill("Error: @ failed\n\n  with "+s.Resource+",\n  on @.tf line 3:\n\nRequestID: @-@, user @:@ may not use § (^) [/Tags/1/@] 'arn:aws:iam::^:role/@' ")+p.text())
	for _, e := range r.Errors {
		s.LoggedError = cmp.Or(s.LoggedError, "Error: "+e.Summary+"\n\n"+e.Detail)
	}
	if s.SDK != "" {
		return
	}
	if live, ok := jsonv.Clone(r.Trace.Remote.Live).(map[string]any); ok {
		tags, _ := live["Tags"].([]any)
		p.Shuffle(len(tags), func(i, j int) { tags[i], tags[j] = tags[j], tags[i] })
		live[p.word()] = map[string]any{p.word(): json.Number(p.number())}
		s.Live = sometimes(live)
	}
	s.LoggedPatch, s.Result = sometimes(r.Patch), sometimes(r.Patched)
	s.LoggedDesiredState = sometimes(map[string]any{"Note": p.text(), p.word(): p.text()})
	if s.State != "" {
		s.Planned = sometimes(map[string]any{"actions": []string{"update"}, "after": r.After, "after_unknown": map[string]any{}, p.word(): p.text()})
	}
	s.Patch = pick(p, "", "", scenario.Doc(p.fill(`[{"op": "add", "path": "/Labels/@", "value": "@", "@": "@"}, {"op": "copy", "from": "/@/^", "path": "/Policy/@"}]`)))
}

var seeds = flag.Int("seeds", 40, "how many scenarios to plant markers in")

func TestNoMarkerLeaves(t *testing.T) {
	filled := map[string]bool{}
	for seed := range uint64(*seeds) {
		p := &planter{Rand: rand.New(rand.NewPCG(seed, 11))}
		s := pick(p, p.awscc, p.awscc, p.otherProvider)()
		if problems := core.Run(s, engine.Options{Quick: true}).Problems; problems != nil {
			t.Fatalf("seed %d: %v", seed, problems)
		}
		p.addRealRun(&s)
		for _, f := range s.Fields() {
			filled[f.Name] = filled[f.Name] || *f.Text != ""
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			masked := mustMask(t, s)
			link := ask(t, protocol.Request{Op: "encode", Scenario: masked.Scenario}).Text
			sent, _, _ := scenario.DecodeLink(link)
			outgoing := []string{allText(sent), string(ask(t, protocol.Request{Op: "folder", Scenario: sent}).Archive.Data)}
			if seed%4 == 0 { // It runs every release, so it is slow.
				outgoing = append(outgoing, ask(t, protocol.Request{Op: "markdown", Scenario: sent}).Text)
			}
			for _, text := range outgoing {
				if found := marker.FindAllString(text, -1); found != nil {
					t.Fatalf("%q are left (%v) in\n%s", found, masked.Warnings, text)
				}
			}
		})
	}
	for name, isFilled := range filled {
		if !isFilled && name != "type" && name != "client" {
			t.Errorf("no generated scenario has the field %s", name)
		}
	}
}
