package eval

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/ccplay/ccplay/core/internal/base/values"
)

// Files is what the file functions can see. A path is as the configuration writes it.
type Files interface {
	// Read reports false for a file whose text is not at hand.
	Read(path string) (text string, ok bool)
	// Exists and List report false for a path outside the project. List returns the files under a
	// directory, by their paths from it, that keep accepts.
	Exists(path string) (exists, ok bool)
	List(dir string, keep func(name string) bool) (names []string, ok bool)
}

// fileFunctions give a placeholder for whatever lies outside the project, or is missing from it.
func fileFunctions() map[string]builtin {
	name, anything := param("path", cty.String), param("vars", cty.DynamicPseudoType)
	onFiles := func(answer func(c *call, files Files) (cty.Value, bool), params ...function.Parameter) builtin {
		// The function itself is reached only with arguments that do not fit.
		refuse := define(func([]cty.Value) (cty.Value, error) { return cty.NilVal, errors.New("invalid arguments") }, params...)
		return builtin{Function: refuse, first: func(c *call) (cty.Value, bool) {
			if len(c.args) != len(params) || !isString(c.args[0]) {
				return cty.NilVal, false
			}
			if files := c.names.Files(); files != nil && !Holds(c.text(0)) {
				if v, ok := answer(c, files); ok {
					return v, true
				}
			}
			return c.placeholder(), true
		}}
	}
	functions := map[string]builtin{
		"fileexists": onFiles(func(c *call, files Files) (cty.Value, bool) {
			exists, ok := files.Exists(c.text(0))
			return cty.BoolVal(exists), ok
		}, name),
		"fileset": onFiles(fileSet, name, param("pattern", cty.String)),
		"templatefile": onFiles(func(c *call, files Files) (cty.Value, bool) {
			if text, ok := files.Read(c.text(0)); ok && isMapping(c.args[1]) {
				return c.render(text), true
			}
			return cty.NilVal, false
		}, name, anything),
	}
	for suffix, encoding := range map[string]string{
		"": "tostring", "base64": "base64encode", "md5": "md5", "sha1": "sha1", "sha256": "sha256", "sha512": "sha512",
		"base64sha256": "base64sha256", "base64sha512": "base64sha512",
	} {
		functions["file"+suffix] = onFiles(func(c *call, files Files) (cty.Value, bool) {
			text, ok := files.Read(c.text(0))
			if !ok {
				return cty.NilVal, false
			}
			argument := &hclsyntax.LiteralValueExpr{Val: cty.StringVal(text), SrcRange: c.at}
			return c.call(&hclsyntax.FunctionCallExpr{Name: encoding, Args: []hclsyntax.Expression{argument}, NameRange: c.at, CloseParenRange: c.at}, nil), true
		}, name)
	}
	return functions
}

func fileSet(c *call, files Files) (cty.Value, bool) {
	if !isString(c.args[1]) || Holds(c.text(1)) {
		return cty.NilVal, false
	}
	c.spend(20 + 4*len(c.text(1)))
	pattern, err := regexp.Compile(globPattern(path.Clean(c.text(1))))
	if err != nil {
		return c.Fail(c.at, "Error in function call", fmt.Sprintf("Call to function \"fileset\" failed: failed to glob pattern %q.", c.text(1))), true
	}
	names, ok := files.List(c.text(0), func(name string) bool {
		c.spend(1 + len(name)*len(c.text(1))/256)
		return pattern.MatchString(name)
	})
	elements := make([]cty.Value, len(names))
	for i, name := range names {
		elements[i] = cty.StringVal(name)
	}
	return values.Collect(cty.Set(cty.String), elements), ok
}

var globParts = regexp.MustCompile(`\\.|\[[^\]]+\]|\*\*/?|.`)

// globPattern turns fileset's pattern into a regular expression.
func globPattern(glob string) string {
	braces := 0
	return "^" + globParts.ReplaceAllStringFunc(glob, func(part string) string {
		switch {
		case part == "**/":
			return "(?:.*/)?"
		case part == "**":
			return ".*"
		case part == "*" || part == "?":
			return "[^/]" + strings.TrimSuffix(part, "?")
		case part == "{":
			braces++
			return "(?:"
		case part == "}" && braces > 0:
			braces--
			return ")"
		case part == "," && braces > 0:
			return "|"
		case part[0] == '[' && len(part) > 1:
			return strings.Replace(part, "[!", "[^", 1)
		}
		return regexp.QuoteMeta(strings.TrimPrefix(part, `\`))
	}) + "$"
}
