// Package compiler compiles HLSL to signed DXIL containers, SPIR-V and LLVM IR.
//
// Sources come from memory, an fs.FS or the host's files, and everything that a
// compile makes or has to say comes back as values. Nothing here prints, writes
// a file, exits or lets a panic out, and everything is safe for concurrent use.
// The same sources and options give the same bytes on every host.
//
// pipeline.go runs the stages in order; each lives in a package of its own.
package compiler

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"runtime/debug"
	"strings"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/dxil/reflection"
	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/frontend/preprocess"
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/rootsig"
)

// Compiler shares the work on source files between compiles. It takes a file
// to be unchanged once it has read it; use a new Compiler, or Forget, after an edit.
type Compiler struct {
	files *preprocess.Cache
}

// New returns a compiler that reads from fsys or, if that is nil, from the host's files.
func New(fsys fs.FS) *Compiler {
	if fsys == nil {
		return NewWithCache(preprocess.NewCache(preprocess.OS{}))
	}
	return NewWithCache(preprocess.NewCache(preprocess.FS{FS: fsys}))
}

// NewWithCache returns a compiler that reads through a cache which the caller shares.
func NewWithCache(files *preprocess.Cache) *Compiler { return &Compiler{files} }

// Forget drops what is known of a file that has changed, appeared or gone.
func (c *Compiler) Forget(name string) { c.files.Forget(name) }

// Compile compiles one shader from the host's files.
func Compile(ctx context.Context, opts Options) (*Result, error) { return New(nil).Compile(ctx, opts) }

// Result is what a compile made. After a failure it has only its diagnostics and
// files and, if the compile got as far as checking them, RootSignature and Usage.
type Result struct {
	// Binary is the DXIL container or the SPIR-V module.
	Binary []byte
	// Text is the LLVM IR or the preprocessed source, if Options.Output asks for one.
	Text []byte
	// PDB is the debug file, if Options.Debug asks for one, and PDBName is what the container calls it.
	PDB     []byte
	PDBName string

	// Shader is the reflection of Binary: entry points, signatures, and the
	// resources that are used, with their bindings and layouts.
	Shader *abi.Shader
	// RootSignature is the shader's, or nil.
	RootSignature *rootsig.Signature
	// Usage is what the shader needs from a root signature. It is nil for a library and for SPIR-V.
	Usage *rootsig.Usage

	Diagnostics []*diag.Diagnostic
	// Sources turns the positions in Diagnostics and Shader into files and lines.
	Sources *source.Set
	// Files holds the files that were read, the main one first.
	Files []*source.File
	// Missing holds the names that were tried for an #include and not found. A file
	// that appears under one of them can change the result.
	Missing []string
}

// Messages returns the diagnostics as hlslc prints them.
func (r *Result) Messages() string { return diag.Printer{Sources: r.Sources}.Text(r.Diagnostics) }

// Reflection returns all that Direct3D's reflection interfaces would say of the container.
func (r *Result) Reflection() (*reflection.Reflection, error) { return reflection.Read(r.Binary) }

// ErrShader is matched by the error of a compile that found faults in the
// shader. Result.Diagnostics has them all.
var ErrShader = errors.New("the shader has errors")

type shaderError struct{ result *Result }

func (e shaderError) Error() string { return strings.TrimSuffix(e.result.Messages(), "\n") }

func (shaderError) Unwrap() error { return ErrShader }

// InternalError is a fault in the compiler itself.
type InternalError struct {
	// Stage is the stage that failed, and Where the entry point or file that it was working on.
	Stage, Where string
	Cause        string
	Stack        []byte
}

func (e *InternalError) Error() string {
	return e.Where + ": internal compiler error in " + e.Stage + ": " + e.Cause
}

// Compile compiles one shader. The result is never nil. The error matches
// ErrShader, or is an *InternalError, the context's error, or says what is wrong
// with the options or the main file.
func (c *Compiler) Compile(ctx context.Context, opts Options) (*Result, error) {
	if opts.Entry == "" {
		opts.Entry = "main"
	}
	if opts.Output == 0 {
		opts.Output = Binary
	}
	j := &job{Options: opts, ctx: ctx, files: c.files}
	j.diags.Options = opts.Warnings
	err := j.guard()
	if err != nil || j.diags.HasErrors() {
		j.result = Result{RootSignature: j.result.RootSignature, Usage: j.result.Usage}
	}
	result := j.result
	result.Diagnostics, result.Sources = j.diags.All(), j.diags.Sources
	if j.pp != nil {
		result.Files, result.Missing = j.sourceFiles(), j.pp.Missing()
	}
	if err == nil && j.diags.HasErrors() {
		err = shaderError{&result}
	}
	return &result, err
}

// cancelled unwinds a job from the middle of a stage.
type cancelled struct{ error }

// guard runs the job, and turns a panic into an error.
func (j *job) guard() (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case cancelled:
			err = cause.error
		default:
			message, _, _ := strings.Cut(fmt.Sprint(cause), "\n")
			err = &InternalError{Stage: j.stage, Where: j.where(), Cause: message, Stack: debug.Stack()}
		}
	}()
	return j.run()
}

func (j *job) where() string {
	if j.entryPos.IsValid() {
		return j.diags.Sources.Locate(j.entryPos).String()
	}
	return j.File
}
