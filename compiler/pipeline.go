package compiler

import (
	"bytes"
	"context"
	"errors"
	"strings"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/frontend/preprocess"
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/syntax"
	"github.com/hlslc/hlslc/rootsig"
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
		err = j.compileShader()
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
	j.pp = preprocess.New(preprocess.Options{
		Target:               j.target,
		Files:                j.files,
		IncludeDirs:          j.IncludeDirs,
		Defines:              j.Defines,
		LegacyMacroExpansion: j.LegacyMacroExpansion,
	}, j.main, &j.diags)
	return nil
}

func (j *job) compileShader() error {
	j.begin("parse")
	syntax.Parse(j.pp, syntax.Options{Names: j.pp.Names(), Diags: &j.diags, Language: j.target.Language, Builtin: builtinName})
	if j.diags.HasErrors() {
		return nil
	}
	return errors.New("the stages after parsing are not connected")
}
func builtinName(string) syntax.NameKind { return 0 }
