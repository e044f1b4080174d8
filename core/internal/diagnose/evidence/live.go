package evidence

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/aws/cfn"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/diagnose/finding"
	"github.com/ccplay/ccplay/core/internal/diagnose/symptom"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform/plan"
)

// reader makes up what a read of the resource returns, before the write or after it.
type reader struct {
	node
	maker
	run Run
	// input is the field that takes the model, and model what the run had there.
	input string
	model map[string]any
	moves []move
}

// lives returns what AWS may have held before the write.
func lives(n node, run Run) []move {
	r := &reader{node: n, run: run, maker: newMaker(run), input: "live", model: run.Remote.Live}
	r.identity()
	r.times()
	r.repeats()
	if run.Intent != nil {
		r.invalid()
		r.filledIn()
		r.orders()
		r.sizes()
	}
	r.unseen()
	return r.moves
}

// results returns what AWS may have returned after the write.
func results(n node, run Run) []move {
	r := &reader{node: n, run: run, maker: newMaker(run), input: "result", model: run.AWSCC.Model}
	if run.State.IsNull() {
		r.times()
	}
	r.otherElements()
	return r.moves
}

func (r *reader) add(model map[string]any, cost int, clause, tried string) {
	if !jsonv.Equal(model, r.model) {
		r.moves = append(r.moves, move{
			step: stepLive, set: map[string]string{r.input: jsonv.Pretty(model)}, cost: cost, gist: clause, tried: tried,
			guesses: []scenario.Guess{{Input: r.input, Text: sentence(clause), Confirm: getResource(r.node, r.run, r.run.State)}},
		})
	}
}

func (r *reader) identity() {
	model, clauses := r.model, []string(nil)
	for _, c := range claims(r.run, symptom.Identity) {
		if path := r.run.AWSCC.Pointer(cty.GetAttrPath(c.Name)); len(path) > 0 {
			model = r.with(model, path, c.Now)
			clauses = append(clauses, returnedAs(path, c.Now))
		}
	}
	r.add(model, known, "AWS returns "+listed(clauses), "another form of the identifier in AWS")
}

// times tries each time, since the error does not name the attribute. The likeliest is one that is
// configured with the day that the error shows. One that every resource has is the least likely to be empty.
func (r *reader) times() {
	const day = len("2006-01-02")
	for _, c := range claims(r.run, symptom.Time) {
		for _, a := range finding.Times(r.run.Trace) {
			path, cost := jsonv.Path{a.Property}, known
			text, _ := r.model[a.Property].(string)
			switch isStem := func(stem string) bool { return strings.Contains(a.Name, stem) }; {
			case r.input == "result" && !r.run.Config.Value.GetAttr(a.Name).IsNull():
				continue // The apply keeps a planned value, and only a refresh reads it.
			case len(c.Now) >= day && strings.HasPrefix(text, c.Now[:day]):
				cost = likely
			case c.Now == "" && slices.ContainsFunc([]string{"creat", "updat", "modif"}, isStem):
				cost = unlikely
			}
			r.add(r.with(r.model, path, c.Now), cost, "AWS returns "+returnedAs(path, c.Now), "an unreadable time in AWS")
		}
	}
}

func (r *reader) repeats() {
	if !strings.Contains(r.run.Evidence.Error.Text, plan.DuplicateSummary) {
		return
	}
	for _, a := range r.run.Schema.Attributes {
		list, _ := r.model[a.Property].([]any)
		// The error prints the element, so its strings tell which one it is.
		if i := slices.IndexFunc(list, func(element any) bool { return isQuotedIn(r.run.Evidence.Error.Text, element) }); i >= 0 && a.Type.IsSetType() {
			path := jsonv.Path{a.Property}
			r.add(r.with(r.model, path, append(slices.Clip(list), list[i])), known, "AWS returns an element of "+label(path)+" twice", "a repeated element in AWS")
		}
	}
}

func isQuotedIn(text string, v any) bool {
	quoted := true
	jsonv.Walk(v, func(_ jsonv.Path, v any) bool {
		if s, ok := v.(string); ok {
			quoted = quoted && strings.Contains(text, strconv.Quote(s))
		}
		return quoted
	})
	return quoted
}

// filledIn gives the properties that the error calls unchangeable a value, which replacing their parent loses.
func (r *reader) filledIn() {
	model, filled := r.model, []string(nil)
	for _, c := range claims(r.run, symptom.CreateOnly, symptom.ReadOnly) {
		found := false
		jsonv.Walk(r.model, func(at jsonv.Path, _ any) bool {
			if len(at) == len(c.Path)-1 && (cfn.Paths{c.Path[:len(at)]}).Covers(at) && !r.run.Remote.Schema.WriteOnly.Covers(c.Path) {
				path := at.Child(c.Path[len(at)])
				if _, has := jsonv.Get(model, path); !has {
					model = r.with(model, path, r.sample(path))
					found = true
				}
			}
			return len(at) < len(c.Path)
		})
		if found {
			filled = append(filled, label(c.Path))
		}
	}
	r.add(model, known, "AWS fills in "+listed(filled), "a value that the service fills in")
}

// orders moves the element that each operation means, in the arrays that the patch indexes into.
func (r *reader) orders() {
	seen := map[string]bool{}
	for _, path := range r.targets() {
		for end := 1; end < len(path); end++ {
			held, _ := jsonv.Get(r.model, path[:end])
			list, _ := held.([]any)
			i, err := strconv.Atoi(path[end])
			if key := path[:end+1].String(); err != nil || i < 0 || i >= len(list) || seen[key] || len(seen) == mostOfAKind/2 {
				continue
			}
			seen[path[:end+1].String()] = true
			for _, j := range unlikeElements(list, i) {
				other := slices.Clone(list)
				other[i], other[j] = other[j], other[i]
				r.add(r.with(r.model, path[:end], other), known, "AWS holds "+label(path[:end])+" in another order", "other orders of "+label(path[:end])+" in AWS")
			}
		}
	}
}

// targets lists the paths of the patch, those that the error names first.
func (r *reader) targets() (paths []jsonv.Path) {
	for _, c := range claims(r.run, symptom.NoPath, symptom.Invalid) {
		paths = append(paths, c.Path)
	}
	if len(claims(r.run, symptom.NoPath)) == 0 {
		for _, op := range r.run.Patch() {
			paths = append(paths, jsonv.ParsePath(op.Path))
		}
	}
	return paths
}

// unlikeElements lists the positions of a few elements, each of another shape than those before it.
func unlikeElements(list []any, i int) (positions []int) {
	shapes := map[string]bool{}
	for j, element := range list {
		shape := jsonv.Compact(jsonv.MapLeaves(element, func(any) any { return nil }))
		if j != i && !shapes[shape] && len(positions) < mostOfAKind {
			shapes[shape], positions = true, append(positions, j)
		}
	}
	return positions
}

// sizes gives a list that the patch removes from as many elements as the error's index calls for.
func (r *reader) sizes() {
	for _, c := range claims(r.run, symptom.PastEnd) {
		var arrays []string
		for _, op := range r.run.Patch() {
			path := jsonv.ParsePath(op.Path)
			path = path[:max(0, len(path)-1)]
			held, _ := jsonv.Get(r.model, path)
			list, isList := held.([]any)
			if !isList || slices.Contains(arrays, path.String()) || len(arrays) == 2 || c.Count > mostGrowth {
				continue
			}
			arrays = append(arrays, path.String())
			for size := len(list) + 1; size <= 2*(c.Count+1) && size <= len(list)+mostOfAKind/2; size++ {
				clause := fmt.Sprintf("AWS holds %s of %s that the config never had", prose.Count(size-len(list), "element"), label(path))
				r.add(r.with(r.model, path, r.grown(path, list, size)), unlikely, clause, "further elements of "+label(path)+" in AWS")
			}
		}
	}
}

// unseen gives AWS's values to the create-only properties whose lack makes this run a replacement,
// where the error proves an update.
func (r *reader) unseen() {
	if !r.run.Creates() || r.took(stepHidden) {
		return
	}
	model, filled := r.model, []string(nil)
	for _, path := range r.run.Change.Replace {
		if pointer := r.run.AWSCC.Pointer(path); !values.At(r.run.Change.InPlace, path).IsKnown() {
			model = r.with(model, pointer, r.sample(pointer))
			filled = append(filled, label(pointer))
		}
	}
	before := len(r.moves)
	if r.add(model, free, "AWS fills in "+listed(filled)+", here with a made-up value", ""); len(r.moves) > before {
		r.moves[before].step, r.moves[before].gist = stepHidden, ""
	}
}
