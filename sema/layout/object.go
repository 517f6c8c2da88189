package layout

import (
	"math/bits"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/sema/types"
)

// Rules says which rule applies to each kind of buffer.
type Rules struct{ Constant, Texture, Structured Rule }

// The sets of rules. Direct3D's is also that of -fvk-use-dx-layout.
var (
	Direct3D     = Rules{Rows, Rows, Natural}
	VulkanRules  = Rules{RelaxedStd140, RelaxedStd430, RelaxedStd430}
	OpenGL       = Rules{Std140, Std430, Std430}
	ScalarLayout = Rules{Natural, Natural, Natural}
)

// For returns the rule for the element of an object.
func (r Rules) For(o types.Object) Rule {
	switch {
	case o == types.ConstantBuffer:
		return r.Constant
	case o == types.TextureBuffer:
		return r.Texture
	case o.IsStructuredBuffer():
		return r.Structured
	}
	return Natural
}

func (e *Engine) object(t *types.Type) *abi.Type {
	out := &abi.Type{Kind: abi.Object, Align: 1, Name: t.Object.String()}
	if t.Object.IsResource() {
		out.Resource, out.Elem = e.Resource(t, Direct3D)
	}
	return out
}

// Resource returns what a handle to a resource of type t says, and its element
// laid out. The element is nil if the resource has none.
func (e *Engine) Resource(t *types.Type, rules Rules) (abi.ResourceType, *abi.Type) {
	o := t.Object
	r := abi.ResourceType{
		Class:            classOf(o),
		Kind:             kinds[o],
		ROV:              o.IsRasterizerOrdered(),
		GloballyCoherent: t.Mods&types.GloballyCoherent != 0,
		ReorderCoherent:  t.Mods&types.Coherence == types.ReorderCoherent,
		Comparison:       o == types.SamplerComparisonState,
	}
	if t.Elem == nil {
		return r, nil
	}
	if r.Kind.IsFeedback() {
		if t.Elem.Object == types.FeedbackMipRegionUsed {
			r.Feedback = abi.MipRegionUsed
		}
		return r, nil
	}
	elem := e.Of(t.Elem, rules.For(o))
	switch {
	case r.Kind.IsTyped():
		r.Component, r.ComponentCount, r.SampleCount = elem.Component, uint8(t.Elem.Leaves()), uint8(t.Len)
	case r.Kind == abi.StructuredBuffer:
		r.Stride = roundUp(elem.Size, elem.Align)
		if elem.Kind == abi.Struct || elem.Kind == abi.Matrix {
			r.AlignLog2 = uint8(bits.TrailingZeros32(elem.Align))
		}
	default:
		r.Size = elem.Size
	}
	return r, elem
}

// classOf returns the class of registers that a resource binds to.
func classOf(o types.Object) abi.Class {
	switch {
	case o.IsSRV():
		return abi.SRV
	case o.IsUAV():
		return abi.UAV
	case o.IsSampler():
		return abi.Sampler
	}
	return abi.CBV
}

var kinds = [types.NumObjects]abi.Kind{
	types.Texture1D:                          abi.Texture1D,
	types.Texture1DArray:                     abi.Texture1DArray,
	types.Texture2D:                          abi.Texture2D,
	types.Texture2DArray:                     abi.Texture2DArray,
	types.Texture2DMS:                        abi.Texture2DMS,
	types.Texture2DMSArray:                   abi.Texture2DMSArray,
	types.Texture3D:                          abi.Texture3D,
	types.TextureCube:                        abi.TextureCube,
	types.TextureCubeArray:                   abi.TextureCubeArray,
	types.Buffer:                             abi.TypedBuffer,
	types.ByteAddressBuffer:                  abi.RawBuffer,
	types.StructuredBuffer:                   abi.StructuredBuffer,
	types.TextureBuffer:                      abi.TBuffer,
	types.RaytracingAccelerationStructure:    abi.AccelerationStructure,
	types.RWTexture1D:                        abi.Texture1D,
	types.RWTexture1DArray:                   abi.Texture1DArray,
	types.RWTexture2D:                        abi.Texture2D,
	types.RWTexture2DArray:                   abi.Texture2DArray,
	types.RWTexture2DMS:                      abi.Texture2DMS,
	types.RWTexture2DMSArray:                 abi.Texture2DMSArray,
	types.RWTexture3D:                        abi.Texture3D,
	types.RWBuffer:                           abi.TypedBuffer,
	types.RWByteAddressBuffer:                abi.RawBuffer,
	types.RWStructuredBuffer:                 abi.StructuredBuffer,
	types.AppendStructuredBuffer:             abi.StructuredBuffer,
	types.ConsumeStructuredBuffer:            abi.StructuredBuffer,
	types.FeedbackTexture2D:                  abi.FeedbackTexture2D,
	types.FeedbackTexture2DArray:             abi.FeedbackTexture2DArray,
	types.RasterizerOrderedTexture1D:         abi.Texture1D,
	types.RasterizerOrderedTexture1DArray:    abi.Texture1DArray,
	types.RasterizerOrderedTexture2D:         abi.Texture2D,
	types.RasterizerOrderedTexture2DArray:    abi.Texture2DArray,
	types.RasterizerOrderedTexture3D:         abi.Texture3D,
	types.RasterizerOrderedBuffer:            abi.TypedBuffer,
	types.RasterizerOrderedByteAddressBuffer: abi.RawBuffer,
	types.RasterizerOrderedStructuredBuffer:  abi.StructuredBuffer,
	types.ConstantBuffer:                     abi.CBuffer,
	types.SamplerState:                       abi.SamplerState,
	types.SamplerComparisonState:             abi.SamplerState,
	types.SubpassInput:                       abi.Texture2D,
	types.SubpassInputMS:                     abi.Texture2DMS,
}
