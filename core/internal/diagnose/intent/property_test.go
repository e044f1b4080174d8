package intent

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	evanphx "github.com/evanphx/json-patch/v5"

	"github.com/ccplay/ccplay/core/internal/aws/service"
	"github.com/ccplay/ccplay/core/internal/base/jsonpatch"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/report"
)

// applyWhole is the independent judge: the patch library on the whole document, by RFC 6902.
func applyWhole(model any, patch []jsonpatch.Operation) (any, bool) {
	decoded, err := evanphx.DecodePatch([]byte(jsonpatch.Compact(patch)))
	if err != nil {
		return nil, false
	}
	text, err := decoded.ApplyWithOptions([]byte(jsonv.Compact(model)), &evanphx.ApplyOptions{})
	if err != nil {
		return nil, false
	}
	return jsonv.Decode(string(text))
}

// replay makes the steps' changes as the page does.
func replay(v any, steps []report.Step) any {
	for _, step := range steps {
		for _, change := range step.Changes {
			v = changed(v, change.Path, change)
		}
	}
	return v
}

func changed(v any, path []any, change jsonpatch.Change) any {
	if len(path) == 0 {
		return change.Value
	}
	if name, ok := path[0].(string); ok {
		members := maps.Clone(v.(map[string]any))
		if members[name] = changed(members[name], path[1:], change); len(path) == 1 && change.Kind == "delete" {
			delete(members, name)
		}
		return members
	}
	i, elements := path[0].(int), slices.Clone(v.([]any))
	switch {
	case len(path) == 1 && change.Kind == "insert":
		return slices.Insert(elements, i, change.Value)
	case len(path) == 1 && change.Kind == "delete":
		return slices.Delete(elements, i, i+1)
	}
	elements[i] = changed(elements[i], path[1:], change)
	return elements
}

func randomValue(r *rand.Rand, depth int) any {
	switch kind := r.IntN(4); {
	case depth == 0 || kind == 0:
		return json.Number(strconv.Itoa(r.IntN(4)))
	case kind == 1:
		return randomObject(r, depth)
	}
	elements := make([]any, 1+r.IntN(4))
	for i := range elements {
		elements[i] = randomValue(r, depth-1)
	}
	return elements
}

func randomObject(r *rand.Rand, depth int) map[string]any {
	members := map[string]any{}
	for range 1 + r.IntN(3) {
		members[[]string{"A", "B", "C", "d/e"}[r.IntN(4)]] = randomValue(r, depth-1)
	}
	return members
}

// randomPointer leads to a value in the model or, at times, just beside one.
func randomPointer(r *rand.Rand, model any) string {
	pointers := []string{"/New"}
	jsonv.Walk(model, func(path jsonv.Path, v any) bool {
		if elements, ok := v.([]any); ok && r.IntN(3) == 0 {
			pointers = append(pointers, fmt.Sprint(path, "/", len(elements)+r.IntN(2)))
		}
		if len(path) > 0 {
			pointers = append(pointers, path.String())
		}
		return true
	})
	return pointers[r.IntN(len(pointers))]
}

func TestStepperAgreesWithTheWholePatch(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	applied := 0
	for range 1500 {
		live := randomObject(r, 3)
		var patch []jsonpatch.Operation
		var want any = live
		for ok := true; ok && len(patch) < 4; {
			from := randomPointer(r, want)
			op := jsonpatch.Operation{Op: names[r.IntN(len(names))], From: &from, Path: randomPointer(r, want), Value: []byte(jsonv.Compact(randomValue(r, 2)))}
			if v, found := jsonv.Get(want, jsonv.ParsePath(op.Path)); found && op.Op == jsonpatch.Test && r.IntN(4) > 0 {
				op.Value = []byte(jsonv.Compact(v))
			}
			patch = append(patch, op)
			want, ok = applyWhole(live, patch)
		}
		out := step(service.New(nil), update{Live: live, Patch: patch, Diffed: r.IntN(2) == 0})
		if out.Steps[len(patch)-1].Note != "" {
			continue
		}
		if !jsonv.Equal(out.Patched, want) || out.Applies && !jsonv.Equal(replay(live, out.Steps), want) {
			t.Fatalf("%s on %s:\n got %s\nwant %s", jsonpatch.Compact(patch), jsonv.Compact(live), jsonv.Compact(out.Patched), jsonv.Compact(want))
		}
		if out.Applies {
			applied++
		}
	}
	if applied < 100 {
		t.Errorf("only %d patches applied", applied)
	}
}

// rearranged copies v, passing each array through arrange.
func rearranged(v any, arrange func([]any)) any {
	switch v := v.(type) {
	case map[string]any:
		members := map[string]any{}
		for _, name := range jsonv.Keys(v) {
			members[name] = rearranged(v[name], arrange)
		}
		return members
	case []any:
		elements := make([]any, len(v))
		for i := range v {
			elements[i] = rearranged(v[i], arrange)
		}
		arrange(elements)
		return elements
	}
	return v
}

func TestSafePatchReachesThePlanFromAnyOrder(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	shuffle := func(a []any) { r.Shuffle(len(a), func(i, j int) { a[i], a[j] = a[j], a[i] }) }
	sorted := func(v any) string {
		return jsonv.Compact(rearranged(v, func(a []any) {
			slices.SortFunc(a, func(x, y any) int { return strings.Compare(jsonv.Compact(x), jsonv.Compact(y)) })
		}))
	}
	for range 500 {
		believed := randomObject(r, 4)
		var wanted any = believed
		for range 3 {
			edit := jsonpatch.Operation{Op: names[r.IntN(3)], Path: randomPointer(r, wanted), Value: []byte(jsonv.Compact(randomValue(r, 2)))}
			if edited, ok := applyWhole(wanted, []jsonpatch.Operation{edit}); ok {
				wanted = edited
			}
		}
		withArn := func(v any) any { return changed(v, []any{"Arn"}, jsonpatch.Change{Value: "only live"}) }
		live := withArn(rearranged(believed, shuffle))
		patch, why := update{Live: live, Believed: believed, Wanted: wanted, Diffed: true}.of(service.New(nil)).SafePatch(nil)
		for range 4 {
			if got, _ := applyWhole(rearranged(live, shuffle), patch); sorted(got) != sorted(withArn(wanted)) {
				t.Fatalf("live %s\nbelieved %s\nwanted %s\npatch %s %s", jsonv.Compact(live), jsonv.Compact(believed), jsonv.Compact(wanted), jsonpatch.Compact(patch), why)
			}
		}
	}
}
