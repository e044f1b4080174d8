package eval

import (
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/fault"
	"github.com/ccplay/ccplay/core/internal/base/values"
)

const (
	// maxSteps is the budget. A step is about the work of evaluating one syntax node.
	maxSteps     = 1_000_000
	bytesPerStep = 16
	// stringBytes is what a string costs beside its text.
	stringBytes = 4
	errorSteps  = 10
	// maxDepth and maxNesting keep recursion far from the end of a browser's stack.
	maxDepth   = 700
	maxNesting = 100
	maxLength  = 2 << 20
	// maxExponent, in bits, and maxDigits bound numbers: printing and parsing are quadratic in them.
	maxExponent = 1024
	maxDigits   = 400
	// setFactor is what being inside a set multiplies a value's cost by, as cty sorts and hashes
	// members on every visit.
	setFactor = 4
)

// Limit says that input was refused as too costly, and where.
type Limit struct {
	Message, Suggestion string
	Range               hcl.Range
}

// Guard runs work and returns the Limit that ended it, or nil.
func Guard(work func()) *Limit {
	limit, _ := fault.Stop[*Limit](work)
	return limit
}

// Refuse ends the enclosing Guard. Unlike an error, it cannot be caught by try or can.
func Refuse(at hcl.Range, message, suggestion string) { panic(&Limit{message, suggestion, at}) }

// Spend charges the budget.
func (e *Evaluator) Spend(steps int, at hcl.Range) {
	if steps > e.budget-e.spent {
		Refuse(at, "Evaluating this configuration takes more than the limit of 1,000,000 steps.", "Use smaller collections, or write out the value that matters.")
	}
	e.spent += steps
}

// Spent is how much of the budget is gone.
func (e *Evaluator) Spent() int { return e.spent }

// Left is how much of it remains.
func (e *Evaluator) Left() int { return e.budget - e.spent }

// Allow adds to the budget.
func (e *Evaluator) Allow(steps int) { e.budget += steps }

func checkLength(bytes int, at hcl.Range) {
	if bytes > maxLength {
		Refuse(at, "This makes a string longer than the limit of 2 MiB.", "Use a shorter value.")
	}
}

func checkNumber(v cty.Value, at hcl.Range) {
	if f := v.AsBigFloat(); f.IsInf() {
		Refuse(at, "This number is infinite, so it cannot be sent.", "Look for a division by zero or too large a power.")
	} else if exponent := f.MantExp(nil); exponent > maxExponent || exponent < -maxExponent {
		refuseNumber(at)
	}
}

func refuseNumber(at hcl.Range) {
	Refuse(at, fmt.Sprintf("This number is outside the limits: 1e-308 to 1e308 in size, and %d digits.", maxDigits), "Use a smaller number, or keep it a string.")
}

// CheckNumeric refuses a string that is about to become a number outside the limits. Anything else
// passes.
func CheckNumeric(v cty.Value, at hcl.Range) {
	if !isString(v) {
		return
	}
	text := v.AsString()
	if len(text) > maxDigits {
		if strings.Trim(text[:maxDigits], "+-.0123456789eEpP") == "" {
			refuseNumber(at)
		}
	} else if strings.ContainsAny(text, "eEpPiI") || len(text) > 300 {
		if n, err := cty.ParseNumberVal(text); err == nil {
			checkNumber(n, at)
		}
	}
}

// Weight describes a value that is within the limits.
type Weight struct {
	// Placeholder is true when a placeholder is anywhere in the value.
	Placeholder bool
	unknown     bool
	// steps is the cost of one pass over the value. pairs is that of comparing each part of a tuple or
	// object with every other, as cty does to unify their types.
	steps, pairs int
	// bytes counts text that does not make up a step yet.
	bytes int
}

// Weigh charges for one pass over v, and refuses a value that is outside the limits. Whatever is
// given to a library is weighed first, since a value that shares its parts can be far larger than
// the work that made it.
func (e *Evaluator) Weigh(v cty.Value, at hcl.Range) Weight {
	var w Weight
	before := e.spent
	e.weigh(v, &w, 1, 0, at)
	w.steps = e.spent - before
	return w
}

func (e *Evaluator) weigh(v cty.Value, w *Weight, factor, depth int, at hcl.Range) {
	if depth > maxNesting {
		refuseNesting(at)
	}
	if !isString(v) {
		e.Spend(factor, at)
	}
	switch t := v.Type(); {
	case !values.Present(v):
		w.unknown = w.unknown || !v.IsKnown()
		e.weighType(t, at)
	case t == cty.String:
		e.weighText(v.AsString(), w, factor, at)
	case t == cty.Number:
		checkNumber(v, at)
		e.Spend(factor*numberSteps(v), at)
	case t == cty.Bool:
	case v.LengthInt() == 0:
		e.weighType(t, at)
	default:
		if t.IsSetType() {
			factor *= setFactor
		}
		named, before := isMapping(v), e.spent
		for key, element := range v.Elements() {
			if named {
				e.weighText(key.AsString(), w, factor, at)
				e.openKeys = e.openKeys || isWhole(key)
			}
			e.weigh(element, w, factor, depth+1, at)
		}
		if !t.IsSetType() && !t.IsListType() {
			w.pairs += v.LengthInt() * (e.spent - before)
		}
	}
}

// spendOnKeys charges for going through a map's or object's keys.
func (e *Evaluator) spendOnKeys(mapping cty.Value, at hcl.Range) {
	for key := range mapping.Elements() {
		e.Spend(1+len(key.AsString())/bytesPerStep, at)
	}
}

// numberSteps is the cost of printing a number.
func numberSteps(v cty.Value) int {
	if f := v.AsBigFloat(); f.IsInt() && f.MantExp(nil) < 64 {
		return 4
	}
	return 100
}

func refuseNesting(at hcl.Range) {
	Refuse(at, fmt.Sprintf("This value nests more than %d levels deep.", maxNesting), "Flatten it.")
}

func (e *Evaluator) weighText(text string, w *Weight, factor int, at hcl.Range) {
	checkLength(len(text), at)
	w.bytes += factor * (len(text) + stringBytes)
	e.Spend(w.bytes/bytesPerStep, at)
	w.bytes %= bytesPerStep
	w.Placeholder = w.Placeholder || Holds(text)
}

// weighType charges for the type of a null or empty value, which may be as large as any value.
func (e *Evaluator) weighType(t cty.Type, at hcl.Range) {
	switch {
	case t.IsCollectionType():
		e.Spend(1, at)
		e.weighType(t.ElementType(), at)
	case t.IsObjectType():
		e.Spend(len(t.AttributeTypes()), at)
		for _, member := range t.AttributeTypes() {
			e.weighType(member, at)
		}
	case t.IsTupleType():
		e.Spend(t.Length(), at)
		for _, element := range t.TupleElementTypes() {
			e.weighType(element, at)
		}
	}
}

// spendOnUnifying charges for cty's unification of the types in a weighed value.
func (e *Evaluator) spendOnUnifying(w Weight, at hcl.Range) { e.Spend(w.pairs/64, at) }

// SpendOnEach charges for applying the source text at `at` to every part of v.
func (e *Evaluator) SpendOnEach(v cty.Value, at hcl.Range) {
	w := e.Weigh(v, at)
	e.Spend(w.steps*(at.End.Byte-at.Start.Byte)/(16*bytesPerStep), at)
}
