package jsonpatch

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ccplay/ccplay/core/internal/base/source"
)

func TestReadPatchProblems(t *testing.T) {
	for text, want := range map[string]string{
		`{"op":"add"}`:                    "1: The patch is not an array",
		`[1]`:                             "2: Operation 1 is not an object",
		`[{"op":"remvoe","path":"/A"}]`:   "3: Operation 1 has the unknown name `remvoe`. Did you mean `remove`?",
		`[{"op":"add","path":"/A"}]`:      "2: Operation 1 has no `value`",
		`[{"op":"move","path":"/A"}]`:     "2: Operation 1 has no `from`",
		`[{"op":"remove","path":["/A"]}]`: "17: Operation 1 has no `path` string",
	} {
		_, problem := Read(source.New("patch", text))
		if problem == nil || !strings.HasPrefix(fmt.Sprintf("%d: %s", problem.Range.Column, problem), want) {
			t.Errorf("%s: got %v, want %s", text, problem, want)
		}
	}
	const text = `[{"op":"add","path":"/A","value":null},{"op":"COPY","from":"","path":"/B"}]`
	if patch, problem := Read(source.New("patch", text)); problem != nil || Compact(patch) != text {
		t.Errorf("got %s, %v", Compact(patch), problem)
	}
}
