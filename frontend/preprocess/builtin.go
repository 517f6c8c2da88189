package preprocess

import (
	"strconv"
	"strings"

	"github.com/hlslc/hlslc/frontend/syntax"
	"github.com/hlslc/hlslc/frontend/token"
	"github.com/hlslc/hlslc/target"
)

// builtinMacro is a macro whose value is computed.
type builtinMacro uint8

const (
	notBuiltin builtinMacro = iota
	macroLine
	macroFile
	macroBaseFile
	macroIncludeLevel
	macroCounter
	macroDate
	macroTime
	macroTimestamp
	macroPragma
	macroHasInclude
	macroHasFeature
	macroHasExtension
	macroHasBuiltin
	macroHasAttribute
	macroHasCppAttribute
	macroHasWarning
)

var builtinNames = [...]string{
	macroLine: "__LINE__", macroFile: "__FILE__", macroBaseFile: "__BASE_FILE__", macroIncludeLevel: "__INCLUDE_LEVEL__",
	macroCounter: "__COUNTER__", macroDate: "__DATE__", macroTime: "__TIME__", macroTimestamp: "__TIMESTAMP__",
	macroPragma: "_Pragma", macroHasInclude: "__has_include", macroHasFeature: "__has_feature",
	macroHasExtension: "__has_extension", macroHasBuiltin: "__has_builtin", macroHasAttribute: "__has_attribute",
	macroHasCppAttribute: "__has_cpp_attribute", macroHasWarning: "__has_warning",
}

func (p *Preprocessor) defineBuiltins() {
	p.macros = make([]*macro, 0, 64)
	for b := macroLine; int(b) < len(builtinNames); b++ {
		m := p.newMacro()
		m.builtin = b
		p.setMacro(p.names.Intern(builtinNames[b]), m)
	}
}

// expandBuiltin turns t into the value of a built-in macro. It reports whether
// t is gone instead.
func (p *Preprocessor) expandBuiltin(t *token.Token, b builtinMacro) bool {
	number := func(n int) { t.Kind, t.Name = token.Number, p.names.Intern(strconv.Itoa(n)) }
	text := func(s string) { t.Kind, t.Name = token.String, p.names.Intern(quote(s)) }
	switch b {
	case macroLine:
		number(p.sources.Locate(p.sources.SiteEnd(t.Pos)).Line)
	case macroFile:
		text(p.sources.Locate(t.Pos).Name)
	case macroBaseFile:
		text(p.mainFile().Name)
	case macroIncludeLevel:
		number(len(p.outer))
	case macroCounter:
		number(p.counter)
		p.counter++
	case macroDate: // output may not depend on the clock
		text("Jan  1 1970")
	case macroTime:
		text("00:00:00")
	case macroTimestamp:
		text("Thu Jan  1 00:00:00 1970")
	case macroPragma:
		if operand := p.builtinOperand(*t); len(operand) == 1 && operand[0].Kind == token.String {
			p.pragma(t.Pos, syntax.Unquote(p.names.Text(operand[0].Name)))
		} else {
			p.diags.Errorf(t.Pos, "_Pragma takes a parenthesized string literal")
		}
		return true
	case macroHasInclude:
		found := false
		if name, ok := p.headerName(p.builtinOperand(*t), t.Pos); ok {
			file, _, _ := p.find(name)
			found = file != nil
		}
		number(int(truth(found).bits))
	case macroHasWarning:
		number(int(truth(strings.HasPrefix(p.spell(p.builtinOperand(*t)), `"-W`)).bits))
	default: // these ask about features of C++, and dxc has none
		p.builtinOperand(*t)
		number(0)
	}
	return false
}

// builtinOperand reads the tokens in the parentheses after a built-in macro.
func (p *Preprocessor) builtinOperand(name token.Token) []token.Token {
	if p.nextKind() != token.LParen {
		p.diags.Errorf(name.Pos, "missing '(' after '%s'", p.names.Text(name.Name))
		return nil
	}
	first := len(p.argStack)
	operand, _, ok := p.arguments(name, &macro{params: 1, variadic: true})
	p.argStack = p.argStack[:first]
	if !ok || len(operand) == 0 {
		return nil
	}
	return p.expandList(operand)
}

const constantMacros = `#define __hlsl_dx_compiler 1
#define __DXC_VERSION_MAJOR 1
#define __DXC_VERSION_MINOR 9
#define __DXC_VERSION_RELEASE 2607
#define __DXC_VERSION_COMMITS 0
#define __clang__ 1
#define __clang_major__ 3
#define __clang_minor__ 7
#define __clang_patchlevel__ 0
#define __llvm__ 1
#define __GNUC__ 4
#define __GNUC_MINOR__ 2
#define __GNUC_PATCHLEVEL__ 1
#define __LITTLE_ENDIAN__ 1
#define __ORDER_LITTLE_ENDIAN__ 1234
#define __ORDER_BIG_ENDIAN__ 4321
#define __BYTE_ORDER__ 1234
#define __SHADER_STAGE_PIXEL 0
#define __SHADER_STAGE_VERTEX 1
#define __SHADER_STAGE_GEOMETRY 2
#define __SHADER_STAGE_HULL 3
#define __SHADER_STAGE_DOMAIN 4
#define __SHADER_STAGE_COMPUTE 5
#define __SHADER_STAGE_LIBRARY 6
#define __SHADER_STAGE_MESH 13
#define __SHADER_STAGE_AMPLIFICATION 14
`

// predefined returns the directives that define dxc's macros for a target.
func predefined(t target.Target) string {
	text := append(make([]byte, 0, 2*len(constantMacros)), constantMacros...)
	define := func(name string, value int) {
		text = append(append(append(text, "#define "...), name...), ' ')
		text = append(strconv.AppendInt(text, int64(value), 10), '\n')
	}
	define("__HLSL_VERSION", int(t.Language))
	define("__SHADER_TARGET_STAGE", int(t.Stage))
	define("__SHADER_TARGET_MAJOR", t.Model.Major())
	define("__SHADER_TARGET_MINOR", t.Model.Minor())
	if t.Native16 {
		define("__HLSL_ENABLE_16_BIT", 1)
	}
	if t.SPIRV() {
		define("__spirv__", 1)
		define("__SPIRV_MAJOR_VERSION__", 1)
		define("__SPIRV_MINOR_VERSION__", [...]int{0, 3, 5, 6}[min(t.Vulkan.Minor(), 3)])
	}
	return string(text)
}

// commandLine returns the directives for the arguments of -D.
func commandLine(defines []string) string {
	var text strings.Builder
	for _, define := range defines {
		define, _, _ = strings.Cut(define, "\n")
		name, body, hasBody := strings.Cut(define, "=")
		if !hasBody {
			body = "1"
		}
		// The empty line keeps a final backslash from joining two definitions.
		text.WriteString("#define " + name + " " + body + "\n\n")
	}
	return text.String()
}
