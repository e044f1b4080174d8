package share

import (
	"iter"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// masker makes stand-ins. They are numbered in turn and owe nothing to the value but its shape, as
// a hash of an account id could be reversed by trying them all.
type masker struct {
	// taken holds the words that the scenario has already, and the stand-ins given out.
	taken map[string]bool
	// words keeps one stand-in for each word, so that a name is masked alike wherever it appears.
	words  map[string]string
	counts map[string]int
}

func newMasker(text string) *masker {
	words := strings.FieldsFuncSeq(text, func(r rune) bool { return !isLetter(r) && !isDigit(r) })
	return &masker{taken: setOf(words), words: map[string]string{}, counts: map[string]int{}}
}

func setOf(members iter.Seq[string]) map[string]bool {
	set := map[string]bool{}
	for member := range members {
		set[member] = true
	}
	return set
}

// separators are kept, since patterns often require them. Everything between them is a word.
const separators = "-_./:+=@*, \t\n"

func isSeparator(r rune) bool { return strings.ContainsRune(separators, r) }

const exampleDomain = "@example.com"

func (m *masker) standIn(kind, value string) string {
	switch kind {
	case kindEmail:
		return m.next("user", func(n int) string { return "user" + strconv.Itoa(n) }) + exampleDomain
	case kindAccessKey:
		return value[:4] + m.mask(value[4:])
	case kindARN:
		parts := strings.SplitN(arnHead(value), ":", 6)
		parts[4] = m.mask(parts[4])
		return strings.Join(parts, ":") + m.mask(value[len(arnHead(value)):])
	}
	return m.mask(value)
}

// arnHead returns an ARN up to the resource's own name, with its type if it has one.
func arnHead(arn string) string {
	parts := strings.SplitN(arn, ":", 6)
	resource := parts[5]
	if end := strings.IndexAny(resource, "/:"); end >= 0 && parts[2] != "s3" && parts[2] != "sns" && parts[2] != "execute-api" {
		resource = resource[end+1:]
	} else if resource == "root" {
		resource = ""
	}
	return strings.TrimSuffix(arn, resource)
}

func (m *masker) mask(text string) string {
	var b strings.Builder
	for text != "" {
		end := strings.IndexFunc(text, isSeparator)
		switch {
		case end == 0:
			end = 1
			b.WriteByte(text[0])
		case end < 0:
			end = len(text)
			fallthrough
		default:
			b.WriteString(m.word(text[:end]))
		}
		text = text[end:]
	}
	return b.String()
}

// word returns filler of the word's length and kinds of character, with a serial number at its end.
func (m *masker) word(word string) string {
	if known, ok := m.words[word]; ok {
		return known
	}
	const digits = "0123456789"
	first, fill, numbered := "x", "x", strings.ContainsAny(word, digits)
	switch lower, upper := strings.ToLower(word), strings.ToUpper(word); {
	case strings.Trim(word, digits) == "":
		first, fill = "1", "0"
	case numbered && strings.Trim(word, digits+"abcdef") == "":
		first, fill = "a", "a"
	case word != lower && word == upper:
		first, fill = "X", "X"
	case word != lower:
		first = "X"
	}
	shape := first + strings.Repeat(fill, len([]rune(word))-1)
	m.words[word] = m.next(shape, func(n int) string {
		serial := strconv.Itoa(n)
		if !numbered {
			serial = strings.Map(func(r rune) rune { return rune(fill[0]) - 'x' + 'a' + r - '0' }, serial)
		}
		return shape[:max(len(shape)-len(serial), 0)] + serial
	})
	return m.words[word]
}

// next returns the next free member of a series.
func (m *masker) next(series string, nth func(int) string) string {
	for {
		m.counts[series]++
		if candidate := nth(m.counts[series]); !m.taken[candidate] {
			m.taken[candidate] = true
			return candidate
		}
	}
}

var maskedWord = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:10*\d{1,2}|(?:[xX]+|a+|Xx+)(?:\d{1,3}|[a-jA-J]{1,3})|\d{1,2}|[a-jA-J]{1,2})$`)
})

// isStandIn reports whether a value has been redacted already, or is nobody's.
func isStandIn(kind, value string) bool {
	switch kind {
	case kindEmail:
		return strings.HasPrefix(value, "user") && strings.HasSuffix(value, exampleDomain)
	case kindAccessKey:
		value = value[4:]
	case kindARN:
		// The account id in it is a secret of its own.
		if value = value[len(arnHead(value)):]; strings.TrimFunc(value, isSeparator) == "" {
			return true
		}
	}
	long := false
	for word := range strings.FieldsFuncSeq(value, isSeparator) {
		if !maskedWord().MatchString(word) {
			return false
		}
		long = long || len(word) >= shortest
	}
	return long
}
