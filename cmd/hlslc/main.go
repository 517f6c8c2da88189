// The process is too short to notice a change in its processors, or to gain from named mappings.
//go:debug containermaxprocs=0
//go:debug updatemaxprocs=0
//go:debug decoratemappings=0

// Command hlslc compiles HLSL. It takes dxc's command line; hlslc --help lists the flags.
package main

import (
	"os"
	"runtime/debug"

	"github.com/hlslc/hlslc/compiler/driver"
)

// memoryLimit is the size of heap at which a compile starts to collect garbage.
const memoryLimit = 1 << 30

func main() {
	debug.SetGCPercent(-1)
	debug.SetMemoryLimit(memoryLimit)
	useHugePages()
	os.Exit(driver.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
