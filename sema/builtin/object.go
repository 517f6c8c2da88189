package builtin

import "github.com/hlslc/hlslc/sema/types"

// traits says which methods and subscripts an object has.
type traits uint32

const (
	texture traits = 1 << iota
	sampled
	compared
	gathered
	offsettable
	deep
	layered
	multisampled
	indexed // has operator[], giving its element
	writable
	vectorLoad // Load takes a vector without a mip level
	scalarLoad
	typedBuffer
	raw
	structured
	counted
	appended
	consumed
	stream
	feedback
	rayQuery
	hitObject
	oneRecord
	records
	countedInput
	sharedInput
	nodeOutput
	emptyOutput
	outputRecords
	subpass
	perSample

	flatTexture = texture | sampled | offsettable | indexed
	cubeTexture = texture | sampled | compared | gathered
	msTexture   = texture | multisampled | indexed
	rwTexture   = texture | indexed | writable | vectorLoad
	rwBuffer    = indexed | writable | scalarLoad
)

// form is the geometry and the traits of a kind of object.
type form struct {
	traits traits
	// axes counts the coordinates within one layer.
	axes int
}

func (f *form) has(t traits) bool { return f.traits&t == t }

func (f *form) coordinates() int {
	if f.has(layered) {
		return f.axes + 1
	}
	return f.axes
}

var forms = [types.NumObjects]form{
	types.Texture1D:        {flatTexture | compared, 1},
	types.Texture1DArray:   {flatTexture | compared | layered, 1},
	types.Texture2D:        {flatTexture | compared | gathered, 2},
	types.Texture2DArray:   {flatTexture | compared | gathered | layered, 2},
	types.Texture3D:        {flatTexture | deep, 3},
	types.TextureCube:      {cubeTexture, 3},
	types.TextureCubeArray: {cubeTexture | layered, 3},

	types.Texture2DMS:        {msTexture | offsettable, 2},
	types.Texture2DMSArray:   {msTexture | offsettable | layered, 2},
	types.RWTexture2DMS:      {msTexture | writable, 2},
	types.RWTexture2DMSArray: {msTexture | writable | layered, 2},

	types.RWTexture1D:                     {rwTexture, 1},
	types.RWTexture1DArray:                {rwTexture | layered, 1},
	types.RWTexture2D:                     {rwTexture, 2},
	types.RWTexture2DArray:                {rwTexture | layered, 2},
	types.RWTexture3D:                     {rwTexture | deep, 3},
	types.RasterizerOrderedTexture1D:      {rwTexture, 1},
	types.RasterizerOrderedTexture1DArray: {rwTexture | layered, 1},
	types.RasterizerOrderedTexture2D:      {rwTexture, 2},
	types.RasterizerOrderedTexture2DArray: {rwTexture | layered, 2},
	types.RasterizerOrderedTexture3D:      {rwTexture | deep, 3},

	types.FeedbackTexture2D:      {feedback, 2},
	types.FeedbackTexture2DArray: {feedback | layered, 2},

	types.Buffer:                             {typedBuffer | indexed | vectorLoad, 1},
	types.RWBuffer:                           {typedBuffer | rwBuffer, 1},
	types.RasterizerOrderedBuffer:            {typedBuffer | rwBuffer, 1},
	types.ByteAddressBuffer:                  {raw, 1},
	types.RWByteAddressBuffer:                {raw | writable, 1},
	types.RasterizerOrderedByteAddressBuffer: {raw | writable, 1},
	types.StructuredBuffer:                   {structured | indexed | scalarLoad, 1},
	types.RWStructuredBuffer:                 {structured | rwBuffer | counted, 1},
	types.RasterizerOrderedStructuredBuffer:  {structured | rwBuffer | counted, 1},
	types.AppendStructuredBuffer:             {structured | appended, 1},
	types.ConsumeStructuredBuffer:            {structured | consumed, 1},

	types.PointStream:    {stream | appended, 0},
	types.LineStream:     {stream | appended, 0},
	types.TriangleStream: {stream | appended, 0},
	types.InputPatch:     {indexed, 1},
	types.OutputPatch:    {indexed, 1},

	types.RayQuery:  {rayQuery, 0},
	types.HitObject: {hitObject, 0},

	types.EmptyNodeInput:            {countedInput, 0},
	types.DispatchNodeInputRecord:   {oneRecord, 0},
	types.RWDispatchNodeInputRecord: {oneRecord | writable | sharedInput, 0},
	types.ThreadNodeInputRecord:     {oneRecord, 0},
	types.RWThreadNodeInputRecord:   {oneRecord | writable, 0},
	types.GroupNodeInputRecords:     {records | indexed | countedInput, 1},
	types.RWGroupNodeInputRecords:   {records | indexed | countedInput | writable, 1},
	types.NodeOutput:                {nodeOutput, 0},
	types.EmptyNodeOutput:           {emptyOutput, 0},
	types.ThreadNodeOutputRecords:   {records | indexed | writable | outputRecords, 1},
	types.GroupNodeOutputRecords:    {records | indexed | writable | outputRecords, 1},

	types.SubpassInput:   {subpass, 0},
	types.SubpassInputMS: {subpass | perSample, 0},
}

// Axes returns how many coordinates name a place in one layer of a texture.
func Axes(o types.Object) int { return forms[o].axes }

// Coordinates returns how many coordinates name a texel, its layer included.
func Coordinates(o types.Object) int { return forms[o].coordinates() }

// HasMips reports whether o is a texture with mip levels.
func HasMips(o types.Object) bool { return forms[o].has(sampled) }

// IsMultisampled reports whether o is a texture with several samples to a pixel.
func IsMultisampled(o types.Object) bool { return forms[o].has(multisampled) }

// TakesOffset reports whether the methods of o have an offset parameter.
func TakesOffset(o types.Object) bool { return forms[o].has(offsettable) }

// Place says whether a result is a value or names storage.
type Place uint8

// The kinds of result.
const (
	Value Place = iota
	ReadOnly
	Writable
)

func (f *form) place() Place {
	if f.has(writable) {
		return Writable
	}
	return ReadOnly
}

// Indexing describes an object's operator[].
type Indexing struct {
	Index, Result *types.Type
	Place         Place
}

// Subscript returns the object's operator[], if it has one.
func Subscript(tab *types.Table, object *types.Type) (Indexing, bool) {
	step := func(o types.Object, elem *types.Type) (Indexing, bool) {
		return Indexing{Index: types.Uint.Type(), Result: tab.Object(o, elem, 0)}, true
	}
	switch object.Object {
	case types.Mips:
		return step(types.MipsSlice, object.Elem)
	case types.Samples:
		return step(types.SamplesSlice, object.Elem)
	case types.MipsSlice, types.SamplesSlice:
		return Subscript(tab, object.Elem)
	case types.NodeOutputArray:
		return step(types.NodeOutput, object.Elem)
	case types.EmptyNodeOutputArray:
		return step(types.EmptyNodeOutput, nil)
	case types.ResourceHeap:
		return step(types.HeapResource, nil)
	case types.SamplerHeap:
		return step(types.HeapSampler, nil)
	}
	f := &forms[object.Object]
	if !f.has(indexed) {
		return Indexing{}, false
	}
	return Indexing{tab.ScalarOrVector(types.Uint, f.coordinates()), object.Elem, f.place()}, true
}

// Member returns the type of a texture's mips or sample member, or nil.
func Member(tab *types.Table, object *types.Type, name string) *types.Type {
	switch f := &forms[object.Object]; {
	case name == "mips" && f.has(sampled|indexed):
		return tab.Object(types.Mips, object, 0)
	case name == "sample" && f.has(multisampled):
		return tab.Object(types.Samples, object, 0)
	}
	return nil
}
