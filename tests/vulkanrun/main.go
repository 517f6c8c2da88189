//go:build linux

// Command vulkanrun runs a SPIR-V compute shader on a Vulkan driver, with the pipeline
// files and the result rules of hlsl-run. It lets code that is not ours judge the SPIR-V
// back end. See docs/vulkan.md.
//
// It runs one dispatch and exits, so it frees nothing.
package main

import (
	"fmt"
	"os"

	"github.com/hlslc/hlslc/interp/pipeline"
)

func main() {
	if len(os.Args) != 3 {
		fmt.Fprintln(os.Stderr, "usage: vulkanrun pipeline.yaml shader.spv")
		os.Exit(2)
	}
	text, err := os.ReadFile(os.Args[1])
	check(err)
	p, err := pipeline.Parse(text)
	check(err)
	code, err := os.ReadFile(os.Args[2])
	check(err)
	openDevice().dispatch(p, code)
	if err := p.Check(); err != nil {
		exit(1, err)
	}
	check(p.Print(os.Stdout))
}

func check(err error) {
	if err != nil {
		exit(2, err)
	}
}

func exit(status int, err error) {
	fmt.Fprintln(os.Stderr, "vulkanrun: error:", err)
	os.Exit(status)
}
