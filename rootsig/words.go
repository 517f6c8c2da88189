package rootsig

import (
	"math"
	"strings"

	"github.com/hlslc/hlslc/abi"
)

// param identifies a parameter. Every value is handled as 32 bits, a float as
// its bit pattern, so that one loop serves each form.
type param uint8

const (
	pRegister param = iota
	pSpace
	pVisibility
	pConstants
	pDescriptors
	pOffset
	pRootFlags
	pDescriptorFlags
	pClauseFlags
	pSamplerFlags
	pFilter
	pAddressU
	pAddressV
	pAddressW
	pMipLODBias
	pMaxAnisotropy
	pComparison
	pBorderColor
	pMinLOD
	pMaxLOD
	paramCount
)

// valueType says how a parameter's value is written.
type valueType uint8

const (
	integerValue valueType = iota // a number, or one of the keywords
	floatValue
	enumValue  // one of the keywords
	flagsValue // zero, or keywords joined by '|'
)

var params = [paramCount]struct {
	name     string // empty for a value that stands alone
	rule     string // what LLVM's messages call it
	typ      valueType
	keywords []Keyword
	prefix   string // the part of a keyword that the dump leaves out
	doc      string
}{
	pRegister:        {"", "RegisterValue", integerValue, nil, "", "The first register that is bound."},
	pSpace:           {"space", "RegisterSpace", integerValue, nil, "", "The register space."},
	pVisibility:      {"visibility", "ShaderVisibility", enumValue, visibilityWords, "SHADER_VISIBILITY_", "The stage that sees the binding."},
	pConstants:       {"num32BitConstants", "Num32BitValues", integerValue, nil, "", "The number of 32-bit values. Each costs one DWORD."},
	pDescriptors:     {"numDescriptors", "NumDescriptors", integerValue, countWords, "", "The number of registers in the range."},
	pOffset:          {"offset", "OffsetInDescriptorsFromTableStart", integerValue, offsetWords, "", "The range's place in the table, in descriptors."},
	pRootFlags:       {"", "RootFlags", flagsValue, rootFlagWords, "", "Options of the whole signature."},
	pDescriptorFlags: {"flags", "RootDescriptorFlag", flagsValue, descriptorFlagWords, "", "When the data may change."},
	pClauseFlags:     {"flags", "DescriptorFlag", flagsValue, clauseFlagWords, "", "When the descriptors and their data may change."},
	pSamplerFlags:    {"flags", "StaticSamplerFlag", flagsValue, samplerFlagWords, "", "Options of the sampler. Needs version 1.2."},
	pFilter:          {"filter", "Filter", enumValue, filterWords, "FILTER_", "How texels are combined when minifying, when magnifying, and between mip levels."},
	pAddressU:        {"addressU", "AddressU", enumValue, addressWords, "TEXTURE_ADDRESS_", "What lies outside 0 to 1 along u."},
	pAddressV:        {"addressV", "AddressV", enumValue, addressWords, "TEXTURE_ADDRESS_", "What lies outside 0 to 1 along v."},
	pAddressW:        {"addressW", "AddressW", enumValue, addressWords, "TEXTURE_ADDRESS_", "What lies outside 0 to 1 along w."},
	pMipLODBias:      {"mipLODBias", "MipLODBias", floatValue, nil, "", "Added to the mip level; from -16 to 15.99."},
	pMaxAnisotropy:   {"maxAnisotropy", "MaxAnisotropy", integerValue, nil, "", "The limit of anisotropic filtering; from 0 to 16."},
	pComparison:      {"comparisonFunc", "ComparisonFunc", enumValue, comparisonWords, "COMPARISON_", "The test that a comparison filter makes."},
	pBorderColor:     {"borderColor", "BorderColor", enumValue, borderWords, "STATIC_BORDER_COLOR_", "The colour that TEXTURE_ADDRESS_BORDER gives."},
	pMinLOD:          {"minLOD", "MinLOD", floatValue, nil, "", "The most detailed mip level that is used."},
	pMaxLOD:          {"maxLOD", "MaxLOD", floatValue, nil, "", "The least detailed mip level that is used."},
}

var samplerFields = []param{
	pFilter, pAddressU, pAddressV, pAddressW, pMipLODBias, pMaxAnisotropy, pComparison, pBorderColor,
	pMinLOD, pMaxLOD, pRegister, pSpace, pVisibility, pSamplerFlags,
}

// kinds gives each kind's parameters in the order of each form.
var kinds = [...]struct {
	name                   string
	text, metadata, binary []param
	doc                    string
}{
	RootFlags: {
		name:     "RootFlags",
		text:     []param{pRootFlags},
		metadata: []param{pRootFlags},
		doc:      "Options of the whole signature.",
	},
	RootConstants: {
		name:     "RootConstants",
		text:     []param{pConstants, pRegister, pSpace, pVisibility},
		metadata: []param{pVisibility, pRegister, pSpace, pConstants},
		binary:   []param{pRegister, pSpace, pConstants},
		doc:      "32-bit values held in the root arguments and read as a constant buffer. Costs one DWORD each.",
	},
	Descriptor: {
		text:     []param{pRegister, pSpace, pVisibility, pDescriptorFlags},
		metadata: []param{pVisibility, pRegister, pSpace, pDescriptorFlags},
		binary:   []param{pRegister, pSpace, pDescriptorFlags},
		doc:      "A root descriptor: the address of a constant, raw or structured buffer. Costs two DWORDs.",
	},
	Table: {
		name:     "DescriptorTable",
		text:     []param{pVisibility},
		metadata: []param{pVisibility},
		doc:      "Ranges of descriptors in a heap. Costs one DWORD.",
	},
	Clause: {
		text:     []param{pRegister, pDescriptors, pSpace, pOffset, pClauseFlags},
		metadata: []param{pDescriptors, pRegister, pSpace, pOffset, pClauseFlags},
		binary:   []param{pDescriptors, pRegister, pSpace, pClauseFlags, pOffset},
		doc:      "A range of registers, bound to consecutive descriptors of the table.",
	},
	StaticSampler: {
		name: "StaticSampler",
		text: []param{
			pRegister, pFilter, pAddressU, pAddressV, pAddressW, pMipLODBias, pMaxAnisotropy, pComparison,
			pBorderColor, pMinLOD, pMaxLOD, pSpace, pVisibility, pSamplerFlags,
		},
		metadata: samplerFields,
		binary:   samplerFields,
		doc:      "A sampler whose state is part of the signature. Costs nothing.",
	},
}

// opener is a keyword that opens an element.
type opener struct {
	kind  Kind
	class abi.Class
}

var (
	rootOpeners = []opener{
		{kind: RootFlags}, {kind: RootConstants}, {Descriptor, abi.CBV}, {Descriptor, abi.SRV}, {Descriptor, abi.UAV},
		{kind: Table}, {kind: StaticSampler},
	}
	clauseOpeners = []opener{{Clause, abi.CBV}, {Clause, abi.SRV}, {Clause, abi.UAV}, {Clause, abi.Sampler}}
)

func (o opener) name() string { return (&Element{Kind: o.kind, Class: o.class}).Name() }

// open returns a new element for the keyword, if it is among the openers.
func open(openers []opener, name string) (Element, bool) {
	for _, o := range openers {
		if sameWord(o.name(), name) {
			return NewElement(o.kind, o.class), true
		}
	}
	return Element{}, false
}

// sameWord compares keywords, which ignore case.
func sameWord(a, b string) bool { return len(a) == len(b) && strings.EqualFold(a, b) }

// paramNamed finds a parameter of the kind. The empty name finds the one that stands alone.
func (k Kind) paramNamed(name string) (param, bool) {
	for _, p := range kinds[k].text {
		if sameWord(params[p].name, name) {
			return p, true
		}
	}
	return 0, false
}

func (p param) keywordNamed(name string) (Keyword, bool) {
	for _, k := range params[p].keywords {
		if sameWord(k.Name, name) {
			return k, true
		}
	}
	return Keyword{}, false
}

func (p param) keywordFor(value uint32) (Keyword, bool) {
	for _, k := range params[p].keywords {
		if k.Value == value {
			return k, true
		}
	}
	return Keyword{}, false
}

func (p param) required() bool { return p == pRegister || p == pConstants }

// optionalFlags reports whether p is flags whose default depends on the version.
func (p param) optionalFlags() bool { return p >= pDescriptorFlags && p <= pSamplerFlags }

// since returns the first version that has the parameter.
func (p param) since() Version {
	switch p {
	case pDescriptorFlags, pClauseFlags:
		return V11
	case pSamplerFlags:
		return V12
	}
	return V10
}

// field returns where the element keeps a parameter: one of the results is nil.
func (e *Element) field(p param) (*uint32, *float32) {
	switch p {
	case pRegister:
		return &e.Register, nil
	case pSpace:
		return &e.Space, nil
	case pVisibility:
		return (*uint32)(&e.Visibility), nil
	case pConstants, pDescriptors:
		return &e.Count, nil
	case pOffset:
		return &e.Offset, nil
	case pFilter:
		return &e.Sampler.Filter, nil
	case pAddressU:
		return &e.Sampler.AddressU, nil
	case pAddressV:
		return &e.Sampler.AddressV, nil
	case pAddressW:
		return &e.Sampler.AddressW, nil
	case pMipLODBias:
		return nil, &e.Sampler.MipLODBias
	case pMaxAnisotropy:
		return &e.Sampler.MaxAnisotropy, nil
	case pComparison:
		return &e.Sampler.Comparison, nil
	case pBorderColor:
		return &e.Sampler.BorderColor, nil
	case pMinLOD:
		return nil, &e.Sampler.MinLOD
	case pMaxLOD:
		return nil, &e.Sampler.MaxLOD
	}
	return &e.Flags, nil
}

func (e *Element) get(p param) uint32 {
	word, float := e.field(p)
	if word == nil {
		return math.Float32bits(*float)
	}
	return *word
}

// effective is get with omitted flags replaced by their default.
func (e *Element) effective(p param, v Version) uint32 {
	if p.optionalFlags() {
		return e.EffectiveFlags(v)
	}
	return e.get(p)
}

func (e *Element) set(p param, value uint32) {
	if word, float := e.field(p); word == nil {
		*float = math.Float32frombits(value)
	} else {
		*word = value
	}
	e.HasFlags = e.HasFlags || p.optionalFlags()
}

// shareVisibility gives a table's clauses its visibility.
func (e *Element) shareVisibility() {
	for i := range e.Clauses {
		e.Clauses[i].Visibility = e.Visibility
	}
}
