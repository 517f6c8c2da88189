// Package feature names the optional abilities that a shader asks of a device:
// the shader flags in a module's metadata, and the same facts as the SFI0 part
// and a library's runtime data record them.
package feature

// Flags is the set of shader flags.
type Flags uint64

// The shader flags.
const (
	DisableOptimizations Flags = 1 << iota
	DisableMathRefactoring
	Doubles
	EarlyDepthStencil
	RawAndStructuredBuffers
	LowPrecision
	DoubleExtensions
	MSAD
	AllResourcesBound
	ViewportAndTargetIndex
	InnerCoverage
	StencilRef
	TiledResources
	TypedUAVLoads
	Level9ComparisonFiltering
	ManyUAVs
	UAVsAtEveryStage
	ShaderModel4Buffers
	ROVs
	WaveOps
	Int64
	ViewID
	Barycentrics
	NativeLowPrecision
	ShadingRate
	Raytracing11
	SamplerFeedback
	Atomic64OnTyped
	Atomic64OnGroupShared
	MeshDerivatives
	ResourceHeap
	SamplerHeap
	Atomic64OnHeap
	ResourcesDoNotAlias
	AdvancedTextureOps
	WritableMSAA
	reserved
	SampleCmpGradientOrBias
	ExtendedCommandInfo
	// UsesDerivatives and RequiresGroup describe one function, never a module.
	UsesDerivatives
	RequiresGroup
)

// Required is the set of features in the SFI0 part.
type Required uint64

// Known is the number of low bits of Required that have names.
const Known = 33

// features gives each bit of Required its name and the flags that set it.
var features = [...]struct {
	name  string
	flags Flags
}{
	{"Doubles", Doubles},
	{"ComputeShadersPlusRawAndStructuredBuffers", ShaderModel4Buffers},
	{"UAVsAtEveryStage", UAVsAtEveryStage},
	{"Max64UAVs", ManyUAVs},
	minimumPrecisionBit: {"MinimumPrecision", LowPrecision},
	{"DX11_1_DoubleExtensions", DoubleExtensions},
	{"DX11_1_ShaderExtensions", MSAD},
	{"LEVEL9ComparisonFiltering", Level9ComparisonFiltering},
	{"TiledResources", TiledResources},
	{"StencilRef", StencilRef},
	{"InnerCoverage", InnerCoverage},
	{"TypedUAVLoadAdditionalFormats", TypedUAVLoads},
	{"ROVs", ROVs},
	{"ViewportAndRTArrayIndexFromAnyShaderFeedingRasterizer", ViewportAndTargetIndex},
	{"WaveOps", WaveOps},
	{"Int64Ops", Int64},
	{"ViewID", ViewID},
	{"Barycentrics", Barycentrics},
	{"NativeLowPrecision", LowPrecision | NativeLowPrecision},
	{"ShadingRate", ShadingRate},
	{"Raytracing_Tier_1_1", Raytracing11},
	{"SamplerFeedback", SamplerFeedback},
	{"AtomicInt64OnTypedResource", Atomic64OnTyped},
	{"AtomicInt64OnGroupShared", Atomic64OnGroupShared},
	{"DerivativesInMeshAndAmpShaders", MeshDerivatives},
	{"ResourceDescriptorHeapIndexing", ResourceHeap},
	{"SamplerDescriptorHeapIndexing", SamplerHeap},
	{"RESERVED", reserved},
	{"AtomicInt64OnHeapResource", Atomic64OnHeap},
	{"AdvancedTextureOps", AdvancedTextureOps},
	{"WriteableMSAATextures", WritableMSAA},
	{"SampleCmpWithGradientOrBias", SampleCmpGradientOrBias},
	{"ExtendedCommandInfo", ExtendedCommandInfo},
	40: {"UsesDerivatives", UsesDerivatives},
	41: {"RequiresGroup", RequiresGroup},
}

const minimumPrecisionBit = 4

// Has reports whether f holds any of the given flags.
func (f Flags) Has(flags Flags) bool { return f&flags != 0 }

// Required returns the features that a shader with these flags needs.
func (f Flags) Required() Required {
	var r Required
	for bit := range features {
		if flags := features[bit].flags; flags != 0 && f&flags == flags {
			r |= 1 << bit
		}
	}
	if f.Has(NativeLowPrecision) {
		r &^= 1 << minimumPrecisionBit
	}
	return r
}

// Name returns LLVM's name for a bit of Required, which must be below Known.
func Name(bit int) string { return features[bit].name }

// Names returns the names of the features in r, lowest bit first.
func (r Required) Names() []string {
	var names []string
	for bit := range features {
		if r>>bit&1 != 0 && features[bit].name != "" {
			names = append(names, features[bit].name)
		}
	}
	return names
}
