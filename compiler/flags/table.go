package flags

import (
	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/compiler"
)

// flag is a row of the table. Its functions capture nothing, so that the table
// is static data and costs nothing at start-up.
type flag struct {
	group       group
	form        form
	name, alias string
	// value names the values that the flag takes, separated by spaces.
	value string
	// help says what the flag does, or why it does nothing or is refused.
	help string
	// field returns the *bool to set, the *string to replace or the *[]string to add to.
	field func(*parser) any
	// set handles any other flag that has an effect.
	set func(p *parser, values []string) error
}

// form is how a flag's value is written.
type form uint8

const (
	apart  form = iota // -HV 2021
	either             // -T cs_6_6, -Tcs_6_6
	joined             // -Wno-conversion
)

type group uint8

const (
	sourceGroup group = iota
	outputGroup
	codeGroup
	containerGroup
	messageGroup
	vulkanGroup
	ignoredGroup
	refusedGroup
)

var groupTitles = [...]string{
	sourceGroup:    "Source",
	outputGroup:    "Outputs",
	codeGroup:      "Code and bindings",
	containerGroup: "The container",
	messageGroup:   "Messages",
	vulkanGroup:    "SPIR-V",
	ignoredGroup:   "Accepted, with no effect",
	refusedGroup:   "Refused",
}

var table = []flag{
	{group: sourceGroup, name: "T", value: "PROFILE", form: either, help: "Stage and shader model, such as cs_6_6, lib_6_8 or rootsig_1_1",
		field: func(p *parser) any { return &p.Profile }},
	{group: sourceGroup, name: "E", value: "NAME", form: either, help: "Entry point; main by default",
		field: func(p *parser) any { return &p.Entry }},
	{group: sourceGroup, name: "D", value: "NAME[=VALUE]", form: either, help: "Define a macro, as 1 if there is no value",
		field: func(p *parser) any { return &p.Defines }},
	{group: sourceGroup, name: "I", value: "FOLDER", form: either, help: "Search a folder for includes",
		field: func(p *parser) any { return &p.IncludeDirs }},
	{group: sourceGroup, name: "HV", value: "VERSION", help: "Language version: 2016, 2017, 2018, 2021 (the default) or 202x",
		set: setLanguage},
	{group: sourceGroup, name: "enable-16bit-types", help: "Make half and the minimum-precision types 16 bits wide",
		field: func(p *parser) any { return &p.Native16 }},
	{group: sourceGroup, name: "Zpr", help: "Store matrices by rows",
		field: func(p *parser) any { return &p.RowMajor }},
	{group: sourceGroup, name: "Zpc", help: "Store matrices by columns (the default)"},
	{group: sourceGroup, name: "Gec", help: "Accept Direct3D 9 forms; implies HLSL 2016",
		field: func(p *parser) any { return &p.Compatible }},
	{group: sourceGroup, name: "flegacy-macro-expansion", help: "Expand the operands of ## before pasting, as fxc does",
		field: func(p *parser) any { return &p.LegacyMacroExpansion }},
	{group: sourceGroup, name: "ignore-line-directives", help: "Ignore #line",
		field: func(p *parser) any { return &p.IgnoreLineDirectives }},

	{group: outputGroup, name: "Fo", value: "FILE", form: either, help: "Write the container or SPIR-V module",
		field: func(p *parser) any { return &p.Files.Object }},
	{group: outputGroup, name: "Fc", value: "FILE", form: either, help: "Write the listing; with -fcgl, the LLVM IR",
		field: func(p *parser) any { return &p.Files.Listing }},
	{group: outputGroup, name: "Fh", value: "FILE", form: either, help: "Write a C header that holds the binary",
		field: func(p *parser) any { return &p.Files.Header }},
	{group: outputGroup, name: "Vn", value: "NAME", form: either, help: "Name the header's array; g_ and the entry point by default",
		field: func(p *parser) any { return &p.VariableName }},
	{group: outputGroup, name: "Fd", value: "FILE", form: either, help: "Write the PDB; a name that ends in a slash is a folder, and the shader's hash names the file",
		field: func(p *parser) any { return &p.Files.PDB }},
	{group: outputGroup, name: "Frs", value: "FILE", help: "Write the root signature",
		field: func(p *parser) any { return &p.Files.RootSignature }},
	{group: outputGroup, name: "Fre", value: "FILE", help: "Write the reflection",
		field: func(p *parser) any { return &p.Files.Reflection }},
	{group: outputGroup, name: "Fsh", value: "FILE", help: "Write the shader's hash",
		field: func(p *parser) any { return &p.Files.Hash }},
	{group: outputGroup, name: "Fe", value: "FILE", form: either, help: "Write errors and warnings to a file",
		field: func(p *parser) any { return &p.Files.Message }},
	{group: outputGroup, name: "fcgl", help: "Stop once the LLVM IR is made",
		field: func(p *parser) any { return &p.HighLevel }},
	{group: outputGroup, name: "P", help: "Only preprocess, into the input's name with the extension .i"},
	{group: outputGroup, name: "Fi", value: "FILE", form: either, help: "Name the output of -P",
		field: func(p *parser) any { return &p.Files.Preprocessed }},
	{group: outputGroup, name: "M", help: "Only print a make rule for the files that are read"},
	{group: outputGroup, name: "MD", help: "Also write that rule, into the input's name with the extension .d"},
	{group: outputGroup, name: "MF", value: "FILE", form: either, help: "Also write that rule, into this file",
		field: func(p *parser) any { return &p.Files.Dependencies }},

	{group: codeGroup, name: "Od", help: "Do not optimise, and tell the driver not to",
		set: func(p *parser, _ []string) error { p.Optimize = compiler.Od; return nil }},
	{group: codeGroup, name: "O0", help: "Do not optimise",
		set: func(p *parser, _ []string) error { p.Optimize = compiler.O0; return nil }},
	{group: codeGroup, name: "O1", help: "Optimise",
		set: func(p *parser, _ []string) error { p.Optimize = compiler.O1; return nil }},
	{group: codeGroup, name: "O2", help: "Optimise",
		set: func(p *parser, _ []string) error { p.Optimize = compiler.O2; return nil }},
	{group: codeGroup, name: "O3", help: "Optimise (the default)",
		set: func(p *parser, _ []string) error { p.Optimize = compiler.O3; return nil }},
	{group: codeGroup, name: "Gis", help: "Keep floating-point arithmetic as it is written",
		field: func(p *parser) any { return &p.StrictMath }},
	{group: codeGroup, name: "precise-output", value: "SEMANTIC", help: "Treat an output as precise",
		field: func(p *parser) any { return &p.PreciseOutputs }},
	{group: codeGroup, name: "denorm", value: "MODE", form: either, help: "Treatment of 32-bit denormals: any (the default), preserve or ftz",
		set: setDenorm},
	{group: codeGroup, name: "all-resources-bound", alias: "all_resources_bound", help: "Promise that every resource is bound",
		field: func(p *parser) any { return &p.AllResourcesBound }},
	{group: codeGroup, name: "res-may-alias", alias: "res_may_alias", help: "Assume that resources may share memory",
		field: func(p *parser) any { return &p.ResourcesMayAlias }},
	{group: codeGroup, name: "pack-prefix-stable", alias: "pack_prefix_stable", help: "Pack signatures so that adding an element moves no other (the default)"},
	{group: codeGroup, name: "pack-optimized", alias: "pack_optimized", help: "Pack signatures tightly; connected stages must declare the same one",
		set: func(p *parser, _ []string) error { p.Packing = abi.PackOptimized; return nil }},
	{group: codeGroup, name: "flegacy-resource-reservation", help: "Keep implicit registers clear of those of unused resources",
		field: func(p *parser) any { return &p.LegacyReservation }},
	{group: codeGroup, name: "auto-binding-space", value: "SPACE", help: "Put resources that name no space in this one, and assign registers in a library",
		set: setBindingSpace},
	{group: codeGroup, name: "exports", value: "LIST", help: "Choose and rename what a library exports: name[,alias...=internal][;...]",
		field: func(p *parser) any { return &p.Library.Exports }},
	{group: codeGroup, name: "export-shaders-only", help: "Export only a library's shaders",
		field: func(p *parser) any { return &p.Library.ShadersOnly }},
	{group: codeGroup, name: "default-linkage", value: "LINKAGE", help: "Linkage of a library's other functions: internal (the default) or external",
		set: setLinkage},
	{group: codeGroup, name: "enable-payload-qualifiers", help: "Use payload access qualifiers in Shader Model 6.6",
		set: func(p *parser, _ []string) error { p.Library.PayloadQualifiers = new(true); return nil }},
	{group: codeGroup, name: "disable-payload-qualifiers", help: "Ignore payload access qualifiers from Shader Model 6.7 on",
		set: func(p *parser, _ []string) error { p.Library.PayloadQualifiers = new(false); return nil }},

	{group: containerGroup, name: "rootsig-define", value: "NAME", help: "Take the root signature from a macro",
		field: func(p *parser) any { return &p.RootSignature.Define }},
	{group: containerGroup, name: "force-rootsig-ver", alias: "force_rootsig_ver", value: "PROFILE", form: either, help: "Version of the root signature: rootsig_1_0, rootsig_1_1 (the default) or rootsig_1_2",
		set: setRootSignatureVersion},
	{group: containerGroup, name: "validator-version", value: "VERSION", help: "Write the layouts of this validator, from 1.6 to 1.9 (the default)",
		set: setValidator},
	{group: containerGroup, name: "Vd", help: "Leave the container unsigned; the checks still run",
		field: func(p *parser) any { return &p.Unsigned }},
	{group: containerGroup, name: "Zi", help: "Make line tables and record the sources; embedded unless -Fd is given",
		field: func(p *parser) any { return &p.Debug.Full }},
	{group: containerGroup, name: "Zs", help: "Make a slim PDB, of sources and arguments alone",
		field: func(p *parser) any { return &p.Debug.SourceOnly }},
	{group: containerGroup, name: "Qembed_debug", help: "Put the debug information in the container",
		field: func(p *parser) any { return &p.Debug.Embed }},
	{group: containerGroup, name: "Zss", help: "Hash the source along with the code",
		field: func(p *parser) any { return &p.Debug.HashSource }},
	{group: containerGroup, name: "Zsb", help: "Hash the code alone (the default), and name the PDB in the container",
		field: func(p *parser) any { return &p.Debug.Named }},
	{group: containerGroup, name: "Qstrip_debug", help: "Leave the debug information out of the container, unless -Qembed_debug is given",
		field: func(p *parser) any { return &p.Edits.StripDebug }},
	{group: containerGroup, name: "Qstrip_reflect", help: "Leave the reflection out",
		field: func(p *parser) any { return &p.StripReflection }},
	{group: containerGroup, name: "Qstrip_rootsignature", help: "Leave the root signature out",
		field: func(p *parser) any { return &p.RootSignature.Strip }},
	{group: containerGroup, name: "Qstrip_priv", help: "Leave the private data out",
		field: func(p *parser) any { return &p.Edits.StripPrivate }},
	{group: containerGroup, name: "dumpbin", help: "Read a container or PDB in place of source",
		field: func(p *parser) any { return &p.DumpBinary }},
	{group: containerGroup, name: "extractrootsignature", help: "Write just the root signature to -Fo",
		field: func(p *parser) any { return &p.Edits.ExtractRootSignature }},
	{group: containerGroup, name: "setrootsignature", value: "FILE", form: either, help: "Check the root signature in this container against the shader, and attach it",
		field: func(p *parser) any { return &p.Edits.SetRootSignature }},
	{group: containerGroup, name: "verifyrootsignature", value: "FILE", form: either, help: "Check the root signature in this container against the shader",
		field: func(p *parser) any { return &p.Edits.VerifyRootSignature }},
	{group: containerGroup, name: "setprivate", value: "FILE", form: either, help: "Attach a file as private data",
		field: func(p *parser) any { return &p.Edits.SetPrivate }},
	{group: containerGroup, name: "getprivate", value: "FILE", form: either, help: "Write the private data",
		field: func(p *parser) any { return &p.Files.Private }},

	{group: messageGroup, name: "WX", help: "Make errors of the warnings that dxc also has",
		field: func(p *parser) any { return &p.Warnings.WarningsAsErrors }},
	{group: messageGroup, name: "W", value: "NAME", form: joined, help: "Control a warning: -Wno-NAME, -WNAME, -Werror=NAME, -Wno-error=NAME, -Wall",
		set: addWarning},
	{group: messageGroup, name: "all-warnings", help: "The same as -Wall",
		set: func(p *parser, _ []string) error {
			p.Warnings.Warnings = append(p.Warnings.Warnings, "all")
			return nil
		}},
	{group: messageGroup, name: "no-warnings", help: "Print no warning",
		field: func(p *parser) any { return &p.Warnings.NoWarnings }},
	{group: messageGroup, name: "ferror-limit=", value: "N", form: joined, help: "Stop after this many errors; 0 is no limit",
		set: setErrorLimit},
	{group: messageGroup, name: "fdiagnostics-format=", value: "FORMAT", form: joined, help: "Format of messages: clang (the default), msvc or json",
		set: setFormat},
	{group: messageGroup, name: "fdiagnostics-color=", value: "WHEN", form: joined, help: "Colour messages: auto (on a terminal), always or never",
		set: setColor},
	{group: messageGroup, name: "fdiagnostics-color", help: "Always colour messages",
		set: func(p *parser, _ []string) error { p.Color = new(true); return nil }},
	{group: messageGroup, name: "fdiagnostics-show-option", help: "Show each warning's name (the default)",
		set: func(p *parser, _ []string) error { p.HideWarningNames = false; return nil }},
	{group: messageGroup, name: "fno-diagnostics-show-option", help: "Do not show warnings' names",
		field: func(p *parser) any { return &p.HideWarningNames }},
	{group: messageGroup, name: "H", alias: "Vi", help: "List the files that are included",
		field: func(p *parser) any { return &p.ShowIncludes }},
	{group: messageGroup, name: "ftime-report", help: "Print the time that each stage takes",
		field: func(p *parser) any { return &p.TimeReport }},
	{group: messageGroup, name: "Qunused-arguments", help: "Ignore unknown flags"},
	{group: messageGroup, name: "help-hidden", help: "The same as -help",
		field: func(p *parser) any { return &p.Help }},
	{group: messageGroup, name: "help", alias: "?", help: "Print this list",
		field: func(p *parser) any { return &p.Help }},
	{group: messageGroup, name: "version", help: "Print the version",
		field: func(p *parser) any { return &p.ShowVersion }},

	{group: ignoredGroup, name: "nologo", help: "There is no banner"},
	{group: ignoredGroup, name: "verbose", alias: "v", help: "There is nothing more to print"},
	{group: ignoredGroup, name: "Ges", help: "Strict mode is the default"},
	{group: ignoredGroup, name: "Gfa", help: "Only [branch] and [flatten] give the driver hints"},
	{group: ignoredGroup, name: "Gfp", help: "Only [branch] and [flatten] give the driver hints"},
	{group: ignoredGroup, name: "enable-lifetime-markers", help: "No lifetime markers are written"},
	{group: ignoredGroup, name: "disable-lifetime-markers", help: "No lifetime markers are written"},
	{group: ignoredGroup, name: "force-zero-store-lifetimes", help: "No lifetime markers are written"},
	{group: ignoredGroup, name: "Qsource_in_debug_module", help: "-Zi always puts the sources there"},
	{group: ignoredGroup, name: "Qstrip_reflect_from_dxil", help: "Reflection is never in the DXIL part"},
	{group: ignoredGroup, name: "no-legacy-cbuf-layout", alias: "not_use_legacy_cbuf_load", help: "dxc ignores it too"},
	{group: ignoredGroup, name: "Cc", help: "The listing has one style"},
	{group: ignoredGroup, name: "Ni", help: "The listing has one style"},
	{group: ignoredGroup, name: "No", help: "The listing has one style"},
	{group: ignoredGroup, name: "Lx", help: "The listing has one style"},
	{group: ignoredGroup, name: "encoding", value: "utf8", help: "Text is written as UTF-8, the only value allowed; a byte order mark picks the encoding of a source",
		set: checkEncoding},
	{group: ignoredGroup, name: "funsafe-math-optimizations", help: "Only precise and -Gis restrict arithmetic"},
	{group: ignoredGroup, name: "fno-unsafe-math-optimizations", help: "Only precise and -Gis restrict arithmetic"},
	{group: ignoredGroup, name: "fassociative-math", help: "Only precise and -Gis restrict arithmetic"},
	{group: ignoredGroup, name: "fno-associative-math", help: "Only precise and -Gis restrict arithmetic"},
	{group: ignoredGroup, name: "fno-reciprocal-math", help: "Only precise and -Gis restrict arithmetic"},
	{group: ignoredGroup, name: "ffinite-math-only", help: "Only precise and -Gis restrict arithmetic"},
	{group: ignoredGroup, name: "fno-finite-math-only", help: "Only precise and -Gis restrict arithmetic"},
	{group: ignoredGroup, name: "fsigned-zeros", help: "Only precise and -Gis restrict arithmetic"},
	{group: ignoredGroup, name: "fhonor-nans", help: "Only precise and -Gis restrict arithmetic"},
	{group: ignoredGroup, name: "fno-honor-nans", help: "Only precise and -Gis restrict arithmetic"},
	{group: ignoredGroup, name: "fhonor-infinities", help: "Only precise and -Gis restrict arithmetic"},
	{group: ignoredGroup, name: "fno-honor-infinities", help: "Only precise and -Gis restrict arithmetic"},
	{group: ignoredGroup, name: "flimited-precision=", value: "N", form: joined, help: "Only precise and -Gis restrict arithmetic"},
	{group: ignoredGroup, name: "fconstexpr-depth=", value: "N", form: joined, help: "The limits are fixed"},
	{group: ignoredGroup, name: "fconstexpr-steps=", value: "N", form: joined, help: "The limits are fixed"},
	{group: ignoredGroup, name: "fconstexpr-backtrace-limit=", value: "N", form: joined, help: "The limits are fixed"},
	{group: ignoredGroup, name: "fdiagnostics-show-category=", value: "STYLE", form: joined, help: "Messages have no categories"},
	{group: ignoredGroup, name: "memdep-block-scan-limit", value: "N", help: "It tunes a part of dxc that hlslc does not have"},
	{group: ignoredGroup, name: "opt-disable", value: "NAME", help: "It tunes a part of dxc that hlslc does not have"},
	{group: ignoredGroup, name: "opt-enable", value: "NAME", help: "It tunes a part of dxc that hlslc does not have"},
	{group: ignoredGroup, name: "opt-select", value: "NAME VALUE", help: "It tunes a part of dxc that hlslc does not have"},
	{group: ignoredGroup, name: "fdisable-loc-tracking", help: "It tunes a part of dxc that hlslc does not have"},
	{group: ignoredGroup, name: "fnew-inlining-behavior", help: "It tunes a part of dxc that hlslc does not have"},
	{group: ignoredGroup, name: "disable-exception-handling", help: "It tunes a part of dxc that hlslc does not have"},
	{group: ignoredGroup, name: "ignore-opt-semdefs", help: "It tunes a part of dxc that hlslc does not have"},
	{group: ignoredGroup, name: "ignore-semdef", value: "NAME", help: "It tunes a part of dxc that hlslc does not have"},
	{group: ignoredGroup, name: "override-semdef", value: "NAME=VALUE", help: "It tunes a part of dxc that hlslc does not have"},

	{group: refusedGroup, name: "link", help: "libraries cannot be linked"},
	{group: refusedGroup, name: "recompile", help: "extract the sources with hlsl-dump source, and compile those"},
	{group: refusedGroup, name: "metal", help: "there is no Metal back end"},
	{group: refusedGroup, name: "Po", help: "use -P -Fi FILE"},
	{group: refusedGroup, name: "import-binding-table", value: "FILE", form: either, help: "give bindings with register()"},
	{group: refusedGroup, name: "binding-table-define", value: "NAME", help: "give bindings with register()"},
	{group: refusedGroup, name: "Qpdb_in_private", help: "use -Fd or -Qembed_debug"},
	{group: refusedGroup, name: "Qkeep_reflect_in_dxil", help: "reflection is always a part of its own"},
	{group: refusedGroup, name: "preserve-intermediate-values", help: "the values of variables are not recorded"},
	{group: refusedGroup, name: "ftime-trace", value: "[=FILE]", form: joined, help: "use -ftime-report"},
	{group: refusedGroup, name: "verify", value: "[=PREFIX]", form: joined, help: "hlsl-lit checks expected diagnostics"},
	{group: refusedGroup, name: "ast-dump", help: "it concerns the inside of dxc"},
	{group: refusedGroup, name: "Odump", help: "it concerns the inside of dxc"},
	{group: refusedGroup, name: "print-before-all", help: "it concerns the inside of dxc"},
	{group: refusedGroup, name: "print-after-all", help: "it concerns the inside of dxc"},
	{group: refusedGroup, name: "print-before", value: "PASS", help: "it concerns the inside of dxc"},
	{group: refusedGroup, name: "print-after", value: "PASS", help: "it concerns the inside of dxc"},
	{group: refusedGroup, name: "skip-serialization", help: "it concerns the inside of dxc"},
	{group: refusedGroup, name: "external", value: "DLL", help: "it concerns the inside of dxc"},
	{group: refusedGroup, name: "external-fn", value: "NAME", help: "it concerns the inside of dxc"},
}
