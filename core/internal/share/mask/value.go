package mask

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/source"
)

// value is a free text. Wherever it stands, it gets one stand-in.
type value struct {
	text   string
	places []*place
	// rules are those of the places where it is the whole string.
	rules []*rules
	// depth is the most strings that it lies within.
	depth int
	// compose masks it piece by piece, if it has public pieces.
	compose func() string

	isNumber, isReference, sensitive bool
	// misspelt is true for a near miss of an enum, whose fix a stand-in would lose.
	misspelt bool
	// inDocument is false for what only printed text holds.
	inDocument bool

	// What follows is the outcome of the last assignment.
	standIn  string
	composed bool
	fields   []string
}

// Text implements config.Rewriter. It is the one way by which a string of the scenario gets out.
func (p *place) Text(text string) string {
	if !p.writing && !p.inMarked && p.marks.IsIn(text) {
		p.inMarked = true
		defer func() { p.inMarked = false }()
	}
	return p.mask(text, true)
}

// Number implements config.Rewriter.
func (p *place) Number(text string) string {
	canonical := jsonv.Key(json.Number(text))
	masked := p.Text(canonical)
	if v := p.values[canonical]; v != nil {
		v.isNumber = true
	}
	if masked == canonical {
		return text
	}
	return masked
}

// mask takes a string, or with whole false a piece of one, to which the schema's rules do not apply.
func (p *place) mask(text string, whole bool) string {
	var pieces func(string) string
	switch hasPlaceholder := placeholder.MatchString(text); {
	case p.public[text] || p.words.isValue(text):
		return p.keepPublic(text)
	case isJSON(text):
		pieces = p.document
	case p.byLine && strings.Contains(text, "\n"):
		pieces = p.lines
	case arn.MatchString(text):
		return p.free(text, whole && !hasPlaceholder, p.composer(p.arn, text))
	case hasPlaceholder:
		pieces = p.template
	case p.isIdentifier && strings.Contains(text, "|"):
		pieces = p.identifier
	default:
		return p.free(text, whole, nil)
	}
	return p.free(text, false, p.composer(pieces, text))
}

func (m *masker) composer(pieces func(string) string, text string) func() string {
	return func() string {
		m.depth++
		defer func() { m.depth-- }()
		return pieces(text)
	}
}

func (p *place) identifier(text string) string {
	parts := strings.Split(text, "|")
	for i, part := range parts {
		parts[i] = p.mask(part, false)
	}
	return strings.Join(parts, "|")
}

func (p *place) lines(text string) string {
	return line.ReplaceAllStringFunc(text, func(line string) string { return p.mask(line, false) })
}

// line is a line without the space around it.
var line = regexp.MustCompile(`\S(.*\S)?`)

func (p *place) keepPublic(text string) string {
	if !p.writing {
		p.fixed[text] = true
		p.taken[text] = true
	}
	return text
}

// unmet is written for a text that the first pass did not meet, which would be a fault of ccplay's.
const unmet = "masked"

// free notes a value in the first pass, and returns its stand-in in later ones.
func (p *place) free(text string, whole bool, compose func() string) string {
	v := p.values[text]
	switch {
	case p.writing && v == nil:
		return unmet
	case p.writing && v.composed:
		return v.compose()
	case p.writing:
		if p.field != "" && !slices.Contains(v.fields, p.field) {
			v.fields = append(v.fields, p.field)
		}
		return v.standIn
	case v == nil:
		v = &value{text: text, compose: compose}
		p.values[text], p.taken[text], p.inOrder = v, true, append(p.inOrder, v)
	}
	if !p.seen[text] {
		p.seen[text], v.places = true, append(v.places, p)
	}
	if whole && p.rules != nil && !slices.Contains(v.rules, p.rules) {
		v.rules = append(v.rules, p.rules)
		v.misspelt = v.misspelt || source.Nearest(text, p.rules.enum) != ""
	}
	v.depth, v.sensitive = max(v.depth, p.depth), v.sensitive || p.sensitive || p.inMarked
	if compose != nil && v.compose != nil {
		compose()
	}
	return text
}

// referenceMark keeps a placeholder's expression apart from a string with the same text.
const referenceMark = "\ufdd0"

var placeholder = regexp.MustCompile(`⟨(!*)([^⟨⟩]+)⟩`)

// template masks a string with placeholders in it: each expression, and the text between them.
func (p *place) template(text string) string {
	var b strings.Builder
	done := 0
	for _, at := range placeholder.FindAllStringSubmatchIndex(text, -1) {
		expr := text[at[4]:at[5]]
		masked := p.references.free(referenceMark+expr, false, nil)
		if v := p.values[referenceMark+expr]; v != nil {
			v.isReference = true
		}
		b.WriteString(p.piece(text[done:at[0]]) + "⟨" + text[at[2]:at[3]] + strings.TrimPrefix(masked, referenceMark) + "⟩")
		done = at[1]
	}
	return b.String() + p.piece(text[done:])
}

var separated = regexp.MustCompile(`(?s)^([-_./:@ ]?)(.*?)([-_./:@ ]?)$`)

// piece masks the text beside a placeholder, and keeps what separates the two.
func (p *place) piece(text string) string {
	parts := separated.FindStringSubmatch(text)
	if parts[2] == "" {
		return text
	}
	return parts[1] + p.mask(parts[2], false) + parts[3]
}

const arnField = `((?:⟨[^⟩]*⟩|[^:⟨\s])*):`

var (
	arn         = regexp.MustCompile(`^arn:` + arnField + arnField + arnField + arnField + `(.*)$`)
	arnResource = regexp.MustCompile(`^(/?([A-Za-z-]+)[/:])?(.*?)([/:]\*)?$`)
)

// arn keeps the words that AWS fixes, and masks each other part as a value of its own.
func (p *place) arn(text string) string {
	fields := arn.FindStringSubmatch(text)
	partition, service, region, account, resource := fields[1], fields[2], fields[3], fields[4], arnResource.FindStringSubmatch(fields[5])
	part := func(stem, text string, isPublic bool) string {
		if isPublic {
			return p.part(stem).keepPublic(text)
		}
		return p.part(stem).mask(text, false)
	}
	kind, name, wildcard := resource[1], resource[3], resource[4]
	if !p.words.isPhrase(resource[2]) {
		kind, name = "", kind+name
	}
	return "arn:" + part("partition", partition, slices.Contains(partitions, partition)) + ":" + part("service", service, p.words.services[service]) + ":" +
		part("region", region, false) + ":" + part("account", account, account == "aws") + ":" +
		kind + part("name", name, name == "root" || account == "aws" && p.words.isPhrase(name)) + wildcard
}
