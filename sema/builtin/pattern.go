package builtin

import "github.com/hlslc/hlslc/sema/types"

// overload is one family of signatures.
type overload struct {
	params []param
	result pattern
	// on lists the traits that the object of a method must have.
	on traits
	// optional counts the parameters at the end that a call may leave out.
	optional uint8
}

type param struct {
	name string
	pattern
}

func (o *overload) appliesTo(f *form) bool { return f.has(o.on) }

// pattern is a set of types: a class of components, a shape and some flags,
// joined with |. Zero is void.
type pattern uint32

// The classes. The first group are single scalars, to which any argument converts.
const (
	boolean pattern = iota + 1
	i16
	u16
	i32
	u32
	u64
	f16
	f32
	f64
	packedInt
	packedUint
	component // that of the object's element

	// These keep an argument's own scalar if it is a member: see classes.
	anyScalar
	numeric
	anyFloat
	floatLike
	anyInt
	anyInt32
	anyInt64
	int16Or32
	bits16
	bits32
	doubleOnly
	float32Only
	uintOnly
	int32Only
	int64Only
	signed16Or32Only

	// These are whole types, and take no shape.
	element  // the object's type argument
	explicit // the call's type argument; failing that the argument's type, or uint
	record   // any struct
	rayDesc
	sampler
	comparisonSampler
	anySampler
	sampledTexture // the kind of texture that a feedback texture tracks
	scene
	query
	hit
	recordOrUAV
	threadRecords
	groupRecords
	text
	variadic // any number of arguments of any type

	firstSet   = anyScalar
	firstWhole = element
	classMask  = 1<<6 - 1
)

// The shapes; zero is a scalar. R, C and K are sizes that the arguments decide:
// each is the least size that any of them offers.
const (
	same pattern = (iota + 1) << 6 // the one shape of all arguments so marked
	vec1
	vec2
	vec3
	vec4
	vecR
	vecC
	vecK
	coord         // a place in the object, with its layer
	coordAndLevel // and then a mip level
	gradient      // a direction in one layer
	offset        // absent where the object takes none
	mat3x4
	mat4x3
	matRC
	matCR
	matRR
	matCK
	matRK

	shapeMask = (1<<5 - 1) << 6
)

// The flags.
const (
	// shared patterns of one overload have the common scalar of their arguments.
	shared pattern = 1 << (iota + 11)
	// concrete marks a shared result that is not a literal even if every
	// argument is one, because its value depends on its width or on other lanes.
	concrete

	out
	inout
	ref

	// A parameter so marked exists only if the object has the trait.
	ifTall
	ifDeep
	ifLayered
	ifMultisampled
	ifPerSample
)

// Patterns that recur. T is any shape, V a vector and S a scalar.
const (
	floatS    = floatLike | shared
	floatV    = floatS | vecC
	floatT    = floatS | same
	numericS  = numeric | shared
	numericT  = numericS | same
	anyS      = anyScalar | shared
	anyT      = anyS | same
	anyFloatT = anyFloat | shared | same
	anyIntT   = anyInt | shared | same
	uintOnlyT = uintOnly | shared | same
	doubleT   = doubleOnly | shared | same
	status    = out | uintOnly
	uintSize  = out | uintOnly | shared
	floatSize = out | floatLike | shared
)

func (p pattern) class() pattern { return p & classMask }
func (p pattern) shape() pattern { return p & shapeMask }

func (p pattern) mode() Mode {
	switch {
	case p&out != 0:
		return Out
	case p&inout != 0:
		return InOut
	case p&ref != 0:
		return Ref
	}
	return In
}

// presentOn reports whether a method of the object has this parameter.
func (p pattern) presentOn(f *form) bool {
	switch {
	case p.shape() == offset:
		return f.has(offsettable)
	case p&ifTall != 0:
		return f.axes > 1
	case p&ifDeep != 0:
		return f.has(deep)
	case p&ifLayered != 0:
		return f.has(layered)
	case p&ifMultisampled != 0:
		return f.has(multisampled)
	case p&ifPerSample != 0:
		return f.has(perSample)
	}
	return true
}

// scalarSet has a bit for each types.Scalar.
type scalarSet uint32

func (set scalarSet) has(s types.Scalar) bool { return set&(1<<s) != 0 }

const (
	ints16   scalarSet = 1<<types.Int16 | 1<<types.Uint16
	ints32   scalarSet = 1<<types.Int | 1<<types.Uint
	ints64   scalarSet = 1<<types.Int64 | 1<<types.Uint64
	minInts  scalarSet = 1<<types.Min12Int | 1<<types.Min16Int | 1<<types.Min16Uint
	floats32 scalarSet = 1<<types.Float | 1<<types.Half
	floats             = floats32 | 1<<types.Float16 | 1<<types.Min16Float | 1<<types.Min10Float
	numbers            = floats | 1<<types.Double | ints16 | ints32 | ints64 | minInts
)

// classes describes the scalar classes. An argument that is not a member is
// converted to the fallback, or refused if the class is strict.
var classes = [firstWhole]struct {
	name     string
	members  scalarSet
	fallback types.Scalar
	strict   bool
}{
	boolean:          {fallback: types.Bool},
	i16:              {fallback: types.Int16},
	u16:              {fallback: types.Uint16},
	i32:              {fallback: types.Int},
	u32:              {fallback: types.Uint},
	u64:              {fallback: types.Uint64},
	f16:              {fallback: types.Float16},
	f32:              {fallback: types.Float},
	f64:              {fallback: types.Double},
	packedInt:        {fallback: types.Int8x4},
	packedUint:       {fallback: types.Uint8x4},
	anyScalar:        {"any", numbers | 1<<types.Bool, types.Float, false},
	numeric:          {"numeric", numbers, types.Float, false},
	anyFloat:         {"floating", floats | 1<<types.Double, types.Float, false},
	floatLike:        {"float", floats, types.Float, false},
	anyInt:           {"integer", ints16 | ints32 | ints64, types.Int, false},
	anyInt32:         {"integer32", ints32, types.Int, false},
	anyInt64:         {"integer64", ints64, types.Int64, false},
	int16Or32:        {"integer", ints16 | ints32, types.Int, false},
	bits16:           {"numeric16", ints16 | 1<<types.Float16, types.Float16, true},
	bits32:           {"numeric32", ints32 | floats32, types.Float, true},
	doubleOnly:       {"double", 1 << types.Double, types.Double, true},
	float32Only:      {"float", 1 << types.Float, types.Float, true},
	uintOnly:         {"uint", 1<<types.Uint | 1<<types.Uint64, types.Uint, true},
	int32Only:        {"integer32", ints32, types.Int, true},
	int64Only:        {"integer64", ints64, types.Uint64, true},
	signed16Or32Only: {"int", 1<<types.Int | 1<<types.Int16, types.Int, true},
}

// size is a number of rows or columns: itself if positive, else a variable.
type size int8

const (
	sizeR size = -iota
	sizeC
	sizeK
)

// dimensions returns the kind and the sizes of a pattern's shape. For same, the
// kind is the arguments'.
func (p pattern) dimensions(f *form) (kind types.Kind, rows, cols size) {
	switch shape := p.shape(); shape {
	case same, matRC:
		return types.KindMatrix, sizeR, sizeC
	case vec1, vec2, vec3, vec4:
		return types.KindVector, 1, size((shape-vec1)/same + 1)
	case vecR:
		return types.KindVector, 1, sizeR
	case vecC:
		return types.KindVector, 1, sizeC
	case vecK:
		return types.KindVector, 1, sizeK
	case coord:
		return types.KindVector, 1, size(f.coordinates())
	case coordAndLevel:
		return types.KindVector, 1, size(f.coordinates() + 1)
	case gradient, offset:
		return types.KindVector, 1, size(f.axes)
	case mat3x4:
		return types.KindMatrix, 3, 4
	case mat4x3:
		return types.KindMatrix, 4, 3
	case matCR:
		return types.KindMatrix, sizeC, sizeR
	case matRR:
		return types.KindMatrix, sizeR, sizeR
	case matCK:
		return types.KindMatrix, sizeC, sizeK
	case matRK:
		return types.KindMatrix, sizeR, sizeK
	}
	return types.KindScalar, 1, 1
}
