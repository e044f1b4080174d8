package awscc

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/memo"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// Memory keeps the costly work of one scenario, which comes round again in each phase, live order and
// release: the diffs, and each top-level value's translation in both directions. The zero Memory keeps nothing.
type Memory struct {
	diffs *memo.Recent[documentPair, diffed]
	sent  *memo.Recent[stateValue, any]
	read  *memo.Recent[modelValue, cty.Value]
}

// NewMemory returns an empty one.
func NewMemory() Memory {
	return Memory{new(memo.Recent[documentPair, diffed]), new(memo.Recent[stateValue, any]), new(memo.Recent[modelValue, cty.Value])}
}

// Clone returns one that starts with what m has now.
func (m Memory) Clone() Memory { return Memory{m.diffs.Clone(), m.sent.Clone(), m.read.Clone()} }

// stateValue and modelValue are a top-level attribute's value, on each side of the translation.
type (
	stateValue struct {
		topLevel
		value cty.Value
	}
	modelValue struct {
		topLevel
		value any
	}
)

type topLevel struct {
	*Resource
	attribute *schema.Attribute
}

func (v stateValue) Same(other stateValue) bool {
	return v.attribute.Name == other.attribute.Name && values.Same(v.value, other.value) && v.translatesLike(other.topLevel)
}

func (v modelValue) Same(other modelValue) bool {
	return v.attribute.Name == other.attribute.Name && jsonv.Equal(v.value, other.value) && v.translatesLike(other.topLevel)
}

func (t topLevel) translatesLike(other topLevel) bool {
	var alike func(a, b *Shape) bool
	sameAttribute := func(a, b *schema.Attribute) bool {
		return a.Name == b.Name && a.Property == b.Property && alike(t.fields[a].Shape, other.fields[b].Shape)
	}
	alike = func(a, b *Shape) bool {
		switch {
		case a == b:
			return true
		case a.Object != nil && b.Object != nil:
			return slices.EqualFunc(a.Object.Attributes, b.Object.Attributes, sameAttribute)
		case a.Element != nil && b.Element != nil:
			return a.Type.IsListType() == b.Type.IsListType() && a.Type.IsSetType() == b.Type.IsSetType() && alike(a.Element, b.Element)
		}
		return a.JSON == b.JSON && a.Type.IsPrimitiveType() && a.Type == b.Type
	}
	return sameAttribute(t.attribute, other.attribute)
}
