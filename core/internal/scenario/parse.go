package scenario

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/source"
)

// Parse reads a scenario file. A problem's range lies in that file, under the input name "scenario".
// What the fields hold is not checked until the scenario runs.
func Parse(data []byte) (Scenario, *source.Problem) {
	if len(data) > MaxFile {
		return Scenario{}, TooLarge("The scenario", MaxFile)
	}
	body, err := source.Decode(data)
	if err != nil {
		return Scenario{}, &source.Problem{Message: "The scenario is not text.", Suggestion: "Save it as UTF-8."}
	}
	text := source.New("scenario", body)
	if !json.Valid([]byte(body)) {
		_, problem := jsonv.Parse(text)
		return Scenario{}, problem
	}
	decoder := json.NewDecoder(strings.NewReader(body))
	if open, _ := decoder.Token(); open != json.Delim('{') {
		return Scenario{}, text.Problem(0, 1, "A scenario is a JSON object.", "The smallest is `{\"config\": \"resource ...\"}`.")
	}
	var s Scenario
	seen := map[string]bool{}
	for decoder.More() {
		before := int(decoder.InputOffset())
		token, _ := decoder.Token() // The text is valid, so neither call can fail.
		name, _ := token.(string)
		from, to := before+strings.IndexByte(body[before:], '"'), int(decoder.InputOffset())
		var value json.RawMessage
		_ = decoder.Decode(&value)
		problem := s.set(name, value)
		if seen[name] {
			problem = &source.Problem{Message: fmt.Sprintf("`%s` is given twice.", name), Suggestion: "Remove one."}
		}
		if problem != nil {
			problem.Range = text.Range(from, to)
			return Scenario{}, problem
		}
		seen[name] = true
	}
	return s, nil
}

func (s *Scenario) set(name string, value json.RawMessage) *source.Problem {
	for _, d := range s.Directories() {
		if d.Name == name && json.Unmarshal(value, d.Files) != nil {
			return &source.Problem{Message: fmt.Sprintf("`%s` must be an object of texts.", name), Suggestion: "Write it like `{\"main.tf\": \"resource ...\"}`."}
		} else if d.Name == name {
			return nil
		}
	}
	fields := s.Fields()
	i := slices.IndexFunc(fields, func(f Field) bool { return f.Name == name })
	switch {
	case i < 0:
		return unknownField(name, fields)
	case isAbsent(name, value):
	case value[0] == '"':
		_ = json.Unmarshal(value, fields[i].Text) // It is a valid string.
	case fields[i].JSON:
		*fields[i].Text = string(value)
	default:
		return &source.Problem{Message: fmt.Sprintf("`%s` must be a string.", name), Suggestion: "Put the text in double quotes."}
	}
	return nil
}

// isAbsent reports whether a value leaves its field out. Null does, except that a provider can
// return a null result.
func isAbsent(name string, value []byte) bool {
	return string(value) == "null" && name != "result"
}

func unknownField(name string, fields []Field) *source.Problem {
	names := []string{"files", "beforeFiles"}
	for _, f := range fields {
		names = append(names, f.Name)
	}
	suggestion := "The fields are " + strings.Join(names, ", ") + ". To make a scenario from a log, a plan or a schema, import the file."
	if near := source.Nearest(name, names); near != "" {
		suggestion = fmt.Sprintf("Did you mean `%s`?", near)
	}
	return &source.Problem{Message: fmt.Sprintf("A scenario has no field %s.", jsonv.Brief(name)), Suggestion: suggestion}
}

// File writes a scenario file. Documents stand inline; one that is not valid JSON stays a string.
func (s Scenario) File() []byte {
	var members []string
	for _, f := range s.Fields() {
		if *f.Text == "" {
			continue
		}
		value := jsonv.Compact(*f.Text)
		if inline, ok := indent(*f.Text, "  "); f.JSON && ok && inline[0] != '"' && !isAbsent(f.Name, []byte(inline)) {
			value = inline
		}
		members = append(members, fmt.Sprintf("\n  %q: %s", f.Name, value))
	}
	for _, d := range s.Directories() {
		var files []string
		for _, path := range jsonv.Keys(*d.Files) {
			files = append(files, "\n    "+jsonv.Compact(path)+": "+jsonv.Compact((*d.Files)[path]))
		}
		if files != nil {
			members = append(members, fmt.Sprintf("\n  %q: {%s\n  }", d.Name, strings.Join(files, ",")))
		}
	}
	return []byte("{" + strings.Join(members, ",") + "\n}\n")
}

// Readable returns s with each document that stands on one line indented, for the editors.
func (s Scenario) Readable() Scenario {
	for _, f := range s.Fields() {
		if !f.JSON || strings.Contains(strings.TrimSpace(*f.Text), "\n") {
			continue
		}
		var text string
		if f.IsSchema() {
			text, _ = indent(*f.Text, "") // Their authors chose the order of members.
		} else if v, ok := jsonv.Decode(*f.Text); ok {
			text = jsonv.Pretty(v)
		}
		if text != "" && len(text) < sizeLimit(f.Name) {
			*f.Text = text + "\n"
		}
	}
	return s
}

func indent(document, prefix string) (string, bool) {
	var out bytes.Buffer
	// Indenting takes space in the square of the depth, so the depth is checked first.
	if jsonv.Check(source.New("", document)) != nil || json.Indent(&out, []byte(document), prefix, "  ") != nil {
		return "", false
	}
	return strings.TrimSpace(out.String()), true
}
