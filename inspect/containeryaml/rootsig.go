package containeryaml

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/rootsig"
)

// rootSignature is the RTS0 part. Its offsets are shown as they were found, but
// encoding lays the part out afresh.
type rootSignature struct {
	version                  rootsig.Version
	flags                    uint32
	parameters               []rootParameter
	samplers                 []rootsig.Element
	parametersAt, samplersAt uint32
}

type rootParameter struct {
	rootsig.Element
	rangesAt uint32
}

func decodeRootSignature(data []byte) (form, error) {
	decoded, err := rootsig.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("RTS0 part: %w", err)
	}
	s := &rootSignature{version: decoded.Version, flags: decoded.Flags(), parametersAt: le.Uint32(data[8:]), samplersAt: le.Uint32(data[16:])}
	for _, e := range decoded.Elements {
		switch e.Kind {
		case rootsig.RootFlags:
		case rootsig.StaticSampler:
			s.samplers = append(s.samplers, e)
		case rootsig.Table:
			// Decode has checked the offsets of the parameter and of its body.
			body := le.Uint32(data[int(s.parametersAt)+12*len(s.parameters)+8:])
			s.parameters = append(s.parameters, rootParameter{e, le.Uint32(data[body+4:])})
		default:
			s.parameters = append(s.parameters, rootParameter{Element: e})
		}
	}
	return s, nil
}

func (s *rootSignature) encode() ([]byte, error) {
	if s.version < rootsig.V10 || s.version > rootsig.V12 {
		return nil, fmt.Errorf("unknown root signature version %d", uint32(s.version))
	}
	elements := []rootsig.Element{{Kind: rootsig.RootFlags, HasFlags: true, Flags: s.flags}}
	for _, p := range s.parameters {
		elements = append(elements, p.Element)
	}
	return (&rootsig.Signature{Version: s.version, Elements: append(elements, s.samplers...)}).Encode(), nil
}

// count maps a key to the length of a list, which must agree once the list is read.
func count[T any](m *mapper, key string, items *[]T) (check func()) {
	n := uint32(len(*items))
	present := optionalNumber(m, key, &n)
	return func() {
		if present && int(n) != len(*items) {
			m.failf(m.find(key), "%s is %d, but %d are listed", key, n, len(*items))
		}
	}
}

func (s *rootSignature) describe(m *mapper) {
	number(m, "Version", &s.version)
	defer count(m, "NumRootParameters", &s.parameters)()
	optionalNumber(m, "RootParametersOffset", &s.parametersAt)
	defer count(m, "NumStaticSamplers", &s.samplers)()
	optionalNumber(m, "StaticSamplersOffset", &s.samplersAt)
	list(m, "Parameters", &s.parameters, describeParameter)
	if m.optional("Samplers", len(s.samplers) > 0) {
		list(m, "Samplers", &s.samplers, describeSampler)
	}
	for bit, name := range [...]string{"AllowInputAssemblerInputLayout", "DenyVertexShaderRootAccess", "DenyHullShaderRootAccess",
		"DenyDomainShaderRootAccess", "DenyGeometryShaderRootAccess", "DenyPixelShaderRootAccess", "AllowStreamOutput", "LocalRootSignature",
		"DenyAmplificationShaderRootAccess", "DenyMeshShaderRootAccess", "CBVSRVUAVHeapDirectlyIndexed", "SamplerHeapDirectlyIndexed"} {
		flag(m, name, &s.flags, 1<<bit, false)
	}
}

// parameterKind is a kind of root parameter.
type parameterKind struct {
	name  string
	kind  rootsig.Kind
	class abi.Class
}

var parameterKinds = [...]parameterKind{
	{"DescriptorTable", rootsig.Table, 0},
	{"Constants32Bit", rootsig.RootConstants, abi.CBV},
	{"CBV", rootsig.Descriptor, abi.CBV},
	{"SRV", rootsig.Descriptor, abi.SRV},
	{"UAV", rootsig.Descriptor, abi.UAV},
}

func describeParameter(m *mapper, p *rootParameter) {
	i := slices.IndexFunc(parameterKinds[:], func(k parameterKind) bool { return k.kind == p.Kind && k.class == p.Class })
	m.scalar("ParameterType", parameterKinds[max(i, 0)].name, func(text string) bool {
		i = slices.IndexFunc(parameterKinds[:], func(k parameterKind) bool { return k.name == text })
		p.Kind, p.Class = parameterKinds[max(i, 0)].kind, parameterKinds[max(i, 0)].class
		return i >= 0
	})
	describeVisibility(m, &p.Element)
	switch p.Kind {
	case rootsig.RootConstants:
		m.mapping("Constants", func(m *mapper) {
			number(m, "Num32BitValues", &p.Count)
			number(m, "RegisterSpace", &p.Space)
			number(m, "ShaderRegister", &p.Register)
		})
	case rootsig.Descriptor:
		m.mapping("Descriptor", func(m *mapper) {
			number(m, "RegisterSpace", &p.Space)
			number(m, "ShaderRegister", &p.Register)
			describeDataFlags(m, &p.Element)
		})
	case rootsig.Table:
		m.mapping("Table", func(m *mapper) {
			defer count(m, "NumRanges", &p.Clauses)()
			optionalNumber(m, "RangesOffset", &p.rangesAt)
			list(m, "Ranges", &p.Clauses, describeRange)
		})
	}
}

func describeVisibility(m *mapper, e *rootsig.Element) {
	enum(m, "ShaderVisibility", &e.Visibility, names(rootsig.VisibleAll, "All", "Vertex", "Hull", "Domain", "Geometry", "Pixel", "Amplification", "Mesh"))
}

func describeDataFlags(m *mapper, e *rootsig.Element) {
	e.HasFlags = true
	flag(m, "DATA_VOLATILE", &e.Flags, rootsig.DataVolatile, false)
	flag(m, "DATA_STATIC_WHILE_SET_AT_EXECUTE", &e.Flags, rootsig.DataStaticWhileSet, false)
	flag(m, "DATA_STATIC", &e.Flags, rootsig.DataStatic, false)
}

func describeRange(m *mapper, e *rootsig.Element) {
	e.Kind = rootsig.Clause
	enum(m, "RangeType", &e.Class, names(abi.SRV, "SRV", "UAV", "CBuffer", "Sampler"))
	// LLVM writes an unbounded count as -1.
	if m.reading && m.find("NumDescriptors") != nil && m.find("NumDescriptors").Value == "-1" || e.Count == rootsig.Unbounded {
		e.Count = rootsig.Unbounded
		m.scalar("NumDescriptors", "-1", func(string) bool { return true })
	} else {
		number(m, "NumDescriptors", &e.Count)
	}
	number(m, "BaseShaderRegister", &e.Register)
	number(m, "RegisterSpace", &e.Space)
	number(m, "OffsetInDescriptorsFromTableStart", &e.Offset)
	flag(m, "DESCRIPTORS_VOLATILE", &e.Flags, rootsig.DescriptorsVolatile, false)
	describeDataFlags(m, e)
	flag(m, "DESCRIPTORS_STATIC_KEEPING_BUFFER_BOUNDS_CHECKS", &e.Flags, rootsig.KeepBoundsChecks, false)
}

func describeSampler(m *mapper, e *rootsig.Element) {
	if m.reading {
		*e = rootsig.NewElement(rootsig.StaticSampler, abi.Sampler)
	}
	s := &e.Sampler
	named := func(key string, value *uint32, name func(uint32) string) {
		if m.optional(key, true) {
			enum(m, key, value, name)
		}
	}
	float := func(key string, value *float32) {
		if m.optional(key, true) {
			m.float(key, value)
		}
	}
	address := names[uint32](1, "Wrap", "Mirror", "Clamp", "Border", "MirrorOnce")
	named("Filter", &s.Filter, filterName)
	named("AddressU", &s.AddressU, address)
	named("AddressV", &s.AddressV, address)
	named("AddressW", &s.AddressW, address)
	float("MipLODBias", &s.MipLODBias)
	optionalNumber(m, "MaxAnisotropy", &s.MaxAnisotropy)
	named("ComparisonFunc", &s.Comparison, names[uint32](1, "Never", "Less", "Equal", "LessEqual", "Greater", "NotEqual", "GreaterEqual", "Always"))
	named("BorderColor", &s.BorderColor, names[uint32](0, "TransparentBlack", "OpaqueBlack", "OpaqueWhite", "OpaqueBlackUint", "OpaqueWhiteUint"))
	float("MinLOD", &s.MinLOD)
	float("MaxLOD", &s.MaxLOD)
	number(m, "ShaderRegister", &e.Register)
	number(m, "RegisterSpace", &e.Space)
	describeVisibility(m, e)
	e.HasFlags = true
	flag(m, "SAMPLER_FLAG_UINT_BORDER_COLOR", &e.Flags, rootsig.UintBorderColor, false)
	flag(m, "SAMPLER_FLAG_NON_NORMALIZED_COORDINATES", &e.Flags, rootsig.NonNormalizedCoordinates, false)
}

// filterName spells a D3D12_FILTER: its reduction, then how it minifies,
// magnifies and blends mips, with equal neighbours named once.
func filterName(filter uint32) string {
	const anisotropic, linearBits = 0x55, 0x15
	reduction, mode := filter>>7, filter&0x7F
	if reduction > 3 || mode != anisotropic && mode&^linearBits != 0 {
		return ""
	}
	var name strings.Builder
	name.WriteString([...]string{"", "Comparison", "Minimum", "Maximum"}[reduction])
	if mode == anisotropic {
		return name.String() + "Anisotropic"
	}
	linear := [...]uint32{mode >> 4 & 1, mode >> 2 & 1, mode & 1}
	for i, stage := range [...]string{"Min", "Mag", "Mip"} {
		if name.WriteString(stage); i == 2 || linear[i] != linear[i+1] {
			name.WriteString([...]string{"Point", "Linear"}[linear[i]])
		}
	}
	return name.String()
}
