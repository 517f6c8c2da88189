package shader

import (
	"slices"
	"strings"

	"github.com/hlslc/hlslc/sema"
	"github.com/hlslc/hlslc/sema/types"
)

const manglePrefix = "\x01?"

// maxSymbol is where the types in a symbol are cut short: nested template
// arguments can double its length at every level.
const maxSymbol = 1 << 16

// Mangle returns the symbol by which DXIL libraries know f, if it is called name.
// It follows the Microsoft C++ ABI, as dxc does.
func Mangle(f *sema.Func, name string) string {
	m := mangler{out: []byte(manglePrefix)}
	if code := operatorCode(name); code != "" && len(f.Args) == 0 {
		m.write(code)
	} else if len(f.Args) > 0 {
		m.write(m.instance(name, f.Args))
	} else {
		m.name(name)
	}
	if f.Owner != nil {
		m.structName(f.Owner.Struct)
	} else {
		m.scopes(f.Scope())
	}
	switch {
	case f.ConstThis:
		m.write("QBA")
	case f.HasThis:
		m.write("QAA")
	case f.Owner != nil:
		m.write("SA")
	default:
		m.write("YA")
	}

	switch t := f.Result; {
	case t.IsArray():
		m.write("$$B")
	case f.Modifiers&types.ReadOnly != 0:
		m.write("?B")
	case !t.IsScalar() && !t.IsVoid():
		m.write("?A")
	}
	m.typ(f.Result)
	for _, v := range f.Params {
		m.parameter(v)
	}
	if len(f.Params) == 0 {
		m.write("XZ")
	} else {
		m.write("@Z")
	}
	return string(m.out)
}

// demangle returns the plain name in a symbol.
func demangle(symbol string) string {
	rest, mangled := strings.CutPrefix(symbol, manglePrefix)
	if mangled {
		rest, _, _ = strings.Cut(rest, "@")
	}
	return rest
}

// mangler writes a symbol. The first ten names, and the first ten parameter
// types, are written once and then referred to by a digit.
type mangler struct {
	out        []byte
	names      []string
	parameters []parameterKey
	// outer is the length of the symbol around the template arguments being written.
	outer int
}

type parameterKey struct {
	t          *types.Type
	qualifiers types.Modifiers
}

const maxBackReferences = 10

func (m *mangler) write(s string) { m.out = append(m.out, s...) }

func (m *mangler) name(name string) { m.remembered(name + "@") }

func (m *mangler) remembered(spelling string) {
	if i := slices.Index(m.names, spelling); i >= 0 {
		m.out = append(m.out, '0'+byte(i))
		return
	}
	if len(m.names) < maxBackReferences {
		m.names = append(m.names, spelling)
	}
	m.write(spelling)
}

func (m *mangler) scopes(outermostFirst []string) {
	for _, name := range slices.Backward(outermostFirst) {
		m.name(name)
	}
	m.write("@")
}

// instance spells a template's instance, which has back references of its own.
func (m *mangler) instance(name string, args []types.TemplateArg) string {
	inner := mangler{out: []byte("?$"), outer: m.outer + len(m.out)}
	inner.name(name)
	for _, arg := range args {
		switch {
		case arg.IsValue:
			inner.write("$0")
			inner.number(arg.Value)
		case arg.Type.IsArray():
			inner.write("$$B")
			fallthrough
		default:
			inner.typ(arg.Type)
		}
	}
	return string(inner.out) + "@"
}

func (m *mangler) number(n int64) {
	magnitude := uint64(n)
	if n < 0 {
		m.write("?")
		magnitude = -magnitude
	}
	if magnitude >= 1 && magnitude <= 10 {
		m.out = append(m.out, '0'+byte(magnitude-1))
		return
	}
	start := len(m.out)
	for ; magnitude > 0 || len(m.out) == start; magnitude >>= 4 {
		m.out = slices.Insert(m.out, start, 'A'+byte(magnitude&15))
	}
	m.write("@")
}

func (m *mangler) parameter(v *sema.Var) {
	t := v.Type.Plain()
	key := parameterKey{t, v.Modifiers & (types.Out | types.ReadOnly)}
	if i := slices.Index(m.parameters, key); i >= 0 {
		m.out = append(m.out, '0'+byte(i))
		return
	}
	start := len(m.out)
	switch out := v.Modifiers&types.Out != 0; {
	case t.IsArray() && out:
		m.array(t, "$$CA")
	case t.IsArray() && v.Modifiers&types.ReadOnly != 0:
		m.array(t, "$$CB")
	case t.IsNumeric() && out: // a reference, which an aggregate or an object is not
		m.write("AIA")
		fallthrough
	default:
		m.typ(t)
	}
	if len(m.out) > start+1 && len(m.parameters) < maxBackReferences {
		m.parameters = append(m.parameters, key)
	}
}

func (m *mangler) typ(t *types.Type) {
	if m.outer+len(m.out) > maxSymbol {
		return
	}
	size := func(n int) types.TemplateArg { return types.TemplateArg{Value: int64(n), IsValue: true} }
	switch t.Kind {
	case types.KindVoid:
		m.write("X")
	case types.KindScalar:
		m.write(scalarCodes[t.Scalar])
	case types.KindVector:
		m.builtin("V", "vector", types.TemplateArg{Type: t.Elem}, size(t.Len))
	case types.KindMatrix:
		m.builtin("V", "matrix", types.TemplateArg{Type: t.Scalar.Type()}, size(t.Rows), size(t.Cols))
	case types.KindEnum:
		m.write("W4")
		m.scopes(strings.Split(t.Enum.Name, "::"))
	case types.KindArray:
		m.array(t, "")
	case types.KindStruct:
		if t.Struct.Keyword == types.KeywordStruct {
			m.write("U")
		} else {
			m.write("V")
		}
		m.structName(t.Struct)
	case types.KindObject:
		var args []types.TemplateArg
		if t.Elem != nil {
			args = append(args, types.TemplateArg{Type: t.Elem})
		}
		switch t.Object.Args() {
		case types.ArgsTexelSamples, types.ArgsTypeCount:
			args = append(args, size(t.Len))
		case types.ArgsRayFlags:
			args = append(args, size(t.Len), size(int(t.Flags)))
		}
		if len(args) == 0 || t.Object.IsNode() {
			m.builtin("U", t.Object.String(), args...)
		} else {
			m.builtin("V", t.Object.String(), args...)
		}
	}
}

func (m *mangler) builtin(keyword, name string, args ...types.TemplateArg) {
	m.write(keyword)
	var scopes []string
	if scope, inner, ok := strings.Cut(name, "::"); ok {
		scopes, name = []string{scope}, inner
	}
	m.qualified(scopes, name, args)
}

func (m *mangler) structName(s *types.Struct) {
	name := s.Name
	if name == "" {
		name = "<unnamed-tag>"
	}
	m.qualified(s.Scope, name, s.Args)
}

func (m *mangler) qualified(scopes []string, name string, args []types.TemplateArg) {
	if len(args) > 0 {
		m.remembered(m.instance(name, args))
	} else {
		m.name(name)
	}
	m.scopes(scopes)
}

func (m *mangler) array(t *types.Type, qualifier string) {
	var lengths []int
	for ; t.IsArray(); t = t.Elem {
		lengths = append(lengths, max(t.Len, 0))
	}
	m.write("Y")
	m.number(int64(len(lengths)))
	for _, n := range lengths {
		m.number(int64(n))
	}
	m.write(qualifier)
	m.typ(t)
}

var scalarCodes = [types.NumScalars]string{
	types.Bool:       "_N",
	types.Min12Int:   "$min12i@",
	types.Min16Int:   "$min16i@",
	types.Min16Uint:  "$min16ui@",
	types.Int16:      "F",
	types.Uint16:     "G",
	types.Int:        "H",
	types.Uint:       "I",
	types.Int64:      "_J",
	types.Uint64:     "_K",
	types.Int8x4:     "$i8_4pk@",
	types.Uint8x4:    "$ui8_4pk@",
	types.Min10Float: "$min10f@",
	types.Min16Float: "$min16f@",
	types.Float16:    "$f16@",
	types.Half:       "$halff@",
	types.Float:      "M",
	types.Double:     "N",
}

// operatorCode returns the spelling in a symbol of a name such as "operator+",
// or "" for any other name.
func operatorCode(name string) string {
	op, ok := strings.CutPrefix(name, "operator")
	if !ok {
		return ""
	}
	const codes = "56789ADGHIKLMNOPRSTUVW"
	i := slices.Index([]string{
		">>", "<<", "!", "==", "!=", "[]", "*", "-", "+", "&", "/", "%", "<", "<=", ">", ">=", "()", "~", "^", "|", "&&", "||",
	}, op)
	if i < 0 {
		return ""
	}
	return "?" + codes[i:i+1]
}
