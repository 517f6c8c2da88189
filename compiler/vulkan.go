package compiler

import "github.com/hlslc/hlslc/target"

// VulkanOptions choose SPIR-V output and its mapping.
type VulkanOptions struct {
	// Version is the version of Vulkan to compile for. Zero means DXIL, and then
	// the other fields do nothing.
	Version target.Version
}
