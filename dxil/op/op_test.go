package op

import (
	"strings"
	"testing"

	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/target"
)

func TestDeclarations(t *testing.T) {
	m := module.New()
	m.DataLayout = module.LayoutNative16
	for _, c := range []struct {
		code      Code
		overload  module.Type
		name, sig string
	}{
		{Sin, module.Half, "unary.f16", "half (i32, half)"},
		{IsNaN, m.Vector(module.Float, 3), "isSpecialFloat.v3f32", "<3 x i1> (i32, <3 x float>)"},
		{Barrier, module.Float, "barrier", "void (i32, i32)"},
		{GSInstanceID, module.I32, "gsInstanceID.i32", "i32 (i32)"},
		{CBufferLoadLegacy, module.I16, "cbufferLoadLegacy.i16", "%dx.types.CBufRet.i16.8 (i32, %dx.types.Handle, i32)"},
		{BufferLoad, module.Float, "bufferLoad.f32", "%dx.types.ResRet.f32 (i32, %dx.types.Handle, i32, i32)"},
		{CallShader, m.Pointer(m.Struct("struct.P"), 0), "callShader.struct.P", "void (i32, i32, %struct.P*)"},
	} {
		if f := Declare(m, c.code, c.overload); f.Name != Prefix+c.name || m.TypeString(f.Sig) != c.sig {
			t.Errorf("%s is %s %s", c.code, f.Name, m.TypeString(f.Sig))
		}
	}
	if Declare(m, Cos, module.Half) != Declare(m, Sin, module.Half) {
		t.Error("operations of one class do not share a function")
	}
	if got := m.AttrGroup(Declare(m, Barrier, module.Void).Attrs, module.FuncSlot).Flags; got != module.NoUnwind|module.NoDuplicate {
		t.Errorf("a barrier has the attributes %#x", got)
	}
	if Sin.Allows(m, module.Double) || !Sample.Info().Stages.Has(target.Pixel) || Sample.Info().Stages.Has(target.Vertex) {
		t.Error("the overloads or the stages are wrong")
	}
}

func TestEveryOverloadIsRecognised(t *testing.T) {
	m := module.New()
	f := m.AddFunc("main", m.Signature(module.Void), 0)
	b := module.NewBuilder(m, f)
	types := []module.Type{module.Void, module.I1, module.I8, module.I16, module.I32, module.I64, module.Half, module.Float,
		module.Double, m.Vector(module.I32, 5), m.Vector(module.Float, 2), m.Pointer(m.Struct("struct.S"), 0)}
	for code := range Code(NumCodes) {
		if !code.Valid() {
			continue
		}
		if names := strings.FieldsFunc(code.Info().Params, func(r rune) bool { return r == ',' }); len(names) != code.NumArgs()-1 {
			t.Errorf("%s has %d arguments and the names %v", code, code.NumArgs(), names)
		}
		overloads := 0
		for _, typ := range types {
			if !code.Allows(m, typ) {
				continue
			}
			overloads++
			callee, args := Declare(m, code, typ), []module.Value{m.I32(uint32(code))}
			for i := 1; i < code.NumArgs(); i++ {
				args = append(args, m.Undef(ParamType(m, code, i, typ)))
			}
			if got, ok := Of(m, f, f.Instr(b.Call(callee, args...))); !ok || got != code {
				t.Errorf("%s reads as %s", callee.Name, got)
			}
		}
		if overloads == 0 {
			t.Errorf("%s has no overload", code)
		}
	}
	if _, ok := Of(m, f, f.Instr(b.Call(Declare(m, Sin, module.Float), m.I32(uint32(Sample)), m.F32(0)))); ok {
		t.Error("a call with too few arguments for its opcode is recognised")
	}
}
