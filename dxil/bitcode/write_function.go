package bitcode

import (
	"github.com/hlslc/hlslc/dxil/bitstream"
	"github.com/hlslc/hlslc/dxil/module"
)

// The abbreviations of a function block: the three instructions that make up
// most of a shader.
const (
	callAbbrev = bitstream.FirstAbbrev + iota
	binaryAbbrev
	fastBinaryAbbrev
	extractAbbrev
)

// bodyWriter writes one function block.
type bodyWriter struct {
	*writer
	f *module.Function
	// next is the id that the next value will have.
	next uint32
	// localMetas gives the ids of nodes that wrap the function's own values.
	localMetas map[module.Value]uint32
}

func (w *writer) writeBody(f *module.Function) {
	b := bodyWriter{writer: w, f: f, next: w.numValues() + uint32(len(w.m.Params(f.Sig)))}
	id := b.next
	for i := range f.Instrs {
		w.instrIDs[i] = id
		if f.Instrs[i].Type != module.Void {
			id++
		}
	}

	w.Enter(blockFunction, 3)
	w.Define(literal(funcCall), literal(0), literal(explicitCallType), fixed(w.typeBits), array, vbr6)
	w.Define(literal(funcBinary), vbr6, vbr6, fixed(4))
	w.Define(literal(funcBinary), vbr6, vbr6, fixed(4), literal(uint64(module.Fast)))
	w.Define(literal(funcExtractValue), vbr6, vbr6)
	w.Record(funcBlocks, uint64(len(f.Blocks)))
	if w.types.ids[module.Metadata] != 0 {
		b.writeLocalMetas()
	}
	var last module.Location
	for i := range f.Instrs {
		b.next = w.instrIDs[i]
		b.writeInstr(&f.Instrs[i])
		if w.OmitDebug || f.Locations == nil || f.Locations[i].Scope == module.NoMeta {
			continue
		}
		if l := f.Locations[i]; l == last {
			w.Record(funcSameLocation)
		} else {
			w.Record(funcLocation, uint64(l.Line), uint64(l.Column), w.metaRef(l.Scope), w.metaRef(l.InlinedAt))
			last = l
		}
	}
	b.writeNames()
	b.writeAttachments()
	w.End()
}

func (b *bodyWriter) writeLocalMetas() {
	b.localMetas = map[module.Value]uint32{}
	b.Enter(blockMetadata, 3)
	for i := range b.f.Instrs {
		for _, v := range b.f.Operands(&b.f.Instrs[i]) {
			if _, seen := b.localMetas[v]; isLocalMeta(b.m, v) && !seen {
				b.localMetas[v] = uint32(len(b.metas.list) + len(b.localMetas))
				wrapped := b.m.MetaValue(module.Meta(v.Index()))
				b.Record(uint32(module.ValueMeta), b.typeOf(wrapped), b.valueID(wrapped))
			}
		}
	}
	b.End()
}

func (b *bodyWriter) writeNames() {
	if b.OmitDebug || len(b.f.Names) == 0 {
		return
	}
	b.enterSymbols()
	for _, n := range b.f.Names {
		b.writeSymbol(symbolValue+uint32(bit(n.Value.Kind() == module.BlockValue)), b.valueID(n.Value), n.Name)
	}
	b.End()
}

func (b *bodyWriter) writeAttachments() {
	list := b.f.Attachments
	if len(list) == 0 {
		return
	}
	b.Enter(blockAttachments, 3)
	for len(list) > 0 {
		instr := list[0].Instr
		b.add(uint64(instr))
		for ; len(list) > 0 && list[0].Instr == instr; list = list[1:] {
			b.add(uint64(list[0].Kind), b.metaRef(list[0].Node)-1)
		}
		b.flush(metaAttachment)
	}
	b.End()
}

func (b *bodyWriter) typeOf(v module.Value) uint64 { return b.typeID(b.m.TypeOf(b.f, v)) }

// relative returns how far back v is. For a later value it wraps in 32 bits.
func (b *bodyWriter) relative(v module.Value) uint64 {
	if v.Kind() != module.MetaValue {
		return uint64(b.next - uint32(b.valueID(v)))
	}
	if id, ok := b.localMetas[v]; ok {
		return uint64(b.next - id)
	}
	return uint64(b.next - (b.metas.ids[v.Index()] - 1))
}

func (b *bodyWriter) isForward(v module.Value) bool {
	return v.Kind() == module.InstrValue && b.instrIDs[v.Index()] >= b.next
}

// addTyped adds operands whose types the reader cannot infer: it needs them
// for values that it has not seen yet.
func (b *bodyWriter) addTyped(operands ...module.Value) {
	for _, v := range operands {
		b.add(b.relative(v))
		if b.isForward(v) {
			b.add(b.typeOf(v))
		}
	}
}

func (b *bodyWriter) addIndices(operands []module.Value) {
	for _, v := range operands {
		b.add(uint64(v.Index()))
	}
}

func (b *bodyWriter) writeInstr(in *module.Instr) {
	operands := b.f.Operands(in)
	switch {
	case in.Op == module.Call && in.Aux == 0 && in.Flags == 0:
		b.Abbreviated(callAbbrev)
		b.Fixed(uint32(b.typeID(b.m.Func(operands[0]).Sig)), b.typeBits)
		b.VBR6(uint64(len(operands)))
		for _, v := range operands {
			b.VBR6(b.relative(v))
		}
	case in.Op.IsBinary() && (in.Flags == 0 || in.Flags == module.Fast) && !b.isForward(operands[0]):
		b.Abbreviated(binaryAbbrev + uint32(bit(in.Flags != 0)))
		b.VBR6(b.relative(operands[0]))
		b.VBR6(b.relative(operands[1]))
		b.Fixed(uint32(binaryCodes[in.Op]), 4)
	case in.Op == module.ExtractValue && len(operands) == 2 && !b.isForward(operands[0]):
		b.Abbreviated(extractAbbrev)
		b.VBR6(b.relative(operands[0]))
		b.VBR6(uint64(operands[1].Index()))
	default:
		b.flush(b.encodeInstr(in, operands))
	}
}

func (b *bodyWriter) addFlags(flags module.Flags) {
	field := uint64(flags&module.Fast) | bit(flags&(module.NoUnsignedWrap|module.Exact) != 0) | bit(flags&module.NoSignedWrap != 0)<<1
	if field != 0 {
		b.add(field)
	}
}

// encodeInstr adds the fields of an instruction's record and returns its code.
func (b *bodyWriter) encodeInstr(in *module.Instr, operands []module.Value) uint32 {
	switch {
	case in.Op.IsBinary():
		b.addTyped(operands[0])
		b.add(b.relative(operands[1]), uint64(binaryCodes[in.Op]))
		b.addFlags(in.Flags)
		return funcBinary
	case in.Op.IsCast():
		b.addTyped(operands[0])
		b.add(b.typeID(in.Type), uint64(in.Op-module.Trunc))
		return funcCast
	case in.Op.IsTerminator():
		return b.encodeTerminator(in, operands)
	}
	switch in.Op {
	case module.ICmp, module.FCmp:
		b.addTyped(operands[0])
		b.add(b.relative(operands[1]), uint64(in.Sub))
		b.addFlags(in.Flags)
		return funcCmp
	case module.Select:
		b.addTyped(operands[1])
		b.add(b.relative(operands[2]))
		b.addTyped(operands[0])
		return funcSelect
	case module.Phi:
		b.add(b.typeID(in.Type))
		for ; len(operands) > 0; operands = operands[2:] {
			b.add(encodeSigned(int64(b.next)-int64(b.valueID(operands[0]))), uint64(operands[1].Index()))
		}
		return funcPhi
	case module.Call:
		b.add(uint64(in.Aux), explicitCallType|bit(in.Flags&module.TailCall != 0), b.typeID(b.m.Func(operands[0]).Sig))
		for _, v := range operands {
			b.add(b.relative(v))
		}
		return funcCall
	case module.ExtractElement:
		b.addTyped(operands...)
		return funcExtractElement
	case module.InsertElement:
		b.addTyped(operands[0])
		b.add(b.relative(operands[1]))
		b.addTyped(operands[2])
		return funcInsertElement
	case module.ShuffleVector:
		b.addTyped(operands[0])
		b.add(b.relative(operands[1]), b.relative(operands[2]))
		return funcShuffle
	case module.ExtractValue:
		b.addTyped(operands[0])
		b.addIndices(operands[1:])
		return funcExtractValue
	case module.InsertValue:
		b.addTyped(operands[:2]...)
		b.addIndices(operands[2:])
		return funcInsertValue
	}
	return b.encodeMemory(in, operands)
}

func (b *bodyWriter) encodeTerminator(in *module.Instr, operands []module.Value) uint32 {
	switch in.Op {
	case module.Ret:
		b.addTyped(operands...)
		return funcRet
	case module.Br:
		if len(operands) == 1 {
			b.addIndices(operands)
		} else {
			b.addIndices(operands[1:])
			b.add(b.relative(operands[0]))
		}
		return funcBr
	case module.Switch:
		b.add(b.typeOf(operands[0]), b.relative(operands[0]))
		for _, v := range operands[1:] {
			b.add(b.valueID(v)) // a constant's absolute id, or a block's index
		}
		return funcSwitch
	}
	return funcUnreachable
}

func (b *bodyWriter) encodeMemory(in *module.Instr, operands []module.Value) uint32 {
	volatile, allThreads := bit(in.Flags&module.Volatile != 0), bit(in.Flags&module.SingleThread == 0)
	switch in.Op {
	case module.Alloca:
		b.add(b.typeID(b.m.Elem(in.Type)), b.typeOf(operands[0]), b.valueID(operands[0]), encodeAlign(in.Aux)|explicitAllocaType)
		return funcAlloca
	case module.Load:
		b.addTyped(operands[0])
		b.add(b.typeID(in.Type), encodeAlign(in.Aux), volatile)
		return funcLoad
	case module.Store:
		b.addTyped(operands...)
		b.add(encodeAlign(in.Aux), volatile)
		return funcStore
	case module.GEP:
		b.add(bit(in.Flags&module.InBounds != 0), b.typeID(b.m.Elem(b.m.TypeOf(b.f, operands[0]))))
		b.addTyped(operands...)
		return funcGEP
	case module.AtomicRMW:
		b.addTyped(operands[0])
		b.add(b.relative(operands[1]), uint64(in.Sub), volatile, uint64(in.Aux), allThreads)
		return funcAtomicRMW
	case module.CmpXchg:
		b.addTyped(operands[:2]...)
		b.add(b.relative(operands[2]), volatile, uint64(in.Aux), allThreads, uint64(in.Aux), bit(in.Flags&module.WeakExchange != 0))
		return funcCmpXchg
	}
	b.add(uint64(in.Aux), allThreads)
	return funcFence
}
