package main

import (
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
)

// input is a scenario and where its parts came from.
type input struct {
	scenario scenario.Scenario
	position scenario.Position
	// files names the file of each field that has its own.
	files map[string]string
	// fileText is the scenario file, in which a problem with that file lies.
	fileText string
}

// overrides holds the flags that replace a field of FILE's scenario, by field.
type overrides struct{ texts, paths map[string]*string }

func declareOverrides(flags *flag.FlagSet) overrides {
	return overrides{
		texts: map[string]*string{
			"release":  flags.String("release", "", "the awscc `VERSION`; by default the newest that is modelled"),
			"resource": flags.String("resource", "", "the `ADDRESS` to run, when there are several"),
			"type":     flags.String("type", "", "the resource `TYPE`, when there is no HCL"),
			"sdk":      flags.String("sdk", "", "the `SDK` of another provider: framework, sdkv2 or sdkv1"),
		},
		paths: map[string]*string{
			"schema": flags.String("schema", "", "a resource schema `FILE` to use in place of the catalog's"),
			"before": flags.String("before", "", "a `FILE` of earlier HCL, which is applied first"),
			"state":  flags.String("state", "", "a `FILE` of the prior state's attributes"),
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
	switch {
	case len(operands) > 1:
		return in, misuse(name, "Give one FILE. To make a scenario of several files, use `ccplay import`.")
	case len(operands) == 1:
		if err := a.loadOperand(in, operands[0]); err != nil {
			return in, err
		}
	case *o.paths["schema"]+*o.paths["patch"]+*o.paths["providerSchema"]+*o.paths["loggedDesiredState"]+*o.texts["type"] == "":
		return in, misuse(name, "FILE is missing.")
	}
	for _, f := range in.scenario.Fields() {
		if text := o.texts[f.Name]; text != nil && *text != "" {
			*f.Text = *text
		}
		if path := o.paths[f.Name]; path != nil && *path != "" {
			var err error
			if *f.Text, err = a.readText(*path); err != nil {
				return in, err
			}
			if strings.TrimSpace(*f.Text) == "" {
				return in, &source.Problem{Message: *path + " is empty.", Suggestion: "Fill it, or leave its flag out."}
			}
			in.files[f.Name] = *path
		}
	}
	return in, nil
}

func (a *app) loadOperand(in *input, operand string) error {
	info, err := os.Stat(operand)
	switch {
	case err == nil && info.IsDir():
		return in.loadFolder(operand)
	case err != nil && (scenario.IsLink(operand) || strings.HasPrefix(operand, "#") || strings.Contains(operand, "://")):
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

func (in *input) loadFolder(dir string) error {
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

// text returns what a range of the named input counts in.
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
