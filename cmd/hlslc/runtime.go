package main

import "runtime/debug"

// memoryLimit is the size of heap at which a compile starts to collect garbage.
const memoryLimit = 1 << 30

func tuneRuntime() {
	debug.SetGCPercent(-1)
	debug.SetMemoryLimit(memoryLimit)
}
