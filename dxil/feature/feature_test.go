package feature

import "testing"

func TestRequired(t *testing.T) {
	for flags, want := range map[Flags]Required{
		Doubles | WaveOps | AllResourcesBound: 0x4001,
		LowPrecision:                          0x10,
		NativeLowPrecision:                    0,
		LowPrecision | NativeLowPrecision:     0x40000,
		Atomic64OnHeap | ExtendedCommandInfo:  0x110000000,
		UsesDerivatives | RequiresGroup:       3 << 40,
	} {
		if got := flags.Required(); got != want {
			t.Errorf("flags %#x require %#x, want %#x", flags, got, want)
		}
	}
}
