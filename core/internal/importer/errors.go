package importer

import (
	"regexp"
	"strings"

	"github.com/ccplay/ccplay/core/internal/diagnose/symptom"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

// maxErrorLines bounds an error that has no box to mark its end.
const maxErrorLines = 200

// printedError is one of Terraform's errors, unwrapped and without its source excerpt.
type printedError struct{ address, text string }

// errorReader collects errors from the lines of Terraform's output.
type errorReader struct {
	found []printedError
	// lines belong to the error being read, which is boxed or not.
	lines []string
	boxed bool
	// indent is what stands before its first line, as when a test prints it.
	indent string
}

// unbox removes the bar that Terraform draws beside a diagnostic. A console that misreads UTF-8, as
// PowerShell does, gives the second and third spellings, and one that has only ASCII the last.
func unbox(line string) (content string, boxed bool) {
	trimmed := strings.TrimLeft(line, " ")
	for _, bar := range []string{"│", "Γöé", "â”‚", "|"} {
		if content, boxed = strings.CutPrefix(trimmed, bar); boxed {
			return strings.TrimPrefix(content, " "), true
		}
	}
	return line, hasAnyPrefix(trimmed, "╷", "╵")
}

// read takes a line, and reports whether it belongs to an error.
func (r *errorReader) read(line string) bool {
	content, boxed := unbox(line)
	trimmed := strings.TrimSpace(content)
	switch {
	case strings.HasPrefix(trimmed, "Error: ") && !r.quotesAnother(trimmed):
		r.end()
		r.lines, r.boxed = []string{strings.TrimPrefix(trimmed, "Error: ")}, boxed
		r.indent, _, _ = strings.Cut(content, "Error: ")
	case r.lines == nil:
		if !beginsDetail(trimmed) {
			return false
		}
		r.lines, r.boxed, r.indent = []string{"", content}, boxed, ""
	case r.boxed && !boxed && trimmed == "":
	case r.lines[0] == "" && trimmed == "" && strings.Contains(r.lines[1], "An error occurred ("):
		r.end() // The AWS CLI prints one paragraph.
	case boxed != r.boxed, hasAnyPrefix(trimmed, "╵", "╷", "Warning: ", "Releasing state lock", "$ ", "##[", "--- FAIL"), len(r.lines) > maxErrorLines:
		r.end()
		return false
	default:
		r.lines = append(r.lines, strings.TrimPrefix(content, r.indent))
	}
	return true
}

// quotesAnother reports whether a line that starts like an error is part of the one being read, as a
// library's error is in the middle of a paragraph.
func (r *errorReader) quotesAnother(line string) bool {
	message := strings.TrimPrefix(line, "Error: ")
	return len(r.lines) > 1 && strings.TrimSpace(r.lines[len(r.lines)-1]) != "" && message[:1] == strings.ToLower(message[:1])
}

// beginsDetail recognises an error that was pasted without its heading, or that the AWS CLI printed.
func beginsDetail(line string) bool {
	return hasAnyPrefix(line, "Calling Cloud Control API", "Waiting for Cloud Control API", "When applying changes to", "operation error CloudControl", "After the apply operation") ||
		len(line) < 4000 && containsAny(line, "An error occurred (", "ValidationException: ", "NotUpdatableException: ", "Model validation failed",
			"index Out of bound", "noSuchPath in source", "Invalid patch update", "unexpected new value: ") && !strings.Contains(line, `":`)
}

func (r *errorReader) end() {
	if r.lines == nil {
		return
	}
	var found printedError
	var detail []string
	for _, line := range r.lines[1:] {
		trimmed := strings.TrimSpace(line)
		switch excerpt := len(detail) == 0; {
		case excerpt && strings.HasPrefix(trimmed, "with ") && strings.HasSuffix(trimmed, ","):
			found.address = strings.TrimSuffix(strings.TrimPrefix(trimmed, "with "), ",")
		case excerpt && strings.HasPrefix(trimmed, "on ") && found.address == "":
			if _, block, ok := strings.Cut(trimmed, `in resource "`); ok {
				found.address = strings.Replace(strings.TrimSuffix(block, `":`), `" "`, ".", 1)
			}
		case excerpt && (trimmed == "" || strings.HasPrefix(line, " ") && r.lines[0] != "" || isExcerpt(trimmed)):
		case trimmed != "":
			detail = append(detail, trimmed)
		}
	}
	found.text = errorText(r.lines[0], strings.Join(detail, " "))
	if _, rest, ok := strings.Cut(found.text, "When applying changes to "); ok && found.address == "" {
		found.address, _, _ = strings.Cut(rest, ", provider")
	}
	if _, rest, ok := strings.Cut(found.text, "an unknown value for "); ok && found.address == "" {
		found.address = leadingAddress.FindString(rest)
	}
	// An unknown line that starts with Error: and names no resource is more likely CI's than Terraform's.
	if r.boxed || found.address != "" || symptom.Read(found.text).Codes() != nil || containsAny(found.text, "Cloud Control", "Exception", "Resource State") {
		r.found = append(r.found, found)
	}
	r.lines = nil
}

var leadingAddress = regexp.MustCompile(`^(?:module\.[\w-]+(?:\[[^\]]*\])?\.)*[\w-]+\.[\w-]+(?:\[[^\]]*\])?`)

// addErrors gives each resource its errors as one text, since Terraform prints one for each value.
func (e *evidence) addErrors(found []printedError) {
	var addresses []string
	texts, seen := map[string][]string{}, map[printedError]bool{}
	for _, printed := range found {
		if texts[printed.address] == nil {
			addresses = append(addresses, printed.address)
		}
		// Errors that name no resource need not be of one, and a request that fails again replaces the earlier.
		if printed.address == "" && !strings.Contains(printed.text, "unexpected new value") || strings.Contains(printed.text, "Cloud Control") {
			texts[printed.address] = []string{printed.text}
		} else if !seen[printed] && len(texts[printed.address]) < mostErrors {
			texts[printed.address] = append(texts[printed.address], printed.text)
		}
		seen[printed] = true
	}
	for _, address := range addresses {
		s := &sighting{identity: identity{address: address, kind: typeOfAddress(address)}}
		e.addError(s, strings.Join(texts[address], "\n\n"))
		if strings.Contains(s.failure, "An error occurred (") {
			s.add(e.part("An error of the AWS CLI", fieldClient, hinted, fixed(scenario.AWSCLI)))
		}
		e.sightings = append(e.sightings, s)
	}
}

// mostErrors bounds those of one resource.
const mostErrors = 200

func isExcerpt(line string) bool {
	number, _, found := strings.Cut(line, ":")
	return found && (strings.Trim(number, "0123456789") == "" || strings.HasPrefix(line, "on ") && strings.Contains(line, " line "))
}

// errorText gives an error one form, however it was wrapped.
func errorText(summary, detail string) string {
	return strings.TrimSpace(summary + "\n\n" + strings.ReplaceAll(strings.ReplaceAll(detail, "\n\n", " "), "\n", " "))
}
