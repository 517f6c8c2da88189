// Command hlslc compiles HLSL. It takes dxc's command line; hlslc --help lists the flags.
package main

import (
	"os"
	"runtime/debug"
	"unsafe"

	"github.com/hlslc/hlslc/compiler/driver"
)

// memoryLimit is the size of heap at which a compile starts to collect garbage.
const memoryLimit = 1 << 30

func main() {
	debug.SetGCPercent(-1)
	debug.SetMemoryLimit(memoryLimit)
	useHugePages()
	// One large step is cheap; each of the usual doublings unwinds and copies a deep stack.
	growStack[[16 << 10]byte](nil)
	os.Exit(driver.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// growStack has a frame that holds a Frame, so the goroutine's stack grows to about
// four times that size. It returns an address near the top of the new stack. It is called
// with nil, so the frame is never touched.
//
//go:noinline
func growStack[Frame any](frame *Frame) uintptr {
	if frame != nil {
		take(*frame)
	}
	return uintptr(unsafe.Pointer(&frame))
}

//go:noinline
func take[Frame any](Frame) {}
