// Package inspect prints views of a shader's host interface: its resources and
// module metadata as LLVM's analyses print them, and the mismatches between the
// stages of a pipeline. Package dxil/reflection loads that interface from a
// container.
package inspect

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/dxil/resource"
	"github.com/hlslc/hlslc/target"
)

// Metadata returns the module's metadata in the format of LLVM's print<dxil-metadata>.
func Metadata(s *abi.Shader) string {
	var b strings.Builder
	validator := s.Target.Validator.String()
	if s.Target.Validator == 0 {
		validator = "0"
	}
	fmt.Fprintf(&b, "Shader Model Version : %v\nDXIL Version : %v\nTarget Shader Stage : %s\nValidator Version : %s\n",
		s.Target.Model, s.Target.DXIL(), stageName(s.Target.Stage), validator)
	for _, e := range s.Entries {
		fmt.Fprintf(&b, " %s\n  Function Shader Stage : %s\n  NumThreads: %d,%d,%d\n",
			printable(e.Name), stageName(e.Stage), e.NumThreads[0], e.NumThreads[1], e.NumThreads[2])
	}
	return b.String()
}

// stageName returns LLVM's name for a stage. It has none for nodes.
func stageName(stage target.Stage) string {
	if stage == target.Node {
		return "unknown"
	}
	return stage.String()
}

// printable returns a name as it is, or quoted if it could disturb the output.
func printable(name string) string {
	if quoted := strconv.Quote(name); len(quoted) > len(name)+2 {
		return quoted
	}
	return name
}

// Resources returns the resources in the format of LLVM's print<dxil-resources>.
// With annotations, each also has its ElementStruct and the words of its handle.
func Resources(s *abi.Shader, annotations bool) string {
	sorted := slices.Clone(s.Resources)
	slices.SortStableFunc(sorted, func(a, b *abi.Resource) int {
		return cmp.Or(cmp.Compare(a.Class, b.Class), cmp.Compare(a.Binding.Space, b.Binding.Space), cmp.Compare(a.Binding.Register, b.Binding.Register))
	})
	var b strings.Builder
	for r := range resource.OfClasses(sorted, abi.SRV, abi.UAV, abi.CBV, abi.Sampler) {
		line := func(key string, value any) { fmt.Fprintf(&b, "  %s: %v\n", key, value) }
		fmt.Fprintf(&b, "Resource %d:\n", r.Index)
		if r.Name != "" {
			line("Name", printable(r.Name))
		}
		fmt.Fprintf(&b, "  Binding:\n    Record ID: %d\n    Space: %d\n    Lower Bound: %d\n    Size: %d\n",
			r.ID, r.Binding.Space, r.Binding.Register, r.Binding.Count)
		line("Globally Coherent", bit(r.GloballyCoherent))
		line("Counter Direction", [2][2]string{{"Unknown", "Decrement"}, {"Increment", "Invalid"}}[bit(r.Usage.Increments)][bit(r.Usage.Decrements)])
		line("Class", r.Class)
		line("Kind", kindName(r.Kind))
		describeType(r.ResourceType, line)
		if annotations {
			words := resource.Properties(r.ResourceType)
			line("Element Struct", printable(ElementStruct(r.Resource)))
			line("Annotation", fmt.Sprintf("%d, %d", words[0], words[1]))
		}
		b.WriteByte('\n')
	}
	return b.String()
}

func bit(set bool) int {
	if set {
		return 1
	}
	return 0
}

func kindName(k abi.Kind) string {
	if k == abi.TypedBuffer {
		return "Buffer"
	}
	return k.String()
}

func describeType(t abi.ResourceType, line func(key string, value any)) {
	if t.Class == abi.UAV {
		line("IsROV", bit(t.ROV))
	}
	if t.Kind.IsMultisampled() {
		line("Sample Count", t.SampleCount)
	}
	switch {
	case t.Kind == abi.CBuffer:
		line("CBuffer size", t.Size)
	case t.Kind == abi.SamplerState:
		line("Sampler Type", [...]string{"Default", "Comparison"}[bit(t.Comparison)])
	case t.Kind == abi.StructuredBuffer:
		line("Buffer Stride", t.Stride)
		line("Alignment", t.AlignLog2)
	case t.Kind.IsFeedback():
		line("Feedback Type", [...]string{"MinMip", "MipRegionUsed"}[t.Feedback&1])
	case t.Kind.IsTyped():
		element := t.Component.String()
		if stored := resource.Stored(t.Component); stored != t.Component {
			element += " (stored as " + stored.String() + ")"
		}
		line("Element Type", element)
		line("Element Count", t.ComponentCount)
	}
}

// ElementStruct returns the name that LLVM gives the struct of a resource, such
// as "RWStructuredBuffer<struct.S>" or "CBuffer.K".
func ElementStruct(r *abi.Resource) string {
	prefix := ""
	switch {
	case r.ROV:
		prefix = "RasterizerOrdered"
	case r.Class == abi.UAV:
		prefix = "RW"
	}
	switch {
	case r.Kind == abi.CBuffer, r.Kind == abi.TBuffer:
		return r.Kind.String() + "." + r.Name
	case r.Kind == abi.SamplerState:
		return "SamplerState<" + strconv.Itoa(bit(r.Comparison)) + ">"
	case r.Kind.IsFeedback():
		return r.Kind.String() + "<" + strconv.Itoa(int(r.Feedback)) + ">"
	case r.Kind == abi.RawBuffer:
		return prefix + "ByteAddressBuffer"
	case r.Kind.IsTyped():
		return prefix + kindName(r.Kind) + "<" + templateArgument(r.Component, int(r.ComponentCount)) + ">"
	case r.Element == nil:
		return prefix + r.Kind.String()
	case r.Element.Kind == abi.Struct:
		return prefix + "StructuredBuffer<" + [...]string{"struct.", "class."}[bit(r.Element.Class)] + r.Element.Name + ">"
	case r.Element.Kind == abi.Scalar, r.Element.Kind == abi.Vector:
		return prefix + "StructuredBuffer<" + templateArgument(r.Element.Component, int(r.Element.Cols)) + ">"
	}
	return prefix + "StructuredBuffer<" + r.Element.Spelling(true) + ">"
}

func templateArgument(c abi.Component, count int) string {
	name := c.Spelling(true)
	switch c.Plain() {
	case abi.I32, abi.U32:
		name += "32_t"
	case abi.F16:
		name = "half"
	}
	if count > 1 {
		name += strconv.Itoa(count)
	}
	return name
}
