package op

import (
	"strconv"
	"strings"

	"github.com/hlslc/hlslc/dxil/module"
)

// Declare returns the function for an operation and an overload type, adding it
// to m on first use. The type is ignored if c has no overloads; Allows says
// whether it is legal.
func Declare(m *module.Module, c Code, overload module.Type) *module.Function {
	info := &table[c]
	var buf [64]byte
	name := append(append(buf[:0], Prefix...), info.Class...)
	if info.overloads != 0 {
		name = appendOverload(m, append(name, '.'), overload)
	}
	if f := m.FuncNamed(string(name)); f != nil {
		return f
	}
	params := append(make([]module.Type, 0, 24), module.I32)
	for _, letter := range []byte(info.signature[1:]) {
		params = append(params, typeFor(m, letter, overload))
	}
	sig := m.Signature(typeFor(m, info.signature[0], overload), params...)
	return m.AddFunc(string(name), sig, m.FuncAttrs(info.Traits.attributes()))
}

func (t Traits) attributes() module.AttrFlags {
	flags := module.NoUnwind
	for i, attr := range [...]module.AttrFlags{module.ReadNone, module.ReadOnly, module.ArgMemOnly, module.NoDuplicate, module.NoReturn} {
		if t>>i&1 != 0 {
			flags |= attr
		}
	}
	return flags
}

var scalarNames = [...]string{
	module.Void: "void", module.I1: "i1", module.I8: "i8", module.I16: "i16", module.I32: "i32", module.I64: "i64",
	module.Half: "f16", module.Float: "f32", module.Double: "f64",
}

// appendOverload appends the spelling of t in the names of functions and types.
func appendOverload(m *module.Module, b []byte, t module.Type) []byte {
	switch m.Kind(t) {
	case module.PointerType:
		t = m.Elem(t)
	case module.VectorType:
		b, t = strconv.AppendInt(append(b, 'v'), int64(m.Len(t)), 10), m.Elem(t)
	}
	if t <= module.Double {
		return append(b, scalarNames[t]...)
	}
	if name := m.StructName(t); name != "" {
		return append(b, name...)
	}
	return append(b, m.TypeString(t)...)
}

// HandleType returns %dx.types.Handle.
func HandleType(m *module.Module) module.Type { return typeFor(m, 'r', module.Void) }

// NodeHandleType returns %dx.types.NodeHandle.
func NodeHandleType(m *module.Module) module.Type { return typeFor(m, 'n', module.Void) }

// NodeRecordHandleType returns %dx.types.NodeRecordHandle.
func NodeRecordHandleType(m *module.Module) module.Type { return typeFor(m, 'm', module.Void) }

// HitObjectType returns %dx.types.HitObject.
func HitObjectType(m *module.Module) module.Type { return typeFor(m, 'H', module.Void) }

// ParamType returns the type of argument i of c. Argument 0 is the opcode.
func ParamType(m *module.Module, c Code, i int, overload module.Type) module.Type {
	if i == 0 {
		return module.I32
	}
	return typeFor(m, table[c].signature[i], overload)
}

// typeFor returns the type that a letter of a signature stands for, given the
// overload type t.
func typeFor(m *module.Module, letter byte, t module.Type) module.Type {
	const i32 = module.I32
	if i := strings.IndexByte("vbcwilhfd", letter); i >= 0 {
		return module.Type(i) // void, i1, i8, i16, i32, i64, half, float, double
	}
	switch letter {
	case 'o':
		return t
	case 'e':
		return m.Scalar(t)
	case 'B':
		return m.CmpType(t)
	case 'I':
		if m.Kind(t) == module.VectorType {
			return m.Vector(i32, m.Len(t))
		}
		return i32
	case 'p':
		return m.Pointer(module.Float, module.SpaceDefault)
	case 'r':
		return opaqueHandle(m, "dx.types.Handle")
	case 'n':
		return opaqueHandle(m, "dx.types.NodeHandle")
	case 'm':
		return opaqueHandle(m, "dx.types.NodeRecordHandle")
	case 'H':
		return opaqueHandle(m, "dx.types.HitObject")
	case 'P':
		return m.Struct("dx.types.ResourceProperties", i32, i32)
	case 'G':
		return m.Struct("dx.types.ResBind", i32, i32, i32, module.I8)
	case 'N':
		return m.Struct("dx.types.NodeInfo", i32, i32)
	case 'M':
		return m.Struct("dx.types.NodeRecordInfo", i32, i32)
	case 'D':
		return m.Struct("dx.types.Dimensions", i32, i32, i32, i32)
	case 's':
		return m.Struct("dx.types.SamplePos", module.Float, module.Float)
	case 'S':
		return m.Struct("dx.types.splitdouble", i32, i32)
	case 'y':
		return m.Struct("dx.types.i32c", i32, module.I1)
	case '2':
		return m.Struct("dx.types.twoi32", i32, i32)
	case '4':
		return m.Struct("dx.types.fouri32", i32, i32, i32, i32)
	case 'V':
		return m.Struct("dx.types.four"+scalarNames[t], t, t, t, t)
	case 'R':
		return resourceResult(m, t)
	}
	return cbufferRow(m, t) // 'C'
}

func opaqueHandle(m *module.Module, name string) module.Type {
	if t, ok := m.StructNamed(name); ok {
		return t
	}
	return m.Struct(name, m.Pointer(module.I8, module.SpaceDefault))
}

// resourceResult returns the values of a load or a sample, then its status.
func resourceResult(m *module.Module, t module.Type) module.Type {
	name := string(appendOverload(m, append(make([]byte, 0, 32), "dx.types.ResRet."...), t))
	if m.Kind(t) == module.VectorType {
		return m.Struct(name, t, module.I32)
	}
	return m.Struct(name, t, t, t, t, module.I32)
}

// cbufferRow returns the 16 bytes of a constant buffer's row, as values of type t.
func cbufferRow(m *module.Module, t module.Type) module.Type {
	name := "dx.types.CBufRet." + scalarNames[t]
	switch size, _ := m.SizeAlign(t); size {
	case 8:
		return m.Struct(name, t, t)
	case 2:
		return m.Struct(name+".8", t, t, t, t, t, t, t, t)
	}
	return m.Struct(name, t, t, t, t)
}
