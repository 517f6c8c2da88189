package compiler_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/hlslc/hlslc/compiler"
)

func ExampleCompile() {
	result, err := compiler.Compile(context.Background(), compiler.Options{
		File:    "double.hlsl",
		Profile: "cs_6_6",
		Source: []byte(`
			RWStructuredBuffer<float> Values : register(u3);
			[numthreads(64, 1, 1)]
			void main(uint i : SV_DispatchThreadID) { Values[i] *= 2; }`),
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s\n", result.Binary[:4])
	for _, r := range result.Shader.Resources {
		fmt.Printf("%s is %c%d\n", r.Name, r.Class.Letter(), r.Binding.Register)
	}
	// Output:
	// DXBC
	// Values is u3
}

func ExampleCompile_diagnostics() {
	result, err := compiler.Compile(context.Background(), compiler.Options{
		File:    "broken.hlsl",
		Profile: "ps_6_0",
		Source:  []byte("float4 main() : SV_Target { return colour; }"),
	})
	if errors.Is(err, compiler.ErrShader) {
		for _, d := range result.Diagnostics {
			fmt.Println(d.Severity, "at", result.Sources.Locate(d.Pos))
		}
	}
	// Output: error at broken.hlsl:1:36
}

// One Compiler reads each header once, however many compiles use it.
func ExampleCompiler() {
	c := compiler.New(fstest.MapFS{
		"include/colors.hlsli": {Data: []byte("static const float4 red = {1, 0, 0, 1}, blue = {0, 0, 1, 1};")},
		"solid.hlsl":           {Data: []byte("#include <colors.hlsli>\nfloat4 main() : SV_Target { return COLOR; }")},
	})
	for _, color := range []string{"red", "blue"} {
		result, err := c.Compile(context.Background(), compiler.Options{
			File:        "solid.hlsl",
			Profile:     "ps_6_0",
			IncludeDirs: []string{"include"},
			Defines:     []string{"COLOR=" + color},
		})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(color, "uses", result.Files[1].Name)
	}
	// Output:
	// red uses include/colors.hlsli
	// blue uses include/colors.hlsli
}
