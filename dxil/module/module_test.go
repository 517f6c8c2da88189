package module

import (
	"slices"
	"strconv"
	"testing"
)

func TestInterningSurvivesGrowth(t *testing.T) {
	m := New()
	type ids struct {
		typ      Type
		constant Value
		node     Meta
	}
	make3 := func(i int) ids {
		array := m.Array(m.Vector(Float, i%4+1), i)
		return ids{array, m.Aggregate(m.Array(I32, 2), m.I32(uint32(i)), m.I32(1)), m.MDTuple(m.MDString(strconv.Itoa(i)), NoMeta)}
	}
	var first []ids
	seen := map[ids]bool{}
	for i := range 5000 {
		first = append(first, make3(i))
		seen[ids{typ: first[i].typ}], seen[ids{constant: first[i].constant}], seen[ids{node: first[i].node}] = true, true, true
	}
	if len(seen) != 3*len(first) {
		t.Errorf("%d distinct ids, want %d", len(seen), 3*len(first))
	}
	for i, want := range first {
		if got := make3(i); got != want {
			t.Fatalf("item %d is %v the second time, and was %v", i, got, want)
		}
	}
}

func TestConstants(t *testing.T) {
	m := New()
	pair := m.Struct("pair", I32, Float)
	if got := m.Aggregate(pair, m.I32(0), m.F32(0)); got != m.Zero(pair) {
		t.Error("an aggregate of zeros is not the zeroinitializer")
	}
	if got := m.Aggregate(pair, m.Undef(I32), m.Undef(Float)); got != m.Undef(pair) {
		t.Error("an aggregate of undefined values is not undefined")
	}
	if n, _ := m.Signed(m.Int(I16, -2)); n != -2 {
		t.Errorf("Signed gives %d for -2", n)
	}
	if n, _ := m.Uint(m.Int(I16, -2)); n != 0xFFFE {
		t.Errorf("Uint gives %#x for an i16 of -2", n)
	}
	if n, ok := m.UintAt(m.Zero(pair), 1); !ok || n != 0 {
		t.Error("UintAt does not read a zeroinitializer")
	}
	if _, ok := m.UintAt(m.Zero(pair), 2); ok {
		t.Error("UintAt reads past the last field")
	}
}

func TestLayout(t *testing.T) {
	for _, c := range []struct {
		layout string
		size   uint64
	}{{LayoutMinPrecision, 40}, {LayoutNative16, 32}} {
		m := New()
		m.DataLayout = c.layout
		s := m.Struct("s", Half, m.Vector(Half, 3), I1, Double, I16)
		if size, align := m.SizeAlign(s); size != c.size || align != 8 {
			t.Errorf("%s: size %d, alignment %d", c.layout, size, align)
		}
	}
}

func TestTypeString(t *testing.T) {
	m := New()
	first, second := m.UniqueStruct("s", I32), m.UniqueStruct("s", Float)
	if first == second || m.UniqueStruct("s", Float) != second {
		t.Error("UniqueStruct does not tell structs apart by their fields alone")
	}
	for typ, want := range map[Type]string{
		m.Pointer(m.Array(Float, 4), SpaceGroupShared): "[4 x float] addrspace(3)*",
		m.Signature(Void, I1, m.Vector(Half, 2)):       "void (i1, <2 x half>)",
		m.PackedStruct("", I8, first):                  "<{ i8, %s }>",
		m.Struct("class.T<\"\n>"):                      `%"class.T<\22\0A>"`,
	} {
		if got := m.TypeString(typ); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestBuilderNumbersBlocksInLayoutOrder(t *testing.T) {
	m := New()
	f := m.AddFunc("f", m.Signature(Void, I1), 0)
	b := NewBuilder(m, f)
	done, alias, body := b.NewBlock(), b.NewBlock(), b.NewBlock()
	b.CondBr(b.Arg(0), body, done)
	b.Start(body)
	b.Unreachable()
	b.Retract()
	b.Br(alias)
	b.Start(done)
	b.Redirect(alias, done)
	b.Ret(NoValue)
	b.Finish()
	if got := f.AppendSuccessors(f.AppendSuccessors(nil, 0), 1); !slices.Equal(got, []int{1, 2, 2}) {
		t.Errorf("successors are %v", got)
	}
	if f.Blocks[1] != (Block{1, 2}) || f.Terminator(2).Op != Ret || m.FuncNamed("f") != f {
		t.Errorf("blocks are %v", f.Blocks)
	}
}
