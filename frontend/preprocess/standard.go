package preprocess

import "github.com/hlslc/hlslc/frontend/source"

// standardHeaders declare what the headers of the same names do in dxc.
var standardHeaders = [...]struct{ name, text string }{
	{"enable_if", `#pragma once
#if __HLSL_VERSION >= 2021
namespace hlsl {
// enable_if has the member type only if Condition holds.
template <bool Condition, typename Result> struct enable_if { using type = Result; };
template <typename Result> struct enable_if<false, Result> {};
}
#endif
`},
	{"type_traits", `#pragma once
#if __HLSL_VERSION >= 2021
namespace hlsl {
namespace __traits {
// kind is 1 for an unsigned scalar, 2 for a signed one, and otherwise 0.
template <typename T> struct kind { static const int value = 0; };
template <> struct kind<uint> { static const int value = 1; };
template <> struct kind<uint64_t> { static const int value = 1; };
template <> struct kind<int> { static const int value = 2; };
template <> struct kind<int64_t> { static const int value = 2; };
template <> struct kind<half> { static const int value = 2; };
template <> struct kind<float> { static const int value = 2; };
template <> struct kind<double> { static const int value = 2; };
#ifdef __HLSL_ENABLE_16_BIT
template <> struct kind<uint16_t> { static const int value = 1; };
template <> struct kind<int16_t> { static const int value = 2; };
#endif
}
template <typename T> struct is_arithmetic { static const bool value = __traits::kind<T>::value != 0; };
template <typename T> struct is_signed { static const bool value = __traits::kind<T>::value != 1; };
}
#endif
`},
	{"vector_utils", `#pragma once
#include <enable_if>
#if __HLSL_VERSION >= 2021
namespace hlsl {
// slice returns Count components of v, from the one at First.
template <int First, int Count, typename T, int N>
typename enable_if<(Count <= N - First), vector<T, Count> >::type slice(vector<T, N> v) {
  vector<T, Count> part = 0;
  [unroll] for (int from = First; from != First + Count; from++) part[from - First] = v[from];
  return part;
}
template <int Count, typename T, int N> vector<T, Count> slice(vector<T, N> v) { return slice<0, Count>(v); }
}
#endif
`},
}

// standardHeader is the last step of find. Its files are no dependencies of a build.
func (p *Preprocessor) standardHeader(name headerName) (*source.File, bool, error) {
	for i, h := range standardHeaders {
		if name.angled && name.path == h.name {
			if p.standard[i] == nil {
				p.standard[i] = &source.File{Name: "<" + h.name + ">", Text: h.text}
				p.headers[p.standard[i]] = new(header)
			}
			return p.standard[i], false, nil
		}
	}
	return nil, false, errNotFound
}
