package lower

import (
	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/dxil/op"
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/target"
)

// slot returns the element, row and column of component i of an OpLoadInput or
// OpStoreOutput, as DXIL's operations take them.
func (f *funcLowerer) slot(v *ir.Value, i int) (element, row, column module.Value) {
	_, id := v.Slot()
	if !v.Args[1].IsConst() {
		f.errorf("a component of an input or output cannot be chosen by a variable")
	}
	return f.m.I32(uint32(id)), f.indexOrZero(v.Args[0]), f.m.I8(uint8(v.Args[1].Imm) + uint8(i))
}

func (f *funcLowerer) loadInput(v *ir.Value) {
	sig, _ := v.Slot()
	code, t := op.LoadInput, v.Type.Scalar()
	var vertex module.Value
	switch {
	case sig == ir.SigPatchConstant:
		code = op.LoadPatchConstant
	case sig == ir.SigOutput && f.fn.Linkage == ir.PatchConstant:
		code, vertex = op.LoadOutputControlPoint, f.indexOrZero(v.Args[2])
	case sig != ir.SigInput:
		f.errorf("an output of this shader cannot be read")
	case !v.Args[2].IsUndef():
		vertex = f.defined(v.Args[2])
	}
	leaves := make([]module.Value, 0, 4)
	for i := range v.Type.Parts() {
		var x module.Value
		if f.isRead(v, i) {
			element, row, column := f.slot(v, i)
			x = f.fromStored(f.call(code, f.memoryType(t, plainForm), element, row, column, vertex), t)
		}
		leaves = append(leaves, x)
	}
	f.defineLeaves(v, leaves...)
}

func (f *funcLowerer) storeOutput(v *ir.Value) {
	sig, _ := v.Slot()
	x := v.Args[3]
	code := op.StoreOutput
	var vertex module.Value
	switch {
	case sig == ir.SigIndices:
		c := f.coordinates(x)
		if c[2] == module.NoValue {
			c[2] = f.m.I32(0)
		}
		f.call(op.EmitIndices, module.Void, f.indexOrZero(v.Args[2]), c[0], c[1], c[2])
		return
	case sig == ir.SigPatchConstant:
		code = op.StorePatchConstant
	case sig == ir.SigPrimitive:
		code, vertex = op.StorePrimitiveOutput, f.indexOrZero(v.Args[2])
	case f.stage() == target.Mesh:
		code, vertex = op.StoreVertexOutput, f.indexOrZero(v.Args[2])
	}
	for i := range x.Type.Parts() {
		if c := f.component(x, i); c != module.NoValue && !f.m.IsUndef(c) {
			c = f.toStored(c)
			element, row, column := f.slot(v, i)
			f.call(code, f.b.TypeOf(c), element, row, column, c, vertex)
		}
	}
}

// stage returns the stage of the function's entry point, or Library.
func (f *funcLowerer) stage() target.Stage {
	if f.fn.Entry != nil {
		return f.fn.Entry.Stage
	}
	return f.target.Stage
}
