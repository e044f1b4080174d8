package config

import (
	"reflect"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// reparse returns the tree that parsing an edited text would give, or nil if that takes a whole parse.
// It parses only the innermost block, object, tuple or plain string around the edit. hcl reads each of
// those alike wherever it stands, so the rest of the tree only moves.
func (f *file) reparse(edited string) *hclsyntax.Body {
	growth := len(edited) - len(f.text.Body)
	// Half-typed text is parsed twice, so the first try must be cheap.
	isSmall := func(r hcl.Range) bool { return r.End.Byte+growth-r.Start.Byte <= len(edited)/2 }
	changed := changedRange(f.text.Body, edited)
	if !isSmall(changed) {
		return nil
	}
	old := enclosing(f.body, changed)
	if old == nil || !isSmall(old.Range()) {
		return nil
	}
	at := old.Range()
	end := at.End.Byte + growth
	fresh := parseLike(old, edited[at.Start.Byte:end])
	if fresh == nil || fresh.Range().End.Byte != end {
		return nil
	}
	g := graft{old: old, fresh: fresh, oldEnd: at.End, freshEnd: fresh.Range().End, symbols: map[*hclsyntax.AnonSymbolExpr]*hclsyntax.AnonSymbolExpr{}}
	if body := g.body(f.body); !g.isIncomplete {
		return body
	}
	return nil
}

// changedRange returns the bytes of text that an edit replaced.
func changedRange(text, edited string) hcl.Range {
	from, kept, shorter := 0, 0, min(len(text), len(edited))
	for from < shorter && text[from] == edited[from] {
		from++
	}
	for from+kept < shorter && text[len(text)-1-kept] == edited[len(edited)-1-kept] {
		kept++
	}
	return hcl.Range{Start: hcl.Pos{Byte: from}, End: hcl.Pos{Byte: len(text) - kept}}
}

// enclosing returns the innermost part that can be parsed alone and keeps both its ends, or nil.
func enclosing(body *hclsyntax.Body, changed hcl.Range) (part hclsyntax.Node) {
	// Within a template the lexer has a state of its own.
	inTemplate := false
	_ = hclsyntax.VisitAll(body, func(n hclsyntax.Node) hcl.Diagnostics {
		if at := n.Range(); inTemplate || at.Start.Byte >= changed.Start.Byte || at.End.Byte <= changed.End.Byte {
			return nil
		}
		if standsAlone(n) {
			part = n
		}
		switch n.(type) {
		case *hclsyntax.TemplateExpr, *hclsyntax.TemplateWrapExpr:
			inTemplate = true
		}
		return nil
	})
	return part
}

func standsAlone(n hclsyntax.Node) bool {
	switch n := n.(type) {
	case *hclsyntax.Block, *hclsyntax.ObjectConsExpr, *hclsyntax.TupleConsExpr:
		return true
	case *hclsyntax.TemplateExpr:
		return n.IsStringLiteral()
	}
	return false
}

// parseLike parses text in the place of old. It returns nil unless that gives a part of the same kind.
func parseLike(old hclsyntax.Node, text string) (fresh hclsyntax.Node) {
	at := old.Range()
	var diagnostics hcl.Diagnostics
	if _, isBlock := old.(*hclsyntax.Block); isBlock {
		var parsed *hcl.File
		parsed, diagnostics = hclsyntax.ParseConfig([]byte(text), at.Filename, at.Start)
		if body := parsed.Body.(*hclsyntax.Body); len(body.Blocks) == 1 && len(body.Attributes) == 0 {
			fresh = body.Blocks[0]
		}
	} else {
		fresh, diagnostics = hclsyntax.ParseExpression([]byte(text), at.Filename, at.Start)
	}
	if len(diagnostics) > 0 || reflect.TypeOf(fresh) != reflect.TypeOf(old) || !standsAlone(fresh) {
		return nil
	}
	return fresh
}
