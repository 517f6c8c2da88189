// Package spirv translates optimised IR into a SPIR-V module for Vulkan.
//
// The host sees what dxc's documented mapping gives: the same sets, bindings, locations,
// built-ins and names. Only the capabilities and extensions that the code needs are
// declared. Integers are computed as unsigned; they have a sign only where the host sees them.
//
// Handles, pointers and vector operands get no instruction where the IR defines them. They
// are rebuilt at each use, since logical addressing lets few of them cross a block.
package spirv

import (
	"slices"
	"strings"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/spirv/spv"
	"github.com/hlslc/hlslc/target"
)

// Options adjust the mapping. The zero value is dxc's default.
type Options struct {
	// Shifts are added to the registers of each class to give bindings.
	Shifts [abi.ClassCount][]Shift
	// AutoShift applies the shifts to resources without a register too.
	AutoShift bool
	// Registers, if not empty, gives the bindings of registers outright.
	Registers []Register
	// DefaultSet holds the resources that name no set or space.
	DefaultSet uint32
	// These fix the bindings of the implicit constant buffer and of the heaps.
	Globals, ResourceHeap, SamplerHeap, CounterHeap *Slot

	// EntryName renames the entry point of a module that has only one.
	EntryName string
	// Extensions, if not empty, are the only ones that may be used. "KHR" stands for all
	// of Khronos's own.
	Extensions []string
	// SPIRV14 raises Vulkan 1.1's version of SPIR-V, for ray tracing and mesh shaders.
	SPIRV14 bool
	// Reflect adds each variable's HLSL semantic or type, and ties counters to their buffers.
	Reflect bool

	InvertY              bool // negate the y of SV_Position when it is written
	InvertW              bool // give pixel shaders w in SV_Position, not 1/w
	RelativeInstance     bool // SV_InstanceID leaves out the draw's first instance
	RelativeVertex       bool // SV_VertexID leaves out the draw's first vertex
	SortLocations        bool // number locations in the order of their semantics
	UnknownImageFormats  bool // infer no format from an image's element type
	KeepInputs           bool // declare the inputs that are not read, too
	MaximalReconvergence bool
}

// Shift is an amount to add to the registers of one space, or of all.
type Shift struct {
	Amount, Space uint32
	AllSpaces     bool
}

// Register is the binding of one register.
type Register struct {
	Class           abi.Class
	Register, Space uint32
	Slot
}

// Slot is the place of a descriptor.
type Slot struct{ Set, Binding uint32 }

// id is a word of SPIR-V: most often an id, but also an enumerant or a literal.
type id = spv.Word

// emitter holds one translation.
type emitter struct {
	*function // the one being translated
	entry     *entry

	m       *ir.Module
	options *Options
	diags   *diag.List
	pos     source.Pos // of what is being translated
	blamed  source.Pos // of the last error

	version      spv.Version
	bound        id
	glsl         id // the extended instruction set, once used
	capabilities []id
	extensions   []string

	entryPoints, modes, names, decorations, declarations, code spv.Section

	scalars   [15]id
	interned  map[internKey]id
	structs   map[structKey]*structShape
	globals   []variable // by the index of an ir.Global
	resources map[resourceKey]*resourceVariable
	declared  []*resourceVariable // the same, in order
	specs     map[uint64]id       // specialization constants, by their numbers
	patterns  variable            // the standard sample positions
}

// Emit returns the module for the entry points of m. After an error it returns nil.
// It leaves the set and the bindings of each resource in its [abi.VulkanResource].
func Emit(m *ir.Module, options *Options, diags *diag.List) []byte {
	e := &emitter{
		m: m, options: options, diags: diags, bound: 1, version: versionFor(m.Target.Vulkan, options.SPIRV14),
		interned: make(map[internKey]id, 64), structs: map[structKey]*structShape{},
		globals: make([]variable, len(m.Globals)), resources: map[resourceKey]*resourceVariable{},
		declarations: make(spv.Section, 0, 512),
	}
	errors := diags.ErrorCount()
	e.require(spv.CapabilityShader)
	for _, f := range m.Funcs {
		if f.Linkage == ir.EntryPoint {
			e.entryPoint(f)
		}
	}
	if len(e.entryPoints) == 0 {
		e.errorf("a SPIR-V library needs a function with a 'shader' attribute")
	}
	e.bindResources()
	if diags.ErrorCount() > errors {
		return nil
	}
	return spv.Encode(e.version, e.bound, e.preamble(), e.entryPoints, e.modes, e.sourceLanguage(), e.names, e.decorations, e.declarations, e.code)
}

func versionFor(vulkan target.Version, spirv14 bool) spv.Version {
	if spirv14 {
		return spv.V14
	}
	return [...]spv.Version{spv.V10, spv.V13, spv.V15, spv.V16}[min(vulkan.Minor(), 3)]
}

func (e *emitter) preamble() (s spv.Section) {
	for _, c := range e.capabilities {
		s.Add(spv.OpCapability, c)
	}
	for _, name := range e.extensions {
		s.AddText(spv.OpExtension, name, nil)
	}
	if e.glsl != 0 {
		s.AddText(spv.OpExtInstImport, "GLSL.std.450", []id{e.glsl})
	}
	var addressing id = spv.AddressingLogical
	if slices.Contains(e.capabilities, spv.CapabilityPhysicalStorageBufferAddresses) {
		addressing = spv.AddressingPhysicalStorageBuffer64
	}
	s.Add(spv.OpMemoryModel, addressing, spv.MemoryModelGLSL450)
	return s
}

func (e *emitter) sourceLanguage() (s spv.Section) {
	model := e.m.Target.Model
	s.Add(spv.OpSource, spv.SourceHLSL, id(100*model.Major()+10*model.Minor()))
	return s
}

// errorf reports at most one error for each place, and returns an id to go on with.
func (e *emitter) errorf(format string, args ...any) id {
	if e.pos != e.blamed || !e.diags.HasErrors() {
		e.diags.Errorf(e.pos, format, args...)
	}
	e.blamed = e.pos
	return 0
}

func (e *emitter) unsupported(what string) id {
	return e.errorf("%s is not supported when compiling to SPIR-V", what)
}

func (e *emitter) newID() id {
	e.bound++
	return e.bound - 1
}

// fits reports whether an instruction can have so many operands.
func (e *emitter) fits(operands []id) bool {
	if len(operands) > spv.MaxWords-3 {
		e.errorf("a SPIR-V instruction is limited to %d words", spv.MaxWords)
		return false
	}
	return true
}

func (e *emitter) name(target id, name string) { e.names.AddText(spv.OpName, name, []id{target}) }

func (e *emitter) decorate(target, decoration id, operands ...id) {
	var words [4]id
	e.decorations.Add(spv.OpDecorate, append(append(words[:0], target, decoration), operands...)...)
}

// annotate adds a string for reflection.
func (e *emitter) annotate(target, decoration id, text string) {
	e.useExtension("SPV_GOOGLE_hlsl_functionality1", spv.V14)
	if decoration == spv.DecorationUserTypeGOOGLE {
		e.useExtension("SPV_GOOGLE_user_type", never)
	}
	e.decorations.AddText(spv.OpDecorateString, text, []id{target, decoration})
}

// never is the version in which an extension that is not part of SPIR-V joined it.
const never = ^spv.Version(0)

// useExtension declares an extension, unless the version in use includes it.
func (e *emitter) useExtension(name string, core spv.Version) {
	if e.version >= core || slices.Contains(e.extensions, name) {
		return
	}
	allowed := e.options.Extensions
	if len(allowed) > 0 && !slices.Contains(allowed, name) && (!slices.Contains(allowed, "KHR") || !strings.HasPrefix(name, "SPV_KHR_")) {
		e.errorf("this needs the extension %s, which -fspv-extension does not list", name)
	}
	e.extensions = append(e.extensions, name)
}

// needVersion refuses a feature that the version in use lacks.
func (e *emitter) needVersion(version spv.Version, feature string) {
	if e.version < version {
		minor := 1
		if version > spv.V13 {
			minor = 2
		}
		e.errorf("%s need -fspv-target-env=vulkan1.%d or later", feature, minor)
	}
}

// require declares a capability, with the extension or the version that it needs.
func (e *emitter) require(capability id) {
	if slices.Contains(e.capabilities, capability) {
		return
	}
	e.capabilities = append(e.capabilities, capability)
	switch capability {
	case spv.CapabilityGroupNonUniform:
		e.needVersion(spv.V13, "wave operations")
	case spv.CapabilityRayTracingKHR:
		e.needVersion(spv.V14, "ray tracing shaders")
	case spv.CapabilityMeshShadingEXT:
		e.needVersion(spv.V14, "mesh and amplification shaders")
	}
	if name, core := extensionFor(capability); name != "" {
		if older := "SPV_NV_compute_shader_derivatives"; name == derivativesExtension && slices.Contains(e.options.Extensions, older) {
			name = older // the same numbers
		}
		e.useExtension(name, core)
	}
}

// extensionFor returns the extension that has a capability, and the version that took it in.
func extensionFor(capability id) (string, spv.Version) {
	switch capability {
	case spv.CapabilityStorageBuffer16BitAccess, spv.CapabilityUniformAndStorageBuffer16BitAccess,
		spv.CapabilityStoragePushConstant16, spv.CapabilityStorageInputOutput16:
		return "SPV_KHR_16bit_storage", spv.V13
	case spv.CapabilityDrawParameters:
		return "SPV_KHR_shader_draw_parameters", spv.V13
	case spv.CapabilityDeviceGroup:
		return "SPV_KHR_device_group", spv.V13
	case spv.CapabilityMultiView:
		return "SPV_KHR_multiview", spv.V13
	case spv.CapabilityDenormPreserve, spv.CapabilityDenormFlushToZero:
		return "SPV_KHR_float_controls", spv.V14
	case spv.CapabilityShaderNonUniform, spv.CapabilityRuntimeDescriptorArray:
		return "SPV_EXT_descriptor_indexing", spv.V15
	case spv.CapabilityPhysicalStorageBufferAddresses:
		return "SPV_KHR_physical_storage_buffer", spv.V15
	case spv.CapabilityDemoteToHelperInvocation:
		return demoteExtension, spv.V16
	case spv.CapabilityFragmentShadingRateKHR:
		return "SPV_KHR_fragment_shading_rate", never
	case spv.CapabilityRayQueryKHR:
		return "SPV_KHR_ray_query", never
	case spv.CapabilityRayTracingKHR:
		return "SPV_KHR_ray_tracing", never
	case spv.CapabilityStencilExportEXT:
		return "SPV_EXT_shader_stencil_export", never
	case spv.CapabilityInt64ImageEXT:
		return "SPV_EXT_shader_image_int64", never
	case spv.CapabilityShaderClockKHR:
		return "SPV_KHR_shader_clock", never
	case spv.CapabilityShaderViewportIndexLayerEXT:
		return "SPV_EXT_shader_viewport_index_layer", never
	case spv.CapabilityFragmentFullyCoveredEXT:
		return "SPV_EXT_fragment_fully_covered", never
	case spv.CapabilityMeshShadingEXT:
		return "SPV_EXT_mesh_shader", never
	case spv.CapabilityFragmentBarycentricKHR:
		return "SPV_KHR_fragment_shader_barycentric", never
	case spv.CapabilityComputeDerivativeGroupQuadsKHR, spv.CapabilityComputeDerivativeGroupLinearKHR:
		return derivativesExtension, never
	case spv.CapabilityGroupNonUniformPartitionedNV:
		return "SPV_NV_shader_subgroup_partitioned", never
	case spv.CapabilityFragmentShaderPixelInterlockEXT:
		return "SPV_EXT_fragment_shader_interlock", never
	}
	return "", 0
}

const (
	demoteExtension      = "SPV_EXT_demote_to_helper_invocation"
	derivativesExtension = "SPV_KHR_compute_shader_derivatives"
)
