package service

import (
	"strings"
	"testing"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/dev/shorthand"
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
		out := update(t, New(nil), small, patch+"; add /Later 1")
		if out.Applies() || out.Applied.Failed != 0 || out.Refusal.Message != want {
			t.Errorf("%s: got %+v, want %s", patch, out.Refusal, want)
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
		"add /B/~2 2":    `{'A':[1,2],'B':{'~2':2,'C':1},'E':[]}`,
		"move /B/X /B/C": `{'A':[1,2],'B':{'C':null},'E':[]}`,
	} {
		out := update(t, New(nil), small, patch)
		if !jsonv.Equal(out.Written(), shorthand.Doc(t, want)) || out.Applied.Steps[0].Departure == NoDeparture {
			t.Errorf("%s: got %s, %+v", patch, jsonv.Compact(out.Written()), out.Applied.Steps)
		}
	}
}

func TestWhatThePatchLibraryMisreadsAlone(t *testing.T) {
	out := update(t, New(nil), `{'': {}, 'A': [1, 2], 'B': {'C': 1}}`,
		"test /B/C 1.0; add /N null; test /N null; add //x 12345678901234567890123; test /A [1,2]; add /B/a~1b '<&>'")
	const want = `{"":{"x":12345678901234567890123},"A":[1,2],"B":{"C":1,"a/b":"<&>"},"N":null}`
	if got := jsonv.Compact(out.Written()); got != want {
		t.Errorf("got %s, %+v", got, out.Applied.Steps)
	}
}

func TestRunawayCopiesStop(t *testing.T) {
	for name, patch := range map[string]string{
		"wide": strings.Repeat("copy /A /A/-; ", 60),
		"deep": strings.Repeat("add /T {}; move /B /T/B; move /T /B; ", 200),
	} {
		out := update(t, New(nil), small, patch+"remove /E")
		if got := out.Applied.Limit; !strings.Contains(got, "ccplay's limit") || out.Applied.Failed >= 0 {
			t.Errorf("%s: got %q", name, got)
		}
	}
}
