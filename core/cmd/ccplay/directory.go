package main

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/importer"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/survey"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
	"github.com/ccplay/ccplay/core/internal/terraform/config/disk"
)

// assignment is one --var or --var-file. A later one wins, whichever kind it is.
type assignment struct{ text, file string }

func declareVariables(flags *flag.FlagSet) *[]assignment {
	all := new([]assignment)
	flags.Func("var", "set a variable of the root module, as `NAME=VALUE`", func(text string) error {
		*all = append(*all, assignment{text: text})
		return nil
	})
	flags.Func("var-file", "a tfvars `FILE` to read", func(file string) error {
		*all = append(*all, assignment{file: file})
		return nil
	})
	return all
}

// variables returns the values that a configuration gets from outside its own files, by expression.
func (a *app) variables(c *config.Configuration, assignments []assignment) (map[string]any, error) {
	declared, given := c.Variables(), map[string]any{}
	read := func(text *source.Text) error {
		set, problems := config.ReadVariables(text)
		if len(problems) > 0 {
			return &source.Problem{Message: placed(text.File, problems[0].Range) + ": " + problems[0].Message, Suggestion: problems[0].Suggestion}
		}
		for name, v := range set {
			given["var."+name] = v
		}
		return nil
	}
	assign := func(origin, name, text string) error {
		if given["var."+name] = text; declared[name].IsExpression {
			return read(&source.Text{File: origin, Body: name + " = " + text + "\n"})
		}
		return nil
	}
	for _, name := range jsonv.Keys(declared) {
		if text, ok := os.LookupEnv("TF_VAR_" + name); ok && !declared[name].IsSet {
			if err := assign("TF_VAR_"+name, name, text); err != nil {
				return nil, err
			}
		}
	}
	for _, one := range assignments {
		name, text, isPair := strings.Cut(one.text, "=")
		_, isDeclared := declared[name]
		var err error
		switch {
		case one.file != "":
			if text, err = a.readText(one.file); err == nil {
				err = read(&source.Text{File: one.file, Body: text})
			}
		case !isPair:
			err = &source.Problem{Message: fmt.Sprintf("`--var %.80s` has no `=`.", one.text), Suggestion: "Write it like `--var environment=prod`."}
		case !isDeclared:
			problem := &source.Problem{Message: "The root module declares no variable " + prose.Code(name) + ".", Suggestion: "Declare it, or leave this `--var` out."}
			if near := source.Nearest(name, jsonv.Keys(declared)); near != "" {
				problem.Suggestion = "Did you mean " + prose.Code(near) + "?"
			}
			err = problem
		default:
			err = assign("--var "+name, name, text)
		}
		if err != nil {
			return nil, err
		}
	}
	return given, nil
}

// placed names a file with a line, if there is one.
func placed(file string, at *source.Range) string {
	if at == nil || at.Line == 0 {
		return file
	}
	return fmt.Sprintf("%s:%d", file, at.Line)
}

// directory is a configuration on this machine, with what the flags add to it.
type directory struct {
	path string
	// before is another directory, or "".
	before      string
	assignments []assignment
	state       map[string]importer.Stored
}

func isDirectory(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func openTree(dir string) (*disk.Tree, error) {
	tree, err := disk.Open(dir)
	if err != nil {
		return nil, unreadable(dir, err)
	}
	if slices.ContainsFunc(tree.Names(tree.Root), config.IsConfigFile) {
		return tree, nil
	}
	return nil, &source.Problem{Message: dir + " has no Terraform files.", Suggestion: "Give the directory of a root module, in which you run `terraform plan`."}
}

// loadDirectory makes a scenario of the files that a configuration uses. Their own problems show when it runs.
func (a *app) loadDirectory(in *input, d directory) error {
	tree, err := openTree(d.path)
	if err != nil {
		return err
	}
	given := map[string]any{}
	if c, problems := new(config.Loader).Load(config.Source{Tree: rootModule{tree}, Root: tree.Root}); problems == nil {
		if given, err = a.variables(c, d.assignments); err != nil {
			return err
		}
	}
	for address, stored := range d.state {
		given[address] = stored.Attributes
	}
	s := survey.Open(tree, tree.Root, given)
	depth, earlier := tree.Depth(s.Files), tree
	if d.before != "" {
		if earlier, err = openTree(d.before); err != nil {
			return err
		}
		files, used := config.Gather(earlier, earlier.Root, given)
		s.BeforeFiles, depth = scenario.Files(files), max(depth, earlier.Depth(files))
		s.Values = withValues(s.Values, used)
	}
	top, root := tree.Top(depth)
	if s.Root = root; root == "." {
		s.Root = ""
	}
	in.tree, in.tops = tree, map[string]string{"files": top, "beforeFiles": filepath.Join(earlier.Dir, strings.Repeat("../", depth))}
	if s.Files = tree.Moved(s.Files, root); d.before != "" {
		s.BeforeFiles = earlier.Moved(s.BeforeFiles, root)
	}
	in.scenario = s
	return nil
}

// rootModule is a tree without the modules that the root calls.
type rootModule struct{ *disk.Tree }

func (t rootModule) Names(dir string) []string {
	if dir != t.Root {
		return nil
	}
	return t.Tree.Names(dir)
}

// withValues adds to a scenario's values.
func withValues(values scenario.Doc, more map[string]any) scenario.Doc {
	if len(more) == 0 {
		return values
	}
	all := map[string]any{}
	if v, ok := jsonv.Decode(string(values)); ok {
		earlier, _ := v.(map[string]any)
		maps.Copy(all, earlier)
	}
	maps.Copy(all, more)
	return scenario.Doc(jsonv.Pretty(all))
}

func (a *app) readState(path string) (map[string]importer.Stored, error) {
	data, err := a.readFile(path, importer.MaxSize)
	if err != nil {
		return nil, err
	}
	state, problem := importer.State(importer.File{Name: path, Data: data})
	return state, asError(problem)
}

// nearby writes a path from the working directory, unless that leads far out.
func nearby(path string) string {
	if way, ok := fromWorkingDirectory(path); ok && !strings.HasPrefix(filepath.ToSlash(way), "../../../") {
		return way
	}
	return path
}

func fromWorkingDirectory(path string) (string, bool) {
	dir, err := os.Getwd()
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err == nil {
		path, err = filepath.Rel(dir, path)
	}
	return path, err == nil
}
