package jsonv

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/ccplay/ccplay/core/internal/base/source"
)

func between(text string, from, to int) string {
	return string(utf16.Decode(utf16.Encode([]rune(text))[from:to]))
}

func TestEqualComparesNumbersByValue(t *testing.T) {
	for pair, want := range map[string]bool{
		`[1, 1.0]`: true, `[100, 1e2]`: true, `[9007199254740993, 9007199254740992]`: false,
		`[1, "1"]`: false, `[{"a": null}, {}]`: false, `[1, [1]]`: false,
	} {
		v, _ := Decode(pair)
		if a, b := v.([]any)[0], v.([]any)[1]; Equal(a, b) != want || (Key(a) == Key(b)) != want {
			t.Errorf("%s: want %t", pair, want)
		}
	}
}

func TestSyntaxErrorsHaveTheirPlace(t *testing.T) {
	for text, want := range map[string]string{"{\"a\": 1,\n}": "}", `{} x`: "x", `[1, 2`: "2"} {
		if _, problem := Parse(source.New("live", text)); problem == nil || between(text, problem.Range.From, problem.Range.To) != want {
			t.Errorf("%q gives %+v", text, problem)
		}
	}
}

func TestOutlineAndMarks(t *testing.T) {
	const text = `{"🙂": "]\"", "a\/b": [{}, {"c": [true]}]}`
	path := ParsePath("/a~1b/1/c")
	if r := NewOutline(source.New("schema", text)).Range(path); between(text, r.From, r.To) != `"c": [true]` {
		t.Errorf("the outline gives %+v", r)
	}
	v, _ := Decode(strings.Replace(text, "🙂", "A🙂", 1))
	marked, marks := Marked(v, func(at Path) string {
		if slices.Equal(at, path) {
			return "key"
		}
		return ""
	})
	if mark := marks[0]; len(marks) != 1 || between(marked, mark.From, mark.To) != `"c": [true]` {
		t.Errorf("got %+v", marks)
	}
	if again, _ := Decode(marked); !Equal(again, v) {
		t.Errorf("%s does not read back", marked)
	}
}

func TestReviseCopiesOnlyWhatChanges(t *testing.T) {
	const text = `{"a":["x",{"b":"y"}],"c":["z"]}`
	original, _ := Decode(text)
	var upper func(string, any) any
	upper = func(_ string, v any) any {
		if v == "y" {
			return "Y"
		}
		return Revise(v, upper)
	}
	revised := Revise(original, upper)
	if got := Compact(revised); got != `{"a":["x",{"b":"Y"}],"c":["z"]}` || Compact(original) != text {
		t.Errorf("got %s, and left %s", got, Compact(original))
	}
	if !isCopy(revised.(map[string]any)["c"], original.(map[string]any)["c"]) || !isCopy(Revise(revised, upper), revised) {
		t.Error("what did not change was copied")
	}
}
