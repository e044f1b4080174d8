package eval

import (
	"encoding/base64"
	"errors"
	"fmt"
	"net/url"
	"path"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

// textFunctions are the string functions that Terraform adds to cty's.
func textFunctions() map[string]builtin {
	str := param("str", cty.String)
	test := func(name string, holds func(s, part string) bool) builtin {
		return builtin{Function: define(func(args []cty.Value) (cty.Value, error) {
			return cty.BoolVal(holds(args[0].AsString(), args[1].AsString())), nil
		}, str, param(name, cty.String))}
	}
	return map[string]builtin{
		"base64decode": {Function: define(base64Decode, str)},
		"base64encode": mapping(func(s string) string { return base64.StdEncoding.EncodeToString([]byte(s)) }),
		"basename":     mapping(path.Base),
		"dirname":      mapping(path.Dir),
		"endswith":     test("suffix", strings.HasSuffix),
		"replace":      {Function: define(replace, str, param("substr", cty.String), param("replace", cty.String)), cost: replaceCost},
		"startswith":   test("prefix", strings.HasPrefix),
		"strcontains":  test("substr", strings.Contains),
		"templatestring": {first: renderTemplate, Function: define(func([]cty.Value) (cty.Value, error) {
			return cty.NilVal, function.NewArgErrorf(1, "invalid vars value: must be a map")
		}, param("template", cty.String), param("vars", cty.DynamicPseudoType))},
		"timecmp":   {Function: define(compareTimes, param("timestamp_a", cty.String), param("timestamp_b", cty.String))},
		"urlencode": mapping(url.QueryEscape),
	}
}

// mapping makes a function from one string to another.
func mapping(f func(string) string) builtin {
	return builtin{Function: define(func(args []cty.Value) (cty.Value, error) {
		return cty.StringVal(f(args[0].AsString())), nil
	}, param("str", cty.String))}
}

func base64Decode(args []cty.Value) (cty.Value, error) {
	data, err := base64.StdEncoding.DecodeString(args[0].AsString())
	if err != nil {
		return cty.NilVal, fmt.Errorf("failed to decode base64 data %q", args[0].AsString())
	}
	if !utf8.Valid(data) {
		return cty.NilVal, errors.New("the result of decoding the provided string is not valid UTF-8")
	}
	return cty.StringVal(string(data)), nil
}

// slashed returns the regular expression in text written as /pattern/.
func slashed(text string) (string, bool) {
	if len(text) < 2 || text[0] != '/' || text[len(text)-1] != '/' {
		return "", false
	}
	return text[1 : len(text)-1], true
}

func replace(args []cty.Value) (cty.Value, error) {
	if pattern, ok := slashed(args[1].AsString()); ok {
		return stdlib.RegexReplace(args[0], cty.StringVal(pattern), args[2])
	}
	return stdlib.Replace(args[0], args[1], args[2])
}

func compareTimes(args []cty.Value) (cty.Value, error) {
	var times [2]time.Time
	for i := range times {
		var err error
		if times[i], err = time.Parse(time.RFC3339, args[i].AsString()); err != nil {
			return cty.NilVal, function.NewArgErrorf(i, "not a valid RFC3339 timestamp")
		}
	}
	return cty.NumberIntVal(int64(times[0].Compare(times[1]))), nil
}
