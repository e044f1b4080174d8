// Command ccplay shows what Terraform's awscc provider would send to AWS Cloud Control, and why an
// apply fails. docs/command-line.md is its manual.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/aws/catalog"
	"github.com/ccplay/ccplay/core/internal/aws/catalog/local"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/engine"
)

// The exit statuses.
const (
	exitOK       = 0
	exitFault    = 1
	exitUnusable = 2
)

// app is what a command needs from outside.
type app struct {
	stdin          io.Reader
	stdout, stderr *terminal
	catalog        *catalog.Catalog
}

type command struct {
	name, operands, summary string
	// prepare declares the flags and returns what runs once they are parsed.
	prepare func(*app, *flag.FlagSet) action
}

// action returns the exit status. An error means that the input cannot be used.
type action func(operands []string) (int, error)

var commands = []command{
	{"run", "FILE", "explain one scenario: verdict, steps and fix", runCommand},
	{"import", "FILE...", "make a scenario from logs, plans, state and HCL", importCommand},
	{"check", "PLAN.json", "run every awscc change in a plan from `terraform show -json`", checkCommand},
	{"link", "FILE", "print a scenario's permalink fragment", linkCommand},
	{"batch", "", "read a scenario on each line and write a report on each line", batchCommand},
	{"schemas", "[add SOURCE]", "list the catalog, or add each release's own schemas to it", schemasCommand},
	{"serve", "[DIR]", "serve the playground on this machine", serveCommand},
}

const fileHelp = `For run and link, FILE is a .tf file, a scenario's .json, an example's folder or a permalink.
"-" reads standard input. The exit status is 0 when all is well, 1 when an apply would go wrong,
and 2 when the input cannot be used.`

func main() {
	a := &app{stdin: os.Stdin, stdout: openTerminal(os.Stdout), stderr: openTerminal(os.Stderr), catalog: local.Catalog()}
	os.Exit(a.main(os.Args[1:]))
}

func (a *app) main(args []string) int {
	status, err := a.dispatch(args)
	if err = errors.Join(err, a.stdout.err); err != nil {
		a.stderr.problem(*source.AsProblem(err), nil)
		return exitUnusable
	}
	return status
}

func (a *app) dispatch(args []string) (int, error) {
	switch {
	case len(args) == 0:
		usage(a.stderr)
		return exitUnusable, nil
	case slices.Contains([]string{"--version", "-version", "version"}, args[0]):
		a.version()
		return exitOK, nil
	case args[0] == "help" && len(args) > 1:
		args = []string{args[1], "--help"}
	case slices.Contains([]string{"help", "--help", "-help", "-h"}, args[0]):
		usage(a.stdout)
		return exitOK, nil
	}
	i := slices.IndexFunc(commands, func(c command) bool { return c.name == args[0] })
	if i < 0 {
		return 0, unknownCommand(args[0])
	}
	c := commands[i]
	flags := flag.NewFlagSet(c.name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	run := c.prepare(a, flags)
	operands, err := parseAnywhere(flags, args[1:])
	if errors.Is(err, flag.ErrHelp) {
		c.usage(a.stdout, flags)
		return exitOK, nil
	} else if err != nil {
		return 0, misuse(c.name, err.Error())
	}
	return run(operands)
}

// parseAnywhere takes flags before, between and after the operands, up to a "--".
func parseAnywhere(flags *flag.FlagSet, args []string) ([]string, error) {
	var operands, literal []string
	if i := slices.Index(args, "--"); i >= 0 {
		args, literal = args[:i], args[i+1:]
	}
	for {
		if err := flags.Parse(args); err != nil {
			return nil, err
		}
		if flags.NArg() == 0 {
			return append(operands, literal...), nil
		}
		operands, args = append(operands, flags.Arg(0)), flags.Args()[1:]
	}
}

func misuse(name, message string) error {
	return &source.Problem{Message: message, Suggestion: "See `ccplay " + name + " --help`."}
}

func unknownCommand(name string) error {
	names := make([]string, len(commands))
	for i, c := range commands {
		names[i] = c.name
	}
	problem := &source.Problem{Message: fmt.Sprintf("There is no command %q.", name), Suggestion: "The commands are " + strings.Join(names, ", ") + "."}
	if near := source.Nearest(name, names); near != "" {
		problem.Suggestion = "Did you mean `ccplay " + near + "`?"
	}
	return problem
}

func usage(t *terminal) {
	t.line("ccplay shows what Terraform sends to AWS Cloud Control, and why an apply fails.")
	t.line()
	for _, c := range commands {
		t.line(fmt.Sprintf("  ccplay %-21s %s", c.name+" "+c.operands, c.summary))
	}
	t.line()
	t.line(fileHelp)
	t.line("`ccplay COMMAND --help` lists a command's flags.")
}

func (c command) usage(t *terminal, flags *flag.FlagSet) {
	t.line("ccplay ", strings.TrimSpace(c.name+" "+c.operands), ": ", c.summary)
	t.line()
	flags.VisitAll(func(f *flag.Flag) {
		value, help := flag.UnquoteUsage(f)
		t.line(fmt.Sprintf("  --%-17s %s", f.Name+" "+value, help))
	})
	t.line()
	t.line(fileHelp)
}

func (a *app) engine() *engine.Engine { return engine.New(a.catalog) }
