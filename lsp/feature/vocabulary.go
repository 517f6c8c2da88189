package feature

import (
	"strings"

	"github.com/hlslc/hlslc/abi"
)

// attribute describes an attribute. Params has commas between the parameters.
type attribute struct{ name, params, doc string }

var attributes = [...]attribute{
	{"numthreads", "x, y, z", "The size of a thread group."},
	{"RootSignature", "text", "The root signature that the entry point is checked against and shipped with."},
	{"shader", "stage", "Makes the function a shader of the named stage in a library."},
	{"WaveSize", "min, max, preferred", "The number of lanes that a wave may have. The last two are optional."},
	{"WaveOpsIncludeHelperLanes", "", "Lets a pixel shader's helper lanes take part in wave operations."},
	{"earlydepthstencil", "", "Runs the depth and stencil tests before the pixel shader."},
	{"clipplanes", "plane, ...", "Up to six planes, from a constant buffer, that clip a vertex shader's output."},
	{"maxvertexcount", "count", "The most vertices that one run of a geometry shader emits."},
	{"instance", "count", "How many times a geometry shader runs for each primitive."},
	{"domain", "shape", `The patch that is tessellated: "tri", "quad" or "isoline".`},
	{"partitioning", "scheme", `How edges are divided: "integer", "pow2", "fractional_even" or "fractional_odd".`},
	{"outputtopology", "topology", "The primitives that the tessellator or a mesh shader makes."},
	{"outputcontrolpoints", "count", "The number of control points that a hull shader writes."},
	{"patchconstantfunc", "name", "The function that gives a patch its tessellation factors."},
	{"maxtessfactor", "factor", "The largest tessellation factor that the hull shader gives."},
	{"raypayload", "", "Marks a struct as a ray payload, whose fields say which stages read and write them."},
	{"noinline", "", "Asks that calls of the function stay calls."},
	{"unroll", "count", "Repeats the loop's body in place of looping. The count is an optional bound."},
	{"loop", "", "Keeps the loop from being unrolled."},
	{"fastopt", "", "Keeps the loop as it is, to save compile time."},
	{"allow_uav_condition", "", "Lets the loop's condition read a UAV, which it always may."},
	{"branch", "", "Asks that only the side which is taken is run."},
	{"flatten", "", "Asks that both sides are run and one result is chosen."},
	{"forcecase", "", "Asks that a switch stays a switch."},
	{"call", "", "Asks that the cases of a switch become subroutines."},
	{"NodeLaunch", "mode", `How records start the node: "broadcasting", "coalescing" or "thread".`},
	{"NodeIsProgramEntry", "", "Lets the host send records to the node."},
	{"NodeID", "name, index", "The name of a node or an output in the graph. The index is optional."},
	{"NodeDispatchGrid", "x, y, z", "The thread groups that each record starts."},
	{"NodeMaxDispatchGrid", "x, y, z", "The largest grid that a record's SV_DispatchGrid may ask for."},
	{"NodeMaxRecursionDepth", "depth", "How deeply the node may send records to itself."},
	{"NodeShareInputOf", "name, index", "Gives the node the same records as another."},
	{"NodeLocalRootArgumentsTableIndex", "index", "The node's record in the table of local root arguments."},
	{"NodeTrackRWInputSharing", "", "Lets the groups that share a record find out which finishes last."},
	{"MaxRecords", "count", "The most records that a group takes or sends."},
	{"MaxRecordsSharedWith", "output", "Draws on the record budget of another output."},
	{"NodeArraySize", "count", "The number of nodes in an array of outputs."},
	{"AllowSparseNodes", "", "Lets nodes of an output be missing from the graph."},
	{"UnboundedSparseNodes", "", "Makes an array of outputs unbounded and sparse."},
	{"vk::binding", "binding, set", "The resource's binding, and optionally its descriptor set."},
	{"vk::counter_binding", "binding", "The binding of a structured buffer's counter."},
	{"vk::push_constant", "", "Puts the variable in the push constant block."},
	{"vk::constant_id", "id", "Makes the constant a specialisation constant."},
	{"vk::location", "location", "The location of a stage's input or output."},
	{"vk::index", "index", "The blend source that a pixel shader's output feeds."},
	{"vk::offset", "bytes", "The member's offset in its buffer."},
	{"vk::builtin", "name", "Binds the variable to a SPIR-V built-in."},
	{"vk::image_format", "format", "The format of a storage image."},
	{"vk::input_attachment_index", "index", "The attachment that a subpass input reads."},
	{"vk::combinedImageSampler", "", "Joins a texture and a sampler that have one binding."},
	{"vk::shader_record_ext", "", "Reads the buffer from the shader record."},
	{"vk::post_depth_coverage", "", "Makes SV_Coverage the coverage after the depth and stencil tests."},
}

func attributeNamed(name string) (attribute, bool) {
	for _, a := range &attributes {
		if strings.EqualFold(strings.TrimPrefix(a.name, "vk::"), name) {
			return a, true
		}
	}
	return attribute{}, false
}

func (a attribute) form() form {
	f := form{prefix: a.name, doc: a.doc}
	if a.params != "" {
		f.params = strings.Split(a.params, ", ")
	}
	return f
}

var systemValueDocs = [...]string{
	abi.SVVertexID:               "The index of the vertex.",
	abi.SVInstanceID:             "The index of the instance that is drawn.",
	abi.SVPosition:               "The position in clip space or, in a pixel shader, on the screen.",
	abi.SVRenderTargetArrayIndex: "The layer of the render target that the primitive goes to.",
	abi.SVViewportArrayIndex:     "The viewport that the primitive goes to.",
	abi.SVClipDistance:           "A distance to a plane; what lies below zero is clipped.",
	abi.SVCullDistance:           "A distance to a plane; a primitive that is wholly below zero is dropped.",
	abi.SVOutputControlPointID:   "The control point that this run of the hull shader writes.",
	abi.SVDomainLocation:         "The place of the vertex within its patch.",
	abi.SVPrimitiveID:            "The index of the primitive or the patch.",
	abi.SVGSInstanceID:           "The instance of the geometry shader.",
	abi.SVSampleIndex:            "The sample that is shaded. To read it runs the shader for each sample.",
	abi.SVIsFrontFace:            "Whether the triangle faces the viewer.",
	abi.SVCoverage:               "A bit for each sample that is covered.",
	abi.SVInnerCoverage:          "Whether the primitive covers the whole pixel, under conservative rasterisation.",
	abi.SVTarget:                 "The colour for a render target, from SV_Target0 to SV_Target7.",
	abi.SVDepth:                  "The depth to test and write in place of the rasteriser's.",
	abi.SVDepthLessEqual:         "A depth that is no greater than the rasteriser's.",
	abi.SVDepthGreaterEqual:      "A depth that is no less than the rasteriser's.",
	abi.SVStencilRef:             "The reference value of the stencil test.",
	abi.SVDispatchThreadID:       "The thread's place in the whole dispatch.",
	abi.SVGroupID:                "The group's place in the dispatch.",
	abi.SVGroupIndex:             "The thread's place in its group, as one number.",
	abi.SVGroupThreadID:          "The thread's place in its group.",
	abi.SVTessFactor:             "How finely each edge of the patch is divided.",
	abi.SVInsideTessFactor:       "How finely the inside of the patch is divided.",
	abi.SVViewID:                 "The view that is drawn, under view instancing.",
	abi.SVBarycentrics:           "The weights of the triangle's three vertices at the pixel.",
	abi.SVShadingRate:            "The size of the block of pixels that one run shades.",
	abi.SVCullPrimitive:          "Whether to drop the mesh shader's primitive.",
	abi.SVStartVertexLocation:    "The draw's first vertex, or the base that is added to its indices.",
	abi.SVStartInstanceLocation:  "The draw's first instance.",
}

const (
	otherSemantics = "SV_DispatchGrid POSITION NORMAL TANGENT BINORMAL COLOR TEXCOORD BLENDINDICES BLENDWEIGHT"
	annotations    = "register packoffset"
	directives     = "define undef include if ifdef ifndef elif else endif pragma error line"
	// modifiers are the words that are keywords only in some places.
	modifiers = "precise linear centroid sample globallycoherent reordercoherent point line triangle lineadj triangleadj " +
		"indices vertices primitives payload"
	heaps = "ResourceDescriptorHeap SamplerDescriptorHeap"
)
