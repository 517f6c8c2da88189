package flags

import (
	"errors"

	"github.com/hlslc/hlslc/target"
)

// vulkanFlags holds values that matter only if -spirv is given too.
type vulkanFlags struct {
	environment string
}

var vulkanTable = []flag{
	{group: vulkanGroup, name: "spirv", help: "Compile to SPIR-V; without it the other flags here do nothing"},
	{group: vulkanGroup, name: "fspv-target-env=", value: "ENV", form: joined, help: "vulkan1.0 (the default), vulkan1.1, vulkan1.2 or vulkan1.3",
		field: func(p *parser) any { return &p.vulkan.environment }},
}

// finishVulkan fills in the options for SPIR-V, if it is asked for.
func (p *parser) finishVulkan() error {
	if !p.saw("spirv") {
		return nil
	}
	switch env := p.vulkan.environment; env {
	case "":
		p.Vulkan.Version = target.V(1, 0)
	case "vulkan1.0", "vulkan1.1", "vulkan1.2", "vulkan1.3":
		p.Vulkan.Version = target.V(1, int(env[len(env)-1]-'0'))
	default:
		return errors.New("-fspv-target-env: unknown environment '" + env + "'")
	}
	return nil
}
