package main

import (
	"iter"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	hugePage = 2 << 20
	// usualHeap is how much of the heap is given huge pages at once. Few compiles
	// need more, and those last long enough to be given largeHeap.
	usualHeap   = 32 << 20
	largeHeap   = 256 << 20
	longCompile = 30 * time.Millisecond
)

// useHugePages asks the kernel to back the start of the heap with huge pages.
//
// A compile touches each page of its heap once, and with small pages those
// faults take about as long as the compile itself. The advice must be given on
// memory that the runtime has mapped and not yet used, and the one way to get such
// memory without a collection is the stack of a goroutine that has ended. If
// the runtime or the kernel does otherwise, only the advice is wasted.
func useHugePages() {
	start := skipToHugePage()
	adviseUpTo[[usualHeap / 4]byte](start)
	go func() {
		// A bare sleep, since a timer would set up the network poller.
		_ = unix.Nanosleep(new(unix.NsecToTimespec(int64(longCompile))), nil)
		adviseUpTo[[largeHeap / 4]byte](start)
	}()
}

// adviseUpTo grows the heap by four times the size of a Frame, and asks for huge
// pages from start to its new end.
func adviseUpTo[Frame any](start uintptr) {
	var top uintptr
	// A coroutine is a goroutine that runs and ends on this thread.
	run, _ := iter.Pull(func(func(struct{}) bool) { top = growStack[Frame](nil) })
	run()
	if end := top &^ (hugePage - 1); end > start {
		_, _, _ = unix.RawSyscall(unix.SYS_MADVISE, start, end-start, unix.MADV_HUGEPAGE)
	}
}

// skipToHugePage uses up the huge page that already has small pages in it,
// without touching it, and returns its end.
func skipToHugePage() uintptr {
	at := uintptr(unsafe.Pointer(allocate()))
	boundary := (at + hugePage) &^ (hugePage - 1)
	for i := 0; i < hugePage/blockSize && at+blockSize < boundary; i++ {
		at = uintptr(unsafe.Pointer(allocate()))
	}
	return boundary
}

// blockSize is that of the smallest object that has pages of its own.
const blockSize = 40 << 10

//go:noinline
func allocate() *[blockSize]byte { return new([blockSize]byte) }
