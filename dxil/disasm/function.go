package disasm

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/dxil/op"
	"github.com/hlslc/hlslc/dxil/resource"
)

// commentColumn is where the list of a block's predecessors starts.
const commentColumn = 50

func (p *printer) local(v module.Value) *string {
	return &p.locals[v.Kind()-module.ArgValue][v.Index()]
}

// nameLocals numbers the values and blocks that have no name.
func (p *printer) nameLocals(f *module.Function) {
	p.locals = [3][]string{make([]string, len(p.m.Params(f.Sig))), make([]string, len(f.Instrs)), make([]string, len(f.Blocks))}
	for _, n := range f.Names {
		*p.local(n.Value) = string(module.AppendName(nil, n.Name))
	}
	next := 0
	number := func(kind module.ValueKind, i int) {
		if name := p.local(module.MakeValue(kind, i)); *name == "" {
			*name = strconv.Itoa(next)
			next++
		}
	}
	for i := range p.m.Params(f.Sig) {
		number(module.ArgValue, i)
	}
	for i, block := range f.Blocks {
		number(module.BlockValue, i)
		for k := int(block.First); k < int(block.End); k++ {
			if f.Instrs[k].Type != module.Void {
				number(module.InstrValue, k)
			}
		}
	}
}

func isNumber(name string) bool { return name[0] >= '0' && name[0] <= '9' }

func (p *printer) function(f *module.Function) {
	m := p.m
	p.f = f
	p.text("\n")
	if flags := m.AttrGroup(f.Attrs, module.FuncSlot).Flags; flags != 0 {
		p.text("; Function Attrs: " + strings.Join(attrWords(module.AttrGroup{Flags: flags}), " ") + "\n")
	}
	if f.IsDeclaration() {
		p.text("declare")
	} else {
		p.nameLocals(f)
		p.text(strings.TrimSpace("define " + linkageName(f.Linkage)))
	}
	p.attrs(f.Attrs, module.ResultSlot).text(" ").typ(m.Elem(f.Sig)).text(" ").value(f.Value).text("(")
	for i, t := range m.Params(f.Sig) {
		p.text(when(i > 0, ", ")).typ(t).attrs(f.Attrs, module.FirstParamSlot+uint32(i))
		if arg := module.MakeValue(module.ArgValue, i); !f.IsDeclaration() && !isNumber(*p.local(arg)) {
			p.text(" ").value(arg)
		}
	}
	p.text(")" + when(f.UnnamedAddr, " unnamed_addr") + p.attrNumber(f.Attrs))
	if f.Align != 0 {
		p.text(" align ").number(int(f.Align))
	}
	if !f.IsDeclaration() {
		p.body(f)
	}
	p.text("\n")
}

func (p *printer) body(f *module.Function) {
	predecessors := make([][]module.Value, len(f.Blocks))
	for i := range slices.Backward(f.Blocks) {
		for _, s := range f.AppendSuccessors(nil, i) {
			predecessors[s] = append(predecessors[s], module.MakeValue(module.BlockValue, i))
		}
	}
	p.text(" {")
	for i, block := range f.Blocks {
		p.label(i, predecessors[i])
		for k := block.First; k < block.End; k++ {
			p.instruction(int(k))
		}
	}
	p.text("}")
}

func (p *printer) label(block int, predecessors []module.Value) {
	name, start := *p.local(module.MakeValue(module.BlockValue, block)), len(p.b)
	if !isNumber(name) {
		p.text("\n" + name + ":")
	} else if len(predecessors) > 0 {
		p.text("\n; <label>:" + name)
	}
	if block > 0 {
		p.text(strings.Repeat(" ", max(1, commentColumn+1-(len(p.b)-start))))
		if len(predecessors) == 0 {
			p.text("; No predecessors!")
		} else {
			list(p.text("; preds = "), predecessors, p.value)
		}
	}
	p.text("\n")
}

var flagWords = [...]struct {
	flag module.Flags
	word string
}{
	{module.Fast, " fast"}, {module.NoNaNs, " nnan"}, {module.NoInfs, " ninf"}, {module.NoSignedZeros, " nsz"},
	{module.AllowReciprocal, " arcp"}, {module.NoUnsignedWrap, " nuw"}, {module.NoSignedWrap, " nsw"}, {module.Exact, " exact"},
	{module.InBounds, " inbounds"}, {module.WeakExchange, " weak"}, {module.Volatile, " volatile"},
}

func (p *printer) flags(flags module.Flags) *printer {
	for _, f := range flagWords {
		if flags&f.flag == f.flag {
			p.text(f.word)
			flags &^= f.flag
		}
	}
	return p
}

func (p *printer) instruction(i int) {
	in := &p.f.Instrs[i]
	if p.text("  "); in.Type != module.Void {
		p.value(module.MakeValue(module.InstrValue, i)).text(" = ")
	}
	p.text(when(in.Flags&module.TailCall != 0, "tail ")).text(in.Op.String()).flags(in.Flags)
	p.operands(in, p.f.Operands(in))

	var location module.Location
	if p.f.Locations != nil {
		location = p.f.Locations[i]
	}
	if location.Scope != module.NoMeta {
		p.text(", !dbg ").meta(p.locationNode(location))
	}
	for _, a := range p.f.AttachmentsOf(i) {
		p.text(", ").metaName(p.m.KindName(a.Kind)).text(" ").meta(a.Node)
	}
	if location.Scope != module.NoMeta && location.Line != 0 {
		p.text(" ; line:").number(int(location.Line)).text(" col:").number(int(location.Column))
	}
	p.describeOperation(in)
	p.text("\n")
}

func (p *printer) operands(in *module.Instr, operands []module.Value) {
	m := p.m
	if in.Op.IsBinary() {
		p.text(" ").typed(operands[0]).text(", ").value(operands[1])
		return
	}
	if in.Op.IsCast() {
		p.text(" ").typed(operands[0]).text(" to ").typ(in.Type)
		return
	}
	switch in.Op {
	case module.ICmp, module.FCmp:
		p.text(" " + in.Predicate().String() + " ").typed(operands[0]).text(", ").value(operands[1])
	case module.Call:
		p.call(in)
	case module.Phi:
		p.text(" ").typ(in.Type)
		for i := 0; i < len(operands); i += 2 {
			p.text(when(i > 0, ",") + " [ ").value(operands[i]).text(", ").value(operands[i+1]).text(" ]")
		}
	case module.Switch:
		list(p.text(" "), operands[:2], p.typed).text(" [")
		for i := 2; i < len(operands); i += 2 {
			list(p.text("\n    "), operands[i:i+2], p.typed)
		}
		p.text("\n  ]")
	case module.Alloca:
		if p.text(" ").typ(m.Elem(in.Type)); !isOne(m, operands[0]) {
			p.text(", ").typed(operands[0])
		}
		p.align(in.Aux)
	case module.Load, module.GEP:
		list(p.text(" ").typ(m.Elem(m.TypeOf(p.f, operands[0]))).text(", "), operands, p.typed).align(in.Aux)
	case module.Store:
		p.text(" ").typed(operands[1]).text(", ").typed(operands[0]).align(in.Aux)
	case module.AtomicRMW, module.CmpXchg, module.Fence:
		ordering := " " + nameOf(in.Aux, "", "notatomic", "unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst")
		list(p.text(when(in.Op == module.AtomicRMW, " "+in.AtomicOp().String())+when(len(operands) > 0, " ")), operands, p.typed)
		p.text(when(in.Flags&module.SingleThread != 0, " singlethread") + ordering + when(in.Op == module.CmpXchg, ordering))
	default:
		p.text(when(in.Op == module.Ret && len(operands) == 0, " void")).text(when(len(operands) > 0, " "))
		list(p, operands, func(v module.Value) *printer {
			if v.Kind() == module.LiteralValue {
				return p.value(v)
			}
			return p.typed(v)
		})
	}
}

func isOne(m *module.Module, v module.Value) bool {
	n, ok := m.Uint(v)
	return ok && n == 1
}

func (p *printer) call(in *module.Instr) {
	attrs := module.Attrs(in.Aux)
	p.attrs(attrs, module.ResultSlot).text(" ").typ(in.Type).text(" ").value(p.f.Operands(in)[0]).text("(")
	for i, arg := range p.f.Args(in) {
		p.text(when(i > 0, ", ")).typ(p.m.TypeOf(p.f, arg)).attrs(attrs, module.FirstParamSlot+uint32(i)).text(" ").value(arg)
	}
	if p.text(")"); attrs != 0 {
		p.text(p.attrNumber(attrs))
	}
}

// describeOperation names the operation that a call performs, and its parameters.
func (p *printer) describeOperation(in *module.Instr) {
	code, ok := op.Of(p.m, p.f, in)
	if !ok {
		return
	}
	p.text("  ; ").text(code.String()).text("(").text(code.Info().Params).text(")")
	if code == op.AnnotateHandle {
		properties := p.f.Args(in)[2]
		basic, _ := p.m.UintAt(properties, 0)
		if detail, ok := p.m.UintAt(properties, 1); ok {
			p.text("  resource: " + describeHandle(resource.TypeOfProperties([2]uint32{uint32(basic), uint32(detail)})))
		}
	}
}
