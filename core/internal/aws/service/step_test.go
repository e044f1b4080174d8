package service

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/report"
)

const small = `{'A':[1,2],'B':{'C':1},'E':[]}`

func TestOperationsThatFail(t *testing.T) {
	for patch, want := range map[string]string{
		"remove /A/2":      "index Out of bound, index is greater than 1",
		"replace /E/0 1":   "index Out of bound, index is greater than -1",
		"add /A/3 1":       "index Out of bound, index is greater than 2",
		"move /A/5 /D":     "index Out of bound, index is greater than 1",
		"add /A/-1 1":      "index Out of bound, index is negative",
		"remove /A/-":      "Object operation on array target",
		"add /A/x 1":       "Object operation on array target",
		"replace /X/Y/Z 1": "[REPLACE Operation] noSuchPath in source, path provided: //X/Y/Z",
		"remove /A/7/Key":  "[REMOVE Operation] noSuchPath in source, path provided: //A/7/Key",
		"copy /X/Y /D":     "[COPY Operation] noSuchPath in source, path provided: //X/Y",
		"replace /Code 1":  "[REPLACE Operation] noSuchPath in source, path provided : //Code",
		"replace / 1":      "[REPLACE Operation] noSuchPath in source, path provided : //",
		"remove /B/C/D":    "[REMOVE Operation] noSuchPath in source, path provided : //B/C/D",
		"add /B/C/D 1":     "[ADD Operation] parent is not a container in source, path provided : //B/C/D | node : 1",
		"test /A [null]":   "[TEST Operation] value mismatch",
		"test /X null":     "[TEST Operation] noSuchPath in source, path provided : //X",
		"add /X":           "Invalid JSON Patch payload (missing 'value' field)",
		"merge /X":         "unknown / unsupported operation merge",
	} {
		out := New(nil).Update(Update{Live: doc(t, small), Patch: ops(t, patch+"; add /Later 1")})
		first, second := out.Steps[0], out.Steps[1]
		if out.Applies || first.Status != report.StepFailed || first.Error != want || second.Status != report.StepSkipped || second.Changes != nil {
			t.Errorf("%s: got %+v, want %s", patch, out.Steps, want)
		}
	}
}

func TestDeparturesFromTheRFCAreNoted(t *testing.T) {
	for patch, want := range map[string]string{
		"remove /X":      small,
		"remove /A/01":   `{'A':[1],'B':{'C':1},'E':[]}`,
		"REMOVE /B":      `{'A':[1,2],'E':[]}`,
		"remove B":       `{'A':[1,2],'E':[]}`,
		"remove junk/B":  `{'A':[1,2],'E':[]}`,
		`remove /"B"`:    `{'A':[1,2],'E':[]}`,
		"add /B/~01 2":   `{'A':[1,2],'B':{'/':2,'C':1},'E':[]}`,
		"move /B/X /B/C": `{'A':[1,2],'B':{'C':null},'E':[]}`,
	} {
		out := New(nil).Update(Update{Live: doc(t, small), Patch: ops(t, patch)})
		if !jsonv.Equal(out.Patched, doc(t, want)) || out.Steps[0].Note == "" {
			t.Errorf("%s: got %s, %+v", patch, jsonv.Compact(out.Patched), out.Steps)
		}
	}
}

func TestWhatThePatchLibraryMisreadsAlone(t *testing.T) {
	patch := ops(t, "test /B/C 1.0; add /N null; test /N null; add //x 12345678901234567890123; test /A [1,2]; add /B/a~1b '<&>'")
	out := New(nil).Update(Update{Live: doc(t, `{'': {}, 'A': [1, 2], 'B': {'C': 1}}`), Patch: patch})
	const want = `{"":{"x":12345678901234567890123},"A":[1,2],"B":{"C":1,"a/b":"<&>"},"N":null}`
	if got := jsonv.Compact(out.Patched); got != want {
		t.Errorf("got %s, %+v", got, out.Steps)
	}
}

func TestRunawayCopiesStop(t *testing.T) {
	for name, patch := range map[string]string{
		"wide": strings.Repeat("copy /A /A/-; ", 60),
		"deep": strings.Repeat("add /T {}; move /B /T/B; move /T /B; ", 200),
	} {
		out := New(nil).Update(Update{Live: doc(t, small), Patch: ops(t, patch+"remove /E")})
		if got := refusalText(out.Violations); !strings.Contains(got, "ccplay stops here") {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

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
		out := New(nil).Update(Update{Live: doc(t, c.live), Believed: doc(t, c.believed), Wanted: doc(t, c.wanted), Patch: ops(t, c.patch), Diffed: !c.user})
		if got := misses(out.Steps); got != c.want || len(out.Damage) != c.damage {
			t.Errorf("%s:\n got %s, %v\nwant %s", name, got, out.Damage, c.want)
		}
	}
}

func TestSummaries(t *testing.T) {
	out := New(nil).Update(Update{Live: doc(t, tags("a b c d")), Diffed: true, Patch: ops(t,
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
	s := serviceFor(f, ruled)
	f.Fuzz(func(t *testing.T, liveText, wantedText, patchText string, diffed bool) {
		u := Update{Diffed: diffed}
		u.Live, _ = jsonv.Decode(liveText)
		u.Wanted, _ = jsonv.Decode(wantedText)
		u.Patch, _ = ReadPatch(source.New("patch", patchText))
		u.Believed = doc(t, live)
		before := jsonv.Compact(u.Live)
		if out := s.Update(u); out.Applies && !jsonv.Equal(replay(u.Live, out.Steps), out.Patched) {
			t.Error("the steps' changes do not lead to the patched model")
		}
		s.TryOrders(u, nil)
		s.SafePatch(u)
		if jsonv.Compact(u.Live) != before {
			t.Error("the live model was changed")
		}
	})
}
