//go:build linux

package main

import (
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/internal/samples"
	"github.com/hlslc/hlslc/interp"
	"github.com/hlslc/hlslc/interp/offload"
	"github.com/hlslc/hlslc/interp/pipeline"
	"github.com/hlslc/hlslc/tests/generate"
)

var (
	firstSeed = flag.Uint64("first", 0, "the seed of the first program")
	count     = flag.Uint64("programs", 4, "how many programs to run")
)

// randomPipeline binds random data to each of a shader's buffers.
func randomPipeline(t *testing.T, shader *abi.Shader, seed uint64) *pipeline.Pipeline {
	var buffers, resources strings.Builder
	for _, r := range shader.Resources {
		kind := r.TypeName
		if r.IsBlock() {
			kind = "ConstantBuffer"
		}
		fmt.Fprintf(&buffers, "- {Name: %s, Format: Hex8, FillSize: 16384}\n", r.Name)
		fmt.Fprintf(&resources, "  - {Name: %s, Kind: %s, DirectXBinding: {Register: %d}, VulkanBinding: {Binding: %d}}\n",
			r.Name, kind, r.Binding.Register, r.Binding.Register+100*uint32(r.Class))
	}
	p, err := pipeline.Parse([]byte("Shaders: [{Stage: Compute, Entry: main}]\nBuffers:\n" + buffers.String() + "DescriptorSets:\n- Resources:\n" + resources.String()))
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(seed, 0))
	for _, b := range p.Buffers {
		for i := range b.Data[0] {
			b.Data[0][i] = byte(random.Uint32())
		}
	}
	return p
}

// TestTargetsAgree runs random programs as DXIL on the interpreter, and as SPIR-V on the driver.
func TestTargetsAgree(t *testing.T) {
	if os.Getenv("VK_DRIVER_FILES") == "" {
		t.Skip("VK_DRIVER_FILES names no driver")
	}
	for seed := *firstSeed; seed < *firstSeed+*count; seed++ {
		source, flags := generate.Program(seed), "-T cs_6_6 -enable-16bit-types "+[]string{"-O3", "-Od"}[seed%2]
		dxil := samples.Compile(t, source, flags)
		shader, err := interp.Open(dxil.Binary)
		if err != nil {
			t.Fatal(err)
		}
		want, got := randomPipeline(t, dxil.Shader, seed), randomPipeline(t, dxil.Shader, seed)
		if err := offload.Dispatch(want, shader, offload.Options{}); err != nil {
			t.Fatal(err)
		}
		openDevice().dispatch(got, samples.Compile(t, source, flags+" -spirv -fspv-target-env=vulkan1.3 -fvk-use-dx-layout -fvk-u-shift 100 0 -fvk-b-shift 200 0").Binary)
		for i, b := range got.Buffers {
			if !bytes.Equal(b.Data[0], want.Buffers[i].Data[0]) {
				t.Errorf("seed %d: the targets differ in %s", seed, b.Name)
			}
		}
	}
}
