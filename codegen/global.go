package codegen

import (
	"strings"
	"unicode"

	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/sema"
	"github.com/hlslc/hlslc/sema/constant"
	"github.com/hlslc/hlslc/sema/types"
)

// global is a static or groupshared variable that is in use.
type global struct {
	memory *ir.Global
	// leaves stands in for memory when the variable is a constant scalar, vector or matrix.
	leaves []uint64
	// initializer gives a global its value, and guard says whether a static local
	// has had it. Neither is needed for a constant value.
	initializer *ir.Func
	guard       *ir.Global
}

// global returns what stands for v, and makes it on first use.
func (g *generator) global(v *sema.Var) *global {
	if g.globals[v.ID] != nil {
		return g.globals[v.ID]
	}
	m, made := g.module, new(global)
	g.globals[v.ID] = made
	name, space := v.FullName(), ir.SpacePrivate
	if f := v.Func(); f != nil {
		name = f.Name + "." + v.Name
	}
	var leaves []uint64
	if v.Storage == sema.GroupShared {
		space = ir.SpaceShared
	} else {
		leaves = g.constantLeaves(v.Init)
	}
	readOnly := leaves != nil && (v.Modifiers&types.ReadOnly != 0 || !g.isWritten(v))
	if readOnly && v.Type.IsNumeric() {
		made.leaves = leaves
		return made
	}
	made.memory = m.NewGlobal(name, g.typeOf(v.Type), space, v.Pos)
	made.memory.Init, made.memory.ReadOnly = leaves, readOnly
	switch {
	case leaves != nil || space == ir.SpaceShared:
	case v.Init == nil && !holdsStatefulObject(v.Type):
	case v.Func() != nil:
		made.guard = m.NewGlobal(name+".guard", ir.Bool, ir.SpacePrivate, v.Pos)
	default:
		made.initializer = m.NewFunc("__cxx_global_var_init."+name, ir.Void, v.Pos)
		g.pending = append(g.pending, func() {
			c := &body{generator: g, b: ir.NewBuilder(m, made.initializer)}
			c.initialize(v, made.memory)
			c.b.Return()
		})
	}
	return made
}

// initialize stores the first value of a static.
func (c *body) initialize(v *sema.Var, memory *ir.Global) {
	if v.Init == nil {
		c.createObjects(c.b.GlobalPtr(memory), v.Type)
		return
	}
	x := c.markPrecise(c.value(v.Init), v.Type, isPrecise(v.Annotations))
	c.b.Store(c.b.GlobalPtr(memory), x)
}

// declareStatic initialises a static local the first time that control reaches it.
func (c *body) declareStatic(v *sema.Var) {
	made, b := c.global(v), c.b
	if made.guard == nil {
		return
	}
	done := b.GlobalPtr(made.guard)
	first := b.If(b.Not(b.Load(done)))
	c.initialize(v, made.memory)
	b.Store(done, b.ConstBool(true))
	b.End(first)
}

// keepInitializersWithEffects uses the globals that must be initialised even
// if nothing reads them.
func (g *generator) keepInitializersWithEffects() {
	for _, v := range g.prog.Globals {
		if v.Storage == sema.Static && v.Func() == nil && hasEffects(v.Init) {
			g.global(v)
		}
	}
}

// construct makes the constructor, which runs the initialisers in the order of declaration.
func (g *generator) construct() {
	var b *ir.Builder
	for _, made := range g.globals {
		if made == nil || made.initializer == nil {
			continue
		}
		if b == nil {
			b = ir.NewBuilder(g.module, g.module.NewFunc(g.constructorName(), ir.Void, made.initializer.Pos))
			b.Func.LLVMName = "__cxx_global_init"
			g.module.Constructors = append(g.module.Constructors, b.Func)
		}
		b.Call(made.initializer)
	}
	if b != nil {
		b.Return()
	}
}

// constructorName returns the name that a library's reflection shows, which has
// the main file's name in it.
func (g *generator) constructorName() string {
	file := g.diags.Sources.Inclusions()[0].File.Name
	return "_GLOBAL__sub_I_" + strings.Map(func(c rune) rune {
		if c == '.' || c <= unicode.MaxASCII && (unicode.IsLetter(c) || unicode.IsDigit(c)) {
			return c
		}
		return '_'
	}, file[strings.LastIndexAny(file, `/\`)+1:])
}

// constantLeaves returns the bits of every scalar of e, or nil unless it is a
// constant whose scalars are those of its memory.
func (g *generator) constantLeaves(e *sema.Expr) []uint64 {
	if e == nil || e.Type.HasObject() || e.Type.HasBitField() {
		return nil
	}
	values, ok := sema.Eval(e)
	if !ok || len(values) == 0 {
		return nil
	}
	return appendLeaves(make([]uint64, 0, len(values)), g.typeOf(e.Type), values)
}

// appendLeaves appends the bits of a value of t, which starts at values[len(leaves)].
func appendLeaves(leaves []uint64, t *ir.Type, values []constant.Value) []uint64 {
	if !t.IsComposite() {
		return append(leaves, constantBits(t, values[len(leaves)]))
	}
	for i := range t.Parts() {
		leaves = appendLeaves(leaves, t.Part(i), values)
	}
	return leaves
}

func constantBits(scalar *ir.Type, v constant.Value) uint64 {
	if scalar.Kind == ir.KindFloat {
		return ir.FloatBits(scalar, v.Float())
	}
	return v.Uint() & scalar.Mask()
}

// constantTable returns read-only memory for a local aggregate that keeps a
// constant value, or nil. Indexing that needs no copy in each thread.
func (c *body) constantTable(v *sema.Var) *ir.Value {
	if !v.Type.IsArray() || c.locals[v.ID].written {
		return nil
	}
	leaves := c.constantLeaves(v.Init)
	if leaves == nil {
		return nil
	}
	table := c.module.NewGlobal(c.source.Name+"."+v.Name, c.typeOf(v.Type), ir.SpacePrivate, v.Pos)
	table.Init, table.ReadOnly = leaves, true
	return c.b.GlobalPtr(table)
}

// createObjects gives their first state to the ray queries and hit objects in
// the variable at p, which has no initialiser.
func (c *body) createObjects(p *ir.Value, t *types.Type) {
	switch {
	case !holdsStatefulObject(t):
	case t.IsObject():
		c.b.Store(p, c.intrinsics.NewObject(c.b, t))
	case t.IsArray():
		for i := range t.Len {
			c.createObjects(c.b.Index(p, c.b.ConstI32(i)), t.Elem)
		}
	default:
		for i, member := range t.Struct.Members {
			c.createObjects(c.b.Field(p, i), member)
		}
	}
}

func holdsStatefulObject(t *types.Type) bool {
	if t = t.Innermost(); t.IsStruct() && t.HasObject() {
		for _, member := range t.Struct.Members {
			if holdsStatefulObject(member) {
				return true
			}
		}
	}
	return t.Object == types.RayQuery || t.Object == types.HitObject
}
