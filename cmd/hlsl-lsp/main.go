// Command hlsl-lsp is the language server for HLSL and root signatures. An editor
// starts it, and speaks the Language Server Protocol on its standard streams.
package main

import (
	"flag"
	"fmt"
	"io"
	"os"
	"runtime/debug"

	"github.com/hlslc/hlslc/lsp"
)

func main() {
	flag.Bool("stdio", true, "use the standard streams, which is the only way")
	flag.Parse()
	// Each edit replaces most of the heap, so the default would collect during every one.
	debug.SetGCPercent(400)
	stdio := struct {
		io.Reader
		io.WriteCloser
	}{os.Stdin, os.Stdout}
	if err := lsp.Serve(stdio); err != nil {
		fmt.Fprintln(os.Stderr, "hlsl-lsp:", err)
		os.Exit(1)
	}
}
