package eval

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

// external lists the functions whose result is always a placeholder: they need the machine, a clock,
// chance, or a library too large to be worth its download.
var external = []string{
	"abspath", "bcrypt", "convert", "issensitive", "pathexpand", "plantimestamp", "rsadecrypt",
	"textdecodebase64", "textencodebase64", "timestamp", "uuid",
}

// heavy lists the functions that the small wasm module leaves out.
var heavy = []string{
	"base64gzip", "base64sha256", "base64sha512", "cidrhost", "cidrnetmask", "cidrsubnet", "cidrsubnets",
	"md5", "sha1", "sha256", "sha512", "uuidv5", "yamldecode", "yamlencode",
}

func isExternal(name string) bool {
	return slices.Contains(external, name) || strings.HasPrefix(name, "provider::")
}

var (
	builtinTable map[string]builtin
	builtinOnce  sync.Once
)

func builtins() map[string]builtin {
	builtinOnce.Do(func() {
		builtinTable = standardFunctions()
		maps.Copy(builtinTable, collectionFunctions())
		maps.Copy(builtinTable, conversionFunctions())
		maps.Copy(builtinTable, textFunctions())
		maps.Copy(builtinTable, fileFunctions())
		maps.Copy(builtinTable, heavyFunctions())
	})
	return builtinTable
}

// standardFunctions are those that Terraform takes from cty.
func standardFunctions() map[string]builtin {
	return map[string]builtin{
		"abs":      {Function: stdlib.AbsoluteFunc},
		"ceil":     {Function: stdlib.CeilFunc},
		"floor":    {Function: stdlib.FloorFunc},
		"log":      {Function: stdlib.LogFunc},
		"max":      {Function: stdlib.MaxFunc},
		"min":      {Function: stdlib.MinFunc},
		"parseint": {Function: stdlib.ParseIntFunc, cost: parseIntCost},
		"pow":      {Function: stdlib.PowFunc},
		"range":    {Function: stdlib.RangeFunc},
		"signum":   {Function: stdlib.SignumFunc},

		"chomp":      {Function: stdlib.ChompFunc, tolerance: transparent, cost: scanCost},
		"format":     {Function: stdlib.FormatFunc, tolerance: transparent, cost: formatCost},
		"formatdate": {Function: stdlib.FormatDateFunc, cost: scanCost},
		"formatlist": {Function: stdlib.FormatListFunc, tolerance: transparent, cost: formatCost},
		"indent":     {Function: stdlib.IndentFunc, tolerance: transparent, cost: indentCost},
		"join":       {Function: stdlib.JoinFunc, tolerance: carrying, cost: joinCost},
		"lower":      {Function: stdlib.LowerFunc},
		"regex":      {Function: stdlib.RegexFunc, cost: func(c *call) { c.spendOnMatching(c.text(0), c.text(1), 1) }},
		"regexall":   {Function: stdlib.RegexAllFunc, cost: func(c *call) { c.spendOnMatching(c.text(0), c.text(1), maxSteps) }},
		"split":      {Function: stdlib.SplitFunc, cost: func(c *call) { c.spend(strings.Count(c.text(1), c.text(0))) }},
		"strrev":     {Function: stdlib.ReverseFunc, cost: scanCost},
		"substr":     {Function: stdlib.SubstrFunc, cost: scanCost},
		"timeadd":    {Function: stdlib.TimeAddFunc},
		"title":      {Function: stdlib.TitleFunc},
		"trim":       {Function: stdlib.TrimFunc, cost: func(c *call) { c.spend(len(c.text(0)) * len(c.text(1)) / 1024) }},
		"trimprefix": {Function: stdlib.TrimPrefixFunc},
		"trimspace":  {Function: stdlib.TrimSpaceFunc, tolerance: transparent},
		"trimsuffix": {Function: stdlib.TrimSuffixFunc},
		"upper":      {Function: stdlib.UpperFunc},

		"csvdecode":  {Function: stdlib.CSVDecodeFunc, tolerance: carrying, cost: csvCost},
		"jsondecode": {Function: stdlib.JSONDecodeFunc, tolerance: carrying, cost: jsonCost},
		"jsonencode": {Function: stdlib.JSONEncodeFunc, tolerance: carrying},

		"chunklist":       {Function: stdlib.ChunklistFunc, tolerance: carrying},
		"coalescelist":    {Function: stdlib.CoalesceListFunc, tolerance: carrying},
		"compact":         {Function: stdlib.CompactFunc, tolerance: carrying},
		"concat":          {Function: stdlib.ConcatFunc, tolerance: carrying, first: spreadLists, cost: unifyCost},
		"contains":        {Function: stdlib.ContainsFunc, tolerance: searching},
		"element":         {Function: stdlib.ElementFunc, tolerance: carrying},
		"flatten":         {Function: stdlib.FlattenFunc, tolerance: carrying},
		"keys":            {Function: stdlib.KeysFunc, tolerance: carrying},
		"merge":           {Function: stdlib.MergeFunc, tolerance: carrying, first: spreadMaps},
		"reverse":         {Function: stdlib.ReverseListFunc, tolerance: carrying},
		"setintersection": {Function: stdlib.SetIntersectionFunc, cost: setCost},
		"setproduct":      {Function: stdlib.SetProductFunc, tolerance: carrying, first: spreadLists, cost: productCost},
		"setsubtract":     {Function: stdlib.SetSubtractFunc, cost: setCost},
		"setunion":        {Function: stdlib.SetUnionFunc, tolerance: carrying, first: spreadLists, cost: setCost},
		"slice":           {Function: stdlib.SliceFunc, tolerance: carrying},
		"sort":            {Function: stdlib.SortFunc, tolerance: carrying},
		"values":          {Function: stdlib.ValuesFunc, tolerance: carrying},
		"zipmap":          {Function: stdlib.ZipmapFunc, tolerance: carrying},
	}
}

type implementation func(args []cty.Value) (cty.Value, error)

// define makes a function whose result's type is that of whatever impl returns.
func define(impl implementation, params ...function.Parameter) function.Function {
	return defineVariadic(impl, nil, params...)
}

func defineVariadic(impl implementation, rest *function.Parameter, params ...function.Parameter) function.Function {
	return function.New(&function.Spec{
		Params: params, VarParam: rest, Type: function.StaticReturnType(cty.DynamicPseudoType),
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) { return impl(args) },
	})
}

func param(name string, t cty.Type) function.Parameter {
	return function.Parameter{Name: name, Type: t}
}

func nullable(name string) function.Parameter {
	return function.Parameter{Name: name, Type: cty.DynamicPseudoType, AllowNull: true, AllowDynamicType: true}
}
