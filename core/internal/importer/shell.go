package importer

import (
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
)

// shellWords splits the command that text begins with, as a POSIX shell, cmd.exe or PowerShell would,
// and returns what follows it. Nothing is expanded. Where the shells disagree, it reads a word as the
// one in which it makes sense: a backslash escapes only a quote or another backslash.
func shellWords(text string) (words []string, rest string) {
	var word strings.Builder
	var quote byte
	inWord := false
	end := func() {
		if inWord {
			words = append(words, word.String())
		}
		word.Reset()
		inWord = false
	}
	for i := 0; i < len(text); i++ {
		c, ahead := text[i], text[i+1:]
		switch escapes := strings.IndexByte("\\`^", c) >= 0; {
		case quote == '\'' && c != '\'':
			word.WriteByte(c)
		case escapes && quote == 0 && strings.HasPrefix(strings.TrimLeft(ahead, " \t"), "\n"):
			next := strings.TrimLeft(ahead, " \t")[1:]
			i = len(text) - len(withoutPrompt(next)) - 1
		case escapes && hasAnyPrefix(ahead, `"`) && (c != '^' || quote == 0), c == '\\' && (hasAnyPrefix(ahead, `\`) || quote == 0 && hasAnyPrefix(ahead, "'", " ", "|")):
			i++
			word.WriteByte(text[i])
			inWord = true
		case c == quote && hasAnyPrefix(ahead, string(quote)): // Windows doubles a quote inside its own kind.
			i++
			word.WriteByte(c)
		case c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote, inWord = c, true
		case quote == 0 && c == '\n' && !strings.HasPrefix(strings.TrimLeft(ahead, " \t"), "--"):
			end()
			return words, ahead
		case quote == 0 && (c == ' ' || c == '\t' || c == '\n'):
			end()
		default:
			word.WriteByte(c)
			inWord = true
		}
	}
	end()
	return words, ""
}

// withoutPrompt removes what a shell prints before a command's further lines.
func withoutPrompt(line string) string {
	for _, prompt := range []string{">> ", "> ", "More? "} {
		line = strings.TrimPrefix(line, prompt)
	}
	return line
}

// documentIn returns the JSON that a word of a command holds. Windows PowerShell needs its quotes
// escaped even between single ones, and a word of several lines has prompts in it.
func documentIn(word string) (string, bool) {
	lines := strings.Split(word, "\n")
	for i, line := range lines {
		lines[i] = withoutPrompt(line)
	}
	word = strings.Join(lines, "\n")
	for _, text := range []string{word, strings.NewReplacer(`\\`, `\`, `\"`, `"`).Replace(word), strings.ReplaceAll(word, `""`, `"`)} {
		if _, ok := jsonv.Decode(text); ok {
			return text, true
		}
	}
	return word, false
}
