package bitcode

import (
	"cmp"
	"slices"

	"github.com/hlslc/hlslc/dxil/bitstream"
	"github.com/hlslc/hlslc/dxil/module"
)

// bodyReader reads one function block.
type bodyReader struct {
	*reader
	f         *module.Function
	numBlocks uint64
	rest      []uint64       // the fields of the record that are not yet taken
	operands  []module.Value // of the instruction being read
	forward   []forwardRef
	// localMetas holds the ids of the values that the function's own metadata wraps.
	localMetas []uint64
	location   module.Location
}

// forwardRef is an operand that names a value not yet read.
type forwardRef struct {
	instr, operand int
	id             uint64
	typ            module.Type
}

func (r *reader) readBody(f *module.Function) {
	f.Body = &module.Body{}
	numGlobal := len(r.values)
	for i := range r.m.Params(f.Sig) {
		r.values = append(r.values, module.MakeValue(module.ArgValue, i))
	}
	b := &bodyReader{reader: r, f: f}
	for entry := r.Next(); entry != bitstream.End; entry = r.Next() {
		switch {
		case entry == bitstream.Record:
			b.readRecord()
		case r.Code == blockConstants:
			r.readConstants()
		case r.Code == blockSymbols:
			r.readSymbols(f)
		case r.Code == blockAttachments:
			b.readAttachments()
		case r.Code == blockMetadata:
			for r.nextRecord() && r.atLeast(r.Fields, 2) {
				b.localMetas = append(b.localMetas, r.Fields[1])
			}
		default:
			r.Skip()
		}
	}
	b.finish()
	r.values = r.values[:numGlobal]
}

func (b *bodyReader) finish() {
	f := b.f
	b.require(b.numBlocks > 0 && uint64(len(f.Blocks)) == b.numBlocks && b.blockStart() == len(f.Instrs),
		"a function's blocks are malformed")
	for _, ref := range b.forward {
		v := b.valueAt(ref.id)
		if b.Err() != nil {
			return
		}
		if ref.typ == module.Metadata {
			v = module.MakeValue(module.MetaValue, int(b.m.MDValue(v)))
		}
		b.require(b.m.TypeOf(f, v) == ref.typ, "an operand has the wrong type")
		f.Operands(&f.Instrs[ref.instr])[ref.operand] = v
	}
	if f.Locations != nil {
		b.padLocations()
	}
}

func (b *bodyReader) blockStart() int {
	if len(b.f.Blocks) == 0 {
		return 0
	}
	return int(b.f.Blocks[len(b.f.Blocks)-1].End)
}

func (b *bodyReader) padLocations() {
	b.f.Locations = append(b.f.Locations, make([]module.Location, len(b.f.Instrs)-len(b.f.Locations))...)
}

func (b *bodyReader) readAttachments() {
	f := b.f
	for b.nextRecord() {
		if len(b.Fields)%2 == 0 { // attached to the function
			continue
		}
		lookup(b.reader, f.Instrs, b.Fields[0], "an instruction")
		for pairs := b.Fields[1:]; len(pairs) > 0; pairs = pairs[2:] {
			kind, ok := b.kinds[pairs[0]]
			b.require(ok, "an attachment is of an unknown kind")
			f.Attachments = append(f.Attachments, module.Attachment{Instr: int32(b.Fields[0]), Kind: kind, Node: b.metaAt(pairs[1] + 1)})
		}
	}
	slices.SortStableFunc(f.Attachments, func(x, y module.Attachment) int { return cmp.Compare(x.Instr, y.Instr) })
}

func (b *bodyReader) readRecord() {
	f := b.f
	b.rest, b.operands = b.Fields, b.operands[:0]
	switch b.Code {
	case funcBlocks:
		b.require(b.numBlocks == 0, "a function's blocks are malformed")
		b.numBlocks = min(b.take(), module.MaxIndex)
		return
	case funcLocation, funcSameLocation:
		if b.Code == funcLocation {
			b.location = module.Location{Line: uint32(b.take()), Column: uint32(b.take()), Scope: b.metaAt(b.take()), InlinedAt: b.metaAt(b.take())}
		}
		if b.require(len(f.Instrs) > 0, "a location belongs to no instruction") {
			b.padLocations()
			f.Locations[len(f.Instrs)-1] = b.location
		}
		return
	}
	in := b.readInstr()
	if !b.require(in.Op != module.NoOpcode, "an instruction is malformed or is not one of DXIL's") {
		return
	}
	if v := f.Append(in, b.operands...); in.Type != module.Void {
		b.values = append(b.values, v)
	}
	if in.Op.IsTerminator() {
		f.Blocks = append(f.Blocks, module.Block{First: int32(b.blockStart()), End: int32(len(f.Instrs))})
	}
}

func (b *bodyReader) take() uint64 {
	if !b.atLeast(b.rest, 1) {
		return 0
	}
	field := b.rest[0]
	b.rest = b.rest[1:]
	return field
}

// optional takes a field that the record may lack.
func (b *bodyReader) optional() uint64 {
	if len(b.rest) == 0 {
		return 0
	}
	return b.take()
}

func (b *bodyReader) more() bool { return len(b.rest) > 0 && b.Err() == nil }

// relativeID takes an id that counts back from the next value's, in 32 bits.
func (b *bodyReader) relativeID() uint64 { return uint64(uint32(len(b.values)) - uint32(b.take())) }

// use adds the value id, of type t, to the operands.
func (b *bodyReader) use(id uint64, t module.Type) {
	v := module.NoValue
	if id < uint64(len(b.values)) && t != module.Metadata {
		v = b.values[id]
		b.require(b.Err() == nil && b.m.TypeOf(b.f, v) == t, "an operand has the wrong type")
	} else {
		b.forward = append(b.forward, forwardRef{len(b.f.Instrs), len(b.operands), id, t})
	}
	b.operands = append(b.operands, v)
}

// operand takes an operand whose type is known.
func (b *bodyReader) operand(t module.Type) {
	switch id, shared := b.relativeID(), uint64(len(b.metas)); {
	case t != module.Metadata:
		b.use(id, t)
	case id < shared:
		b.operands = append(b.operands, module.MakeValue(module.MetaValue, int(b.metas[id])))
	default:
		b.use(lookup(b.reader, b.localMetas, id-shared, "metadata"), t)
	}
}

// typedOperand takes an operand, and its type if it is a forward reference.
func (b *bodyReader) typedOperand() module.Type {
	var t module.Type
	id := b.relativeID()
	if id < uint64(len(b.values)) {
		t = b.m.TypeOf(b.f, b.values[id])
	} else {
		t = b.typeAt(b.take())
	}
	b.use(id, t)
	return t
}

// pointerOperand takes a pointer and returns the type that it points to.
func (b *bodyReader) pointerOperand() module.Type {
	t := b.typedOperand()
	b.require(b.m.Kind(t) == module.PointerType, "an operand is not a pointer")
	return b.m.Elem(t)
}

func (b *bodyReader) vectorOperand() module.Type {
	t := b.typedOperand()
	b.require(b.m.Kind(t) == module.VectorType, "an operand is not a vector")
	return t
}

func (b *bodyReader) indexOperand() {
	b.require(b.m.Kind(b.typedOperand()) == module.IntType, "an index is not an integer")
}

func (b *bodyReader) block(id uint64) {
	b.require(id < b.numBlocks, "a branch names a block that does not exist")
	b.operands = append(b.operands, module.MakeValue(module.BlockValue, int(id&module.MaxIndex)))
}

// member takes the indices of an extractvalue or insertvalue into t.
func (b *bodyReader) member(t module.Type) module.Type {
	for first := true; first || b.more(); first = false {
		i := b.take()
		if !b.require(i < uint64(min(b.m.Len(t), module.MaxIndex)), "an index is out of range") {
			break
		}
		t = b.m.Member(t, int(i))
		b.operands = append(b.operands, module.MakeValue(module.LiteralValue, int(i)))
	}
	return t
}

// readInstr returns an instruction without an opcode if the record is malformed.
func (b *bodyReader) readInstr() (in module.Instr) {
	m := b.m
	switch b.Code {
	case funcBinary:
		in.Type = b.typedOperand()
		b.operand(in.Type)
		in.Op = binaryOp(b.take(), m.Scalar(in.Type))
		in.Flags = decodeFlags(in.Op, b.optional())
		b.require(m.Bits(m.Scalar(in.Type)) != 0, "an operand is not a number")
	case funcCast:
		from := b.typedOperand()
		in.Type = b.typeAt(b.take())
		in.Op = castOp(b.take())
		b.require(in.Op == module.BitCast || m.Len(from) == m.Len(in.Type), "a cast changes the number of components")
	case funcCmp:
		t := b.typedOperand()
		b.operand(t)
		p := b.take()
		in = module.Instr{Sub: uint8(p), Type: m.CmpType(t), Flags: decodeFlags(module.FCmp, b.optional())}
		if float := m.Scalar(t).IsFloat(); float && p <= uint64(module.FTrue) {
			in.Op = module.FCmp
		} else if !float && p >= uint64(module.IEQ) && p <= uint64(module.ISLE) {
			in.Op = module.ICmp
		}
	case funcSelect:
		// The record has the condition last, and the module has it first.
		b.operands = append(b.operands, module.NoValue)
		in = module.Instr{Op: module.Select, Type: b.typedOperand()}
		b.operand(in.Type)
		values := b.operands
		b.operands = b.operands[:0]
		cond := b.typedOperand()
		b.operands = values
		b.require(cond == module.I1 || cond == m.CmpType(in.Type), "an operand has the wrong type")
	case funcExtractElement:
		in = module.Instr{Op: module.ExtractElement, Type: m.Elem(b.vectorOperand())}
		b.indexOperand()
	case funcInsertElement:
		in = module.Instr{Op: module.InsertElement, Type: b.vectorOperand()}
		b.operand(m.Elem(in.Type))
		b.indexOperand()
	case funcShuffle:
		t := b.vectorOperand()
		b.operand(t)
		in = module.Instr{Op: module.ShuffleVector, Type: m.Vector(m.Elem(t), m.Len(b.vectorOperand()))}
	case funcExtractValue:
		in = module.Instr{Op: module.ExtractValue, Type: b.member(b.typedOperand())}
	case funcInsertValue:
		in = module.Instr{Op: module.InsertValue, Type: b.typedOperand()}
		elem := b.typedOperand()
		b.require(b.member(in.Type) == elem, "an operand has the wrong type")
	case funcPhi:
		in = module.Instr{Op: module.Phi, Type: b.typeAt(b.take())}
		for b.more() {
			b.use(uint64(int64(len(b.values))-decodeSigned(b.take())), in.Type)
			b.block(b.take())
		}
	case funcCall:
		return b.readCall()
	case funcRet, funcBr, funcSwitch, funcUnreachable:
		in.Op = b.readTerminator()
	default:
		return b.readMemory()
	}
	return in
}

func decodeFlags(op module.Opcode, field uint64) module.Flags {
	switch op {
	case module.Add, module.Sub, module.Mul, module.Shl:
		return flagIf(field&1 != 0, module.NoUnsignedWrap) | flagIf(field&2 != 0, module.NoSignedWrap)
	case module.UDiv, module.SDiv, module.LShr, module.AShr:
		return flagIf(field&1 != 0, module.Exact)
	}
	// Unsafe algebra implies the other fast-math flags.
	return module.Flags(field)&module.Fast | flagIf(field&1 != 0, module.Fast)
}

func (b *bodyReader) readCall() module.Instr {
	attrs, convention := b.attrsAt(b.take()), b.take()
	if convention&explicitCallType != 0 {
		b.take()
	}
	sig := b.pointerOperand()
	if !b.require(b.operands[0].Kind() == module.FuncValue, "a call is indirect") {
		return module.Instr{}
	}
	for _, t := range b.m.Params(sig) {
		b.operand(t)
	}
	return module.Instr{Op: module.Call, Type: b.m.Elem(sig), Aux: uint32(attrs), Flags: flagIf(convention&1 != 0, module.TailCall)}
}

func (b *bodyReader) readTerminator() module.Opcode {
	switch b.Code {
	case funcRet:
		t := module.Void
		if b.more() {
			t = b.typedOperand()
		}
		b.require(t == b.m.Elem(b.f.Sig), "a result has the wrong type")
		return module.Ret
	case funcBr:
		if then := b.take(); b.more() {
			otherwise := b.take()
			b.operand(module.I1)
			b.block(then)
			b.block(otherwise)
		} else {
			b.block(then)
		}
		return module.Br
	case funcSwitch:
		t := b.typeAt(b.take())
		b.operand(t)
		b.block(b.take())
		for b.more() {
			b.use(b.take(), t)
			_, ok := b.m.Uint(b.operands[len(b.operands)-1])
			b.require(ok, "a case is not constant")
			b.block(b.take())
		}
		return module.Switch
	}
	return module.Unreachable
}

func (b *bodyReader) readMemory() (in module.Instr) {
	m := b.m
	volatile := func() module.Flags { return flagIf(b.take() != 0, module.Volatile) }
	ordering := func() {
		in.Aux = uint32(min(b.take(), module.SeqCst))
		in.Flags |= flagIf(b.take() == 0, module.SingleThread)
	}
	switch b.Code {
	case funcAlloca:
		t, countType := b.typeAt(b.take()), b.typeAt(b.take())
		b.use(b.take(), countType)
		align := b.take()
		if align&explicitAllocaType == 0 {
			t = m.Elem(t)
		}
		in = module.Instr{Op: module.Alloca, Type: m.Pointer(t, module.SpaceDefault), Aux: decodeAlign(align)}
	case funcLoad:
		t := b.pointerOperand()
		if len(b.rest) == 3 {
			b.take() // the type again
		}
		in = module.Instr{Op: module.Load, Type: t, Aux: decodeAlign(b.take()), Flags: volatile()}
	case funcStore:
		b.require(b.pointerOperand() == b.typedOperand(), "an operand has the wrong type")
		in = module.Instr{Op: module.Store, Aux: decodeAlign(b.take()), Flags: volatile()}
	case funcGEP:
		in = module.Instr{Op: module.GEP, Flags: flagIf(b.take() != 0, module.InBounds)}
		b.take() // the pointee's type
		pointer := b.typedOperand()
		for b.more() {
			b.indexOperand()
		}
		var ok bool
		in.Type, ok = m.GEPType(pointer, b.operands[1:])
		b.require(ok, "a getelementptr's indices do not fit its pointer")
	case funcFence:
		in.Op = module.Fence
		ordering()
	case funcAtomicRMW:
		t := b.pointerOperand()
		b.operand(t)
		op := b.take()
		b.require(op <= uint64(module.AtomicUMin), "an atomic operation is unknown")
		in = module.Instr{Op: module.AtomicRMW, Type: t, Sub: uint8(op), Flags: volatile()}
		ordering()
	case funcCmpXchg:
		t := b.pointerOperand()
		b.require(b.typedOperand() == t, "an operand has the wrong type")
		b.operand(t)
		in = module.Instr{Op: module.CmpXchg, Type: m.Struct("", t, module.I1), Flags: volatile()}
		ordering()
		b.optional() // the ordering on failure
		in.Flags |= flagIf(b.optional() != 0, module.WeakExchange)
	}
	return in
}
