// Command hlsl-dump shows what a shader binds and how it is laid out. It reads a
// container or a PDB of any compiler, or HLSL source with hlslc's flags.
//
//	hlsl-dump VIEW [OPTION...] FILE
//	hlsl-dump VIEW [OPTION...] -T PROFILE [FLAG...] FILE.hlsl
//
// "hlsl-dump help" lists the views.
package main

import (
	"os"

	"github.com/hlslc/hlslc/inspect/command"
)

func main() { os.Exit(command.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }
