package lower

import (
	"strconv"

	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/ir"
)

// global returns the address of a static or groupshared variable. It is added
// on first use, because the validator refuses one that is unused.
func (l *lowerer) global(index uint64) module.Value {
	if l.globals[index] != module.NoValue {
		return l.globals[index]
	}
	src := l.src.Globals[index]
	form := l.formOf(src.Space)
	g := module.Global{
		Name: l.globalName(src), Elem: l.memoryType(src.Type, form), Space: l.addrSpace(src.Space),
	}
	g.Align = l.alignOf(g.Elem)
	if src.Space != ir.SpaceShared {
		g.Linkage, g.UnnamedAddr, g.Constant, g.Init = module.Internal, true, src.ReadOnly, l.m.Zero(g.Elem)
		if src.Init != nil {
			init := initializer{l, form, src.Init}
			g.Init = init.constant(src.Type, false)
		}
	}
	l.globals[index] = l.m.AddGlobal(g)
	return l.globals[index]
}

// globalName returns a variable's own name, unless something else has it.
func (l *lowerer) globalName(g *ir.Global) string {
	if l.globalNames == nil {
		l.globalNames = map[string]bool{}
		for i := range l.m.Globals {
			l.globalNames[l.m.Globals[i].Name] = true
		}
	}
	name := g.Name
	for l.globalNames[name] || l.m.FuncNamed(name) != nil {
		name += "." + strconv.Itoa(g.Index)
	}
	l.globalNames[name] = true
	return name
}

// initializer builds a constant from the bits of its scalars.
type initializer struct {
	*lowerer
	form form
	bits []uint64
}

func (in *initializer) constant(t *ir.Type, rowMajor bool) module.Value {
	m, stored := in.m, in.memoryType(t, in.form)
	if !t.IsComposite() {
		bits := in.bits[0]
		in.bits = in.bits[1:]
		if !t.IsScalar() {
			return m.Zero(stored)
		}
		return m.ConstBits(stored, bits)
	}
	parts := in.appendParts(make([]module.Value, 0, m.Len(stored)), t, rowMajor)
	if t.Kind == ir.KindMatrix && in.form == libraryForm {
		array := m.Fields(stored)[0]
		rows := make([]module.Value, t.Rows())
		for i := range rows {
			rows[i] = m.Aggregate(m.Elem(array), parts[i*int(t.Cols):][:t.Cols]...)
		}
		return m.Aggregate(stored, m.Aggregate(array, rows...))
	}
	return m.Aggregate(stored, parts...)
}

// appendParts appends the parts of t in the order of memory.
func (in *initializer) appendParts(parts []module.Value, t *ir.Type, rowMajor bool) []module.Value {
	if t.HasComponents() {
		first := len(parts)
		parts = append(parts, make([]module.Value, t.Len)...)
		for i := range int(t.Len) {
			parts[first+storedIndex(t, i, rowMajor)] = in.constant(t.Elem, false)
		}
		return parts
	}
	for i := range t.Parts() {
		switch {
		case t.Kind == ir.KindStruct:
			parts = append(parts, in.constant(t.Part(i), t.Fields[i].RowMajor))
		case isFlattened(t.Elem, in.form):
			parts = in.appendParts(parts, t.Elem, rowMajor)
		default:
			parts = append(parts, in.constant(t.Elem, rowMajor))
		}
	}
	return parts
}

// listConstructors tells a library's linker which functions initialise its statics.
func (l *lowerer) listConstructors() {
	if !l.isLibrary() || len(l.src.Constructors) == 0 {
		return
	}
	const defaultPriority = 65535
	m := l.m
	data := m.Pointer(module.I8, module.SpaceDefault)
	entry := m.Struct("", module.I32, m.Pointer(m.Signature(module.Void), module.SpaceDefault), data)
	entries := make([]module.Value, len(l.src.Constructors))
	for i, fn := range l.src.Constructors {
		entries[i] = m.Aggregate(entry, m.I32(defaultPriority), l.funcs[fn.Index].Value, m.Zero(data))
	}
	list := m.Array(entry, len(entries))
	m.AddGlobal(module.Global{Name: "llvm.global_ctors", Elem: list, Init: m.Aggregate(list, entries...), Linkage: module.Appending})
}
