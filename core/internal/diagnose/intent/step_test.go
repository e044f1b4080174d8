package intent

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ccplay/ccplay/core/internal/aws/service"
	"github.com/ccplay/ccplay/core/internal/base/jsonpatch"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/dev/shorthand"
	"github.com/ccplay/ccplay/core/internal/report"
)

// tags writes a model from words such as "a b=2"; a tag's value is 1 unless given.
func tags(words string) string {
	var elements []string
	for word := range strings.FieldsSeq(words) {
		key, value, _ := strings.Cut(word+"=1", "=")
		elements = append(elements, fmt.Sprintf("{'Key': '%s', 'Value': '%s'}", key, value[:1]))
	}
	return "{'Tags': [" + strings.Join(elements, ", ") + "]}"
}

func misses(steps []report.Step) string {
	var words []string
	for _, s := range steps {
		word := string(s.Status)
		if s.Miss != "" {
			word += fmt.Sprintf("(%s meant %s@%d", s.Miss, s.Meant.Label, s.Meant.Index)
			if s.Hit != nil {
				word += " hit " + s.Hit.Label
			}
			word += ")"
		}
		words = append(words, word)
	}
	return strings.Join(words, ", ")
}

func TestMeantAndHit(t *testing.T) {
	for name, c := range map[string]struct {
		live, believed, wanted, patch string
		user                          bool
		want                          string
		damage                        int
	}{
		"ascending removes": {
			live: tags("a b c d e"), believed: tags("a b c d e"), wanted: tags("b d"), patch: "remove /Tags/0; remove /Tags/2; remove /Tags/4",
			want: "ok, wrong(shift meant c@1 hit d), failed(shift meant e@2)",
		},
		"descending removes": {
			live: tags("a b c"), believed: tags("a b c"), wanted: tags("b"), patch: "remove /Tags/2; remove /Tags/0", want: "ok, ok",
		},
		"a log alone": {
			live: tags("a b c"), patch: "remove /Tags/0; remove /Tags/1", want: "ok, wrong(shift meant b@0 hit c)", damage: 2,
		},
		"a value inside an element": {
			live: tags("b a"), believed: tags("a b"), wanted: tags("a=2 b"), patch: "replace /Tags/0/Value '2'",
			want: "wrong(order meant a@1 hit b)", damage: 2,
		},
		"an element that is gone": {
			live: tags("a"), believed: tags("a b"), wanted: tags("a"), patch: "remove /Tags/1", want: "failed(order meant b@-1)",
		},
		"a nested array": {
			live: `{'R': [{'Name': 'r', 'Ports': [2, 1], 'Extra': 1}]}`, believed: `{'R': [{'Name': 'r', 'Ports': [1, 2]}]}`,
			wanted: `{'R': [{'Name': 'r', 'Ports': [2]}]}`, patch: "remove /R/0/Ports/0", want: "wrong(order meant 1@1 hit 2)", damage: 1,
		},
		"elements with no name": {
			live: `{'R': [{'On': true, 'Port': 2}, {'On': true, 'Port': 1}]}`, believed: `{'R': [{'On': true, 'Port': 1}, {'On': true, 'Port': 2}]}`,
			wanted: `{'R': [{'On': true, 'Port': 2}]}`, patch: "remove /R/0", want: "wrong(order meant Port=1@1 hit Port=2)", damage: 1,
		},
		"equal elements": {
			live: `{'L': ['a', 'a', 'a']}`, believed: `{'L': ['a', 'a', 'a']}`, wanted: `{'L': ['a']}`, patch: "remove /L/0; remove /L/1", want: "ok, ok",
		},
		"every position rewritten": {
			live: `{'L': ['b', 'a']}`, believed: `{'L': ['a', 'b']}`, wanted: `{'L': ['c', 'd']}`, patch: "replace /L/0 'c'; replace /L/1 'd'", want: "ok, ok",
		},
		"a harmless miss before an unrelated failure": {
			live: `{'L': ['b', 'a']}`, believed: `{'L': ['a', 'b'], 'W': 1}`, wanted: `{'L': ['c', 'd'], 'W': 2}`,
			patch: "replace /L/0 'c'; replace /W 2; replace /L/1 'd'", want: "ok, failed, skipped",
		},
		"what only the live model has": {
			live: `{'L': [{'A': 1, 'Id': 'x', 'E': []}], 'N': 5, 'Z': 1}`, believed: `{'L': [{'A': 1}], 'N': '5'}`, wanted: `{'L': [{'A': 2}], 'N': '5'}`,
			patch: "replace /L [{'A': 2}]", want: "ok",
		},
		"an ordered list left in another order": {
			live: `{'L': [2, 0, 1]}`, believed: `{'L': [2, 0, 1]}`, wanted: `{'L': [1, 2]}`, patch: "remove /L/1", want: "ok", damage: 1,
		},
		"a user's patch that is right in sequence": {
			live: tags("a b c"), believed: tags("a b c"), wanted: tags("c"), patch: "remove /Tags/0; remove /Tags/0", user: true, want: "ok, ok",
		},
		"a user's patch with no plan": {live: tags("a b c"), patch: "remove /Tags/0; remove /Tags/1", user: true, want: "ok, ok"},
		"a user's patch that the plan explains": {
			live: tags("a b c"), believed: tags("a b c"), wanted: tags("c"), patch: "remove /Tags/0; remove /Tags/1", user: true,
			want: "ok, wrong(shift meant b@0 hit c)", damage: 2,
		},
		"a user's patch that a shift breaks": {
			live: tags("a b"), patch: "remove /Tags/0; remove /Tags/1", user: true, want: "ok, failed(shift meant b@0)",
		},
	} {
		out := step(service.New(nil), update{Live: shorthand.Doc(t, c.live), Believed: shorthand.Doc(t, c.believed), Wanted: shorthand.Doc(t, c.wanted), Patch: shorthand.Operations(t, c.patch), Diffed: !c.user})
		if got := misses(out.Steps); got != c.want || len(out.Damage) != c.damage {
			t.Errorf("%s:\n got %s, %v\nwant %s", name, got, out.Damage, c.want)
		}
	}
}

func TestSummaries(t *testing.T) {
	out := step(service.New(nil), update{Live: shorthand.Doc(t, tags("a b c d")), Diffed: true, Patch: shorthand.Operations(t,
		"remove /Tags/0; replace /Tags/1/Value '2'; add /Tags/- {'Key': 'e'}; add /N 1; copy /N /M; test /M 1; remove /Tags/9; remove /N")})
	for i, want := range []string{
		"Removes `a`.",
		"Sets `Value` of `c` to `\"2\"`, but meant `b`, which earlier operations shifted to index 0.",
		"Inserts `e` at index 3 of `/Tags`.",
		"Sets `/N` to `1`.",
		"Copies `/N` to `/M`.",
		"Confirms that `/M` is as given.",
		"Fails: the array has 4 elements by now, so index 9 is past its end.",
		"Never runs: Cloud Control rejects the whole patch at operation 7.",
	} {
		if got := out.Steps[i].Summary; got != want {
			t.Errorf("step %d:\n got %s\nwant %s", i+1, got, want)
		}
	}
}

func FuzzUpdate(f *testing.F) {
	const live = `{"Tags":[{"Key":"a"},{"Key":"b"}],"Disks":[{"Id":"1","L":[1,2]}],"Network":{"Family":"x"}}`
	f.Add(live, `{"Tags":[{"Key":"b"}]}`, `[{"op":"remove","path":"/Tags/0"},{"op":"move","from":"/Tags/0","path":"/Disks/0/L/1"}]`, true)
	f.Add(live, `{"Secret":{},"Disks":[]}`, `[{"op":"copy","from":"/Disks/0/L/7","path":""},{"op":"test","path":"","value":null}]`, false)
	f.Add(`[[1,2],3]`, `[]`, `[{"op":"replace","path":"/0/1","value":{}},{"op":"move","from":"/0","path":"/0/0"}]`, true)
	s := service.New(shorthand.Schema(f, shorthand.Ruled))
	f.Fuzz(func(t *testing.T, liveText, wantedText, patchText string, diffed bool) {
		u := update{Diffed: diffed}
		u.Live, _ = jsonv.Decode(liveText)
		u.Wanted, _ = jsonv.Decode(wantedText)
		u.Patch, _ = jsonpatch.Read(source.New("patch", patchText))
		u.Believed = shorthand.Doc(t, live)
		before := jsonv.Compact(u.Live)
		if out := step(s, u); out.Applies && !jsonv.Equal(replay(u.Live, out.Steps), out.Patched) {
			t.Error("the steps' changes do not lead to the patched model")
		}
		u.of(s).TryOrders(nil)
		u.of(s).SafePatch(nil)
		if jsonv.Compact(u.Live) != before {
			t.Error("the live model was changed")
		}
	})
}

var names = []string{jsonpatch.Add, jsonpatch.Remove, jsonpatch.Replace, jsonpatch.Move, jsonpatch.Copy, jsonpatch.Test}

// update is an Exchange with its patch still unread.
type update struct {
	Live, Believed, Wanted any
	Patch                  []jsonpatch.Operation
	Diffed                 bool
}

func (u update) exchange() Exchange {
	return Exchange{Live: u.Live, Believed: u.Believed, Wanted: u.Wanted, Patch: service.NewPatch(u.Patch), Diffed: u.Diffed}
}

func (u update) of(s *service.Service) *Intent { return Of(s, u.exchange()) }

type outcome struct {
	Steps   []report.Step
	Damage  []report.Difference
	Applies bool
	Patched any
}

func step(s *service.Service, u update) (out outcome) {
	out.Steps, out.Damage = u.of(s).Steps()
	if applied := service.NewPatch(u.Patch).Apply(u.Live, nil); applied.Failed < 0 && applied.Limit == "" {
		out.Applies, out.Patched = true, applied.Result
	}
	return out
}

func TestStepsNameElementsAsTheyAreByThen(t *testing.T) {
	for patch, want := range map[string]string{
		"replace /R/0/Port 443; remove /R/0": "Removes `Port=443`.",
		"move /R/0 /R/0/Old":                 "Moves `Port=80` to `/R/0/Old`. RFC 6902 refuses to move a value into itself.",
		"add /a~2b 1":                        "Sets `/a~2b` to `1`. Cloud Control keeps a `~`",
	} {
		steps := step(service.New(nil), update{Live: shorthand.Doc(t, "{'R': [{'Port': 80}, {'Port': 22}]}"), Patch: shorthand.Operations(t, patch)}).Steps
		if last := steps[len(steps)-1]; !strings.HasPrefix(strings.TrimSpace(last.Summary+" "+last.Note), want) {
			t.Errorf("%s: got %q and %q", patch, last.Summary, last.Note)
		}
	}
}
