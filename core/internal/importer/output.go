package importer

import (
	"fmt"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/importer/pasted"
)

// output reads what Terraform prints: log entries, progress lines, errors and plans, in any mix. It
// looks only at the start of most lines, since a log can be very large.
type output struct {
	log    log
	errors errorReader
	// release is the awscc version, and entries how many log entries there were.
	release string
	entries int
	// addresses gives the address for a resource type and identifier, and applying lists by type
	// those that Terraform began to change.
	addresses map[[2]string]string
	applying  map[string][]string
	plan      planReader
}

func (e *evidence) readOutput(text string) (isLog bool, problem *source.Problem) {
	o := &output{log: newLog(), addresses: map[[2]string]string{}, applying: map[string][]string{}}
	whole := text
	for text != "" {
		line, rest, _ := strings.Cut(text, "\n")
		if message, isEntry := cutLevel(line); isEntry {
			end := len(line) + continuation(rest)
			o.textEntry(text[len(line)-len(message) : min(end, len(text))])
			rest = text[min(end+1, len(text)):]
		} else if trimmed := strings.TrimLeft(line, " "); strings.HasPrefix(trimmed, `{"`) {
			o.jsonLine(trimmed)
		} else {
			o.plainLine(line)
		}
		text = rest
	}
	before := e.recognised
	o.addTo(e)
	if o.entries > 0 {
		e.adviseOnCuts(whole, o.log.broken)
	}
	if o.entries > 0 && e.recognised == before {
		return true, &source.Problem{
			Message:    e.subject() + " is a log, but holds no Cloud Control request or reply.",
			Suggestion: "Run `TF_LOG=DEBUG terraform apply`, and keep the lines that mention `PatchDocument`, `DesiredState` or `GetResource`.",
		}
	}
	return o.entries > 0, nil
}

// adviseOnCuts says so when a log's lines were cut, or when documents in it are not whole.
func (e *evidence) adviseOnCuts(log string, broken int) {
	const remedy = " Set `TF_LOG_PATH`, and import the file that Terraform writes."
	if width := pasted.Width(log); width > 0 {
		e.advise(fmt.Sprintf("%s has lines that were cut or wrapped at %d characters, so requests and live models may be missing.", e.subject(), width) + remedy)
	} else if broken > 0 {
		e.advise(fmt.Sprintf("%s has %s cut short or wrapped, which cannot be used.", e.subject(), prose.Count(broken, "document")) + remedy)
	}
}

// cutLevel returns what follows the level of a text log entry, such as [DEBUG].
func cutLevel(line string) (message string, ok bool) {
	const reach = 120
	for from := 0; ; {
		at := strings.IndexByte(line[from:min(len(line), reach)], '[')
		if at < 0 {
			return "", false
		}
		from += at + 1
		if rest := line[from:]; hasAnyPrefix(rest, "DEBUG]", "TRACE]", "INFO]", "WARN]", "ERROR]") {
			message = rest[strings.IndexByte(rest, ']')+1:]
			// The AWS CLI puts a colon after its level, and Terraform does not.
			return strings.TrimLeft(message, " "), !containsAny(line[:from], `"`, "│") && !strings.HasPrefix(message, ":")
		}
	}
}

// continuation measures the indented lines that text begins with, each with one line break.
func continuation(text string) int {
	size := 0
	for line := range strings.Lines(text) {
		if !strings.HasPrefix(line, "  ") {
			break
		}
		if _, isEntry := cutLevel(line); isEntry && !strings.HasPrefix(strings.TrimLeft(line, " "), "|") {
			break
		}
		size += len(strings.TrimSuffix(line, "\n")) + 1
	}
	return size
}

func (o *output) textEntry(text string) {
	o.entries++
	o.errors.end()
	head := text[:min(len(text), 240)]
	if o.release == "" {
		o.findRelease(text)
	}
	// What follows the name of the logger is the message.
	if logger, message, found := strings.Cut(head, ": "); found && strings.HasPrefix(logger, "provider") && !strings.Contains(logger, " ") {
		text = text[len(head)-len(message):]
	}
	o.progress(text[:min(len(text), 400)])
	o.providerEntry(text)
}

func (o *output) providerEntry(text string) bool {
	what := topicOf(text)
	if what == ignored {
		return false
	}
	en := entry{topic: what, message: text}
	textFields(text, func(name, value string) {
		if field := en.field(name); field == &en.value {
			en.value, en.escaped = value, true
		} else if field != nil {
			*field = plainField(value)
		}
	})
	o.log.add(en)
	return true
}

func (o *output) jsonLine(line string) {
	message := stringMember(line, "@message")
	if message == "" {
		// A request or reply as the older SDK dumped it, after the entry that announces it.
		if o.entries > 0 {
			o.log.body(o.log.last, line)
		}
		return
	}
	o.entries++
	o.errors.end()
	if o.release == "" {
		o.findRelease(line)
	}
	o.progress(message[:min(len(message), 400)])
	if strings.HasPrefix(message, "Error: ") && strings.Contains(line, `"diagnostic"`) {
		o.errors.found = append(o.errors.found, printedError{
			address: stringMember(line, "address"), text: errorText(stringMember(line, "summary"), stringMember(line, "detail")),
		})
	}
	en := entry{topic: topicOf(message), message: message}
	if en.topic == ignored {
		return
	}
	for _, name := range en.topic.fields() {
		if value := stringMember(line, name); value != "" {
			*en.field(name) = value
		}
	}
	o.log.add(en)
}

func (o *output) plainLine(line string) {
	if o.plan.read(line) || o.errors.read(line) {
		return
	}
	trimmed := strings.TrimSpace(line)
	if content, barred := strings.CutPrefix(trimmed, "| {"); barred {
		o.log.body(o.log.last, "{"+content)
		return
	}
	// People also paste an entry without its time and level.
	if at := max(strings.Index(trimmed, patchMessage), strings.Index(trimmed, desiredMessage)); at >= 0 && o.providerEntry(trimmed[at:]) {
		o.entries++
	}
	if o.release == "" {
		o.findRelease(trimmed)
	}
	o.progress(trimmed)
}

func (o *output) findRelease(text string) {
	_, rest, found := strings.Cut(text[:min(len(text), 600)], "awscc")
	for ; found && o.release == ""; _, rest, found = strings.Cut(rest, "awscc") {
		for _, joint := range []string{"_v", " v", "/"} {
			if strings.HasPrefix(rest, joint) {
				o.release = versionAfter(rest, joint)
			}
		}
	}
}

// progress reads a line such as "awscc_s3_bucket.logs: Modifying... [id=logs]".
func (o *output) progress(line string) {
	if !hasAnyPrefix(line, "awscc_", "module.") {
		return
	}
	address, rest, _ := strings.Cut(line, ": ")
	kind := typeOfAddress(address)
	if kind == "" {
		return
	}
	if _, id, found := strings.Cut(rest, "[id="); found && hasAnyPrefix(rest, "Refreshing", "Modif", "Creation") {
		o.addresses[[2]string{kind, strings.TrimSuffix(strings.TrimSpace(id), "]")}] = address
	}
	if seen := o.applying[kind]; hasAnyPrefix(rest, "applying the planned Create", "applying the planned Update", "Creating...", "Modifying...") &&
		(len(seen) == 0 || seen[len(seen)-1] != address) {
		o.applying[kind] = append(seen, address)
	}
}

func (o *output) addTo(e *evidence) {
	o.errors.end()
	sightings := o.log.sightings(e)
	requests := map[string]int{}
	for _, s := range sightings {
		if s.request {
			requests[s.kind]++
		}
	}
	for _, s := range sightings {
		s.address = o.addresses[[2]string{s.kind, s.identifier}]
		if applying := o.applying[s.kind]; s.address == "" && s.request && len(applying) == 1 && requests[s.kind] == 1 {
			s.address = applying[0]
		}
	}
	e.sightings = append(e.sightings, sightings...)
	o.plan.addTo(e)
	e.addErrors(o.errors.found)
	if o.release != "" && (o.entries == 0 || len(sightings)+len(o.errors.found)+len(o.plan.found) > 0) {
		e.addLoose("awscc release "+o.release, fieldRelease, witnessed, o.release)
	}
}
