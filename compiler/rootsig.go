package compiler

import (
	"strings"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/dxil/container"
	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/token"
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/rootsig"
	"github.com/hlslc/hlslc/sema/shader"
	"github.com/hlslc/hlslc/target"
)

// RootSignatureContainer returns a signed container that holds just an RTS0
// part, as CreateRootSignature takes it.
func RootSignatureContainer(part []byte) []byte {
	c := container.Container{Parts: []container.Part{{Name: container.RootSignature, Data: part}}}
	return c.Signed()
}

const undefinedMacro = "the root signature's macro '%s' is not defined in %s"

var warnUndefinedMacro = diag.Kind{Name: "root-signature-macro", Group: "root-signature", Extra: true}

// compileRootSignature handles the rootsig profiles, which only preprocess the source.
func (j *job) compileRootSignature() {
	j.begin("preprocess")
	var buffer [256]token.Token
	var last token.Token
	for read := false; !read || last.Kind != token.EOF; read = true {
		last = buffer[j.pp.Read(buffer[:])-1]
	}
	j.begin("rootsig")
	if !j.pp.Definition(j.Entry).IsValid() {
		if strings.HasSuffix(j.main.Text, "\n") {
			last.Pos-- // onto the last line
		}
		j.diags.Errorf(last.Pos, undefinedMacro, j.Entry, j.File)
		return
	}
	sig := j.rootSignatureInMacro(j.Entry, rootsig.VersionOf(j.target.Model), rootsig.AnyScope)
	if sig.Signature == nil {
		return
	}
	j.result.RootSignature, j.result.Binary = sig.Signature, RootSignatureContainer(sig.Encode())
	if j.Output&LLVM != 0 {
		j.printLLVM(&ir.Module{Target: j.target})
	}
}

// parseRootSignatures compiles those of the entry points and subobjects, and
// the one that -rootsig-define puts in place of the entry point's.
func (j *job) parseRootSignatures(unit *shader.Unit) {
	version := j.RootSignature.Version
	if version == 0 {
		version = rootsig.DefaultVersion
	}
	for _, r := range unit.RootSignatures {
		scope := rootsig.GlobalScope
		if r.Subobject != nil && r.Subobject.Kind == abi.LocalRootSignature {
			scope = rootsig.LocalScope
		}
		locate := func(offset int) source.Pos {
			if len(r.Text.Parts) == 0 {
				return r.Text.Pos
			}
			return j.pp.StringPos(r.Text.Parts, offset)
		}
		sig, ok := rootsig.Compile(r.Text.Text, version, scope, locate, &j.diags)
		if ok && r.Subobject != nil {
			r.Subobject.RootSignature = sig.Encode()
		} else if ok {
			j.attach(r.Entry, sig)
		}
	}
	if macro := j.RootSignature.Define; macro != "" && j.target.Stage != target.Library && len(unit.Entries) > 0 {
		// Engines pass the flag to every shader, and define the macro in most.
		if !j.pp.Definition(macro).IsValid() {
			j.diags.Warnf(warnUndefinedMacro, source.NoPos, undefinedMacro, macro, j.File)
		} else if sig := j.rootSignatureInMacro(macro, version, rootsig.GlobalScope); sig.Signature != nil {
			j.attach(unit.Entries[0].Entry, sig)
		}
	}
}

func (j *job) attach(entry *abi.Entry, sig rootsig.Located) {
	if j.signatures == nil {
		j.signatures = map[*abi.Entry]rootsig.Located{}
	}
	j.signatures[entry], entry.RootSignature = sig, sig.Encode()
}

// rootSignatureInMacro compiles the expansion of a macro, which may be string
// literals, bare tokens or both. The result has no Signature after an error.
func (j *job) rootSignatureInMacro(macro string, version rootsig.Version, scope rootsig.Scope) rootsig.Located {
	tokens, _ := j.pp.ExpandString(macro)
	var text strings.Builder
	ends := make([]int, len(tokens))
	for i, t := range tokens {
		if t.Kind == token.String {
			text.WriteString(j.pp.StringValue(tokens[i : i+1]))
		} else if text.WriteString(j.pp.Names().Spelling(t)); t.Kind.IsWord() && i+1 < len(tokens) && tokens[i+1].Kind.IsWord() {
			text.WriteByte(' ')
		}
		ends[i] = text.Len()
	}
	locate := func(offset int) source.Pos {
		start := 0
		for i, t := range tokens {
			if offset >= ends[i] && i+1 < len(tokens) {
				start = ends[i]
			} else if t.Kind == token.String {
				return j.diags.Sources.Spelling(j.pp.StringPos(tokens[i:i+1], offset-start))
			} else {
				return j.diags.Sources.Spelling(t.Pos + source.Pos(min(offset-start, int(t.Len))))
			}
		}
		return j.pp.Definition(macro)
	}
	if sig, ok := rootsig.Compile(text.String(), version, scope, locate, &j.diags); ok {
		return sig
	}
	return rootsig.Located{}
}

// checkRootSignature runs once the unused resources are gone and the rest have registers.
func (j *job) checkRootSignature(m *ir.Module, bound *abi.Shader) {
	if j.target.Stage == target.Library {
		return
	}
	usage := &rootsig.Usage{Stage: j.target.Stage, Resources: bound.Resources}
	usage.BytesRead = func(r *abi.Resource) uint32 { return bytesRead(m, r) }
	walk(m, func(v *ir.Value) {
		if v.Op != ir.OpHeapHandle {
			return
		}
		heap := &usage.ResourceHeap
		if v.Type.Resource.Class == abi.Sampler {
			heap = &usage.SamplerHeap
		}
		if !heap.Used {
			*heap = rootsig.HeapUse{Used: true, Pos: v.Pos}
		}
	})
	if sig, ok := j.signatures[m.Shader.Entries[0]]; ok {
		j.result.RootSignature = sig.Signature
		sig.CheckShader(*usage, &j.diags)
	}
	usage.BytesRead = nil // it would keep the module alive
	j.result.Usage = usage
}

// bytesRead returns the end of the last component that is read from a constant
// buffer at a row that is known.
func bytesRead(m *ir.Module, r *abi.Resource) uint32 {
	const rowSize = 16
	var end uint32
	walk(m, func(v *ir.Value) {
		if v.Op != ir.OpExtract || v.Args[0].Op != ir.OpLoadRow {
			return
		}
		load := v.Args[0]
		handle, row := load.Args[0], load.Args[1]
		if handle.Op != ir.OpHandle || !row.IsConst() {
			return
		}
		// r is a copy, with its register filled in.
		if declared := m.Shader.Resources[handle.Imm]; declared.Name == r.Name && declared.Pos == r.Pos {
			end = max(end, uint32(row.Imm)*rowSize+uint32(v.Imm+1)*rowSize/load.Type.Len)
		}
	})
	return end
}

func walk(m *ir.Module, visit func(*ir.Value)) {
	for _, f := range m.Funcs {
		f.Body.Walk(visit)
	}
}
