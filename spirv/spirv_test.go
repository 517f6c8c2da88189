package spirv_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hlslc/hlslc/internal/samples"
	"github.com/hlslc/hlslc/spirv/spv"
	"github.com/hlslc/hlslc/tests/generate"
)

const vulkan13 = " -spirv -fspv-target-env=vulkan1.3 -fvk-use-dx-layout"

// tool runs one of SPIRV-Tools' programs on some input, and skips the test without it.
func tool(t *testing.T, input []byte, name string, args ...string) []byte {
	t.Helper()
	if _, err := exec.LookPath(name); err != nil {
		t.Skip(name, "is not installed")
	}
	cmd := exec.CommandContext(t.Context(), name, append(args, "-")...)
	var messages strings.Builder
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &messages
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", name, err, &messages)
	}
	return out
}

func listing(t *testing.T, module []byte) string {
	t.Helper()
	text, err := spv.Listing(module)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

// check validates a module, and assembles its listing again. Only the ids may change.
func check(t *testing.T, module []byte) {
	t.Helper()
	tool(t, module, "spirv-val", "--target-env", "vulkan1.3", "--scalar-block-layout")
	again := tool(t, []byte(listing(t, module)), "spirv-as", "--target-env", "vulkan1.3", "-o", "-")
	const header = 20
	compact := func(module []byte) []byte {
		return tool(t, module, "spirv-opt", "--skip-validation", "--compact-ids", "-o", "-")[header:]
	}
	if !bytes.Equal(compact(module), compact(again)) {
		t.Errorf("the listing assembles to another module:\n%s", listing(t, module))
	}
}

func TestStages(t *testing.T) {
	source, err := os.ReadFile(filepath.Join("testdata", "stages.hlsl"))
	if err != nil {
		t.Fatal(err)
	}
	for flags, want := range map[string][]string{
		"-T hs_6_0 -E hull":                        {"TessellationControl", "OutputVertices 3", "SpacingFractionalOdd", "BuiltIn TessLevelInner", "%out_var_AREA Location 0", "%out_var_AREA Patch", "OpControlBarrier"},
		"-T ds_6_0 -E domain":                      {"TessellationEvaluation", "BuiltIn TessCoord", "%in_var_AREA Location 0", "%in_var_COLOR Location 1"},
		"-T gs_6_0 -E geometry":                    {"InputLines", "Invocations 2", "OpEmitStreamVertex %uint_1", "Stream 1", "BuiltIn Layer"},
		"-T as_6_5 -E amplification":               {"TaskEXT", "%shared_ = OpVariable %ptr_TaskPayloadWorkgroupEXT_Payload", "OpEmitMeshTasksEXT"},
		"-T ms_6_5 -E mesh":                        {"OutputTrianglesEXT", "BuiltIn PrimitiveTriangleIndicesEXT", "BuiltIn CullPrimitiveEXT", "PerPrimitiveEXT"},
		"-T ps_6_6 -E pixel":                       {"PerVertexKHR", "InterpolateAtOffset", "OpBeginInvocationInterlockEXT", "OpImageSparseSampleImplicitLod", "OpImageDrefGather", "OpDemoteToHelperInvocation", "0x1.000000p+128"},
		"-T cs_6_6 -E compute -enable-16bit-types": {"OpRayQueryInitializeKHR", "OpRayQueryGetIntersectionObjectToWorldKHR", "DerivativeGroupQuadsKHR", "Int64Atomics", "PartitionedExclusiveScanNV", "NoContraction"},
		"-T lib_6_5":                               {"RayGenerationKHR", "OpTraceRayKHR", "IncomingRayPayloadKHR", "OpIgnoreIntersectionKHR", "OpReportIntersectionKHR", "OpExecuteCallableKHR", "ShaderRecordBufferKHR"},
	} {
		t.Run(flags, func(t *testing.T) {
			module := samples.Compile(t, string(source), flags+vulkan13).Binary
			text := listing(t, module)
			for _, part := range want {
				if !strings.Contains(text, part) {
					t.Errorf("the module lacks %q", part)
				}
			}
			check(t, module)
		})
	}
}

// Vulkan wants a primitive and counts above zero even from a shader that uses none.
func TestEmptyStages(t *testing.T) {
	check(t, samples.Compile(t, "struct V { float x : X; }; [maxvertexcount(1)] void main(inout PointStream<V> s) {}", "-T gs_6_0"+vulkan13).Binary)
	check(t, samples.Compile(t, `[outputtopology("line")] [numthreads(1, 1, 1)] void main() {}`, "-T ms_6_5"+vulkan13).Binary)
}

func TestResultHasBindings(t *testing.T) {
	const source = "Buffer<int> A : register(t0, space2); AppendStructuredBuffer<int> B; [numthreads(1, 1, 1)] void main() { B.Append(A[0]); }"
	resources := samples.Compile(t, source, "-T cs_6_0 -spirv -fvk-t-shift 5 2").Shader.Resources
	if a, b := resources[0].Vulkan, resources[1].Vulkan; a.Set != 2 || a.Binding != 5 || !b.HasBinding || b.Binding != 0 || b.CounterBinding != 1 {
		t.Errorf("got %+v and %+v", a, b)
	}
}

func TestRandomProgramsAreValid(t *testing.T) {
	for seed := range uint64(4) {
		check(t, samples.Compile(t, generate.Program(seed), "-T cs_6_6 -enable-16bit-types"+vulkan13).Binary)
	}
}

func BenchmarkCompile(b *testing.B) {
	source := generate.Program(1)
	for b.Loop() {
		samples.Compile(b, source, "-T cs_6_6 -enable-16bit-types"+vulkan13)
	}
}

func FuzzListing(f *testing.F) {
	f.Add(samples.Compile(f, generate.Program(1), "-T cs_6_6 -enable-16bit-types"+vulkan13).Binary)
	f.Fuzz(func(_ *testing.T, module []byte) {
		_, _ = spv.Listing(module) // it may fail, but not panic
	})
}
