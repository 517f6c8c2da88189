// Package rdat reads and writes the parts that describe a library to the
// runtime: RDAT, with its resources, functions and subobjects, and VERS, which
// names the compiler.
//
// The validator builds RDAT again and compares bytes, so strings, arrays and
// records are added in the same order as there.
package rdat

import (
	"slices"
	"strings"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/dxil/feature"
	"github.com/hlslc/hlslc/dxil/internal/wire"
	"github.com/hlslc/hlslc/dxil/metadata"
	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/dxil/op"
	"github.com/hlslc/hlslc/dxil/resource"
	"github.com/hlslc/hlslc/dxil/usage"
	"github.com/hlslc/hlslc/target"
)

// Data is the contents of an RDAT part.
type Data struct {
	// Resources is in the host's order. Only their names, bindings, classes,
	// kinds and flags are stored.
	Resources []*abi.Resource
	// Imports names the functions that are called but not defined.
	Imports    []string
	Functions  []Function
	Subobjects []*abi.Subobject
}

// Function is a function that a library defines.
type Function struct {
	// Entry has the names, the stage, which is Library for a plain function, the
	// payload and attribute sizes, the least and greatest wave size, and what a
	// node declares.
	abi.Entry
	// Resources holds indices in Data.Resources, and Imports some of Data.Imports.
	Resources []uint32
	Imports   []string
	Required  feature.Required
	// Stages and Model tell where the function can run.
	Stages      op.Stages
	Model       target.Version
	GroupShared uint32 // the bytes that a node uses
}

// Of returns the runtime data of a library. Symbols holds the variable of each resource.
func Of(m *module.Module, shader *abi.Shader, symbols []module.Value, summary *usage.Summary) *Data {
	d := &Data{Subobjects: shader.Subobjects}
	listed := make([]uint32, len(m.Globals)) // one more than each variable's place in d.Resources
	for r := range resource.InHostOrder(shader.Resources) {
		d.Resources = append(d.Resources, r.Resource)
		if symbol := symbols[r.Index]; symbol.Kind() == module.GlobalValue {
			listed[symbol.Index()] = uint32(len(d.Resources))
		}
	}
	imported := make([]bool, len(m.Funcs))
	for _, f := range summary.Functions {
		function := describe(m, summary, f)
		for _, global := range f.Globals {
			if listed[global] != 0 {
				function.Resources = append(function.Resources, listed[global]-1)
			}
		}
		slices.Sort(function.Resources)
		for _, i := range f.Callees {
			if callee := m.Funcs[i]; callee.IsDeclaration() && !strings.HasPrefix(callee.Name, "llvm.") {
				function.Imports, imported[i] = append(function.Imports, callee.Name), true
			}
		}
		d.Functions = append(d.Functions, function)
	}
	for i, f := range m.Funcs {
		if imported[i] {
			d.Imports = append(d.Imports, f.Name)
		}
	}
	return d
}

func describe(m *module.Module, summary *usage.Summary, f *usage.Function) Function {
	function := Function{Required: f.Flags.Required(), Stages: f.Stages, Model: f.Model}
	function.Name, function.Symbol, function.Stage = metadata.Unmangled(f.Name), f.Name, target.Library
	if e := f.Entry; e != nil {
		function.Stage = e.Stage
		function.WaveSize = abi.WaveSize{Min: e.WaveSize.Min, Max: e.WaveSize.Largest()}
		switch {
		case e.Stage == target.Node:
			function.Node, function.NumThreads, function.GroupShared = e.Node, e.NumThreads, summary.GroupSharedOf(m, f)
		case e.Stage >= target.AnyHit && e.Stage <= target.Callable:
			function.PayloadSize, function.AttributeSize = e.PayloadSize, e.AttributeSize
		}
	}
	return function
}

// VersionPart returns the VERS part for a compiler that writes the given version
// of DXIL. A linker joins only libraries whose VERS parts are equal.
func VersionPart(version target.Version, compiler string) []byte {
	const flags, commits = 0, 0
	part := wire.AppendWords(nil, uint32(version.Major()|version.Minor()<<16), flags, commits, uint32(len(compiler)+2))
	return wire.Pad(wire.AppendString(wire.AppendString(part, ""), compiler))
}

// section is the type of one of the part's sections.
type section uint32

const (
	stringBytes section = 1 + iota
	indexArrays
	resourceTable
	functionTable
	rawBytes
	subobjectTable
	nodeIDTable
	ioAttributeTable
	nodeAttributeTable
	ioTable
	nodeTable
	sectionCount
)

const (
	formatVersion = 0x10
	// none is a reference to nothing.
	none = ^uint32(0)
)

// recordWords holds the length of each table's records, and zero for the
// sections that are not tables. A function has two more from validator 1.8.
var recordWords = [sectionCount]int{
	resourceTable: 8, functionTable: 11, subobjectTable: 6,
	nodeIDTable: 2, ioAttributeTable: 2, nodeAttributeTable: 2, ioTable: 2, nodeTable: 5,
}

const longFunctionWords = 13

// The flags of a resource.
const (
	globallyCoherentBit = 0
	counterBit          = 1
	rovBit              = 2
	atomic64Bit         = 4
	reorderCoherentBit  = 5
)

// programEntryBit follows the two lane counts of a function.
const programEntryBit = 16

// The attributes of a node.
const (
	attrID = 1 + iota
	attrNumThreads
	attrShareInputOf
	attrDispatchGrid
	attrMaxRecursion
	attrLocalRootTable
	attrMaxDispatchGrid
)

// The attributes of a node's input or output.
const (
	attrOutputID = 1 + iota
	attrMaxRecords
	attrSharedWith
	attrRecordSize
	attrRecordGrid
	attrArraySize
	attrSparse
	attrRecordAlign
)
