package eval

import (
	"math/big"
	"strconv"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/values"
)

func isString(v cty.Value) bool { return v.Type() == cty.String && values.Present(v) }

func isMapping(v cty.Value) bool {
	return values.Present(v) && (v.Type().IsObjectType() || v.Type().IsMapType())
}

func isSequence(v cty.Value) bool {
	t := v.Type()
	return values.Present(v) && (t.IsTupleType() || t.IsListType() || t.IsSetType())
}

func hasMember(mapping cty.Value, name string) bool {
	if mapping.Type().IsObjectType() {
		return mapping.Type().HasAttribute(name)
	}
	return mapping.HasIndex(cty.StringVal(name)).True()
}

// Text converts a primitive that is not null to a string, as Terraform does.
func Text(v cty.Value) string {
	switch v.Type() {
	case cty.Bool:
		return strconv.FormatBool(v.True())
	case cty.Number:
		// Finding a big.Float's shortest decimal is slow, and an exactly held integer needs no search.
		f := v.AsBigFloat()
		if n, accuracy := f.Int64(); accuracy == big.Exact && n != 0 && f.MantExp(nil) <= int(f.Prec()) {
			return strconv.FormatInt(n, 10)
		}
		return f.Text('f', -1)
	}
	return v.AsString()
}
