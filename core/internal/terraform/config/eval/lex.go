package eval

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

const (
	maxSource    = 1 << 20
	maxWords     = 300_000
	maxOperators = 500
	maxName      = 256
	// preview is how much of a long text is checked first, so that most refusals are quick.
	preview = 16 << 10
	// maxCopying bounds the bytes that hcl copies to join the lines and pieces of strings, which
	// grows with the square of their number. It allows a heredoc of about 7,000 lines of 60 bytes.
	maxCopying = 2_000_000_000

	endComment = "\n*/"
)

// Lex returns the tokens of source text, or refuses text that hcl's recursive parser could not
// survive. It must run inside Guard.
func Lex(text string, lex func([]byte) (hclsyntax.Tokens, hcl.Diagnostics)) hclsyntax.Tokens {
	const advice = "Keep only the resource and what it refers to."
	if len(text) > maxSource {
		Refuse(hcl.Range{}, "The configuration is larger than the limit of 1 MiB.", advice)
	}
	if len(text) > 4*preview {
		tokens, _ := lex([]byte(text[:preview] + endComment))
		checkTokens(tokens)
		if countWords(text) > maxWords {
			Refuse(hcl.Range{}, "The configuration has more than the limit of 300,000 words and symbols.", advice)
		}
	}
	// The lexer reads on to the end of the text from every comment that is not closed.
	if open := strings.LastIndex(text, "/*"); open >= 0 && !strings.Contains(text[open+2:], "*/") {
		tokens, _ := lex([]byte(text + endComment))
		if last := tokens[len(tokens)-2]; last.Type == hclsyntax.TokenComment {
			last.Range.End.Byte = last.Range.Start.Byte + len("/*")
			Refuse(last.Range, "This comment is never closed.", "End it with `*/`.")
		}
	}
	tokens, _ := lex([]byte(text))
	checkTokens(tokens)
	return tokens
}

// countWords estimates the number of tokens from above, far faster than the lexer can count them.
func countWords(text string) int {
	count, inWord := 0, false
	for i := range len(text) {
		c := text[i]
		letter := c == '_' || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z'
		if c != ' ' && (!letter || !inWord) {
			count++
		}
		inWord = letter
	}
	return count
}

// level is an open bracket or template directive.
type level struct {
	closer hclsyntax.TokenType
	// operators counts those of the expression being read, and of each one around it.
	operators int
	// byLine is true where a new line ends an expression.
	byLine bool
	// copying is the cost of joining one more piece to the string that this level is.
	copying int
}

// endDirective closes a template's if or for, which no single token does.
const endDirective = hclsyntax.TokenNil

var closers = map[hclsyntax.TokenType]hclsyntax.TokenType{
	hclsyntax.TokenOBrace: hclsyntax.TokenCBrace, hclsyntax.TokenOBrack: hclsyntax.TokenCBrack,
	hclsyntax.TokenOParen: hclsyntax.TokenCParen, hclsyntax.TokenOQuote: hclsyntax.TokenCQuote,
	hclsyntax.TokenOHeredoc:       hclsyntax.TokenCHeredoc,
	hclsyntax.TokenTemplateInterp: hclsyntax.TokenTemplateSeqEnd, hclsyntax.TokenTemplateControl: hclsyntax.TokenTemplateSeqEnd,
}

func checkTokens(tokens hclsyntax.Tokens) {
	levels := []level{{closer: hclsyntax.TokenEOF}, {closer: hclsyntax.TokenEOF, byLine: true}}
	copied := 0
	for i, token := range tokens {
		top := &levels[len(levels)-1]
		switch token.Type {
		case hclsyntax.TokenEOF:
			return
		case top.closer:
			levels = levels[:len(levels)-1]
		case hclsyntax.TokenNumberLit:
			CheckNumeric(cty.StringVal(string(token.Bytes)), token.Range)
		case hclsyntax.TokenStringLit, hclsyntax.TokenQuotedLit:
			if copied += joinPiece(levels, token); copied > maxCopying {
				Refuse(token.Range, "The strings up to here have more lines, or more `$` and `%` signs, than the limit allows.", "Shorten the longest heredoc.")
			}
		case hclsyntax.TokenIdent:
			if len(token.Bytes) > maxName {
				Refuse(token.Range, fmt.Sprintf("This name is longer than the limit of %d bytes.", maxName), "Put quotes around it if it is a string.")
			}
		case hclsyntax.TokenComma:
			top.operators = levels[len(levels)-2].operators
		case hclsyntax.TokenNewline, hclsyntax.TokenComment:
			if top.byLine && token.Bytes[len(token.Bytes)-1] == '\n' {
				top.operators = levels[len(levels)-2].operators
			}
		case hclsyntax.TokenTemplateControl:
			switch word := nextWord(tokens[i+1:]); {
			case word == "if" || word == "for":
				levels = append(levels, level{closer: endDirective, operators: top.operators})
			case (word == "endif" || word == "endfor") && top.closer == endDirective:
				levels = levels[:len(levels)-1]
			}
		case hclsyntax.TokenPlus, hclsyntax.TokenMinus, hclsyntax.TokenStar, hclsyntax.TokenSlash, hclsyntax.TokenPercent,
			hclsyntax.TokenEqualOp, hclsyntax.TokenNotEqual, hclsyntax.TokenLessThan, hclsyntax.TokenLessThanEq,
			hclsyntax.TokenGreaterThan, hclsyntax.TokenGreaterThanEq, hclsyntax.TokenAnd, hclsyntax.TokenOr,
			hclsyntax.TokenBang, hclsyntax.TokenQuestion, hclsyntax.TokenOBrack, hclsyntax.TokenDoubleColon:
			if top.operators++; top.operators > maxOperators {
				Refuse(token.Range, fmt.Sprintf("This expression chains more than the limit of %d operators.", maxOperators), "Write out its value.")
			}
		}
		if closer, opens := closers[token.Type]; opens {
			byLine := token.Type == hclsyntax.TokenOBrace && nextWord(tokens[i+1:]) != "for"
			levels = append(levels, level{closer: closer, operators: levels[len(levels)-1].operators, byLine: byLine})
			if len(levels)-2 > maxNesting {
				Refuse(token.Range, fmt.Sprintf("Brackets and templates nest more than the limit of %d levels here.", maxNesting), "Flatten the value, or close the brackets above.")
			}
		}
	}
}

// joinPiece returns the bytes copied to add a piece to the innermost open string.
func joinPiece(levels []level, piece hclsyntax.Token) int {
	const entrySize = 16
	for i, l := range slices.Backward(levels) {
		if l.closer != endDirective {
			levels[i].copying += len(piece.Bytes) + entrySize
			return levels[i].copying
		}
	}
	return 0
}

func nextWord(tokens hclsyntax.Tokens) string {
	for _, token := range tokens {
		if token.Type != hclsyntax.TokenNewline && token.Type != hclsyntax.TokenComment {
			return string(token.Bytes)
		}
	}
	return ""
}
