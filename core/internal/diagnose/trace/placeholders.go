package trace

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/aws/cfn"
	"github.com/ccplay/ccplay/core/internal/aws/service"
	"github.com/ccplay/ccplay/core/internal/base/jsonpatch"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
)

// madeUpValue is a placeholder of the config or of before, in the terms of a request.
type madeUpValue struct {
	config.Placeholder
	// pointer has * for every index.
	pointer jsonv.Path
}

func (t *Trace) placeholders() []madeUpValue {
	if t.madeUp == nil && t.Config != nil {
		t.madeUp = []madeUpValue{}
		for _, decoded := range []*config.Decoded{t.Config, t.Before} {
			if decoded == nil {
				continue
			}
			for _, p := range decoded.Placeholders {
				t.madeUp = append(t.madeUp, madeUpValue{p, t.AWSCC.Pointer(p.Path).Indexes("*")})
			}
		}
	}
	return t.madeUp
}

// HoldsPlaceholder reports whether a text has one of this run's placeholders in it.
func (t *Trace) HoldsPlaceholder(text string) bool {
	return len(t.Config.PlaceholdersIn(text))+len(t.Before.PlaceholdersIn(text)) > 0
}

// isMadeUp reports whether only a placeholder causes a violation. Text shows its placeholders
// wherever it goes, and anything else is known by its position.
func (t *Trace) isMadeUp(v service.Violation, document any) bool {
	value, _ := jsonv.Get(document, v.Path)
	text, _ := value.(string)
	return t.HoldsPlaceholder(text) || t.HoldsPlaceholder(v.Member) || slices.ContainsFunc(t.placeholders(), func(p madeUpValue) bool {
		return (p.Value.Type() != cty.String || t.Schema.At(p.Path).JSON) && cfn.Paths{p.pointer}.Covers(v.Path)
	})
}

// PlaceholdersIn lists the expressions whose made-up values a patch for an identifier would send.
func (t *Trace) PlaceholdersIn(patch []jsonpatch.Operation, identifier string) []string {
	text := jsonpatch.Compact(patch) + identifier
	found := append(t.Config.PlaceholdersIn(text), t.Before.PlaceholdersIn(text)...)
	for _, p := range t.placeholders() {
		if p.Value.Type() != cty.String && slices.ContainsFunc(patch, func(op jsonpatch.Operation) bool {
			path := jsonv.ParsePath(op.Path).Indexes("*")
			return op.Value != nil && (path.HasPrefix(p.pointer) || p.pointer.HasPrefix(path))
		}) {
			found = append(found, p.Exprs...)
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}
