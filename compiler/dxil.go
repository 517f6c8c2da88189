package compiler

import (
	"github.com/hlslc/hlslc/dxil/assemble"
	"github.com/hlslc/hlslc/dxil/lower"
	"github.com/hlslc/hlslc/dxil/pdb"
	"github.com/hlslc/hlslc/dxil/rdat"
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/target"
)

// emitDXIL makes the container and the PDB of an optimised module.
func (j *job) emitDXIL(m *ir.Module) {
	j.begin("lower")
	debug := &j.Debug
	sources := j.debugSources()
	opts := lower.Options{AutoBindingSpace: j.AutoBindingSpace, LegacyReservation: j.LegacyReservation}
	// The hash of the source is that of the module with debug information.
	if debug.Full || debug.HashSource {
		opts.Debug = sources
	}
	lowered := lower.Module(m, opts, &j.diags)
	if lowered == nil {
		return
	}

	j.begin("rootsig")
	j.checkRootSignature(m, lowered.Shader)

	j.begin("assemble")
	built := assemble.Container(lowered.Module, lowered.Shader, assemble.Options{
		Symbols:            lowered.Symbols,
		StripReflection:    j.StripReflection,
		StripRootSignature: j.RootSignature.Strip,
		WantReflection:     debug.PDB,
		Unsigned:           j.Unsigned,
		Debug: assemble.Debug{
			Present: opts.Debug != nil, Embed: debug.Embed, HashSource: debug.HashSource,
			Named: sources != nil || debug.Named, Name: debug.PDBName,
		},
	}, &j.diags)
	if built == nil {
		return
	}
	j.result.Binary, j.result.Shader, j.result.PDBName = built.Container, lowered.Shader, built.DebugName

	if !debug.PDB {
		return
	}
	j.begin("pdb")
	contents := pdb.Contents{
		Hash: built.Hash, Name: built.DebugName, Sources: sources,
		Reflection: built.Reflection, Version: rdat.VersionPart(target.DefaultValidator, "hlslc"),
	}
	if debug.Full {
		contents.Program = built.DebugProgram
	}
	var err error
	if j.result.PDB, err = pdb.Write(contents); err != nil {
		j.diags.Errorf(j.entryPos, "%v", err)
	}
}

// debugSources returns what it takes to compile the shader again, or nil if that is not wanted.
func (j *job) debugSources() *pdb.Sources {
	if !j.Debug.Full && !j.Debug.SourceOnly {
		return nil
	}
	sources := &pdb.Sources{Defines: j.Defines, Arguments: j.Debug.Arguments}
	for _, f := range j.sourceFiles() {
		sources.Files = append(sources.Files, pdb.File{Name: f.Name, Text: f.Text})
	}
	return sources
}
