package view

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/ccplay/ccplay/core/internal/aws/service"
	"github.com/ccplay/ccplay/core/internal/base/jsonpatch"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/diagnose/intent"
	"github.com/ccplay/ccplay/core/internal/report"
)

// drawSteps adds what the stepper needs, for the safe patch too if withSafe.
func (v *viewer) drawSteps(r *report.Report, withSafe bool) {
	if live := v.Remote.Live; live != nil && !v.Creates() {
		v.Live, v.Reorderable = exactText([]byte(jsonv.Compact(live))), reorderable(nil, nil, live)
		slices.Sort(v.Reorderable)
	}
	if withSafe && len(r.SafePatch) > 0 {
		safe := v.Intent.Exchange
		safe.Patch, safe.Diffed = service.NewPatch(r.SafePatch), false
		v.SafeSteps, _ = intent.Of(v.Remote.Service, safe).Steps()
	}
	for _, steps := range [][]report.Step{r.Steps, v.SafeSteps} {
		for i := range steps {
			steps[i].Link = v.ofStep(steps[i].Operation)
		}
	}
}

// reorderable adds the pointers of the arrays in v that have more than one element.
func reorderable(pointers []string, at jsonv.Path, v any) []string {
	switch v := v.(type) {
	case map[string]any:
		for name, member := range v {
			pointers = reorderable(pointers, append(at, name), member)
		}
	case []any:
		if len(v) > 1 {
			pointers = append(pointers, at.String())
		}
		for i, element := range v {
			pointers = reorderable(pointers, append(at, strconv.Itoa(i)), element)
		}
	}
	return pointers
}

// ForStepper returns steps with only what the stepper replays. It never goes back, so it needs no old
// values, and it takes the value of an add or a replace from the operation.
func ForStepper(steps []report.Step) []report.Step {
	steps = slices.Clone(steps)
	for i := range steps {
		step := &steps[i]
		step.Operation.Value, step.Changes = exactText(step.Operation.Value), slices.Clone(step.Changes)
		for j := range step.Changes {
			change := &step.Changes[j]
			if change.Old = nil; step.Operation.Op == jsonpatch.Add || step.Operation.Op == jsonpatch.Replace {
				change.Value = nil
			}
			change.Value = exact(change.Value)
		}
	}
	return steps
}

// safeDigits is how many digits any of JavaScript's numbers keeps.
const safeDigits = 15

// exact wraps each number that JavaScript might round. See report.ExactNumber.
func exact(v any) any {
	return jsonv.MapLeaves(v, func(leaf any) any {
		if n, ok := leaf.(json.Number); ok && (len(n) > safeDigits || strings.ContainsAny(string(n), "eE")) {
			return map[string]any{report.ExactNumber: string(n)}
		}
		return leaf
	})
}

// exactText is exact for JSON text, which it reads only if it may hold such a number.
func exactText(text json.RawMessage) json.RawMessage {
	digits, inString := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '"':
			inString = !inString
		case inString:
		case digits >= safeDigits || digits > 0 && (c == 'e' || c == 'E'):
			v, _ := jsonv.Decode(string(text))
			return json.RawMessage(jsonv.Compact(exact(v)))
		case '0' <= c && c <= '9' || c == '.':
			digits++
		default:
			digits = 0
		}
	}
	return text
}
