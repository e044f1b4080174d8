package assist

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// role is what belongs at the cursor.
type role int

const (
	noRole role = iota
	typeRole
	nameRole
	// referenceRole is an attribute's name in ignore_changes.
	referenceRole
	valueRole
)

// cursor is a place in the text, and what the tokens before it say about it.
type cursor struct {
	role role
	// from and to enclose the word there, in bytes and without any quotes.
	from, to int
	quoted   bool
	// followed is true when the word already has an equals sign or a brace after it.
	followed bool
	frame    *frame
	object   *schema.Object
	slot     slot
}

// slot is the place of a value: an attribute's, or one of its elements'. It is zero when unknown.
type slot struct {
	attribute *schema.Attribute
	t         cty.Type
}

func slotOf(a *schema.Attribute) slot {
	if a == nil {
		return slot{}
	}
	return slot{a, a.Type}
}

func (s slot) element() slot {
	if s.attribute == nil || !s.t.IsCollectionType() {
		return slot{}
	}
	return slot{s.attribute, s.t.ElementType()}
}

// object describes the names inside braces that are written in this slot.
func (s slot) object() *schema.Object {
	switch {
	case s.attribute == nil || s.t.IsMapType():
		return nil
	case s.t.IsCollectionType():
		return s.element().object()
	case s.attribute.Nested != nil || !s.t.IsObjectType():
		return s.attribute.Nested
	}
	var members []*schema.Attribute
	for name, t := range s.t.AttributeTypes() {
		members = append(members, &schema.Attribute{Name: name, Type: t, Optional: true})
	}
	return schema.NewObject(members)
}

type frameKind int

const (
	fileFrame frameKind = iota
	// namesFrame is a block's body or an object.
	namesFrame
	dynamicFrame
	lifecycleFrame
	ignoreFrame
	// valuesFrame is a tuple, parentheses or anything else in which a value may start anywhere.
	valuesFrame
)

// frame is an open bracket.
type frame struct {
	kind   frameKind
	closer hclsyntax.TokenType
	// object gives the names in the frame, and is made only if the cursor needs it.
	object func() *schema.Object
	// slot is that of every value in the frame, where they have no names of their own.
	slot func() slot
	used map[string]bool

	// words are the names and labels of the current item, up to its equals sign.
	words    []string
	assigned bool
}

func noObject() *schema.Object { return nil }

func noSlot() slot { return slot{} }

// current returns the slot of the value being written in f.
func (f *frame) current() func() slot {
	if f.kind != namesFrame || len(f.words) == 0 {
		return f.slot
	}
	name := f.words[0]
	return func() slot {
		if object := f.object(); object != nil {
			return slotOf(object.Get(name))
		}
		return f.slot()
	}
}

// reader follows the brackets of a text that need not be valid.
type reader struct {
	env    Env
	frames []*frame
}

func (r *reader) top() *frame { return r.frames[len(r.frames)-1] }

// passThrough lists the functions whose arguments have the shape of their result.
var passThrough = []string{"coalesce", "coalescelist", "concat", "distinct", "merge", "sensitive", "setunion", "tolist", "tomap", "toset", "try"}

func (r *reader) open(all hclsyntax.Tokens, i int) {
	outer := r.top()
	value := outer.current()
	f := &frame{kind: valuesFrame, object: noObject, slot: noSlot, used: map[string]bool{}}
	switch all[i].Type {
	case hclsyntax.TokenOBrack:
		f.closer, f.slot = hclsyntax.TokenCBrack, func() slot { return value().element() }
		if outer.kind == lifecycleFrame && slices.Equal(outer.words, []string{"ignore_changes"}) {
			f.kind, f.object = ignoreFrame, outer.object
		}
	case hclsyntax.TokenOParen:
		f.closer = hclsyntax.TokenCParen
		if i > 0 && (all[i-1].Type != hclsyntax.TokenIdent || slices.Contains(passThrough, string(all[i-1].Bytes))) {
			f.slot = value
		}
	case hclsyntax.TokenOBrace:
		f.kind, f.closer = namesFrame, hclsyntax.TokenCBrace
		if outer.assigned || outer.kind == valuesFrame {
			f.object, f.slot = func() *schema.Object { return value().object() }, func() slot { return value().element() }
		} else {
			r.openBlock(f, outer)
		}
	default:
		f.closer = hclsyntax.TokenTemplateSeqEnd
	}
	r.frames = append(r.frames, f)
}

func (r *reader) openBlock(f, outer *frame) {
	words := slices.Concat(outer.words, []string{"", ""})
	nested := func(name string) func() *schema.Object {
		return func() *schema.Object {
			s := slotOf(outer.object().Get(name))
			if s.attribute != nil && s.attribute.Nested != nil {
				return s.attribute.Nested
			}
			return s.object()
		}
	}
	switch {
	case outer.kind == fileFrame && words[0] == "resource":
		f.object = func() *schema.Object { return r.env.Schema(words[1]) }
	case outer.kind == dynamicFrame:
		f.object = outer.object
	case words[0] == "dynamic":
		f.kind, f.object = dynamicFrame, nested(words[1])
	case words[0] == "lifecycle" && len(r.frames) == 2:
		f.kind, f.object = lifecycleFrame, outer.object
	default:
		f.object = nested(words[0])
	}
}

// read takes in token i. counts is false for the word at the cursor, which is not yet in use.
func (r *reader) read(all hclsyntax.Tokens, i int, counts bool) {
	switch f, token := r.top(), all[i]; token.Type {
	case hclsyntax.TokenOBrace, hclsyntax.TokenOBrack, hclsyntax.TokenOParen, hclsyntax.TokenTemplateInterp, hclsyntax.TokenTemplateControl:
		r.open(all, i)
	case hclsyntax.TokenCBrace, hclsyntax.TokenCBrack, hclsyntax.TokenCParen, hclsyntax.TokenTemplateSeqEnd:
		// A closing bracket also closes those of other kinds that were left open inside it.
		for depth := len(r.frames) - 1; depth > 0; depth-- {
			if r.frames[depth].closer == token.Type {
				r.frames = r.frames[:depth]
				break
			}
		}
	case hclsyntax.TokenIdent, hclsyntax.TokenQuotedLit:
		word := string(token.Bytes)
		if f.kind == namesFrame && word == "for" && len(f.words) == 0 {
			f.kind = valuesFrame
		}
		if !f.assigned {
			f.used[word] = f.used[word] || counts && len(f.words) == 0
			f.words = append(f.words, word)
		}
	case hclsyntax.TokenEqual, hclsyntax.TokenColon:
		f.assigned = true
	case hclsyntax.TokenComma, hclsyntax.TokenNewline:
		f.words, f.assigned = nil, false
	case hclsyntax.TokenComment:
		if endsLine(token) {
			f.words, f.assigned = nil, false
		}
	}
}

func endsLine(t hclsyntax.Token) bool { return t.Bytes[len(t.Bytes)-1] == '\n' }

// locate describes a byte offset. It returns nil inside a comment, a heredoc or a reference.
func locate(text *source.Text, offset int, env Env) *cursor {
	all := tokens(text.Body)
	r := reader{env: env, frames: []*frame{{kind: fileFrame, object: noObject, slot: noSlot, used: map[string]bool{}}}}
	var c *cursor
	for i, token := range all {
		word := token.Type == hclsyntax.TokenIdent || token.Type == hclsyntax.TokenQuotedLit || token.Type == hclsyntax.TokenNumberLit
		start, end := token.Range.Start.Byte, token.Range.End.Byte
		last := token.Type == hclsyntax.TokenEOF || token.Type == hclsyntax.TokenCQuote && start == end
		here := c == nil && (offset < end || offset == end && (word || last))
		if here {
			c = &cursor{from: offset, to: offset, frame: r.top()}
			next := i
			if word && start <= offset {
				c.from, c.to, next = start, end, i+1
			}
			if start < c.from || !c.interpret(all[:i], all[next:]) {
				return nil
			}
		}
		r.read(all, i, !here || c.from != start)
	}
	return c
}

// interpret fills in the role, from the tokens on either side of the word.
func (c *cursor) interpret(before, after hclsyntax.Tokens) bool {
	if len(before) == 0 {
		return false
	}
	previous := before[len(before)-1]
	switch c.quoted = previous.Type == hclsyntax.TokenOQuote; previous.Type {
	case hclsyntax.TokenDot, hclsyntax.TokenOHeredoc, hclsyntax.TokenStringLit, hclsyntax.TokenTemplateSeqEnd, hclsyntax.TokenQuotedLit:
		return false
	case hclsyntax.TokenComment:
		if !endsLine(previous) && previous.Range.End.Byte == c.from {
			return false
		}
	}
	c.followed = len(after) > 0 && slices.Contains([]hclsyntax.TokenType{hclsyntax.TokenEqual, hclsyntax.TokenColon, hclsyntax.TokenOBrace}, after[0].Type)
	if c.quoted && len(before) > 1 {
		previous = before[len(before)-2]
	}
	switch f := c.frame; {
	case f.kind == fileFrame && slices.Equal(f.words, []string{"resource"}):
		c.role = typeRole
	case f.kind == ignoreFrame && len(f.words) == 0:
		c.role, c.object = referenceRole, f.object()
	case f.kind == namesFrame && !f.assigned && len(f.words) == 0:
		c.role, c.object = nameRole, f.object()
	case f.kind == namesFrame && !f.assigned && c.quoted && slices.Equal(f.words, []string{"dynamic"}):
		c.role, c.object = nameRole, f.object()
	case (f.kind == valuesFrame || f.kind == namesFrame && f.assigned) && slices.Contains(beforeValue, previous.Type):
		c.role, c.slot = valueRole, f.current()()
	}
	return c.object != nil || c.role == typeRole || c.role == valueRole
}

// beforeValue lists the tokens after which a value of the slot's own type starts.
var beforeValue = []hclsyntax.TokenType{
	hclsyntax.TokenEqual, hclsyntax.TokenColon, hclsyntax.TokenQuestion, hclsyntax.TokenFatArrow, hclsyntax.TokenComma,
	hclsyntax.TokenOBrack, hclsyntax.TokenOParen, hclsyntax.TokenNewline, hclsyntax.TokenComment,
}
