package psv_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/dxil/container"
	"github.com/hlslc/hlslc/dxil/psv"
	"github.com/hlslc/hlslc/internal/samples"
	"github.com/hlslc/hlslc/target"
)

func part(t testing.TB, binary []byte) []byte {
	c, err := container.Read(binary)
	if err != nil {
		t.Fatal(err)
	}
	data, _ := c.Part(container.PipelineState)
	return data
}

func decode(t *testing.T, data []byte, stage target.Stage) *psv.State {
	t.Helper()
	s, err := psv.Decode(data, stage)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestValidatorPicksTheVersion(t *testing.T) {
	want := psv.State{Stage: target.Compute, Info: psv.Info{MinLanes: 32, MaxLanes: 32, NumThreads: [3]uint32{8, 4, 1}},
		Resources: []psv.Resource{{Type: psv.CBV, Kind: abi.CBuffer}, {Type: psv.UAVStructuredWithCounter, Kind: abi.StructuredBuffer}}}
	for _, test := range []struct {
		validator, entry string
		version          int
	}{{"1.6", "", 2}, {"1.7", "", 2}, {"1.8", "cs", 3}, {"1.9", "cs", 3}} {
		want.Version, want.EntryName = test.version, test.entry
		got := decode(t, part(t, samples.Stage(t, "cs_6_6", "-validator-version "+test.validator).Binary), 0)
		if diff := cmp.Diff(&want, got); diff != "" {
			t.Errorf("validator %s:\n%s", test.validator, diff)
		}
	}
}

func TestEveryVersionOfEveryStageRoundTrips(t *testing.T) {
	for _, profile := range samples.Profiles[:len(samples.Profiles)-1] {
		newest := part(t, samples.Stage(t, profile, "").Binary)
		for version := range psv.MaxVersion + 1 {
			s := decode(t, newest, 0)
			s.Version = version
			data := s.Encode()
			again := decode(t, data, s.Stage)
			if again.Version != version || !bytes.Equal(again.Encode(), data) || version == psv.MaxVersion && !bytes.Equal(data, newest) {
				t.Errorf("%s, version %d: the part changes", profile, version)
			}
		}
	}
}

func TestEveryTruncationIsRefused(t *testing.T) {
	data := part(t, samples.Stage(t, "hs_6_1", "").Binary)
	for size := range data {
		if _, err := psv.Decode(data[:size], target.Hull); err == nil || !strings.HasPrefix(err.Error(), "PSV0 part, offset ") {
			t.Fatalf("%d of %d bytes: %v", size, len(data), err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, binary := range samples.Containers(f) {
		f.Add(part(f, binary))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if s, err := psv.Decode(data, target.Pixel); err == nil {
			if diff := cmp.Diff(s, decode(t, s.Encode(), target.Pixel), cmp.Comparer(slices.Equal[[]uint32])); diff != "" {
				t.Fatal(diff)
			}
		}
	})
}
