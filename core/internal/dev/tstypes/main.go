// Command tstypes prints TypeScript types for the JSON that Go packages read and write.
//
//	tstypes DIR...
//
// It takes every exported struct that has JSON tags, every exported string type and every exported
// string constant. All land in one namespace under their Go names.
package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"log"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
)

func main() {
	log.SetFlags(0)
	var files []*ast.File
	for _, dir := range os.Args[1:] {
		parsed, err := parseDir(dir)
		if err != nil {
			log.Fatal(err)
		}
		files = append(files, parsed...)
	}
	fmt.Print(generate(files))
}

func parseDir(dir string) ([]*ast.File, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var files []*ast.File
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), ".go") || strings.HasSuffix(entry.Name(), "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(dir, entry.Name()), nil, parser.ParseComments)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}

type generator struct {
	out strings.Builder
	// members holds the constants of each string type, and under "" the untyped ones.
	members map[string][]constant
}

type constant struct{ name, literal string }

func generate(files []*ast.File) string {
	g := generator{members: map[string][]constant{}}
	g.out.WriteString("// Generated from the Go types by core/internal/dev/tstypes. Do not edit.\n")
	eachSpec(files, g.collect)
	eachSpec(files, g.declare)
	g.out.WriteString("\n")
	for _, c := range g.members[""] {
		fmt.Fprintf(&g.out, "export const %s = %s;\n", c.name, c.literal)
	}
	return g.out.String()
}

func eachSpec(files []*ast.File, visit func(*ast.GenDecl, ast.Spec)) {
	for _, file := range files {
		for _, decl := range file.Decls {
			if group, ok := decl.(*ast.GenDecl); ok {
				for _, spec := range group.Specs {
					visit(group, spec)
				}
			}
		}
	}
}

func (g *generator) collect(group *ast.GenDecl, spec ast.Spec) {
	value, ok := spec.(*ast.ValueSpec)
	if !ok || group.Tok != token.CONST || len(value.Values) != 1 || !value.Names[0].IsExported() {
		return
	}
	if literal, ok := value.Values[0].(*ast.BasicLit); ok && literal.Kind == token.STRING {
		owner := ""
		if name, ok := value.Type.(*ast.Ident); ok {
			owner = name.Name
		}
		g.members[owner] = append(g.members[owner], constant{value.Names[0].Name, literal.Value})
	}
}

func (g *generator) declare(group *ast.GenDecl, spec ast.Spec) {
	named, ok := spec.(*ast.TypeSpec)
	if !ok || !named.Name.IsExported() {
		return
	}
	switch t := named.Type.(type) {
	case *ast.StructType:
		if slices.ContainsFunc(t.Fields.List, func(f *ast.Field) bool { return f.Tag != nil }) {
			fmt.Fprintf(&g.out, "\n%sexport interface %s {\n", comment("", group.Doc), named.Name)
			for _, f := range t.Fields.List {
				g.field(f)
			}
			g.out.WriteString("}\n")
		}
	case *ast.Ident, *ast.MapType:
		var union []string
		for _, c := range g.members[named.Name.Name] {
			union = append(union, c.literal)
		}
		if union == nil {
			union = []string{typeOf(t)}
		}
		fmt.Fprintf(&g.out, "\n%sexport type %s = %s;\n", comment("", group.Doc), named.Name, strings.Join(union, " | "))
	}
}

func (g *generator) field(f *ast.Field) {
	if f.Tag == nil {
		return
	}
	name, options, _ := strings.Cut(reflect.StructTag(strings.Trim(f.Tag.Value, "`")).Get("json"), ",")
	if name == "-" {
		return
	}
	t := typeOf(f.Type)
	if strings.Contains(options, "omit") {
		name += "?"
	} else if isNilable(f.Type) && t != "string" {
		t += " | null"
	}
	fmt.Fprintf(&g.out, "%s  %s: %s;\n", comment("  ", f.Doc), name, t)
}

func isNilable(t ast.Expr) bool {
	switch t.(type) {
	case *ast.StarExpr, *ast.ArrayType, *ast.MapType:
		return true
	}
	return false
}

func typeOf(t ast.Expr) string {
	switch t := t.(type) {
	case *ast.StarExpr:
		return typeOf(t.X)
	case *ast.SelectorExpr:
		return typeOf(t.Sel)
	case *ast.MapType:
		return "Record<string, " + typeOf(t.Value) + ">"
	case *ast.ArrayType:
		if element, ok := t.Elt.(*ast.Ident); ok && element.Name == "byte" {
			return "string" // encoding/json writes bytes as base64.
		}
		return typeOf(t.Elt) + "[]"
	case *ast.Ident:
		switch t.Name {
		case "any", "RawMessage":
			return "unknown"
		case "bool":
			return "boolean"
		case "int", "int64", "uint32", "float64":
			return "number"
		}
		return t.Name
	}
	return "never"
}

func comment(indent string, doc *ast.CommentGroup) string {
	if doc == nil {
		return ""
	}
	text := strings.ReplaceAll(strings.TrimSpace(doc.Text()), "*/", "* /")
	return indent + "/** " + strings.ReplaceAll(text, "\n", "\n"+indent+" * ") + " */\n"
}
