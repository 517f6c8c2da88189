package compiler

import (
	"bytes"
	"context"
	"errors"
	"strings"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/codegen"
	"github.com/hlslc/hlslc/codegen/llvm"
	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/frontend/preprocess"
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/syntax"
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/ir/opt"
	"github.com/hlslc/hlslc/rootsig"
	"github.com/hlslc/hlslc/sema"
	"github.com/hlslc/hlslc/sema/shader"
	"github.com/hlslc/hlslc/target"
)

// job is one compile. Each stage reports to diags, and the next runs only if there is no error.
type job struct {
	Options
	ctx    context.Context
	files  *preprocess.Cache
	target target.Target
	diags  diag.List
	result Result

	// stage and entryPos say where an internal error happened.
	stage    string
	entryPos source.Pos

	main       *source.File
	pp         *preprocess.Preprocessor
	signatures map[*abi.Entry]rootsig.Located
}

// begin ends one stage and starts the next, unless the compile is cancelled.
func (j *job) begin(stage string) {
	if j.Trace != nil && j.Trace.Stage != nil && j.stage != "" {
		j.Trace.Stage(j.stage)
	}
	j.stage = stage
	if err := j.ctx.Err(); err != nil {
		panic(cancelled{err})
	}
}

func (j *job) run() error {
	err := j.open()
	switch {
	case err != nil:
	case j.Output == Preprocessed:
		j.begin("preprocess")
		var text bytes.Buffer
		err = j.pp.Print(&text)
		j.result.Text = text.Bytes()
	case j.target.Stage == target.RootSignature:
		j.compileRootSignature()
	default:
		j.compileShader()
	}
	j.begin("")
	return err
}

var warnPromoted = diag.Kind{Name: "promoted-profile", Extra: true}

// open settles the target, reads the main file and starts the preprocessor on it.
func (j *job) open() (err error) {
	j.begin("open")
	if j.target, err = j.Target(); err != nil {
		return err
	}
	switch {
	case j.File == "":
		return errors.New("no source file is named")
	case len(j.Source) > preprocess.MaxFileSize:
		return errors.New(j.File + " is too large")
	case j.Source != nil:
		j.main = source.NewFile(j.File, string(j.Source))
	default:
		if j.main, err = j.files.Load(j.File); err != nil {
			return err
		}
	}
	if strings.Contains(j.Profile, "_4_") || strings.Contains(j.Profile, "_5_") {
		j.diags.Warnf(warnPromoted, source.NoPos, "profile %s is compiled as %s", j.Profile, j.target.Profile)
	}
	j.pp = preprocess.New(j.PreprocessOptions(j.target, j.files), j.main, &j.diags)
	return nil
}

func (j *job) compileShader() {
	unit := j.analyze()
	if j.diags.HasErrors() {
		return
	}

	j.begin("codegen")
	m := codegen.Generate(unit.Program, unit, codegen.Options{LLVMNames: j.Output&LLVM != 0}, &j.diags)
	if j.diags.HasErrors() {
		return
	}
	j.inspect(m, "codegen")
	if j.Output&LLVM != 0 {
		j.printLLVM(m)
	}
	if j.Output&Binary == 0 {
		return
	}

	if j.optimize(m); j.diags.HasErrors() {
		return
	}
	if j.target.SPIRV() {
		j.emitSPIRV(m)
	} else {
		j.emitDXIL(m)
	}
}

// analyze runs the front end. The checker runs after a syntax error too, so that
// one compile reports as much as it can.
func (j *job) analyze() *shader.Unit {
	j.begin("parse")
	if j.RootSignature.Define != "" || strings.Contains(j.main.Text, "RootSignature") {
		rootsig.Prepare()
	}
	file := syntax.Parse(j.pp, syntax.Options{Names: j.pp.Names(), Diags: &j.diags, Language: j.target.Language, Builtin: sema.BuiltinName})
	if j.diags.Stopped() {
		return nil
	}

	j.begin("check")
	program := sema.Check(file, j.CheckOptions(j.target, &j.diags))
	if j.diags.HasErrors() {
		return nil
	}

	j.begin("interface")
	unit := shader.Analyze(program, j.InterfaceOptions(j.target), &j.diags)
	if len(unit.Roots) > 0 {
		j.entryPos = unit.Roots[0].Pos
	}

	j.begin("rootsig")
	j.parseRootSignatures(unit)
	return unit
}

func (j *job) printLLVM(m *ir.Module) {
	j.begin("llvm")
	opts := llvm.Options{SourceName: j.File}
	if m.Shader == nil {
		opts.RootSignatures = []llvm.RootSignature{{Signature: j.result.RootSignature}}
	} else {
		for _, entry := range m.Shader.Entries {
			if sig, ok := j.signatures[entry]; ok {
				opts.RootSignatures = append(opts.RootSignatures, llvm.RootSignature{Entry: entry, Signature: sig.Signature})
			}
		}
	}
	if j.Debug.Full {
		opts.Sources = &llvm.SourceInfo{Files: j.sourceFiles(), Defines: j.Defines, Args: j.Debug.Arguments}
	}
	j.result.Text = []byte(llvm.Text(m, opts))
}

func (j *job) sourceFiles() []*source.File {
	return append([]*source.File{j.main}, j.pp.Included()...)
}

func (j *job) optimize(m *ir.Module) {
	const stage = "optimize"
	j.begin(stage)
	opts := opt.Options{Level: int(O0) - int(min(j.Optimize, O0)), Strict: j.StrictMath}
	opts.AfterPass = func(pass string) {
		j.stage = pass
		j.inspect(m, pass)
		j.begin(stage)
	}
	opt.Run(m, opts, &j.diags)
}

// inspect shows the IR to the trace. A pass that has reported an error may leave any IR.
func (j *job) inspect(m *ir.Module, after string) {
	if j.Trace == nil || j.diags.HasErrors() {
		return
	}
	if j.Trace.IR != nil {
		j.Trace.IR(after, m.String())
	}
	if j.Trace.Verify {
		if err := m.Verify(); err != nil {
			panic(err)
		}
	}
}
