package symptom

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/terraform/consistency"
)

// Kind sorts claims.
type Kind int

// The kinds of claim, with the fields that each sets.
const (
	// PastEnd is an index beyond an array. Count is the last index that the array had.
	PastEnd Kind = iota
	// NoPath is an operation, Op, whose Path the live model lacks.
	NoPath
	// CreateOnly, ReadOnly and WriteOnly refuse a change to Path, in which * is any index.
	CreateOnly
	ReadOnly
	WriteOnly
	// Invalid is a value at Path that breaks the schema's Keyword. Name is the member or the type that
	// it names, and Count the size or the number of branches that was found.
	Invalid
	// Identity is a part of the identifier, the attribute Name, that went from Was to Now.
	Identity
	// Time is a text, Now, that is no RFC 3339 time.
	Time
	// Inconsistent is a sentence of the check after apply.
	Inconsistent
	// Other is a statement that only its words identify.
	Other
)

// Claim is one statement of an error.
type Claim struct {
	Kind Kind
	// Text is the statement in the tool's words.
	Text        string
	Path        jsonv.Path
	Op, Keyword string
	Name        string
	Count       int
	Was, Now    string
}

func (c Claim) says(other Claim) bool {
	// Which of a set element's unknown values the provider fills in is left to chance.
	if set, _, inSet := strings.Cut(c.Text, "[...]"); inSet && strings.HasPrefix(set, "still") {
		return strings.HasPrefix(other.Text, set+"[...]")
	}
	return c.Text == other.Text || c.Kind == Inconsistent && consistency.Covers([]string{other.Text}, []string{c.Text})
}

// mostClaims bounds the claims of each form.
const mostClaims = 50

// forms are compiled on first use, since most runs have no logged error.
var forms = sync.OnceValue(func() []form {
	return []form{
		newForm(`index Out of bound, index is greater than (-?\d+)`, func(m []string) []Claim {
			return []Claim{{Kind: PastEnd, Text: m[0], Count: number(m[1])}}
		}),
		newForm(`\[(\w+) Operation\] noSuchPath in source, path provided ?: /(\S*[^\s.)"])`, func(m []string) []Claim {
			return []Claim{{Kind: NoPath, Text: m[0], Op: strings.ToLower(m[1]), Path: jsonv.ParsePath(m[2])}}
		}),
		newForm(`(createOnly|readOnly|writeOnly)Properties \[([^\]]*)\]`, properties),
		newForm(`Model validation failed \((#.*)`, violations),
		newForm(`Current Identity: (.*?) New Identity: (.*?>>)`, identity),
		newForm(`Given Value: (.*?) ?Error: parsing time`, func(m []string) []Claim {
			return []Claim{{Kind: Time, Text: m[0], Now: m[1]}}
		}),
		newForm(`index Out of bound, index is negative|Object operation on array target|\[\w+ Operation\] (?:value mismatch|parent is not a container)|`+
			`Resource type \S+ does not support UPDATE action`, func(m []string) []Claim { return []Claim{{Kind: Other, Text: m[0]}} }),
	}
})

type form struct {
	pattern *regexp.Regexp
	read    func(match []string) []Claim
}

func newForm(pattern string, read func([]string) []Claim) form {
	return form{regexp.MustCompile(pattern), read}
}

func claimsIn(text string) (claims []Claim) {
	for _, f := range forms() {
		for _, match := range f.pattern.FindAllStringSubmatch(text, mostClaims) {
			found := f.read(match)
			claims = append(claims, found[:min(len(found), mostClaims)]...)
		}
	}
	return claims
}

func number(digits string) int {
	n, _ := strconv.Atoi(digits) // One too large for an int matches no run, whatever it is read as.
	return n
}

func properties(m []string) (claims []Claim) {
	kind := map[string]Kind{"createOnly": CreateOnly, "readOnly": ReadOnly, "writeOnly": WriteOnly}[m[1]]
	for pointer := range strings.SplitSeq(m[2], ",") {
		pointer = strings.TrimPrefix(strings.TrimSpace(pointer), "/properties")
		claims = append(claims, Claim{Kind: kind, Text: m[1] + "Properties [" + pointer + "]", Path: jsonv.ParsePath(pointer)})
	}
	return claims
}

// rules are the validator's sentences. Each ends by itself, since what follows one is not delimited.
var rules = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`#(/[^#]*?)?: (?:#(?:/[^#]*?)?: )?(?:` + strings.Join([]string{
		`required key \[(?P<required>[^\]]*)\] not found`,
		`extraneous key \[(?P<additionalProperties>[^\]]*)\] is not permitted`,
		`property \[(?P<dependencies>[^\]]*)\] is required`,
		`failed validation constraint for keyword \[(?P<keyword>\w+)\]`,
		`expected minimum item count: \d+, found: (?P<minItems>\d+)`,
		`expected maximum item count: \d+, found: (?P<maxItems>\d+)`,
		`expected minLength: \d+, actual: (?P<minLength>\d+)`,
		`expected maxLength: \d+, actual: (?P<maxLength>\d+)`,
		`minimum size: \[\d+\], found: \[(?P<minProperties>\d+)\]`,
		`maximum size: \[\d+\], found: \[(?P<maxProperties>\d+)\]`,
		`expected type: [\w ]+, found: (?P<type>\w+)`,
		`(?P<oneOf>\d+) subschemas matched instead of one`,
		`no subschema matched out of the total (?P<anyOf>\d+) subschemas`,
		`array items are not (?P<uniqueItems>unique)`,
		`expected at least one array item to match '(?P<contains>contains)' schema`,
	}, "|") + `)`)
})

func violations(m []string) (claims []Claim) {
	for _, match := range rules().FindAllStringSubmatch(m[1], mostClaims) {
		c := Claim{Kind: Invalid, Text: match[0], Path: jsonv.ParsePath(match[1])}
		for i, keyword := range rules().SubexpNames() {
			if keyword != "" && match[i] != "" {
				c.Keyword, c.Name, c.Count = keyword, match[i], number(match[i])
			}
		}
		if c.Keyword == "keyword" {
			c.Keyword, c.Name = c.Name, ""
		}
		claims = append(claims, c)
	}
	return claims
}

var identityPart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"(\w+)":tftypes\.\w+<(".*?"|[^">]*)>`) })

// identity gives the parts that differ. The others, such as the account, are no part of the fault.
func identity(m []string) (claims []Claim) {
	was := map[string]string{}
	for _, part := range identityPart().FindAllStringSubmatch(m[1], mostClaims) {
		was[part[1]] = strings.Trim(part[2], `"`)
	}
	for _, part := range identityPart().FindAllStringSubmatch(m[2], mostClaims) {
		if name, now := part[1], strings.Trim(part[2], `"`); was[name] != now {
			claims = append(claims, Claim{Kind: Identity, Text: name + ": " + was[name] + " -> " + now, Name: name, Was: was[name], Now: now})
		}
	}
	return claims
}
