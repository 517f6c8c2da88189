// Command hlslc compiles HLSL. It takes dxc's command line; hlslc --help lists the flags.
package main

import (
	"os"

	"github.com/hlslc/hlslc/compiler/driver"
)

func main() {
	tuneRuntime()
	os.Exit(driver.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
