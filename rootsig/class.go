package rootsig

import "github.com/hlslc/hlslc/abi"

// Class is a class of register.
type Class = abi.Class

// The register classes.
const (
	SRV     = abi.SRV
	UAV     = abi.UAV
	CBV     = abi.CBV
	Sampler = abi.Sampler
)
