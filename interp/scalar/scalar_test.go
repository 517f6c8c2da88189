package scalar

import (
	"math"
	"testing"
)

func TestHalvesRoundOnce(t *testing.T) {
	const largest = 0x7bff
	for bits := uint64(0); bits < largest; bits++ {
		low, high := F16.Float(bits), F16.Float(bits+1)
		middle := (low + high) / 2
		for x, want := range map[float64]uint64{
			low: bits, math.Nextafter(middle, low): bits, middle: bits + bits&1, math.Nextafter(middle, high): bits + 1,
		} {
			if got := F16.Round(x); got != want {
				t.Fatalf("%g rounds to %#x, want %#x", x, got, want)
			}
		}
	}
	if got := F16.Round(-1e300); got != 0xfc00 {
		t.Errorf("-1e300 rounds to %#x, want negative infinity", got)
	}
}

func TestValues(t *testing.T) {
	for _, test := range []struct {
		value     Value
		text      string
		to        Kind
		converted uint64
	}{
		{Value{I16, 0xfffe}, "-2 (0xfffe)", I32, 0xfffe},
		{Value{I64, 1<<32 | 7}, "4294967303 (0x100000007)", I32, 7},
		{Value{F16, 0x3e00}, "1.5 (0x3e00)", F32, 0x3fc00000},
		{Value{F32, 0x3fc00000}, "1.5 (0x3fc00000)", I32, 0x3fc00000},
		{Value{Bool, 1}, "true", I8, 1},
	} {
		if got := test.value.String(); got != test.text {
			t.Errorf("got %s, want %s", got, test.text)
		}
		if got := test.value.Convert(test.to); got != test.converted {
			t.Errorf("%v converts to %#x, want %#x", test.value, got, test.converted)
		}
		memory := make([]byte, test.value.Kind.Size())
		if test.value.Kind.Write(memory, test.value.Bits); test.value.Kind.Read(memory) != test.value.Bits {
			t.Errorf("%v changes in memory", test.value)
		}
	}
}
