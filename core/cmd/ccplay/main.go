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

// command has its help in help/NAME.txt.
type command struct {
	name string
	// prepare declares the flags and returns what runs once they are parsed.
	prepare func(*app, *flag.FlagSet) action
}

// action returns the exit status. An error means that the input cannot be used.
type action func(operands []string) (int, error)

var commands = []command{
	{"run", runCommand},
	{"import", importCommand},
	{"check", checkCommand},
	{"hunt", huntCommand},
	{"test", testCommand},
	{"cloud", cloudCommand},
	{"link", linkCommand},
	{"batch", batchCommand},
	{"schemas", schemasCommand},
	{"serve", serveCommand},
}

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

func (a *app) engine() *engine.Engine { return engine.New(a.catalog) }
