package intent

import (
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/aws/model"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/report"
)

// describe returns nil for an index that is out of bounds.
func (use *indexUse) describe(e element) *report.Element {
	if e.node == nil {
		return nil
	}
	a := use.array
	if a.naming == nil {
		a.naming = new(namingMember(a.Initial.([]any)))
	}
	return &report.Element{Array: use.path.String(), Index: e.index, Label: label(e.value, *a.naming)}
}

// namingMember returns the scalar member that best tells an array's elements apart, or "".
func namingMember(elements []any) string {
	if len(elements) == 0 {
		return ""
	}
	candidates := model.Names(elements[0])
	slices.SortStableFunc(candidates, func(a, b string) int { return namingRank(a) - namingRank(b) })
	for _, name := range candidates {
		seen := map[string]bool{}
		for _, element := range elements {
			switch v := model.Member(element, name).(type) {
			case model.Absent, []any, map[string]any:
			default:
				seen[jsonv.Compact(v)] = true
			}
		}
		if len(seen) == len(elements) {
			return name
		}
	}
	return ""
}

// namingRank is below plainName for a member whose value can stand alone as a label.
func namingRank(name string) int {
	endings := []string{"key", "name", "id", "arn", "type"}
	name = strings.ToLower(name)
	if rank := slices.Index(endings[:plainName], name); rank >= 0 {
		return rank
	}
	if rank := slices.IndexFunc(endings, func(ending string) bool { return strings.HasSuffix(name, ending) }); rank >= 0 {
		return plainName + rank
	}
	return plainName + len(endings)
}

const plainName = 3

func label(v any, name string) string {
	prefix := ""
	if named := model.Member(v, name); !model.IsAbsent(named) {
		if v = named; namingRank(name) >= plainName {
			prefix = name + "="
		}
	}
	text := jsonv.Brief(v)
	if s, ok := v.(string); ok && s != "" {
		text = strings.TrimSuffix(text[1:], `"`)
	}
	return prefix + text
}
