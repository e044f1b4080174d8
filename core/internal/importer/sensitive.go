package importer

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
)

// markedPaths lists the paths at which a document such as after_sensitive is true.
func markedPaths(path string, marks any) (paths []string) {
	switch marks := marks.(type) {
	case bool:
		if marks && path != "" {
			return []string{path}
		}
	case []any:
		for i, mark := range marks {
			paths = append(paths, markedPaths(extend(path, json.Number(strconv.Itoa(i))), mark)...)
		}
	case map[string]any:
		for name, mark := range marks {
			paths = append(paths, markedPaths(extend(path, name), mark)...)
		}
	}
	return paths
}

// listedPaths reads a state file's sensitive_attributes.
func listedPaths(listed []any) (paths []string) {
	for _, steps := range listed {
		path := ""
		for _, step := range list(steps) {
			key := get(step, "value")
			if str(step, "type") == "index" {
				key = get(key, "value")
			}
			if longer := extend(path, key); longer != "" {
				path = longer
			} else {
				break // The key is a set's element, so the whole set is marked.
			}
		}
		if path != "" {
			paths = append(paths, path)
		}
	}
	return paths
}

// extend adds a name or an index to a path. It returns "" for any other key.
func extend(path string, key any) string {
	switch key := key.(type) {
	case json.Number:
		return path + "[" + key.String() + "]"
	case string:
		if hclsyntax.ValidIdentifier(key) {
			return strings.TrimPrefix(path+"."+key, ".")
		}
		return path + "[" + strconv.Quote(key) + "]"
	}
	return ""
}

// pathsText writes the scenario's field sensitive.
func pathsText(paths []string) string {
	var sorted []any
	for _, path := range slices.Compact(slices.Sorted(slices.Values(paths))) {
		sorted = append(sorted, path)
	}
	if sorted == nil {
		return ""
	}
	return jsonv.Compact(sorted)
}
