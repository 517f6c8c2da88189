package disasm

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/dxil/resource"
)

func (t *tables) bindings(resources []*abi.Resource) {
	t.heading("Resource Bindings:")
	t.line(" Name                                 Type  Format         Dim      ID      HLSL Bind  Count")
	t.line(" ------------------------------ ---------- ------- ----------- ------- -------------- ------")
	for r := range resource.InHostOrder(resources) {
		b := r.Binding
		prefix := nameOf(r.Class, "", "t", "u", "cb", "s")
		if !b.HasRegister {
			b.Register = abi.Unbounded
		}
		if !b.HasSpace {
			b.Space = abi.Unbounded
		}
		format, shape := formatAndShape(r.ResourceType)
		t.line(" %-31s%10s%8s%12s%8s%15s%6s", r.Name, nameOf(r.Class, "", "texture", "UAV", "cbuffer", "sampler"), format, shape,
			fmt.Sprint(strings.ToUpper(prefix), r.ID), fmt.Sprint(prefix, b.Register, when(b.Space != 0, fmt.Sprint(",space", b.Space))),
			cmp.Or(when(b.Count == abi.Unbounded, "unbounded"), fmt.Sprint(b.Count)))
	}
	t.line("")
}

func formatAndShape(r abi.ResourceType) (format, shape string) {
	access := "r/o"
	if r.Class == abi.UAV {
		access = "r/w" + when(r.HasCounter, "+cnt")
	}
	switch {
	case r.Class == abi.CBV || r.Class == abi.Sampler:
		return "NA", "NA"
	case r.Kind == abi.RawBuffer:
		return "byte", access
	case r.Kind == abi.StructuredBuffer:
		return "struct", access
	case r.Kind == abi.AccelerationStructure:
		r.Component = abi.I32
	case !r.Kind.IsTyped():
		r.Component = abi.U32
	}
	shape = nameOf(r.Kind, "invalid", "", "1d", "2d", "2dMS", "3d", "cube", "1darray", "2darray", "2darrayMS", "cubearray",
		"buf", "", "", "", "", "tbuffer", "ras", "fbtex2d", "fbtex2darray")
	return r.Component.String(), shape + when(r.SampleCount != 0, strconv.Itoa(int(r.SampleCount)))
}

// describeHandle returns the note on an annotateHandle call.
func describeHandle(r abi.ResourceType) string {
	name := r.Kind.String()
	switch {
	case r.Kind == abi.SamplerState:
		return "Sampler" + when(r.Comparison, "Comparison") + "State"
	case r.Kind.IsFeedback():
		return name + "<" + nameOf(r.Feedback, "invalid", "MinMip", "MipRegionUsed") + ">"
	case r.Kind.IsTyped():
		component := strings.NewReplacer("SNORM_", "SNorm", "UNORM_", "UNorm").Replace(strings.ToUpper(r.Component.String()))
		name += "<" + when(r.ComponentCount > 1, strconv.Itoa(int(r.ComponentCount))+"x") + component + ">"
	case r.Kind == abi.RawBuffer:
		name = "ByteAddressBuffer"
	case r.Kind == abi.StructuredBuffer:
		name += "<stride=" + strconv.Itoa(int(r.Stride)) + when(r.HasCounter, ", counter") + ">"
	}
	if r.Class != abi.UAV {
		return name
	}
	return when(r.GloballyCoherent, "globallycoherent ") + when(r.ReorderCoherent, "reordercoherent ") + cmp.Or(when(r.ROV, "ROV"), "RW") + name
}

const (
	// offsetColumn is where the offsets in a buffer's definition start.
	offsetColumn = 53
	// maxDefinitionBytes stops the listing of structs that nest without end.
	maxDefinitionBytes = 16 << 20
)

// layoutPrinter prints the members of buffers.
type layoutPrinter struct {
	*tables
	native16 bool
}

func (t *tables) bufferDefinitions(shader *abi.Shader) {
	t.heading("Buffer Definitions:")
	p := layoutPrinter{t, shader.Target.Native16}
	for r := range resource.OfClasses(shader.Resources, abi.CBV, abi.SRV, abi.UAV) {
		switch r.Kind {
		case abi.CBuffer, abi.TBuffer:
			element := r.Element
			if element != nil && !r.IsBlock() {
				element = &abi.Type{Kind: abi.Struct, Name: r.Name, Fields: []abi.Field{{Name: r.Name, Type: element}}}
			}
			p.buffer(strings.ToLower(r.Kind.String())+" "+r.Name, r.Name, element, r.Size)
		case abi.StructuredBuffer:
			p.buffer("Resource bind info for "+r.Name, "$Element", r.Element, r.Stride)
		}
	}
}

func (p layoutPrinter) buffer(title, name string, element *abi.Type, size uint32) {
	p.line(" %s", title)
	p.line(" {")
	p.line("")
	if element == nil {
		p.line("   [%d x i8] (type annotation not present)", size)
	} else {
		p.member("   ", name, element, 0, size)
	}
	if element == nil || element.Kind != abi.Struct {
		p.line("")
	}
	p.line(" }")
	p.line("")
}

// member prints a declaration with its offset and, unless it is zero, its size.
func (p layoutPrinter) member(indent, name string, t *abi.Type, offset, size uint32) {
	elem, count := t.Innermost()
	name += when(t.Kind == abi.Array, "["+strconv.Itoa(int(count))+"]")
	declaration := p.typeName(elem) + " " + name
	if elem.Kind == abi.Struct {
		p.line("%sstruct %s", indent, elem.Name)
		p.line("%s{", indent)
		p.line("")
		for _, field := range elem.Fields {
			if p.Len() < maxDefinitionBytes {
				width := when(field.BitWidth != 0, fmt.Sprint(" : ", field.BitWidth))
				p.member(indent+"    ", cmp.Or(field.Name, field.Type.Name)+width, field.Type, offset+field.Offset, 0)
			}
		}
		p.line("%s", indent)
		declaration = "} " + name
	}
	p.line("%-*s; Offset:%5d%s", offsetColumn, indent+declaration+";", offset, when(size != 0, fmt.Sprintf(" Size: %5d", size)))
	if elem.Kind == abi.Struct {
		p.line("")
	}
}

func (p layoutPrinter) typeName(t *abi.Type) string {
	name := nameOf(t.Component, t.Name, "", "bool", "int16_t", "uint16_t", "int", "uint", "int64_t", "uint64_t", "half", "float", "double",
		"snorm_half", "unorm_half", "snorm_float", "unorm_float", "snorm_double", "unorm_double", "int8_t_packed", "uint8_t_packed")
	if !p.native16 {
		name = nameOf(t.Component, name, "", "", "min16i", "min16ui", "", "", "", "", "min16float")
	}
	switch t.Kind {
	case abi.Vector:
		return fmt.Sprint(name, t.Cols)
	case abi.Matrix:
		return fmt.Sprintf("%s_major %s%dx%d", cmp.Or(when(t.RowMajor, "row"), "column"), name, t.Rows, t.Cols)
	}
	return name
}

func (t *tables) subobjects(list []*abi.Subobject) {
	if len(list) == 0 {
		return
	}
	t.heading("Subobjects:")
	for _, s := range list {
		kind, contents := describeSubobject(s)
		t.line("  %s %s = { %s };", kind, s.Name, contents)
	}
	t.line("")
}

func describeSubobject(s *abi.Subobject) (kind, contents string) {
	switch s.Kind {
	case abi.StateObjectConfig:
		return "StateObjectConfig", flagNames(s.Flags, "STATE_OBJECT_FLAG_", "ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITIONS",
			"ALLOW_EXTERNAL_DEPENDENCIES_ON_LOCAL_DEFINITIONS", "ALLOW_STATE_OBJECT_ADDITIONS")
	case abi.GlobalRootSignature, abi.LocalRootSignature:
		return nameOf(s.Kind, "Local", "", "Global") + "RootSignature",
			fmt.Sprintf("<%d bytes>%s", len(s.RootSignature), when(s.RootSignatureText != "", `, "`+s.RootSignatureText+`"`))
	case abi.SubobjectToExportsAssociation:
		return "SubobjectToExportsAssociation", fmt.Sprintf(`"%s", { %s } `, s.Subobject, when(len(s.Exports) > 0, `"`+strings.Join(s.Exports, `", "`)+`"`))
	case abi.RaytracingShaderConfig:
		return "RaytracingShaderConfig", fmt.Sprintf("MaxPayloadSizeInBytes = %d, MaxAttributeSizeInBytes = %d", s.MaxPayloadSize, s.MaxAttributeSize)
	case abi.RaytracingPipelineConfig:
		return "RaytracingPipelineConfig", fmt.Sprint("MaxTraceRecursionDepth = ", s.MaxRecursionDepth)
	case abi.RaytracingPipelineConfig1:
		return "RaytracingPipelineConfig1", fmt.Sprintf("MaxTraceRecursionDepth = %d, Flags = %s", s.MaxRecursionDepth,
			flagNames(s.Flags>>8, "RAYTRACING_PIPELINE_FLAG_", "SKIP_TRIANGLES", "SKIP_PROCEDURAL_PRIMITIVES", "ALLOW_OPACITY_MICROMAPS"))
	case abi.HitGroup:
		return "HitGroup", fmt.Sprintf(`HitGroupType = %s, Anyhit = "%s", Closesthit = "%s", Intersection = "%s"`,
			cmp.Or(when(s.Procedural, "ProceduralPrimitive"), "Triangle"), s.AnyHit, s.ClosestHit, s.Intersection)
	}
	return "<invalid kind>", ""
}

// flagNames spells a set of flags, given the names of its bits from the lowest.
func flagNames(flags uint32, prefix string, names ...string) string {
	var list []string
	for bit := range uint32(32) {
		if flags>>bit&1 != 0 {
			list = append(list, prefix+nameOf(bit, "INVALID", names...))
		}
	}
	return cmp.Or(strings.Join(list, " | "), "0")
}
