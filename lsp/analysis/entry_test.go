package analysis

import (
	"fmt"
	"testing"

	"github.com/hlslc/hlslc/lsp/files"
	"github.com/hlslc/hlslc/lsp/text"
)

func TestEntries(t *testing.T) {
	const pixel, compute = "float4 p() : SV_Target { return 0; }\n", "[numthreads(1, 1, 1)] void c() {}\n"
	for _, test := range []struct{ name, settings, source, want string }{
		{"a.hlsl", ``, pixel + compute, "[{ps_6_9 p} {cs_6_9 c}]"},
		{"a.hlsl", ``, "float4 f(float4 v) : SV_Target { return v; }", "[]"},
		{"a.hlsl", ``, pixel + `[shader("compute")] ` + compute, "[{lib_6_9 } {ps_6_9 p}]"},
		{"a.hlsl", ``, "export void f() {}", "[{lib_6_9 }]"},
		{"a.hlsl", `"hlsl.entryPoint": "c"`, pixel + compute, "[{cs_6_9 c}]"},
		{"a.hlsl", `"hlsl.targetProfile": "ps_6_0"`, pixel + compute, "[{ps_6_0 p}]"},
		{"a.hlsl", `"hlsl.targetProfile": "vs_6_0"`, "void main() {}", "[{vs_6_0 main}]"},
		{"a.hlsl", `"hlsl.additionalArguments": ["-validator-version", "1.7"]`, compute, "[{cs_6_7 c}]"},
		{"a.hlsli", `"hlsl.targetProfile": "lib_6_3"`, "#pragma once\nvoid f() {}", "[]"},
		{"a.hlsli", `"hlsl.targetProfile": "cs_6_0", "hlsl.entryPoint": "main"`, "void f() {}", "[]"},
	} {
		store := files.NewStore()
		store.Set("file:///p/shadertoolsconfig.json", 1, text.New(`{"root": true, `+test.settings+`}`))
		// What an earlier text was taken for must make no difference.
		var previous *Unit
		for _, source := range []string{test.source, compute, test.source} {
			u, err := Analyze(store, store.Set("file:///p/"+test.name, 1, text.New(source)).Path, previous)
			if err != nil {
				t.Fatal(err)
			}
			u.Build(t.Context())
			if previous = u; source == test.source && (fmt.Sprint(u.Entries) != test.want || len(u.Diagnostics()) > 0) {
				t.Errorf("%s with {%s}: got %v and %v, want %s", test.source, test.settings, u.Entries, u.Diagnostics(), test.want)
			}
		}
	}
}
