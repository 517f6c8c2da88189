// Package pipeline reads the YAML files of LLVM's offload-test-suite: the buffers of a
// compute dispatch, how they are bound, and what they must hold afterwards.
//
// It knows no device. A runner loads a [Pipeline], changes the buffers' data in place
// by running a shader, and calls [Pipeline.Check] and [Pipeline.Print]. After [Parse],
// every name is resolved and every size agrees with the data.
package pipeline

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"go.yaml.in/yaml/v3"
)

// Limits on a pipeline file.
const (
	MaxBytes      = 1 << 28 // of all buffers together
	MaxArraySize  = 1 << 12 // buffers under one name
	MaxGroupCount = 65535   // in each dimension, as in Direct3D
)

// Pipeline is one file.
type Pipeline struct {
	Shaders            []Shader        `yaml:"Shaders"`
	Buffers            []*Buffer       `yaml:"Buffers"`
	Samplers           []*Sampler      `yaml:"Samplers"`
	Results            []*Result       `yaml:"Results"`
	DescriptorSets     []DescriptorSet `yaml:"DescriptorSets"`
	PushConstants      []PushConstants `yaml:"PushConstants"`
	DispatchParameters struct {
		GroupCount [3]uint32 `yaml:"DispatchGroupCount"`
	} `yaml:"DispatchParameters"`
	RuntimeSettings struct {
		DirectX struct {
			RootParameters []RootParameter `yaml:"RootParameters"`
		} `yaml:"DirectX"`
	} `yaml:"RuntimeSettings"`
}

// Shader names an entry point.
type Shader struct {
	Stage                   string                   `yaml:"Stage"`
	Entry                   string                   `yaml:"Entry"`
	SpecializationConstants []SpecializationConstant `yaml:"SpecializationConstants"`
}

// SpecializationConstant overrides a Vulkan specialization constant.
type SpecializationConstant struct {
	ID    uint32 `yaml:"ConstantID"`
	Type  Format `yaml:"Type"`
	Value string `yaml:"Value"`

	Data []byte `yaml:"-"`
}

// PushConstants is a block of Vulkan push constants.
type PushConstants struct {
	Stage  string `yaml:"Stage"`
	Values []struct {
		Format Format    `yaml:"Format"`
		Offset uint16    `yaml:"Offset"`
		Text   yaml.Node `yaml:"Data"`
	} `yaml:"Values"`

	Data []byte `yaml:"-"`
}

// DescriptorSet is a Vulkan descriptor set or a Direct3D descriptor table.
type DescriptorSet struct {
	Resources []*Resource `yaml:"Resources"`
}

// RootParameter supplies one parameter of the shader's root signature.
type RootParameter struct {
	Kind     string    `yaml:"Kind"` // Constant, DescriptorTable or RootDescriptor
	Name     string    `yaml:"Name"`
	Resource *Resource `yaml:"Resource"` // after Parse, also set for constants; nil for a table
}

// Sampler is a sampler's state.
type Sampler struct {
	Name         string   `yaml:"Name"`
	Kind         string   `yaml:"Kind"`
	MinFilter    Filter   `yaml:"MinFilter"`
	MagFilter    Filter   `yaml:"MagFilter"`
	Address      Address  `yaml:"Address"`
	MinLOD       float32  `yaml:"MinLOD"`
	MaxLOD       *float32 `yaml:"MaxLOD"` // never nil after Parse
	MipLODBias   float32  `yaml:"MipLODBias"`
	ComparisonOp Compare  `yaml:"ComparisonOp"`
}

// Resource binds a buffer or a sampler.
type Resource struct {
	Name           string  `yaml:"Name"`
	Kind           Kind    `yaml:"Kind"`
	HasCounter     bool    `yaml:"HasCounter"`
	IsReserved     bool    `yaml:"IsReserved"`
	TilesMapped    *uint32 `yaml:"TilesMapped"`
	HeapIndex      *uint32 `yaml:"HeapIndex"`
	DirectXBinding *struct {
		Register uint32 `yaml:"Register"`
		Space    uint32 `yaml:"Space"`
	} `yaml:"DirectXBinding"`
	VulkanBinding *struct {
		Binding        uint32  `yaml:"Binding"`
		CounterBinding *uint32 `yaml:"CounterBinding"`
	} `yaml:"VulkanBinding"`

	Buffer  *Buffer  `yaml:"-"` // nil for a sampler
	Sampler *Sampler `yaml:"-"` // set for samplers and sampled textures
}

// Count returns the number of descriptors that the resource takes.
func (r *Resource) Count() int {
	if r.Buffer == nil {
		return 1
	}
	return len(r.Buffer.Data)
}

// Parse reads a pipeline file.
func Parse(text []byte) (*Pipeline, error) {
	p := new(Pipeline)
	p.DispatchParameters.GroupCount = [3]uint32{1, 1, 1}
	decoder := yaml.NewDecoder(bytes.NewReader(dropEmptyItems(text)))
	decoder.KnownFields(true)
	if err := decoder.Decode(p); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if len(p.Shaders) != 1 || p.Shaders[0].Stage != "Compute" {
		return nil, errors.New("'Shaders' must list one shader, whose 'Stage' is Compute")
	}
	if slices.Max(p.DispatchParameters.GroupCount[:]) > MaxGroupCount {
		return nil, fmt.Errorf("'DispatchGroupCount' is limited to %d in each dimension", MaxGroupCount)
	}
	if slices.Contains(p.Buffers, nil) || slices.Contains(p.Samplers, nil) || slices.Contains(p.Results, nil) {
		return nil, errors.New("'Buffers', 'Samplers' and 'Results' cannot have empty items")
	}
	l := linker{buffers: map[string]*Buffer{}, samplers: map[string]*Sampler{}}
	for _, step := range []func(*Pipeline) error{l.declare, l.bindSets, l.bindRoot, l.bindResults, encodeConstants} {
		if err := step(p); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// dropEmptyItems blanks each comma that follows another, which LLVM's reader passes over.
func dropEmptyItems(text []byte) []byte {
	text = bytes.Clone(text)
	afterComma := false
	for i, c := range text {
		if c == ',' && afterComma {
			text[i] = ' '
		} else if c > ' ' {
			afterComma = c == ','
		}
	}
	return text
}

// linker resolves names.
type linker struct {
	buffers  map[string]*Buffer
	samplers map[string]*Sampler
}

func (l linker) declare(p *Pipeline) error {
	room := MaxBytes
	for _, b := range p.Buffers {
		if err := b.load(&room); err != nil {
			return fmt.Errorf("buffer %q: %w", b.Name, err)
		}
		if l.buffers[b.Name] == nil {
			l.buffers[b.Name] = b
		}
	}
	for _, s := range p.Samplers {
		if (s.Kind == "SamplerComparison") != (s.ComparisonOp != Never) {
			return fmt.Errorf("sampler %q: 'Kind: SamplerComparison' and 'ComparisonOp' go together", s.Name)
		}
		if s.MaxLOD == nil {
			s.MaxLOD = new(float32(math.MaxFloat32))
		}
		l.samplers[s.Name] = s
	}
	return nil
}

func (l linker) bindSets(p *Pipeline) error {
	for _, set := range p.DescriptorSets {
		for _, r := range set.Resources {
			if err := l.bind(r); err != nil {
				return err
			}
			if (r.DirectXBinding == nil) == (r.HeapIndex == nil) {
				return fmt.Errorf("resource %q needs exactly one of 'DirectXBinding' and 'HeapIndex'", r.Name)
			}
		}
	}
	return nil
}

func (l linker) bindRoot(p *Pipeline) error {
	parameters, tables := p.RuntimeSettings.DirectX.RootParameters, 0
	for i := range parameters {
		parameter := &parameters[i]
		switch parameter.Kind {
		case "DescriptorTable":
			parameter.Resource = nil
			tables++
			continue
		case "Constant":
			parameter.Resource = &Resource{Name: parameter.Name, Kind: Kind{Shape: ConstantBuffer}}
		case "RootDescriptor":
		default:
			return fmt.Errorf("unknown kind of root parameter %q", parameter.Kind)
		}
		if err := l.bind(parameter.Resource); err != nil {
			return err
		}
		if r := parameter.Resource; !r.Kind.Shape.IsRaw() || r.Count() != 1 {
			return fmt.Errorf("root descriptor %q must be one constant, structured or byte address buffer", r.Name)
		}
	}
	if len(parameters) > 0 && tables != len(p.DescriptorSets) {
		return fmt.Errorf("%d descriptor sets, but %d root parameters are tables", len(p.DescriptorSets), tables)
	}
	return nil
}

func (l linker) bind(r *Resource) error {
	if r == nil || r.Kind.Shape == 0 {
		return errors.New("a resource needs a 'Name' and a 'Kind'")
	}
	if r.Kind.Shape == SamplerState || r.Kind.Sampled {
		if r.Sampler = l.samplers[r.Name]; r.Sampler == nil {
			return fmt.Errorf("no sampler is named %q", r.Name)
		}
		if !r.Kind.Sampled {
			return nil
		}
	}
	if r.Buffer = l.buffers[r.Name]; r.Buffer == nil {
		return fmt.Errorf("no buffer is named %q", r.Name)
	}
	if r.HasCounter {
		r.Buffer.Counters = make([]uint32, r.Count())
	}
	if r.Kind.Shape >= Texture1D {
		if err := r.Buffer.checkTexture(r.Kind.Shape); err != nil {
			return fmt.Errorf("texture %q: %w", r.Name, err)
		}
	}
	return nil
}

func (l linker) bindResults(p *Pipeline) error {
	for _, r := range p.Results {
		r.actual, r.expected = l.buffers[r.Actual], l.buffers[r.Expected]
		switch {
		case r.actual == nil:
			return fmt.Errorf("result %q: no buffer is named %q", r.Name, r.Actual)
		case r.expected == nil:
			return fmt.Errorf("result %q: no buffer is named %q", r.Name, r.Expected)
		case r.Rule == 0:
			return fmt.Errorf("result %q needs a 'Rule'", r.Name)
		case r.Rule != Exact && (r.actual.Format != r.expected.Format || !r.actual.Format.Kind().IsFloat()):
			return fmt.Errorf("result %q: the rule needs two buffers of one floating-point format", r.Name)
		}
	}
	return nil
}

func encodeConstants(p *Pipeline) error {
	constants := p.Shaders[0].SpecializationConstants
	for i, c := range constants {
		bits, err := c.Type.parse(c.Value)
		if err != nil {
			return fmt.Errorf("specialization constant %d: %w", c.ID, err)
		}
		constants[i].Data = c.Type.append(nil, bits)
	}
	for i := range p.PushConstants {
		block := &p.PushConstants[i]
		for _, v := range block.Values {
			data, err := v.Format.encode(&v.Text)
			if err != nil {
				return fmt.Errorf("push constants: %w", err)
			}
			if missing := int(v.Offset) + len(data) - len(block.Data); missing > 0 {
				block.Data = append(block.Data, make([]byte, missing)...)
			}
			copy(block.Data[v.Offset:], data)
		}
	}
	return nil
}
