package hunt_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/ccplay/ccplay/core/internal/dev/fixture"
	"github.com/ccplay/ccplay/core/internal/diagnose/hunt"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform/lifecycle"
)

const (
	text     = `{"type": "string"}`
	texts    = `{"type": "array", "items": {"type": "string"}}`
	handlers = `, "handlers": {"create": {}, "read": {}, "update": {}}`
	hours    = `"Hours": {"type": "array", "uniqueItems": true, "insertionOrder": false, "items": {"type": "object", "required": ["Day", "From"],
		"properties": {"Day": {"type": "string", "enum": ["MON", "TUE", "WED"]}, "From": {"type": "integer", "minimum": 0, "maximum": 23}}}}`
)

func search(t *testing.T, s hunt.Search, target hunt.Target) *report.Hunt {
	t.Helper()
	h, problem := s(engine.New(fixture.Catalog), target)
	if problem != nil {
		t.Fatal(problem)
	}
	return h
}

// lines writes each hazard as its change, premise, code and attribute.
func lines(hazards []report.FoundHazard) []string {
	var all []string
	for _, h := range hazards {
		all = append(all, strings.TrimSpace(fmt.Sprint(h.Change, " ", h.Cause.Premise, " ", h.Code, " ", h.Attribute)))
	}
	return all
}

// checkReruns holds each hazard to its promise, with an engine that has seen nothing else.
func checkReruns(t *testing.T, hazards []report.FoundHazard) {
	t.Helper()
	e := engine.New(fixture.Catalog)
	for _, h := range hazards {
		s, problem := scenario.Parse(h.Scenario.File())
		if problem != nil {
			t.Fatal(problem)
		}
		r := e.Run(s, engine.Options{NoSchema: true})
		if !slices.ContainsFunc(r.Findings, func(f report.Finding) bool { return f.Code == h.Code }) || r.Trace != nil && r.Trace.FailedAt == lifecycle.Validate {
			t.Errorf("%s %s: a rerun gives %v for\n%s", h.Type, h.Code, fixture.Codes(r.Report), h.Scenario.File())
		}
		if isAssumed := s.Live != "" && len(s.Assumptions()) == 1; isAssumed != (h.Cause.Premise == report.PremiseOrder) && h.Cause.Premise != report.PremiseHandler {
			t.Errorf("%s %s has the premise %s and the live model %q", h.Type, h.Code, h.Cause.Premise, s.Live)
		}
	}
}

// The schemas have the shape of a reported bug, and are hunted with a release that lacks the bug too, if one does.
func TestFindsEachKindOfBug(t *testing.T) {
	for _, c := range []struct{ name, properties, rest, want, release, cured string }{
		{
			"a default that is write-only and create-only", `"Name": ` + text + `, "Force": {"type": "boolean", "default": false}`,
			`, "writeOnlyProperties": ["/properties/Force"], "createOnlyProperties": ["/properties/Force"]`, "none write-only-create-only force", "", "0.77.0",
		},
		{"a set of objects", hours, "", "order wrong-element hours", "", "main"},
		{"a list that may repeat", `"Job": {"type": "object", "properties": {"Command": ` + texts + `}}`, "", "none refresh-rewrites job.command", "", "1.84.0"},
		{"a policy", `"Policy": {"type": "object"}`, "", "none refresh-rewrites policy", "", "1.84.0"},
		{
			"a nested identifier", `"Lens": {"type": "object", "required": ["Key"], "properties": {"Key": ` + text + `}}`,
			`, "required": ["Lens"], "primaryIdentifier": ["/properties/Lens/Key"]`, "none provider-error", "", "1.55.0",
		},
		{
			"names inside a value that the provider has no schema for",
			`"Keys": {"oneOf": [{"type": "array", "items": {"type": "object", "required": ["KeyType"], "properties": {"KeyType": ` + text + `}}}, {"type": "object"}]}`,
			"", "none untranslated-name keys", "0.52.0", "",
		},
		{
			"a map of arrays", `"Actions": {"type": "object", "patternProperties": {".+": {"type": "array", "items": {"type": "object", "properties": {"Uri": ` + text + `}}}}}`,
			"", "none invalid-value actions[*]", "", "",
		},
		{"two removes", `"Ports": ` + texts, "", "none remove-order ports", "1.18.0", "1.59.0"},
		{"removes past the tenth", `"Ports": ` + texts, "", "none remove-order ports", "1.58.0", "1.59.0"},
		{"a changed secret", `"Secret": ` + text, `, "writeOnlyProperties": ["/properties/Secret"]`, "none write-only-patch secret", "0.77.0", "0.78.0"},
		{"a default outside its own bounds", `"Size": {"type": "integer", "minimum": 1, "default": 0}`, "", "none invalid-value size", "", "0.75.0"},
	} {
		t.Run(c.name, func(t *testing.T) {
			schema := fixture.Widget(c.properties, c.rest+handlers)
			h := search(t, hunt.Type, hunt.Target{Release: c.release, Schema: schema})
			if checkReruns(t, h.Hazards); !slices.Contains(lines(h.Hazards), c.want) {
				t.Errorf("got %q, want %q", lines(h.Hazards), c.want)
			}
			if c.cured == "" {
				return
			}
			if got := lines(search(t, hunt.Type, hunt.Target{Release: c.cured, Schema: schema}).Hazards); slices.Contains(got, c.want) {
				t.Errorf("%s has %q", c.cured, got)
			}
		})
	}
}

func TestAPlainTypeHasNoHazard(t *testing.T) {
	h := search(t, hunt.Type, hunt.Target{Schema: fixture.Widget(`"Name": `+text+`, "Size": {"type": "integer"}`, `, "required": ["Name", "Size"]`+handlers)})
	if len(h.Hazards) > 0 || h.Runs < 4 || h.Unbuilt != "" {
		t.Errorf("got %+v", h)
	}
}

func TestCatalogTypes(t *testing.T) {
	var targets []hunt.Target
	for i, name := range hunt.Types(engine.New(fixture.Catalog), "") {
		if i%150 == 0 {
			targets = append(targets, hunt.Target{Type: name})
		}
	}
	found := 0
	for h := range hunt.Each(fixture.Catalog, targets, hunt.Type) {
		if checkReruns(t, h.Hazards); h.Unbuilt != "" {
			t.Errorf("%s: %s", h.Type, h.Unbuilt)
		}
		found += len(h.Hazards)
	}
	if found < len(targets) {
		t.Errorf("%d hazards in %d types", found, len(targets))
	}
}

func TestAHuntInPiecesIsTheSame(t *testing.T) {
	target := hunt.Target{Schema: fixture.Widget(hours+`, "A": `+texts+`, "B": `+texts+`, "Name": `+text, handlers)}
	var sofar report.Hunt
	for pieces := 0; pieces == 0 || sofar.Done < sofar.Places; pieces++ {
		next, problem := hunt.Continue(engine.New(fixture.Catalog), target, sofar, 1)
		if problem != nil || next.Done != pieces+1 {
			t.Fatal(problem, next)
		}
		sofar = *next
	}
	pieced, _ := json.Marshal(sofar)
	if whole, _ := json.Marshal(search(t, hunt.Type, target)); string(pieced) != string(whole) {
		t.Errorf("in pieces:\n%s\nwhole:\n%s", pieced, whole)
	}
}

func TestGoesOnPastNamesThatCollide(t *testing.T) {
	h := search(t, hunt.Type, hunt.Target{Schema: fixture.Widget(
		`"ARN": `+text+`, "Arn": `+text+`, "Count": `+text+`, "Steps": `+texts,
		`, "required": ["Count"], "readOnlyProperties": ["/properties/Arn"]`+handlers,
	)})
	checkReruns(t, h.Hazards)
	got := strings.Join(lines(h.Hazards), ", ")
	if strings.Count(got, "cannot-generate") != 2 || !strings.Contains(got, "refresh-rewrites steps") || strings.Contains(got, "dangling") {
		t.Errorf("got %s", got)
	}
}

func TestSaysWhatItCannotBuild(t *testing.T) {
	const impossible = `"Code": {"type": "string", "pattern": "^a$", "minLength": 2}`
	if h := search(t, hunt.Type, hunt.Target{Schema: fixture.Widget(impossible, `, "required": ["Code"]`)}); h.Unbuilt == "" {
		t.Errorf("got %+v", h)
	}
	if h := search(t, hunt.Type, hunt.Target{Schema: fixture.Widget(impossible, "")}); h.Unbuilt != "" || !slices.Equal(h.Unreached, []string{"code"}) {
		t.Errorf("got %+v", h)
	}
}

func TestSince(t *testing.T) {
	schema := fixture.Widget(`"Ports": `+texts, handlers)
	for _, c := range []struct{ since, release, want string }{
		{"1.84.0", "1.85.0", "came none refresh-rewrites ports"},
		{"1.58.0", "1.59.0", "went none remove-order ports"},
		{"1.90.0", "1.96.0", ""},
	} {
		h := search(t, hunt.Since(c.since), hunt.Target{Release: c.release, Schema: schema})
		if checkReruns(t, h.Hazards); strings.Join(lines(h.Hazards), ", ") != c.want {
			t.Errorf("%s to %s: got %q, want %q", c.since, c.release, lines(h.Hazards), c.want)
		}
	}
}

func TestOneCauseInManyTypesIsOneGroup(t *testing.T) {
	var hunts []*report.Hunt
	for _, name := range []string{"One", "Two"} {
		schema := strings.Replace(string(fixture.Widget(`"`+name+`": `+texts+`, `+hours, handlers)), "Widget", name, 1)
		hunts = append(hunts, search(t, hunt.Type, hunt.Target{Schema: scenario.Doc(schema)}))
	}
	atlas, err := hunt.Atlas(hunts)
	if err != nil || atlas.Types != 2 || len(atlas.Causes) < 3 {
		t.Fatal(atlas, err)
	}
	for _, c := range atlas.Causes {
		if s, _, problem := scenario.DecodeLink(c.Rows[1].Link); len(c.Rows) != 2 || problem != nil || !strings.Contains(s.Config, "awscc_test_two") {
			t.Errorf("%s has %+v", c.Cause.ID, c.Rows)
		}
	}
	if first, last := atlas.Causes[0].Cause, atlas.Causes[len(atlas.Causes)-1].Cause; first.Premise != report.PremiseNone || last.Premise != report.PremiseOrder {
		t.Errorf("the causes go from %s to %s", first.Premise, last.Premise)
	}
}
