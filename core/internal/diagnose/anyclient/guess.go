package anyclient

import (
	"slices"
	"strconv"

	"github.com/ccplay/ccplay/core/internal/aws/service"
	"github.com/ccplay/ccplay/core/internal/base/jsonpatch"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/diagnose/evidence"
	"github.com/ccplay/ccplay/core/internal/diagnose/symptom"
)

const (
	plainLive = "The live model is the smallest that the schema allows and the patch fits. AWS returns no write-only value."
	restOfIt  = " The rest of the live model is made up."
)

func code(path jsonv.Path) string { return prose.Code(path.String()) }

func (g *guesser) of(kind symptom.Kind) []symptom.Claim {
	return symptom.Error{Claims: g.claims}.Of(kind)
}

// broken returns a model that breaks each rule that the error names, and in what words. For a live
// model, a write-only value is missing by itself.
func (g *guesser) broken(model map[string]any, isLive bool) (_ map[string]any, words string) {
	var clauses []string
	for _, c := range g.of(symptom.Invalid) {
		if model = g.reaching(model, c.Path); isLive {
			model = g.Readable(model)
		}
		if (symptom.Error{Claims: []symptom.Claim{c}}).IsGivenBy(nil, service.Refuse(g.Validate(model))) && isLive {
			continue
		}
		if other, how := evidence.Break(g.Service, model, c); other != nil {
			model, clauses = other, append(clauses, how)
		}
	}
	if clauses == nil {
		return model, ""
	}
	return model, prose.List(clauses)
}

func (g *guesser) creates() []exchange {
	desired, words := g.broken(g.least(), false)
	if words == "" {
		return nil
	}
	return []exchange{{desired: desired, aboutRequest: "The request gives " + words + "."}}
}

// updates lists the guesses, the likeliest first.
func (g *guesser) updates() []exchange {
	if g.patch != nil {
		return g.livesFor(g.patch)
	}
	if len(g.claims) == 0 {
		return g.conditional()
	}
	var all []exchange
	switch c := g.claims[0]; c.Kind {
	case symptom.PastEnd:
		all = g.overrun(c.Count)
	case symptom.CreateOnly, symptom.ReadOnly, symptom.WriteOnly:
		all = append(all, g.forbidden(c.Kind))
	case symptom.NoPath:
		patch := []jsonpatch.Operation{jsonpatch.With(c.Op, c.Path.String(), g.other(nil, c.Path))}
		if c.Op == jsonpatch.Remove {
			patch[0].Value = nil
		}
		all = withPatch(g.livesFor(patch), patch, "The patch has the operation that the error names, and no other.")
	default:
		if path := g.free(func(jsonv.Path) bool { return true }); path != nil {
			patch := []jsonpatch.Operation{jsonpatch.With(jsonpatch.Add, path.String(), g.other(g.live, path))}
			about := "The patch changes some other property, here " + code(path) + "."
			if _, words := g.broken(g.base(), true); words != "" {
				about += " One that sends the invalid value itself would give the same error."
			}
			all = withPatch(g.livesFor(patch), patch, about)
		}
		if sent, ok := g.sendsInvalid(); ok && g.isUsualOfReads(c) {
			all = append(all, sent)
		} else if ok {
			all = slices.Insert(all, 0, sent)
		}
	}
	return all
}

// conditional guesses a patch that changes what a handler may refuse to change.
func (g *guesser) conditional() (all []exchange) {
	var names []string
	for _, path := range g.Schema.ConditionalCreateOnly {
		names = append(names, code(path))
	}
	for _, path := range g.Schema.ConditionalCreateOnly {
		path = concrete(path)
		live, about := g.Readable(g.reaching(g.base(), path)), "The patch changes "+code(path)+"."
		if len(names) > 1 {
			about += " The error does not say which property it is about, and the schema allows it for " + prose.List(names) + "."
		}
		patch := []jsonpatch.Operation{jsonpatch.With(jsonpatch.Add, path.String(), g.other(live, path))}
		all = append(all, exchange{live: live, patch: patch, aboutLive: plainLive, aboutRequest: about})
	}
	return all
}

// overrun guesses the shortest patch whose second remove meets this last index.
func (g *guesser) overrun(last int) []exchange {
	path := g.free(func(path jsonv.Path) bool { return isArray(g.maker.At(path, 0)) })
	if path == nil || last < 0 {
		return nil
	}
	var patch []jsonpatch.Operation
	for _, index := range []int{last, last + 1} {
		patch = append(patch, jsonpatch.Operation{Op: jsonpatch.Remove, Path: path.Child(strconv.Itoa(index)).String()})
	}
	return withPatch(g.livesFor(patch), patch, "The patch removes two elements of a list, the lower first. The error does not name the list; here it is "+code(path)+".")
}

// isUsualOfReads reports whether a read is known to break a rule in this way: by an empty value, by one
// that is missing or too many, or in what no client can set.
func (g *guesser) isUsualOfReads(c symptom.Claim) bool {
	switch c.Keyword {
	case "minItems", "minLength", "minProperties":
		return c.Count == 0
	case "required", "additionalProperties", "oneOf", "pattern":
		return true
	}
	return g.Schema.ReadOnly.Covers(c.Path)
}

func withPatch(all []exchange, patch []jsonpatch.Operation, about string) []exchange {
	for i := range all {
		all[i].patch, all[i].aboutRequest = patch, about
	}
	return all
}

// base is the live model that guesses start from.
func (g *guesser) base() map[string]any {
	if g.live != nil {
		return g.live
	}
	return g.Readable(g.least())
}

// sendsInvalid guesses a patch that puts in the values which the error objects to.
func (g *guesser) sendsInvalid() (exchange, bool) {
	x := exchange{live: g.base(), aboutLive: plainLive}
	wanted, words := g.broken(x.live, false)
	for _, name := range jsonv.Keys(wanted) {
		if !jsonv.Equal(wanted[name], x.live[name]) {
			x.patch = append(x.patch, jsonpatch.With(jsonpatch.Add, jsonv.Path{name}.String(), wanted[name]))
		}
	}
	x.aboutRequest = "The patch gives " + words + ". A live model that has this already would give the same error."
	return x, words != "" && x.patch != nil
}

// forbidden guesses a patch that touches each property which the error lists.
func (g *guesser) forbidden(kind symptom.Kind) exchange {
	x := exchange{live: g.base(), aboutLive: plainLive}
	var clauses []string
	whole := x.live
	for _, c := range g.of(kind) {
		whole = g.reaching(whole, concrete(c.Path))
	}
	for _, c := range g.of(kind) {
		path := concrete(c.Path)
		if outer, ok := g.Schema.WriteOnly.Find(path); ok {
			path = path[:len(outer)] // It can be sent only as a whole.
		}
		if g.live == nil {
			x.live = g.Readable(whole)
		}
		value, _ := jsonv.Get(whole, path)
		op, clause := jsonpatch.With(jsonpatch.Replace, path.String(), g.other(whole, path)), "changes "+code(path)
		switch held, _ := jsonv.Get(x.live, path); {
		case len(path) == 0, kind == symptom.WriteOnly:
		case !jsonv.Equal(held, value):
			op.Op, op.Value, clause = jsonpatch.Add, []byte(jsonv.Compact(value)), "sends "+code(path)+" again"
		case len(path) > 1 && (kind == symptom.ReadOnly || g.replacesWhole && !g.Schema.CreateOnly.Covers(path[:1]) && !g.isRequired(whole, path)):
			parent, _ := jsonv.Get(without(whole, path), path[:1])
			op, clause = jsonpatch.With(jsonpatch.Replace, path[:1].String(), parent), "replaces "+code(path[:1])+" whole, without "+code(path)
		}
		if !slices.Contains(clauses, clause) {
			x.patch, clauses = append(x.patch, op), append(clauses, clause)
		}
	}
	x.aboutRequest = "The patch " + prose.List(clauses) + ". Its other operations, and its values, are not in the error."
	return x
}

// isRequired reports whether the schema refuses a model for the lack of a value.
func (g *guesser) isRequired(model map[string]any, path jsonv.Path) bool {
	return len(g.Validate(without(model, path))) > len(g.Validate(model))
}

// livesFor guesses the live models on which a patch gives the error.
func (g *guesser) livesFor(patch []jsonpatch.Operation) []exchange {
	if g.live != nil {
		return []exchange{{}}
	}
	fitting, arrays := g.fitting(patch)
	all := []exchange{{live: fitting, aboutLive: plainLive}}
	add := func(live any, about string) {
		members, _ := live.(map[string]any)
		all = append(all, exchange{live: members, aboutLive: about + restOfIt})
	}
	if live, words := g.broken(fitting, true); words != "" {
		add(live, "AWS returns "+words+".")
	} else {
		all = append(all, exchange{live: live, aboutLive: plainLive})
	}
	for _, c := range g.of(symptom.NoPath) {
		for n := len(c.Path); n > 0; n-- {
			about := "AWS returns no " + code(c.Path[:n]) + "."
			if !slices.Equal(c.Path[:n].Indexes("*"), c.Path[:n]) {
				about += " It may hold the list in another order, with the element that was meant at another index."
			}
			add(without(fitting, c.Path[:n]), about)
		}
	}
	for _, c := range g.of(symptom.PastEnd) {
		for _, path := range arrays {
			// The longest is the likeliest: the patch's author saw every index that it names.
			for size := min(c.Count+len(patch)+1, mostElements); size >= max(0, c.Count-len(patch)); size-- {
				add(g.sized(fitting, path, size), "AWS holds "+prose.Count(size, "element")+" in "+code(path)+".")
			}
		}
	}
	return all
}

// fitting makes up a live model that has each place which a patch names, and lists the arrays among them.
func (g *guesser) fitting(patch []jsonpatch.Operation) (live map[string]any, arrays []jsonv.Path) {
	live = g.least()
	for _, op := range patch[:min(len(patch), mostElements)] {
		path := jsonv.ParsePath(op.Path)
		if op.From != nil {
			live = g.reaching(live, jsonv.ParsePath(*op.From))
		}
		for n, segment := range path {
			isKnown := func(other jsonv.Path) bool { return slices.Equal(other, path[:n]) }
			if _, err := strconv.Atoi(segment); err == nil && !slices.ContainsFunc(arrays, isKnown) {
				arrays = append(arrays, path[:n])
			}
		}
		if last := len(path) - 1; last >= 0 && op.Op != jsonpatch.Replace && op.Op != jsonpatch.Remove && op.Op != jsonpatch.Test {
			index, _ := strconv.Atoi(path[last])
			if path = path[:last]; index > 0 {
				path = path.Child(strconv.Itoa(index - 1))
			}
		}
		live = g.reaching(live, path)
	}
	return g.Readable(live), arrays
}
