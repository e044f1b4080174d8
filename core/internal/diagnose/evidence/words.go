package evidence

import (
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/prose"
)

// listed is prose.List for what may be empty.
func listed(items []string) string {
	if len(items) == 0 {
		return ""
	}
	return prose.List(items)
}

func names(attributes []string) string {
	quoted := make([]string, len(attributes))
	for i, name := range attributes {
		quoted[i] = prose.Code(name)
	}
	return listed(quoted)
}

func sentence(clause string) string { return strings.ToUpper(clause[:1]) + clause[1:] + "." }

// label is how a sentence names a property: by its own name, unless that is an index.
func label(path jsonv.Path) string {
	if last := len(path) - 1; last >= 0 && path.Indexes("*")[last] != "*" {
		return prose.Code(path[last])
	}
	return prose.Code("#" + path.String())
}

func returnedAs(path jsonv.Path, v any) string {
	return label(path) + " as " + prose.Code(jsonv.Brief(v))
}
