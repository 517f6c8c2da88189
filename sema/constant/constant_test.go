package constant

import (
	"math"
	"testing"

	"github.com/x448/float16"
	"pgregory.net/rapid"

	"github.com/hlslc/hlslc/frontend/token"
	"github.com/hlslc/hlslc/sema/types"
)

func TestHalvesRoundAsIEEE(t *testing.T) {
	// Every half, and the floats on and around each midpoint above it.
	for bits := range uint16(0x7C00) {
		low, high := float16.Frombits(bits).Float32(), float16.Frombits(bits+1).Float32()
		middle := (low + min(high, 65536)) / 2
		for _, f := range []float32{low, math.Nextafter32(middle, 0), middle, math.Nextafter32(middle, high), -middle} {
			if got, want := MakeFloat(float64(f), types.Float16).Float(), float64(float16.Fromfloat32(f).Float32()); got != want {
				t.Fatalf("%g rounds to %g, want %g", f, got, want)
			}
		}
	}
}

func TestConvert(t *testing.T) {
	double := func(f float64) Value { return MakeFloat(f, types.Double) }
	for _, test := range []struct {
		v        Value
		from, to types.Scalar
		want     int64
	}{
		{double(-7.9), types.Double, types.Int, -7},
		{double(-7.9), types.Double, types.Uint, 0},
		{double(1e30), types.Double, types.Int, math.MaxInt32},
		{double(-1e30), types.Double, types.Int64, math.MinInt64},
		{double(math.NaN()), types.Double, types.Int, 0},
		{double(math.Copysign(0, -1)), types.Double, types.Bool, 0},
		{0xFFFFFFFF, types.LitInt, types.Int, -1},
		{0x18000, types.Uint, types.Int16, -0x8000},
		{1 << 32, types.LitInt, types.Bool, 1},
		{1<<24 + 1, types.Int, types.Float, double(1 << 24).Int()},
		{math.MaxUint64, types.Uint64, types.Double, double(1 << 64).Int()},
	} {
		if got := Convert(test.v, test.from, test.to).Int(); got != test.want {
			t.Errorf("%#x from %s to %s is %d, want %d", test.v, test.from, test.to, got, test.want)
		}
	}
}

func TestIntegersWrapAsGoDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x, y := rapid.Int32().Draw(t, "x"), rapid.Int32().Filter(func(n int32) bool { return n != 0 }).Draw(t, "y")
		for op, want := range map[token.Kind]int32{token.Add: x + y, token.Mul: x * y, token.Div: x / y, token.Rem: x % y, token.Shl: x << (y & 31), token.Shr: x >> (y & 31)} {
			if got, _ := Binary(op, Value(x), Value(y), types.Int); got.Int() != int64(want) {
				t.Errorf("%d %s %d is %d, want %d", x, op, y, got.Int(), want)
			}
		}
		u, v := uint32(x), uint32(y)
		for op, want := range map[token.Kind]uint32{token.Sub: u - v, token.Div: u / v, token.Shr: u >> (v & 31)} {
			if got, _ := Binary(op, Value(u), Value(v), types.Uint); got.Uint() != uint64(want) {
				t.Errorf("%d %s %d is %d, want %d", u, op, v, got.Uint(), want)
			}
		}
	})
}

func TestDivisionByZeroDoesNotFold(t *testing.T) {
	if _, ok := Binary(token.Rem, 1, 0, types.Int); ok {
		t.Error("1 % 0 has a value")
	}
}
