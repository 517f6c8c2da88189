package bitstream

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestRecordsRoundTrip(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	records := make([][]uint64, 300)
	var w Writer
	w.Reset(nil)
	w.Enter(8, 5)
	for i := range records {
		for range random.IntN(9) {
			records[i] = append(records[i], random.Uint64()>>random.IntN(64))
		}
		w.Record(uint32(i), records[i]...)
	}
	w.End()

	r := NewReader(w.Bytes())
	if r.Next() != Block || r.Code != 8 {
		t.Fatal("no block")
	}
	for i, want := range records {
		if r.Next() != Record || r.Code != uint64(i) || !slices.Equal(r.Fields, want) {
			t.Fatalf("record %d is %d %v, want %v", i, r.Code, r.Fields, want)
		}
	}
	if block, stream := r.Next(), r.Next(); block != End || stream != End || r.Err() != nil {
		t.Errorf("the stream does not end cleanly: %v", r.Err())
	}
}

// sample uses an inherited abbreviation and one of the block's own, after a
// block that is to be skipped.
func sample() []byte {
	var w Writer
	w.Reset(nil)
	w.Enter(blockInfoID, 2)
	w.Record(codeSetBlockID, 9)
	w.Define(Operand{Literal, 7}, Operand{Fixed, 3}, Operand{Encoding: Array}, Operand{Encoding: Char6})
	w.End()
	w.Enter(9, 4)
	w.Enter(10, 3)
	w.Record(1, 2, 3)
	w.End()
	w.Define(Operand{VBR, 4}, Operand{Encoding: Array}, Operand{Fixed, 8})
	w.Abbreviated(FirstAbbrev)
	w.Fixed(5, 3)
	w.VBR6(2)
	w.Fixed(0, 6)
	w.Fixed(63, 6)
	w.Abbreviated(FirstAbbrev + 1)
	w.VBR(100, 4)
	w.Text("hello")
	w.End()
	return w.Bytes()
}

func TestAbbreviations(t *testing.T) {
	r := NewReader(sample())
	if outer, inner := r.Next(), r.Next(); outer != Block || inner != Block || r.Code != 10 {
		t.Fatal("no nested block")
	}
	r.Skip()
	for _, want := range [][]uint64{{7, 5, 'a', '_'}, {100, 'h', 'e', 'l', 'l', 'o'}} {
		if r.Next() != Record || r.Code != want[0] || !slices.Equal(r.Fields, want[1:]) {
			t.Fatalf("got %d %v (%v), want %v", r.Code, r.Fields, r.Err(), want)
		}
	}
}

// walk reads everything, and returns the number of fields.
func walk(r *Reader) (fields int) {
	for depth := 0; depth >= 0; {
		switch r.Next() {
		case Block:
			depth++
		case End:
			depth--
		case Record:
			fields += len(r.Fields)
		}
	}
	return fields
}

func TestTruncationIsAnError(t *testing.T) {
	data := sample()
	r := NewReader(data[:len(data)-4])
	if walk(r); r.Err() == nil {
		t.Error("a truncated stream reads without an error")
	}
}

func FuzzReader(f *testing.F) {
	f.Add(sample())
	f.Fuzz(func(t *testing.T, data []byte) {
		if n := walk(NewReader(data)); n > 8*maxOperands*len(data) {
			t.Errorf("%d bytes give %d fields", len(data), n)
		}
	})
}
