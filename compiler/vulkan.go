package compiler

import (
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/sema/layout"
	"github.com/hlslc/hlslc/spirv"
	"github.com/hlslc/hlslc/target"
)

// VulkanOptions choose SPIR-V output and its mapping.
type VulkanOptions struct {
	// Version is the version of Vulkan to compile for. Zero means DXIL, and then
	// the other fields do nothing.
	Version target.Version
	// Layout places the members of buffers. Nil means [layout.VulkanRules].
	Layout *layout.Rules
	spirv.Options
}

// rules returns the layout of buffers.
func (v *VulkanOptions) rules() layout.Rules {
	switch {
	case v.Version == 0:
		return layout.Direct3D
	case v.Layout == nil:
		return layout.VulkanRules
	}
	return *v.Layout
}

func (j *job) emitSPIRV(m *ir.Module) {
	j.begin("spirv")
	options := j.Vulkan.Options
	if j.AutoBindingSpace != nil {
		options.DefaultSet = *j.AutoBindingSpace
	}
	if j.result.Binary = spirv.Emit(m, &options, &j.diags); j.result.Binary != nil {
		j.result.Shader = m.Shader
	}
}
