// Package resource holds the facts about resources that several parts of a
// container share: how elements are stored, the words that annotate a handle,
// range IDs, and the order in which the host lists bindings.
package resource

import (
	"iter"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/dxil/internal/wire"
)

// Stored returns the format of a typed resource whose element is declared with
// component c. No format has 64-bit, boolean or packed components.
func Stored(c abi.Component) abi.Component {
	if c == abi.Bool || c == abi.PackedS8x32 || c == abi.PackedU8x32 || c.Bits() == 64 {
		return abi.U32
	}
	return c
}

// The fields of the first annotation word, above the kind.
const (
	alignShift       = 8
	uavBit           = 12
	rovBit           = 13
	globalBit        = 14
	compareOrCounter = 15
	reorderBit       = 16
)

// Properties returns the two words that annotateHandle takes.
func Properties(t abi.ResourceType) [2]uint32 {
	basic := uint32(t.Kind) |
		wire.Flag(t.Class == abi.UAV)<<uavBit |
		wire.Flag(t.ROV)<<rovBit |
		wire.Flag(t.GloballyCoherent)<<globalBit |
		wire.Flag(t.Comparison || t.HasCounter)<<compareOrCounter |
		wire.Flag(t.ReorderCoherent)<<reorderBit
	var detail uint32
	switch {
	case t.Kind.IsTyped():
		detail = uint32(Stored(t.Component)) | uint32(t.ComponentCount)<<8 | uint32(t.SampleCount)<<16
	case t.Kind.IsFeedback():
		detail = uint32(t.Feedback)
	case t.Kind == abi.StructuredBuffer:
		basic |= uint32(t.AlignLog2&0xF) << alignShift
		detail = t.Stride
	case t.Kind == abi.CBuffer, t.Kind == abi.TBuffer:
		detail = t.Size
	}
	return [2]uint32{basic, detail}
}

// TypeOfProperties is the inverse of Properties, except that a component comes
// back as it is stored.
func TypeOfProperties(words [2]uint32) abi.ResourceType {
	basic, detail := words[0], words[1]
	bit := func(n int) bool { return basic>>n&1 != 0 }
	t := abi.ResourceType{Kind: abi.Kind(basic), ROV: bit(rovBit), GloballyCoherent: bit(globalBit), ReorderCoherent: bit(reorderBit)}
	if bit(uavBit) {
		t.Class = abi.UAV
	}
	switch {
	case t.Kind.IsTyped():
		t.Component, t.ComponentCount, t.SampleCount = abi.Component(detail), uint8(detail>>8), uint8(detail>>16)
	case t.Kind.IsFeedback():
		t.Feedback = abi.Feedback(detail)
	case t.Kind == abi.StructuredBuffer:
		t.Stride, t.AlignLog2, t.HasCounter = detail, uint8(basic>>alignShift&0xF), bit(compareOrCounter)
	case t.Kind == abi.CBuffer:
		t.Class, t.Size = abi.CBV, detail
	case t.Kind == abi.TBuffer:
		t.Size = detail
	case t.Kind == abi.SamplerState:
		t.Class, t.Comparison = abi.Sampler, bit(compareOrCounter)
	}
	return t
}

// Listed is a resource with its places in the lists that name it.
type Listed struct {
	*abi.Resource
	// Index is its place in abi.Shader.Resources, and ID among those of its class.
	Index int
	ID    uint32
}

// OfClasses yields the resources of each given class in turn, by range ID.
func OfClasses(resources []*abi.Resource, classes ...abi.Class) iter.Seq[Listed] {
	return func(yield func(Listed) bool) {
		for _, class := range classes {
			id := uint32(0)
			for i, r := range resources {
				if r.Class != class {
					continue
				}
				if !yield(Listed{r, i, id}) {
					return
				}
				id++
			}
		}
	}
}

// InHostOrder yields resources as pipeline state, runtime data and reflection
// list them.
func InHostOrder(resources []*abi.Resource) iter.Seq[Listed] {
	return OfClasses(resources, abi.CBV, abi.Sampler, abi.SRV, abi.UAV)
}
