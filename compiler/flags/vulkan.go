package flags

import (
	"cmp"
	"errors"
	"strings"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/sema/layout"
	"github.com/hlslc/hlslc/spirv"
	"github.com/hlslc/hlslc/target"
)

// vulkanFlags holds values that matter only if -spirv is given too.
type vulkanFlags struct {
	environment, order string
}

var vulkanTable = []flag{
	{group: vulkanGroup, name: "spirv", help: "Compile to SPIR-V; without it the other flags here do nothing"},
	{group: vulkanGroup, name: "fspv-target-env=", value: "ENV", form: joined, help: "vulkan1.0 (the default), vulkan1.1, vulkan1.1spirv1.4, vulkan1.2 or vulkan1.3",
		field: func(p *parser) any { return &p.vulkan.environment }},
	{group: vulkanGroup, name: "fspv-extension=", value: "NAME", form: joined, help: "Allow only the extensions that these flags name; KHR stands for all of Khronos's",
		field: func(p *parser) any { return &p.Vulkan.Extensions }},
	{group: vulkanGroup, name: "fspv-entrypoint-name=", value: "NAME", form: joined, help: "Give the entry point this name in the module",
		field: func(p *parser) any { return &p.Vulkan.EntryName }},
	{group: vulkanGroup, name: "fspv-reflect", help: "Add semantics, resource types and the counters of buffers, for reflection",
		field: func(p *parser) any { return &p.Vulkan.Reflect }},
	{group: vulkanGroup, name: "fspv-preserve-interface", help: "Declare the inputs that are not read, too",
		field: func(p *parser) any { return &p.Vulkan.KeepInputs }},
	{group: vulkanGroup, name: "fspv-enable-maximal-reconvergence", help: "Ask for maximal reconvergence",
		field: func(p *parser) any { return &p.Vulkan.MaximalReconvergence }},
	{group: vulkanGroup, name: "fspv-use-unknown-image-format", help: "Give images no format unless vk::image_format does",
		field: func(p *parser) any { return &p.Vulkan.UnknownImageFormats }},

	{group: vulkanGroup, name: "fvk-b-shift", value: "N SPACE", help: "Add N to the b registers of a space, or of 'all', to get their bindings",
		set: func(p *parser, v []string) error { return p.addShift(abi.CBV, v) }},
	{group: vulkanGroup, name: "fvk-t-shift", value: "N SPACE", help: "The same for t registers",
		set: func(p *parser, v []string) error { return p.addShift(abi.SRV, v) }},
	{group: vulkanGroup, name: "fvk-s-shift", value: "N SPACE", help: "The same for s registers",
		set: func(p *parser, v []string) error { return p.addShift(abi.Sampler, v) }},
	{group: vulkanGroup, name: "fvk-u-shift", value: "N SPACE", help: "The same for u registers",
		set: func(p *parser, v []string) error { return p.addShift(abi.UAV, v) }},
	{group: vulkanGroup, name: "fvk-auto-shift-bindings", help: "Apply the shifts to resources without a register too",
		field: func(p *parser) any { return &p.Vulkan.AutoShift }},
	{group: vulkanGroup, name: "fvk-bind-register", alias: "vkbr", value: "REGISTER SPACE BINDING SET", help: "Place one register, such as t3",
		set: addRegister},
	{group: vulkanGroup, name: "fvk-bind-globals", value: "BINDING SET", help: "Place the constant buffer of global variables",
		set: func(p *parser, v []string) error { return setSlot(&p.Vulkan.Globals, v) }},
	{group: vulkanGroup, name: "fvk-bind-resource-heap", value: "BINDING SET", help: "Place ResourceDescriptorHeap",
		set: func(p *parser, v []string) error { return setSlot(&p.Vulkan.ResourceHeap, v) }},
	{group: vulkanGroup, name: "fvk-bind-sampler-heap", value: "BINDING SET", help: "Place SamplerDescriptorHeap",
		set: func(p *parser, v []string) error { return setSlot(&p.Vulkan.SamplerHeap, v) }},
	{group: vulkanGroup, name: "fvk-bind-counter-heap", value: "BINDING SET", help: "Place the counters of buffers from the heap",
		set: func(p *parser, v []string) error { return setSlot(&p.Vulkan.CounterHeap, v) }},

	{group: vulkanGroup, name: "fvk-use-dx-layout", help: "Lay buffers out as Direct3D does",
		set: func(p *parser, _ []string) error { return p.setLayout(&layout.Direct3D) }},
	{group: vulkanGroup, name: "fvk-use-gl-layout", help: "Lay buffers out by OpenGL's std140 and std430",
		set: func(p *parser, _ []string) error { return p.setLayout(&layout.OpenGL) }},
	{group: vulkanGroup, name: "fvk-use-scalar-layout", help: "Align every member of a buffer as its scalars",
		set: func(p *parser, _ []string) error { return p.setLayout(&layout.ScalarLayout) }},

	{group: vulkanGroup, name: "fvk-invert-y", help: "Negate the y of SV_Position when it is written",
		field: func(p *parser) any { return &p.Vulkan.InvertY }},
	{group: vulkanGroup, name: "fvk-use-dx-position-w", help: "Give pixel shaders w in SV_Position, not 1/w",
		field: func(p *parser) any { return &p.Vulkan.InvertW }},
	{group: vulkanGroup, name: "fvk-support-nonzero-base-instance", help: "Count SV_InstanceID from the draw's first instance",
		field: func(p *parser) any { return &p.Vulkan.RelativeInstance }},
	{group: vulkanGroup, name: "fvk-support-nonzero-base-vertex", help: "Count SV_VertexID from the draw's first vertex",
		field: func(p *parser) any { return &p.Vulkan.RelativeVertex }},
	{group: vulkanGroup, name: "fvk-stage-io-order=", value: "ORDER", form: joined, help: "Number locations by declaration (decl, the default) or by semantic (alpha)",
		field: func(p *parser) any { return &p.vulkan.order }},

	{group: vulkanGroup, name: "fspv-use-emulated-heap", help: "Make the heaps arrays of descriptors, as they always are"},
	{group: vulkanGroup, name: "fspv-reduce-load-size", help: "Load only the members that are used, as always happens"},
	{group: vulkanGroup, name: "fspv-fix-func-call-arguments", help: "Does nothing: every call is inlined"},
	{group: vulkanGroup, name: "fspv-max-id", value: "N", help: "Does nothing: ids are dense"},
	{group: vulkanGroup, name: "fspv-debug=", value: "KIND", form: joined, help: "Does nothing: modules hold names, but no source lines"},

	{group: vulkanGroup, name: "fspv-flatten-resource-arrays", help: refusedWithSPIRV},
	{group: vulkanGroup, name: "fspv-preserve-bindings", help: refusedWithSPIRV},
	{group: vulkanGroup, name: "fspv-use-descriptor-heap", help: refusedWithSPIRV},
	{group: vulkanGroup, name: "fspv-use-legacy-buffer-matrix-order", help: refusedWithSPIRV},
	{group: vulkanGroup, name: "fspv-use-vulkan-memory-model", help: refusedWithSPIRV},
	{group: vulkanGroup, name: "fspv-print-all", help: refusedWithSPIRV},
}

const refusedWithSPIRV = "Not supported: an error with -spirv"

func (p *parser) addShift(class abi.Class, values []string) (err error) {
	shift := spirv.Shift{AllSpaces: values[1] == "all"}
	if shift.Amount, err = number(values[0]); err == nil && !shift.AllSpaces {
		shift.Space, err = number(values[1])
	}
	p.Vulkan.Shifts[class] = append(p.Vulkan.Shifts[class], shift)
	return err
}

func setSlot(slot **spirv.Slot, values []string) (err error) {
	s := new(spirv.Slot)
	if s.Binding, err = number(values[0]); err == nil {
		s.Set, err = number(values[1])
	}
	*slot = s
	return err
}

func addRegister(p *parser, values []string) error {
	class := strings.Index("tubs", strings.ToLower(values[0][:min(len(values[0]), 1)]))
	if class < 0 || values[0] == "" {
		return errors.New("'" + values[0] + "' is not a register")
	}
	var slot *spirv.Slot
	register, badRegister := number(values[0][1:])
	space, badSpace := number(values[1])
	err := cmp.Or(badRegister, badSpace, setSlot(&slot, values[2:]))
	p.Vulkan.Registers = append(p.Vulkan.Registers, spirv.Register{Class: abi.Class(class), Register: register, Space: space, Slot: *slot})
	return err
}

func (p *parser) setLayout(rules *layout.Rules) error {
	if p.Vulkan.Layout != nil && p.Vulkan.Layout != rules {
		return errors.New("another flag has chosen a different layout")
	}
	p.Vulkan.Layout = rules
	return nil
}

// finishVulkan fills in the options for SPIR-V, if it is asked for.
func (p *parser) finishVulkan() error {
	if !p.saw("spirv") {
		return nil
	}
	for i := range vulkanTable {
		if f := &vulkanTable[i]; f.help == refusedWithSPIRV && p.saw(f.name) {
			return errors.New("-" + f.name + " is not supported")
		}
	}
	switch env := p.vulkan.environment; env {
	case "":
		p.Vulkan.Version = target.V(1, 0)
	case "vulkan1.1spirv1.4":
		p.Vulkan.Version, p.Vulkan.SPIRV14 = target.V(1, 1), true
	case "vulkan1.0", "vulkan1.1", "vulkan1.2", "vulkan1.3":
		p.Vulkan.Version = target.V(1, int(env[len(env)-1]-'0'))
	default:
		return errors.New("-fspv-target-env: unknown environment '" + env + "'")
	}
	if p.Vulkan.SortLocations = p.vulkan.order == "alpha"; !p.Vulkan.SortLocations && p.vulkan.order != "" && p.vulkan.order != "decl" {
		return errors.New("-fvk-stage-io-order: unknown order '" + p.vulkan.order + "'")
	}
	return nil
}
