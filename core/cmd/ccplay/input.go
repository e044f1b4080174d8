package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/scenario/example"
	"github.com/ccplay/ccplay/core/internal/survey"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
	"github.com/ccplay/ccplay/core/internal/terraform/config/disk"
)

// input is a scenario and where its parts came from.
type input struct {
	scenario scenario.Scenario
	position scenario.Position
	// files names the file of each field that has its own.
	files map[string]string
	// fileText is the scenario file, in which a problem with that file lies.
	fileText string
	// tree is set for a directory, and tops then holds where the paths of each field of files start.
	tree *disk.Tree
	tops map[string]string
}

// overrides holds the flags that replace a field of FILE's scenario, by field.
type overrides struct {
	texts, paths map[string]*string
	assignments  *[]assignment
}

func declareOverrides(flags *flag.FlagSet) overrides {
	return overrides{
		assignments: declareVariables(flags),
		texts: map[string]*string{
			"release":  flags.String("release", "", "the awscc `VERSION`; by default the newest that is modelled"),
			"resource": flags.String("resource", "", "the `ADDRESS` to run, when there are several"),
			"type":     flags.String("type", "", "the resource `TYPE`, when there is no HCL"),
			"sdk":      flags.String("sdk", "", "the `SDK` of another provider: framework, sdkv2 or sdkv1"),
		},
		paths: map[string]*string{
			"schema": flags.String("schema", "", "a resource schema `FILE` to use in place of the catalog's"),
			"before": flags.String("before", "", "a `FILE` or directory of earlier HCL, which is applied first"),
			"state":  flags.String("state", "", "a state `FILE`, or one of the prior state's attributes"),
			"live":   flags.String("live", "", "a `FILE` of the model that Cloud Control holds now"),
			"result": flags.String("result", "", "a `FILE` of what the service holds after the write"),
			"patch":  flags.String("patch", "", "a patch `FILE` to step through in place of the provider's"),

			"providerSchema":     flags.String("provider-schema", "", "a `FILE` of another provider's schema"),
			"behaviors":          flags.String("behaviors", "", "a `FILE` of what that provider's code does"),
			"loggedDesiredState": flags.String("desired-state", "", "a `FILE` of the desired state that was sent"),
		},
	}
}

// load reads FILE and applies the flags. With an error, the input still says where it lies.
func (a *app) load(name string, operands []string, o overrides) (*input, error) {
	in := &input{files: map[string]string{}}
	d := directory{assignments: *o.assignments}
	// A whole state is taken apart once the instance is known. Anything else is one resource's attributes.
	if path := *o.paths["state"]; path != "" && path != "-" {
		if state, err := a.readState(path); err == nil && len(state) > 0 {
			d.state, *o.paths["state"] = state, ""
		}
	}
	if isDirectory(*o.paths["before"]) {
		d.before, *o.paths["before"] = *o.paths["before"], ""
	}
	var err error
	switch {
	case len(operands) > 1:
		err = misuse(name, "Give one FILE. To make a scenario of several files, use `ccplay import`.")
	case len(operands) == 1 && isDirectory(operands[0]):
		d.path = operands[0]
		err = a.loadFolder(in, d)
	case d.before != "":
		err = misuse(name, "`--before` is a directory, so FILE must be one too.")
	case len(operands) == 1:
		err = a.loadOperand(in, operands[0])
	case *o.paths["schema"]+*o.paths["patch"]+*o.paths["providerSchema"]+*o.paths["loggedDesiredState"]+*o.texts["type"] == "":
		err = misuse(name, "FILE is missing.")
	}
	if err == nil {
		err = a.override(in, o)
	}
	if err == nil {
		err = a.complete(in, d)
	}
	return in, err
}

func (a *app) override(in *input, o overrides) error {
	// What a real run printed is about its own resource.
	s, address := in.scenario, *o.texts["resource"]
	if address != "" && s.Resource != "" && !strings.HasPrefix(s.Resource+"[", address+"[") && len(s.Changes(s.WithoutEvidence())) > 0 {
		in.scenario = s.ForResource(address)
	}
	for _, f := range in.scenario.Fields() {
		if text := o.texts[f.Name]; text != nil && *text != "" {
			*f.Text = *text
		}
		if path := o.paths[f.Name]; path != nil && *path != "" {
			var err error
			if *f.Text, err = a.readText(*path); err != nil {
				return err
			}
			if strings.TrimSpace(*f.Text) == "" {
				return &source.Problem{Message: *path + " is empty.", Suggestion: "Fill it, or leave its flag out."}
			}
			in.files[f.Name] = *path
		}
	}
	return nil
}

// complete gives a scenario that is no directory its variables, and any its instance's part of a state.
func (a *app) complete(in *input, d directory) error {
	if d.state == nil && (in.tree != nil || d.assignments == nil) {
		return nil
	}
	e := a.engine()
	s, _ := in.scenario.Clean() // The run says what is wrong with it.
	if c, problems := e.Configuration(s); in.tree == nil && problems == nil {
		given, err := a.variables(c, d.assignments)
		if err != nil {
			return err
		}
		in.scenario.Values = withValues(s.Values, given)
	}
	if sub, _ := e.Subject(in.scenario); sub.Instance != nil {
		picked := survey.Instance{Former: sub.Instance.FormerAddresses(), Scenario: in.scenario}
		picked.Restore(d.state)
		in.scenario = picked.Scenario
	}
	return nil
}

func (a *app) loadOperand(in *input, operand string) error {
	if _, err := os.Stat(operand); err != nil && (scenario.IsLink(operand) || strings.HasPrefix(operand, "#") || strings.Contains(operand, "://")) {
		return in.loadLink(operand)
	}
	text, err := a.readText(operand)
	if err != nil {
		return err
	}
	trimmed := strings.TrimSpace(text)
	switch {
	case slices.Contains([]string{".log", ".tfstate"}, filepath.Ext(operand)):
		return &source.Problem{
			Message:    operand + " is no scenario yet.",
			Suggestion: "Import it first: `ccplay import " + prose.ShellWord(operand) + " | ccplay run -`.",
		}
	case filepath.Ext(operand) == ".json" || strings.HasPrefix(trimmed, "{"):
		var problem *source.Problem
		in.files["scenario"], in.fileText = operand, text
		in.scenario, problem = scenario.Parse([]byte(text))
		return asError(problem)
	case scenario.IsLink(trimmed) && !strings.ContainsAny(trimmed, " {"):
		return in.loadLink(trimmed)
	}
	in.files["config"], in.scenario.Config = operand, text
	return nil
}

func (in *input) loadLink(link string) error {
	var problem *source.Problem
	in.scenario, in.position, problem = scenario.DecodeLink(link)
	return asError(problem)
}

// loadFolder reads an example's folder, or else a configuration.
func (a *app) loadFolder(in *input, d directory) error {
	entries, _ := os.ReadDir(d.path) // The example's reader says why it cannot be read.
	ofExample := []string{"example.json"}
	for _, f := range in.scenario.Fields() {
		ofExample = append(ofExample, example.FileName(f.Name))
	}
	var own, terraform []string
	for _, entry := range entries {
		switch name := entry.Name(); {
		case slices.Contains(ofExample, name):
			own = append(own, name)
		case config.IsConfigFile(name) || strings.Contains(name, ".tfvars") || name == survey.LockFile:
			terraform = append(terraform, name)
		}
	}
	isLone := slices.Equal(own, []string{example.FileName("config")})
	if d.before == "" && (slices.Contains(own, "example.json") || terraform == nil && !isLone) {
		return in.loadExample(d.path)
	}
	if err := a.loadDirectory(in, d); err != nil || len(in.scenario.Files) > 1 || !isLone || terraform != nil || d.before != "" {
		return err
	}
	// A main.tf that uses no other file is an example too.
	values := in.scenario.Values
	err := in.loadExample(d.path)
	in.scenario.Values = values
	return err
}

func (in *input) loadExample(dir string) error {
	e, err := example.Load(os.DirFS(dir))
	if err != nil {
		return &source.Problem{Message: fmt.Sprintf("%s: %v", dir, err)}
	}
	in.scenario = e.Scenario
	for _, f := range in.scenario.Fields() {
		if name := example.FileName(f.Name); name != "" {
			in.files[f.Name] = filepath.Join(dir, name)
		}
	}
	return nil
}

// path names the file that a range lies in.
func (in *input) path(at *source.Range) string {
	if top := in.tops[at.Input]; top != "" {
		return nearby(filepath.Join(top, at.File))
	}
	return cmp.Or(at.File, in.files[at.Input], at.Input)
}

// textAt returns what a range counts in.
func (in *input) textAt(at *source.Range) string {
	for _, d := range in.scenario.Directories() {
		if d.Name == at.Input {
			return source.Clean((*d.Files)[at.File])
		}
	}
	return in.text(at.Input)
}

func (in *input) text(name string) string {
	for _, f := range in.scenario.Fields() {
		if f.Name == name {
			return source.Clean(*f.Text)
		}
	}
	return in.fileText
}

func (a *app) readText(path string) (string, error) {
	data, err := a.readFile(path, scenario.MaxFile)
	if err != nil {
		return "", err
	}
	text, err := source.Decode(data)
	if err == nil {
		err = asError(source.CheckUTF8(path, text))
	}
	return text, err
}

// readFile reads a file, or standard input for "-", and stops at the limit.
func (a *app) readFile(path string, limit int) ([]byte, error) {
	from := a.stdin
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, unreadable(path, err)
		}
		defer func() { _ = file.Close() }()
		from = file
	}
	data, err := io.ReadAll(io.LimitReader(from, int64(limit)+1))
	if err != nil {
		return nil, unreadable(path, err)
	}
	if len(data) > limit {
		return nil, scenario.TooLarge(path, limit)
	}
	return data, nil
}

func unreadable(path string, err error) error {
	if pathErr := (*fs.PathError)(nil); errors.As(err, &pathErr) {
		err = pathErr.Err
	}
	return fmt.Errorf("%.200s cannot be read: %w", path, err)
}

// asError keeps a nil problem from becoming an error that is not nil.
func asError(problem *source.Problem) error {
	if problem == nil {
		return nil
	}
	return problem
}
