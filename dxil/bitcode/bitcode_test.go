package bitcode_test

import (
	"bytes"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/hlslc/hlslc/dxil/bitcode"
	"github.com/hlslc/hlslc/dxil/disasm"
	"github.com/hlslc/hlslc/dxil/module"
)

// sample returns a module with every kind of type, constant, instruction and node.
func sample() *module.Module {
	m := module.New()
	i32 := func(n uint32) module.Value { return m.I32(n) }
	table, halves := m.Array(module.Float, 3), m.Array(module.Half, 2)
	shared := m.AddGlobal(module.Global{Name: "shared", Elem: m.Array(module.I32, 4), Space: module.SpaceGroupShared, Align: 4})
	m.AddGlobal(module.Global{Name: "\x01?table", Elem: table, Init: m.Aggregate(table, m.F32(0.5), m.F32(0.1), m.F32(-2)),
		Linkage: module.Internal, Constant: true, UnnamedAddr: true})
	mixed := m.PackedStruct("struct.Mixed", halves, module.I64, module.Double, m.Pointer(m.OpaqueStruct("opaque"), 0))
	m.AddGlobal(module.Global{Name: "mixed", Elem: mixed, Linkage: module.Internal, Init: m.Aggregate(mixed,
		m.Aggregate(halves, m.ConstBits(module.Half, 0x3C00), m.Undef(module.Half)), m.Int(module.I64, math.MinInt64),
		m.ConstBits(module.Double, math.Float64bits(math.Inf(-1))), m.Zero(m.Fields(mixed)[3]))})

	vector := m.Vector(module.Float, 2)
	f := m.AddFunc("f", m.Signature(module.Float, module.I32, vector), m.Attrs(
		module.AttrGroup{Slot: module.FirstParamSlot, Flags: module.ZeroExt, Align: 4, Dereferenceable: 8},
		module.AttrGroup{Slot: module.FuncSlot, Flags: module.NoUnwind, Strings: []module.StringAttr{{Key: "k", Value: "v"}, {Key: "flag"}}}))
	note := m.AddFunc("llvm.dbg.value", m.Signature(module.Void, module.Metadata, module.Metadata), m.FuncAttrs(module.ReadNone))
	file := m.MDDebug(module.DIFile, uint64(m.MDString("a.hlsl")), 0)
	scope := m.MDDebug(module.DILexicalBlockFile, uint64(file), uint64(file), 1)

	b := module.NewBuilder(m, f)
	early, late, done := b.NewBlock(), b.NewBlock(), b.NewBlock()
	slot := b.Alloca(table, 4)
	b.Switch(b.Arg(0), late, i32(7), done)

	// This block uses a value that a later one defines.
	b.Start(early)
	doubled := b.Binary(module.Add, module.NoSignedWrap, i32(0), i32(0))
	b.Location = module.Location{Line: 3, Column: 9, Scope: scope, InlinedAt: m.MDDebug(module.DILocation, 1, 2, uint64(scope), 0)}
	element := b.GEP(module.InBounds, slot, i32(0), doubled)
	b.Store(element, b.Cast(module.SIToFP, doubled, module.Float), 4)
	b.Location = module.Location{}
	x := b.Binary(module.FMul, module.Fast, b.Load(element, 4), b.ExtractElement(b.Arg(1), i32(1)))
	v := b.Emit(module.Instr{Op: module.ShuffleVector, Type: vector}, b.InsertElement(b.Arg(1), x, i32(0)), m.Undef(vector), m.Zero(m.Vector(module.I32, 2)))
	y := b.Call(f, doubled, v)
	b.Attach(y, module.KindPrecise, m.MDTuple(m.MDI32(1)))
	b.Call(note, module.MakeValue(module.MetaValue, int(m.MDValue(y))), module.MakeValue(module.MetaValue, int(m.MDDebug(module.DIExpression, 1, 2))))
	z := b.Select(b.Cmp(module.FULT, module.Fast, x, y), x, y)
	b.Br(done)
	loop := m.MDReserve(true)
	m.SetTuple(loop, loop, m.MDString("text"), module.NoMeta)
	b.Attach(b.Last(), m.KindNamed("custom"), loop)

	b.Start(late)
	word := m.ConstExpr(module.GEP, module.InBounds, m.Pointer(module.I32, module.SpaceGroupShared), shared, i32(0), i32(2))
	b.Store(m.ConstExpr(module.BitCast, 0, m.Pointer(module.Float, module.SpaceGroupShared), word), m.F32(1), 4)
	old := b.AtomicRMW(module.AtomicUMax, word, b.Binary(module.LShr, module.Exact, b.Arg(0), i32(1)))
	b.Emit(module.Instr{Op: module.Fence, Aux: module.SeqCst})
	swapped := b.ExtractValue(b.InsertValue(b.CmpXchg(word, old, i32(math.MaxUint32)), old, 0), 1)
	dead := b.NewBlock()
	b.CondBr(swapped, early, dead)
	f.SetOperands(f.Instr(doubled), old, old)
	b.Start(dead)
	b.Unreachable()

	b.Start(done)
	b.Ret(b.Phi(module.Float, m.F32(0), module.MakeValue(module.BlockValue, 0), z, early))
	b.Finish()
	f.Names = []module.LocalName{{Value: b.Arg(0), Name: "n"}, {Value: old, Name: "old value"}, {Value: module.MakeValue(module.BlockValue, 4), Name: "done"}}

	m.MDString("nothing reaches this")
	m.SetNamedMeta("dx.entry", m.MDTuple(m.MDValue(f.Value), m.MDBool(true)))
	m.SetNamedMeta("dx.source.contents", m.MDTuple(m.MDString("the source")))
	return m
}

func text(m *module.Module) string { return string(disasm.AppendModule(nil, m)) }

func rewrite(t *testing.T, opts bitcode.Options) string {
	t.Helper()
	data := bitcode.Append(nil, sample(), opts)
	if bytes.Contains(data, []byte("nothing reaches")) || len(data)%4 != 0 {
		t.Errorf("the %d bytes hold an unreachable node, or are not whole words", len(data))
	}
	m, err := bitcode.Read(data)
	if err != nil {
		t.Fatal(err)
	}
	return text(m)
}

func TestRoundTrip(t *testing.T) {
	want, err := os.ReadFile("testdata/sample.ll")
	if err != nil {
		t.Fatal(err)
	}
	for _, got := range []string{text(sample()), rewrite(t, bitcode.Options{})} {
		if diff := cmp.Diff(strings.ReplaceAll(string(want), "\r", ""), got); diff != "" {
			t.Error(diff)
		}
	}
}

func TestOmitDebug(t *testing.T) {
	got := rewrite(t, bitcode.Options{OmitDebug: true})
	for part, want := range map[string]bool{"define": true, "!dx.precise": true, "!dbg": false, "a.hlsl": false, "the source": false, "old value": false} {
		if strings.Contains(got, part) != want {
			t.Errorf("the module is wrong about %q:\n%s", part, got)
		}
	}
}

// checkRead requires that whatever reads can be printed, written and read again.
func checkRead(t *testing.T, data []byte) {
	m, err := bitcode.Read(data)
	if err != nil {
		return
	}
	text(m)
	if _, err := bitcode.Read(bitcode.Append(nil, m, bitcode.Options{})); err != nil {
		t.Errorf("a module that was read does not survive writing: %v", err)
	}
}

func TestDamage(t *testing.T) {
	data := bitcode.Append(nil, sample(), bitcode.Options{})
	for n := range data {
		if _, err := bitcode.Read(data[:n]); err == nil {
			t.Fatalf("the first %d bytes read as a module", n)
		}
	}
	for bit := 0; bit < 8*len(data); bit += 5 {
		data[bit/8] ^= 1 << (bit % 8)
		checkRead(t, data)
		data[bit/8] ^= 1 << (bit % 8)
	}
}

func TestTypesThatExplodeAreRefused(t *testing.T) {
	m, typ := module.New(), module.I32
	for range 40 {
		typ = m.Struct("", typ, typ)
	}
	m.AddGlobal(module.Global{Name: "g", Elem: typ})
	if _, err := bitcode.Read(bitcode.Append(nil, m, bitcode.Options{})); err == nil {
		t.Error("a type of 2^40 fields is accepted")
	}
}

func FuzzRead(f *testing.F) {
	f.Add(bitcode.Append(nil, sample(), bitcode.Options{}))
	f.Fuzz(checkRead)
}

func longFunction() *module.Module {
	m := module.New()
	unary := m.AddFunc("dx.op.unary.f32", m.Signature(module.Float, module.I32, module.Float), 0)
	b := module.NewBuilder(m, m.AddFunc("main", m.Signature(module.Float, module.Float), 0))
	x := b.Arg(0)
	for i := range 5000 {
		x = b.Binary(module.FAdd, module.Fast, b.Call(unary, m.I32(13), x), m.F32(float32(i%100)))
	}
	b.Ret(x)
	b.Finish()
	return m
}

func BenchmarkAppend(b *testing.B) {
	m := longFunction()
	b.ReportAllocs()
	for b.Loop() {
		bitcode.Append(nil, m, bitcode.Options{})
	}
}

func BenchmarkRead(b *testing.B) {
	data := bitcode.Append(nil, longFunction(), bitcode.Options{})
	b.ReportAllocs()
	for b.Loop() {
		if _, err := bitcode.Read(data); err != nil {
			b.Fatal(err)
		}
	}
}
