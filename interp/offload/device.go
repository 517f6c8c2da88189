package offload

import (
	"errors"
	"fmt"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/interp"
	"github.com/hlslc/hlslc/interp/pipeline"
	"github.com/hlslc/hlslc/interp/resource"
	"github.com/hlslc/hlslc/rootsig"
)

// slot is a descriptor with what the pipeline file says of it.
type slot struct {
	*resource.Descriptor
	name  string
	class abi.Class
}

// device is the host of a dispatch.
type device map[interp.Binding]slot

// Descriptor implements [interp.Host].
func (d device) Descriptor(b interp.Binding, t abi.ResourceType) (*resource.Descriptor, error) {
	key := b
	if b.Heap && b.Class != abi.Sampler {
		key.Class = abi.SRV // the other three classes share a heap
	}
	s, ok := d[key]
	switch {
	case !ok:
		return nil, fmt.Errorf("nothing is bound to %v", b)
	case s.class != t.Class || s.Kind != t.Kind && (s.Kind.IsTyped() || t.Kind.IsTyped()):
		return nil, fmt.Errorf("the shader declares %v as %v %v, but %q is %v %v", b, t.Class, t.Kind, s.name, s.class, s.Kind)
	}
	return s.Descriptor, nil
}

// Serve implements [interp.Host].
func (device) Serve(c *interp.Call) error {
	if c.Event == interp.External {
		return fmt.Errorf("function %q is not defined", c.Function)
	}
	return fmt.Errorf("a pipeline file cannot supply operation %v", c.Op)
}

// bind places the pipeline's resources: through the shader's root signature if it has one,
// and otherwise at the registers that the file gives.
func bind(p *pipeline.Pipeline, rootSignature []byte) (device, error) {
	d := device{}
	var tables [][]slot
	for _, set := range p.DescriptorSets {
		var table []slot
		for _, r := range set.Resources {
			for i := range r.Count() {
				s := describe(r, i)
				switch {
				case r.HeapIndex != nil && s.class == abi.Sampler:
					d[interp.Binding{Class: abi.Sampler, Heap: true, Register: *r.HeapIndex}] = s
				case r.HeapIndex != nil:
					d[interp.Binding{Heap: true, Register: *r.HeapIndex + uint32(i)}] = s
				case rootSignature == nil:
					d[interp.Binding{Class: s.class, Space: r.DirectXBinding.Space, Register: r.DirectXBinding.Register + uint32(i)}] = s
				default:
					table = append(table, s)
				}
			}
		}
		tables = append(tables, table)
	}
	parameters := p.RuntimeSettings.DirectX.RootParameters
	if rootSignature == nil {
		if len(parameters) > len(tables) {
			return nil, errors.New("'RootParameters' needs a shader with a root signature")
		}
		return d, nil
	}
	signature, err := rootsig.Decode(rootSignature)
	if err != nil {
		return nil, err
	}
	return d, d.bindRoot(signature, parameters, tables)
}

// bindRoot matches the file's root parameters, or else its tables, with the signature's.
func (d device) bindRoot(signature *rootsig.Signature, parameters []pipeline.RootParameter, tables [][]slot) error {
	if len(parameters) == 0 {
		parameters = make([]pipeline.RootParameter, len(tables))
	}
	next := 0
	for _, e := range signature.Elements {
		at := interp.Binding{Class: e.Class, Space: e.Space, Register: e.Register}
		if e.Kind == rootsig.StaticSampler {
			d[at] = slot{&resource.Descriptor{Kind: abi.SamplerState, Sampler: staticSampler(e.Sampler)}, "StaticSampler", abi.Sampler}
		}
		if e.Kind == rootsig.StaticSampler || e.Kind == rootsig.RootFlags || next == len(parameters) {
			continue
		}
		switch r := parameters[next].Resource; {
		case (r == nil) != (e.Kind == rootsig.Table):
			return fmt.Errorf("root parameter %d is %s in the shader, but not in 'RootParameters'", next, e.Name())
		case r == nil:
			d.bindTable(e.Clauses, tables[0])
			tables = tables[1:]
		default:
			d[at] = describe(r, 0)
		}
		next++
	}
	return nil
}

func (d device) bindTable(clauses []rootsig.Element, table []slot) {
	var offset uint64
	for _, clause := range clauses {
		if clause.Offset != rootsig.Append {
			offset = uint64(clause.Offset)
		}
		for i := uint64(0); i < uint64(clause.Count) && offset+i < uint64(len(table)); i++ {
			d[interp.Binding{Class: clause.Class, Space: clause.Space, Register: clause.Register + uint32(i)}] = table[offset+i]
		}
		offset += uint64(clause.Count)
	}
}

var kinds = [...]abi.Kind{
	pipeline.ConstantBuffer: abi.CBuffer, pipeline.StructuredBuffer: abi.StructuredBuffer,
	pipeline.ByteAddressBuffer: abi.RawBuffer, pipeline.TypedBuffer: abi.TypedBuffer, pipeline.SamplerState: abi.SamplerState,
	pipeline.Texture1D: abi.Texture1D, pipeline.Texture1DArray: abi.Texture1DArray,
	pipeline.Texture2D: abi.Texture2D, pipeline.Texture2DArray: abi.Texture2DArray,
	pipeline.Texture2DMS: abi.Texture2DMS, pipeline.Texture2DMSArray: abi.Texture2DMSArray,
	pipeline.Texture3D: abi.Texture3D, pipeline.TextureCube: abi.TextureCube, pipeline.TextureCubeArray: abi.TextureCubeArray,
}

// describe makes the descriptor of element i of a resource.
func describe(r *pipeline.Resource, i int) slot {
	s := slot{Descriptor: &resource.Descriptor{Kind: kinds[r.Kind.Shape]}, name: r.Name}
	switch {
	case s.Kind == abi.SamplerState:
		s.class, s.Sampler = abi.Sampler, sampler(r.Sampler)
		return s
	case s.Kind == abi.CBuffer:
		s.class = abi.CBV
	case r.Kind.Writable:
		s.class = abi.UAV
	}
	b := r.Buffer
	if r.HasCounter {
		s.Counter = &b.Counters[i]
	}
	storage := resource.Storage{Data: b.Data[i]}
	if r.TilesMapped != nil {
		storage.Unmapped = max(len(storage.Data)-int(*r.TilesMapped)*resource.TileSize, 0)
	}
	if r.Kind.Shape.IsRaw() {
		s.View = &resource.Raw{Storage: storage}
		return s
	}
	format := resource.Format{Kind: b.Format.Kind(), Signed: b.Format.IsSigned(), Channels: int(b.Channels)}
	sizes, samples := [][3]int{{len(storage.Data) / b.TexelSize(), 1, 1}}, 1
	if s.Kind.IsTexture() {
		sizes, samples = make([][3]int, b.Extent.MipLevels), int(b.Extent.Samples)
		for level := range sizes {
			sizes[level] = b.Extent.Level(r.Kind.Shape, level)
		}
	}
	s.View = resource.NewTexture(storage, s.Kind, format, sizes, samples)
	return s
}

func sampler(s *pipeline.Sampler) *resource.Sampler {
	mode := [...]resource.AddressMode{pipeline.Clamp: resource.Clamp, pipeline.Repeat: resource.Wrap,
		pipeline.Mirror: resource.Mirror, pipeline.Border: resource.Border, pipeline.MirrorOnce: resource.MirrorOnce}[s.Address]
	return &resource.Sampler{
		LinearMin: s.MinFilter == pipeline.Linear, LinearMag: s.MagFilter == pipeline.Linear,
		Address: [3]resource.AddressMode{mode, mode, mode}, Comparison: resource.Comparison(s.ComparisonOp),
		Bias: float64(s.MipLODBias), MinLOD: float64(s.MinLOD), MaxLOD: float64(*s.MaxLOD),
	}
}

// staticSampler unpacks the encodings of D3D12_STATIC_SAMPLER_DESC.
func staticSampler(s rootsig.SamplerState) *resource.Sampler {
	const linearMip, linearMag, linearMin, reductionShift = 1, 4, 16, 7
	borders := [...][4]float64{{}, {3: 1}, {1, 1, 1, 1}, {3: 1}, {1, 1, 1, 1}}
	return &resource.Sampler{
		LinearMin: s.Filter&linearMin != 0, LinearMag: s.Filter&linearMag != 0, LinearMip: s.Filter&linearMip != 0,
		Reduction:  [...]resource.Reduction{2: resource.Minimum, 3: resource.Maximum}[s.Filter>>reductionShift&3],
		Address:    [3]resource.AddressMode{resource.AddressMode(s.AddressU), resource.AddressMode(s.AddressV), resource.AddressMode(s.AddressW)},
		Comparison: resource.Comparison(s.Comparison - 1),
		Border:     borders[int(s.BorderColor)%len(borders)],
		Bias:       float64(s.MipLODBias), MinLOD: float64(s.MinLOD), MaxLOD: float64(s.MaxLOD),
	}
}
