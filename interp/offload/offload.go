// Package offload runs a pipeline file on the interpreter, binding its buffers as a
// Direct3D 12 program would.
package offload

import (
	"fmt"
	"slices"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/interp"
	"github.com/hlslc/hlslc/interp/pipeline"
	"github.com/hlslc/hlslc/target"
)

// Options say how a dispatch is run. Zero gives the interpreter's defaults.
type Options struct {
	WaveSize int
	MaxSteps int64
}

// Dispatch runs a compute shader, and leaves what it wrote in the pipeline's buffers.
func Dispatch(p *pipeline.Pipeline, shader *interp.Shader, options Options) error {
	entry, err := computeEntry(shader.Interface, p.Shaders[0].Entry)
	if err != nil {
		return err
	}
	program, err := shader.Decode(entry)
	if err != nil {
		return err
	}
	machine, err := interp.NewMachine(program, options.WaveSize)
	if err != nil {
		return err
	}
	device, err := bind(p, shader.RootSignature)
	if err != nil {
		return err
	}
	machine.Reset(device, interp.Options{MaxSteps: options.MaxSteps})
	count := p.DispatchParameters.GroupCount
	for z := range count[2] {
		for y := range count[1] {
			for x := range count[0] {
				if err := machine.RunGroup([3]uint32{x, y, z}); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// computeEntry picks the entry point. As in Direct3D, only a library's is found by name.
func computeEntry(shader *abi.Shader, name string) (*abi.Entry, error) {
	i := slices.IndexFunc(shader.Entries, func(e *abi.Entry) bool {
		return e.Stage == target.Compute && (e.Name == name || shader.Target.Stage != target.Library)
	})
	if i < 0 {
		return nil, fmt.Errorf("the container has no compute shader %q", name)
	}
	return shader.Entries[i], nil
}
