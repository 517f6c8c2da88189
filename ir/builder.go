package ir

import "github.com/hlslc/hlslc/frontend/source"

// Builder appends instructions to a function. What is built where control
// cannot reach, as after a return, is dropped.
type Builder struct {
	*Module
	Func *Func
	// Block receives the instructions.
	Block *Block
	// Pos and Site are given to each instruction.
	Pos  source.Pos
	Site SiteID

	outer []*Block // the blocks that hold the open constructs
}

// NewBuilder returns a builder at the end of f's body.
func NewBuilder(m *Module, f *Func) *Builder {
	return &Builder{Module: m, Func: f, Block: &f.Body, Pos: f.Pos}
}

// Reachable reports whether control can reach the next instruction.
func (b *Builder) Reachable() bool { return b.Block != nil && !b.Block.Closed() }

// Emit appends an instruction.
func (b *Builder) Emit(op Op, t *Type, args ...*Value) *Value {
	v := b.NewValue(b.Func, op, t, args...)
	v.Pos, v.Site = b.Pos, b.Site
	if b.Reachable() {
		b.Block.Append(v)
	}
	return v
}

// EmitImm appends an instruction that has an immediate operand.
func (b *Builder) EmitImm(op Op, t *Type, imm uint64, args ...*Value) *Value {
	v := b.Emit(op, t, args...)
	v.Imm = imm
	return v
}

// Arith appends an operation whose result has the type of its first operand.
func (b *Builder) Arith(op Op, args ...*Value) *Value { return b.Emit(op, args[0].Type, args...) }

// Compare appends a comparison, whose result has a Bool for each component.
func (b *Builder) Compare(op Op, x, y *Value) *Value {
	return b.Emit(op, b.Types.WithScalar(x.Type, Bool), x, y)
}

// Convert appends an operation that changes each component of x to scalar.
func (b *Builder) Convert(op Op, scalar *Type, x *Value) *Value {
	return b.Emit(op, b.Types.WithScalar(x.Type, scalar), x)
}

// Not inverts every bit of an integer or Bool.
func (b *Builder) Not(x *Value) *Value { return b.Arith(OpXor, x, b.Const(x.Type, ^uint64(0))) }

// Select appends an [OpSelect].
func (b *Builder) Select(cond, x, y *Value) *Value { return b.Emit(OpSelect, x.Type, cond, x, y) }

// Construct makes a composite from its parts.
func (b *Builder) Construct(t *Type, parts ...*Value) *Value { return b.Emit(OpConstruct, t, parts...) }

// Extract returns part i of x. A scalar is its own only part.
func (b *Builder) Extract(x *Value, i int) *Value {
	switch {
	case !x.Type.IsComposite():
		return x
	case x.Op == OpConstruct:
		return x.Args[i]
	case x.IsConst():
		return b.Const(x.Type.Part(i), x.Imm)
	}
	return b.EmitImm(OpExtract, x.Type.Part(i), uint64(i), x)
}

// Insert returns x with part i replaced.
func (b *Builder) Insert(x *Value, i int, part *Value) *Value {
	return b.EmitImm(OpInsert, x.Type, uint64(i), x, part)
}

// Splat returns the value of type t with the scalar x in every component.
func (b *Builder) Splat(t *Type, x *Value) *Value {
	switch {
	case !t.HasComponents():
		return x
	case x.IsConst():
		return b.Const(t, x.Imm)
	}
	return b.Emit(OpSplat, t, x)
}

const shuffleLimit = 16

// Shuffle returns the scalar, vector or matrix of type t that is made of the
// given components of x.
func (b *Builder) Shuffle(t *Type, x *Value, components ...int) *Value {
	switch {
	case !x.Type.HasComponents():
		return b.Splat(t, x)
	case !t.HasComponents():
		return b.Extract(x, components[0])
	case x.Type.Len > shuffleLimit || t.Len > shuffleLimit:
		parts := make([]*Value, len(components))
		for i, c := range components {
			parts[i] = b.Extract(x, c)
		}
		return b.Construct(t, parts...)
	}
	var packed uint64
	for i, c := range components {
		packed |= uint64(c) << (4 * i)
	}
	return b.EmitImm(OpShuffle, t, packed, x)
}

// Shuffled returns which component of its operand an [OpShuffle] puts at i.
func (v *Value) Shuffled(i int) int { return int(v.Imm >> (4 * i) & 15) }

// Precise marks x, of any type, and what it is computed from as precise.
func (b *Builder) Precise(x *Value) *Value {
	b.UsesPrecise = true
	return b.Arith(OpPrecise, x)
}

// Var declares a local variable and returns a pointer to it. Like any value it
// is in scope only in the rest of its block.
func (b *Builder) Var(t *Type) *Value { return b.Emit(OpVar, b.Types.Pointer(t, SpaceFunction)) }

// GlobalPtr returns a pointer to g.
func (b *Builder) GlobalPtr(g *Global) *Value {
	return b.EmitImm(OpGlobal, b.Types.Pointer(g.Type, g.Space), uint64(g.Index))
}

// Field returns a pointer to field i of the struct at p.
func (b *Builder) Field(p *Value, i int) *Value {
	return b.EmitImm(OpField, b.Types.Pointer(p.Type.Elem.Fields[i].Type, p.Type.Space), uint64(i), p)
}

// Index returns a pointer to an element, component or row of what p points at.
func (b *Builder) Index(p, index *Value) *Value {
	elem := p.Type.Elem.Elem
	if p.Type.Elem.Kind == KindMatrix {
		elem = b.Types.Row(p.Type.Elem)
	}
	return b.Emit(OpIndex, b.Types.Pointer(elem, p.Type.Space), p, index)
}

// Load reads what p points at.
func (b *Builder) Load(p *Value) *Value { return b.Emit(OpLoad, p.Type.Elem.Value(), p) }

// Store writes x to where p points.
func (b *Builder) Store(p, x *Value) { b.Emit(OpStore, Void, p, x) }

// Call calls f. An argument passed by reference may point into any space, and
// at a layout of the parameter's type, unless the call is one that a library
// keeps.
func (b *Builder) Call(f *Func, args ...*Value) *Value {
	return b.EmitImm(OpCall, f.Result, uint64(f.Index), args...)
}

// Return leaves the function, with its result if it has one.
func (b *Builder) Return(result ...*Value) { b.Emit(OpReturn, Void, result...) }

// Open starts a construct with the given number of arms, and moves to the first.
// [Builder.End] finishes it.
func (b *Builder) Open(op Op, arms int, args ...*Value) *Region {
	reachable := b.Reachable()
	r := NewRegion(b.Emit(op, Void, args...), arms)
	b.outer = append(b.outer, b.Block)
	b.Block = &r.Arms[0]
	if !reachable {
		b.Block, r.Arms = nil, nil
	}
	return r
}

// NewRegion gives a construct its region.
func NewRegion(owner *Value, arms int) *Region {
	r := &Region{Owner: owner, Arms: make([]Block, arms)}
	owner.Region = r
	return r
}

// Labelled starts a block, which exists to be exited.
func (b *Builder) Labelled() *Region { return b.Open(OpBlock, 1) }

// If starts the arm that runs when cond is true.
func (b *Builder) If(cond *Value) *Region { return b.Open(OpIf, 2, cond) }

// Else moves to the other arm of an if.
func (b *Builder) Else(r *Region) { b.Arm(r, 1) }

// Loop starts a loop. Its body repeats only by [Builder.Repeat]: to reach its
// end is to leave it.
func (b *Builder) Loop() *Region { return b.Open(OpLoop, 1) }

// Switch starts a switch, in the default arm. arms counts the default.
func (b *Builder) Switch(selector *Value, arms int, cases []Case) *Region {
	r := b.Open(OpSwitch, arms, selector)
	r.Cases = cases
	return r
}

// Arm moves to arm i of the innermost open construct, r. Arms may be filled in
// any order, and one that is left open exits r.
func (b *Builder) Arm(r *Region, i int) {
	if r.Arms != nil {
		b.Block = &r.Arms[i]
	}
}

// End finishes the innermost open construct, r, and moves to after it.
func (b *Builder) End(r *Region) {
	for i := range r.Arms {
		b.Block = &r.Arms[i]
		b.Exit(r)
	}
	last := len(b.outer) - 1
	b.Block, b.outer = b.outer[last], b.outer[:last]
}

// Exit jumps to just after the enclosing construct r.
func (b *Builder) Exit(r *Region) { b.jump(OpExit, r) }

// Repeat jumps to the top of the enclosing loop r.
func (b *Builder) Repeat(r *Region) { b.jump(OpRepeat, r) }

func (b *Builder) jump(op Op, r *Region) {
	if b.Reachable() {
		v := b.Emit(op, Void)
		v.Region = r
		label := v.Target()
		label.Jumps = append(label.Jumps, v)
	}
}
