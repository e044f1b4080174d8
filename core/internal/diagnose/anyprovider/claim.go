package anyprovider

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/ccplay/ccplay/core/internal/terraform/consistency"
)

// symptom is a kind of sentence that Terraform prints after an apply.
type symptom int

// Those about a value come before those about a collection's size, which is the order to meet them in.
const (
	changed symptom = iota
	wrongType
	hidden
	stillUnknown
	blockAppeared
	blockVanished
	setElementLost
	setElementNew
	elementVanished
	elementAppeared
	setGrew
	blockSetGrew
	blockCount
	// rootVanished is Terraform's word for a missing resource, and noState the framework's.
	rootVanished
	noState
)

// step leads to an attribute, or with a kind to an element of such a collection.
type step struct {
	in    kind
	name  string
	index int
}

type path []step

// String writes the path as Terraform does.
func (p path) String() string {
	var b strings.Builder
	for _, s := range p {
		switch s.in {
		case objectKind:
			b.WriteString("." + s.name)
		case mapKind:
			b.WriteString("[" + strconv.Quote(s.name) + "]")
		case listKind:
			b.WriteString("[" + strconv.Itoa(s.index) + "]")
		default:
			b.WriteString("[...]")
		}
	}
	return strings.TrimPrefix(b.String(), ".")
}

// claim is what one sentence says of the plan and the result.
type claim struct {
	symptom symptom
	path    path
	// was and now are the values that the sentence shows, and from and to the sizes.
	was, now literal
	from, to int
	// key is the element that came or went.
	key step
	// within leads into a dynamic value to where its type differs, and lacks names the attributes that
	// are missing there.
	within path
	lacks  []string
	// isUpdate is true when the sentence shows that the resource existed.
	isUpdate bool
}

// readClaims reads every sentence of an error text. unread lists those that it cannot.
func readClaims(text string) (claims []claim, unread []string) {
	for _, sentence := range consistency.Sentences(text) {
		s := &scanner{rest: sentence}
		if c := s.claim(); s.failed {
			unread = append(unread, sentence)
		} else {
			claims = append(claims, c)
		}
	}
	slices.SortStableFunc(claims, func(a, b claim) int { return cmp.Or(cmp.Compare(a.symptom, b.symptom), a.key.index-b.key.index) })
	return claims, unread
}

func (s *scanner) claim() claim {
	c := claim{was: literal{shape: &shape{}}, now: literal{shape: &shape{}}}
	switch {
	case s.take("still indicated an unknown value for"):
		c.symptom, c.path = stillUnknown, s.path()
		return c
	case s.take("unexpectedly returned no resource state"):
		c.symptom, c.isUpdate = noState, strings.Contains(s.rest, "update")
		return c
	}
	if s.need("unexpected new value:"); s.take("Root") || s.take("root") {
		s.match(word)
		s.need("was present")
		c.symptom = rootVanished
		return c
	}
	c.path = s.path()
	s.need(":")
	s.predicate(&c)
	return c
}

func (s *scanner) predicate(c *claim) {
	sizes := func(kind symptom) {
		c.symptom, c.from = kind, s.count()
		s.need("to")
		c.to = s.count()
	}
	switch {
	case s.take("was absent"):
		c.symptom = blockAppeared
	case s.take("was present"):
		c.symptom = blockVanished
	case s.take("was"):
		c.was = s.literal()
		s.need(", but now")
		c.now = s.literal()
		// Wrapping swallows a run of spaces, which is then all that set the two apart.
		if text, ok := c.was.value.(string); ok && c.now.value == text {
			c.was.value = strings.Replace(text, " ", "  ", 1)
		}
	case s.take("element"):
		c.symptom, c.key = elementVanished, s.key()
	case s.take("new element"):
		c.symptom, c.key = elementAppeared, s.key()
	case s.take("planned set element"):
		c.symptom, c.was = setElementLost, s.literal()
	case s.take("actual set element"):
		c.symptom, c.now = setElementNew, s.literal()
	case s.take("length changed from"):
		sizes(setGrew)
	case s.take("block set length changed from"):
		sizes(blockSetGrew)
	case s.take("block count changed from"):
		sizes(blockCount)
	case s.take("inconsistent values for sensitive"):
		c.symptom = hidden
	default:
		s.need("wrong final value type:")
		s.mismatch(c)
	}
}

// mismatch reads how a dynamic value's type differs. It leaves a value of the planned type in was.
func (s *scanner) mismatch(c *claim) {
	c.symptom, c.was.value = wrongType, map[string]any{}
	for s.take("attribute") {
		s.take("s")
		name := s.text()
		if !s.take(":") {
			for c.lacks = []string{name}; !s.failed && !s.take("is required") && !s.take("are required"); {
				s.take(",")
				s.take("and")
				c.lacks = append(c.lacks, s.text())
			}
			return
		}
		c.within = append(c.within, step{in: objectKind, name: name})
	}
	switch wanted := s.match(word); wanted {
	case "incorrect":
		s.need("object attributes")
		c.now.value = map[string]any{"made_up": madeUp(1)}
	case "object":
		c.now.value = madeUp(1)
	default:
		c.was.value = map[string]any{"string": madeUp(1), "number": numbered(1), "bool": true, "tuple": []any{madeUp(1)}}[wanted]
		c.now.value, s.failed = map[string]any{}, s.failed || c.was.value == nil
	}
}

func (s *scanner) path() path {
	s.need(".")
	p := path{{in: objectKind, name: s.match(word)}}
	for !s.failed && len(p) < mostSteps {
		switch {
		case s.take("."):
			p = append(p, step{in: objectKind, name: s.match(word)})
		case s.take("[...]"):
			p = append(p, step{in: setKind})
		case s.take("["):
			p = append(p, s.key())
			s.need("]")
		default:
			return p
		}
	}
	s.failed = true
	return p
}

// mostSteps keeps the schema that a path implies within the nesting that a document may have.
const mostSteps = 24

func (s *scanner) key() step {
	if strings.HasPrefix(strings.TrimLeft(s.rest, " "), `"`) {
		return step{in: mapKind, name: s.text()}
	}
	return step{in: listKind, index: s.count()}
}
