package disasm

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/hlslc/hlslc/dxil/module"
)

// printer writes a module as text.
type printer struct {
	m *module.Module
	b []byte

	// nodes and attrSets are in the order in which they are first named, which
	// gives them their numbers. nodeNumbers holds one more than a node's.
	nodes       []module.Meta
	nodeNumbers []int
	attrSets    []string
	attrNumbers map[string]int
	seenTypes   []bool
	seenConsts  []bool
	structs     []module.Type

	f *module.Function
	// locals holds the names of f's arguments, blocks and instructions.
	locals [3][]string
}

// AppendModule appends m as LLVM 3.7 prints it, with dxc's comments on calls.
// It adds a node to m for each debug location.
func AppendModule(b []byte, m *module.Module) []byte {
	p := &printer{
		m: m, b: b, nodeNumbers: make([]int, m.NumMetas()), attrNumbers: map[string]int{},
		seenTypes: make([]bool, m.NumTypes()), seenConsts: make([]bool, m.NumConsts()),
	}
	p.survey()
	p.text("target datalayout = ").quoted(m.DataLayout).text("\ntarget triple = ").quoted(m.Triple).text("\n")
	p.text(when(len(p.structs) > 0, "\n"))
	for _, t := range p.structs {
		p.typ(t).text(" = type ")
		p.b = append(m.AppendStructBody(p.b, t), '\n')
	}
	p.text(when(len(m.Globals) > 0, "\n"))
	for i := range m.Globals {
		p.global(i)
	}
	for _, f := range m.Funcs {
		p.function(f)
	}
	p.text(when(len(p.attrSets) > 0, "\n"))
	for i, set := range p.attrSets {
		p.text("attributes #").number(i).text(" = { " + set + " }\n")
	}
	p.metadata()
	return p.b
}

func (p *printer) text(s string) *printer {
	p.b = append(p.b, s...)
	return p
}

func (p *printer) number(n int) *printer {
	p.b = strconv.AppendInt(p.b, int64(n), 10)
	return p
}

func (p *printer) quoted(s string) *printer {
	p.b = module.AppendQuoted(p.b, s)
	return p
}

func (p *printer) typ(t module.Type) *printer {
	p.b = p.m.AppendType(p.b, t)
	return p
}

// list prints each item, with commas between.
func list[T any](p *printer, items []T, each func(T) *printer) *printer {
	for i, item := range items {
		p.text(when(i > 0, ", "))
		each(item)
	}
	return p
}

// survey finds the structs and numbers the nodes, both in LLVM's order.
func (p *printer) survey() {
	m := p.m
	for _, named := range m.Named {
		for _, n := range named.Nodes {
			p.numberNode(n)
		}
	}
	for i := range m.Globals {
		p.findStructs(m.Globals[i].Type)
		p.findStructsIn(m.Globals[i].Init)
	}
	for _, f := range m.Funcs {
		p.findStructs(f.Sig)
		p.attrNumber(f.Attrs)
		if f.IsDeclaration() {
			continue
		}
		for i := range f.Instrs {
			p.findStructs(f.Instrs[i].Type)
			for _, v := range f.Operands(&f.Instrs[i]) {
				p.findStructsIn(v)
			}
		}
	}
	for _, n := range p.nodes {
		for _, elem := range m.MetaTuple(n) {
			p.findStructsIn(m.MetaValue(elem))
		}
	}
}

func (p *printer) findStructs(t module.Type) {
	if p.seenTypes[t] {
		return
	}
	p.seenTypes[t] = true
	if p.m.StructName(t) != "" {
		p.structs = append(p.structs, t)
	}
	p.findStructs(p.m.Elem(t))
	for _, part := range p.m.Fields(t) {
		p.findStructs(part)
	}
}

func (p *printer) findStructsIn(v module.Value) {
	if v.Kind() != module.ConstValue || p.seenConsts[v.Index()] {
		return
	}
	p.seenConsts[v.Index()] = true
	p.findStructs(p.m.Const(v).Type)
	for _, operand := range p.m.ConstOperands(v) {
		p.findStructsIn(operand)
	}
}

func linkageName(l module.Linkage) string {
	switch l {
	case module.Appending:
		return "appending "
	case module.Internal:
		return "internal "
	case module.Private:
		return "private "
	case module.Weak, module.WeakODR, module.LinkOnce, module.LinkOnceODR:
		return [...]string{"weak ", "weak_odr ", "linkonce ", "linkonce_odr "}[l-module.Weak]
	}
	return ""
}

func (p *printer) global(i int) {
	g := &p.m.Globals[i]
	p.value(module.MakeValue(module.GlobalValue, i)).text(" = ")
	p.text(when(g.Init == module.NoValue && g.Linkage == module.External, "external ")).text(linkageName(g.Linkage))
	p.text(when(g.UnnamedAddr, "unnamed_addr "))
	if g.Space != module.SpaceDefault {
		p.text("addrspace(").number(int(g.Space)).text(") ")
	}
	p.text(when(g.Constant, "constant ")).text(when(!g.Constant, "global ")).typ(g.Elem)
	if g.Init != module.NoValue {
		p.text(" ").value(g.Init)
	}
	p.align(g.Align).text("\n")
}

func (p *printer) align(bytes uint32) *printer {
	if bytes != 0 {
		p.text(", align ").number(int(bytes))
	}
	return p
}

// attrNames is in the order in which LLVM prints attributes.
var attrNames = [...]struct {
	bit  int
	name string
}{
	{2, "alwaysinline"}, {3, "byval"}, {43, "convergent"}, {4, "inlinehint"}, {9, "noalias"}, {11, "nocapture"},
	{12, "noduplicate"}, {14, "noinline"}, {39, "nonnull"}, {17, "noreturn"}, {18, "nounwind"}, {20, "readnone"},
	{21, "readonly"}, {45, "argmemonly"}, {22, "returned"}, {24, "signext"}, {29, "sret"}, {34, "zeroext"},
}

func attrWords(g module.AttrGroup) []string {
	var words []string
	flags := uint64(g.Flags)
	for _, a := range attrNames {
		if flags>>a.bit&1 != 0 {
			words, flags = append(words, a.name), flags&^(1<<a.bit)
		}
		if a.bit == 39 && g.Dereferenceable != 0 {
			words = append(words, fmt.Sprintf("dereferenceable(%d)", g.Dereferenceable))
		}
	}
	for ; flags != 0; flags &= flags - 1 {
		words = append(words, fmt.Sprintf(`"attribute-%d"`, bits.TrailingZeros64(flags)))
	}
	if g.Align != 0 {
		words = slices.Insert(words, 0, fmt.Sprint("align ", g.Align))
	}
	for _, s := range g.Strings {
		words = append(words, string(module.AppendQuoted(nil, s.Key))+when(s.Value != "", string(module.AppendQuoted([]byte("="), s.Value))))
	}
	return words
}

// attrs prints the attributes of a result or a parameter, each after a space.
func (p *printer) attrs(a module.Attrs, slot uint32) *printer {
	if a != 0 {
		for _, word := range attrWords(p.m.AttrGroup(a, slot)) {
			p.text(" ").text(word)
		}
	}
	return p
}

// attrNumber returns " #n" for a function's attributes, or "" if it has none.
func (p *printer) attrNumber(a module.Attrs) string {
	set := strings.Join(attrWords(p.m.AttrGroup(a, module.FuncSlot)), " ")
	if set == "" {
		return ""
	}
	if _, ok := p.attrNumbers[set]; !ok {
		p.attrNumbers[set], p.attrSets = len(p.attrSets), append(p.attrSets, set)
	}
	return " #" + strconv.Itoa(p.attrNumbers[set])
}

func (p *printer) typed(v module.Value) *printer { return p.typ(p.m.TypeOf(p.f, v)).text(" ").value(v) }

func (p *printer) symbol(name string, index int) *printer {
	if p.text("@"); name == "" {
		return p.number(index)
	}
	p.b = module.AppendName(p.b, name)
	return p
}

func (p *printer) value(v module.Value) *printer {
	switch i := v.Index(); v.Kind() {
	case module.ConstValue:
		return p.constant(v)
	case module.GlobalValue:
		return p.symbol(p.m.Globals[i].Name, i)
	case module.FuncValue:
		return p.symbol(p.m.Funcs[i].Name, len(p.m.Globals)+i)
	case module.LiteralValue:
		return p.number(i)
	case module.MetaValue:
		return p.meta(module.Meta(i))
	}
	return p.text("%").text(*p.local(v))
}

func (p *printer) constant(v module.Value) *printer {
	m, c := p.m, p.m.Const(v)
	operands := m.ConstOperands(v)
	switch kind := m.Kind(c.Type); {
	case c.Kind == module.ScalarConst:
		return p.scalar(v, c)
	case c.Kind == module.UndefConst:
		return p.text("undef")
	case c.Kind == module.NullConst && kind == module.PointerType:
		return p.text("null")
	case c.Kind == module.NullConst:
		return p.text("zeroinitializer")
	case c.Kind == module.ExprConst:
		p.text(c.Op.String()).flags(c.Flags).text(" (")
		if c.Op == module.GEP {
			p.typ(m.Elem(m.TypeOf(nil, operands[0]))).text(", ")
		}
		if list(p, operands, p.typed); c.Op.IsCast() {
			p.text(" to ").typ(c.Type)
		}
		return p.text(")")
	case kind == module.StructType:
		packed := m.IsPacked(c.Type)
		return list(p.text(when(packed, "<")+"{ "), operands, p.typed).text(" }" + when(packed, ">"))
	case kind == module.VectorType:
		return list(p.text("<"), operands, p.typed).text(">")
	case m.Elem(c.Type) == module.I8:
		text := make([]byte, len(operands))
		for i := range text {
			char, _ := m.Uint(operands[i])
			text[i] = byte(char)
		}
		return p.text("c").quoted(string(text))
	}
	return list(p.text("["), operands, p.typed).text("]")
}

func (p *printer) scalar(v module.Value, c module.Const) *printer {
	double := c.Bits
	switch c.Type {
	case module.I1:
		return p.text(strconv.FormatBool(c.Bits != 0))
	case module.Half:
		p.b = fmt.Appendf(p.b, "0xH%04X", c.Bits)
		return p
	case module.Float:
		double = math.Float64bits(float64(math.Float32frombits(uint32(c.Bits))))
	case module.Double:
	default:
		n, _ := p.m.Signed(v)
		p.b = strconv.AppendInt(p.b, n, 10)
		return p
	}
	// LLVM prints a float in decimal only if seven digits give it exactly.
	x := math.Float64frombits(double)
	decimal := strconv.FormatFloat(x, 'e', 6, 64)
	if back, _ := strconv.ParseFloat(decimal, 64); back == x && !math.IsInf(x, 0) {
		return p.text(decimal)
	}
	p.b = fmt.Appendf(p.b, "0x%X", double)
	return p
}
