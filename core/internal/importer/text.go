package importer

import (
	"path"
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/importer/pasted"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

// readText works out what a text is. whole is false for one piece of a file.
func (e *evidence) readText(text string, whole bool) *source.Problem {
	trimmed := strings.TrimSpace(text)
	if trimmed == "" || e.readLink(trimmed) {
		return nil
	}
	isJSON, malformed := e.readJSON(trimmed)
	if isJSON {
		return malformed
	}
	hcl := looksLikeHCL(text) || whole && path.Ext(e.baseName()) == ".tf"
	if hcl && parses(text) {
		e.readHCL(text)
		return nil
	}
	if whole {
		if pieces := split(text, hcl); len(pieces) > 1 {
			var first *source.Problem
			for _, piece := range pieces {
				if problem := e.readText(piece, false); first == nil {
					first = problem
				}
			}
			return first
		}
	}
	if hcl {
		e.readHCL(text) // The editor shows its syntax errors best.
		return nil
	}
	before := e.recognised
	if isLog, problem := e.readOutput(text); isLog || problem != nil {
		return problem
	}
	if e.readEmbedded(text) {
		return nil
	}
	if e.readFragment(trimmed); e.recognised > before {
		return nil
	}
	return malformed
}

func (e *evidence) baseName() string {
	return strings.ToLower(path.Base(strings.ReplaceAll(e.file, `\`, "/")))
}

func (e *evidence) readLink(text string) bool {
	if !strings.HasPrefix(text, "#") && !strings.HasPrefix(text, "http") || strings.ContainsAny(text, " \n") {
		return false
	}
	s, _, problem := scenario.DecodeLink(text)
	if problem == nil {
		e.setBase(s, "A permalink")
	}
	return problem == nil
}

// split cuts text at Markdown fences, or else where error text begins or ends beside HCL.
func split(text string, hcl bool) []string {
	if pieces := cutAt(text, isFence, false); len(pieces) > 1 || !hcl {
		return pieces
	}
	boxed := false
	return cutAt(text, func(line string) bool {
		wasBoxed := boxed
		_, boxed = unbox(line)
		return boxed != wasBoxed || strings.HasPrefix(line, "Error: ")
	}, true)
}

func isFence(line string) bool {
	line = strings.TrimLeft(line, " ")
	return strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~")
}

// cutAt starts a new piece at each line that isBorder accepts, with that line if keep is set.
func cutAt(text string, isBorder func(line string) bool, keep bool) []string {
	var pieces []string
	from, at := 0, 0
	for line := range strings.Lines(text) {
		if isBorder(line) {
			pieces = append(pieces, text[from:at])
			if from = at; !keep {
				from += len(line)
			}
		}
		at += len(line)
	}
	return append(pieces, text[from:])
}

func withoutTimestamps(text string) string { return pasted.Strip(text) }

func containsAny(text string, needles ...string) bool {
	return slices.ContainsFunc(needles, func(needle string) bool { return strings.Contains(text, needle) })
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

// versionAfter returns the x.y.z that follows a marker in text, or "".
func versionAfter(text, marker string) string {
	_, rest, _ := strings.Cut(text, marker)
	version := strings.TrimRight(rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789."))], ".")
	if parts := strings.Split(version, "."); len(parts) != 3 || slices.Contains(parts, "") {
		return ""
	}
	return version
}
