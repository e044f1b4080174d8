package mask

import (
	"encoding/json"
	"regexp"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/jsonpatch"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/source"
)

// isJSON reports whether a string holds a JSON object, array or string.
func isJSON(text string) bool {
	if trimmed := strings.TrimSpace(text); trimmed == "" || !strings.ContainsAny(trimmed[:1], `{["`) {
		return false
	}
	_, ok := jsonv.Decode(text)
	return ok
}

var jsonToken = regexp.MustCompile(`"(?:[^"\\]|\\.)*"(?:\s*:)?|-?\d[\d.eE+-]*|[{}\[\]]`)

// document masks valid JSON token by token. Its layout and the order of its members stay, since two
// strings that differ in those alone are a common cause of a diff.
func (p *place) document(text string) string {
	type container struct {
		*place
		isArray bool
	}
	open, next := []container{{place: p}}, p
	return jsonToken.ReplaceAllStringFunc(text, func(token string) string {
		inside := open[len(open)-1]
		if inside.isArray {
			next = inside.element()
		}
		switch token[0] {
		case '{', '[':
			open = append(open, container{next, token == "["})
			return token
		case '}', ']':
			open = open[:len(open)-1]
			return token
		case '"':
			end := strings.LastIndex(token, `"`) + 1
			var was, masked string
			_ = json.Unmarshal([]byte(token[:end]), &was) // The document is valid.
			if end < len(token) {
				masked, next = inside.name(was), inside.member(was)
			} else {
				masked = next.Text(was)
			}
			if masked == was {
				return token
			}
			return jsonv.Compact(masked) + token[end:]
		}
		return next.Number(token)
	})
}

// jsonField masks a field that holds JSON. One that is not valid cannot have been read, and is left out.
func (p *place) jsonField(text string) string {
	if _, ok := jsonv.Decode(text); !ok {
		return ""
	}
	return p.document(text)
}

// patch masks a JSON Patch for the resource at p.
func (p *place) patch(text string) string {
	operations, problem := jsonpatch.Read(source.New("", text))
	if problem != nil {
		return ""
	}
	for i := range operations {
		op := &operations[i]
		var at *place
		if op.Path, at = p.pointer(op.Path); op.Value != nil {
			op.Value = json.RawMessage(at.document(string(op.Value)))
		}
		if op.From != nil {
			from, _ := p.pointer(*op.From)
			op.From = &from
		}
	}
	return jsonpatch.Pretty(operations) + "\n"
}

var arrayIndex = regexp.MustCompile(`^(-|-?\d{1,4})$`)

// pointer masks a JSON pointer, and returns the place that it leads to.
func (p *place) pointer(text string) (string, *place) {
	segments := jsonv.ParsePath(text)
	for i, segment := range segments {
		if arrayIndex.MatchString(segment) && !p.shape.IsMapType() && !p.keys().seen[segment] {
			p = p.element()
		} else {
			segments[i], p = p.name(segment), p.member(segment)
		}
	}
	if !strings.HasPrefix(text, "/") {
		return strings.TrimPrefix(segments.String(), "/"), p
	}
	return segments.String(), p
}
