package spirv

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/spirv/spv"
)

// image describes the type of a texture or a typed buffer.
type image struct {
	typ      id
	texel    number
	format   id
	combined bool // its variable holds a sampler too
}

// dimensionality returns an image's Dim and the number of its sizes, layers aside.
func dimensionality(kind abi.Kind) (dim id, sizes int) {
	switch kind {
	case abi.Texture1D, abi.Texture1DArray:
		return spv.Dim1D, 1
	case abi.Texture3D:
		return spv.Dim3D, 3
	case abi.TextureCube, abi.TextureCubeArray:
		return spv.DimCube, 2
	case abi.TypedBuffer:
		return spv.DimBuffer, 1
	}
	return spv.Dim2D, 2
}

func (e *emitter) imageOf(t *abi.ResourceType, attributes *abi.VulkanResource) image {
	im := image{texel: e.componentNumber(t.Component), combined: attributes.CombinedImageSampler}
	storage := t.Class == abi.UAV
	if storage || t.Kind == abi.TypedBuffer {
		im.format = e.imageFormat(im.texel, int(t.ComponentCount), attributes.ImageFormat)
	}
	if im.texel.bits = max(im.texel.bits, 32); im.texel.bits == 64 {
		if e.require(spv.CapabilityInt64ImageEXT); im.texel.float {
			e.unsupported("a texture or typed buffer of doubles")
		}
	}
	dim, _ := dimensionality(t.Kind)
	switch {
	case attributes.HasInputAttachment:
		dim, storage = spv.DimSubpassData, true
		e.require(spv.CapabilityInputAttachment)
	case dim == spv.Dim1D:
		e.require(spv.CapabilitySampled1D + word(storage))
	case dim == spv.DimBuffer:
		e.require(spv.CapabilitySampledBuffer + word(storage))
	case t.Kind == abi.TextureCubeArray:
		e.require(spv.CapabilitySampledCubeArray)
	case t.Kind.IsMultisampled() && storage:
		if e.require(spv.CapabilityStorageImageMultisample); t.Kind.IsArrayed() {
			e.require(spv.CapabilityImageMSArray)
		}
	}
	const unknownDepth = 2
	arrayed, multisampled := word(t.Kind.IsArrayed()), word(t.Kind.IsMultisampled())
	key := internKey{spv.OpTypeImage, [maxComponents + 1]id{e.scalar(im.texel), dim, arrayed | multisampled<<1, word(storage), im.format}}
	if e.interned[key] == 0 {
		e.interned[key] = e.declareType(spv.OpTypeImage, e.scalar(im.texel), dim, unknownDepth, arrayed, multisampled, 1+word(storage), im.format)
	}
	im.typ = e.interned[key]
	return im
}

// basicFormats are those that every device has for storage images.
var basicFormats = [...]id{
	spv.FormatUnknown, spv.FormatRgba32f, spv.FormatRgba16f, spv.FormatR32f, spv.FormatRgba8, spv.FormatRgba8Snorm,
	spv.FormatRgba32i, spv.FormatRgba16i, spv.FormatRgba8i, spv.FormatR32i,
	spv.FormatRgba32ui, spv.FormatRgba16ui, spv.FormatRgba8ui, spv.FormatR32ui, spv.FormatR64i, spv.FormatR64ui,
}

// imageFormat returns the format that an attribute names, or else that of the element type.
func (e *emitter) imageFormat(n number, count int, attribute string) id {
	name, suffix := strings.Replace(attribute, "r11g11b10f", "r11fg11fb10f", 1), "ui"
	if n.float {
		suffix = "f"
	} else if n.signed {
		suffix = "i"
	}
	if name == "" && !e.options.UnknownImageFormats {
		name = "rgba"[:min(count, maxComponents)] + strconv.Itoa(int(n.bits)) + suffix
	}
	format, known := spv.FormatNamed(strings.ReplaceAll(name, "_", ""))
	switch integer, unsigned := strings.HasSuffix(name, "i"), strings.HasSuffix(name, "ui"); {
	case attribute == "":
	case !known:
		e.errorf("unknown image format '%s'", attribute)
	case format != spv.FormatUnknown && (integer == n.float || integer && unsigned == n.signed || strings.Contains(name, "64") != (n.bits == 64)):
		e.errorf("the image format '%s' does not suit the element type", attribute)
	}
	if !slices.Contains(basicFormats[:], format) {
		e.require(spv.CapabilityStorageImageExtendedFormats)
	}
	return format
}

// plainImage loads an image without a sampler.
func (e *emitter) plainImage(d descriptor) id {
	if d.image.combined {
		return e.markNonUniform(e.op(spv.OpImage, d.image.typ, e.object(d)), d.place.nonUniform)
	}
	return e.object(d)
}

func (e *emitter) sampledImage(d descriptor, sampler *ir.Value) id {
	if d.image.combined {
		return e.object(d)
	}
	s := e.descriptor(sampler, contents)
	both := e.op(spv.OpSampledImage, e.internType(spv.OpTypeSampledImage, d.typ), e.object(d), e.object(s))
	return e.markNonUniform(both, d.place.nonUniform || s.place.nonUniform)
}

// imageOperands collects optional operands, which must be added in the order of their bits.
type imageOperands struct {
	mask id
	ids  []id
}

func (o *imageOperands) add(bit id, ids ...id) { o.mask, o.ids = o.mask|bit, append(o.ids, ids...) }

func (o *imageOperands) after(operands ...id) []id {
	if o.mask == 0 {
		return operands
	}
	return append(append(operands, o.mask), o.ids...)
}

// all reports whether every component of an operand passes a test.
func all(v *ir.Value, test func(*ir.Value) bool) bool {
	if v.Op == ir.OpConstruct {
		return !slices.ContainsFunc(v.Args, func(arg *ir.Value) bool { return !test(arg) })
	}
	return test(v)
}

func isZeroOrAbsent(v *ir.Value) bool { return v.IsUndef() || v.IsConst() && v.Imm == 0 }

// readImage emits an instruction that reads count components, or its sparse twin if v is a
// Checked pair, and converts them to v's type.
func (e *emitter) readImage(v *ir.Value, op, sparse spv.Op, texel number, count int, operands []id) id {
	t, raw := v.Type, e.vector(texel, count)
	var x id
	if t.Kind == ir.KindStruct {
		e.require(spv.CapabilitySparseResidency)
		pair := e.op(sparse, e.internType(spv.OpTypeStruct, e.scalar(u32), raw), operands...)
		if e.statuses == nil {
			e.statuses = map[int32]id{}
		}
		e.statuses[v.ID] = e.op(spv.OpCompositeExtract, e.scalar(u32), pair, 0)
		t, x = t.Fields[0].Type, e.op(spv.OpCompositeExtract, raw, pair, 1)
	} else {
		x = e.op(op, raw, operands...)
	}
	switch n := components(t); {
	case t.Kind == ir.KindMatrix || t.IsAggregate():
		return e.unsupported("a texel that is not a scalar or a vector")
	case n == 1:
		x = e.component(x, texel, count, 0)
	case n < count:
		x = e.op(spv.OpVectorShuffle, e.vector(texel, n), []id{x, x, 0, 1, 2}[:2+n]...)
	}
	return e.fromStored(x, texel, t)
}

// sampleForm gives the places of a sampling operation's operands; zero is for one that it lacks.
type sampleForm struct{ reference, bias, level, gradients, clamp, channel uint8 }

var sampleForms = [...]sampleForm{
	ir.OpSample:             {clamp: 4},
	ir.OpSampleBias:         {bias: 4, clamp: 5},
	ir.OpSampleLevel:        {level: 4},
	ir.OpSampleGrad:         {gradients: 4, clamp: 6},
	ir.OpSampleCmp:          {reference: 4, clamp: 5},
	ir.OpSampleCmpBias:      {reference: 4, bias: 5, clamp: 6},
	ir.OpSampleCmpLevel:     {reference: 4, level: 5},
	ir.OpSampleCmpLevelZero: {reference: 4},
	ir.OpSampleCmpGrad:      {reference: 4, gradients: 5, clamp: 7},
	ir.OpGather:             {channel: 4},
	ir.OpGatherCmp:          {channel: 4, reference: 5},
}

func (e *emitter) sample(v *ir.Value) id {
	a, form, d := v.Args, sampleForms[v.Op], e.descriptor(v.Args[0], contents)
	fixed := []id{e.sampledImage(d, a[1]), e.valueAs(a[2], f32)}
	var optional imageOperands
	switch {
	case form.bias != 0:
		optional.add(spv.ImageBias, e.valueAs(a[form.bias], f32))
	case form.level != 0:
		optional.add(spv.ImageLod, e.valueAs(a[form.level], f32))
	case v.Op == ir.OpSampleCmpLevelZero:
		optional.add(spv.ImageLod, e.float(f32, 0))
	case form.gradients != 0:
		optional.add(spv.ImageGrad, e.valueAs(a[form.gradients], f32), e.valueAs(a[form.gradients+1], f32))
	}
	explicit := optional.mask&(spv.ImageLod|spv.ImageGrad) != 0
	switch offset := a[3]; {
	case all(offset, isZeroOrAbsent):
	case all(offset, (*ir.Value).IsConst):
		optional.add(spv.ImageConstOffset, e.value(offset))
	case form.channel != 0:
		e.require(spv.CapabilityImageGatherExtended)
		optional.add(spv.ImageOffset, e.value(offset))
	default:
		e.errorf("the offset of a sample must be a constant in Vulkan")
	}
	if form.clamp != 0 && !a[form.clamp].IsUndef() {
		e.require(spv.CapabilityMinLod)
		optional.add(spv.ImageMinLod, e.valueAs(a[form.clamp], f32))
	}

	// Each opcode is followed by its explicit form, or for a gather its comparing one.
	op, sparse, count, next := spv.OpImageSampleImplicitLod, spv.OpImageSparseSampleImplicitLod, maxComponents, explicit
	switch {
	case form.channel != 0:
		op, sparse, next = spv.OpImageGather, spv.OpImageSparseGather, form.reference != 0
		if !next {
			fixed = append(fixed, e.value(a[form.channel]))
		} else if a[form.channel].Imm != 0 {
			e.unsupported("a comparing gather of a channel other than red")
		}
	case form.reference != 0:
		op, sparse, count = spv.OpImageSampleDrefImplicitLod, spv.OpImageSparseSampleDrefImplicitLod, 1
	}
	if form.reference != 0 {
		fixed = append(fixed, e.valueAs(a[form.reference], f32))
	}
	if !explicit && form.channel == 0 {
		e.useDerivatives()
	}
	return e.readImage(v, op+spv.Op(word(next)), sparse+spv.Op(word(next)), d.image.texel, count, optional.after(fixed...))
}

// levelOperand adds the mip level or the sample of an access without a sampler.
func (e *emitter) levelOperand(t *abi.ResourceType, level *ir.Value) (o imageOperands) {
	x := e.uint(0)
	if !level.IsUndef() {
		x = e.valueAs(level, u32)
	}
	if t.Kind.IsMultisampled() {
		o.add(spv.ImageSample, x)
	} else if t.Class == abi.SRV && t.Kind != abi.TypedBuffer {
		o.add(spv.ImageLod, x)
	}
	return o
}

func (e *emitter) loadTexel(v *ir.Value) id {
	t, d, offset := v.Args[0].Type.Resource, e.descriptor(v.Args[0], contents), v.Args[3]
	coordinates := e.value(v.Args[1])
	if !all(offset, isZeroOrAbsent) {
		parts := e.scalarsOf(v.Args[1])
		for i, x := range e.scalarsOf(offset) {
			parts[i] = e.op(spv.OpIAdd, e.scalar(u32), parts[i], x)
		}
		coordinates = e.construct(u32, parts...)
	}
	op, sparse := spv.OpImageFetch, spv.OpImageSparseFetch
	if t.Class == abi.UAV {
		if op, sparse = spv.OpImageRead, spv.OpImageSparseRead; d.image.format == spv.FormatUnknown {
			e.require(spv.CapabilityStorageImageReadWithoutFormat)
		}
	}
	optional := e.levelOperand(t, v.Args[2])
	return e.readImage(v, op, sparse, d.image.texel, maxComponents, optional.after(e.plainImage(d), coordinates))
}

func (e *emitter) loadSubpass(v *ir.Value) id {
	d := e.descriptor(v.Args[0], contents)
	var optional imageOperands
	if !v.Args[1].IsUndef() {
		optional.add(spv.ImageSample, e.value(v.Args[1]))
	}
	return e.readImage(v, spv.OpImageRead, spv.OpImageSparseRead, d.image.texel, maxComponents, optional.after(e.object(d), e.splat(i32, 2, 0)))
}

func (e *emitter) storeTexel(v *ir.Value) {
	d, value := e.descriptor(v.Args[0], contents), v.Args[3]
	if value.Type.Kind == ir.KindMatrix || value.Type.IsAggregate() {
		e.unsupported("a texel that is not a scalar or a vector")
		return
	}
	if d.image.format == spv.FormatUnknown {
		e.require(spv.CapabilityStorageImageWriteWithoutFormat)
	}
	parts := e.scalarsOf(value)
	for i, x := range parts {
		parts[i] = e.toStored(x, value.Type.Scalar(), d.image.texel)
	}
	for len(parts) < maxComponents { // the view may have more channels than the type
		parts = append(parts, parts[0])
	}
	optional := e.levelOperand(v.Args[0].Type.Resource, v.Args[2])
	e.body.Add(spv.OpImageWrite, optional.after(e.plainImage(d), e.value(v.Args[1]), e.construct(d.image.texel, parts...))...)
}

func (e *emitter) atomicTexel(v *ir.Value) id {
	d := e.descriptor(v.Args[0], contents)
	if !slices.Contains([]id{spv.FormatR32f, spv.FormatR32i, spv.FormatR32ui, spv.FormatR64i, spv.FormatR64ui}, d.image.format) {
		return e.errorf("Vulkan has atomics only on images whose format is one 32-bit or 64-bit channel")
	}
	pointer := e.op(spv.OpImageTexelPointer, e.pointerType(spv.StorageImage, e.scalar(d.image.texel)), e.chain(d.place, d.typ), e.value(v.Args[1]), e.uint(0))
	return e.atomic(v, e.markNonUniform(pointer, d.place.nonUniform), spv.StorageImage, d.image.texel, v.Args[3:])
}

func (e *emitter) dimensions(v *ir.Value) id {
	t, zero := v.Args[0].Type.Resource, e.uint(0)
	if !t.Kind.IsTyped() {
		return e.construct(u32, e.bufferLength(v.Args[0]), zero, zero, zero)
	}
	e.require(spv.CapabilityImageQuery)
	_, count := dimensionality(t.Kind)
	count += int(word(t.Kind.IsArrayed()))
	im, level, parts := e.plainImage(e.descriptor(v.Args[0], contents)), e.levelOperand(t, v.Args[1]), []id{zero, zero, zero, e.uint(1)}
	var sizes id
	if level.mask == spv.ImageLod {
		sizes, parts[3] = e.op(spv.OpImageQuerySizeLod, e.vector(u32, count), im, level.ids[0]), e.op(spv.OpImageQueryLevels, e.scalar(u32), im)
	} else if sizes = e.op(spv.OpImageQuerySize, e.vector(u32, count), im); t.Kind.IsMultisampled() {
		parts[3] = e.op(spv.OpImageQuerySamples, e.scalar(u32), im)
	}
	for i := range count {
		parts[i] = e.component(sizes, u32, count, i)
	}
	return e.construct(u32, parts...)
}

func (e *emitter) levelOfDetail(v *ir.Value) id {
	e.require(spv.CapabilityImageQuery)
	e.useDerivatives()
	both := e.op(spv.OpImageQueryLod, e.vector(f32, 2), e.sampledImage(e.descriptor(v.Args[0], contents), v.Args[1]), e.valueAs(v.Args[2], f32))
	return e.component(both, f32, 2, int(word(v.Args[3].Imm == 0)))
}

// samplePatterns holds the standard positions for 1, 2, 4, 8 and 16 samples, one pattern
// after another. Each byte is an x and a y, in sixteenths of a pixel from its corner.
const samplePatterns = "\x88" + "\xcc\x44" + "\x62\xe6\x2a\xae" + "\x95\x7b\xd9\x53\x3d\x17\xbf\xf1" +
	"\x99\x75\x5a\xc7\x36\xad\xdb\xb3\x6e\x81\x42\x2c\x08\xf4\xef\x10"

// samplePosition looks a sample up in the standard pattern, as Vulkan has no query for it.
func (e *emitter) samplePosition(v *ir.Value) id {
	e.require(spv.CapabilityImageQuery)
	t, truth := e.scalar(u32), e.scalar(boolean)
	count, sample := e.op(spv.OpImageQuerySamples, t, e.plainImage(e.descriptor(v.Args[0], contents))), e.value(v.Args[1])
	if e.patterns.id == 0 {
		entries := make([]id, len(samplePatterns))
		for i, b := range []byte(samplePatterns) {
			entries[i] = e.internValue(spv.OpConstantComposite, e.vector(f32, 2), e.float(f32, float64(b>>4)/16-0.5), e.float(f32, float64(b&15)/16-0.5))
		}
		table := e.arrayType(e.vector(f32, 2), uint32(len(entries)), 0)
		e.patterns = e.newVariable("sample.positions", spv.StoragePrivate, table, e.declareValue(spv.OpConstantComposite, table, entries...))
	}
	known := e.op(spv.OpLogicalAnd, truth, e.op(spv.OpULessThan, truth, sample, count), e.op(spv.OpULessThanEqual, truth, count, e.uint(16)))
	index := e.op(spv.OpSelect, t, known, e.op(spv.OpIAdd, t, e.advance(count, -1), sample), e.uint(0))
	return e.op(spv.OpLoad, e.vector(f32, 2), e.chain(place{variable: e.use(e.patterns), steps: []id{index}}, e.vector(f32, 2)))
}
