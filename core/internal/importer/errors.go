package importer

import (
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/source"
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
}

// unbox removes the bar that Terraform draws beside a diagnostic. A console that misreads UTF-8, as
// PowerShell does, gives the second and third spellings.
func unbox(line string) (content string, boxed bool) {
	trimmed := strings.TrimLeft(line, " ")
	for _, bar := range []string{"│", "Γöé", "â”‚"} {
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
	case strings.HasPrefix(trimmed, "Error: "):
		r.end()
		r.lines, r.boxed = []string{strings.TrimPrefix(trimmed, "Error: ")}, boxed
	case r.lines == nil:
		if !beginsDetail(trimmed) {
			return false
		}
		r.lines, r.boxed = []string{"", content}, boxed
	case r.boxed && !boxed && trimmed == "":
	case boxed != r.boxed, hasAnyPrefix(trimmed, "╵", "╷", "Warning: ", "Releasing state lock", "$ ", "##["), len(r.lines) > maxErrorLines:
		r.end()
		return false
	default:
		r.lines = append(r.lines, content)
	}
	return true
}

// beginsDetail recognises an error that was pasted without its heading, or that the AWS CLI printed.
func beginsDetail(line string) bool {
	return hasAnyPrefix(line, "Calling Cloud Control API", "Waiting for Cloud Control API", "When applying changes to", "operation error CloudControl") ||
		len(line) < 4000 && containsAny(line, "An error occurred (", "ValidationException: ", "NotUpdatableException: ", "Model validation failed",
			"index Out of bound", "noSuchPath in source", "Invalid patch update") && !strings.Contains(line, `":`)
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
		default:
			detail = append(detail, trimmed)
		}
	}
	found.text = errorText(r.lines[0], strings.Join(detail, " "))
	if _, rest, ok := strings.Cut(found.text, "When applying changes to "); ok && found.address == "" {
		found.address, _, _ = strings.Cut(rest, ", provider")
	}
	// An unknown line that starts with Error: and names no resource is more likely CI's than Terraform's.
	if codes, _ := MatchError(found.text); r.boxed || found.address != "" || codes != nil || containsAny(found.text, "Cloud Control", "Exception") {
		r.found = append(r.found, found)
	}
	r.lines = nil
}

func isExcerpt(line string) bool {
	number, _, found := strings.Cut(line, ":")
	return found && (strings.Trim(number, "0123456789") == "" || strings.HasPrefix(line, "on ") && strings.Contains(line, " line "))
}

// errorText gives an error one form, however it was wrapped.
func errorText(summary, detail string) string {
	return strings.TrimSpace(summary + "\n\n" + strings.Join(strings.Fields(detail), " "))
}

const (
	pasteLog    = "the `TF_LOG=DEBUG` output of the apply"
	pasteLive   = "the output of `aws cloudcontrol get-resource`"
	pasteConfig = "the resource's HCL"
	pastePlan   = "`terraform show -json` of the plan"
)

// symptom ties words in an error to the findings that cause it, the likeliest first.
type symptom struct {
	words, codes []string
	confirm      string
}

func symptoms() []symptom {
	words := func(texts ...string) []string { return texts }
	return []symptom{
		{words("index Out of bound"), words("remove-order", "wrong-element"), pasteLog + ", or " + pastePlan + " with " + pasteLive},
		{words("noSuchPath in source", "writeOnlyProperties ["), words("write-only-patch"), pasteLog + ", or " + pastePlan + " with " + pasteLive},
		{words("createOnlyProperties ["), words("write-only-create-only", "immutable-changed"), pasteLog + ", or " + pastePlan},
		{words("readOnlyProperties ["), words("immutable-changed"), pasteLog + ", or " + pastePlan + " with " + pasteLive},
		{words("ErrorCode: NotUpdatable"), words("conditional-create-only"), pastePlan},
		{words("Unrecognized field", "extraneous key ["), words("untranslated-name"), pasteConfig},
		{words("required key ["), words("empty-dropped", "untranslated-name", "unknown-attribute", "write-only-patch"), pasteConfig + " and " + pasteLog},
		{words("Model validation failed"), words("invalid-value", "live-invalid"), pasteConfig + " and, for an update, " + pasteLive},
		{words("inconsistent result after apply", "produced an unexpected new value", "invalid result object after apply"), words("inconsistent-result"),
			pasteConfig + " and, unless the provider is awscc, `terraform providers schema -json`"},
		{words("Incorrect attribute value type", "Inappropriate value for attribute", "Unsupported block type"), words("wrong-shape"), pasteConfig},
		{words("Unsupported argument"), words("unknown-attribute"), pasteConfig},
		{words("Invalid Attribute Value", "Missing Attribute Value"), words("invalid-value"), pasteConfig},
		{words("does not support resource type"), words("cannot-generate"), "the type's resource schema"},
		{words("exceeded max wait time", "Still modifying..."), words("empty-patch"), pasteLog + ", or " + pastePlan},
	}
}

// MatchError returns the finding codes that most likely explain an error, as Terraform or the AWS
// CLI printed it, and a sentence on what else to paste. It returns no codes for an error that it
// does not know.
func MatchError(text string) (codes []string, advice string) {
	var words []string
	for line := range strings.Lines(withoutTimestamps(source.Clean(text))) {
		content, _ := unbox(line)
		words = append(words, strings.Fields(content)...)
	}
	text = strings.Join(words, " ")
	for _, s := range symptoms() {
		if !containsAny(text, s.words...) {
			continue
		}
		if codes == nil {
			advice = "This error usually means `" + strings.Join(s.codes, "` or `") + "`. To confirm it, paste " + s.confirm + "."
		}
		for _, c := range s.codes {
			if !slices.Contains(codes, c) {
				codes = append(codes, c)
			}
		}
	}
	switch {
	case codes != nil:
		return codes, advice
	case containsAny(text, "Operation Incomplete", "StatusMessage:"):
		return nil, "This error comes from the service's own handler, which ccplay cannot predict. To see what was sent, paste " + pasteLog + "."
	}
	return nil, "ccplay does not know this error. To see what was sent, paste " + pasteConfig + " and " + pasteLog + "."
}
