// Package example reads and writes an example: a scenario as a folder of plain files, with what
// running it must give.
package example

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform"
)

// Example is the content of one folder.
type Example struct {
	Scenario scenario.Scenario
	Meta     Meta
}

// Meta is what an example has beside its scenario.
type Meta struct {
	Title   string `json:"title,omitempty"`
	Summary string `json:"summary,omitempty"`
	// Group is a heading of the gallery. Order sorts the examples, and the groups by their first.
	Group string `json:"group,omitempty"`
	Order int    `json:"order,omitempty"`
	// VariantOf is the folder of the example that this one fixes or varies.
	VariantOf string `json:"variantOf,omitempty"`
	// Source is the address of the public report.
	Source string `json:"source,omitempty"`
	Expect Expect `json:"expect,omitzero"`
}

// Expect is what a full run must give.
type Expect struct {
	Status report.Status `json:"status"`
	// Findings holds every code once, sorted.
	Findings []string         `json:"findings"`
	Action   terraform.Action `json:"action,omitempty"`
}

// Outcome returns the expectation that a report meets.
func Outcome(r *report.Report) Expect {
	codes := []string{}
	for _, f := range r.Findings {
		codes = append(codes, f.Code)
	}
	slices.Sort(codes)
	return Expect{Status: r.Verdict.Status, Findings: slices.Compact(codes), Action: r.Action}
}

const metaFile = "example.json"

// metaDocument is metaFile, which also holds the scenario's fields that have no file.
type metaDocument struct {
	Meta
	scenario.Scenario
}

// FileName returns the file that holds a scenario field, or "" for a field of example.json.
func FileName(field string) string {
	switch field {
	case "config":
		return "main.tf"
	case "before":
		return "before.tf"
	case "state", "live", "result", "patch", "schema", "behaviors", "values", "planned":
		return field + ".json"
	case "providerSchema":
		return "provider-schema.json"
	case "loggedPatch":
		return "logged-patch.json"
	case "loggedDesiredState":
		return "logged-desired-state.json"
	case "loggedPlan":
		return "logged-plan.txt"
	case "loggedError":
		return "logged-error.txt"
	}
	return ""
}

// Load reads a folder. Each file is optional, but there must be one.
func Load(dir fs.FS) (Example, error) {
	var document metaDocument
	text, err := readText(dir, metaFile)
	if err != nil {
		return Example{}, err
	}
	if text != "" {
		decoder := json.NewDecoder(strings.NewReader(text))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&document); err != nil {
			return Example{}, fmt.Errorf("%s: %s", metaFile, strings.TrimPrefix(err.Error(), "json: "))
		}
	}
	for _, f := range document.Fields() {
		if name := FileName(f.Name); name != "" && *f.Text == "" {
			if *f.Text, err = readText(dir, name); err != nil {
				return Example{}, err
			}
		}
	}
	if document.IsZero() {
		return Example{}, errors.New("the folder is no example: it has no main.tf, schema.json or patch.json")
	}
	return Example{document.Scenario, document.Meta}, nil
}

// readText returns "" for a missing file.
func readText(dir fs.FS, name string) (string, error) {
	file, err := dir.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, scenario.MaxFile+1))
	if err != nil {
		return "", err
	}
	if len(data) > scenario.MaxFile {
		return "", scenario.TooLarge(name, scenario.MaxFile)
	}
	return source.Decode(data)
}

// Files returns the folder that Load reads as e, by file name.
func Files(e Example) map[string][]byte {
	files := map[string][]byte{}
	document := metaDocument{e.Meta, e.Scenario}
	for _, f := range document.Fields() {
		if name := FileName(f.Name); name != "" && *f.Text != "" {
			files[name], *f.Text = []byte(*f.Text), ""
		}
	}
	var meta bytes.Buffer
	encoder := json.NewEncoder(&meta)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(document) // It holds only strings and numbers.
	files[metaFile] = meta.Bytes()
	return files
}
