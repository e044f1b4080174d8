package importer

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
)

// stringMember finds the first string member of that name in JSON text, at any depth, or returns "".
// It parses nothing else, so it is quick and does not mind a text that was cut short.
func stringMember(text, name string) string {
	for key := `"` + name + `"`; ; {
		_, rest, found := strings.Cut(text, key)
		if !found {
			return ""
		}
		text = rest
		if rest, found = strings.CutPrefix(strings.TrimLeft(rest, " "), ":"); found {
			if rest = strings.TrimLeft(rest, " \n"); strings.HasPrefix(rest, `"`) {
				return unquote(rest)
			}
		}
	}
}

// unquote decodes the JSON string that text begins with. It returns "" for one that is not whole.
func unquote(text string) string {
	var plain []byte
	from := 1
	for i := 1; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"' && plain == nil:
			return text[1:i]
		case c == '"':
			return string(append(plain, text[from:i]...))
		case c != '\\':
		case i+1 < len(text) && (text[i+1] == '"' || text[i+1] == '\\'):
			plain = append(append(plain, text[from:i]...), text[i+1])
			i++
			from = i + 1
		case strings.HasPrefix(text[i:], `\n`):
			plain = append(append(plain, text[from:i]...), '\n')
			i++
			from = i + 1
		default:
			// Escaped documents make up much of a log, so only rare escapes go to the slower decoder.
			var s string
			_ = json.NewDecoder(strings.NewReader(text)).Decode(&s)
			return s
		}
	}
	return ""
}

// textFields splits the name=value fields of a text log entry. A quoted value keeps its quotes, and
// a value on lines of its own loses their bars.
func textFields(text string, visit func(name, value string)) {
	for {
		equals := strings.IndexByte(text, '=')
		if equals < 0 {
			return
		}
		name := text[strings.LastIndexAny(text[:equals], " \n")+1 : equals]
		text = text[equals+1:]
		end := 0
		switch {
		case strings.HasPrefix(strings.TrimLeft(text, " "), "\n"):
			var value string
			value, text = cutBarred(strings.TrimLeft(text, " ")[1:])
			visit(name, value)
			continue
		case strings.HasPrefix(text, `"`):
			end = endOfQuoted(text)
		default:
			for end < len(text) && text[end] != ' ' && text[end] != '\n' {
				end++
			}
		}
		visit(name, text[:end])
		text = text[end:]
	}
}

func cutBarred(text string) (value, rest string) {
	var lines []string
	for text != "" {
		line, after, _ := strings.Cut(text, "\n")
		content, barred := strings.CutPrefix(strings.TrimLeft(line, " "), "|")
		if !barred {
			break
		}
		lines, text = append(lines, strings.TrimPrefix(content, " ")), after
	}
	return strings.Join(lines, "\n"), text
}

// endOfQuoted allows for the logger escaping quotes and not backslashes, and for its older versions
// escaping nothing: a value ends at an unescaped quote that ends a word.
func endOfQuoted(text string) int {
	for i := 1; i < len(text); i++ {
		if text[i] == '\n' {
			return i
		}
		if text[i] == '"' && text[i-1] != '\\' && (i+1 == len(text) || text[i+1] == ' ' || text[i+1] == '\n') {
			return i + 1
		}
	}
	return len(text)
}

// plainField returns the text of a field that textFields found.
func plainField(value string) string {
	if len(value) < 2 || value[0] != '"' {
		return value
	}
	return strings.ReplaceAll(strings.TrimSuffix(value[1:], `"`), `\"`, `"`)
}

// documentField is plainField for a field that holds JSON, which shows how it was escaped.
func documentField(value string) string {
	plain := plainField(value)
	if _, ok := jsonv.Decode(plain); !ok {
		if unquoted, err := strconv.Unquote(value); err == nil {
			return unquoted
		}
	}
	return plain
}
