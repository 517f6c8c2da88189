package layout

import (
	"strconv"

	"github.com/hlslc/hlslc/sema/types"
)

// maxName is where a name is cut short: nested template arguments can double its
// length at every level.
const maxName = 4096

// structName returns the name that reflection shows for s. It spells template
// arguments as C++ does: "Pair<vector<unsigned int, 2> >".
func structName(s *types.Struct) string {
	if s.Name == "" || len(s.Scope)+len(s.Args) == 0 {
		return s.Name
	}
	return string(appendStruct(nil, s))
}

func appendStruct(b []byte, s *types.Struct) []byte {
	for _, outer := range s.Scope {
		b = append(append(b, outer...), "::"...)
	}
	return appendInstance(b, s.Name, s.Args...)
}

func appendInstance(b []byte, name string, args ...types.TemplateArg) []byte {
	b = append(b, name...)
	if len(args) == 0 || len(b) > maxName {
		return b
	}
	separator := "<"
	for _, arg := range args {
		b, separator = append(b, separator...), ", "
		switch {
		case !arg.IsValue:
			b = appendType(b, arg.Type)
		case arg.Type.Scalar == types.Bool:
			b = strconv.AppendBool(b, arg.Value != 0)
		default:
			b = strconv.AppendInt(b, arg.Value, 10)
		}
	}
	if b[len(b)-1] == '>' {
		b = append(b, ' ')
	}
	return append(b, '>')
}

func appendType(b []byte, t *types.Type) []byte {
	size := func(n int) types.TemplateArg {
		return types.TemplateArg{Type: types.Int.Type(), Value: int64(n), IsValue: true}
	}
	scalar := types.TemplateArg{Type: t.Scalar.Type()}
	switch {
	case t.IsVector():
		return appendInstance(b, "vector", scalar, size(t.Len))
	case t.IsMatrix():
		return appendInstance(b, "matrix", scalar, size(t.Rows), size(t.Cols))
	case t.IsStruct():
		return appendStruct(b, t.Struct)
	case t.IsObject() && t.Elem != nil:
		return appendInstance(b, t.Object.String(), types.TemplateArg{Type: t.Elem})
	case t.IsArray():
		b = append(appendType(b, t.Innermost()), ' ')
		for ; t.IsArray(); t = t.Elem {
			b = append(strconv.AppendInt(append(b, '['), int64(t.Len), 10), ']')
		}
		return b
	case t.IsScalar() && cNames[t.Scalar] != "":
		return append(b, cNames[t.Scalar]...)
	}
	return append(b, t.Plain().String()...)
}

var cNames = [types.NumScalars]string{
	types.Int16:  "short",
	types.Uint16: "unsigned short",
	types.Uint:   "unsigned int",
	types.Int64:  "long long",
	types.Uint64: "unsigned long long",
}
