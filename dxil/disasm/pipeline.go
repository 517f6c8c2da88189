package disasm

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/dxil/feature"
	"github.com/hlslc/hlslc/dxil/psv"
	"github.com/hlslc/hlslc/dxil/signature"
	"github.com/hlslc/hlslc/target"
)

var featureNames = [feature.Known]string{
	"Double-precision floating point", "Raw and Structured buffers", "UAVs at every shader stage", "64 UAV slots",
	"Minimum-precision data types", "Double-precision extensions for 11.1", "Shader extensions for 11.1",
	"Comparison filtering for feature level 9", "Tiled resources", "PS Output Stencil Ref", "PS Inner Coverage",
	"Typed UAV Load Additional Formats", "Raster Ordered UAVs",
	"SV_RenderTargetArrayIndex or SV_ViewportArrayIndex from any shader feeding rasterizer",
	"Wave level operations", "64-Bit integer", "View Instancing", "Barycentrics", "Use native low precision",
	"Shading Rate", "Raytracing tier 1.1 features", "Sampler feedback", "64-bit Atomics on Typed Resources",
	"64-bit Atomics on Group Shared", "Derivatives in mesh and amplification shaders",
	"Resource descriptor heap indexing", "Sampler descriptor heap indexing", "Wave Matrix",
	"64-bit Atomics on Heap Resources", "Advanced Texture Ops", "Writeable MSAA Textures",
	"SampleCmp with gradient or bias", "Extended command info",
}

func (t *tables) features(required feature.Required) {
	if required == 0 {
		return
	}
	t.line("")
	t.line(" Note: shader requires additional functionality:")
	for bit, name := range featureNames {
		if required>>bit&1 != 0 {
			t.line("       %s", name)
		}
	}
	t.line("")
}

var systemNames = [...]string{
	1: "POS", "CLIPDST", "CULLDST", "RTINDEX", "VPINDEX", "VERTID", "PRIMID", "INSTID", "FFACE", "SAMPLE",
	"QUADEDGE", "QUADINT", "TRIEDGE", "TRIINT", "LINEDET", "LINEDEN",
	23: "BARYCEN", "SHDINGRATE", "CULLPRIM",
	64: "TARGET", "DEPTH", "COVERAGE", "DEPTHGE", "DEPTHLE", "STENCILREF", "INNERCOV",
}

// maskLetters returns the components of a mask, each in its own column.
func maskLetters(mask uint8) string {
	letters := []byte("xyzw")
	for i := range letters {
		if mask>>i&1 == 0 {
			letters[i] = ' '
		}
	}
	return string(letters)
}

func (t *tables) signaturePart(title string, parameters []signature.Parameter, isInput bool) {
	t.heading(title + " signature:")
	t.line(" Name                 Index   Mask Register SysValue  Format   Used")
	t.line(" -------------------- ----- ------ -------- -------- ------- ------")
	if len(parameters) == 0 {
		t.line(" no parameters")
		return
	}
	hasStreams := slices.ContainsFunc(parameters, func(p signature.Parameter) bool { return p.Stream != 0 })
	for _, p := range parameters {
		used := p.Exclusive
		if !isInput {
			used = ^used
		}
		mask, register, usage := maskLetters(p.Mask), strconv.Itoa(int(p.Register)), maskLetters(used)
		if p.Register == signature.NoRegister {
			mask, register, usage = "N/A", specialRegister(p), cmp.Or(when(used != 0, "YES"), "NO")
		}
		t.line(" %-20s %5d %6s %8s%9s%8s %6s", when(hasStreams, "m"+strconv.Itoa(int(p.Stream))+":")+p.Name, p.Index, mask, register,
			nameOf(p.System, "NONE", systemNames[:]...),
			nameOf(p.Type, "unknown", "", "uint", "int", "float", "uint16", "int16", "fp16", "uint64", "int64", "double"), usage)
	}
	t.line("")
}

func specialRegister(p signature.Parameter) string {
	switch strings.ToLower(p.Name) {
	case "sv_depth":
		return "oDepth"
	case "sv_depthgreaterequal":
		return "oDepthGE"
	case "sv_depthlessequal":
		return "oDepthLE"
	case "sv_coverage":
		return "oMask"
	case "sv_stencilref":
		return "   oStencilRef"
	case "sv_primitiveid":
		return "primID"
	}
	return "special"
}

func (t *tables) signatures(e *abi.Entry) {
	outputs, patch := "Output", "Patch Constant"
	if e.Stage == target.Mesh {
		outputs, patch = "Vertex Output", "Primitive Output"
	}
	t.signature("Input", e.Inputs)
	t.signature(outputs, e.Outputs)
	t.signature(patch, e.Patch)
}

func (t *tables) signature(title string, elements []*abi.Element) {
	if len(elements) == 0 {
		return
	}
	t.heading(title + " signature:")
	t.line(" Name                 Index             InterpMode DynIdx")
	t.line(" -------------------- ----- ---------------------- ------")
	for _, e := range elements {
		var index uint32
		if len(e.Indices) > 0 {
			index = e.Indices[0]
		}
		mode := nameOf(e.Interpolation, "", "", "nointerpolation", "linear", "centroid", "noperspective",
			"noperspective centroid", "sample", "noperspective sample")
		t.line(" %-20s %5d %22s %6s", e.Name, index, mode, strings.ReplaceAll(maskLetters(e.DynamicMask), " ", ""))
	}
}

func (t *tables) pipelineState(s *psv.State) {
	t.heading("Pipeline Runtime Information: ")
	t.line("PSVRuntimeInfo:")
	t.stageState(s)
	if s.MinLanes == s.MaxLanes {
		t.line(" WaveSize=%d", s.MinLanes)
	} else {
		t.line(" MinimumExpectedWaveLaneCount: %d", s.MinLanes)
		t.line(" MaximumExpectedWaveLaneCount: %d", s.MaxLanes)
	}
	if s.Version >= 1 {
		t.line(" UsesViewID: %t", s.UsesViewID != 0)
		t.line(" SigInputElements: %d", len(s.Inputs))
		t.line(" SigOutputElements: %d", len(s.Outputs))
		t.line(" SigPatchConstOrPrimElements: %d", len(s.Patch))
		t.line(" SigInputVectors: %d", s.InputRows)
		for stream, rows := range s.OutputRows {
			t.line(" SigOutputVectors[%d]: %d", stream, rows)
		}
	}
	if s.Version >= 3 {
		t.line(" EntryFunctionName: %s", s.EntryName)
	}
	t.line("")
}

func (t *tables) stageState(s *psv.State) {
	name := s.Stage.String()
	t.line(" %s%s Shader", strings.ToUpper(name[:1]), name[1:])
	switch s.Stage {
	case target.Pixel:
		t.line(" DepthOutput=%d", s.DepthOutput)
		t.line(" SampleFrequency=%d", s.SampleFrequency)
	case target.Hull:
		t.line(" InputControlPointCount=%d", s.InputControlPoints)
		t.line(" OutputControlPointCount=%d", s.OutputControlPoints)
		t.line(" Domain=%s", nameOf(s.Domain, "invalid", "", "isoline", "tri", "quad"))
		t.line(" OutputPrimitive=%s", nameOf(s.TessellatorOutput, "invalid", "", "point", "line", "triangle_cw", "triangle_ccw"))
	case target.Domain:
		t.line(" InputControlPointCount=%d", s.InputControlPoints)
	case target.Geometry:
		patch := "patch" + strconv.Itoa(abi.Primitive(s.InputPrimitive).Vertices())
		t.line(" InputPrimitive=%s", nameOf(s.InputPrimitive, patch, "invalid", "point", "line", "triangle", "", "", "lineadj", "triangleadj"))
		t.line(" OutputTopology=%s", nameOf(s.OutputTopology, "invalid", "", "point", "", "line", "", "triangle"))
		t.line(" OutputStreamMask=%d", s.Streams)
	case target.Mesh:
		t.line(" MeshOutputTopology=%s", nameOf(s.OutputTopology, "invalid", "undefined", "line", "triangle"))
	}
	switch {
	case s.Stage == target.Vertex || s.Stage == target.Domain || s.Stage == target.Geometry:
		t.line(" OutputPositionPresent=%d", s.OutputPosition)
	case s.Stage.HasThreadGroup() && s.Version >= 2:
		t.line(" NumThreads=(%d,%d,%d)", s.NumThreads[0], s.NumThreads[1], s.NumThreads[2])
	}
}

// viewIDReader takes apart the words of the dx.viewIdState metadata.
type viewIDReader struct {
	words   []uint32
	overran bool
}

// count takes a number of components.
func (r *viewIDReader) count() int {
	if word := r.take(1); len(word) == 1 {
		return int(min(word[0], 4*signature.MaxRows))
	}
	return 0
}

func (r *viewIDReader) take(n int) []uint32 {
	taken := r.words[:min(n, len(r.words))]
	r.words, r.overran = r.words[len(taken):], r.overran || len(taken) < n
	return taken
}

func (r *viewIDReader) isExact() bool { return len(r.words) == 0 && !r.overran }

// dependencies is what one group of outputs depends on.
type dependencies struct {
	inputs, outputs       string
	numInputs, numOutputs int
	onView, onInputs      []uint32
}

func (d *dependencies) words() int { return (d.numOutputs + 31) / 32 }

func (d *dependencies) read(r *viewIDReader, hasView bool) {
	if hasView {
		d.onView = r.take(d.words())
	}
	d.onInputs = r.take(d.numInputs * d.words())
}

// parseViewID returns the groups of outputs, and whether they account for all
// the words. Only that tells whether the masks for the view ID are there.
func parseViewID(stage target.Stage, words []uint32, hasView bool) ([]dependencies, bool) {
	r := viewIDReader{words: words}
	inputs, streams := r.count(), signature.Streams(stage)
	var groups []dependencies
	for stream := range streams {
		d := dependencies{inputs: "Inputs", outputs: "Outputs" + when(streams > 1, " for Stream "+strconv.Itoa(stream)), numInputs: inputs, numOutputs: r.count()}
		d.read(&r, hasView)
		groups = append(groups, d)
	}
	var d dependencies
	switch stage {
	case target.Hull:
		d = dependencies{inputs: "Inputs", outputs: "PCOutputs", numInputs: inputs, numOutputs: r.count()}
	case target.Mesh:
		d = dependencies{inputs: "Inputs", outputs: "Primitive Outputs", numInputs: inputs, numOutputs: r.count()}
	case target.Domain:
		d = dependencies{inputs: "PCInputs", outputs: "Outputs", numInputs: r.count(), numOutputs: groups[0].numOutputs}
	default:
		return groups, r.isExact()
	}
	d.read(&r, hasView && stage != target.Domain)
	return append(groups, d), r.isExact()
}

func (t *tables) viewIDState(stage target.Stage, words []uint32) {
	groups, complete := parseViewID(stage, words, false)
	if !complete {
		groups, _ = parseViewID(stage, words, true)
	}
	t.heading("ViewId state:")
	first, last := groups[0], groups[len(groups)-1]
	switch counts := " Number of inputs: " + strconv.Itoa(first.numInputs); stage {
	case target.Geometry:
		t.line("%s, outputs per stream: { %d, %d, %d, %d }", counts, first.numOutputs, groups[1].numOutputs, groups[2].numOutputs, last.numOutputs)
		groups = slices.DeleteFunc(groups, func(d dependencies) bool { return d.numOutputs == 0 })
	case target.Hull:
		t.line("%s, outputs: %d, patchconst: %d", counts, first.numOutputs, last.numOutputs)
	case target.Domain:
		t.line("%s, outputs: %d, patchconst: %d", counts, first.numOutputs, last.numInputs)
	case target.Mesh:
		t.line("%s, outputs: %d, primitive outputs: %d", counts, first.numOutputs, last.numOutputs)
	default:
		t.line("%s, outputs: %d", counts, first.numOutputs)
	}
	for _, d := range groups {
		if d.inputs == "Inputs" {
			t.line(" %s dependent on ViewId: { %s }", d.outputs, setBits(d.onView, d.numOutputs, 0, 1))
		}
	}
	for _, d := range groups {
		t.line(" %s contributing to computation of %s:", d.inputs, d.outputs)
		for output := range d.numOutputs {
			if inputs := setBits(d.onInputs, d.numInputs, output, 32*d.words()); inputs != "" {
				t.line("   output %d depends on inputs: { %s }", output, inputs)
			}
		}
	}
	t.line("")
}

// setBits lists each i below n for which bit first+i*stride of words is set.
func setBits(words []uint32, n, first, stride int) string {
	var list []string
	for i := range n {
		if bit := first + i*stride; bit/32 < len(words) && words[bit/32]>>(bit%32)&1 != 0 {
			list = append(list, strconv.Itoa(i))
		}
	}
	return strings.Join(list, ", ")
}
