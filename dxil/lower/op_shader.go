package lower

import (
	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/ir"
)

// operation lowers a shader operation, or arithmetic that DXIL has a call for.
func (f *funcLowerer) operation(v *ir.Value) {
	f.errorf("%s cannot be expressed in DXIL", v.Op)
}

// opaqueType returns the type of an object that is not a resource.
func (l *lowerer) opaqueType(*ir.Type) module.Type { return module.I32 }
