package importer

import (
	"path"
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

// readText works out what a text is. whole is false for one piece of a file.
func (e *evidence) readText(text string, whole bool) *source.Problem {
	trimmed := strings.TrimSpace(text)
	if trimmed == "" || e.readLink(trimmed) {
		return nil
	}
	if whole && (hclFile{name: e.baseName()}).needsName() {
		e.recognised++
		e.addHCL(&e.configs, hclFile{e.file, trimmed + "\n"})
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
		if pieces := split(text); len(pieces) > 1 {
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
	if e.readSession(text) {
		return nil
	}
	if e.readPulumi(text) {
		e.readEmbedded(text)
		e.readFragment(trimmed)
		return nil
	}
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

// readAs takes a text whose field the user has named.
func (e *evidence) readAs(field, text string) *source.Problem {
	if field == fieldType {
		e.recognised++
		e.sightings = append(e.sightings, &sighting{identity: ofType(text), wholeType: true})
		return nil
	}
	v, problem := jsonv.Parse(&source.Text{File: e.file, Body: text})
	switch {
	case field == "sdk":
		e.addLoose("The SDK "+prose.Code(text), field, witnessed, text)
	case problem != nil:
		return located(problem)
	case field == fieldProviderSchema:
		e.addProviderSchema(v)
	case field == fieldLoggedDesired:
		e.addDesired(model{e.file, text})
	default:
		e.addLoose("A scenario's "+prose.Code(field), field, witnessed, text+"\n")
	}
	return nil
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

// split cuts text at Markdown fences. Failing that, it parts the HCL in a text from the error or the plan.
func split(text string) []string {
	if pieces := cutAtFences(text); len(pieces) > 1 || len(text) > maxHCL {
		return pieces
	}
	var hcl, rest strings.Builder
	inBlock, printed := false, false
	for line := range strings.Lines(text) {
		_, boxed := unbox(line)
		if trimmed := strings.TrimSpace(line); boxed || strings.HasPrefix(line, "Error: ") || isPlanLine(trimmed) || beginsDetail(trimmed) && !inBlock {
			inBlock, printed = false, true
		} else if !inBlock && line[0] != ' ' && opensBlock(trimmed) {
			inBlock = true
		}
		if !inBlock {
			rest.WriteString(line)
			continue
		}
		if hcl.WriteString(line); line[0] != ' ' && line[0] != '\t' && strings.HasSuffix(strings.TrimSpace(line), "}") {
			inBlock = false
			hcl.WriteString("\n")
		}
	}
	if !printed || hcl.Len() == 0 {
		return []string{text}
	}
	return []string{hcl.String(), rest.String()}
}

func isFence(line string) bool {
	line = strings.TrimLeft(line, " ")
	return strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~")
}

func cutAtFences(text string) []string {
	var pieces []string
	from, at := 0, 0
	for line := range strings.Lines(text) {
		if isFence(line) {
			pieces, from = append(pieces, text[from:at]), at+len(line)
		}
		at += len(line)
	}
	return append(pieces, text[from:])
}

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
