package rootsig

// Keyword is a named value of a parameter.
type Keyword struct {
	Name  string
	Value uint32
	Doc   string
}

var rootFlagWords = []Keyword{
	{"ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT", AllowInputLayout, "The pipeline reads vertex buffers through an input layout."},
	{"DENY_VERTEX_SHADER_ROOT_ACCESS", DenyVertex, "Vertex shaders see no binding."},
	{"DENY_HULL_SHADER_ROOT_ACCESS", DenyHull, "Hull shaders see no binding."},
	{"DENY_DOMAIN_SHADER_ROOT_ACCESS", DenyDomain, "Domain shaders see no binding."},
	{"DENY_GEOMETRY_SHADER_ROOT_ACCESS", DenyGeometry, "Geometry shaders see no binding."},
	{"DENY_PIXEL_SHADER_ROOT_ACCESS", DenyPixel, "Pixel shaders see no binding."},
	{"ALLOW_STREAM_OUTPUT", AllowStreamOutput, "The pipeline may use stream output."},
	{"LOCAL_ROOT_SIGNATURE", Local, "The arguments come from a shader table record."},
	{"DENY_AMPLIFICATION_SHADER_ROOT_ACCESS", DenyAmplification, "Amplification shaders see no binding."},
	{"DENY_MESH_SHADER_ROOT_ACCESS", DenyMesh, "Mesh shaders see no binding."},
	{"CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED", ResourceHeapIndexed, "Shaders may index ResourceDescriptorHeap."},
	{"SAMPLER_HEAP_DIRECTLY_INDEXED", SamplerHeapIndexed, "Shaders may index SamplerDescriptorHeap."},
}

var (
	dataVolatile       = Keyword{"DATA_VOLATILE", DataVolatile, "The data may change at any time but while the command list runs."}
	dataStaticWhileSet = Keyword{"DATA_STATIC_WHILE_SET_AT_EXECUTE", DataStaticWhileSet, "The data does not change while it is bound on the GPU's timeline."}
	dataStatic         = Keyword{"DATA_STATIC", DataStatic, "The data does not change from recording until the command list has finished."}
)

var descriptorFlagWords = []Keyword{dataVolatile, dataStaticWhileSet, dataStatic}

var clauseFlagWords = []Keyword{
	{"DESCRIPTORS_VOLATILE", DescriptorsVolatile, "The descriptors may change until the command list is submitted."},
	dataVolatile, dataStaticWhileSet, dataStatic,
	{"DESCRIPTORS_STATIC_KEEPING_BUFFER_BOUNDS_CHECKS", KeepBoundsChecks, "The descriptors are static, and buffer accesses are still checked against their bounds."},
}

var samplerFlagWords = []Keyword{
	{"UINT_BORDER_COLOR", UintBorderColor, "The border colour is made of integers."},
	{"NON_NORMALIZED_COORDINATES", NonNormalizedCoordinates, "Coordinates are in texels."},
}

var visibilityWords = []Keyword{
	{"SHADER_VISIBILITY_ALL", uint32(VisibleAll), "Every stage; the only choice for compute and ray tracing."},
	{"SHADER_VISIBILITY_VERTEX", uint32(VisibleVertex), "The vertex shader alone."},
	{"SHADER_VISIBILITY_HULL", uint32(VisibleHull), "The hull shader alone."},
	{"SHADER_VISIBILITY_DOMAIN", uint32(VisibleDomain), "The domain shader alone."},
	{"SHADER_VISIBILITY_GEOMETRY", uint32(VisibleGeometry), "The geometry shader alone."},
	{"SHADER_VISIBILITY_PIXEL", uint32(VisiblePixel), "The pixel shader alone."},
	{"SHADER_VISIBILITY_AMPLIFICATION", uint32(VisibleAmplification), "The amplification shader alone."},
	{"SHADER_VISIBILITY_MESH", uint32(VisibleMesh), "The mesh shader alone."},
}

var countWords = []Keyword{{"unbounded", Unbounded, "The range takes every register from its first to the end of the space."}}

var offsetWords = []Keyword{{"DESCRIPTOR_RANGE_OFFSET_APPEND", Append, "The range starts where the clause before it ends."}}

const (
	averages = "The result is the weighted average of the texels."
	compares = "Each texel is compared with a reference value, and the outcomes are averaged."
	minimum  = "The result is the least of the texels."
	maximum  = "The result is the greatest of the texels."
)

var filterWords = []Keyword{
	{"FILTER_MIN_MAG_MIP_POINT", 0x00, averages},
	{"FILTER_MIN_MAG_POINT_MIP_LINEAR", 0x01, averages},
	{"FILTER_MIN_POINT_MAG_LINEAR_MIP_POINT", 0x04, averages},
	{"FILTER_MIN_POINT_MAG_MIP_LINEAR", 0x05, averages},
	{"FILTER_MIN_LINEAR_MAG_MIP_POINT", 0x10, averages},
	{"FILTER_MIN_LINEAR_MAG_POINT_MIP_LINEAR", 0x11, averages},
	{"FILTER_MIN_MAG_LINEAR_MIP_POINT", 0x14, averages},
	{"FILTER_MIN_MAG_MIP_LINEAR", 0x15, averages},
	{"FILTER_ANISOTROPIC", 0x55, averages},
	{"FILTER_COMPARISON_MIN_MAG_MIP_POINT", 0x80, compares},
	{"FILTER_COMPARISON_MIN_MAG_POINT_MIP_LINEAR", 0x81, compares},
	{"FILTER_COMPARISON_MIN_POINT_MAG_LINEAR_MIP_POINT", 0x84, compares},
	{"FILTER_COMPARISON_MIN_POINT_MAG_MIP_LINEAR", 0x85, compares},
	{"FILTER_COMPARISON_MIN_LINEAR_MAG_MIP_POINT", 0x90, compares},
	{"FILTER_COMPARISON_MIN_LINEAR_MAG_POINT_MIP_LINEAR", 0x91, compares},
	{"FILTER_COMPARISON_MIN_MAG_LINEAR_MIP_POINT", 0x94, compares},
	{"FILTER_COMPARISON_MIN_MAG_MIP_LINEAR", 0x95, compares},
	{"FILTER_COMPARISON_ANISOTROPIC", 0xD5, compares},
	{"FILTER_MINIMUM_MIN_MAG_MIP_POINT", 0x100, minimum},
	{"FILTER_MINIMUM_MIN_MAG_POINT_MIP_LINEAR", 0x101, minimum},
	{"FILTER_MINIMUM_MIN_POINT_MAG_LINEAR_MIP_POINT", 0x104, minimum},
	{"FILTER_MINIMUM_MIN_POINT_MAG_MIP_LINEAR", 0x105, minimum},
	{"FILTER_MINIMUM_MIN_LINEAR_MAG_MIP_POINT", 0x110, minimum},
	{"FILTER_MINIMUM_MIN_LINEAR_MAG_POINT_MIP_LINEAR", 0x111, minimum},
	{"FILTER_MINIMUM_MIN_MAG_LINEAR_MIP_POINT", 0x114, minimum},
	{"FILTER_MINIMUM_MIN_MAG_MIP_LINEAR", 0x115, minimum},
	{"FILTER_MINIMUM_ANISOTROPIC", 0x155, minimum},
	{"FILTER_MAXIMUM_MIN_MAG_MIP_POINT", 0x180, maximum},
	{"FILTER_MAXIMUM_MIN_MAG_POINT_MIP_LINEAR", 0x181, maximum},
	{"FILTER_MAXIMUM_MIN_POINT_MAG_LINEAR_MIP_POINT", 0x184, maximum},
	{"FILTER_MAXIMUM_MIN_POINT_MAG_MIP_LINEAR", 0x185, maximum},
	{"FILTER_MAXIMUM_MIN_LINEAR_MAG_MIP_POINT", 0x190, maximum},
	{"FILTER_MAXIMUM_MIN_LINEAR_MAG_POINT_MIP_LINEAR", 0x191, maximum},
	{"FILTER_MAXIMUM_MIN_MAG_LINEAR_MIP_POINT", 0x194, maximum},
	{"FILTER_MAXIMUM_MIN_MAG_MIP_LINEAR", 0x195, maximum},
	{"FILTER_MAXIMUM_ANISOTROPIC", 0x1D5, maximum},
}

var addressWords = []Keyword{
	{"TEXTURE_ADDRESS_WRAP", 1, "The texture repeats."},
	{"TEXTURE_ADDRESS_MIRROR", 2, "The texture repeats, flipped every other time."},
	{"TEXTURE_ADDRESS_CLAMP", 3, "The edge texel extends outwards."},
	{"TEXTURE_ADDRESS_BORDER", 4, "Outside the texture is the border colour."},
	{"TEXTURE_ADDRESS_MIRROR_ONCE", 5, "The texture is mirrored about zero, then clamped."},
	{"TEXTURE_ADDRESS_MIRRORONCE", 5, "Clang's spelling of TEXTURE_ADDRESS_MIRROR_ONCE."},
}

var comparisonWords = []Keyword{
	{"COMPARISON_NEVER", 1, "Never passes."},
	{"COMPARISON_LESS", 2, "Passes if reference < texel."},
	{"COMPARISON_EQUAL", 3, "Passes if reference == texel."},
	{"COMPARISON_LESS_EQUAL", 4, "Passes if reference <= texel."},
	{"COMPARISON_GREATER", 5, "Passes if reference > texel."},
	{"COMPARISON_NOT_EQUAL", 6, "Passes if reference != texel."},
	{"COMPARISON_GREATER_EQUAL", 7, "Passes if reference >= texel."},
	{"COMPARISON_ALWAYS", 8, "Always passes."},
}

var borderWords = []Keyword{
	{"STATIC_BORDER_COLOR_TRANSPARENT_BLACK", 0, "(0, 0, 0, 0)"},
	{"STATIC_BORDER_COLOR_OPAQUE_BLACK", 1, "(0, 0, 0, 1)"},
	{"STATIC_BORDER_COLOR_OPAQUE_WHITE", 2, "(1, 1, 1, 1)"},
	{"STATIC_BORDER_COLOR_OPAQUE_BLACK_UINT", 3, "(0, 0, 0, 1), as integers"},
	{"STATIC_BORDER_COLOR_OPAQUE_WHITE_UINT", 4, "(1, 1, 1, 1), as integers"},
}
