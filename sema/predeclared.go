package sema

import (
	"strings"

	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/syntax"
	"github.com/hlslc/hlslc/frontend/token"
	"github.com/hlslc/hlslc/sema/builtin"
	"github.com/hlslc/hlslc/sema/types"
)

// BuiltinName says what a name means if the program does not declare it. It also
// answers for the members of the namespaces dx and vk.
func BuiltinName(name string) syntax.NameKind {
	if _, _, _, ok := parseNumericType(name); ok {
		return syntax.TypeName
	}
	switch name {
	case "void", "auto", "string", "RayDesc", "BuiltInTriangleIntersectionAttributes", "BuiltInTrianglePositions", "HitObject":
		return syntax.TypeName
	case "vector", "matrix", "SubpassInput", "SubpassInputMS":
		return syntax.TypeTemplateName
	case "dx", "vk", "std":
		return syntax.NamespaceName
	case "is_same":
		return syntax.TypeTemplateName
	case "RawBufferLoad", "RawBufferStore":
		return syntax.ValueTemplateName
	}
	switch o := objectNamed(name); {
	case o.Args() != types.ArgsNone:
		return syntax.TypeTemplateName
	case o != types.NoObject || builtin.IsFlagType(name):
		return syntax.TypeName
	}
	return syntax.ValueName
}

// BuiltinTypeNames returns the names of the global built-in types, other than the
// shorthands for vectors and matrices, such as float4.
func BuiltinTypeNames() []string {
	names := []string{"void", "string", "vector", "matrix", "RayDesc", "BuiltInTriangleIntersectionAttributes"}
	for _, s := range scalarNames {
		names = append(names, s.name)
	}
	for o := types.NoObject + 1; o < types.NumObjects; o++ {
		if objectNamed(o.String()) == o {
			names = append(names, o.String())
		}
	}
	return names
}

// scalarNames lists a name before any that is its prefix.
var scalarNames = [...]struct {
	name   string
	scalar types.Scalar
}{
	{"float16_t", types.Float16}, {"float32_t", types.Float}, {"float64_t", types.Double}, {"float", types.Float},
	{"uint16_t", types.Uint16}, {"uint32_t", types.Uint}, {"uint64_t", types.Uint64}, {"uint8_t4_packed", types.Uint8x4}, {"uint", types.Uint},
	{"int16_t", types.Int16}, {"int32_t", types.Int}, {"int64_t", types.Int64}, {"int8_t4_packed", types.Int8x4}, {"int", types.Int},
	{"bool", types.Bool}, {"half", types.Half}, {"double", types.Double}, {"dword", types.Uint},
	{"min16float", types.Min16Float}, {"min16int", types.Min16Int}, {"min16uint", types.Min16Uint},
	{"min10float", types.Min10Float}, {"min12int", types.Min12Int},
}

// parseNumericType reads a name such as float, float3 or float3x4. A dimension that
// the name lacks is 0.
func parseNumericType(name string) (s types.Scalar, rows, cols int, ok bool) {
	switch name[:min(len(name), 3)] {
	case "flo", "uin", "int", "boo", "hal", "dou", "dwo", "min":
	default:
		return 0, 0, 0, false
	}
	isSize := func(b byte) bool { return b >= '1' && b <= '4' }
	for i := range scalarNames {
		entry := &scalarNames[i]
		if entry.name[0] != name[0] || !strings.HasPrefix(name, entry.name) {
			continue
		}
		switch shape := name[len(entry.name):]; {
		case shape == "":
			return entry.scalar, 0, 0, true
		case len(shape) == 1 && isSize(shape[0]):
			return entry.scalar, 0, int(shape[0] - '0'), true
		case len(shape) == 3 && isSize(shape[0]) && shape[1] == 'x' && isSize(shape[2]):
			return entry.scalar, int(shape[0] - '0'), int(shape[2] - '0'), true
		}
		break
	}
	return 0, 0, 0, false
}

// objectNamed returns the object type that has a name in the global namespace.
func objectNamed(name string) types.Object {
	switch name {
	case "sampler", "sampler1D", "sampler2D", "sampler3D", "samplerCUBE":
		return types.SamplerState
	case "texture", "Texture", "pixelshader", "PixelShader", "vertexshader", "VertexShader", "pixelfragment", "vertexfragment",
		"ComputeShader", "DomainShader", "GeometryShader", "HullShader",
		"BlendState", "DepthStencilState", "DepthStencilView", "RasterizerState", "RenderTargetView":
		return types.Effect
	}
	if len(name) < len("Buffer") || name[0] > 'T' {
		return types.NoObject
	}
	// The parser asks about every name, so most are turned away before the search.
	switch name[:3] {
	case "Tex", "Buf", "Byt", "Str", "Ray", "RWT", "RWB", "RWS", "RWD", "RWG", "App", "Con", "Fee", "Ras", "Sam", "SAM",
		"Poi", "Lin", "Tri", "Inp", "Out", "Emp", "Dis", "Gro", "Thr", "Nod", "Sta", "Glo", "Loc", "Sub", "Pro":
		for o := types.NoObject + 1; o < types.NumObjects; o++ {
			if o.String() == name {
				return o
			}
		}
	}
	return types.NoObject
}

// shapeTemplate is the object of the symbols vector, matrix and std::is_same.
type shapeTemplate uint8

const (
	vectorTemplate shapeTemplate = iota
	matrixTemplate
	isSameTemplate
)

// predeclared returns the built-in member of the global scope, of dx or of vk that
// has a name, or nil. It declares the symbol, beneath any of the program's own.
func (c *checker) predeclared(s *scope, name token.Name) *Symbol {
	if s == c.global {
		c.names[name].triedPredeclared = true
	}
	kind, t, object := c.builtinMeaning(s.builtin, c.text(name))
	if kind == 0 {
		return nil
	}
	sym := c.newSymbol(&c.kept, kind, name, source.NoPos, t, object)
	last := c.newest(s, name)
	for last != nil && last.next != nil {
		last = last.next
	}
	switch {
	case last == nil:
		c.insert(s, sym)
		sym.seq = 0
	case last.Pos.IsValid():
		last.next = sym
	}
	return sym
}

func (c *checker) builtinMeaning(ns builtin.Namespace, name string) (SymbolKind, *types.Type, any) {
	switch {
	case ns == builtin.Global:
		if kind, t, object := c.globalMeaning(name); kind != 0 {
			return kind, t, object
		}
	case ns == builtin.DX && name == "HitObject":
		return c.objectMeaning(types.HitObject)
	case ns == builtin.VK && name == "SubpassInput":
		return c.objectMeaning(types.SubpassInput)
	case ns == builtin.VK && name == "SubpassInputMS":
		return c.objectMeaning(types.SubpassInputMS)
	}
	if k, ok := builtin.LookupConstant(ns, name); ok {
		return ConstantSymbol, types.Uint.Type(), k
	}
	return 0, nil, nil
}

func (c *checker) globalMeaning(name string) (SymbolKind, *types.Type, any) {
	if s, rows, cols, ok := parseNumericType(name); ok {
		if s == types.Half && c.Target.Native16 {
			s = types.Float16
		}
		switch {
		case rows > 0:
			return TypeSymbol, c.types.Matrix(s, rows, cols), nil
		case cols > 0:
			return TypeSymbol, c.types.Vector(s, cols), nil
		}
		return TypeSymbol, s.Type(), nil
	}
	switch name {
	case "void":
		return TypeSymbol, types.Void, nil
	case "string":
		return TypeSymbol, types.String, nil
	case "vector":
		return TypeTemplateSymbol, nil, vectorTemplate
	case "matrix":
		return TypeTemplateSymbol, nil, matrixTemplate
	case "RayDesc":
		return TagSymbol, c.types.Builtin(types.RayDesc), nil
	case "BuiltInTriangleIntersectionAttributes":
		return TagSymbol, c.types.Builtin(types.TriangleAttributes), nil
	case "BuiltInTrianglePositions":
		return TagSymbol, c.types.Builtin(types.TrianglePositions), nil
	case "SubpassInput", "SubpassInputMS":
		if c.Target.SPIRV() {
			return c.builtinMeaning(builtin.VK, name)
		}
	case "dx":
		return NamespaceSymbol, nil, &scope{name: name, outer: c.global, builtin: builtin.DX}
	case "vk":
		if !c.Target.SPIRV() {
			break
		}
		return NamespaceSymbol, nil, &scope{name: name, outer: c.global, builtin: builtin.VK}
	case "std":
		std := &scope{name: name, outer: c.global}
		std.add(&Symbol{Kind: TypeTemplateSymbol, Name: c.texts.Lookup("is_same"), object: isSameTemplate})
		return NamespaceSymbol, nil, std
	case "ResourceDescriptorHeap":
		return ConstantSymbol, c.types.Object(types.ResourceHeap, nil, 0), nil
	case "SamplerDescriptorHeap":
		return ConstantSymbol, c.types.Object(types.SamplerHeap, nil, 0), nil
	}
	if o := objectNamed(name); o != types.NoObject {
		return c.objectMeaning(o)
	}
	if builtin.IsFlagType(name) {
		return TypeSymbol, types.Uint.Type(), nil
	}
	return 0, nil, nil
}

func (c *checker) objectMeaning(o types.Object) (SymbolKind, *types.Type, any) {
	if o.Args() == types.ArgsNone {
		return TypeSymbol, c.types.Object(o, nil, 0), nil
	}
	return TypeTemplateSymbol, nil, o
}

// intrinsicNamed returns the intrinsic that an unqualified name may call.
func (c *checker) intrinsicNamed(name token.Name) builtin.ID {
	entry := &c.names[name]
	if !entry.triedIntrinsic {
		entry.intrinsic, entry.triedIntrinsic = builtin.Lookup(builtin.Global, c.text(name)), true
	}
	id := entry.intrinsic
	for ns := builtin.DX; id == builtin.None && ns <= builtin.VK; ns++ {
		if c.opened[ns] {
			id = builtin.Lookup(ns, c.text(name))
		}
	}
	return id
}
