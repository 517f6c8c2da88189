package ir

import (
	"strconv"
	"strings"
)

// String returns the module as text, for tests and for people.
func (m *Module) String() string {
	p := printer{m: m}
	for _, g := range m.Globals {
		p.write("global @", g.Name, " ", g.Type.String(), "\n")
	}
	for _, f := range m.Funcs {
		p.write("func @", f.Name, "(")
		for i, param := range f.Params {
			p.write(separator(i), param.String(), " ", param.Type.String())
		}
		p.write(") ", f.Result.String(), "\n")
		p.block(&f.Body, "  ")
	}
	return p.out.String()
}

// String returns the value as an operand is written.
func (v *Value) String() string {
	switch {
	case v == nil:
		return "nil"
	case v.IsUndef():
		return "undef"
	case !v.IsConst():
		return "%" + strconv.Itoa(int(v.ID))
	case v.Type.Scalar().Kind == KindFloat:
		return strconv.FormatFloat(v.Float(), 'g', -1, max(32, int(v.Type.Scalar().Bits))) + "f"
	case v.Type.Scalar().Kind == KindBool:
		return strconv.FormatBool(v.Imm != 0)
	}
	return strconv.FormatInt(v.Int(), 10)
}

type printer struct {
	m   *Module
	out strings.Builder
}

func (p *printer) write(texts ...string) {
	for _, text := range texts {
		p.out.WriteString(text)
	}
}

func separator(i int) string {
	if i == 0 {
		return ""
	}
	return ", "
}

func (p *printer) block(b *Block, indent string) {
	for v := range b.All() {
		p.instruction(v, indent)
		if !v.Op.IsConstruct() {
			continue
		}
		r := v.Region
		p.phis(&r.Head, indent+"  ")
		for i := range r.Arms {
			p.armHeading(r, i, indent)
			p.block(&r.Arms[i], indent+"  ")
		}
		p.phis(&r.End, indent)
	}
}

func (p *printer) armHeading(r *Region, arm int, indent string) {
	if arm > 0 && r.Owner.Op == OpIf {
		p.write(indent, "else\n")
	}
	for _, c := range r.Cases {
		if c.Arm == arm {
			p.write(indent, "case ", strconv.FormatUint(c.Value, 10), "\n")
		}
	}
}

func (p *printer) phis(l *Label, indent string) {
	for _, phi := range l.Phis {
		p.instruction(phi, indent)
	}
}

func (p *printer) instruction(v *Value, indent string) {
	p.write(indent)
	switch {
	case v.Op.IsConstruct():
		p.write(v.String(), ": ", v.Op.String())
	case v.Type != Void:
		p.write(v.String(), " = ", v.Op.String(), " ", v.Type.String())
	default:
		p.write(v.Op.String())
	}
	switch {
	case v.Op.IsJump():
		p.write(" ", v.Region.Owner.String())
	case v.Op == OpCall:
		p.write(" @", p.m.Funcs[v.Imm].Name)
	case v.Op == OpGlobal:
		p.write(" @", p.m.Globals[v.Imm].Name)
	case v.Imm != 0 || v.Op == OpExtract || v.Op == OpField:
		p.write(" #", strconv.FormatUint(v.Imm, 10))
	}
	for i, a := range v.Args {
		if i == 0 {
			p.write(" ")
		}
		p.write(separator(i), a.String())
	}
	if v.Flags&Precise != 0 {
		p.write(" precise")
	}
	if v.Flags&NonUniform != 0 {
		p.write(" nonuniform")
	}
	p.write("\n")
}
