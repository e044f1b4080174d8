package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestGenerate(t *testing.T) {
	source := strings.ReplaceAll(`package p
type Mood string
const Glad, Loose = 1, 2
const (
	Calm Mood = "calm"
	Sad Mood = "sad"
	Name = "name"
)
type Untagged struct{ A int }
// Thing is told.
type Thing struct {
	Always []other.Mood 'json:"always"'
	Maybe *int 'json:"maybe,omitempty"'
	Zero map[string]any 'json:"zero,omitzero"'
	Data []byte 'json:"data"'
	Hidden func() 'json:"-"'
}`, "'", "`")
	file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.ParseComments)
	if err != nil {
		t.Fatal(err)
	}
	want := `
export type Mood = "calm" | "sad";

/** Thing is told. */
export interface Thing {
  always: Mood[] | null;
  maybe?: number;
  zero?: Record<string, unknown>;
  data: string;
}

export const Name = "name";
`
	_, got, _ := strings.Cut(generate([]*ast.File{file}), "\n")
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
