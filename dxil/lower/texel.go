package lower

import (
	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/dxil/op"
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/target"
)

// texelType returns the overload with which a typed resource yields the result
// of v. No format has Bool or 64-bit components; defineResult converts them.
func texelType(v *ir.Value) module.Type {
	t := loadedType(v).Scalar()
	if t.Kind == ir.KindBool || t.Bits == 64 {
		return module.I32
	}
	return scalarType(t)
}

// coordinates returns the components of v, then NoValue. Those that are
// undefined become zero, because the validator counts the defined ones.
func (f *funcLowerer) coordinates(v *ir.Value) (c [4]module.Value) {
	for i := range v.Type.Parts() {
		if c[i] = f.orZero(f.component(v, i)); c[i] == module.NoValue {
			c[i] = f.m.Zero(scalarType(v.Type.Scalar()))
		}
	}
	return c
}

// texelOffsets returns the components of an offset that may be absent. Before
// Shader Model 6.7 they must be small constants.
func (f *funcLowerer) texelOffsets(v *ir.Value) (c [4]module.Value) {
	if v.IsUndef() {
		return c
	}
	c = f.coordinates(v)
	for _, x := range c[:v.Type.Parts()] {
		if n, ok := f.m.Signed(x); f.target.Model < target.SM67 && (!ok || n < -8 || n > 7) {
			f.errorf("offsets to texture access operations must be constants between -8 and 7 before Shader Model 6.7")
			break
		}
	}
	return c
}

func (f *funcLowerer) loadTexel(v *ir.Value) {
	h, c, r := f.handle(v.Args[0]), f.coordinates(v.Args[1]), v.Args[0].Type.Resource
	if r.Kind == abi.TypedBuffer {
		f.defineResult(v, f.call(op.BufferLoad, texelType(v), h, c[0]))
		return
	}
	var level module.Value
	if r.Class == abi.SRV || r.Kind.IsMultisampled() {
		level = f.indexOrZero(v.Args[2])
	}
	o := f.texelOffsets(v.Args[3])
	f.defineResult(v, f.call(op.TextureLoad, texelType(v), h, level, c[0], c[1], c[2], o[0], o[1], o[2]))
}

func (f *funcLowerer) storeTexel(v *ir.Value) {
	h, c, r := f.handle(v.Args[0]), f.coordinates(v.Args[1]), v.Args[0].Type.Resource
	wide := v.Args[3].Type.Scalar().Bits == 64
	x := f.storedComponents(make([]module.Value, 0, 8), v.Args[3], wide)
	// A typed store must write all four components. The format ignores the extra ones.
	for len(x) < 4 {
		if x = append(x, x[0]); wide {
			x = append(x, x[1])
		}
	}
	switch t, all := f.b.TypeOf(x[0]), f.mask(4); {
	case r.Kind == abi.TypedBuffer:
		f.call(op.BufferStore, t, h, c[0], module.NoValue, x[0], x[1], x[2], x[3], all)
	case r.Kind.IsMultisampled():
		f.call(op.TextureStoreSample, t, h, c[0], c[1], c[2], x[0], x[1], x[2], x[3], all, f.indexOrZero(v.Args[2]))
	default:
		f.call(op.TextureStore, t, h, c[0], c[1], c[2], x[0], x[1], x[2], x[3], all)
	}
}

// indexOrZero returns an I32 operand that may be absent.
func (f *funcLowerer) indexOrZero(v *ir.Value) module.Value {
	if v.IsUndef() {
		return f.m.I32(0)
	}
	return f.defined(v)
}
