package sema

import (
	"github.com/hlslc/hlslc/frontend/diag"
)

// The warnings, by the names that dxc gives them.
var (
	warnConversion          = diag.Kind{Name: "conversion"}
	warnConstantConversion  = diag.Kind{Name: "constant-conversion", Group: "conversion"}
	warnLiteralConversion   = diag.Kind{Name: "literal-conversion", Group: "conversion"}
	warnAmbiguousShift      = diag.Kind{Name: "ambig-lit-shift"}
	warnArrayBounds         = diag.Kind{Name: "array-bounds"}
	warnAttributeStatement  = diag.Kind{Name: "attribute-statement"}
	warnAttributeType       = diag.Kind{Name: "attribute-type"}
	warnAvailability        = diag.Kind{Name: "hlsl-availability", Error: true}
	warnAvailableConstant   = diag.Kind{Name: "hlsl-availability-constant"}
	warnCommaInInit         = diag.Kind{Name: "comma-in-init"}
	warnDeprecated          = diag.Kind{Name: "deprecated-declarations", Group: "deprecated"}
	warnEffects             = diag.Kind{Name: "effects-syntax"}
	warnForRedefinition     = diag.Kind{Name: "for-redefinition"}
	warnGroupShared202x     = diag.Kind{Name: "hlsl-groupshared-202x", Group: "hlsl-202x-extensions"}
	warnIgnoredAttributes   = diag.Kind{Name: "ignored-attributes", Group: "attributes"}
	warnParentheses         = diag.Kind{Name: "parentheses"}
	warnParenthesesEquality = diag.Kind{Name: "parentheses-equality", Group: "parentheses"}
	warnBitwiseParentheses  = diag.Kind{Name: "bitwise-op-parentheses", Group: "parentheses"}
	warnShiftParentheses    = diag.Kind{Name: "shift-op-parentheses", Group: "parentheses"}
	warnDanglingElse        = diag.Kind{Name: "dangling-else", Group: "parentheses"}
	warnEmptyBody           = diag.Kind{Name: "empty-body"}
	warnSwitch              = diag.Kind{Name: "switch"}
	warnRayQueryFlags       = diag.Kind{Name: "hlsl-rayquery-flags", Error: true}
	warnMissingReturn       = diag.Kind{Name: "return-type", Error: true}
	warnSpecifierOverride   = diag.Kind{Name: "specifier-override"}
	warnUnusedValue         = diag.Kind{Name: "unused-value", Group: "unused"}
	warnUnknownAttributes   = diag.Kind{Name: "unknown-attributes", Group: "attributes"}
	warnUnusedComparison    = diag.Kind{Name: "unused-comparison", Group: "unused-value"}

	// These are given in places where dxc gives none, so -WX leaves them alone.
	warnDivisionByZero     = diag.Kind{Name: "division-by-zero", Extra: true}
	warnLogicalParentheses = diag.Kind{Name: "logical-op-parentheses", Group: "parentheses", Extra: true}
	warnUnusedResult       = diag.Kind{Name: "unused-value", Group: "unused", Extra: true}
	warnParameterUsage     = diag.Kind{Name: "parameter-usage", Extra: true}
	warnIgnoredInitializer = diag.Kind{Name: "ignored-initializer", Extra: true}
	warnUninitialized      = diag.Kind{Name: "uninitialized", Extra: true}
	warnElementRowMajor    = diag.Kind{Name: "element-orientation", Extra: true}
)
