package codegen

import (
	"strconv"
	"strings"

	"github.com/hlslc/hlslc/sema"
	"github.com/hlslc/hlslc/sema/types"
)

// mangler spells a function's name as Clang does, by the Itanium C++ ABI.
//
// The instance of a template is spelled with the types of its parameters, and
// not their patterns, so its name can differ from Clang's.
type mangler struct {
	out []byte
	// seen numbers the parts that may be spelled again by a substitution.
	seen map[any]int
}

// The keys of seen, besides a struct, an enum, a plain type, and the path of a scope as a string.
type (
	templateOf  string
	referenceTo struct{ t *types.Type }
)

func mangle(f *sema.Func) string {
	m := mangler{out: []byte("_Z"), seen: map[any]int{}}
	scope := f.Scope()
	if len(scope) > 0 {
		if m.write("N"); f.ConstThis {
			m.write("K")
		}
		if f.Owner != nil {
			m.structPrefix(f.Owner.Struct)
		} else {
			m.prefix(scope)
		}
	}
	if code, ok := operatorCode(f); ok {
		m.write(code)
	} else {
		m.identifier(f.Name)
	}
	if f.Args != nil {
		m.remember(f)
		m.templateArgs(f.Args)
	}
	if len(scope) > 0 {
		m.write("E")
	}
	if f.Args != nil {
		m.typ(f.Result)
	}
	if len(f.Params) == 0 {
		m.write("v")
	}
	for _, param := range f.Params {
		if t := param.Type.Plain(); !byAddress(param) || t.IsArray() {
			m.typ(t)
		} else if !m.substitute(referenceTo{t}) {
			m.write("R")
			m.typ(t)
			m.remember(referenceTo{t})
		}
	}
	return string(m.out)
}

func operatorCode(f *sema.Func) (string, bool) {
	const codes = " +pl -mi *ml /dv %rm &an |or ^eo ~co !nt <lt >gt <<ls >>rs ==eq !=ne <=le >=ge &&aa ||oo ,cm ()cl []ix "
	symbol, isOperator := strings.CutPrefix(f.Name, "operator")
	for entry := range strings.FieldsSeq(codes) {
		if n := len(entry) - 2; isOperator && entry[:n] == symbol {
			return entry[n:], true
		}
	}
	return "", false
}

func (m *mangler) write(text string) { m.out = append(m.out, text...) }

func (m *mangler) identifier(name string) {
	if name == "" {
		name = "_GLOBAL__N_1"
	}
	m.write(strconv.Itoa(len(name)) + name)
}

func (m *mangler) remember(key any) { m.seen[key] = len(m.seen) }

// substitute writes the short form of a part that has been spelled before.
func (m *mangler) substitute(key any) bool {
	n, ok := m.seen[key]
	if ok && n == 0 {
		m.write("S_")
	} else if ok {
		m.write("S" + strings.ToUpper(strconv.FormatInt(int64(n-1), 36)) + "_")
	}
	return ok
}

func (m *mangler) prefix(scope []string) {
	if key := strings.Join(scope, "::"); len(scope) > 0 && !m.substitute(key) {
		m.prefix(scope[:len(scope)-1])
		m.identifier(scope[len(scope)-1])
		m.remember(key)
	}
}

// instance spells a name in a scope, with any template arguments.
func (m *mangler) instance(key any, scope []string, name string, args []types.TemplateArg) {
	if template := templateOf(strings.Join(scope, "::") + "::" + name); args == nil || !m.substitute(template) {
		m.prefix(scope)
		if m.identifier(name); args != nil {
			m.remember(template)
		}
	}
	if args != nil {
		m.templateArgs(args)
	}
	m.remember(key)
}

func (m *mangler) structPrefix(s *types.Struct) { m.instance(s, s.Scope, s.Name, s.Args) }

func (m *mangler) named(key any, scope []string, name string, args []types.TemplateArg) {
	if m.substitute(key) {
		return
	}
	if len(scope) > 0 {
		m.write("N")
		defer m.write("E")
	}
	m.instance(key, scope, name, args)
}

func (m *mangler) templateArgs(args []types.TemplateArg) {
	m.write("I")
	for _, arg := range args {
		if !arg.IsValue {
			m.typ(arg.Type)
			continue
		}
		m.write("L")
		m.typ(arg.Type)
		m.write(strings.Replace(strconv.FormatInt(arg.Value, 10), "-", "n", 1) + "E")
	}
	m.write("E")
}

var scalarCodes = [types.NumScalars]string{
	types.Bool: "b", types.Int16: "s", types.Uint16: "t", types.Int: "i", types.Uint: "j", types.Int64: "l", types.Uint64: "m",
	types.Float16: "Dh", types.Half: "Dh", types.Float: "f", types.Double: "d",
}

func (m *mangler) typ(t *types.Type) {
	switch t = t.Plain(); t.Kind {
	case types.KindScalar:
		if code := scalarCodes[t.Scalar]; code != "" {
			m.write(code)
		} else {
			m.write("u")
			m.identifier(t.Scalar.String())
		}
	case types.KindVector:
		m.compound(t, "Dv"+strconv.Itoa(t.Len)+"_", t.Elem, "")
	case types.KindMatrix:
		m.compound(t, "u11matrix_typeILm"+strconv.Itoa(t.Rows)+"ELm"+strconv.Itoa(t.Cols)+"E", t.Scalar.Type(), "E")
	case types.KindArray:
		m.compound(t, "A"+strconv.Itoa(max(t.Len, 0))+"_", t.Elem, "")
	case types.KindStruct:
		m.named(t.Struct, t.Struct.Scope, t.Struct.Name, t.Struct.Args)
	case types.KindEnum:
		path := strings.Split(t.Enum.Name, "::")
		m.named(t.Enum, path[:len(path)-1], path[len(path)-1], nil)
	case types.KindObject:
		var args []types.TemplateArg
		if t.Elem != nil {
			args = append(args, types.TemplateArg{Type: t.Elem})
		}
		if t.Len != 0 {
			args = append(args, types.TemplateArg{Type: types.Int.Type(), Value: int64(t.Len), IsValue: true})
		}
		m.named(t, []string{"hlsl"}, t.Object.String(), args)
	default:
		m.write("v")
	}
}

func (m *mangler) compound(t *types.Type, before string, elem *types.Type, after string) {
	if !m.substitute(t) {
		m.write(before)
		m.typ(elem)
		m.write(after)
		m.remember(t)
	}
}
