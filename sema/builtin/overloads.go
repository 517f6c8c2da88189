package builtin

// The lists of overloads that several rows of the table share.
var (
	floatUnary         = []overload{{result: floatT, params: []param{{"x", floatT}}}}
	floatBinary        = []overload{{result: floatT, params: []param{{"x", floatT}, {"y", floatT}}}}
	anyFloatUnary      = []overload{{result: anyFloatT, params: []param{{"x", anyFloatT}}}}
	numericBinary      = []overload{{result: numericT, params: []param{{"a", numericT}, {"b", numericT}}}}
	floatTest          = []overload{{result: boolean | same, params: []param{{"x", floatLike | same}}}}
	bitScan            = []overload{{result: u32 | same, params: []param{{"x", anyInt | same}}}}
	reduction          = []overload{{result: boolean, params: []param{{"x", anyScalar | same}}}}
	logical            = []overload{{result: boolean | same, params: []param{{"x", boolean | same}, {"y", boolean | same}}}}
	procedure          = []overload{{}}
	getBool            = []overload{{result: boolean}}
	getUint            = []overload{{result: u32}}
	getUint3           = []overload{{result: u32 | vec3}}
	getFloat           = []overload{{result: f32}}
	getFloat3          = []overload{{result: f32 | vec3}}
	getFloat3x4        = []overload{{result: f32 | mat3x4}}
	getFloat4x3        = []overload{{result: f32 | mat4x3}}
	vote               = []overload{{result: boolean, params: []param{{"cond", boolean}}}}
	countVotes         = []overload{{result: u32, params: []param{{"cond", boolean}}}}
	laneNumeric        = []overload{{result: numericT | concrete, params: []param{{"value", numericT}}}}
	laneBits           = []overload{{result: uintOnlyT | concrete, params: []param{{"value", uintOnlyT}}}}
	multiPrefixBits    = []overload{{result: anyIntT | concrete, params: []param{{"value", anyIntT}, {"mask", u32 | vec4}}}}
	multiPrefixNumeric = []overload{{result: numericT | concrete, params: []param{{"value", numericT}, {"mask", u32 | vec4}}}}
	atomicUnsigned     = []overload{
		{params: []param{{"dest", ref | int64Only}, {"value", u64}, {"original", out | anyInt64}}, optional: 1},
		{params: []param{{"dest", ref | int32Only}, {"value", u32}, {"original", out | anyInt32}}, optional: 1},
	}
	atomicOrdered = []overload{
		{params: []param{{"dest", ref | int64Only}, {"value", anyInt64}, {"original", out | anyInt64}}, optional: 1},
		{params: []param{{"dest", ref | int32Only}, {"value", anyInt32}, {"original", out | anyInt32}}, optional: 1},
	}
	tess2DQuad     = []overload{{params: []param{{"rawEdges", f32 | vec4}, {"insideScale", f32 | vec2}, {"roundedEdges", out | f32 | vec4}, {"roundedInside", out | f32 | vec2}, {"unroundedInside", out | f32 | vec2}}}}
	tessQuad       = []overload{{params: []param{{"rawEdges", f32 | vec4}, {"insideScale", f32 | vec1}, {"roundedEdges", out | f32 | vec4}, {"roundedInside", out | f32 | vec2}, {"unroundedInside", out | f32 | vec2}}}}
	tessTri        = []overload{{params: []param{{"rawEdges", f32 | vec3}, {"insideScale", f32 | vec1}, {"roundedEdges", out | f32 | vec3}, {"roundedInside", out | f32 | vec1}, {"unroundedInside", out | f32 | vec1}}}}
	legacySample   = []overload{{result: f32 | vec4, params: []param{{"s", sampler}, {"location", f32 | same}, {"ddx", f32 | same}, {"ddy", f32 | same}}, optional: 2}}
	queryBool      = []overload{{on: rayQuery, result: boolean}}
	hitBool        = []overload{{on: hitObject, result: boolean}}
	queryUint      = []overload{{on: rayQuery, result: u32}}
	hitUint        = []overload{{on: hitObject, result: u32}}
	queryFloat     = []overload{{on: rayQuery, result: f32}}
	hitFloat       = []overload{{on: hitObject, result: f32}}
	queryFloat2    = []overload{{on: rayQuery, result: f32 | vec2}}
	queryFloat3    = []overload{{on: rayQuery, result: f32 | vec3}}
	hitFloat3      = []overload{{on: hitObject, result: f32 | vec3}}
	queryFloat3x4  = []overload{{on: rayQuery, result: f32 | mat3x4}}
	hitFloat3x4    = []overload{{on: hitObject, result: f32 | mat3x4}}
	queryFloat4x3  = []overload{{on: rayQuery, result: f32 | mat4x3}}
	hitFloat4x3    = []overload{{on: hitObject, result: f32 | mat4x3}}
	queryProcedure = []overload{{on: rayQuery}}
	levelOfDetail  = []overload{
		{on: compared, result: f32, params: []param{{"s", anySampler}, {"location", f32 | gradient}}},
		{on: sampled | deep, result: f32, params: []param{{"s", sampler}, {"location", f32 | gradient}}},
	}
	gatherChannel = []overload{
		{on: gathered, result: component | vec4, params: []param{{"s", sampler}, {"location", f32 | coord}, {"offset", i32 | offset}, {"status", status}}, optional: 2},
		{on: gathered | offsettable, result: component | vec4, params: []param{{"s", sampler}, {"location", f32 | coord}, {"offset1", i32 | vec2}, {"offset2", i32 | vec2}, {"offset3", i32 | vec2}, {"offset4", i32 | vec2}, {"status", status}}, optional: 1},
	}
	gatherCmpChannel = []overload{
		{on: gathered, result: component | vec4, params: []param{{"s", comparisonSampler}, {"location", f32 | coord}, {"compare", f32}, {"offset", i32 | offset}, {"status", status}}, optional: 2},
		{on: gathered | offsettable, result: component | vec4, params: []param{{"s", comparisonSampler}, {"location", f32 | coord}, {"compare", f32}, {"offset1", i32 | vec2}, {"offset2", i32 | vec2}, {"offset3", i32 | vec2}, {"offset4", i32 | vec2}, {"status", status}}, optional: 1},
	}
	rawAtomic    = []overload{{on: raw | writable, params: []param{{"byteOffset", u32}, {"value", u32}, {"original", out | u32}}, optional: 1}}
	rawOrdered   = []overload{{on: raw | writable, params: []param{{"byteOffset", u32}, {"value", anyInt32}, {"original", out | u32}}, optional: 1}}
	rawAtomic64  = []overload{{on: raw | writable, params: []param{{"byteOffset", u32}, {"value", u64}, {"original", out | anyInt64}}, optional: 1}}
	rawOrdered64 = []overload{{on: raw | writable, params: []param{{"byteOffset", u32}, {"value", anyInt64}, {"original", out | anyInt64}}, optional: 1}}
)
