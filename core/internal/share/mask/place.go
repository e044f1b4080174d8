package mask

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/aws/cfn"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// place is one position in the resource, shared by all elements of an array and by both spellings:
// tags[0].key in HCL and /Tags/3/Key in the model are one place. It implements config.Rewriter.
type place struct {
	*masker
	children map[string]*place
	// stem starts the stand-ins of the values here.
	stem string

	// What the schemas say, which may be nothing. shape has its lists and sets taken off.
	shape  cty.Type
	object *schema.Object
	cloud  []cfn.Property
	path   jsonv.Path
	rules  *rules

	// public holds the values that the schema itself names here.
	public map[string]bool
	// seen holds the free texts that stand here, and fixed the public ones.
	seen, fixed map[string]bool

	// ordered is true where values have siblings, so that their order may matter. In a set of objects
	// Terraform compares strings in their quotes.
	ordered, quoted bool
	sensitive       bool
	// isIdentifier is true where a bar joins the parts of a primary identifier.
	isIdentifier bool
}

func (m *masker) newPlace(stem string) *place {
	p := &place{masker: m, stem: stem, children: map[string]*place{}, public: map[string]bool{}, seen: map[string]bool{}, fixed: map[string]bool{}}
	m.places = append(m.places, p)
	return p
}

// child returns the place under p with that key. describe fills in a new one.
func (p *place) child(key, stem string, describe func(*place)) *place {
	if p.children[key] == nil {
		c := p.newPlace(stem)
		c.ordered, c.quoted, c.sensitive = p.ordered, p.quoted, p.sensitive
		p.children[key] = c
		describe(c)
	}
	return p.children[key]
}

// part is the place of one piece of the strings at p, such as an ARN's account.
func (p *place) part(stem string) *place { return p.child(" "+stem, stem, func(*place) {}) }

// keys is the place of the names of p's members.
func (p *place) keys() *place {
	return p.child("keys ", "key", func(c *place) {
		c.ordered, c.quoted, c.rules = true, false, &rules{}
		for _, n := range p.nodes() {
			for _, pattern := range n.Members("patternProperties") {
				c.rules.addPattern(pattern.Name())
			}
		}
	})
}

// Element implements config.Rewriter.
func (p *place) Element() config.Rewriter { return p.element() }

func (p *place) element() *place {
	p.ordered = true
	return p
}

// Member implements config.Rewriter.
func (p *place) Member(name string) (string, config.Rewriter) { return p.name(name), p.member(name) }

// name masks the name of one of p's members.
func (p *place) name(name string) string {
	if p.words.isName(name) {
		return p.keys().keepPublic(name)
	}
	return p.keys().Text(name)
}

// fold gives an attribute and its property one name.
func fold(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

func (p *place) member(name string) *place {
	if known := p.children["."+name]; known != nil {
		return known
	}
	a := p.attribute(name)
	property := p.property(name)
	if a != nil {
		property = a.Property
	}
	var c *place
	switch {
	case a != nil:
		c = p.child("attribute "+a.Name, p.stemOf(a.Name), func(c *place) {
			c.object, c.sensitive = a.Nested, c.sensitive || a.Sensitive
			c.setShape(a.Type)
			c.setCloud(p, property)
			if a.HasDefault() && property != "" {
				c.publish(values.ToJSON(a.Default))
			}
		})
	case property != "" || !p.shape.IsMapType() && p.words.isName(name):
		c = p.child("name "+fold(name), p.stemOf(name), func(c *place) { c.setCloud(p, cmp.Or(property, name)) })
	default:
		c = p.child("entry ", "value", func(c *place) {
			if c.ordered = true; p.shape.IsMapType() {
				c.object = p.object
				c.setShape(p.shape.ElementType())
			}
			c.setCloud(p, "(any)")
		})
	}
	p.children["."+name] = c
	return c
}

func (p *place) attribute(name string) *schema.Attribute {
	if p.object == nil || p.shape.IsMapType() {
		return nil
	}
	if a := p.object.Get(name); a != nil {
		return a
	}
	for _, matches := range []func(*schema.Attribute) bool{
		func(a *schema.Attribute) bool { return a.Property == name },
		func(a *schema.Attribute) bool { return fold(a.Name) == fold(name) },
	} {
		if i := slices.IndexFunc(p.object.Attributes, matches); i >= 0 {
			return p.object.Attributes[i]
		}
	}
	return nil
}

// property returns the resource schema's spelling of a member's name, or "".
func (p *place) property(name string) string {
	for _, c := range p.cloud {
		for _, declared := range c.Names() {
			if fold(declared) == fold(name) {
				return declared
			}
		}
	}
	return ""
}

// shortNumber finds the 3 of s_3, which is no word of its own.
var shortNumber = regexp.MustCompile(`_(\d)`)

// stemOf names stand-ins after a member, whose name is public.
func (p *place) stemOf(name string) string {
	words := strings.FieldsFunc(strings.ToLower(shortNumber.ReplaceAllString(awscc.Behavior{}.Snake(name), "$1")), func(r rune) bool { return r == '_' })
	if len(words) == 0 {
		return "value"
	}
	if last := words[len(words)-1]; last == "key" && len(words) == 1 && strings.HasSuffix(p.stem, "tag") {
		return "tag"
	} else if len(last) > 3 && !strings.HasSuffix(last, "ss") && !strings.HasSuffix(last, "us") && !strings.HasSuffix(last, "ies") {
		words[len(words)-1] = strings.TrimSuffix(last, "s")
	}
	return strings.Join(words[max(0, len(words)-2):], "-")
}

func (p *place) setShape(t cty.Type) {
	for ; t.IsListType() || t.IsSetType(); t = t.ElementType() {
		p.ordered, p.quoted = true, p.quoted || t.IsSetType() && !t.ElementType().IsPrimitiveType()
	}
	p.shape = t
}

// plainWord is a branch of a pattern that serves as an enum, such as ^(none|all)$.
var plainWord = regexp.MustCompile(`^[\w-]+$`)

// mostArrays bounds the arrays within arrays of one place, since a schema may refer to itself.
const mostArrays = 4

// setCloud takes what the resource schema says of a member of parent, and of that member's elements.
func (p *place) setCloud(parent *place, property string) {
	if property == "" || len(parent.cloud) == 0 {
		return
	}
	p.path = parent.path.Child(property)
	for _, above := range parent.cloud {
		for c, depth := above.Child(property), 0; len(c.Nodes) > 0 && depth < mostArrays; c, depth = c.Child("*"), depth+1 {
			if p.cloud = append(p.cloud, c); c.Keyword("items") == nil {
				break
			}
		}
	}
	for _, n := range p.nodes() {
		for _, keyword := range []string{"enum", "const", "default", "minimum", "maximum"} {
			p.publish(n.Keys[keyword])
		}
		for _, branch := range strings.FieldsFunc(n.Text("pattern"), func(r rune) bool { return strings.ContainsRune("^()|$", r) }) {
			if plainWord.MatchString(branch) {
				p.publish(branch)
			}
		}
	}
	if p.sensitive = p.sensitive || p.resource.WriteOnly.Covers(p.path); !p.resource.ReadOnly.Covers(p.path) {
		p.rules = rulesOf(p.nodes())
	}
	if len(p.cloud) > 0 && p.cloud[0].Keyword("items") != nil {
		p.path = p.path.Child("*")
	}
}

func (p *place) nodes() (nodes []cfn.Node) {
	for _, c := range p.cloud {
		nodes = append(nodes, c.Nodes...)
	}
	return nodes
}

// publish notes that the schema names a value, here or in members of it.
func (p *place) publish(v any) {
	switch v := v.(type) {
	case nil:
	case string:
		p.public[v] = true
	case []any:
		for _, element := range v {
			p.publish(element)
		}
	case map[string]any:
		for _, name := range jsonv.Keys(v) {
			p.member(name).publish(v[name])
		}
	default:
		p.public[jsonv.Key(v)] = true
	}
}

var pathIndex = regexp.MustCompile(`\[(?:"(?:[^"\\]|\\.)*"|[^\]]*)\]`)

// at returns the place of a Terraform path such as rule[0].port. A key stands for its whole map.
func (p *place) at(path string) *place {
	for name := range strings.SplitSeq(pathIndex.ReplaceAllString(path, ""), ".") {
		if _, err := strconv.Atoi(name); err != nil {
			p = p.member(name)
		}
	}
	return p
}

func (p *place) markSensitive() {
	p.sensitive = true
	for _, c := range p.children {
		if !c.sensitive {
			c.markSensitive()
		}
	}
}

// sortKey is the text by which values here are compared.
func (p *place) sortKey(text string) string {
	switch {
	case p.quoted && p.shape == cty.Number:
		return text + ";"
	case p.quoted:
		return strconv.Quote(text)[1:]
	}
	return text
}
