package main

import (
	"embed"
	"flag"
	"fmt"
	"strings"
)

// helpFiles has a file for each command: its operands on the first line, a summary on the second,
// and then what --help says of it.
//
//go:embed help/*.txt
var helpFiles embed.FS

type help struct{ synopsis, summary, text string }

func (c command) help() help {
	file, _ := helpFiles.ReadFile("help/" + c.name + ".txt") // A test sees to it that there is one.
	operands, rest, _ := strings.Cut(string(file), "\n")
	summary, text, _ := strings.Cut(rest, "\n")
	return help{strings.TrimSpace("ccplay " + c.name + " " + operands), summary, strings.Trim(text, "\n")}
}

func usage(t *terminal) {
	t.line("ccplay shows what Terraform sends to AWS Cloud Control, and why an apply fails.")
	t.line()
	var rows [][2]string
	for _, c := range commands {
		h := c.help()
		rows = append(rows, [2]string{h.synopsis, h.summary})
	}
	t.columns(rows)
	t.line()
	t.line("The exit status is 0 when all is well, 1 when a fault is found, and 2 when the input cannot be used.")
	t.line("`ccplay COMMAND --help` says more, and `ccplay --version` names the build and its catalog.")
}

func (c command) usage(t *terminal, flags *flag.FlagSet) {
	h := c.help()
	t.line(bold.of(h.synopsis), ": ", h.summary)
	t.line()
	t.line(h.text)
	var rows [][2]string
	flags.VisitAll(func(f *flag.Flag) {
		value, effect := flag.UnquoteUsage(f)
		rows = append(rows, [2]string{"--" + f.Name + " " + value, effect})
	})
	if rows != nil {
		t.line()
		t.columns(rows)
	}
}

// columns writes terms, and beside each what it means.
func (t *terminal) columns(rows [][2]string) {
	width := 0
	for _, row := range rows {
		width = max(width, len(row[0]))
	}
	for _, row := range rows {
		t.prose(plain.of(fmt.Sprintf("  %-*s  ", width, row[0])), plain.of(row[1]))
	}
}
