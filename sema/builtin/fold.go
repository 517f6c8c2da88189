package builtin

import "math"

// Fold evaluates a function of one or two floating-point numbers in double
// precision, and reports whether id is one. A function of one ignores y.
//
// dxc folds literals so, which differs visibly from rounding them first: it is
// why pow(10.0, 3.0) is exactly 1000 and frac(100.000002) is not zero.
func Fold(id ID, x, y float64) (float64, bool) {
	switch id {
	case Pow:
		return math.Pow(x, y), true
	case Atan2:
		return math.Atan2(x, y), true
	case Frac:
		return x - math.Floor(x), true
	case Rcp:
		return 1 / x, true
	case Rsqrt:
		return 1 / math.Sqrt(x), true
	case Radians:
		return x * (math.Pi / 180), true
	case Degrees:
		return x * (180 / math.Pi), true
	}
	if int(id) < len(realFunctions) && realFunctions[id] != nil {
		return realFunctions[id](x), true
	}
	return 0, false
}

var realFunctions = [...]func(float64) float64{
	Abs: math.Abs, Acos: math.Acos, Asin: math.Asin, Atan: math.Atan, Ceil: math.Ceil, Cos: math.Cos,
	Cosh: math.Cosh, Exp: math.Exp, Exp2: math.Exp2, Floor: math.Floor, Log: math.Log, Log10: math.Log10,
	Log2: math.Log2, Sin: math.Sin, Sinh: math.Sinh, Sqrt: math.Sqrt, Tan: math.Tan, Tanh: math.Tanh,
	Trunc: math.Trunc,
}
