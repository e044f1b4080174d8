package importer

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

// cloudControlCommand finds a command of the AWS CLI after any prompt, and after its global options.
var cloudControlCommand = regexp.MustCompile(`\baws(?:\.exe)? +(?:--?[\w-]+(?:[ =][\w.:/-]+)? +)*cloudcontrol +[a-z-]+`)

// readSession reads terminal text with `aws cloudcontrol` commands, each with what it printed. It
// reports whether there are any.
func (e *evidence) readSession(text string) bool {
	if len(text) > maxHCL || !strings.Contains(text, "cloudcontrol ") {
		return false
	}
	starts := cloudControlCommand.FindAllStringIndex(text, -1)
	for i, start := range starts {
		if i == 0 {
			e.readPrinted(text[:start[0]])
		}
		command := text[start[0]:]
		if i+1 < len(starts) {
			command = text[start[0]:starts[i+1][0]]
		}
		words, printed := shellWords(command)
		s := e.readCommand(words)
		first := len(e.sightings)
		e.readPrinted(printed)
		// What a command prints is about its resource, even where it does not say so.
		var others []*sighting
		for _, other := range e.sightings[first:] {
			if other.address != "" || other.wholeType || other.request || other.contradicts(s.identity) {
				others = append(others, other)
			} else {
				s.absorb(other)
			}
		}
		if e.sightings = append(e.sightings[:first], others...); len(s.parts) > 0 || s.kind != "" {
			e.addIdentifier(s)
			e.sightings = append(e.sightings, s)
		}
	}
	return starts != nil
}

func (e *evidence) readPrinted(text string) {
	_, _ = e.readOutput(text) // Its problem is with a log that has nothing else, and here is a command.
	e.readEmbedded(text)
}

func (s *sighting) absorb(other *sighting) {
	s.kind, s.cloudType, s.identifier = cmp.Or(s.kind, other.kind), cmp.Or(s.cloudType, other.cloudType), cmp.Or(s.identifier, other.identifier)
	s.parts, s.interest = append(s.parts, other.parts...), max(s.interest, other.interest)
	s.failure, s.values = cmp.Or(other.failure, s.failure), cmp.Or(s.values, other.values)
}

func (e *evidence) readCommand(words []string) *sighting {
	options := map[string]string{}
	for i, word := range words {
		if name, value, joined := strings.Cut(word, "="); strings.HasPrefix(word, "--") && joined {
			options[name] = value
		} else if strings.HasPrefix(word, "--") && i+1 < len(words) {
			options[word] = words[i+1]
		}
	}
	if whole, ok := documentIn(options["--cli-input-json"]); ok {
		request, _ := jsonv.Decode(whole)
		for option, member := range map[string]string{"--type-name": "TypeName", "--identifier": "Identifier", "--patch-document": "PatchDocument", "--desired-state": "DesiredState"} {
			options[option] = cmp.Or(options[option], held(request, member))
		}
	}
	known := func(option string) string {
		if value := options[option]; !hasAnyPrefix(value, "$", "%", "`") {
			return value
		}
		return "" // The shell filled it in.
	}
	s := &sighting{identity: ofType(known("--type-name"))}
	s.identifier = known("--identifier")
	switch {
	case slices.Contains(words, "update-resource"):
		s.interest = updated
		e.addArgument(s, "The patch", fieldPatch, options["--patch-document"])
	case slices.Contains(words, "create-resource"):
		s.interest = created
		e.addArgument(s, "The desired state", fieldLoggedDesired, options["--desired-state"])
	default:
		return s
	}
	s.add(e.part("A command of the AWS CLI", fieldClient, stated, fixed(scenario.AWSCLI)))
	return s
}

// addArgument takes a command's document, or notes the file that holds it.
func (e *evidence) addArgument(s *sighting, what, field, word string) {
	document, valid := documentIn(word)
	_, name, inFile := strings.Cut(word, "://")
	switch {
	case valid:
		s.request, s.values = true, document
		s.add(e.part(what+" in the command", field, stated, pretty(document)))
	case inFile && strings.HasPrefix(word, "file"):
		e.referred = append(e.referred, referred{strings.ToLower(path.Base(strings.ReplaceAll(name, `\`, "/"))), field})
	case word != "":
		e.advise(what + " in the command, " + prose.Code(prose.Brief(word)) + ", is not JSON as it stands. Paste the document itself too.")
	}
}

// referred is a file that a command sends, and the field that it stands for.
type referred struct{ name, field string }
