package shader

import (
	"strings"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/sema"
	"github.com/hlslc/hlslc/sema/types"
)

// checkVulkanAttributes refuses the attributes that would change a SPIR-V module
// in ways that are not supported.
func (u *Unit) checkVulkanAttributes(attrs types.Attrs) {
	if !u.Layout.Vulkan {
		return
	}
	for _, a := range attrs {
		switch name, isVulkan := strings.CutPrefix(a.Name, "vk::"); name {
		case "binding", "counter_binding", "location", "index", "builtin", "ext_builtin_input", "push_constant", "constant_id",
			"offset", "image_format", "input_attachment_index", "combinedimagesampler", "shader_record_ext":
		default:
			if isVulkan {
				u.diags.Errorf(a.Pos, "attribute '%s' is not supported", a.Name)
			}
		}
	}
}

// checkVulkanGlobal checks the attributes of a global, for SPIR-V.
func (u *Unit) checkVulkanGlobal(v *sema.Var) {
	u.checkVulkanAttributes(v.Attrs)
	binding := last(v.Attrs, "vk::binding")
	switch {
	case binding == nil:
	case u.isOwnBlock(v):
		u.diags.Errorf(binding.Pos, "push constants and shader records cannot have a vk::binding")
	case v.Buffer == nil && u.IsConstant(v) && !v.Type.HasObject():
		u.diags.Errorf(binding.Pos, "'%s' is a member of $Globals, so it cannot have a vk::binding", v.Name)
	}
}

// isOwnBlock reports whether Vulkan gives v a block to itself, which no descriptor binds.
func (u *Unit) isOwnBlock(v *sema.Var) bool {
	if !u.Layout.Vulkan {
		return false
	}
	vk := vulkanOf(v.Attrs)
	return vk.PushConstant || vk.ShaderRecord
}

func vulkanElement(attrs types.Attrs) abi.VulkanElement {
	location, index := last(attrs, "vk::location"), last(attrs, "vk::index")
	return abi.VulkanElement{
		Location: number(location, 0), HasLocation: location != nil,
		Index: number(index, 0), HasIndex: index != nil,
		Builtin: text(last(attrs, "vk::builtin")),
	}
}

func vulkanOf(attrs types.Attrs) abi.VulkanResource {
	var vk abi.VulkanResource
	for i := range attrs {
		switch a := &attrs[i]; a.Name {
		case "vk::binding":
			vk.Binding, vk.HasBinding = number(a, 0), true
			vk.Set, vk.HasSet = number(a, 1), len(a.Args) > 1
		case "vk::counter_binding":
			vk.CounterBinding, vk.HasCounterBinding = number(a, 0), true
		case "vk::input_attachment_index":
			vk.InputAttachment, vk.HasInputAttachment = number(a, 0), true
		case "vk::push_constant":
			vk.PushConstant = true
		case "vk::shader_record_ext":
			vk.ShaderRecord = true
		case "vk::combinedimagesampler":
			vk.CombinedImageSampler = true
		case "vk::image_format":
			vk.ImageFormat = text(a)
		}
	}
	return vk
}
