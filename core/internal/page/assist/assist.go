// Package assist helps the editor: completion, hover and formatting. Offsets count UTF-16 units.
package assist

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/page/protocol"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// Env is what is known of the provider. Schema returns nil for a type that it lacks.
type Env struct {
	Types  func() []string
	Schema func(resourceType string) *schema.Object
}

// Format lays text out as terraform fmt does, or says why it cannot be read.
func Format(text string) (string, *source.Problem) {
	text = source.Clean(text)
	if problem := config.CheckSyntax(source.New("config", text)); problem != nil {
		return "", problem
	}
	return string(hclwrite.Format([]byte(text))), nil
}

// Complete returns what may be typed at offset, or nil. The editor filters it by what has been.
func Complete(text *source.Text, offset int, env Env) *protocol.Completions {
	at := text.Byte(offset)
	c := locate(text, at, env)
	if c == nil {
		return nil
	}
	var options []protocol.Completion
	switch c.role {
	case typeRole:
		for _, name := range env.Types() {
			options = append(options, c.offer(`"`+name+`"`, "type"))
		}
	case nameRole, referenceRole:
		options = c.names(indentAt(text.Body, at))
	case valueRole:
		for _, value := range c.slot.values() {
			if !c.quoted || strings.HasPrefix(value, `"`) {
				options = append(options, c.offer(value, "value"))
			}
		}
	case noRole:
	}
	word := text.Body[c.from:c.to]
	isOffered := slices.ContainsFunc(options, func(o protocol.Completion) bool { return o.Label == word && o.Insert == "" })
	// After a finished word, Enter means a new line. A number is finished at any length.
	isFinished := !c.quoted && word != "" && at == c.to && (isOffered || '0' <= word[0] && word[0] <= '9')
	if len(options) == 0 || isFinished {
		return nil
	}
	end := c.to
	if n := strings.IndexAny(text.Body[at:end], " ,]})"); n >= 0 && !isOffered {
		end = at + n // A string that is still open runs on into what follows it.
	}
	tail := text.Range(at, end)
	return &protocol.Completions{From: text.Range(c.from, c.from).From, Tail: tail.To - tail.From, Options: options}
}

// indentAt returns the blanks that start the line which holds an offset.
func indentAt(text string, offset int) string {
	line := text[strings.LastIndexByte(text[:offset], '\n')+1 : offset]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// offer is the completion of a literal, whose quotes may have been typed already.
func (c *cursor) offer(literal, kind string) protocol.Completion {
	option := protocol.Completion{Label: strings.TrimSuffix(strings.TrimPrefix(literal, `"`), `"`), Kind: kind}
	if !c.quoted && option.Label != literal {
		option.Insert = literal
	}
	return option
}

func (c *cursor) names(indent string) []protocol.Completion {
	var options []protocol.Completion
	for _, a := range c.object.Attributes {
		repeats := a.Block && a.Nesting != schema.Single && a.MaxItems != 1
		if c.frame.used[a.Name] && !repeats || !a.Optional && !a.Required && a.Computed {
			continue
		}
		option := protocol.Completion{Label: a.Name, Kind: "attribute", Detail: a.TypeText(), Info: a.Summary()}
		if a.Required {
			option.Detail += ", required"
		}
		if c.role == nameRole && !c.quoted && !c.followed {
			if option.Insert = a.Name + " = "; a.Block {
				option.Insert, option.Closing = a.Name+" {\n  "+indent, "\n"+indent+"}"
			}
		}
		options = append(options, option)
	}
	return options
}

// values lists the literals that fit, where there are few.
func (s slot) values() []string {
	switch {
	case s.attribute == nil || !s.t.IsPrimitiveType():
		return nil
	case s.t == cty.Bool:
		return []string{"true", "false"}
	}
	return s.attribute.Enum
}

// Hover describes the attribute whose name is at offset, or returns nil.
func Hover(text *source.Text, offset int, env Env) *protocol.Hover {
	at := text.Byte(offset)
	c := locate(text, at, env)
	if c == nil || c.role != nameRole && c.role != referenceRole {
		return nil
	}
	a := c.object.Get(text.Body[c.from:c.to])
	if a == nil {
		return nil
	}
	where := text.Range(c.from, c.to)
	hover := &protocol.Hover{From: where.From, To: where.To, Title: a.Name, Description: a.Summary()}
	if a.Property != "" {
		hover.Title += " → " + a.Property
	}
	facts := append([]string{a.TypeText()}, a.Flags()...)
	if a.Has(schema.RequiresReplace) || a.Has(schema.RequiresReplaceIfConfigured) {
		facts = append(facts, "forces replacement")
	}
	if a.HasDefault() {
		facts = append(facts, "default "+strings.Join(strings.Fields(config.Expr(a.Default)), " "))
	}
	if len(a.Enum) > 0 {
		facts = append(facts, "one of "+listSome(a.Enum))
	}
	hover.Detail = strings.Join(facts, ", ")
	return hover
}

func listSome(values []string) string {
	const most = 8
	if len(values) > most {
		values = append(slices.Clone(values[:most]), fmt.Sprintf("%d more", len(values)-most))
	}
	return strings.Join(values, " | ")
}

// maxRepairs bounds how often tokens starts again, as each time reads the rest of the text.
const maxRepairs = 4

// tokens splits half-typed text. A string left open ends with its line, where the lexer would run on.
func tokens(text string) hclsyntax.Tokens {
	var all hclsyntax.Tokens
	for start, repairs := 0, 0; ; repairs++ {
		part, _ := config.Tokens(source.New("", text[start:]))
		for i := range part {
			part[i].Range.Start.Byte += start
			part[i].Range.End.Byte += start
		}
		open := slices.IndexFunc(part, func(t hclsyntax.Token) bool { return t.Type == hclsyntax.TokenQuotedNewline })
		if open < 0 || repairs == maxRepairs {
			return append(all, part...)
		}
		start = part[open].Range.Start.Byte
		part[open].Type, part[open].Range.End = hclsyntax.TokenCQuote, part[open].Range.Start
		all = append(all, part[:open+1]...)
	}
}
