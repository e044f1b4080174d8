package mask

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	quotedText = regexp.MustCompile(`^"(?:[^"\\\n]|\\.)*"`)
	// A chunk runs up to a space, a bracket, a quote or a comma, and a joint divides it into words.
	chunk = regexp.MustCompile(`^[^\s"()\[\]{}<>,;]+`)
	word  = regexp.MustCompile("[^./:#=*?`]+")
	// A number beside these words is a count or an index, and no value.
	countAfter  = regexp.MustCompile(`(?i)(than|code:|count:|found:|length:|actual:|line|element|index|[/\[]) ?$`)
	countBefore = regexp.MustCompile(`^ (unchanged|to add|to change|to destroy|schema violations|subschemas)`)
	midSentence = regexp.MustCompile(`\w $`)
)

// reach is how far back the words before a chunk are looked at.
const reach = 12

// printed masks what a real run printed. Each value of the scenario gets its stand-in, the tools' own
// words and the schema's names stay, and anything else is a value too.
func (m *masker) printed(text string) string {
	var b strings.Builder
	for at := 0; at < len(text); {
		before, rest := text[max(0, at-reach):at], text[at:]
		was, masked := rest[:1], rest[:1]
		if strings.ContainsAny(was, " \t\n") {
			b.WriteString(was)
			at++
			continue
		}
		if known := m.knownAt(rest); known != "" && (m.values[known].sensitive || !m.isWord(known) || !midSentence.MatchString(before)) {
			was, masked = known, m.prose.mask(known, false)
		} else if quoted := quotedText.FindString(rest); quoted != "" {
			was, masked = quoted, m.quotation(quoted)
		} else if found := chunk.FindString(rest); found != "" {
			was = found
			masked = m.chunk(before, found, rest[len(found):])
		}
		b.WriteString(masked)
		at += len(was)
	}
	return b.String()
}

// shortestKnown is the length from which a value is looked for in printed text. A shorter one is
// masked as a word.
const shortestKnown = 4

// indexKnown prepares for printed text, once the documents have been met. There a value's place is not
// known, so what the schema names anywhere is public, unless a document has it as a free value.
func (m *masker) indexKnown() {
	m.known = map[string][]string{}
	maps.Copy(m.prose.public, m.words.listed)
	for _, p := range m.places {
		maps.Copy(m.prose.public, p.public)
	}
	for _, v := range m.inOrder {
		delete(m.prose.public, v.text)
		if v.inDocument = true; len(v.text) >= shortestKnown && !v.isReference {
			m.known[v.text[:shortestKnown]] = append(m.known[v.text[:shortestKnown]], v.text)
		}
	}
	for _, texts := range m.known {
		slices.SortStableFunc(texts, func(a, b string) int { return len(b) - len(a) })
	}
}

var endOfValue = regexp.MustCompile(`^($|[.:]?($|[\s"()\[\]{}<>,;]))`)

// knownAt returns the longest value that text starts with, or "".
func (m *masker) knownAt(text string) string {
	for _, known := range m.known[text[:min(len(text), shortestKnown)]] {
		if rest, ok := strings.CutPrefix(text, known); ok && endOfValue.MatchString(rest) {
			return known
		}
	}
	return ""
}

func (m *masker) quotation(quoted string) string {
	text, err := strconv.Unquote(quoted)
	if err != nil {
		text = quoted[1 : len(quoted)-1]
	}
	var masked string
	switch {
	case m.isFree(text):
		masked = m.prose.mask(text, false)
	case m.isSchemas(text) || text == m.label || text == "account_id" || text == "region":
		return quoted
	case strings.HasPrefix(text, "provider[") || strings.HasPrefix(text, "registry."):
		masked = m.printed(text)
	default:
		masked = m.prose.mask(text, false)
	}
	if masked == text {
		return quoted
	}
	return strconv.Quote(masked)
}

// chunk masks a path word by word if each word is accounted for, and anything else as a whole.
func (m *masker) chunk(before, text, after string) string {
	trimmed := strings.TrimRight(text, ".:")
	if arrayIndex.MatchString(trimmed) && (countAfter.MatchString(before) || countBefore.MatchString(after)) {
		return text
	}
	isPointer := strings.HasPrefix(strings.TrimPrefix(text, "#"), "/")
	stays := func(word string) bool {
		if arrayIndex.MatchString(word) && word != text && word != "-" {
			return isPointer && len(word) < 4
		}
		return m.isWord(word) && (!m.isFree(word) || !m.values[word].sensitive)
	}
	if !numeral.MatchString(text) && !arn.MatchString(text) && !slices.ContainsFunc(word.FindAllString(text, -1), func(word string) bool { return !stays(word) && !m.isFree(word) }) {
		return word.ReplaceAllStringFunc(text, func(word string) string {
			if stays(word) {
				return word
			}
			return m.prose.mask(word, false)
		})
	}
	return m.prose.mask(trimmed, false) + text[len(trimmed):]
}

// isFree reports whether a text is a value in one of the scenario's documents.
func (m *masker) isFree(text string) bool {
	v := m.values[text]
	return v != nil && v.inDocument
}

func (m *masker) isSchemas(text string) bool {
	return m.words.isName(text) || m.prose.public[text] || text == m.resourceType
}

func (m *masker) isWord(text string) bool {
	return m.words.messages[strings.ToLower(text)] || m.isSchemas(text) || m.words.values[text]
}

// ownAddress rewrites the resource's address in printed text as the masked config has it.
func (m *masker) ownAddress(text string) string {
	if m.resourceType == "" {
		return text
	}
	const name = `[\pL\pN_-]+(\[(\d+|"(?:[^"\\]|\\.)*")\])?`
	kind := regexp.QuoteMeta(m.resourceType)
	text = regexp.MustCompile(`(module\.`+name+`\.)*`+kind+`\.`+name).ReplaceAllLiteralString(text, m.resourceType+"."+m.label)
	return regexp.MustCompile(`"`+kind+`" "[^"\n]*"`).ReplaceAllLiteralString(text, `"`+m.resourceType+`" "`+m.label+`"`)
}
