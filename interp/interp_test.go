package interp_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/internal/samples"
	"github.com/hlslc/hlslc/interp"
	"github.com/hlslc/hlslc/interp/resource"
	"github.com/hlslc/hlslc/interp/scalar"
)

// host binds one buffer to every register.
type host struct{ resource.Raw }

func (h *host) Descriptor(interp.Binding, abi.ResourceType) (*resource.Descriptor, error) {
	return &resource.Descriptor{View: &h.Raw}, nil
}

func (*host) Serve(*interp.Call) error { return errors.New("not a compute shader") }

func (h *host) words() (words []uint32) {
	for word := range slices.Chunk(h.Data, 4) {
		words = append(words, uint32(scalar.I32.Read(word)))
	}
	return words
}

func newHost(words int) *host {
	return &host{resource.Raw{Storage: resource.Storage{Data: make([]byte, 4*words)}}}
}

func compile(t testing.TB, threads, body, flags string) []byte {
	return samples.Compile(t, `RWStructuredBuffer<uint> Out; groupshared uint G[64];
		[numthreads(`+threads+`)] void main(uint i : SV_GroupIndex, uint3 id : SV_DispatchThreadID) {`+body+`}`, "-T cs_6_7 -enable-16bit-types "+flags).Binary
}

func newMachine(container []byte, waveSize int) (*interp.Machine, error) {
	shader, err := interp.Open(container)
	if err != nil {
		return nil, err
	}
	entries := shader.Entries()
	if len(entries) == 0 {
		return nil, errors.New("no entry point")
	}
	program, err := shader.Decode(entries[0])
	if err != nil {
		return nil, err
	}
	return interp.NewMachine(program, waveSize)
}

func mustMachine(t testing.TB, container []byte, waveSize int) *interp.Machine {
	t.Helper()
	m, err := newMachine(container, waveSize)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// Each case runs with waves of four lanes. Out starts as zeros, which keeps values from folding.
func TestPrograms(t *testing.T) {
	const none = 0xffffffff
	for name, test := range map[string]struct {
		threads, body string
		want          []uint32
	}{
		"lanes part and meet": {"4,1,1", `uint n; [branch] if (i & 1) n = WaveActiveSum(i); else n = 10 * WaveActiveSum(i);
			Out[i] = n + 100 * WaveActiveCountBits(true);`, []uint32{420, 404, 420, 404}},
		"iterations stay in step": {"4,1,1", `uint n = 0;
			[loop] for (uint k = 0; k < 3; k++) { [branch] if (i == k) continue; n = n * 10 + WaveActiveSum(1u); } Out[i] = n;`, []uint32{33, 33, 33, 333}},
		"lanes wait after a loop": {"4,1,1", `uint k = Out[7]; [loop] while (k < i) k++; Out[i] = WaveActiveSum(k);`, []uint32{6, 6, 6, 6, 0, 0, 0, 0}},
		"waterfall":               {"4,1,1", `[loop] for (;;) if (WaveReadLaneFirst(i / 2) == i / 2) { Out[i] = WaveActiveSum(i); break; }`, []uint32{1, 1, 5, 5}},
		"switch":                  {"4,1,1", `switch (i) { case 0: case 3: Out[i] = WaveActiveBallot(true).x; break; default: Out[i] = 7; }`, []uint32{9, 7, 7, 9}},
		"phis swap at once": {"1,1,1", `uint a = 1, b = 2; [loop] for (uint k = Out[0]; k < 3; k++) { uint t = a; a = b; b = t; }
			Out[0] = a; Out[1] = b;`, []uint32{2, 1}},
		"barriers order waves": {"10,1,1", `G[i] = i; GroupMemoryBarrierWithGroupSync(); uint n = G[9 - i]; GroupMemoryBarrierWithGroupSync();
			G[i] = n * 2; GroupMemoryBarrierWithGroupSync(); if (i < 3) Out[i] = G[i + 6];`, []uint32{6, 4, 2}},
		"atomics": {"8,1,1", `InterlockedAdd(Out[0], i); InterlockedMax(Out[1], i); InterlockedOr(G[0], 1u << i); uint old;
			InterlockedCompareExchange(Out[2], i, i + 1, old); GroupMemoryBarrierWithGroupSync(); Out[3] = G[0];`, []uint32{28, 7, 8, 255}},
		"prefixes": {"4,1,1", `Out[i] = WavePrefixProduct(i + 2) + 100 * WaveMultiPrefixSum(i + 1, WaveMatch(i & 1));`, []uint32{1, 2, 106, 224}},
		"quads are squares": {"4,2,1", `Out[i] = QuadReadAcrossY(i) + 10 * ddx_fine(id.x * (id.y + 1.0)) + 100 * QuadAny(i == 6);`,
			[]uint32{14, 15, 116, 117, 20, 21, 122, 123}},
		"locals are private": {"2,1,1", `uint a[3] = {1, 2, 3}; a[i] += 10; GroupMemoryBarrierWithGroupSync(); Out[i] = a[Out[3]] + a[1];`, []uint32{13, 13, 0, 0}},
		"division by zero":   {"1,1,1", `uint z = Out[0]; Out[0] = 5 / z; Out[1] = 5 % z;`, []uint32{none, none}},
		"conversions saturate": {"1,1,1", `float z = Out[0]; Out[0] = z - 3; Out[1] = z + 1e20; Out[2] = int(z - 1e20); Out[3] = sqrt(z - 1);`,
			[]uint32{0, none, 1 << 31, 0}},
		"widths": {"1,1,1", `uint z = Out[0]; Out[0] = int16_t(z + 32767) + int16_t(1); Out[1] = firstbithigh(uint64_t(z + 1) << 40);
			Out[2] = asuint16(half(z + 2049)); Out[3] = firstbithigh(int(z) - 1);`, []uint32{0xffff8000, 40, 0x6800, none}},
		"subnormal numbers flush": {"1,1,1", `Out[0] = asuint(asfloat(Out[0] + 4) * 2);`, []uint32{0}},
	} {
		for _, flags := range []string{"-Od", "-O3"} {
			m := mustMachine(t, compile(t, test.threads, test.body, flags), 4)
			for _, serial := range []bool{false, true} {
				h := newHost(len(test.want))
				m.Reset(h, interp.Options{Serial: serial})
				if err := m.RunGroup([3]uint32{}); err != nil || !slices.Equal(h.words(), test.want) {
					t.Errorf("%s (%s, serial %v): got %v, %v; want %v", name, flags, serial, h.words(), err, test.want)
				}
			}
		}
	}
}

func TestWideWaves(t *testing.T) {
	m, h := mustMachine(t, compile(t, "100,1,1", `Out[i % 4] = WaveActiveBallot(i % 32 == 3)[i % 4] + WaveActiveSum(1u);`, ""), 128), newHost(4)
	m.Reset(h, interp.Options{})
	if err := m.RunGroup([3]uint32{}); err != nil || !slices.Equal(h.words(), []uint32{108, 108, 108, 108}) {
		t.Errorf("got %v, %v", h.words(), err)
	}
}

func TestEndlessLoopStops(t *testing.T) {
	m := mustMachine(t, compile(t, "16,1,1", `while (i == 9 && Out[0] == 0) Out[1] += 1; GroupMemoryBarrierWithGroupSync();`, ""), 4)
	for range 2 { // the second run finds the machine as the first left it
		m.Reset(newHost(2), interp.Options{MaxSteps: 1000})
		if err := m.RunGroup([3]uint32{}); !errors.Is(err, interp.ErrStepLimit) {
			t.Errorf("got %v, want the step limit", err)
		}
	}
}

func TestRefusals(t *testing.T) {
	good := compile(t, "1,1,1", "Out[0] = 1;", "")
	damaged := slices.Clone(good)
	damaged[len(damaged)-20]++
	fixed := samples.Compile(t, "[WaveSize(16)] [numthreads(1,1,1)] void main() {}", "-T cs_6_6").Binary
	for _, test := range []struct {
		container []byte
		waveSize  int
		want      string
	}{
		{damaged, 0, "damaged"}, {good[:len(good)/2], 0, "truncated"}, {good, 24, "power of two"}, {fixed, 32, "from 16 to 16"},
	} {
		if _, err := newMachine(test.container, test.waveSize); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %q", err, test.want)
		}
	}
}

func FuzzRun(f *testing.F) {
	for _, container := range samples.Containers(f) {
		clear(container[4:20]) // without a digest, changes reach the decoder
		f.Add(container)
	}
	f.Fuzz(func(_ *testing.T, container []byte) {
		if m, err := newMachine(container, 0); err == nil {
			m.Reset(newHost(16), interp.Options{MaxSteps: 1 << 16})
			_ = m.RunGroup([3]uint32{}) // it may fail, but not panic
		}
	})
}

// BenchmarkRun runs a loop of mixed arithmetic, branches and memory accesses.
func BenchmarkRun(b *testing.B) {
	m := mustMachine(b, compile(b, "64,1,1", `float3 p = float3(i, 1, 2); uint h = i;
		for (uint k = 0; k < 256; k++) {
			h = (h ^ h >> 7) * 747796405 + k;
			p = p * 0.5 + float3(p.y, p.z, h & 255) * dot(p, 1e-3);
			[branch] if (h & 8) G[i] += h; else p.x = max(p.x, sqrt(abs(p.y)));
		}
		Out[i] = G[i] + p.x;`, ""), 0)
	m.Reset(newHost(64), interp.Options{})
	for b.Loop() {
		if err := m.RunGroup([3]uint32{}); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(m.Steps)/1e6/b.Elapsed().Seconds(), "Mlane-instr/s")
}
