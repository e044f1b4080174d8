package main

import (
	"fmt"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/markdown"
)

// mostSections keeps the Markdown within what a pull request's comment can hold.
const mostSections = 25

// checkedMarkdown writes a comment for a pull request, or a job's summary.
func (t *terminal) checkedMarkdown(c *checked) {
	paragraph := func(parts ...any) {
		t.line()
		t.line(parts...)
	}
	block := func(language, text string) {
		fence := markdown.Fence(text, 3)
		paragraph(fence, language, "\n", clipLines(text), "\n", fence)
	}
	sections := func(kind string, remarks []remark, body func(remark)) {
		for _, m := range remarks[:min(len(remarks), mostSections)] {
			paragraph("#### ", kind, markdown.Prose(m.Title))
			paragraph(c.markdownPlace(m))
			body(m)
		}
		if more := len(remarks) - mostSections; more > 0 {
			paragraph(fmt.Sprintf("There are %d more; `--format json` lists them all.", more))
		}
	}
	t.line("### ccplay check, awscc ", c.release)
	paragraph("**", c.summary(), "**")
	remarks := grouped(c.remarks())
	c.prove(remarks)
	worse := ""
	if c.flags.upgradeTo != "" {
		paragraph(c.newestText())
		worse = "In " + c.flags.upgradeTo + ": "
	}
	sections(worse, remarks, func(m remark) {
		if paragraph(markdown.Prose(m.Cause)); restsOn(m) != "" {
			paragraph("**Assumed:** ", markdown.Prose(restsOn(m)))
		}
		paragraph("**Fix:** ", markdown.Prose(m.Fix))
		for _, made := range c.fixes(m) {
			if paragraph("**Confirmed by a rerun:** ", markdown.Prose(made.label)); made.diff != "" {
				block("diff", made.diff)
			}
		}
	})
	if c.flags.upgradeTo != "" {
		sections("No more: ", c.improvements(), func(remark) {})
		sections("", c.requestChanges(), func(m remark) { block("diff", m.Cause) })
	}
	if commands := c.readCommands(); commands != nil {
		paragraph("To settle the live order, give the output of these to `--live`:")
		block("sh", strings.Join(commands, "\n"))
	}
	for _, caveat := range c.caveats() {
		paragraph(markdown.Prose(caveat))
	}
}

// markdownPlace says what kind of remark it is, of which instances, and where.
func (c *checked) markdownPlace(m remark) string {
	var parts []string
	if m.Code != "" {
		parts = append(parts, string(m.Severity)+" "+markdown.Code(m.Code))
	}
	if len(m.of) > 0 {
		parts = append(parts, markdown.Code(m.of[0].Address)+strings.TrimPrefix(m.addresses(), m.of[0].Address))
	}
	if m.at != nil {
		parts = append(parts, markdown.Code(placed(c.repositoryPath(m.at), m.at)))
	}
	return strings.Join(parts, " · ")
}
