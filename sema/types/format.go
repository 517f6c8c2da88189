package types

import "strconv"

// String returns the type as it is written in source.
func (t *Type) String() string { return string(t.appendTo(nil)) }

// FullName returns the struct's name with its scopes and template arguments.
func (s *Struct) FullName() string {
	if len(s.Scope) == 0 && len(s.Args) == 0 {
		return s.Name
	}
	return string(s.appendTo(nil))
}

// maxSpelling is where a spelling is cut short: nested template arguments can
// double its length at every level.
const maxSpelling = 4096

var modNames = [...]string{"row_major ", "column_major ", "snorm ", "unorm ", "globallycoherent ", "reordercoherent ", "const "}

func (t *Type) appendTo(b []byte) []byte {
	if len(b) > maxSpelling {
		return append(b, "..."...)
	}
	for i, name := range modNames {
		if t.Mods&(1<<i) != 0 {
			b = append(b, name...)
		}
	}
	switch t.Kind {
	case KindVoid:
		return append(b, "void"...)
	case KindString:
		return append(b, "string"...)
	case KindScalar:
		return append(b, t.Scalar.String()...)
	case KindVector:
		if t.Len > 4 || t.Scalar.IsLiteral() {
			b = append(append(b, "vector<"...), t.Scalar.String()...)
			return append(appendInt(append(b, ", "...), t.Len), '>')
		}
		return appendInt(append(b, t.Scalar.String()...), t.Len)
	case KindMatrix:
		b = appendInt(append(b, t.Scalar.String()...), t.Rows)
		return appendInt(append(b, 'x'), t.Cols)
	case KindEnum:
		return append(b, t.Enum.Name...)
	case KindStruct:
		return t.Struct.appendTo(b)
	case KindObject:
		return t.appendObject(b)
	case KindArray:
		b = t.Innermost().appendTo(b)
		for ; t.Kind == KindArray; t = t.Elem {
			b = append(b, '[')
			if t.Len != Unsized {
				b = appendInt(b, t.Len)
			}
			b = append(b, ']')
		}
		return b
	}
	return append(b, "<error>"...)
}

func (t *Type) appendObject(b []byte) []byte {
	b = append(b, t.Object.String()...)
	switch {
	case t.Object == RayQuery:
		b = appendInt(append(b, '<'), t.Len)
		if t.Flags != 0 {
			b = appendInt(append(b, ", "...), int(t.Flags))
		}
	case t.Elem != nil:
		b = t.Elem.appendTo(append(b, '<'))
		if t.Len != 0 {
			b = appendInt(append(b, ", "...), t.Len)
		}
	default:
		return b
	}
	return append(b, '>')
}

func (s *Struct) appendTo(b []byte) []byte {
	for _, outer := range s.Scope {
		b = append(append(b, outer...), "::"...)
	}
	if s.Name == "" {
		return append(b, "(anonymous struct)"...)
	}
	b = append(b, s.Name...)
	if len(s.Args) == 0 {
		return b
	}
	return AppendTemplateArgs(b, s.Args)
}

// AppendTemplateArgs appends args to b, in angle brackets.
func AppendTemplateArgs(b []byte, args []TemplateArg) []byte {
	b = append(b, '<')
	for i, a := range args {
		if i > 0 {
			b = append(b, ", "...)
		}
		switch {
		case !a.IsValue:
			b = a.Type.appendTo(b)
		case a.Type.Scalar == Bool:
			b = strconv.AppendBool(b, a.Value != 0)
		default:
			b = strconv.AppendInt(b, a.Value, 10)
		}
	}
	return append(b, '>')
}

func appendInt(b []byte, n int) []byte { return strconv.AppendInt(b, int64(n), 10) }
