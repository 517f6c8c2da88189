package compiler

import (
	"cmp"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/frontend/preprocess"
	"github.com/hlslc/hlslc/sema"
	"github.com/hlslc/hlslc/sema/shader"
	"github.com/hlslc/hlslc/target"
)

// These methods give each stage of the front end its share of the options, for
// the pipeline and for tools that run the stages themselves, such as an editor.

// PreprocessOptions returns the options of the preprocessor.
func (o *Options) PreprocessOptions(t target.Target, files *preprocess.Cache) preprocess.Options {
	return preprocess.Options{
		Target:               t,
		Files:                files,
		IncludeDirs:          o.IncludeDirs,
		Defines:              o.Defines,
		LegacyMacroExpansion: o.LegacyMacroExpansion,
		IgnoreLineDirectives: o.IgnoreLineDirectives,
	}
}

// CheckOptions returns the options of the checker.
func (o *Options) CheckOptions(t target.Target, diags *diag.List) sema.Options {
	return sema.Options{
		Target:     t,
		Entry:      o.Entry,
		RowMajor:   o.RowMajor,
		Compatible: o.Compatible,
		ExportAll:  o.Library.ExternalLinkage || len(o.Library.Exports) > 0,
		Diags:      diags,
	}
}

// InterfaceOptions returns the options that shape what the host sees.
func (o *Options) InterfaceOptions(t target.Target) shader.Options {
	return shader.Options{
		Entry:             o.Entry,
		Exports:           o.Library.Exports,
		ExportShadersOnly: o.Library.ShadersOnly,
		ExportAll:         o.Library.ExternalLinkage,
		PayloadQualifiers: *cmp.Or(o.Library.PayloadQualifiers, new(t.Model >= target.SM67)),
		Compatible:        o.Compatible,
		RowMajor:          o.RowMajor,
		LegacyReservation: o.LegacyReservation,
		PreciseOutputs:    o.PreciseOutputs,
		Layout:            o.Vulkan.rules(),
		ABI: abi.Options{
			Packing:              o.Packing,
			Denorm:               o.Denorm,
			DisableOptimizations: o.Optimize == Od,
			AllResourcesBound:    o.AllResourcesBound,
			ResourcesMayAlias:    o.ResourcesMayAlias,
		},
	}
}
