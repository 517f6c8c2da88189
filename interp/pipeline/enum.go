package pipeline

import (
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// choose sets an enumeration from the position of a word among names.
func choose[T ~uint8](out *T, node *yaml.Node, word string, names ...string) error {
	i := slices.Index(names, word)
	if i < 0 || word == "" {
		return fmt.Errorf("line %d: %q is not one of %s", node.Line, node.Value, strings.TrimPrefix(strings.Join(names, ", "), ", "))
	}
	*out = T(i)
	return nil
}

// Shape is the form of a resource.
type Shape uint8

// The shapes. Textures come last.
const (
	ConstantBuffer Shape = iota + 1
	StructuredBuffer
	ByteAddressBuffer
	TypedBuffer
	SamplerState
	Texture1D
	Texture1DArray
	Texture2D
	Texture2DArray
	Texture2DMS
	Texture2DMSArray
	Texture3D
	TextureCube
	TextureCubeArray
)

// IsRaw reports whether the shape is a buffer without a format.
func (s Shape) IsRaw() bool { return s <= ByteAddressBuffer }

// Kind is a resource's type as HLSL spells it.
type Kind struct {
	Shape    Shape
	Writable bool // an unordered access view
	Sampled  bool // combined with the sampler of the same name
}

// UnmarshalYAML reads a name such as RWTexture2D.
func (k *Kind) UnmarshalYAML(node *yaml.Node) error {
	var word string
	if word, k.Writable = strings.CutPrefix(node.Value, "RW"); !k.Writable {
		word, k.Sampled = strings.CutPrefix(word, "Sampled")
	}
	err := choose(&k.Shape, node, word, "", "ConstantBuffer", "StructuredBuffer", "ByteAddressBuffer", "Buffer", "Sampler",
		"Texture1D", "Texture1DArray", "Texture2D", "Texture2DArray", "Texture2DMS", "Texture2DMSArray",
		"Texture3D", "TextureCube", "TextureCubeArray")
	if err == nil && (k.Sampled && k.Shape < Texture1D || k.Writable && (k.Shape == ConstantBuffer || k.Shape == SamplerState)) {
		return fmt.Errorf("line %d: there is no resource kind %q", node.Line, node.Value)
	}
	return err
}

// Filter is how a sampler blends texels.
type Filter uint8

// The filters.
const (
	Linear Filter = iota
	Nearest
)

// UnmarshalYAML reads a filter's name.
func (f *Filter) UnmarshalYAML(node *yaml.Node) error {
	return choose(f, node, node.Value, "Linear", "Nearest")
}

// Address is what a sampler does outside the texture.
type Address uint8

// The address modes.
const (
	Clamp Address = iota
	Repeat
	Mirror
	Border
	MirrorOnce
)

// UnmarshalYAML reads an address mode's name.
func (a *Address) UnmarshalYAML(node *yaml.Node) error {
	return choose(a, node, node.Value, "Clamp", "Repeat", "Mirror", "Border", "MirrorOnce")
}

// Compare is a sampler's comparison. As in Vulkan, bits 0, 1 and 2 accept less, equal and greater.
type Compare uint8

// Never is the comparison of a sampler that does not compare.
const Never Compare = 0

// UnmarshalYAML reads a comparison's name.
func (c *Compare) UnmarshalYAML(node *yaml.Node) error {
	return choose(c, node, node.Value, "Never", "Less", "Equal", "LessEqual", "Greater", "NotEqual", "GreaterEqual", "Always")
}

// Rule is how a result is checked.
type Rule uint8

// The rules.
const (
	Exact Rule = iota + 1
	FloatULP
	FloatEpsilon
)

// UnmarshalYAML reads a rule's name.
func (r *Rule) UnmarshalYAML(node *yaml.Node) error {
	return choose(r, node, node.Value, "", "BufferExact", "BufferFloatULP", "BufferFloatEpsilon")
}

// DenormMode says whether zero may stand for an expected subnormal number.
type DenormMode uint8

// AnyDenorm, the default, lets zero stand for a subnormal number.
const AnyDenorm DenormMode = 0

// UnmarshalYAML reads a mode's name.
func (m *DenormMode) UnmarshalYAML(node *yaml.Node) error {
	return choose(m, node, node.Value, "Any", "FTZ", "Preserve")
}
