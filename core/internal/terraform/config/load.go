package config

import (
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/base/values"
)

// Source is where a configuration comes from: one text, the files of a Tree, or both.
type Source struct {
	// Text counts as a file of the root module.
	Text *source.Text
	// Tree may be nil. Input is the scenario field that holds it, and Root the root module's directory.
	Tree        Tree
	Input, Root string
	// Given holds JSON values for variables and placeholders, by expression.
	Given map[string]any
}

// Configuration is a root module and those that it calls. It evaluates on demand and remembers what
// it has, so it is not safe for concurrent use.
type Configuration struct {
	// Skipped says which calls lead to a module that is not there.
	Skipped []source.Problem
	skipped []*hclsyntax.Block

	source Source
	places
	// modules holds the root module under "", and each other under the names of the calls that lead
	// to it, joined by dots.
	modules map[string]*module
	// variables holds what the root's tfvars files set.
	variables hclsyntax.Attributes
	// used, if not nil, gathers the given values that are.
	used map[string]any

	evaluation
}

// Loader keeps the files that it parsed for the last configuration, since an edit changes only one.
type Loader struct{ parsed places }

// installedModules is where terraform init lists the modules that it has downloaded.
const installedModules = ".terraform/modules/modules.json"

// maxCalls bounds the module calls in a configuration, before count and for_each.
const maxCalls = 2000

// Parse loads a configuration that is one text.
func Parse(text *source.Text) (*Configuration, []source.Problem) {
	return new(Loader).Load(Source{Text: text})
}

// Load checks the limits, the syntax and the declarations. The Configuration is nil when there are
// problems.
func (l *Loader) Load(from Source) (*Configuration, []source.Problem) {
	from.Root = path.Clean(from.Root)
	c := &Configuration{source: from, places: places{}, modules: map[string]*module{}, variables: hclsyntax.Attributes{}}
	in := loading{Configuration: c, earlier: l.parsed, byDir: map[string]*module{}, installed: map[string]string{}}
	in.readInstalled()
	in.load("", []string{from.Root})
	in.readVariables()
	if l.parsed = c.places; in.problems != nil {
		return nil, in.problems[:min(len(in.problems), maxProblems)]
	}
	c.start()
	return c, nil
}

type loading struct {
	*Configuration
	earlier places
	byDir   map[string]*module
	// installed holds the directory of each module that terraform init has seen, by its key.
	installed map[string]string
	problems  []source.Problem
}

func (in *loading) parse(name string, text *source.Text) *file {
	f := in.earlier[name]
	if f == nil || f.text.Body != text.Body || f.text.Input != text.Input {
		var problems []source.Problem
		if f, problems = parseFile(name, text, f); problems != nil {
			in.problems = append(in.problems, problems...)
			return nil
		}
	}
	in.places[name] = f
	return f
}

func (in *loading) read(name string) *file {
	body, _ := in.source.Tree.Read(name)
	text := &source.Text{Input: in.source.Input, File: name, Body: body}
	if body == NotText {
		in.problems = append(in.problems, *text.Problem(0, 0, text.Name()+" cannot be read as text.", "It must be UTF-8, no larger than 1 MiB, and inside the project."))
		return nil
	}
	return in.parse(name, text)
}

func (in *loading) names(dir string) []string {
	if in.source.Tree == nil {
		return nil
	}
	return in.source.Tree.Names(dir)
}

func (in *loading) readInstalled() {
	if in.names(in.source.Root) == nil {
		return
	}
	var manifest struct{ Modules []struct{ Key, Dir string } }
	text, _ := in.source.Tree.Read(path.Join(in.source.Root, installedModules))
	if jsonv.Check(source.New("", text)) == nil && json.Unmarshal([]byte(text), &manifest) == nil {
		for _, m := range manifest.Modules {
			in.installed[m.Key] = path.Join(in.source.Root, strings.ReplaceAll(m.Dir, `\`, "/"))
		}
	}
}

// readVariables reads the tfvars files that Terraform reads unasked. A later one wins.
func (in *loading) readVariables() {
	names := in.names(in.source.Root)
	for _, endings := range [][]string{{"/terraform.tfvars", "/terraform.tfvars.json"}, {".auto.tfvars", ".auto.tfvars.json"}} {
		for _, name := range slices.Sorted(slices.Values(names)) {
			if !strings.HasSuffix("/"+name, endings[0]) && !strings.HasSuffix("/"+name, endings[1]) {
				continue
			}
			if f := in.read(path.Join(in.source.Root, name)); f != nil {
				maps.Copy(in.variables, f.body.Attributes)
			}
		}
	}
}

// module returns nil for a directory that has no configuration.
func (in *loading) module(dir string) *module {
	if m, ok := in.byDir[dir]; ok {
		return m
	}
	var files []*file
	for _, name := range configFiles(in.names(dir)) {
		files = append(files, in.read(path.Join(dir, name)))
	}
	if text := in.source.Text; text != nil && dir == in.source.Root {
		name := fileName
		if len(files) > 0 {
			name = text.Input
		}
		files = append(files, in.parse(name, text))
	}
	var m *module
	if len(files) > 0 || dir == in.source.Root {
		var diagnostics hcl.Diagnostics
		m, diagnostics = newModule(dir, slices.DeleteFunc(files, func(f *file) bool { return f == nil }))
		in.problems = append(in.problems, in.places.problems(diagnostics)...)
	}
	in.byDir[dir] = m
	return m
}

// load reads the module in the last of dirs, and those that it calls. dirs are the callers, outermost first.
func (in *loading) load(key string, dirs []string) {
	m := in.module(dirs[len(dirs)-1])
	in.modules[key] = m
	for _, call := range m.calls {
		inner, from := calledKey(key, call), ""
		if a := call.Body.Attributes["source"]; a != nil {
			from, _ = keyName(&hclsyntax.ObjectConsKeyExpr{Wrapped: a.Expr})
		}
		dir, suggestion := in.installed[inner], "Run `terraform init`, and give the whole directory."
		if from = strings.ReplaceAll(from, `\`, "/"); strings.HasPrefix(from, "./") || strings.HasPrefix(from, "../") {
			dir, suggestion = path.Join(m.dir, from), "Give a directory that holds it too."
		}
		problem := source.Problem{Range: in.place(call.DefRange())}
		switch {
		case len(in.modules) > maxCalls:
			problem.Message, problem.Suggestion = fmt.Sprintf("There are more than the limit of %d module calls.", maxCalls), "Check one module at a time."
			in.problems = append(in.problems, problem)
			return
		case slices.Contains(dirs, dir):
			problem.Message = fmt.Sprintf("`%s` calls a module that leads back to it.", addressOf(call))
			problem.Suggestion = "Break the cycle; Terraform cannot install it either."
			in.problems = append(in.problems, problem)
		case dir == "" || in.module(dir) == nil:
			problem.Message, problem.Suggestion = fmt.Sprintf("The module of `%s` is not here, so its resources are not seen.", addressOf(call)), suggestion
			if !slices.ContainsFunc(in.Skipped, func(p source.Problem) bool { return *p.Range == *problem.Range }) {
				in.Skipped, in.skipped = append(in.Skipped, problem), append(in.skipped, call)
			}
		default:
			in.load(inner, append(slices.Clip(dirs), dir))
		}
	}
}

func calledKey(caller string, call *hclsyntax.Block) string {
	return strings.TrimPrefix(caller+"."+call.Labels[0], ".")
}

// Variable is an input variable of the root module.
type Variable struct {
	// IsSet is true when a tfvars file sets it. IsExpression is true when Terraform reads text from the
	// command line or the environment as an expression, and not as a string.
	IsSet, IsExpression bool
}

// Variables lists the root module's by name.
func (c *Configuration) Variables() map[string]Variable {
	root, all := c.modules[""], map[string]Variable{}
	for _, name := range root.names("var.") {
		declared := root.declared["var."+name].Body.Attributes["type"]
		all[name] = Variable{
			IsSet:        c.variables[name] != nil,
			IsExpression: declared != nil && !slices.Contains([]string{"string", "number", "bool"}, hcl.ExprAsKeyword(declared.Expr)),
		}
	}
	return all
}

// ReadVariables reads a tfvars file as JSON values, by the variables' names.
func ReadVariables(text *source.Text) (map[string]any, []source.Problem) {
	name := "given.tfvars"
	if strings.HasSuffix(text.File, ".json") {
		name += ".json"
	}
	f, problems := parseFile(name, text, nil)
	if problems != nil {
		return nil, problems
	}
	c := &Configuration{places: places{name: f}, modules: map[string]*module{"": {}}}
	c.start()
	set := map[string]any{}
	problems = c.guard(func() {
		for name, a := range f.body.Attributes {
			v := c.Value(a.Expr, nil)
			if c.Weigh(v, a.SrcRange).Placeholder {
				c.Fail(a.Expr.Range(), "Variables not allowed", "Variables may not be used here.")
			}
			set[name] = values.ToJSON(v)
		}
	})
	return set, append(problems, c.problems(c.Diagnostics)...)
}
