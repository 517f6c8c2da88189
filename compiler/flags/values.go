package flags

import (
	"errors"
	"strconv"
	"strings"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/rootsig"
	"github.com/hlslc/hlslc/target"
)

// choose stores in field the value whose name is given, in any case. names is a list with ", " between.
func choose[T any](field *T, given, names string, values ...T) error {
	rest := names
	for _, value := range values {
		var name string
		if name, rest, _ = strings.Cut(rest, ", "); strings.EqualFold(name, given) {
			*field = value
			return nil
		}
	}
	return errors.New("unknown value '" + given + "'; the choices are " + names)
}

func number(text string) (uint32, error) {
	n, err := strconv.ParseUint(text, 10, 32)
	if err != nil {
		return 0, errors.New("'" + text + "' is not an unsigned 32-bit number")
	}
	return uint32(n), nil
}

func setLanguage(p *parser, v []string) error {
	return choose(&p.Language, v[0], "2016, 2017, 2018, 2021, 202x",
		target.HLSL2016, target.HLSL2017, target.HLSL2018, target.HLSL2021, target.HLSL202x)
}

func setDenorm(p *parser, v []string) error {
	return choose(&p.Denorm, v[0], "any, preserve, ftz", abi.DenormAny, abi.DenormPreserve, abi.DenormFlush)
}

func setLinkage(p *parser, v []string) error {
	return choose(&p.Library.ExternalLinkage, v[0], "internal, external", false, true)
}

func setRootSignatureVersion(p *parser, v []string) error {
	return choose(&p.RootSignature.Version, v[0], "rootsig_1_0, rootsig_1_1, rootsig_1_2", rootsig.V10, rootsig.V11, rootsig.V12)
}

func setValidator(p *parser, v []string) error {
	return choose(&p.Validator, v[0], "1.6, 1.7, 1.8, 1.9", target.V(1, 6), target.V(1, 7), target.V(1, 8), target.V(1, 9))
}

func setFormat(p *parser, v []string) error {
	return choose(&p.Format, v[0], "clang, msvc, msvc-fallback, json", diag.Clang, diag.MSVC, diag.MSVC, diag.JSON)
}

func setColor(p *parser, v []string) error {
	return choose(&p.Color, v[0], "auto, always, never", nil, new(true), new(false))
}

func checkEncoding(_ *parser, v []string) error { return choose(new(bool), v[0], "utf8", true) }

func setBindingSpace(p *parser, v []string) error {
	space, err := number(v[0])
	p.AutoBindingSpace = &space
	return err
}

func setErrorLimit(p *parser, v []string) error {
	limit, err := number(v[0])
	if p.Warnings.ErrorLimit = int(limit); limit == 0 {
		p.Warnings.ErrorLimit = -1
	}
	return err
}

func addWarning(p *parser, v []string) error {
	name := v[0]
	// Clang also takes a dash where the '=' belongs.
	for _, prefix := range [...]string{"error", "no-error"} {
		if rest, ok := strings.CutPrefix(name, prefix+"-"); ok {
			name = prefix + "=" + rest
		}
	}
	p.Warnings.Warnings = append(p.Warnings.Warnings, name)
	return nil
}
