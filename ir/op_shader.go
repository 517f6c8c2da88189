package ir

// The shader operations. An operand may be a scalar, a vector, a handle, an
// opaque object or a pointer; a variable whose pointer is passed stays in memory
// with its own type. A result may be a scalar, a vector, an object, a pointer or
// a struct of scalars and vectors, such as a Checked pair.
const (
	OpThreadID        Op = firstShaderOp + iota // (axis)
	OpGroupID                                   // (axis)
	OpThreadIDInGroup                           // (axis)
	OpFlattenedThreadIDInGroup
	OpBarrier // Imm: DXIL's barrier mode
	OpDiscard // (condition)

	// The operand of these is a value, which the optimiser traces back to an
	// input. It leaves an OpLoadInput there, for the back end to take apart.

	OpEvalCentroid      // (input)
	OpEvalSampleIndex   // (input, sample)
	OpEvalSnapped       // (input, x, y)
	OpAttributeAtVertex // (input, vertex)

	lastOp
)

var shaderOps = [lastOp - firstShaderOp]OpInfo{
	OpThreadID - firstShaderOp:                 {"thread.id", 0},
	OpGroupID - firstShaderOp:                  {"group.id", 0},
	OpThreadIDInGroup - firstShaderOp:          {"thread.id.in.group", 0},
	OpFlattenedThreadIDInGroup - firstShaderOp: {"flattened.thread.id.in.group", 0},
	OpBarrier - firstShaderOp:                  {"barrier", Writes},
	OpDiscard - firstShaderOp:                  {"discard", Writes},
	OpEvalCentroid - firstShaderOp:             {"eval.centroid", Componentwise | Derivative},
	OpEvalSampleIndex - firstShaderOp:          {"eval.sample.index", Componentwise | Derivative},
	OpEvalSnapped - firstShaderOp:              {"eval.snapped", Componentwise | Derivative},
	OpAttributeAtVertex - firstShaderOp:        {"attribute.at.vertex", Componentwise},
}
