package config

import (
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/terraform"
)

// Site is where a block is written. Finding one evaluates nothing.
type Site struct {
	// Range covers the header, and Arguments holds the name of each argument.
	Range     *source.Range
	Arguments map[string]*source.Range
	Waivers   []Waiver
}

// Waiver is one code of an ignore comment.
type Waiver struct {
	Code string
	// Argument is the block's own that the comment is in or above, or empty for the whole block.
	Argument string
	Range    *source.Range
}

// Site finds the block of a resource, or returns nil. Its waivers include those of the module blocks
// that lead to it, since a module's own text is often someone else's.
func (c *Configuration) Site(address terraform.Address) *Site {
	var inherited []Waiver
	key := ""
	for _, call := range address.Modules {
		block := c.modules[key].declared["module."+call.Name]
		if block == nil || c.modules[calledKey(key, block)] == nil {
			return nil
		}
		for _, w := range c.site(block).Waivers {
			inherited = append(inherited, Waiver{Code: w.Code, Range: w.Range})
		}
		key = calledKey(key, block)
	}
	block := c.modules[key].declared[address.Type+"."+address.Name]
	if block == nil {
		return nil
	}
	site := *c.site(block)
	site.Waivers = slices.Concat(site.Waivers, inherited)
	return &site
}

// SkippedSite is the site of the module block that Skipped has at an index.
func (c *Configuration) SkippedSite(i int) *Site { return c.site(c.skipped[i]) }

func (c *Configuration) site(block *hclsyntax.Block) *Site {
	if c.sites[block] != nil {
		return c.sites[block]
	}
	site := &Site{Range: c.place(block.DefRange()), Arguments: map[string]*source.Range{}}
	for name, a := range block.Body.Attributes {
		site.Arguments[name] = c.place(a.NameRange)
	}
	within := func(line int, r hcl.Range) bool {
		return r.Filename == block.TypeRange.Filename && r.Start.Line <= line && line <= r.End.Line
	}
	for _, comment := range c.places[block.TypeRange.Filename].ignoreComments() {
		if !within(comment.line, block.Range()) {
			continue
		}
		argument := ""
		for name, a := range block.Body.Attributes {
			if comment.line > block.TypeRange.Start.Line && within(comment.line, a.SrcRange) {
				argument = name
			}
		}
		for _, code := range comment.codes {
			site.Waivers = append(site.Waivers, Waiver{code, argument, c.place(comment.at)})
		}
	}
	if c.sites == nil {
		c.sites = map[*hclsyntax.Block]*Site{}
	}
	c.sites[block] = site
	return site
}

const ignoreWord = "ccplay-ignore"

var ignorePattern = regexp.MustCompile(`^(?:#|//|/\*)\s*` + ignoreWord + `\b:?[ \t]*([\w-]+(?:[ \t]*,[ \t]*[\w-]+)*)?`)

// ignoreComment is about a line: its own if that has code, or else the next that has.
type ignoreComment struct {
	line  int
	codes []string
	at    hcl.Range
}

func (f *file) ignoreComments() []ignoreComment {
	if f.isScanned || f.isJSON() || !strings.Contains(f.text.Body, ignoreWord) {
		return f.comments
	}
	f.isScanned = true
	tokens, _ := hclsyntax.LexConfig([]byte(f.text.Body), f.name, hcl.InitialPos) // It has been parsed.
	codeLine, placed := 0, 0
	for _, token := range tokens {
		switch token.Type {
		case hclsyntax.TokenNewline:
		case hclsyntax.TokenComment:
			if match := ignorePattern.FindSubmatch(token.Bytes); match != nil {
				codes := strings.Split(strings.Join(strings.Fields(string(match[1])), ""), ",")
				if f.comments = append(f.comments, ignoreComment{codeLine, codes, token.Range}); token.Range.Start.Line == codeLine {
					placed = len(f.comments)
				}
			}
		default:
			for codeLine = token.Range.Start.Line; placed < len(f.comments); placed++ {
				f.comments[placed].line = codeLine
			}
		}
	}
	return f.comments
}
