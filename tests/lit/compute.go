package lit

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// runCompute compiles a compute shader at -Od and at -O3, validates it, runs it
// on one thread group, and compares what it writes with its comments:
//
//	// RUN: run-compute %s -HV 2018
//	// IN: 2 3
//	// OUT: 5 -1
//	StructuredBuffer<int> In : register(t0);
//	RWStructuredBuffer<int> Out : register(u0);
//
// Several lines add up. Values are 32-bit integers, or floats if any has a
// point. A format and a stride can be named, as in OUT(Int64, 16):. Floats may be
// off by the number of units in the last place that a ULP: line gives.
// --prefix=A reads A-IN:, A-OUT: and A-ULP: lines instead. Where there is a Vulkan
// driver the shader also runs there, as SPIR-V, unless --dxil-only is given.
func (p process) runCompute(args []string) error {
	prefix := ""
	if i := slices.IndexFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "--prefix=") }); i >= 0 {
		prefix = strings.TrimPrefix(args[i], "--prefix=") + "-"
		args = slices.Delete(args, i, i+1)
	}
	runs := []computeRun{{"-Od", "hlsl-run"}, {"-O3", "hlsl-run"}}
	if i := slices.Index(args, "--dxil-only"); i >= 0 {
		args = slices.Delete(args, i, i+1)
	} else if present, _ := p.suite.has("vulkan"); present {
		runs = append(runs, computeRun{"-Od" + vulkanFlags, "vulkanrun"}, computeRun{"-O3" + vulkanFlags, "vulkanrun"})
	}
	if len(args) == 0 {
		return broken("usage: run-compute [--prefix=NAME] [--dxil-only] FILE [FLAG...]")
	}
	text, err := p.read(args[0])
	if err != nil {
		return err
	}
	in, out, ulp := readValues(text, prefix+"IN"), readValues(text, prefix+"OUT"), readValues(text, prefix+"ULP")
	if len(out.values) == 0 {
		return broken("%s has no %sOUT: line", args[0], prefix)
	}
	pipeline, binary := filepath.Join(p.scratch, "compute.yaml"), filepath.Join(p.scratch, "compute.bin")
	if err := p.write(pipeline, pipelineText(in, out, strings.Join(ulp.values, ""))); err != nil {
		return err
	}
	for _, run := range runs {
		flags := strings.Fields(run.flags)
		err := p.tool("hlslc", slices.Concat([]string{"-T", "cs_6_6", "-Fo", binary}, flags, args)...)
		if err == nil {
			err = p.validate([]string{binary})
		}
		if err == nil {
			err = p.tool(run.runner, pipeline, binary)
		}
		if err != nil {
			return fmt.Errorf("with %s: %w", run.flags, err)
		}
	}
	return nil
}

type computeRun struct{ flags, runner string }

// vulkanFlags give Direct3D's layouts, and put Out at binding 0 and In at 1.
const vulkanFlags = " -spirv -fspv-target-env=vulkan1.3 -fvk-use-dx-layout -fvk-t-shift 1 all"

type valueList struct {
	format, stride string
	values         []string
}

func readValues(text, name string) valueList {
	var list valueList
	form := regexp.MustCompile(`// *` + regexp.QuoteMeta(name) + `(?:\((\w+)(?:, *(\d+))?\))?:(.*)`)
	for _, m := range form.FindAllStringSubmatch(text, -1) {
		list.format, list.stride = cmp.Or(list.format, m[1]), cmp.Or(list.stride, m[2])
		list.values = append(list.values, strings.Fields(strings.ReplaceAll(m[3], ",", " "))...)
	}
	switch all := strings.Join(list.values, " "); {
	case list.format != "":
	case strings.Contains(all, "."):
		list.format = "Float32"
	case strings.Contains(all, "-"):
		list.format = "Int32"
	default:
		list.format = "UInt32"
	}
	return list
}

func (l valueList) valueSize() int {
	switch {
	case strings.HasSuffix(l.format, "16"):
		return 2
	case strings.HasSuffix(l.format, "64"):
		return 8
	}
	return 4
}

func (l valueList) buffer(name, contents string) string {
	return fmt.Sprintf("  - { Name: %s, Format: %s, Stride: %s, %s }\n", name, l.format, cmp.Or(l.stride, fmt.Sprint(l.valueSize())), contents)
}

func (l valueList) data() string { return "Data: [" + strings.Join(l.values, ", ") + "]" }

func pipelineText(in, out valueList, ulp string) string {
	const resource = "    - { Name: %s, Kind: %s, DirectXBinding: { Register: 0, Space: 0 }, VulkanBinding: { Binding: %d } }\n"
	buffers := out.buffer("Out", fmt.Sprint("FillSize: ", len(out.values)*out.valueSize())) + out.buffer("Want", out.data())
	resources := fmt.Sprintf(resource, "Out", "RWStructuredBuffer", 0)
	if len(in.values) > 0 {
		buffers += in.buffer("In", in.data())
		resources += fmt.Sprintf(resource, "In", "StructuredBuffer", 1)
	}
	rule := "BufferExact"
	if strings.HasPrefix(out.format, "Float") {
		rule = "BufferFloatULP, ULPT: " + cmp.Or(ulp, "0")
	}
	return "Shaders:\n  - { Stage: Compute, Entry: main }\nBuffers:\n" + buffers +
		"Results:\n  - { Result: Values, Rule: " + rule + ", Actual: Out, Expected: Want }\n" +
		"DescriptorSets:\n  - Resources:\n" + resources
}
