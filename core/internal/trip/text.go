package trip

import (
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/report"
)

// PatchText writes a patch as JSON, with an operation on each line.
func PatchText(patch []report.Operation) string {
	if len(patch) == 0 {
		return "[]"
	}
	lines := make([]string, len(patch))
	for i, op := range patch {
		lines[i] = "  " + OperationText(op)
	}
	return "[\n" + strings.Join(lines, ",\n") + "\n]"
}

// OperationText writes an operation as JSON. Equal operations give equal text.
func OperationText(op report.Operation) string {
	text := `{ "op": ` + jsonv.Compact(op.Op)
	if op.From != nil {
		text += `, "from": ` + jsonv.Compact(*op.From)
	}
	text += `, "path": ` + jsonv.Compact(op.Path)
	if value, ok := jsonv.Decode(string(op.Value)); ok {
		text += `, "value": ` + jsonv.Key(value)
	}
	return text + " }"
}
